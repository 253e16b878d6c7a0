"""Which checks an edit makes stale."""

from collections.abc import Collection
from functools import partial

from editor.checks.context import Context
from editor.checks.registry import Job, Text
from editor.mod.graphs import reachable
from editor.mod.model import Mod
from editor.mod.type_index import ObjectId
from editor.schema.keys import ValueType
from editor.schema.kinds import Kind

_READ_BY_ALL = (Kind.SETTINGS, Kind.LIST)
# These link nearly every unit to every other, so checks get at the values behind them only through `Context.fact`.
_NEVER_FOLLOWED = (ValueType.OWNERS, ValueType.PREREQUISITES)


def replaced_sections(old: Mod, new: Mod) -> set[str]:
    """The sections whose blocks an edit has replaced or swapped, even with the same text. Results point at blocks."""
    changed = [
        (old.documents[file], after) for file, after in new.documents.items() if old.documents[file] is not after
    ]
    alike = [
        zip(one.blocks, other.blocks, strict=True) for one, other in changed if len(one.blocks) == len(other.blocks)
    ]
    return {now.name for pairs in alike for was, now in pairs if was is not now and now.name}


def stale_jobs(old: Context, new: Context, edited: Collection[str]) -> tuple[list[Job], list[Job] | None]:
    """The jobs of the edited sections and their heirs, and then the other stale jobs. None means every job."""
    references, restructured = new.mod.references, new.mod.structure is not old.mod.structure
    sections = sorted(references.with_heirs(edited), key=lambda name: (name not in edited, name))
    readers = [reader for name in sections for art in (False, True) for reader in new.readers(name, in_art=art)]
    texts = [
        Text(file, name) for file, (_, part) in new.parts.items() for name in edited if name in part.document.places
    ]
    read_by_all = old.mod.sound_layers != new.mod.sound_layers or any(reader.kind in _READ_BY_ALL for reader in readers)
    if read_by_all or (restructured and _outline(old) != _outline(new)):
        return [*readers, *texts], None
    # A check may ask who uses an object, so one that gained or lost a user is stale, with its list and all it uses.
    targets = _relinked(old, new, readers) if restructured else []
    below = reachable(targets, lambda one: [target.id for target in references.uses(one)])
    above = reachable([*readers, *targets], partial(_dependents, new.mod))
    lists = [ObjectId(Kind.LIST, name) for target in targets for name in new.mod.profile.lists_read(target.kind)]
    tops = [Text(file, None) for file in new.parts if new.mod.documents[file] is not old.mod.documents[file]]
    return [*readers, *texts], [None, *tops, *lists, *below, *above]


def _dependents(mod: Mod, target: ObjectId) -> list[ObjectId]:
    """The objects whose checks may read this one's values."""
    mentions = mod.type_index.mentions.get(target.name.lower(), ())
    users = [mention.user for mention in mentions if mention.key.type not in _NEVER_FOLLOWED]
    return users + mod.references.stray_mentioners(target.name)


def _relinked(old: Context, new: Context, readers: list[ObjectId]) -> list[ObjectId]:
    """The types whose mentions differ, and those that these readers start or stop using."""
    before, after = old.mod.type_index, new.mod.type_index
    names = [name for name in before.mentions | after.mentions if before.mentions.get(name) != after.mentions.get(name)]
    links = (set(old.mod.references.uses(reader)) ^ set(new.mod.references.uses(reader)) for reader in readers)
    named = [records[name].id for name in names for records in after.records.values() if name in records]
    return [*named, *(target.id for changed in links for target in changed)]


def _outline(context: Context) -> tuple[object, ...]:
    """What any check may depend on: which files, sections, parents and types the mod has."""
    mod = context.mod
    strays = [record for records in mod.stray_records.values() for record in records.values()]
    records = [*mod.type_index.all_records(), *strays]
    documents = {file: part.document for file, (_, part) in context.parts.items()}
    return (
        (mod.profile, mod.catalogue, mod.sounds, context.parents, mod.references.direct_heirs),
        [(record.id, record.first_layer, record.made, record.listed, record.stray, record.image) for record in records],
        [(file, one.bom, one.places, [bool(block.values) for block in one.blocks]) for file, one in documents.items()],
    )
