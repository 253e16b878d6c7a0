"""Turns a mod's weapons, warheads and units into the inputs of `editor.simulation.balance`."""

from collections import Counter

from editor.mod.model import GameObject
from editor.parameters.particles import system_of
from editor.parameters.physics import arithmetic_of, has_later_physics, value_or
from editor.parameters.warhead import blast_warhead, warhead_of
from editor.schema.kinds import TECHNOS, Kind
from editor.schema.numbers import read_integer
from editor.simulation.balance import WAVE_FRAMES, Flames, Target, Weapon, whole_cells
from editor.simulation.combat.flames import RUNS, Stream, stream_of
from editor.simulation.railgun.spiral import LIFE_WRAP, Spiral, usual_turns_of_others
from editor.simulation.reload import RANDOM_GAP, USUAL_PADDING, Firer, FirerKind, FiringRun, Reload
from editor.units import LEPTONS_PER_CELL

BURST_DELAYS = ("BurstDelay0", "BurstDelay1", "BurstDelay2", "BurstDelay3")
OTHER_EFFECTS = ("IsSonic", "UseFireParticles", "UseSparkParticles")
_MOST_OWN_DELAYS = 100
FIRER_KINDS = {
    Kind.VEHICLE: FirerKind.VEHICLE,
    Kind.INFANTRY: FirerKind.INFANTRY,
    Kind.AIRCRAFT: FirerKind.AIRCRAFT,
    Kind.BUILDING: FirerKind.STRUCTURE,
}


def is_on(obj: GameObject, name: str) -> bool:
    """Is a key set to yes or to more than 0? One that the mod's engine lacks is not."""
    return name in obj.keys and bool((obj[name] or 0) > 0)


def weapon_in(unit: GameObject, slot: str, *, elite: bool = False) -> GameObject | None:
    """The weapon in a slot, such as Primary. An elite keeps its ordinary weapon where it has no other."""
    if is_on(unit, "TurretCount"):  # The numbered weapons take the place of the slots.
        if slot.endswith("Secondary") and not is_on(unit, "IsGattling"):
            return None
        slot = slot.replace("Primary", "Weapon1").replace("Secondary", "Weapon2")
    names = [f"Elite{slot}", "Elite" if slot == "Primary" else "", slot] if elite else [slot]
    return next(filter(None, (unit.follow(name) for name in names if name in unit.keys)), None)


def weapon_of(weapon: GameObject) -> Weapon:
    projectile, warhead, reload = weapon.follow("Projectile"), weapon.follow("Warhead"), reload_of(weapon)
    is_dud = projectile is not None and projectile["Cluster"] <= 0 and not is_on(projectile, "Splits")
    beam_damage = weapon["AmbientDamage"] if weapon["IsRailgun"] else 0
    if beam_damage and warhead and warhead["EMEffect"]:  # Only the projectile makes a pulse; the beam hurts as ever.
        return Weapon(0, beam_damage, warhead_of(warhead), reload)
    if weapon["UseFireParticles"] and not (weapon["IsRailgun"] or has_later_physics(weapon)):
        return _flame_weapon(weapon, reload)
    if weapon["UseFireParticles"] or (weapon["IsSonic"] and has_later_physics(weapon)):
        return Weapon(0, beam_damage, None, reload)
    if weapon["IsSonic"]:
        return Weapon(0, beam_damage, blast_warhead(weapon), reload, weapon["AmbientDamage"])
    return Weapon(0 if is_dud else weapon["Damage"], beam_damage, blast_warhead(weapon), reload)


def has_other_effect(weapon: GameObject) -> bool:
    """Does it harm by waves, flames or sparks, which a flight does not show?"""
    return any(weapon[key] for key in OTHER_EFFECTS)


def reload_of(weapon: GameObject) -> Reload:
    effect_frames: int | None = 0
    if weapon["IsRailgun"]:
        turns = trail_turns(weapon)
        effect_frames = turns and turns + 1  # The trail loses a turn when the projectile ahead of it is removed.
    elif weapon["IsSonic"]:
        effect_frames = None if has_later_physics(weapon) else WAVE_FRAMES
    elif has_other_effect(weapon):
        turns = _stream_turns(weapon)
        effect_frames = turns and turns + 1
    return reload_with(weapon, effect_frames)


def reload_with(weapon: GameObject, effect_frames: int | None) -> Reload:
    """Its timing, given for how long its effect keeps the firer from firing. None is not known."""
    written = value_or(weapon, "ROF.RandomDelay") or USUAL_PADDING
    padding = written[0], max(written[:2])
    return Reload(weapon["ROF"], weapon["Burst"], _burst_delays(weapon), effect_frames != 0, effect_frames, padding)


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
        burst_delays=_burst_delays(unit) if BURST_DELAYS[0] in unit.keys and not _own_delays(weapon) else (),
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


def target_of(unit: GameObject) -> Target:
    return Target(unit["Strength"], unit["Armor"], unit.kind is Kind.INFANTRY and unit["Cyborg"], unit["Immune"])


def carriers(weapon: GameObject) -> list[GameObject]:
    """The units and buildings armed with a weapon."""
    return list({user.id: user for user, _ in weapon.mod.users(weapon) if user.kind in TECHNOS}.values())


def trail_objects(weapon: GameObject) -> tuple[GameObject | None, GameObject | None]:
    """The weapon's particle system and that system's particle."""
    system = weapon.follow("AttachedParticleSystem")
    return system, system.follow("HoldsWhat") if system else None


def trail_turns(weapon: GameObject) -> int | None:
    """How long the trail of a shot at full range usually lasts. None if that is endless or unknown."""
    system, particle = trail_objects(weapon)
    if system is None or system["BehavesLike"] != "Railgun":
        return None
    if particle and particle["MaxEC"] is None:  # The later games' default is unknown.
        return None
    length = max(weapon["Range"], LEPTONS_PER_CELL)
    if spiral := spiral_of(weapon):
        return spiral.usual_turns(length)
    if particle is None:
        return 1
    life: int = particle["MaxEC"]
    if not 0 < 2 * life <= LIFE_WRAP or particle["NextParticle"]:
        return None
    turns = usual_turns_of_others(life, Spiral(density=system["ParticlesPerCoord"]).count(length))
    # One that ends with its pictures may die sooner. The bound then settles the pace only if ROF is longer still.
    return None if particle["DeleteOnStateLimit"] and turns >= max(weapon["ROF"], 2) else turns


def spiral_of(weapon: GameObject) -> Spiral | None:
    """None unless both the particle system and its particle behave like a railgun's."""
    system, particle = trail_objects(weapon)
    if system is None or particle is None or not system["BehavesLike"] == particle["BehavesLike"] == "Railgun":
        return None
    return Spiral(
        density=system["ParticlesPerCoord"],
        twist=system["SpiralDeltaPerCoord"],
        radius=system["SpiralRadius"],
        position_jitter=system["PositionPerturbationCoefficient"],
        direction_jitter=system["MovementPerturbationCoefficient"],
        speed_jitter=system["VelocityPerturbationCoefficient"],
        laser=system["LaserColor"] if system["Laser"] else None,
        life=1 if particle["MaxEC"] is None else particle["MaxEC"],
        speed=particle["Velocity"],
        colour_speed=particle["ColorSpeed"],
        colours=particle["ColorList"],
        start_colours=(particle["StartColor1"], particle["StartColor2"]),
        arithmetic=arithmetic_of(weapon),
    )


def _is_only_secondary(unit: GameObject, weapon: GameObject) -> bool:
    slots = {slot for slot in unit.mod.profile.weapon_slots if weapon.name in unit.names(slot)}
    return bool(slots) and all(slot.endswith("Secondary") for slot in slots)


def _burst_delays(obj: GameObject) -> tuple[int, ...]:
    return _own_delays(obj) or tuple(obj[key] if key in obj.keys else RANDOM_GAP for key in BURST_DELAYS)


def _own_delays(weapon: GameObject) -> tuple[int, ...]:
    """The gaps that an extension's Burst.Delays gives. The last one repeats."""
    gaps = tuple(weapon["Burst.Delays"]) if "Burst.Delays" in weapon.keys and weapon.text("Burst.Delays") else ()
    return gaps + gaps[-1:] * min(weapon["Burst"] - len(gaps), _MOST_OWN_DELAYS) if gaps else ()


def _charge_frames(building: GameObject) -> int | None:
    """None when only the picture count of its TurretAnim could tell."""
    anim = building.follow("TurretAnim")
    end = anim and next((anim[key] for key in ("LoopEnd", "End") if anim[key] not in (0, -1)), None)
    return max(1, building["TurretChargeAnimRate"] * (end - anim["Start"])) if anim and end else None


def _stream_turns(weapon: GameObject) -> int | None:
    """How long the flames or sparks of a shot at full range last. None if that is endless or unknown."""
    if stream := _flame_stream(weapon):
        return stream.turns
    system, particle = trail_objects(weapon)
    held = system_of(system).held if system and particle and particle["MaxEC"] else None
    if system is None or held is None or held.successor:
        return None
    open_turns: int = system["SparkSpawnFrames" if system["BehavesLike"] == "Spark" else "Lifetime"]
    longest = open_turns + held.lifespan[1] + 1  # Most die sooner, so this settles the pace only if ROF is longer.
    return longest if min(open_turns, system["SpawnFrames"]) > 0 and longest < weapon["ROF"] else None


def _flame_weapon(weapon: GameObject, reload: Reload) -> Weapon:
    """It deals only what its flames do, through their own warhead."""
    flame, stream = trail_objects(weapon)[1], _flame_stream(weapon)
    if flame is None or stream is None or (warhead := flame.follow("Warhead")) is None:
        return Weapon(0, 0, None, reload)
    counts = Counter(distance for _, distance in stream.hits)
    flames = Flames(flame["Damage"], tuple((distance, count / RUNS) for distance, count in counts.items()))
    return Weapon(0, 0, warhead_of(warhead), reload, flames=flames)


def _flame_stream(weapon: GameObject) -> Stream | None:
    """At the furthest whole number of cells in range. None unless its system and its particle are fire that ends."""
    system, particle = trail_objects(weapon)
    if system is None or particle is None or not system["BehavesLike"] == particle["BehavesLike"] == "Fire":
        return None
    if min(system["Lifetime"], system["SpawnFrames"], particle["MaxEC"] or 0) <= 0:
        return None
    return stream_of(system_of(system), whole_cells(weapon["Range"]))
