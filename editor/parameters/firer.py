"""A unit or a building as the firer of a weapon: which weapons it has, and what holds up its shots."""

from editor.mod.model import GameObject
from editor.parameters.physics import has_later_physics, is_on
from editor.schema.kinds import TECHNOS, Kind
from editor.schema.numbers import read_integer
from editor.simulation.reload import RANDOM_GAP, Firer, FirerKind, FiringRun

BURST_DELAYS = ("BurstDelay0", "BurstDelay1", "BurstDelay2", "BurstDelay3")
_MOST_OWN_DELAYS = 100
FIRER_KINDS = {
    Kind.VEHICLE: FirerKind.VEHICLE,
    Kind.INFANTRY: FirerKind.INFANTRY,
    Kind.AIRCRAFT: FirerKind.AIRCRAFT,
    Kind.BUILDING: FirerKind.STRUCTURE,
}


def carriers(weapon: GameObject) -> list[GameObject]:
    """The units and buildings armed with a weapon."""
    return list({user.id: user for user, _ in weapon.mod.users(weapon) if user.kind in TECHNOS}.values())


def weapon_in(unit: GameObject, slot: str, *, elite: bool = False) -> GameObject | None:
    """The weapon in a slot, such as Primary. An elite keeps its ordinary weapon where it has no other."""
    if is_on(unit, "TurretCount"):  # The numbered weapons take the place of the slots.
        if slot.endswith("Secondary") and not is_on(unit, "IsGattling"):
            return None
        slot = slot.replace("Primary", "Weapon1").replace("Secondary", "Weapon2")
    names = [f"Elite{slot}", "Elite" if slot == "Primary" else "", slot] if elite else [slot]
    return next(filter(None, (unit.follow(name) for name in names if name in unit.keys)), None)


def firer_of(unit: GameObject, weapon: GameObject) -> Firer:
    """A vehicle, soldier, aircraft or building with no bonuses."""
    syncs = any(name in unit.keys and unit[name] >= 0 for name in ("FiringSyncFrame1", "FiringSyncFrame2"))
    charges = "TurretChargeAnimRate" in unit.keys and weapon["Charges"] and not _is_only_secondary(unit, weapon)
    charge = _charge_frames(unit) if charges else 0
    return Firer(
        FIRER_KINDS[unit.kind],
        unit["Ammo"],
        animated=syncs or is_on(unit, "IsAnimDelayedFire") or charge is None,
        run=firing_run(unit, weapon),
        charge=charge or 0,
        spends_charge=bool(charge) and weapon["IsLaser"],
        sam=is_on(unit, "SAM") and not has_later_physics(unit),
        burst_delays=burst_delays(unit) if BURST_DELAYS[0] in unit.keys and not _own_delays(weapon) else (),
    )


def firing_run(unit: GameObject, weapon: GameObject, *, prone: bool = False) -> FiringRun | None:
    """A soldier's firing animation. None for any other firer."""
    if unit.kind is not Kind.INFANTRY:
        return None
    stage, second_stage = ("FireProne", "SecondaryProne") if prone else ("FireUp", "SecondaryFire")
    entry = "FireFly" if unit["JumpJet"] and not prone else stage
    if second_stage in unit.keys and _is_only_secondary(unit, weapon) and run_length(unit, second_stage):
        stage = entry = second_stage
    release, length = max(unit[stage], 0), run_length(unit, entry)
    # That a late stage stops the shot is known only of the earlier game.
    return FiringRun(release, max(length, release) if has_later_physics(unit) else length, prone)


def run_length(soldier: GameObject, entry: str) -> int:
    """The stages of one entry of a soldier's Sequence."""
    sequence = soldier.follow("Sequence")
    numbers = ((sequence and sequence.text(entry)) or "").split(",")
    return max(read_integer(numbers[1].strip()) or 0, 0) if numbers[1:] else 0


def burst_delays(obj: GameObject) -> tuple[int, ...]:
    return _own_delays(obj) or tuple(obj[key] if key in obj.keys else RANDOM_GAP for key in BURST_DELAYS)


def _own_delays(weapon: GameObject) -> tuple[int, ...]:
    """The gaps that an extension's Burst.Delays gives. The last one repeats."""
    gaps = tuple(weapon["Burst.Delays"]) if "Burst.Delays" in weapon.keys and weapon.text("Burst.Delays") else ()
    return gaps + gaps[-1:] * min(weapon["Burst"] - len(gaps), _MOST_OWN_DELAYS) if gaps else ()


def _is_only_secondary(unit: GameObject, weapon: GameObject) -> bool:
    slots = {slot for slot in unit.mod.profile.weapon_slots if weapon.name in unit.names(slot)}
    return bool(slots) and all(slot.endswith("Secondary") for slot in slots)


def _charge_frames(building: GameObject) -> int | None:
    """None when only the picture count of its TurretAnim could tell."""
    anim = building.follow("TurretAnim")
    end = anim and next((anim[key] for key in ("LoopEnd", "End") if anim[key] not in (0, -1)), None)
    return max(1, building["TurretChargeAnimRate"] * (end - anim["Start"])) if anim and end else None
