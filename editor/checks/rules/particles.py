"""Particles and particle systems. Most of their crashes are divisions by zero."""

from collections.abc import Iterator

from editor.checks.context import Context
from editor.checks.finding import Check, Finding
from editor.checks.fixes import reported, set_to
from editor.checks.problem import Severity
from editor.mod.model import GameObject
from editor.parameters.faults import particle_faults, system_faults

NO_COLOURS = Check("no-colour-list", Severity.CRASH, "A Spark or Railgun particle has no `ColorList`.")
ONE_COLOUR = Check("one-colour", Severity.WARNING, "A `ColorList` of one entry fades to a stray colour.")
NO_LIFE = Check("zero-particle-life", Severity.CRASH, "`MaxEC=0` on any particle but a Railgun one.")
HOLDS_NONE = Check("holds-no-particle", Severity.CRASH, "`HoldsWhat=<none>` on a Spark or Railgun system.")
SPAWN_FRAMES = Check("zero-spawn-frames", Severity.CRASH, "`SpawnFrames=0` on a Smoke or Fire system.")
SPARK_CAP = Check("spark-cap", Severity.CRASH, "A Spark system has a `ParticleCap` of 0 or 1.")
SPARK_SPEED = Check("zero-spark-speed", Severity.CRASH, "A Spark system's particle has a velocity key of 0.")
SMOKE_RADIUS = Check("smoke-radius", Severity.CRASH, "A smoke particle has `NextParticle` and `Radius` 0 to 7.")

CRASHES = (NO_COLOURS, NO_LIFE, HOLDS_NONE, SPAWN_FRAMES, SPARK_CAP, SPARK_SPEED, SMOKE_RADIUS)


def check_particle(context: Context, particle: GameObject) -> Iterator[Finding]:
    yield from (reported(fault, CRASHES) for fault in particle_faults(particle))
    if particle["BehavesLike"] in ("Spark", "Railgun") and len(colours := particle["ColorList"]) == 1:
        fix = set_to(particle, "ColorList", ",".join(["({},{},{})".format(*colours[0])] * 2), "Repeat the colour")
        message = f"With one colour listed, {particle.name} fades to a stray colour."
        yield ONE_COLOUR.on(particle, "ColorList", message, fix)


def check_system(context: Context, system: GameObject) -> Iterator[Finding]:
    return (reported(fault, CRASHES) for fault in system_faults(system))
