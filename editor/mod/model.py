"""A mod at one moment. It never changes: an edit derives another that shares all that the edit left alone."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from editor.assets.archives import Archives
from editor.games.detection import Dialect, Engine, dialect_of
from editor.games.file_roles import (
    ART_ROLES,
    FIRESTORM_ROLES,
    MULTIPLAYER_ROLES,
    RULES_ROLES,
    SOUND_ROLES,
    ModFile,
    Role,
)
from editor.ini.digest import with_digest
from editor.ini.document import Block, Document
from editor.mod.layers import PARENT_KEYS, IncludeFault, Layer, Merging
from editor.mod.objects import GameObject
from editor.mod.type_index import Mention, ObjectId, Record, TypeIndex
from editor.mod.unused_sections import LISTS, find_strays
from editor.schema.catalogue import naming_keys
from editor.schema.keys import Key, ValueType
from editor.schema.kinds import Kind
from editor.schema.values import Vocabulary
from editor.schema.words import PREREQUISITE_GROUPS
from editor.units import ARMOURS

SOUND_LIST = "SoundList"
COLOUR_LIST = "Colors"


class Options(NamedTuple):
    """How the user has chosen to read a mod."""

    engine: Engine | None = None
    firestorm: bool = True
    multiplayer: bool = True
    map: Path | None = None
    encodings: Mapping[str, str] = MappingProxyType({})  # By file name.


class Origin(NamedTuple):
    """What was found on disk."""

    opened: Path
    folder: Path  # The game folder.
    files: Mapping[str, ModFile]
    includes: Mapping[str, str | IncludeFault]  # From a name as written, in lower case, to a file's name.
    archives: Archives
    engine: Engine | None
    faults: tuple[str, ...] = ()  # A sentence for each file that the mod was opened without.


class Structure:
    """What follows from lists and references alone. Mods share one until an edit touches either."""

    def __init__(self, before: Structure | None) -> None:
        self.type_index: TypeIndex | None = None
        self.earlier: TypeIndex | None = (
            (before.type_index or before.earlier) if before else None
        )  # Makes the next quick.
        self.strays: dict[Kind, dict[str, Record]] | None = None
        self.sounds: dict[str, str] | None = None


class Mod:
    def __init__(
        self, origin: Origin, documents: Mapping[str, Document], options: Options, like: Mod | None = None
    ) -> None:
        self.origin = origin
        self.files = origin.files
        self.folder = origin.folder
        self.archives = origin.archives
        self.documents = documents
        self.options = options
        self.engine: Engine = options.engine or origin.engine or Engine.OPENTS
        self.engine_is_known = bool(options.engine or origin.engine)
        same_structure = like is not None and not any(
            _restructures(like.documents[name], document) for name, document in documents.items()
        )
        self.structure: Structure = (
            like.structure if like and same_structure else Structure(like.structure if like else None)
        )
        self.dialect: Dialect = like.dialect if like and same_structure else dialect_of(self.engine, documents.values())

        merging = Merging(self.files, documents, origin.includes, self.dialect)
        before = (*like.layers, like.art, *like.sound_layers) if like and like.dialect == self.dialect else ()

        def layer_of(mains: list[ModFile]) -> Layer:
            parts = merging.parts(mains)
            for layer in before:
                if layer.main == mains[0] and [part.file for part in layer.parts] == [part.file for part in parts]:
                    return layer if layer.parts == parts else layer.edited(parts)
            return Layer(mains[0], parts, self.dialect)

        self.layers: tuple[Layer, ...] = tuple(layer_of([file]) for file in self._active(RULES_ROLES))
        self.art: Layer = layer_of(self._active(ART_ROLES))
        self.sound_layers: tuple[Layer, ...] = tuple(layer_of([file]) for file in self._active(SOUND_ROLES))
        self.broken_includes = merging.broken
        self._named: dict[tuple[ObjectId, Key], set[str]] = {}

    def edited(self, documents: Mapping[str, Document]) -> Mod:
        """The mod with some of its documents replaced, and the digest of a language file brought up to date.

        Raises Refusal if that would take a file past a limit.
        """
        changed = {name: new for name, new in documents.items() if new.blocks != self.documents[name].blocks}
        signed = {name: with_digest(new) for name, new in changed.items() if self.files[name].role is Role.LANGRULE}
        changed |= signed
        for name, new in changed.items():
            new.require_limits(self.documents[name], name)
        return self.with_documents(changed)

    def with_documents(self, documents: Mapping[str, Document]) -> Mod:
        return Mod(self.origin, {**self.documents, **documents}, self.options, self) if documents else self

    def with_options(self, options: Options) -> Mod:
        """The same text, read another way. Another map needs a new opening."""
        documents = dict(self.documents)
        for name, encoding in options.encodings.items():
            if name in documents and documents[name].encoding != encoding:
                documents[name] = Document.parse(documents[name].data, encoding)
        return Mod(self.origin, documents, options)

    @property
    def type_index(self) -> TypeIndex:
        if self.structure.type_index is None:
            self.structure.type_index = TypeIndex(self.layers, self.art, self.dialect, self.structure.earlier)
            self.structure.earlier = None
        return self.structure.type_index

    def objects(self, kind: Kind) -> list[GameObject]:
        """The types that the game has of a kind, in the order of their numbers."""
        return [GameObject(self, record) for record in self.type_index.records[kind].values()]

    def strays(self, kind: Kind) -> list[GameObject]:
        """Sections that look like this kind, but are no type of the game."""
        return [GameObject(self, record) for record in self._strays[kind].values()]

    def names(self, kind: Kind) -> list[str]:
        """The IDs of `objects`, then those of `strays`."""
        return [record.id.name for record in self.type_index.records[kind].values()] + list(self._strays[kind])

    def object(self, kind: Kind, name: str) -> GameObject | None:
        """The type with this ID in any letter case, or the stray section of exactly this name."""
        record = self.type_index.records[kind].get(name.lower())
        if record is None or record.id.name != name:
            record = self._strays[kind].get(name, record)
        return GameObject(self, record) if record else None

    def type(self, kinds: tuple[Kind, ...], name: str) -> GameObject | None:
        """The type that a reference to one of these kinds finds."""
        records, folded = self.type_index.records, name.lower()
        return next((GameObject(self, records[kind][folded]) for kind in kinds if folded in records[kind]), None)

    def get(self, object_id: ObjectId) -> GameObject | None:
        return self.object(*object_id)

    def blank(self, object_id: ObjectId) -> GameObject:
        """A section that no file has yet."""
        return GameObject(self, Record(object_id, first_layer=0, stray=True))

    def settings(self, section: str) -> GameObject:
        """A global section, such as General. It exists even when no file has it."""
        return GameObject(self, self.type_index.records[Kind.SETTINGS][section.lower()])

    def mentions(self, obj: GameObject) -> list[Mention]:
        """The values that name an object, overridden ones included."""
        found = self.type_index.mentions.get(obj.name.lower(), [])
        return [] if obj.stray else [mention for mention in found if obj.kind in mention.key.targets]

    def users(self, obj: GameObject) -> list[tuple[GameObject, Key]]:
        """The objects whose winning value of some key names this one."""
        candidates = dict.fromkeys((mention.user, mention.key) for mention in self.mentions(obj))
        users = [(user, key) for user_id, key in candidates if (user := self.get(user_id))]
        return [(user, key) for user, key in users if obj.name.lower() in self._names_in(user, key)]

    def _names_in(self, user: GameObject, key: Key) -> set[str]:
        """In lower case. They are kept, so that a long list is not read again for each of its items."""
        if (user.id, key) not in self._named:
            self._named[user.id, key] = set(map(str.lower, user.names(key)))
        return self._named[user.id, key]

    @property
    def sounds(self) -> dict[str, str]:
        """The sound list, by lower-case ID. Empty when the mod has none at hand."""
        if self.structure.sounds is None:
            whole = any(layer.main.role is Role.SOUND for layer in self.sound_layers)
            listed = [name for layer in self.sound_layers if whole for name in layer.section(SOUND_LIST).values()]
            self.structure.sounds = {name.lower(): name for name in reversed(listed)}
        return self.structure.sounds

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """The engine's words, with the armours and prerequisite groups that a Vinifera mod adds."""
        if self.engine is not Engine.VINIFERA:
            return self.dialect.vocabulary
        armours = [name for layer in self.layers for name in layer.section("ArmorTypes").values()]
        groups = [name.upper() for layer in self.layers for name in layer.section("PrerequisiteGroups")]
        return self.dialect.vocabulary._replace(armours=(*ARMOURS, *armours), groups=(*PREREQUISITE_GROUPS, *groups))

    @property
    def colours(self) -> list[str]:
        return list({name: None for layer in self.layers for name in layer.section(COLOUR_LIST)})

    def spelling(self, key: Key, name: str) -> str | None:
        """What a name in a value of this key stands for, as the game spells it. None if the game finds nothing."""
        if key.type in (ValueType.SOUND, ValueType.SOUNDS):
            return self.sounds.get(name.lower()) if self.sounds else name
        if not key.targets or key.targets == (Kind.SEQUENCE,):
            return name
        found = self.type(key.targets, name)
        return found.name if found else None

    @property
    def _strays(self) -> dict[Kind, dict[str, Record]]:
        if self.structure.strays is None:
            self.structure.strays = find_strays(self.type_index, self.layers, self.art)
        return self.structure.strays

    def _active(self, roles: tuple[Role, ...]) -> list[ModFile]:
        off = set(() if self.options.firestorm else FIRESTORM_ROLES)
        if not (self.options.multiplayer and self.dialect.multiplayer_files):
            off.update(MULTIPLAYER_ROLES)
        return [file for role in roles if role not in off for file in self.files.values() if file.role is role]


def _restructures(old: Document, new: Document) -> bool:
    if old is new:
        return False
    if old.bom != new.bom or (old.places is not new.places and old.places != new.places):
        return True
    start, stop, new_stop = old.differing_range(new)
    return stop != new_stop or any(map(_block_restructures, old.blocks[start:stop], new.blocks[start:stop]))


def _block_restructures(old: Block, new: Block) -> bool:
    if old is new:
        return False
    if new.name in LISTS or new.name == SOUND_LIST or bool(old.values) != bool(new.values):
        return True
    header = old.text.partition("\n")[0]
    if not new.text.startswith(header + "\n") or old.text.endswith("\n") != new.text.endswith("\n"):
        return True
    return _naming_lines(old) != _naming_lines(new)


def _naming_lines(block: Block) -> list[tuple[str, str | None]]:
    """Which of a repeated key's lines wins can depend on all the other keys, so those count too."""
    naming = naming_keys()
    if block.repeats_a_key:
        return [
            (key, value if key in naming or key in PARENT_KEYS else None)
            for _, key, value in block.assignments()
            if value
        ]
    return [(key, value) for key, value in block.values.items() if key in naming or key in PARENT_KEYS]
