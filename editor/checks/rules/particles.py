"""Particles and particle systems. Most of their crashes are divisions by zero."""

from collections.abc import Iterator
from itertools import pairwise

from editor.checks.context import Context
from editor.checks.finding import Check, Finding
from editor.checks.fixes import reported, set_to
from editor.checks.problem import Severity
from editor.mod.model import GameObject
from editor.parameters.emitters import GAS_SYSTEM, emits_particles, particles_of
from editor.parameters.faults import never_closes, particle_faults, system_faults
from editor.simulation.particles.parameters import CLOUDS, byte

NO_COLOURS = Check("no-colour-list", Severity.CRASH, "A Spark or Railgun particle has no `ColorList`.")
ONE_COLOUR = Check("one-colour", Severity.WARNING, "A `ColorList` of one entry fades to a stray colour.")
NO_LIFE = Check("zero-particle-life", Severity.CRASH, "`MaxEC=0` on any particle but a Railgun one.")
HOLDS_NONE = Check("holds-no-particle", Severity.CRASH, "`HoldsWhat=<none>` on a Spark or Railgun system.")
SPAWN_FRAMES = Check("zero-spawn-frames", Severity.CRASH, "`SpawnFrames=0` on a Smoke or Fire system.")
SPARK_CAP = Check("spark-cap", Severity.CRASH, "A Spark system has a `ParticleCap` of 0 or 1.")
SPARK_SPEED = Check("zero-spark-speed", Severity.CRASH, "A Spark system's particle has a velocity key of 0.")
SMOKE_RADIUS = Check("smoke-radius", Severity.CRASH, "A smoke particle has `NextParticle` and `Radius` 0 to 7.")
STATE_ADVANCE = Check("zero-state-advance", Severity.CRASH, "A particle with pictures has `StateAIAdvance` 0 or -1.")
GAS_WIND = Check("gas-wind", Severity.CRASH, "A Gas or WeakGas particle has a `WindEffect` above 10.")
SLOWDOWN = Check("smoke-slowdown", Severity.CRASH, "A negative `Slowdown` takes a Smoke system's interval below 1.")
SPAWN_RADIUS = Check("smoke-spawn-radius", Severity.CRASH, "`SpawnRadius=-1` on a Smoke system.")
FIRE_SUCCESSOR = Check("fire-successor", Severity.CRASH, "A `NextParticle` is a Fire particle that does damage.")
GAS_LIFETIME = Check("gas-system-lifetime", Severity.CRASH, "`GasCloudSys`, which all gas shares, has a `Lifetime`.")
JAM = Check("particles-jam", Severity.ERROR, "A flame or spark weapon's system never ends, so it fires only once.")
CYCLE = Check("particle-cycle", Severity.WARNING, "`NextParticle` leads round in a circle. A crash in a Smoke system.")
HARMLESS = Check("harmless-particle", Severity.WARNING, "A particle has `Damage`, but is WeakGas or has `MaxDC=0`.")
STATES = Check("particle-states", Severity.WARNING, "Gas or a web has an `EndStateAI` that is not above its start.")

CRASHES = (
    *(NO_COLOURS, NO_LIFE, HOLDS_NONE, SPAWN_FRAMES, SPARK_CAP, SPARK_SPEED, SMOKE_RADIUS),
    *(STATE_ADVANCE, GAS_WIND, SLOWDOWN, SPAWN_RADIUS, FIRE_SUCCESSOR, GAS_LIFETIME),
)


def check_particle(context: Context, particle: GameObject) -> Iterator[Finding]:
    yield from (reported(fault, CRASHES) for fault in particle_faults(particle))
    if particle["BehavesLike"] in ("Spark", "Railgun") and len(colours := particle["ColorList"]) == 1:
        fix = set_to(particle, "ColorList", ",".join(["({},{},{})".format(*colours[0])] * 2), "Repeat the colour")
        message = f"With one colour listed, {particle.name} fades to a stray colour."
        yield ONE_COLOUR.on(particle, "ColorList", message, fix)
    name, behaviour = particle.name, particle["BehavesLike"]
    if particle["Damage"] and behaviour == "WeakGas":
        yield HARMLESS.on(particle, "Damage", f"{name} behaves like WeakGas, which never deals its Damage.")
    elif particle["Damage"] and behaviour in ("Gas", "Fire") and particle["MaxDC"] == 0:
        message = f"{name} deals its Damage every MaxDC frames, so with MaxDC=0 it is harmless."
        yield HARMLESS.on(particle, "MaxDC" if particle.text("MaxDC") else "Damage", message)
    if behaviour in CLOUDS and byte(particle["EndStateAI"]) <= byte(particle["StartStateAI"]):
        message = f"EndStateAI is not above StartStateAI, so {name} runs past its pictures or dies at once."
        yield STATES.on(particle, "EndStateAI" if particle.text("EndStateAI") else "BehavesLike", message)


def check_system(context: Context, system: GameObject) -> Iterator[Finding]:
    yield from (reported(fault, CRASHES) for fault in system_faults(system))
    if system.name.lower() == GAS_SYSTEM.lower() and system["Lifetime"] > 0:
        message = (
            f"All gas shares {system.name}. Once its Lifetime has removed it, the next gas blast crashes the game."
        )
        yield GAS_LIFETIME.on(system, "Lifetime", message, set_to(system, "Lifetime", "-1"))
    if system["BehavesLike"] in ("Smoke", *CLOUDS):  # Only these make successors.
        yield from _check_successors(system)


def check_weapon(context: Context, weapon: GameObject) -> Iterator[Finding]:
    system = weapon.follow("AttachedParticleSystem") if emits_particles(weapon) else None
    if system and system["BehavesLike"] != "Railgun" and system["Lifetime"] <= 0 and never_closes(system):
        message = f"{system.name} has no Lifetime and never ends, so whoever fires {weapon.name} jams after one shot."
        yield JAM.on(weapon, "AttachedParticleSystem", message)


def _check_successors(system: GameObject) -> Iterator[Finding]:
    particles = particles_of(system)
    for particle, successor in pairwise(particles):
        if successor["BehavesLike"] == "Fire" and successor["Damage"] and successor["MaxDC"]:
            message = f"{successor.name} is a flame with no firer, so the game crashes when it burns anything."
            yield FIRE_SUCCESSOR.on(particle, "NextParticle", message)
    if particles and (again := particles[-1].follow("NextParticle")):
        doubles = system["BehavesLike"] == "Smoke"
        result = "doubles until the game hangs" if doubles else "never ends"
        message = f"NextParticle leads back to {again.name}, so what {system.name} holds {result}."
        yield CYCLE.on(particles[-1], "NextParticle", message, severity=Severity.CRASH if doubles else None)
