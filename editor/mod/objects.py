"""An object of a mod: its values as the game reads them, and the lines that they come from."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from editor.ini.lines import BLANKS
from editor.mod.adjustments import adjusted
from editor.mod.layers import Layer, Source
from editor.mod.type_index import NEVER, ObjectId, Record, moment
from editor.schema.catalogue import KeySet, keys_of
from editor.schema.keys import CREATING, Home, Key, ValueType, unknown_key
from editor.schema.kinds import Kind
from editor.schema.values import IGNORED, Reading, Value, read_value, written_default

if TYPE_CHECKING:
    from editor.mod.model import Mod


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

    __slots__ = ("_image", "_sections", "id", "keys", "kind", "mod", "name", "record")

    def __init__(self, mod: Mod, record: Record) -> None:
        self.mod = mod
        self.record = record
        self.id: ObjectId = record.id
        self.kind: Kind = record.id.kind
        self.name: str = record.id.name
        self.keys: KeySet = keys_of(self.kind, self.name)
        self._image: str | None = None
        self._sections: dict[Home, list[tuple[Layer, Mapping[str, str]]]] = {}

    def __repr__(self) -> str:
        return f"<{self.kind} {self.name}>"

    @property
    def stray(self) -> bool:
        """Nothing lists or names it, so the game never reads it."""
        return self.record.stray

    @property
    def home(self) -> Home:
        return Home.ART if self.kind.in_art else Home.RULES

    @property
    def title(self) -> str:
        """Its Name, or nothing."""
        return next((name for _, section in reversed(self.sections(self.home)) if (name := section.get("Name"))), "")

    @property
    def image(self) -> str:
        """The name of the art section that its art keys come from."""
        if self._image is None:
            self._image = (self["Image"] if "Image" in self.keys else None) or self.name
        return self._image

    @property
    def has_section(self) -> bool:
        return bool(self.sections(self.home))

    def key(self, key: Key | str) -> Key:
        """The key of a name: the catalogue's, or else a plain text one."""
        return key if isinstance(key, Key) else self.keys.get(key) or unknown_key(key, self.home)

    def section_name(self, home: Home) -> str:
        return self.image if home is Home.IMAGE else self.name

    def layers(self, home: Home) -> tuple[Layer, ...]:
        """The layers that it looks in for keys of this home."""
        if home is Home.RULES:
            return self.mod.layers[self.record.first_layer :]
        reads_art = self.record.first_layer != NEVER if self.kind.in_art else self.has_section
        return (self.mod.art,) if reads_art else ()

    def sections(self, home: Home) -> list[tuple[Layer, Mapping[str, str]]]:
        """Its section in each layer that has one, in the order of reading."""
        if home not in self._sections:
            name = self.section_name(home)
            self._sections[home] = [(layer, found) for layer in self.layers(home) if (found := layer.section(name))]
        return self._sections[home]

    def __getitem__(self, key: Key | str) -> Value:
        """The value that the game ends up with."""
        key = self.key(key)
        return adjusted(self, key, self.as_read(key))

    def as_read(self, key: Key) -> Value:
        """The value before the adjustments that the engine makes after reading."""
        return self._read(key)[0]

    def reading(self, layer: Layer) -> Reading:
        """How the game reads this object's values in a layer."""
        find = partial(self._spelling, layer)
        return Reading(find, self.mod.dialect.list_limit, layer.encoding, self._houses, self.mod.vocabulary)

    def default(self, key: Key) -> Value:
        if not key.default.startswith("="):
            return written_default(key) if key.is_known else None
        section, _, other = key.default[1:].rpartition(".")
        if other == "id":
            return self.name
        return self.mod.settings(section)[other] if section else self[self.keys.at[key.home].get(other, other)]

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
        known = self.keys.at[home]
        if home is not self.home and self.image == self.name:
            known = self.keys.at[Home.ART] | self.keys.at[Home.IMAGE]
        return [known.get(name) or unknown_key(name, home) for name in names]

    def names(self, key: Key | str) -> tuple[str, ...]:
        """The IDs that a reference or a list of references holds."""
        value = self[key]
        return value if isinstance(value, tuple) else (value,) if value else ()

    def follow_all(self, key: Key | str) -> list[GameObject]:
        key = self.key(key)
        found = (self._find(key, name) for name in (self.names(key) if key.targets else ()))
        return [target for target in found if target]

    def follow(self, key: Key | str) -> GameObject | None:
        return next(iter(self.follow_all(key)), None)

    def _find(self, key: Key, name: str) -> GameObject | None:
        """What a stray names may be a stray too, and a sequence is never a type."""
        found = self.mod.type(key.targets, name)
        if found is None and (self.stray or key.targets == (Kind.SEQUENCE,)):
            return self.mod.object(key.targets[0], name)
        return found

    def _spelling(self, layer: Layer, key: Key, name: str) -> str | None:
        mod = self.mod
        # A look-up with a limit keeps its name even when no list has it, as an art name or a house's Side does.
        if key.type in CREATING or (key.limit and key.type is ValueType.LOOKUP) or mod.vocabulary.foreign:
            return mod.spelling(key, name) or name
        found = mod.type(key.targets, name) if key.home is Home.RULES and not self.stray else None
        if found:
            return found.name if found.record.made <= moment(mod.layers.index(layer), self.kind) else None
        return mod.spelling(key, name)

    def _houses(self) -> list[str]:
        return [record.id.name for record in self.mod.type_index.records[Kind.HOUSE].values()]

    def _read(self, key: Key) -> tuple[Value, Layer | None]:
        value, winner = IGNORED, None
        for layer, section in self.sections(key.home):
            if key.resets:
                value, winner = IGNORED, None
            read = read_value(key, section[key.name], self.reading(layer)) if key.name in section else IGNORED
            if read is not IGNORED:
                value, winner = read, layer
        return (value if winner else self.default(key)), winner
