"""What the engine does to some values after it has read them."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import lru_cache

from editor.games.file_roles import Role
from editor.games.quirks import Quirk
from editor.mod.adjustable import Adjustable
from editor.mod.armour_shares import for_one_armour, is_for_one_armour, verses
from editor.mod.layers import Layer
from editor.schema.homes import Home
from editor.schema.keys import Key, ValueType
from editor.schema.kinds import TECHNOS, Kind
from editor.schema.numbers import read_float, read_integer
from editor.schema.values import Value
from editor.simulation.integers import ballistic_speed
from editor.units import LEPTONS_PER_CELL

_WALLS = ("GAWALL", "NAWALL", "GAFSDF")
_WALL_VALUES = {"Cost": 250, "GuardRange": 5 * LEPTONS_PER_CELL}
_INITIAL_SPIN = {"MinAngularVelocity": 0.0, "MaxAngularVelocity": 10.0}

Adjustment = Callable[[Adjustable, Key, Value], Value]


def is_derived(kind: Kind, key: Key) -> bool:
    """Can the value depend on anything but the key's own lines?"""
    return bool(_adjustment(kind, key)) or kind is Kind.DIFFICULTY or key.default.startswith("=")


def adjusted(obj: Adjustable, key: Key, value: Value) -> Value:
    if adjust := _adjustment(obj.kind, key):
        return adjust(obj, key, value)
    if (adjust := _OF_DECIMALS.get(obj.kind)) and key.type is ValueType.FLOAT:
        return adjust(obj, key, value)
    return value


def fraction_dropped_by(obj: Adjustable, key: Key) -> Layer | None:
    """The later layer that has the section without this key, if that cuts the key's value to a whole number."""
    sections = obj.sections(key.home) if key.truncates else ()
    if not sections or key.name in sections[-1][1]:
        return None
    value = obj.as_read(key)
    return sections[-1][0] if math.isfinite(value) and value != math.trunc(value) else None


@lru_cache(maxsize=4096)
def _adjustment(kind: Kind, key: Key) -> Adjustment | None:
    if not key.is_known:
        return None
    if key.truncates:
        return _truncated
    if "zero_keeps" in key.flags:
        return _spin
    return for_one_armour if is_for_one_armour(kind, key) else _ADJUSTMENTS.get((kind, key.name))


def _truncated(obj: Adjustable, key: Key, value: Value) -> Value:
    return float(math.trunc(value)) if fraction_dropped_by(obj, key) else value


def _weapon_speed(weapon: Adjustable, key: Key, value: Value) -> Value:
    projectile = weapon.follow("Projectile")
    profile = weapon.mod.profile
    if projectile is None or projectile["ROT"] != 0 or not profile.has(Quirk.SHELL_SPEED_FROM_RANGE):
        return value
    gravity = _gravity_before_the_map(weapon) * (0.5 if projectile["Floater"] else 1)
    return ballistic_speed(weapon["Range"], gravity, profile.physics.arithmetic)


def _gravity_before_the_map(weapon: Adjustable) -> int:
    """Speeds are worked out before a layer's Gravity is read, and the map is the last layer."""
    settings, last = weapon.mod.settings("AudioVisual"), weapon.mod.layers[-1]
    gravity: int = settings.default(settings.keys.require("Gravity", Home.RULES))
    for layer, section in settings.sections(Home.RULES):
        if "Gravity" in section and not (layer is last and last.main.role in (Role.MAP, Role.MAP_INI)):
            read = read_integer(section["Gravity"])
            gravity = gravity if read is None else read
    return gravity


def _spin(voxel: Adjustable, key: Key, value: Value) -> Value:
    """A written 0 keeps the earlier value."""
    if value != 0:
        return value
    spin = _INITIAL_SPIN[key.name]
    for _, section in voxel.sections(Home.RULES):
        read = read_float(section.get(key.name, ""))
        spin = voxel.default(key) if read is None else read or spin
    return spin


def _unless_written(work_out: Callable[[Adjustable], Value]) -> Adjustment:
    """A default that follows from the object's other keys."""
    return lambda obj, key, value: work_out(obj) if value is None else value


def _explodes(soldier: Adjustable, key: Key, value: Value) -> Value:
    return value or (soldier.name.upper() == "E2" and soldier.mod.profile.has(Quirk.GRENADIER_EXPLODES))


def _only_if_webby(warhead: Adjustable, key: Key, value: Value) -> Value:
    return value if warhead["Webby"] else warhead.default(key)


def _wall_value(building: Adjustable, key: Key, value: Value) -> Value:
    quirk = Quirk.FIXED_WALL_COST if key.name == "Cost" else Quirk.FIXED_WALL_RANGE
    fixed = building.name.upper() in _WALLS and building.mod.profile.has(quirk)
    return _WALL_VALUES[key.name] if fixed else value


def _foundation(building: Adjustable, key: Key, value: Value) -> Value:
    """The art section of the building's own ID wins, unless it gives 1x1."""
    own = building.as_read(key._replace(home=Home.ART))
    return value if own == "1x1" else own


def _art_wins(unit: Adjustable, key: Key, value: Value) -> Value:
    """Some keys are read from rules and then again from art."""
    in_rules, in_art = (unit.keys.get(key.name, home) for home in (Home.RULES, Home.IMAGE))
    if in_rules and in_art and key.home is Home.RULES:
        return unit.as_read(in_art) if unit.text(in_art) else value
    return unit.as_read(in_rules) if in_rules and value is None else value


def _speed_type(vehicle: Adjustable, key: Key, value: Value) -> Value:
    return value if vehicle.text(key) is not None else "Track" if vehicle["Crusher"] else "Wheel"


_OF_DECIMALS: dict[Kind, Adjustment] = {
    Kind.LAND: lambda land, key, value: None if value is None else min(value, 1.0),
    Kind.DIFFICULTY: lambda difficulty, key, value: value if difficulty.sections(Home.RULES) else 0.0,
}
_ADJUSTMENTS: dict[tuple[Kind, str], Adjustment] = {
    (Kind.WEAPON, "Burst"): lambda weapon, key, value: max(value, 1),
    (Kind.WEAPON, "Speed"): _weapon_speed,
    (Kind.INFANTRY, "Explodes"): _explodes,
    (Kind.WARHEAD, "Verses"): verses,
    (Kind.BUILDING, "Foundation"): _foundation,
    (Kind.VEHICLE, "SpeedType"): _speed_type,
    **{(Kind.BUILDING, name): _wall_value for name in _WALL_VALUES},
    **{(Kind.WARHEAD, name): _only_if_webby for name in ("WebDuration", "WebDurationVariation", "WebRadius")},
    **{(kind, name): _art_wins for kind in TECHNOS for name in ("FireAngle", "WalkRate", "IdleRate")},
    (Kind.WARHEAD, "Organic"): _unless_written(lambda warhead: warhead["Modifier.heavy"] == 0),
    (Kind.TIBERIUM, "DamageToInfantry"): _unless_written(lambda tiberium: max(1, tiberium["Power"] // 10)),
    (Kind.BUILDING, "EngineerChance"): _unless_written(lambda building: 25 * (building["Factory"] == "BuildingType")),
}
