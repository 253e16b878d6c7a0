"""Turns a mod's weapons, warheads and units into the inputs of `editor.simulation.balance`."""

from editor.mod.model import GameObject
from editor.parameters.physics import arithmetic_of
from editor.parameters.warhead import blast_warhead, warhead_of
from editor.schema.kinds import TECHNOS, Kind
from editor.simulation.balance import Target, Weapon
from editor.simulation.railgun.spiral import LIFE_WRAP, Spiral, usual_turns_of_others
from editor.simulation.reload import Firer, FirerKind, Reload
from editor.units import LEPTONS_PER_CELL

BURST_DELAYS = ("BurstDelay0", "BurstDelay1", "BurstDelay2", "BurstDelay3")
OTHER_EFFECTS = ("IsSonic", "UseFireParticles", "UseSparkParticles")
FIRER_KINDS = {
    Kind.VEHICLE: FirerKind.VEHICLE,
    Kind.INFANTRY: FirerKind.INFANTRY,
    Kind.AIRCRAFT: FirerKind.AIRCRAFT,
    Kind.BUILDING: FirerKind.STRUCTURE,
}


def weapon_of(weapon: GameObject) -> Weapon:
    projectile, warhead = weapon.follow("Projectile"), weapon.follow("Warhead")
    is_dud = projectile is not None and projectile["Cluster"] <= 0 and not projectile["Splits"]
    beam_damage = weapon["AmbientDamage"] if weapon["IsRailgun"] else 0
    if beam_damage and warhead and warhead["EMEffect"]:  # Only the projectile makes a pulse; the beam hurts as ever.
        return Weapon(0, beam_damage, warhead_of(warhead), reload_of(weapon))
    blast = None if has_other_effect(weapon) else blast_warhead(weapon)
    return Weapon(0 if is_dud else weapon["Damage"], beam_damage, blast, reload_of(weapon))


def has_other_effect(weapon: GameObject) -> bool:
    """Does it harm by waves, flames or sparks, for which there are no figures?"""
    return any(weapon[key] for key in OTHER_EFFECTS)


def reload_of(weapon: GameObject) -> Reload:
    effect_frames: int | None = 0
    if weapon["IsRailgun"]:
        turns = trail_turns(weapon)
        effect_frames = turns and turns + 1  # The trail loses a turn when the projectile ahead of it is removed.
    elif has_other_effect(weapon):
        effect_frames = None
    delays = tuple(weapon[key] for key in BURST_DELAYS)
    return Reload(weapon["ROF"], weapon["Burst"], delays, effect_frames != 0, effect_frames)


def firer_of(unit: GameObject, weapon: GameObject) -> Firer:
    """A vehicle, soldier, aircraft or building with no bonuses."""
    match unit.kind:
        case Kind.VEHICLE:
            animated = max(unit["FiringSyncFrame1"], unit["FiringSyncFrame2"]) >= 0
        case Kind.INFANTRY:
            animated = unit["FireUp"] > 0
        case Kind.BUILDING:
            animated = unit["SAM"] or weapon["Charges"]
        case _:
            animated = False
    return Firer(FIRER_KINDS[unit.kind], unit["Ammo"], animated=animated)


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
        life=particle["MaxEC"],
        speed=particle["Velocity"],
        colour_speed=particle["ColorSpeed"],
        colours=particle["ColorList"],
        start_colours=(particle["StartColor1"], particle["StartColor2"]),
        arithmetic=arithmetic_of(weapon),
    )
