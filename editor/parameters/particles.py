"""Turns a mod's particles and particle systems into the inputs of `editor.simulation.particles`."""

from dataclasses import replace

from editor.errors import Refusal
from editor.mod.model import GameObject
from editor.parameters.emitters import SPARK_SPEEDS, particles_of
from editor.parameters.warhead import warhead_of
from editor.schema.kinds import Kind
from editor.simulation.particles.parameters import CLOUDS, ParticleType, SystemType, byte
from editor.wording import listing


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


def require_known(obj: GameObject) -> None:
    """Refuse a system or a particle whose flight rests on a default that is not known for the game."""
    needed = ("MaxEC", *SPARK_SPEEDS) if obj["BehavesLike"] == "Spark" else ("MaxEC",)
    for particle in particles_of(obj):
        if missing := [key for key in needed if particle[key] is None]:
            raise Refusal(f"Give {particle.name} its {listing(missing)} to see it. This game's default is not known.")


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
