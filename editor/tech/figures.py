"""The price, build time, speed, turning and sight of a vehicle, a soldier, an aircraft or a building.

`house` is a house's ID. With None, the figure is that of a house with no factors of its own.
"""

import math
from typing import NamedTuple

from editor.games.building import building_settings
from editor.mod.model import GameObject
from editor.schema.kinds import Kind
from editor.schema.numbers import int32

_FRAMES_PER_CREDIT = 0.9
_PROGRESS_STEPS, _SLOWEST_STEP = 54, 255
_KIND_WORDS = {Kind.VEHICLE: "Units", Kind.INFANTRY: "Infantry", Kind.AIRCRAFT: "Aircraft", Kind.BUILDING: "Buildings"}
_SPEED_PER_CELL = {"Walk": 256, "Drive": 168, "Ship": 168}  # A track has 24 steps to a cell, at 7 points each.
_FASTEST_TURN, _FURTHEST_SIGHT = 127, 10


class Speed(NamedTuple):
    stored: int  # From 0 to 255, with the house's factor.
    cells_per_second: float | None  # Approximate, along a map axis. None where the locomotor's pace is not known.


def price(obj: GameObject, house: str | None = None) -> int:
    """The credits that a player pays, with no FactoryPlant."""
    return int32(obj["Cost"] * _house_factor(obj, house, "Cost", "Cost"))


def build_frames(obj: GameObject, house: str | None = None) -> int:
    """With one factory and full power. The engine truncates after every step."""
    general = obj.mod.settings("General")
    has_own_speed = "BuildTime.Speed" in obj.keys and bool(obj.text("BuildTime.Speed"))
    speed = obj["BuildTime.Speed"] if has_own_speed else general["BuildSpeed"]
    time = int32(obj["BuildTime.Cost" if "BuildTime.Cost" in obj.keys else "Cost"] * speed * _FRAMES_PER_CREDIT)
    time = int32(time * _house_factor(obj, house, "BuildTime", "BuildTime", biased=True))
    time = int32(time * _factor(obj, "BuildTimeMultiplier"))
    if obj.kind is Kind.BUILDING and obj["Wall"] and not has_own_speed:
        time = int32(time * general["WallBuildSpeedCoefficient"])
    return _PROGRESS_STEPS * min(max(time // _PROGRESS_STEPS, 1), _SLOWEST_STEP)


def speed(unit: GameObject, frames_per_second: float, house: str | None = None) -> Speed:
    """At full speed, on ground that does not slow it."""
    stored = int32(unit["Speed"] * _house_factor(unit, house, "Groundspeed", "Speed", biased=True))
    written = unit["Locomotor"].lower()
    aliases = unit.key("Locomotor").choices.aliases
    name = next((name for name, identifier in aliases if written in (name.lower(), identifier.lower())), "")
    return Speed(stored, frames_per_second * stored / _SPEED_PER_CELL[name] if name in _SPEED_PER_CELL else None)


def degrees_per_second(obj: GameObject, frames_per_second: float) -> float | None:
    """How fast it turns. None if its ROT is not above 0."""
    rate: int = min(obj["ROT"], _FASTEST_TURN)
    return rate * 360 / 256 * frames_per_second if rate > 0 else None


def sight_in_cells(obj: GameObject) -> int:
    """On the lowest ground. That it is capped has only one source."""
    return int(max(0, min(obj["Sight"], _FURTHEST_SIGHT)))


def _house_factor(obj: GameObject, house: str | None, key: str, stem: str, *, biased: bool = False) -> float:
    """`key` is the factor of a house and a difficulty, and `stem` starts those that a house has for each kind."""
    mod = obj.mod
    country = mod.type((Kind.HOUSE,), house) if house else None
    if building_settings(mod.profile).factors_by_kind:
        is_defence = obj.kind is Kind.BUILDING and obj["BuildCat"] == "Combat"
        return _factor(country, f"{stem}{'Defenses' if is_defence else _KIND_WORDS[obj.kind]}Mult")
    bias = mod.settings("General")["GameSpeedBias"] if biased else 1.0
    return math.prod((_factor(country, key), _factor(mod.type((Kind.DIFFICULTY,), "Normal"), key), bias))


def _factor(obj: GameObject | None, key: str) -> float:
    return float(obj[key]) if obj and key in obj.keys else 1.0
