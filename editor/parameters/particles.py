"""Turns a mod's particles and particle systems into the inputs of `editor.simulation.particles`."""

from dataclasses import replace

from editor.mod.model import GameObject
from editor.parameters.warhead import warhead_of
from editor.schema.kinds import TECHNOS, Kind
from editor.simulation.particles.parameters import CLOUDS, ParticleType, SystemType, byte

GAS_SYSTEM = "GasCloudSys"
DAMAGE_SIGNS = ("Smoke", "Spark")
DAMAGE_OFFSET, NATURAL_OFFSET = "DamageSmokeOffset", "NaturalParticleLocation"


def emits_particles(weapon: GameObject) -> bool:
    return bool(weapon["UseFireParticles"] or weapon["UseSparkParticles"]) and not weapon["IsRailgun"]


def released_by(warhead: GameObject) -> GameObject | None:
    """The system that gets a particle at the blast. All gas goes to one shared system, and is that system's own."""
    system = warhead.follow("Particle")
    shared = system and system["BehavesLike"] == "Gas" and warhead.mod.object(Kind.PARTICLE_SYSTEM, GAS_SYSTEM)
    return shared or system


def hosted_by(unit: GameObject) -> list[tuple[GameObject, str]]:
    """The systems that a unit gives off, each with the key that places it. Once damaged, it only smokes or sparks."""
    if unit.kind not in TECHNOS:
        return []
    damage = [system for system in unit.follow_all("DamageParticleSystems") if system["BehavesLike"] in DAMAGE_SIGNS]
    natural = unit.follow_all("NaturalParticleSystem") if unit.kind is Kind.BUILDING else []
    return [*((system, DAMAGE_OFFSET) for system in damage), *((system, NATURAL_OFFSET) for system in natural)]


def particles_of(obj: GameObject) -> list[GameObject]:
    """A particle, or the one that a system holds, and then each NextParticle once."""
    first = obj if obj.kind is Kind.PARTICLE else obj.follow("HoldsWhat")
    ids = obj.mod.references.walk(first.id, ("NextParticle",)) if first else ()
    return [particle for particle in map(obj.mod.get, ids) if particle]


def system_of(obj: GameObject) -> SystemType:
    """A particle system. For a particle, a stand-in of the same behaviour that emits it once."""
    plain = SystemType(
        obj["BehavesLike"],
        {particle.name: _particle_of(particle) for particle in particles_of(obj)},
        obj.mod.settings("AudioVisual")["Gravity"] or 0,
        -1 if (wind := obj.mod.settings("General")["WindDirection"]) is None else wind,
    )
    if obj.kind is Kind.PARTICLE:
        return plain if plain.behaviour else replace(plain, behaviour=CLOUDS[0])
    return replace(
        plain,
        lifetime=obj["Lifetime"],
        spawn_frames=obj["SpawnFrames"],
        spawn_radius=obj["SpawnRadius"],
        slowdown=obj["Slowdown"],
        cutoff=obj["SpawnCutoff"],
        translucency_cutoff=obj["SpawnTranslucencyCutoff"],
        burst_frames=obj["SparkSpawnFrames"],
        burst_chance=obj["SpawnSparkPercentage"],
        burst_cap=obj["ParticleCap"],
        burst_bias=obj["SpawnDirection"],
    )


def _particle_of(particle: GameObject) -> ParticleType:
    warhead, successor = particle.follow("Warhead"), particle.follow("NextParticle")
    return ParticleType(
        name=particle.name,
        behaviour=particle["BehavesLike"],
        life=1 if particle["MaxEC"] is None else particle["MaxEC"],
        speed=particle["Velocity"],
        slowing=particle["Deacc"],
        wind_effect=particle["WindEffect"],
        spark_speeds=(particle["XVelocity"], particle["YVelocity"], particle["ZVelocityRange"]),
        least_rise=particle["MinZVelocity"],
        first_state=byte(particle["StartStateAI"]),
        last_state=byte(particle["EndStateAI"]),
        state_frames=byte(particle["StateAIAdvance"]),
        dies_at_last_state=particle["DeleteOnStateLimit"],
        normalized=particle["Normalized"],
        translucency=particle["Translucency"],
        fading_states=(particle["Translucent25State"], particle["Translucent50State"]),
        damage=particle["Damage"],
        damage_frames=particle["MaxDC"],
        last_damage_state=byte(particle["FinalDamageState"]),
        warhead=warhead_of(warhead) if warhead else None,
        successor=successor.name if successor else None,
        successor_offset=particle["NextParticleOffset"],
        radius=particle["Radius"],
        colour_speed=particle["ColorSpeed"],
        colours=particle["ColorList"],
        start_colours=(particle["StartColor1"], particle["StartColor2"]),
    )
