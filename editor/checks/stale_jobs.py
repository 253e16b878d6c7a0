"""Which checks an edit makes stale."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import partial
from itertools import chain, compress
from operator import is_not
from typing import NamedTuple

from editor.checks.context import Context
from editor.checks.registry import Job, Standalone, Text
from editor.ini.document import Block
from editor.mod.graphs import reachable
from editor.mod.layers import PARENT_KEYS
from editor.mod.mentions import Mention
from editor.mod.model import Mod
from editor.mod.records import ObjectId, Record, differing_records
from editor.mod.turns import NamingLine
from editor.schema.keys import ValueType
from editor.schema.kinds import Kind
from editor.schema.values import names_in

_READ_BY_ALL = (Kind.SETTINGS, Kind.LIST, Kind.ARMOUR)
# These link nearly every unit to every other, so checks get at the values behind them only through `Context.fact`.
_NEVER_FOLLOWED = (ValueType.OWNERS, ValueType.PREREQUISITES)
# Checks find a type of these kinds only by a reference or by `Context.depend_on`, so few mind when one comes or goes.
_FOUND_BY_NAME = frozenset(
    (Kind.WEAPON, Kind.PROJECTILE, Kind.WARHEAD, Kind.ANIM, Kind.VOXEL_ANIM, Kind.PARTICLE, Kind.PARTICLE_SYSTEM)
)


class Stale(NamedTuple):
    sections: set[str]  # Those whose text or readers have changed.
    direct: list[Job]  # The jobs of the edited sections and their heirs.
    indirect: list[Job] | None  # None means every job.
    gone: Collection[Job] = ()


class StaleJobs:
    """Follows one mod from edit to edit."""

    def __init__(self) -> None:
        # The strays that have each name in a reference, or once had. The game never reads them, but they are checked.
        self._strays_naming: dict[str, dict[ObjectId, None]] | None = None

    def between(self, old: Context, new: Context, edited: Collection[str]) -> Stale:
        mod, overrides = new.mod, _overrides(old, new)
        replaced = _replaced_blocks(old.mod, mod, overrides)
        edited = {*edited, *mod.references.with_heirs(overrides), *(one.name for _, one in replaced or () if one.name)}
        readers = _readers(new, sorted(mod.references.with_heirs(edited), key=lambda name: (name not in edited, name)))
        direct: list[Job] = [*readers, *_texts(new, edited)]
        read_by_all = old.mod.sound_layers != mod.sound_layers or any(one.kind in _READ_BY_ALL for one in readers)
        changed = None if read_by_all or replaced is None else _changed_records(old, new, replaced)
        if changed is None:
            self._strays_naming = None
            return Stale(edited, direct, None)
        new.keep_outline(old)
        sections = {name for record in changed for name in (record.id.name, record.image) if name}
        remade = [*_readers(new, sorted(sections)), *_named(mod, {name.lower() for name in sections})]
        self._note_strays(mod, [*readers, *remade])
        relinked = [*_relinked(old.mod, mod), *remade]
        # An object with no section has its findings on the line of its first user.
        homeless = [one for one in relinked if not _has_header(mod, one)]
        starts = [*readers, *remade, *homeless, *(record.id for record in changed)]
        above = filter(partial(_exists, mod), reachable(starts, lambda one: self._users(mod, one.name)))
        tops = [Text(file, None) for file in new.parts if mod.documents[file] is not old.mod.documents[file]]
        lists = _lists(mod, [*homeless, *(record.id for record in changed if record.listed)])
        indirect: list[Job] = [None, *tops, *_texts(new, sections), *lists, *_below(new, relinked), *above]
        indirect += _texts(new, [heir for name in edited for heir in new.unexpanded_heirs.get(name, ())])
        if any(one.kind in (Kind.OVERLAY, Kind.TIBERIUM) for one in readers):
            indirect.append(Standalone.OVERLAYS)
        gone = {record.id for record in changed if not _exists(mod, record.id)}
        return Stale(edited | sections, direct, indirect, gone)

    def _users(self, mod: Mod, name: str) -> list[ObjectId]:
        """The objects whose checks may read the values of an object of this name."""
        mentions = mod.type_index.mentions.get(name.lower(), ())
        users = [mention.user for mention in mentions if _is_followed(mention)]
        return [*users, *(self._strays_naming or {}).get(name.lower(), ())]

    def _note_strays(self, mod: Mod, changed: Iterable[ObjectId]) -> None:
        if self._strays_naming is None:
            self._strays_naming, changed = {}, _strays(mod)
        for obj in [mod.blank(one) for one in changed if one.name in mod.stray_records[one.kind]]:
            for layer, section in obj.sections(obj.home):
                for key, text in obj.keys.references(section, obj.home):
                    for name in names_in(key, text, obj.reading(layer)):
                        self._strays_naming.setdefault(name.lower(), {})[obj.id] = None


def _overrides(old: Context, new: Context) -> set[str]:
    """The objects whose section has come to one file or left it, while another file of its layer has it throughout.

    This is what the first edit to an object of a base file does.
    """
    found = set()
    for file in new.parts.keys() & old.parts.keys():
        (before, was), (after, now) = old.parts[file], new.parts[file]
        had, has = was.document.places, now.document.places
        for name in () if had is has else had.keys() ^ has.keys():
            document = (now if name in has else was).document
            names_parent = any(document.blocks[place].values.keys() & PARENT_KEYS for place in document.places[name])
            if before.section(name) and after.section(name) and new.readers_in(file, name) and not names_parent:
                found.add(name)
    return found


def _replaced_blocks(old: Mod, new: Mod, overrides: Collection[str]) -> list[tuple[Block, Block]] | None:
    """The blocks that an edit has replaced or swapped, even with the same text. Results point at blocks.

    None if a section that is not among the overrides has come, gone or moved.
    """
    replaced: list[tuple[Block, Block]] = []
    for file, after in new.documents.items():
        was, now = (before := old.documents[file]).blocks, after.blocks
        if before.places is not after.places and before.places != after.places:
            moved = {name for name in overrides if (name in before.places) != (name in after.places)}
            was, now = (tuple(block for block in blocks if block.name not in moved) for blocks in (was, now))
            if [block.name for block in was] != [block.name for block in now]:
                return None
        replaced += () if was is now else compress(zip(was, now, strict=True), map(is_not, was, now))
    return replaced


def _changed_records(old: Context, new: Context, replaced: list[tuple[Block, Block]]) -> list[Record] | None:
    """The types and strays that came, went or changed. None if the edit changed what any check may depend on."""
    before, after = old.mod, new.mod
    if before.structure is after.structure:
        return []
    if _outline(old) != _outline(new) or any(_block_outline(was) != _block_outline(now) for was, now in replaced):
        return None
    types = differing_records(before.type_index.records, after.type_index.records)
    for kind in {record.id.kind for record in types} - _FOUND_BY_NAME:
        if _without_images(before, kind) != _without_images(after, kind):
            return None
    named = (record.id.name for record in types if record.id.kind in _FOUND_BY_NAME)
    if any(user.kind in _READ_BY_ALL for name in named for user in after.references.mentioners(name)):
        return None
    strays = differing_records(before.stray_records, after.stray_records)  # A new header remakes all of them.
    alike = Counter((record.id, record.stray) for record in strays)
    return types + [record for record in strays if alike[record.id, record.stray] == 1]


def _outline(context: Context) -> tuple[object, ...]:
    """Which files and parents the mod has."""
    mod = context.mod
    files = [(file, part.document.bom, bool(part.document.places)) for file, (_, part) in context.parts.items()]
    return mod.profile, mod.catalogue, files, [layer.direct_heirs for layer in (*mod.layers, mod.art)]


def _block_outline(block: Block) -> tuple[object, ...]:
    return bool(block.values), *map(block.values.get, PARENT_KEYS)


def _without_images(mod: Mod, kind: Kind) -> list[tuple[object, ...]]:
    return [(one.id, one.made, one.first_layer, one.listed) for one in mod.type_index.records[kind].values()]


def _relinked(old: Mod, new: Mod) -> list[ObjectId]:
    """The types that a changed line names or named, and those of the lines that it overrides or overrode."""
    mentions = new.type_index.mentions
    differing = mentions.differing_lines(old.type_index.mentions)
    rivals = [other for user, line in differing for other in mentions.lines_of(user) if other.key == line.key]
    return _targets(new, [*(line for _, line in differing), *rivals])


def _targets(mod: Mod, lines: Iterable[NamingLine]) -> list[ObjectId]:
    records = mod.type_index.records
    named = ((kind, name) for line in lines for kind in line.key.targets for name in line.spellings)
    return [records[kind][name].id for kind, name in named if name in records[kind]]


def _is_followed(link: Mention | NamingLine) -> bool:
    return link.key.type not in _NEVER_FOLLOWED


def _below(context: Context, relinked: list[ObjectId]) -> list[ObjectId]:
    """Checks ask who uses an object, who uses its users, and whether anything in play leads to it."""

    def named_by(user: ObjectId) -> list[ObjectId]:
        return _targets(context.mod, filter(_is_followed, context.mod.type_index.mentions.lines_of(user)))

    far = filter(context.asked_if_used.__contains__, reachable(relinked, named_by))
    return [*relinked, *chain.from_iterable(map(named_by, relinked)), *far]


def _lists(mod: Mod, entries: list[ObjectId]) -> list[ObjectId]:
    """A list minds how its types are spelt, and who names those that have no section."""
    lists = (ObjectId(Kind.LIST, name) for one in entries for name in mod.profile.lists_read(one.kind))
    return [one for one in lists if _exists(mod, one)]


def _has_header(mod: Mod, one: ObjectId) -> bool:
    return any(one.name in layer.names for layer in ((mod.art,) if one.kind.in_art else mod.layers))


def _named(mod: Mod, names: Collection[str]) -> list[ObjectId]:
    """The types and strays that have one of these names in any letter case."""
    types = [records[name].id for name in names for records in mod.type_index.records.values() if name in records]
    return types + [one for one in _strays(mod) if one.name.lower() in names] if names else []


def _strays(mod: Mod) -> Iterator[ObjectId]:
    return (record.id for record in chain.from_iterable(map(dict.values, mod.stray_records.values())))


def _exists(mod: Mod, one: ObjectId) -> bool:
    record = mod.type_index.find((one.kind,), one.name)
    return (record is not None and record.id == one) or one.name in mod.stray_records[one.kind]


def _readers(context: Context, sections: Iterable[str]) -> list[ObjectId]:
    return [reader for name in sections for art in (False, True) for reader in context.readers(name, in_art=art)]


def _texts(context: Context, sections: Collection[str]) -> list[Text]:
    parts = context.parts.items()
    return [Text(file, name) for file, (_, part) in parts for name in sections if name in part.document.places]
