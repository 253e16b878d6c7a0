"""A mod at one moment, and its objects. Neither ever changes: an edit derives a mod that shares what it left alone."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property, partial
from itertools import chain
from typing import NamedTuple

from editor.games.detection import reading_profile
from editor.games.file_roles import MULTIPLAYER_ROLES, OPTIONAL_ROLES, OWN_INI_ROLES, ModFile, Role
from editor.games.profile import Profile
from editor.ini.digest import with_digest
from editor.ini.document import Document
from editor.ini.lines import BLANKS
from editor.mod.adjustments import adjusted
from editor.mod.copied_sections import clears_other_keys
from editor.mod.equality import PLAIN_TYPES
from editor.mod.includes import Merging
from editor.mod.layer_stack import stack_layers
from editor.mod.layers import Layer
from editor.mod.mentions import Mention
from editor.mod.origin import Options, Origin
from editor.mod.parts import Part, Source
from editor.mod.records import NEVER, ObjectId, Record
from editor.mod.references import ReferenceCache, References
from editor.mod.sounds_and_theaters import own_ini_records, sound_list
from editor.mod.structure import Structure, restructures
from editor.mod.type_index import TypeIndex
from editor.mod.unused_sections import Strays
from editor.schema.catalogue import Catalogue
from editor.schema.homes import Home
from editor.schema.key_set import KeySet
from editor.schema.keys import CREATING, SOUND_TYPES, Key, ValueType, unknown_key
from editor.schema.kinds import Kind
from editor.schema.values import IGNORED, Reading, Value, read_value, written_default

COLOUR_LIST = "Colors"
# Before Python 3.12, looking up an enum's member costs more than the methods that use these.
_RULES, _ART, _IMAGE, _TILES = Home.RULES, Home.ART, Home.IMAGE, Home.TILES
_SEQUENCE = (Kind.SEQUENCE,)
_PLAIN_READING = Reading()  # Making one for every number would cost more than reading the number.


class _ObjectCache:
    """What has been read of one object. It holds no reference to the mod, which would delay freeing that."""

    __slots__ = ("sections", "values")

    def __init__(self) -> None:
        self.sections: dict[Home, list[tuple[Layer, Mapping[str, str]]]] = {}
        self.values: dict[Key | str, Value] = {}


class Mod:
    def __init__(
        self, origin: Origin, documents: Mapping[str, Document], options: Options, like: Mod | None = None
    ) -> None:
        """`like` is an earlier mod with the same files, whose caches are reused where its text is unchanged."""
        self.origin = origin
        self.files = origin.files
        self.folder = origin.folder
        self.archives = origin.archives
        self.pending = origin.archives.pending  # The art and sound files that the next save writes.
        self.documents = documents
        self.options = options
        others = {name for name, file in self.files.items() if file.role is Role.OTHER}
        read = {name: document for name, document in documents.items() if name not in others}
        same_structure = like is not None and not any(
            restructures(like.profile, old, new) or clears_other_keys(old, new)
            for name, new in read.items()
            if (old := like.documents[name]) is not new
        )
        self.structure: Structure = (
            like.structure if like and same_structure else Structure(like.structure if like else None)
        )
        self.profile: Profile = (
            like.profile if like and same_structure else reading_profile(options.engine, read, origin.engine)
        )
        merging = Merging(self.files, documents, origin.includes, self.profile)
        before = like.all_layers if like and like.profile == self.profile else ()
        stack = stack_layers(self.files, options, self.profile, merging, before)
        self._layers_by_home = stack | {_IMAGE: stack[_ART]}
        self.layers: tuple[Layer, ...] = stack[_RULES]
        self.art: Layer = stack[_ART][0]
        self.sound_layers: tuple[Layer, ...] = stack[Home.SOUND]
        self.all_layers: tuple[Layer, ...] = tuple(chain(*stack.values()))
        self.broken_includes = merging.broken
        self._reference_cache = ReferenceCache()
        self._object_caches = defaultdict[Record, _ObjectCache](_ObjectCache)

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

    def with_pending(self, files: Mapping[str, bytes]) -> Mod:
        """The mod with these pending files in place of its own."""
        if files == self.pending:
            return self
        return Mod(self.origin._replace(archives=self.archives.with_pending(files)), self.documents, self.options, self)

    def with_options(self, options: Options, origin: Origin | None = None) -> Mod:
        """The same text, read another way. To change the map, open the mod again."""
        documents = dict(self.documents)
        for name, encoding in options.encodings.items():
            if name in documents and documents[name].encoding != encoding:
                documents[name] = Document.parse(documents[name].data, encoding)
        return Mod(origin or self.origin, documents, options).with_pending(self.pending)

    @property
    def type_index(self) -> TypeIndex:
        if self.structure.type_index is None:
            self.structure.type_index = TypeIndex(
                self.layers, self.art, self.profile, self.catalogue, self.structure.earlier
            )
            self.structure.earlier = None
        return self.structure.type_index

    def records(self, kind: Kind) -> dict[str, Record]:
        """The types of a kind, by lower-case ID."""
        if not kind.has_own_ini:
            return self.type_index.records[kind]
        if kind not in self.structure.own_ini_records:
            self.structure.own_ini_records[kind] = own_ini_records(kind, self.layers_of(kind.home), self.profile)
        return self.structure.own_ini_records[kind]

    def objects(self, kind: Kind) -> list[GameObject]:
        """The types that the game has of a kind, in the order of their numbers."""
        return [GameObject(self, record) for record in self.records(kind).values()]

    def strays(self, kind: Kind) -> list[GameObject]:
        """Sections that look like this kind, but are no type of the game."""
        return [GameObject(self, record) for record in self.stray_records[kind].values()]

    def names(self, kind: Kind) -> list[str]:
        """The IDs of `objects`, then those of `strays`."""
        return [record.id.name for record in self.records(kind).values()] + list(self.stray_records[kind])

    def object(self, kind: Kind, name: str) -> GameObject | None:
        """The type with this ID in any letter case, or the stray section of exactly this name."""
        record = self.records(kind).get(name.lower())
        if record is None or record.id.name != name:
            record = self.stray_records[kind].get(name, record)
        return GameObject(self, record) if record else None

    def type(self, kinds: tuple[Kind, ...], name: str) -> GameObject | None:
        """The type that a reference to one of these kinds finds."""
        for kind in kinds:
            if record := self.records(kind).get(name.lower()):
                return GameObject(self, record)
        return None

    def get(self, object_id: ObjectId) -> GameObject | None:
        return self.object(*object_id)

    def blank(self, object_id: ObjectId) -> GameObject:
        """A section that no file has yet."""
        return GameObject(self, Record(object_id, first_layer=0, stray=True))

    def switched_on(self) -> Mod:
        """The mod with Firestorm and the multiplayer files among its layers."""
        options = self.options._replace(firestorm=True, multiplayer=True)
        return self if options == self.options else self.with_options(options)

    @property
    def optional_layers(self) -> list[ModFile]:
        """The game modes, the game options and the map code, whether or not they are switched on."""
        return [file for file in self.files.values() if file.role in OPTIONAL_ROLES]

    def switching(self, name: str, *, on: bool) -> Options:
        """The options with one of the `optional_layers` on or off. A game has only one mode at a time."""
        role = self.files[name].role
        modes = {file.name for file in self.optional_layers if on and file.role is role is Role.GAME_MODE}
        others = [other for other in self.options.layers if other not in {name, *modes}]
        return self.options._replace(layers=(*others, name) if on else tuple(others))

    def layers_of(self, home: Home) -> tuple[Layer, ...]:
        return self._layers_by_home[home]

    def home_of(self, file: str) -> Home:
        """Which objects' sections a file holds. One that no layer reads counts as rules."""
        mod, homes = self.switched_on(), (_ART, *OWN_INI_ROLES)
        return next((home for home in homes for layer in mod.layers_of(home) if layer.part(file)), _RULES)

    def parts(self, home: Home) -> dict[str, Part]:
        """Every file of a home by name, those that are switched off included."""
        mod = self.switched_on()
        read = {part.file.name: part for layer in mod.layers_of(home) for part in layer.parts}
        merging = Merging(mod.files, mod.documents, mod.origin.includes, mod.profile)
        for file in mod.files.values() if home is _RULES else ():
            if file.role in (*MULTIPLAYER_ROLES, *OPTIONAL_ROLES):  # Even on an engine that never reads them.
                read |= {part.file.name: part for part in merging.parts([file]) if part.file.name not in read}
        return read

    def settings(self, section: str) -> GameObject:
        """A global section, such as General. It exists even when no file has it."""
        return GameObject(self, self.type_index.records[Kind.SETTINGS][section.lower()])

    @property
    def references(self) -> References[GameObject]:
        return References(self, self._reference_cache)

    def mentions(self, obj: GameObject) -> list[Mention]:
        """The values that name an object, overridden ones included."""
        return [] if obj.stray else self.references.mentions(obj.id)

    def users(self, obj: GameObject) -> list[tuple[GameObject, Key]]:
        """The objects whose winning value of some key names this one."""
        found = () if obj.stray else self.references.used_by(obj.id)
        return [(user, key) for user_id, key in found if (user := self.get(user_id))]

    @property
    def sounds(self) -> dict[str, str]:
        """The sound list, by lower-case ID. Empty when the mod lacks the base game's list."""
        if self.structure.sounds is None:
            self.structure.sounds = sound_list(self.sound_layers, self.profile)
        return self.structure.sounds

    @cached_property
    def catalogue(self) -> Catalogue:
        """The profile's keys, with the words that this mod adds, such as its own armours."""
        if self.structure.catalogue is None:
            catalogue, added = self.profile.catalogue, []
            for name, enum in catalogue.word_sections.items():
                lines = [line for layer in self.layers for line in layer.section(name).items()]
                added.append((enum, tuple(key if catalogue.enums[enum].by_key else value for key, value in lines)))
            self.structure.catalogue = catalogue.with_words(tuple(added))
        return self.structure.catalogue

    @property
    def colours(self) -> list[str]:
        return list({name: None for layer in self.layers for name in layer.section(COLOUR_LIST)})

    def spelling(self, key: Key, name: str) -> str | None:
        """What a name in a value of this key stands for, as the game spells it. None if the game finds nothing."""
        if key.type in SOUND_TYPES:
            return self.sounds.get(name.lower()) if self.sounds else name
        if not key.targets or key.targets == _SEQUENCE:
            return name
        found = self.type_index.find(key.targets, name)
        return found.id.name if found else None

    @property
    def stray_records(self) -> dict[Kind, dict[str, Record]]:
        structure = self.structure
        if structure.strays is None:
            structure.strays = Strays(self.type_index, self.layers, self.art, self.profile, structure.earlier_strays)
            structure.earlier_strays = None
        return structure.strays.records


class Setting(NamedTuple):
    key: Key
    value: Value
    lines: tuple[Source, ...]  # Every line that sets it, the latest layer's first.
    source: Source | None  # The one that the value comes from. None for a default.
    reset_by: Layer | None  # A later layer that has the section without the key, and so resets it.

    @property
    def written(self) -> Source | None:
        """The line that an edit would change. The game may be ignoring its text."""
        return self.lines[0] if self.lines and not self.reset_by else None


class GameObject:
    """A view of one object in one mod. To follow an object across edits, keep its `id`."""

    __slots__ = ("_image", "_sections", "_values", "id", "keys", "kind", "mod", "name", "record")

    def __init__(self, mod: Mod, record: Record) -> None:
        self.mod = mod
        self.record = record
        self.id: ObjectId = record.id
        self.kind: Kind = record.id.kind
        self.name: str = record.id.name
        self.keys: KeySet = mod.catalogue.keys_of(self.kind, self.name)
        self._image: str | None = None
        cache = mod._object_caches[record]
        self._sections, self._values = cache.sections, cache.values

    def __repr__(self) -> str:
        return f"<{self.kind} {self.name}>"

    @property
    def stray(self) -> bool:
        """Nothing lists or names it, so the game never reads it."""
        return self.record.stray

    @property
    def home(self) -> Home:
        return self.kind.home

    @property
    def homes(self) -> tuple[Home, ...]:
        """Its own home, and then that of its image if it has one."""
        return (self.home, Home.IMAGE) if Home.IMAGE in self.keys.homes else (self.home,)

    @property
    def title(self) -> str:
        """Its Name, or nothing."""
        key = "SetName" if self.home is _TILES else "Name"
        return next((name for _, section in reversed(self.sections(self.home)) if (name := section.get(key))), "")

    @property
    def image(self) -> str:
        """The name of the art section that its art keys come from."""
        if self._image is None:
            named = self["Image"] if "Image" in self.keys else None  # That of a Tiberium is a number.
            self._image = named if named and isinstance(named, str) else self.name
        return self._image

    @property
    def has_section(self) -> bool:
        return bool(self.sections(self.home))

    def key(self, key: Key | str) -> Key:
        """The key of a name: the catalogue's, or else a plain text one."""
        return key if isinstance(key, Key) else self.keys.get(key) or unknown_key(key, self.home)

    def section_name(self, home: Home) -> str:
        return self.image if home is _IMAGE else self.record.section

    def layers(self, home: Home) -> tuple[Layer, ...]:
        """The layers that it looks in for keys of this home."""
        if self.kind.has_own_ini:
            layers, first = self.mod.layers_of(self.home) if home is self.home else (), self.record.first_layer
            return layers[first : first + 1] if home is _TILES else layers
        if home is _RULES:
            return self.mod.layers[self.record.first_layer :]
        reads_art = self.record.first_layer != NEVER if self.kind.in_art else self.has_section
        return (self.mod.art,) if reads_art and home in (_ART, _IMAGE) else ()

    def possible_layers(self, home: Home) -> tuple[Layer, ...]:
        """The layers that could hold its section of this home, whether or not it reads them yet."""
        return self.layers(home) if self.kind.has_own_ini else self.mod.layers_of(home)

    def sections(self, home: Home) -> list[tuple[Layer, Mapping[str, str]]]:
        """Its section in each layer that has one, in the order of reading."""
        if home not in self._sections:
            name = self.section_name(home)
            self._sections[home] = [(layer, found) for layer in self.layers(home) if (found := layer.section(name))]
        return self._sections[home]

    def __getitem__(self, key: Key | str) -> Value:
        """The value that the game ends up with."""
        if key not in self._values:
            known = self.key(key)
            self._values[key] = adjusted(self, known, self._read(known)[0])
        return self._values[key]

    def as_read(self, key: Key) -> Value:
        """The value before the adjustments that the engine makes after reading."""
        return self._read(key)[0]

    def reading(self, layer: Layer) -> Reading:
        """How the game reads this object's values in a layer."""
        find = partial(self._spelling, layer)
        return Reading(find, self.mod.profile.list_limit, layer.encoding, self._houses)

    def default(self, key: Key) -> Value:
        if not key.default.startswith("="):
            return written_default(key) if key.is_known else None
        section, other = self.mod.catalogue.default_source(key)
        if other == "id":
            return (self.name,) if key.type is ValueType.TEXTS else self.name
        if section and self.kind is Kind.SOUND:
            return self.mod.blank(ObjectId(Kind.SOUND_DEFAULTS, section))[other]
        return self.mod.settings(section)[other] if section else self[self.keys.get(other, key.home) or other]

    def setting(self, key: Key | str) -> Setting:
        key = self.key(key)
        value, winner = self._read(key)
        name, sections = self.section_name(key.home), self.sections(key.home)
        by_layer = {layer: layer.sources(name, key.name) for layer, _ in reversed(sections)}
        lines = tuple(source for sources in by_layer.values() for source in sources)
        reset_by = sections[-1][0] if key.resets and lines and key.name not in sections[-1][1] else None
        return Setting(key, adjusted(self, key, value), lines, by_layer[winner][0] if winner else None, reset_by)

    def text(self, key: Key | str) -> str | None:
        """The text of the line that an edit would change, without the cost of finding that line."""
        key = self.key(key)
        for _, section in reversed(self.sections(key.home)):
            if key.name in section or key.resets:
                return section[key.name].strip(BLANKS) if key.name in section else None
        return None

    def written(self, key: Key | str) -> Source | None:
        """The line that an edit would change, without the cost of reading its value."""
        key = self.key(key)
        if self.text(key) is None:
            return None
        layer = next(layer for layer, section in reversed(self.sections(key.home)) if key.name in section)
        return layer.source(self.section_name(key.home), key.name)

    def written_keys(self, home: Home) -> list[Key]:
        """The keys, known or not, that any of its sections of this home holds."""
        names = {name: None for _, section in self.sections(home) for name in section}
        homes = (Home.IMAGE, Home.ART) if home is not self.home and self.image == self.name else (home, home)
        return [
            self.keys.get(name, homes[0]) or self.keys.get(name, homes[1]) or unknown_key(name, home) for name in names
        ]

    def all_keys(self) -> list[Key]:
        """Its known keys in the order of the form, with each pattern expanded as far as its values call for."""
        written = (name for home in self.keys.homes for _, section in self.sections(home) for name in section)
        return self.keys.expanded(self.__getitem__, written)

    def reference_keys(self, home: Home) -> list[Key]:
        """Those of `all_keys` that name other objects."""
        return [key for key in self.all_keys() if key.targets and key.home is home]

    def names(self, key: Key | str) -> tuple[str, ...]:
        """The IDs that a reference or a list of references holds."""
        value = self[key]
        return value if isinstance(value, tuple) else (value,) if value else ()

    def follow_all(self, key: Key | str) -> list[GameObject]:
        known = self.key(key)
        return [target for name in self.names(key) if (target := self._find(known, name))] if known.targets else []

    def follow(self, key: Key | str) -> GameObject | None:
        return next(iter(self.follow_all(key)), None)

    def _find(self, key: Key, name: str) -> GameObject | None:
        """What a stray names may be a stray too, and a sequence is never a type."""
        found = self.mod.type(key.targets, name)
        if found is None and (self.stray or key.targets == _SEQUENCE):
            return self.mod.object(key.targets[0], name)
        return found

    def _spelling(self, layer: Layer, key: Key, name: str) -> str | None:
        mod = self.mod
        # A look-up with a limit keeps its name even when no list has it, as an art name or a house's Side does.
        if key.type in CREATING or (key.limit and key.type is ValueType.LOOKUP):
            return mod.spelling(key, name) or name
        found = mod.type_index.find(key.targets, name)
        if found and key.home is _RULES and not self.stray:
            return found.id.name if found.made <= mod.type_index.moment(mod.layers.index(layer), self.kind) else None
        return mod.spelling(key, name)

    def _houses(self) -> list[str]:
        return [record.id.name for record in self.mod.type_index.records[Kind.HOUSE].values()]

    def _read(self, key: Key) -> tuple[Value, Layer | None]:
        value, winner = IGNORED, None
        for layer, section in self.sections(key.home):
            if winner and key.resets:
                value, winner = IGNORED, None
            if key.name in section:
                reading = _PLAIN_READING if key.type in PLAIN_TYPES else self.reading(layer)
                if (read := read_value(key, section[key.name], reading)) is not IGNORED:
                    value, winner = read, layer
        return (value if winner else self.default(key)), winner
