"""What the engine does to some values after it has read them."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from typing import Protocol

from editor.games.file_roles import Role
from editor.games.profile import Profile
from editor.games.quirks import Quirk
from editor.mod.layers import Layer
from editor.schema.key_set import KeySet
from editor.schema.keys import Home, Key, ValueType
from editor.schema.kinds import TECHNOS, Kind
from editor.schema.numbers import int32, read_float, read_integer
from editor.schema.values import IGNORED, Reading, Value, read_value, written_shares
from editor.units import LEPTONS_PER_CELL

_RANGE_MARGIN = 1.2
_WALLS = ("GAWALL", "NAWALL", "GAFSDF")
_WALL_VALUES = {"Cost": 250, "GuardRange": 5 * LEPTONS_PER_CELL}
_INITIAL_SPIN = {"MinAngularVelocity": 0.0, "MaxAngularVelocity": 10.0}
# For each family of a warhead's keys, such as `Modifier.wood`, the list that has an entry for every armour.
_ARMOUR_LISTS = {"Modifier": "Verses", **{name: name for name in ("ForceFire", "PassiveAcquire", "Retaliate")}}


class _Mod(Protocol):
    profile: Profile
    layers: tuple[Layer, ...]

    def settings(self, section: str) -> _Object: ...
    def object(self, kind: Kind, name: str) -> _Object | None: ...


class _Object(Protocol):
    """The part of `GameObject` that adjustments read."""

    kind: Kind
    name: str
    keys: KeySet

    @property
    def mod(self) -> _Mod: ...
    def __getitem__(self, key: Key | str) -> Value: ...
    def as_read(self, key: Key) -> Value: ...
    def default(self, key: Key) -> Value: ...
    def text(self, key: Key | str) -> str | None: ...
    def follow(self, key: Key | str) -> _Object | None: ...
    def sections(self, home: Home) -> list[tuple[Layer, Mapping[str, str]]]: ...


def is_derived(kind: Kind, key: Key) -> bool:
    """Can the value depend on anything but the key's own lines?"""
    is_adjusted = (kind, key.name) in _ADJUSTMENTS or kind is Kind.DIFFICULTY or _is_for_one_armour(kind, key)
    return is_adjusted or key.default.startswith("=")


def adjusted(obj: _Object, key: Key, value: Value) -> Value:
    if (adjust := _ADJUSTMENTS.get((obj.kind, key.name))) and key.is_known:
        return adjust(obj, key, value)
    if _is_for_one_armour(obj.kind, key):
        return _against(obj, *key.name.split(".", 1))
    if obj.kind is Kind.LAND and key.type is ValueType.FLOAT and value is not None:
        return min(value, 1.0)
    if obj.kind is Kind.DIFFICULTY and key.type is ValueType.FLOAT and not obj.sections(Home.RULES):
        return 0.0
    return value


def ballistic_speed(range_in_leptons: int, gravity: float) -> int:
    """The speed that carries a shell a little past its weapon's range."""
    return int32(math.sqrt(max(0.0, range_in_leptons * gravity * _RANGE_MARGIN)))


def _weapon_speed(weapon: _Object, key: Key, value: Value) -> Value:
    projectile = weapon.follow("Projectile")
    if projectile is None or projectile["ROT"] != 0:
        return value
    return ballistic_speed(weapon["Range"], _gravity_before_the_map(weapon) * (0.5 if projectile["Floater"] else 1))


def _gravity_before_the_map(weapon: _Object) -> int:
    """Speeds are worked out before a layer's Gravity is read, and the map is the last layer."""
    settings, last = weapon.mod.settings("AudioVisual"), weapon.mod.layers[-1]
    gravity: int = settings.default(settings.keys.require("Gravity", Home.RULES))
    for layer, section in settings.sections(Home.RULES):
        if "Gravity" in section and not (layer is last and last.main.role in (Role.MAP, Role.MAP_INI)):
            read = read_integer(section["Gravity"])
            gravity = gravity if read is None else read
    return gravity


def _spin(voxel: _Object, key: Key, value: Value) -> Value:
    """A written 0 keeps the earlier value."""
    if value != 0:
        return value
    spin = _INITIAL_SPIN[key.name]
    for _, section in voxel.sections(Home.RULES):
        read = read_float(section.get(key.name, ""))
        spin = voxel.default(key) if read is None else read or spin
    return spin


def _verses(warhead: _Object, key: Key, value: Value) -> Value:
    """Armours that a short list leaves out keep the share of the layer before."""
    if "Modifier.none" in warhead.keys:
        armours, texts = key.choices.words, (section.get(key.name, "") for _, section in warhead.sections(Home.RULES))
        written: list[float] = []
        for text in texts:
            entries = written_shares(text)[: len(armours)]
            written[: len(entries)] = entries
        return (*written, *(_against(warhead, "Modifier", armour) for armour in armours[len(written) :]))
    sections = warhead.sections(Home.RULES)
    shares: list[float] = []
    for _, section in reversed(sections) if len(sections) > 1 else ():
        if key.name not in section:
            break
        shares += written_shares(section[key.name])[len(shares) : len(value)]
    return (*shares, *value[len(shares) :])


def _is_for_one_armour(kind: Kind, key: Key) -> bool:
    family, dot, _ = key.name.partition(".")
    return kind is Kind.WARHEAD and bool(dot) and family in _ARMOUR_LISTS and key.is_known


def _against(warhead: _Object, family: str, name: str) -> Value:
    """What the warhead writes for an armour or for its nearest BaseArmor, or else the last of these armours' own."""
    tried = set()
    while (value := _written_against(warhead, family, name)) is IGNORED:
        tried.add(name)
        armour = warhead.mod.object(Kind.ARMOUR, name)
        if armour is None:
            return 1.0 if family == "Modifier" else True
        name = armour["BaseArmor"]
        if name is None or name in tried:
            return armour[family]
    return value


def _written_against(warhead: _Object, family: str, armour: str) -> Value:
    """The latest layer wins, and within a layer the armour's own key wins over its entry in the list."""
    if f"{family}.{armour}" not in warhead.keys:
        return IGNORED  # A comparison asks with the keys of another mod, which may have other armours.
    own, listed = (warhead.keys.require(name, Home.RULES) for name in (f"{family}.{armour}", _ARMOUR_LISTS[family]))
    place = warhead.keys.require("Verses", Home.RULES).choices.words.index(armour)
    for _, section in reversed(warhead.sections(Home.RULES)):
        if own.name in section and (value := read_value(own, section[own.name], Reading())) is not IGNORED:
            return value
        if text := section.get(listed.name):
            entries = written_shares(text) if listed.type is ValueType.VERSES else read_value(listed, text, Reading())
            if entries is not IGNORED and place < len(entries):
                return entries[place]
    return IGNORED


def _unless_written(work_out: Callable[[_Object], Value]) -> Callable[[_Object, Key, Value], Value]:
    """A default that follows from the object's other keys."""
    return lambda obj, key, value: work_out(obj) if value is None else value


def _explodes(soldier: _Object, key: Key, value: Value) -> Value:
    return value or (soldier.name.upper() == "E2" and soldier.mod.profile.has(Quirk.GRENADIER_EXPLODES))


def _only_if_webby(warhead: _Object, key: Key, value: Value) -> Value:
    return value if warhead["Webby"] else warhead.default(key)


def _wall_value(building: _Object, key: Key, value: Value) -> Value:
    quirk = Quirk.FIXED_WALL_COST if key.name == "Cost" else Quirk.FIXED_WALL_RANGE
    fixed = building.name.upper() in _WALLS and building.mod.profile.has(quirk)
    return _WALL_VALUES[key.name] if fixed else value


def _foundation(building: _Object, key: Key, value: Value) -> Value:
    """The art section of the building's own ID wins, unless it gives 1x1."""
    own = building.as_read(key._replace(home=Home.ART))
    return value if own == "1x1" else own


def _art_wins(unit: _Object, key: Key, value: Value) -> Value:
    """Some keys are read from rules and then again from art."""
    in_rules, in_art = (unit.keys.get(key.name, home) for home in (Home.RULES, Home.IMAGE))
    if in_rules and in_art and key.home is Home.RULES:
        return unit.as_read(in_art) if unit.text(in_art) else value
    return unit.as_read(in_rules) if in_rules and value is None else value


def _speed_type(vehicle: _Object, key: Key, value: Value) -> Value:
    return "Track" if vehicle.text(key) is None and vehicle["Crusher"] else value


_ADJUSTMENTS: dict[tuple[Kind, str], Callable[[_Object, Key, Value], Value]] = {
    (Kind.WEAPON, "Burst"): lambda weapon, key, value: max(value, 1),
    (Kind.WEAPON, "Speed"): _weapon_speed,
    (Kind.INFANTRY, "Explodes"): _explodes,
    (Kind.WARHEAD, "Verses"): _verses,
    (Kind.BUILDING, "Foundation"): _foundation,
    (Kind.VEHICLE, "SpeedType"): _speed_type,
    **{(Kind.BUILDING, name): _wall_value for name in _WALL_VALUES},
    **{(Kind.VOXEL_ANIM, name): _spin for name in _INITIAL_SPIN},
    **{(Kind.WARHEAD, name): _only_if_webby for name in ("WebDuration", "WebDurationVariation", "WebRadius")},
    **{(kind, name): _art_wins for kind in TECHNOS for name in ("FireAngle", "WalkRate", "IdleRate")},
    (Kind.WARHEAD, "Organic"): _unless_written(lambda warhead: warhead["Modifier.heavy"] == 0),
    (Kind.TIBERIUM, "DamageToInfantry"): _unless_written(lambda tiberium: max(1, tiberium["Power"] // 10)),
    (Kind.BUILDING, "EngineerChance"): _unless_written(lambda building: 25 * (building["Factory"] == "BuildingType")),
}
