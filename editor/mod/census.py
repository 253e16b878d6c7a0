"""Which types exist, how each is spelt, and from which layer on it reads its section.

The engine makes a type when a list or a reference first names it. It then reads kind by kind, layer by layer, so a
type that is named after its kind's turn misses its section in that layer.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from editor.ini.sections import NO_SECTION
from editor.mod.engines import Dialect
from editor.mod.layers import Layer
from editor.schema.catalogue import keys_of, settings_sections
from editor.schema.keys import CREATING, Home, Key
from editor.schema.kinds import Kind
from editor.schema.values import ID_LIMIT, NO_TYPE, REGISTRY_LIMIT, Reading, cut, names_in
from editor.schema.words import DIFFICULTIES, LANDS, MISSIONS

NEVER = 99
_LISTED = (
    *(Kind.THEATER, Kind.HOUSE, Kind.SIDE, Kind.OVERLAY, Kind.SUPERWEAPON, Kind.WARHEAD, Kind.SMUDGE, Kind.TERRAIN),
    *(Kind.BUILDING, Kind.VEHICLE, Kind.AIRCRAFT, Kind.INFANTRY, Kind.ANIM, Kind.VOXEL_ANIM, Kind.PARTICLE),
    *(Kind.PARTICLE_SYSTEM, Kind.WEAPON),
)
_TURNS = (
    *(Kind.THEATER, Kind.HOUSE, Kind.SIDE, Kind.SUPERWEAPON, Kind.ANIM, Kind.BUILDING, Kind.AIRCRAFT, Kind.VEHICLE),
    *(Kind.INFANTRY, Kind.WEAPON, Kind.PROJECTILE, Kind.WARHEAD, Kind.TERRAIN, Kind.SMUDGE, Kind.OVERLAY),
    *(Kind.PARTICLE, Kind.PARTICLE_SYSTEM, Kind.VOXEL_ANIM),
)
_LATE_SETTINGS = ("CrateRules", "CombatDamage", "AudioVisual", "SpecialWeapons")
_FIXED = {Kind.DIFFICULTY: DIFFICULTIES, Kind.LAND: LANDS, Kind.MISSION: MISSIONS}


class ObjectId(NamedTuple):
    kind: Kind
    name: str


class Record:
    """One type. Only the census writes to it."""

    __slots__ = ("first_layer", "id", "image", "listed", "stray")

    def __init__(self, kind: Kind, name: str, first_layer: int = NEVER, *, stray: bool = False) -> None:
        self.id = ObjectId(kind, name)
        self.first_layer = first_layer  # The first of the layers that it reads.
        self.listed = False
        self.stray = stray  # Not a type at all: a section that nothing lists or names.
        self.image = ""


class Mention(NamedTuple):
    """A value of `user` names `name`, as spelt there. Overridden values are mentions too."""

    user: ObjectId
    key: Key
    name: str
    layer: int  # The rules layer that was being read.


class Census:
    def __init__(self, layers: Sequence[Layer], art: Layer, dialect: Dialect) -> None:
        self.records: dict[Kind, dict[str, Record]] = {kind: {} for kind in Kind}
        self.mentions: dict[str, list[Mention]] = {}  # By the name in lower case.
        self._art, self._dialect = art, dialect
        self._reading = Reading(list_limit=dialect.list_limit)
        self._tiberium_slots: set[str] = set()
        self._index = 0
        for kind, names in (*_FIXED.items(), (Kind.SETTINGS, settings_sections())):
            self.records[kind] = {name.lower(): Record(kind, name, 0) for name in names}
        # The map is always a layer, even when none is open.
        for self._index, layer in enumerate([*layers, None]):
            self._apply(layer)

    def _apply(self, layer: Layer | None) -> None:
        for kind in _LISTED:
            self._register(kind, layer)
        self._read_settings([name for name in settings_sections() if name not in _LATE_SETTINGS], layer)
        for kind in _TURNS:
            self._take_turn(kind, layer)
        self._read_settings(_LATE_SETTINGS, layer)
        if _section(layer, "SpecialWeapons"):
            self._take_turn(Kind.WARHEAD, layer, only_new=True)
        self._register(Kind.TIBERIUM, layer)
        self._take_turn(Kind.TIBERIUM, layer)

    def _register(self, kind: Kind, layer: Layer | None) -> None:
        if not kind.registry or kind.registry in self._dialect.lacks:
            return
        for key, value in _section(layer, kind.registry).items():
            if kind is Kind.TIBERIUM:
                if key in self._tiberium_slots:
                    continue
                self._tiberium_slots.add(key)
            name = cut(key if kind is Kind.SIDE else value, REGISTRY_LIMIT)[:ID_LIMIT]
            if name.lower() not in NO_TYPE:
                self._create(kind, name).listed = True

    def _create(self, kind: Kind, name: str) -> Record:
        records, folded = self.records[kind], name.lower()
        if folded not in records:
            records[folded] = Record(kind, name)
        return records[folded]

    def _read_settings(self, names: Sequence[str], layer: Layer | None) -> None:
        for name in names:
            naming = keys_of(Kind.SETTINGS, name).naming[Home.RULES]
            self._note(ObjectId(Kind.SETTINGS, name), naming, _section(layer, name))

    def _take_turn(self, kind: Kind, layer: Layer | None, *, only_new: bool = False) -> None:
        """Types of this kind that are named during the turn are reached by it too."""
        records, done = self.records[kind], 0
        in_layer = layer.names if layer else {}
        while waiting := list(records.values())[done:]:
            done = len(records)
            for record in waiting:
                is_new = record.first_layer == NEVER
                if is_new:
                    record.first_layer = self._index
                if kind is Kind.ANIM:
                    if is_new:
                        self._note(record.id, keys_of(kind).naming[Home.ART], self._art.section(record.id.name))
                elif record.id.name in in_layer and (is_new or not only_new):
                    self._read(record, _section(layer, record.id.name))

    def _read(self, record: Record, section: Mapping[str, str]) -> None:
        """Art is read while the rules section is, so a type with no rules section reads none."""
        if not section:
            return
        keys = keys_of(record.id.kind)
        self._note(record.id, keys.naming[Home.RULES], section)
        image = cut(section.get("Image", ""), ID_LIMIT) or record.image or record.id.name
        if image != record.image and keys.at[Home.IMAGE]:
            record.image = image
            self._note(record.id, keys.naming[Home.IMAGE], self._art.section(image))

    def _note(self, user: ObjectId, naming: Mapping[str, Key], section: Mapping[str, str]) -> None:
        for name, text in section.items():
            if name in naming:
                key = naming[name]
                for target in names_in(key, text, self._reading):
                    self.mentions.setdefault(target.lower(), []).append(Mention(user, key, target, self._index))
                    if key.type in CREATING:
                        self._create(key.targets[0], target)


def _section(layer: Layer | None, name: str) -> Mapping[str, str]:
    return layer.section(name) if layer else NO_SECTION
