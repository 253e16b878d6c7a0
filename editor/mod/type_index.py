"""Which types exist, how each is spelt, and from which layer on it reads its section.

The engine makes a type when a list or a reference first names it. It then reads kind by kind, layer by layer, so a
type that is named after its kind's turn misses its section in that layer.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from editor.games.profile import Profile
from editor.ini.encoding import WESTERN
from editor.ini.sections import NO_SECTION
from editor.mod.layers import Layer
from editor.schema.catalogue import Catalogue
from editor.schema.key_set import KeySet
from editor.schema.keys import CREATING, Home, Key
from editor.schema.kinds import Kind
from editor.schema.numbers import leading_integer
from editor.schema.values import ID_LIMIT, NO_TYPE, REGISTRY_LIMIT, Reading, clipped, cut, names_in

NEVER = 99


class ObjectId(NamedTuple):
    kind: Kind
    name: str


class Record:
    """One type. Only the TypeIndex writes to it."""

    __slots__ = ("first_layer", "id", "image", "listed", "made", "stray")

    def __init__(
        self, object_id: ObjectId, made: tuple[int, int] = (0, -1), first_layer: int = NEVER, stray: bool = False
    ) -> None:
        self.id = object_id
        self.first_layer = first_layer  # The first of the layers that it reads.
        self.made = made  # The moment from which a look-up finds it.
        self.listed = False
        self.stray = stray  # Not a type at all: a section that nothing lists or names.
        self.image = ""


class Mention(NamedTuple):
    """A value of `user` names `name`, as spelt there. Overridden values are mentions too."""

    user: ObjectId
    key: Key
    name: str
    layer: int  # The rules layer that was being read.


class _SectionNames:
    """What one object's section names in one layer. The next index reuses it while that section is untouched."""

    __slots__ = ("creates", "image", "mentions", "section")

    def __init__(self, section: Mapping[str, str], mentions: list[Mention], encoding: str) -> None:
        self.section = section
        self.image = cut(section["Image"], ID_LIMIT, encoding) if "Image" in section else ""
        self.mentions: dict[str, list[Mention]] = {}
        self.creates: list[tuple[Kind, str, str]] = []
        for mention in mentions:
            folded = mention.name.lower()
            self.mentions.setdefault(folded, []).append(mention)
            if mention.key.type in CREATING:
                self.creates.append((mention.key.targets[0], folded, mention.name))


class TypeIndex:
    def __init__(
        self,
        layers: Sequence[Layer],
        art: Layer,
        profile: Profile,
        catalogue: Catalogue,
        earlier: TypeIndex | None = None,
    ) -> None:
        self.records: dict[Kind, dict[str, Record]] = {kind: {} for kind in Kind}
        self._art, self._profile, self._catalogue = art, profile, catalogue
        self._turns = {kind: turn for turn, kind in enumerate(profile.order.sections)}
        self._readings: dict[tuple[ObjectId, Home, int], _SectionNames] = {}
        self._lists: dict[tuple[str, int], tuple[Mapping[str, str], list[tuple[str, ObjectId]]]] = {}
        self._naming: list[_SectionNames] = []  # The readings that name anything.
        self._reached: dict[Kind, int] = {}  # How many types of each kind have had a turn.
        self._tiberium_slots = 0
        self._in_art = Reading(list_limit=profile.list_limit, encoding=art.encoding)
        self._earlier = earlier if earlier and earlier._catalogue is catalogue else None
        for kind, names in (*profile.fixed_sections.items(), (Kind.SETTINGS, catalogue.settings_sections)):
            self.records[kind] = {name.lower(): Record(ObjectId(kind, name), first_layer=0) for name in names}
        # The map is always a layer, even when none is open.
        for index, layer in enumerate([*layers, None]):
            self._index, self._now = index, self.moment(index)
            self._encoding = layer.encoding if layer else WESTERN
            self._in_rules = self._in_art._replace(encoding=self._encoding)
            self._apply(layer)
        self.mentions = self._index_mentions()  # By the name in lower case.
        self._earlier = None

    def all_records(self) -> list[Record]:
        return [record for of_kind in self.records.values() for record in of_kind.values()]

    def find(self, kinds: tuple[Kind, ...], name: str) -> Record | None:
        """The type that a reference to one of these kinds finds."""
        for kind in kinds:
            if record := self.records[kind].get(name.lower()):
                return record
        return None

    def moment(self, layer: int, kind: Kind | None = None) -> tuple[int, int]:
        """When the types of a kind take their turn in a layer. Lists and most settings come before every turn."""
        return layer, self._turns.get(kind, -1) if kind else -1

    def _apply(self, layer: Layer | None) -> None:
        order = self._profile.order
        for kind in order.lists:
            self._register(kind, layer)
        self._read_settings(
            [name for name in self._catalogue.settings_sections if name not in order.late_settings], layer
        )
        for kind in order.sections:
            self._take_turn(kind, layer)
        self._read_settings(order.late_settings, layer)
        if _section(layer, "SpecialWeapons"):
            self._take_turn(Kind.WARHEAD, layer)
        self._register(Kind.TIBERIUM, layer)
        self._take_turn(Kind.TIBERIUM, layer)

    def _register(self, kind: Kind, layer: Layer | None) -> None:
        layer = self._art if kind.listed_in_art else layer
        for registry in self._profile.lists_read(kind):
            section, records = _section(layer, registry), self.records[kind]
            known = self._earlier._lists.get((registry, self._index)) if self._earlier else None
            if known is None or known[0] is not section or kind is Kind.TIBERIUM:
                known = (section, self._listed_names(kind, section))
            self._lists[registry, self._index] = known
            for folded, object_id in known[1]:
                if folded not in records:
                    records[folded] = Record(object_id, self._now)
                records[folded].listed = True

    def _listed_names(self, kind: Kind, section: Mapping[str, str]) -> list[tuple[str, ObjectId]]:
        if kind is Kind.TIBERIUM:
            section = self._new_tiberiums(section)
        written = section if kind is Kind.SIDE else section.values()
        names = (clipped(cut(name, REGISTRY_LIMIT, self._encoding), ID_LIMIT, self._encoding) for name in written)
        return [(folded, ObjectId(kind, name)) for name in names if (folded := name.lower()) not in NO_TYPE]

    def _new_tiberiums(self, section: Mapping[str, str]) -> dict[str, str]:
        """A key is a slot, and one that is filled keeps its name. Any higher number fills the next slot."""
        new = {}
        for slot, name in section.items():
            if leading_integer(slot) >= self._tiberium_slots:
                new[slot] = name
                self._tiberium_slots += 1
        return new

    def _read_settings(self, names: Sequence[str], layer: Layer | None) -> None:
        for name in names:
            self._read(
                ObjectId(Kind.SETTINGS, name),
                self._catalogue.keys_of(Kind.SETTINGS, name),
                Home.RULES,
                _section(layer, name),
            )

    def _take_turn(self, kind: Kind, layer: Layer | None) -> None:
        """Types of this kind that are named during the turn are reached by it too."""
        records, keys = self.records[kind], self._catalogue.keys_of(kind)
        in_art, has_image, in_layer = kind.in_art, Home.IMAGE in keys.homes, layer.names if layer else ()
        self._now = max(self._now, self.moment(self._index, kind))
        done = 0 if in_layer and not in_art else self._reached.get(kind, 0)  # Those have nothing more to read.
        while waiting := list(islice(reversed(records.values()), len(records) - done))[::-1]:
            done = self._reached[kind] = len(records)
            for record in waiting:
                name = record.id.name
                if record.first_layer == NEVER:
                    record.first_layer = self._index
                    if in_art:
                        self._read(record.id, keys, Home.ART, self._art.section(name))
                # Art is read while the rules section is, so a type with no rules section reads none.
                if name in in_layer and not in_art and layer and (section := layer.section(name)):
                    image = self._read(record.id, keys, Home.RULES, section).image or record.image or name
                    if has_image and image != record.image:
                        record.image = image
                        self._read(record.id, keys, Home.IMAGE, self._art.section(image))

    def _read(self, user: ObjectId, keys: KeySet, home: Home, section: Mapping[str, str]) -> _SectionNames:
        place = (user, home, self._index)
        reading = self._earlier._readings.get(place) if self._earlier else None
        if reading is None or reading.section is not section:
            how = self._in_rules if home is Home.RULES else self._in_art
            named = keys.references(section, home)
            mentions = [
                Mention(user, key, name, self._index) for key, text in named for name in names_in(key, text, how)
            ]
            reading = _SectionNames(section, mentions, how.encoding)
        self._readings[place] = reading
        records = self.records
        for kind, folded, name in reading.creates:
            if folded not in records[kind]:
                records[kind][folded] = Record(ObjectId(kind, name), self._now)
        return reading

    def _index_mentions(self) -> dict[str, list[Mention]]:
        readings = self._naming = [reading for reading in self._readings.values() if reading.mentions]
        index: dict[str, list[Mention]] = {}
        stale: set[str] = set()
        if self._earlier:
            differing = set(readings).symmetric_difference(self._earlier._naming)
            stale = {folded for reading in differing for folded in reading.mentions}
            readings = [reading for reading in readings if not stale.isdisjoint(reading.mentions)]
            index = self._earlier.mentions.copy()
            for folded in stale:
                index.pop(folded, None)
        for reading in readings:
            for folded, mentions in reading.mentions.items():
                if folded in stale or not self._earlier:
                    index.setdefault(folded, []).extend(mentions)
        return index


def _section(layer: Layer | None, name: str) -> Mapping[str, str]:
    return layer.section(name) if layer else NO_SECTION
