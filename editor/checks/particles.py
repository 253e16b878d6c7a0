"""Particles and particle systems. Most of their crashes are divisions by zero."""

from collections.abc import Iterator

from editor.checks.finding import Check, Finding
from editor.checks.fixes import set_to
from editor.checks.layers import restore
from editor.checks.problem import Severity
from editor.checks.survey import Survey
from editor.mod.objects import GameObject

NO_COLOURS = Check("no-colour-list", Severity.CRASH, "A Spark or Railgun particle has no `ColorList`.")
ONE_COLOUR = Check("one-colour", Severity.WARNING, "A `ColorList` of one entry fades to a stray colour.")
NO_LIFE = Check("zero-particle-life", Severity.CRASH, "`MaxEC=0` on any particle but a Railgun one.")
HOLDS_NONE = Check("holds-no-particle", Severity.CRASH, "`HoldsWhat=<none>` on a Spark or Railgun system.")
SPAWN_FRAMES = Check("zero-spawn-frames", Severity.CRASH, "`SpawnFrames=0` on a Smoke or Fire system.")
SPARK_CAP = Check("spark-cap", Severity.CRASH, "A Spark system has a `ParticleCap` of 0 or 1.")
SPARK_SPEED = Check("zero-spark-speed", Severity.CRASH, "A Spark system's particle has a velocity key of 0.")
SMOKE_RADIUS = Check(
    "smoke-radius", Severity.CRASH, "A Smoke system's particle has `NextParticle` and `Radius` 0 to 7."
)

_SMALLEST_SMOKE_RADIUS = 8
_DIVIDES = "so the game crashes, dividing by zero"


def check_particle(survey: Survey, particle: GameObject) -> Iterator[Finding]:
    name, behaviour, colours = particle.name, particle["BehavesLike"], particle["ColorList"]
    if behaviour in ("Spark", "Railgun") and not colours:
        fix = restore(particle, particle.key("ColorList"))
        cause = (
            "A later layer has its section without ColorList, which clears the list" if fix else "It has no ColorList"
        )
        message = f"The game crashes when {name} is first drawn. {cause}."
        fix = fix or set_to(particle, "ColorList", "(255,255,255),(0,0,0)", "Fade from white to black")
        yield NO_COLOURS.on(particle, "ColorList", message, fix)
    elif behaviour in ("Spark", "Railgun") and len(colours) == 1:
        fix = set_to(particle, "ColorList", ",".join(["({},{},{})".format(*colours[0])] * 2), "Repeat the colour")
        yield ONE_COLOUR.on(particle, "ColorList", f"With one colour listed, {name} fades to a stray colour.", fix)
    if behaviour != "Railgun" and particle["MaxEC"] == 0:
        yield NO_LIFE.on(particle, "MaxEC", f"{name} has MaxEC=0, {_DIVIDES}.", set_to(particle, "MaxEC", "1"))


def check_system(survey: Survey, system: GameObject) -> Iterator[Finding]:
    name, behaviour, particle = system.name, system["BehavesLike"], system.follow("HoldsWhat")
    makes_any = behaviour == "Spark" or (behaviour == "Railgun" and system["ParticlesPerCoord"] > 0)
    if makes_any and (system.text("HoldsWhat") or "").lower() == "<none>":
        yield HOLDS_NONE.on(system, "HoldsWhat", f"{name} holds no particle, so the game crashes when it makes one.")
    if behaviour in ("Smoke", "Fire") and system["SpawnFrames"] == 0:
        fix = set_to(system, "SpawnFrames", "1")
        yield SPAWN_FRAMES.on(system, "SpawnFrames", f"{name} has SpawnFrames=0, {_DIVIDES}.", fix)
    if behaviour == "Spark" and system["SparkSpawnFrames"] > 0 and system["ParticleCap"] in (0, 1):
        fix = set_to(system, "ParticleCap", "2")
        yield SPARK_CAP.on(system, "ParticleCap", f"{name} has a ParticleCap below 2, {_DIVIDES}.", fix)
    if particle and behaviour == "Spark":
        for key in ("XVelocity", "YVelocity", "ZVelocityRange"):
            if particle[key] == 0:
                message = f"{particle.name} has {key}=0 and is held by a Spark system, {_DIVIDES}."
                yield SPARK_SPEED.on(particle, key, message, set_to(particle, key, "1"))
    if behaviour == "Smoke":
        yield from _check_smoke(particle)


def _check_smoke(particle: GameObject | None) -> Iterator[Finding]:
    """The particles that follow from the first stay in the same system."""
    seen = set()
    while particle and particle.id not in seen and particle["NextParticle"]:
        seen.add(particle.id)
        if 0 <= particle["Radius"] < _SMALLEST_SMOKE_RADIUS:
            message = f"{particle.name} is smoke with a NextParticle and a Radius below 8, {_DIVIDES}."
            yield SMOKE_RADIUS.on(particle, "Radius", message, set_to(particle, "Radius", "8"))
        particle = particle.follow("NextParticle")
