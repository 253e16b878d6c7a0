"""The particles that a weapon's shot leaves: a railgun's trail, or a stream of flames or sparks."""

from editor.mod.model import GameObject
from editor.parameters.particles import system_of
from editor.parameters.physics import arithmetic_of
from editor.simulation.balance import whole_cells
from editor.simulation.combat.flames import Stream, stream_of
from editor.simulation.railgun.spiral import LIFE_WRAP, Spiral, usual_turns_of_others
from editor.units import LEPTONS_PER_CELL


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


def stream_turns(weapon: GameObject) -> int | None:
    """How long the flames or sparks of a shot at full range last. None if that is endless or unknown."""
    if stream := flame_stream(weapon):
        return stream.turns
    system, particle = trail_objects(weapon)
    held = system_of(system).held if system and particle and particle["MaxEC"] else None
    if system is None or held is None or held.successor:
        return None
    open_turns: int = system["SparkSpawnFrames" if system["BehavesLike"] == "Spark" else "Lifetime"]
    longest = open_turns + held.lifespan[1] + 1  # Most die sooner, so this settles the pace only if ROF is longer.
    return longest if min(open_turns, system["SpawnFrames"]) > 0 and longest < weapon["ROF"] else None


def flame_stream(weapon: GameObject) -> Stream | None:
    """At the furthest whole number of cells in range. None unless its system and its particle are fire that ends."""
    system, particle = trail_objects(weapon)
    if system is None or particle is None or not system["BehavesLike"] == particle["BehavesLike"] == "Fire":
        return None
    if min(system["Lifetime"], system["SpawnFrames"], particle["MaxEC"] or 0) <= 0:
        return None
    return stream_of(system_of(system), whole_cells(weapon["Range"]))
