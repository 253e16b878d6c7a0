"""Which particle systems and particles a weapon, a warhead or a unit gives off."""

from editor.mod.model import GameObject
from editor.schema.kinds import TECHNOS, Kind

SYSTEM_KEYS = ("IsRailgun", "UseFireParticles", "UseSparkParticles")  # Each needs an AttachedParticleSystem.
GAS_SYSTEM = "GasCloudSys"
SPARK_SPEEDS = ("XVelocity", "YVelocity", "ZVelocityRange")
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
