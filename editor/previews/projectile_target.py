"""A scene's target as one of the mod's units: which unit it is, and how fast that moves."""

from dataclasses import replace

from editor.errors import Refusal
from editor.mod.model import GameObject, Mod
from editor.parameters.physics import value_or
from editor.previews.words import cells
from editor.schema.kinds import Kind
from editor.simulation.scene import COURSES, MAX_SPEED, Unit, UnitKind
from editor.tech.figures import speed
from editor.units import LEPTONS_PER_CELL

KINDS: dict[UnitKind, Kind] = {"infantry": Kind.INFANTRY, "vehicle": Kind.VEHICLE, "aircraft": Kind.AIRCRAFT}


def target_in(mod: Mod, target: Unit) -> Unit:
    """The target with the kind and armour of the unit that it names, and with a speed if it has a course."""
    needs_speed = target.course is not None and target.speed is None
    if not (target.name or needs_speed):
        return target
    unit = unit_for(mod, target)
    if unit is None and target.name:
        raise Refusal(f"The scene's target, {target.name}, is not a vehicle, a soldier or an aircraft of this mod.")
    if unit is None:
        raise Refusal(f"The scene's target has a course, but the mod has no {target.kind} to take a speed from.")
    if target.name:
        target = replace(target, kind=kind_of(unit), armor=unit["Armor"])
    if not needs_speed:
        return target
    if (pace := top_speed(unit, target.prone)) is None:
        raise Refusal(f"The scene's target has a course, but the speed of {unit.name}'s Locomotor is not known.")
    return replace(target, name=unit.name, speed=min(max(pace, 0), MAX_SPEED))


def unit_for(mod: Mod, target: Unit) -> GameObject | None:
    """The unit that the target names, or else the first of its kind, preferring an armed one with its armour."""
    if target.name:
        return mod.type(tuple(KINDS.values()), target.name)
    units = mod.objects(KINDS[target.kind]) if target.kind in KINDS else []
    alike = [unit for unit in units if unit["Armor"].lower() == target.armor.lower()]
    usual = (unit for unit in alike if unit["TechLevel"] > 0 and unit["Primary"])
    suited = (unit for group in (usual, alike, units) for unit in group if target.course is None or top_speed(unit))
    return next(suited, None)


def kind_of(unit: GameObject) -> UnitKind:
    """A jumpjet on the move is in the air, so a scene takes it for an aircraft."""
    own = next(name for name, kind in KINDS.items() if kind is unit.kind)
    return "aircraft" if _has_locomotor(unit, "Jumpjet") else own


def top_speed(unit: GameObject, prone: bool = False) -> float | None:
    """In leptons a frame, unhurt and on clear ground. None for a locomotor whose pace is not known."""
    # `speed` gives cells a second. At 256 frames a second, that is the same number as leptons a frame.
    stored, along_track = speed(unit, LEPTONS_PER_CELL)
    if _has_locomotor(unit, "Jumpjet"):
        return float(value_or(unit, "JumpjetSpeed", unit.mod.settings("JumpjetControls")["Speed"]))
    if _has_locomotor(unit, "Fly"):
        return float(unit["Speed"])
    if prone and unit.kind is Kind.INFANTRY:
        return stored - stored // 3 if unit["Crawls"] else stored + stored // 2
    if _has_locomotor(unit, "Mech") or _has_locomotor(unit, "Hover"):
        return stored
    return along_track and along_track * (_ground_share(unit) if _has_locomotor(unit, "Drive") else 1)


def course_words(target: Unit, frames_per_second: float) -> str:
    if target.course is None or target.speed is None:
        return ""
    if not target.speed:
        return f"{target.name or 'The target'} has a speed of 0, so it stands still."
    heading = COURSES.get(round(target.course) % 360, f"{target.course:g}° from north")
    return f"{target.name or 'The target'} heads {heading} at {cells(target.speed * frames_per_second)} a second."


def _has_locomotor(unit: GameObject, name: str) -> bool:
    return unit["Locomotor"].lower() in (name.lower(), (unit.key("Locomotor").choices.find(name) or name).lower())


def _ground_share(unit: GameObject) -> float:
    """A unit that cannot cross clear ground is taken to be on ground that does not slow it."""
    land = unit.mod.object(Kind.LAND, "Clear")
    share = value_or(land, value_or(unit, "SpeedType", ""), 0) if land else 0
    return float(share) if 0 < share < 1 else 1
