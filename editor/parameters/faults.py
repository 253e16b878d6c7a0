"""Why a weapon would crash or jam the game. The preview shows the first fault, and the checks report them all."""

from collections.abc import Iterator
from itertools import chain

from editor.fault import Fault
from editor.games.quirks import Quirk
from editor.mod.model import GameObject
from editor.parameters.emitters import SPARK_SPEEDS, SYSTEM_KEYS, particles_of
from editor.parameters.physics import is_on
from editor.parameters.trails import trail_objects
from editor.schema.kinds import Kind
from editor.simulation.particles.parameters import CLOUDS, GASES, byte

_SMALLEST_SMOKE_RADIUS = 8
_STRONGEST_GAS_WIND = 10
_DIVIDES = "so the game crashes, dividing by zero"


def crash_of(weapon: GameObject) -> str:
    """Why firing this weapon crashes the game, or an empty string if it does not."""
    if not weapon.has_section:
        return f"{weapon.name} {_why_unread(weapon)}, so it has no Projectile and the game crashes when it is aimed."
    projectile, (system, particle) = weapon.follow("Projectile"), trail_objects(weapon)
    faults = [weapon_faults(weapon), split_faults(projectile) if projectile else ()]
    if system and any(weapon[key] for key in SYSTEM_KEYS):
        makes_any = system["BehavesLike"] != "Railgun" or system["ParticlesPerCoord"] > 0
        faults += [system_faults(system), particle_faults(particle) if particle and makes_any else ()]
    return next((fault.message for fault in chain(*faults)), "")


def projectile_crash(projectile: GameObject) -> str:
    return next((fault.message for fault in split_faults(projectile)), "")


def weapon_faults(weapon: GameObject) -> Iterator[Fault[GameObject]]:
    name, projectile = weapon.name, weapon.follow("Projectile")
    if weapon["Projectile"] is None:
        message = f"{name} has no Projectile, so the game crashes when it is aimed."
        yield Fault("no-projectile", weapon, ("Projectile",), message)
    if weapon["Warhead"] is None:
        message = f"{name} has no Warhead, so the game crashes when its shot lands."
        yield Fault("no-warhead", weapon, ("Warhead",), message)
    if weapon["AttachedParticleSystem"] is None and (key := next(filter(weapon.__getitem__, SYSTEM_KEYS), None)):
        message = f"{name} has {key}=yes but no AttachedParticleSystem, so the game crashes on its first shot."
        yield Fault("no-particle-system", weapon, ("AttachedParticleSystem",), message)
    by_range = projectile and projectile["ROT"] == 0 and weapon.mod.profile.has(Quirk.SHELL_SPEED_FROM_RANGE)
    if by_range and weapon["Range"] * weapon.mod.settings("AudioVisual")["Gravity"] < 0:
        message = "Range times Gravity is negative, so the shot's speed is undefined."
        yield Fault("no-launch-speed", weapon, ("Range",), message)


def split_faults(projectile: GameObject) -> Iterator[Fault[GameObject]]:
    for key in bomblet_keys(projectile):
        if broken := _why_no_bomblets(projectile.follow(key)):
            message = f"{projectile.name} splits {broken}, so the game crashes when it bursts."
            yield Fault("broken-split", projectile, (key,), message)
        elif key == "AirburstWeapon" and _multiplies(projectile):
            message = f"{projectile.name} splits into itself, so its bomblets multiply until the game hangs."
            yield Fault("endless-split", projectile, (key,), message)


def bomblet_keys(projectile: GameObject) -> list[str]:
    """The keys whose weapons a projectile fires as it bursts."""
    fires_anyway = projectile.mod.profile.has(Quirk.AIRBURST_FIRES_WEAPON)
    bursts = _splits(projectile) or (fires_anyway and projectile["Airburst"] and projectile["AirburstWeapon"])
    shatters = "ShrapnelCount" in projectile.keys and projectile["ShrapnelCount"] and projectile["ShrapnelWeapon"]
    return ["AirburstWeapon"] * bool(bursts) + ["ShrapnelWeapon"] * bool(shatters)


def particle_faults(particle: GameObject) -> Iterator[Fault[GameObject]]:
    name, behaviour = particle.name, particle["BehavesLike"]
    if behaviour in ("Spark", "Railgun") and not particle["ColorList"]:
        message = f"{name} has no ColorList, so the game crashes when it is first drawn."
        if layer := particle.setting("ColorList").reset_by:
            message += f" {layer.main.name} has its section without ColorList, which clears the list."
        yield Fault("no-colour-list", particle, ("ColorList",), message, "(255,255,255),(0,0,0)")
    if behaviour != "Railgun" and particle["MaxEC"] == 0:
        yield Fault("zero-particle-life", particle, ("MaxEC",), f"{name} has MaxEC=0, {_DIVIDES}.", "1")
    if byte(particle["StateAIAdvance"]) in (0, -1) and _uses_state_advance(particle):
        message = f"{name} has StateAIAdvance={particle['StateAIAdvance']}, {_DIVIDES}."
        yield Fault("zero-state-advance", particle, ("StateAIAdvance",), message, "1")
    if behaviour in GASES and particle["WindEffect"] > _STRONGEST_GAS_WIND:
        message = f"{name} is gas with a WindEffect above {_STRONGEST_GAS_WIND}, {_DIVIDES}."
        yield Fault("gas-wind", particle, ("WindEffect",), message, str(_STRONGEST_GAS_WIND))


def system_faults(system: GameObject) -> Iterator[Fault[GameObject]]:
    """The faults of the system, and those that its particles have only in a system of this behaviour."""
    name, behaviour, particle = system.name, system["BehavesLike"], system.follow("HoldsWhat")
    makes_any = behaviour == "Spark" or (behaviour == "Railgun" and system["ParticlesPerCoord"] > 0)
    if makes_any and _holds_none(system):
        message = f"{name} has HoldsWhat=<none>, so the game crashes when it makes a particle."
        yield Fault("holds-no-particle", system, ("HoldsWhat",), message)
    if behaviour in ("Smoke", "Fire") and system["SpawnFrames"] == 0:
        yield Fault("zero-spawn-frames", system, ("SpawnFrames",), f"{name} has SpawnFrames=0, {_DIVIDES}.", "1")
    if behaviour == "Spark" and system["SparkSpawnFrames"] > 0 and system["ParticleCap"] in (-1, 0, 1):
        yield Fault("spark-cap", system, ("ParticleCap",), f"{name} has a ParticleCap below 2, {_DIVIDES}.", "2")
    if particle and behaviour == "Spark":
        for key in SPARK_SPEEDS:
            if particle[key] == 0:
                message = f"{particle.name} has {key}=0 and is held by a Spark system, {_DIVIDES}."
                yield Fault("zero-spark-speed", particle, (key,), message, "1")
    if behaviour == "Smoke" and _interval_reaches_zero(system):
        message = f"The negative Slowdown of {name} takes its interval below 1 frame, {_DIVIDES}."
        yield Fault("smoke-slowdown", system, ("Slowdown",), message, "0")
    if particle and behaviour == "Smoke":
        if system["SpawnRadius"] == -1:
            yield Fault("smoke-spawn-radius", system, ("SpawnRadius",), f"{name} has SpawnRadius=-1, {_DIVIDES}.", "0")
        yield from _smoke_faults(particle)


def trail_fault(weapon: GameObject) -> Fault[GameObject] | None:
    """Why a railgun that does not crash has no ordinary trail."""
    system, particle = trail_objects(weapon)
    if system is None:
        return None
    if system["BehavesLike"] != "Railgun":
        return _wrong_system(weapon, system)
    if particle is None:
        message = f"{system.name} holds no particle, so the trail is invisible."
        return None if any(system_faults(system)) else Fault("railgun-trail", system, ("HoldsWhat",), message)
    return _wrong_particle(system, particle)


def _wrong_system(weapon: GameObject, system: GameObject) -> Fault[GameObject]:
    jams = system["Lifetime"] <= 0 and never_closes(system)
    lack = "lacks BehavesLike=Railgun" if system.has_section else "has no section"
    result = " and never ends, so the firer jams after one shot"
    if not jams:
        result = ", so it draws no spiral, and the firer waits until it ends"
    code, message = "railgun-jams" if jams else "railgun-trail", f"{system.name} {lack}{result}."
    if system.has_section and system["BehavesLike"] is None:
        return Fault(code, system, ("BehavesLike",), message, "Railgun")
    return Fault(code, weapon, ("AttachedParticleSystem",), message)  # The system may suit its other users.


def _wrong_particle(system: GameObject, particle: GameObject) -> Fault[GameObject] | None:
    name, behaviour = particle.name, particle["BehavesLike"]
    if not particle.has_section:
        message = f"{name} has no section, or is missing from [Particles], so there is no spiral."
        return Fault("railgun-trail", system, ("HoldsWhat",), message)
    if behaviour is None:
        return Fault("railgun-trail", particle, ("BehavesLike",), f"{name} has no BehavesLike, so there is no spiral.")
    if behaviour != "Railgun":
        message = f"{name} behaves like {behaviour}, not Railgun, so it is drawn as that and lives up to twice MaxEC."
        return Fault("railgun-trail", system, ("HoldsWhat",), message)
    if particle["MaxEC"] is not None and particle["MaxEC"] <= 0 and system["ParticlesPerCoord"] > 0:
        message = f"With MaxEC={particle['MaxEC']} the lives of {name} wrap round, so the firer jams after one shot."
        return Fault("railgun-jams", particle, ("MaxEC",), message, "1")
    return None


def never_closes(system: GameObject) -> bool:
    """Whether only a Lifetime, or the loss of its host, would end the system."""
    match system["BehavesLike"]:
        case "Spark":
            return bool(system["SparkSpawnFrames"] <= 0)
        case "Smoke":
            return bool(system["Slowdown"] <= 0 and system["SpawnFrames"] <= system["SpawnCutoff"])
    return True


def _uses_state_advance(particle: GameObject) -> bool:
    behaviour = particle["BehavesLike"]
    if behaviour == "Smoke" or (behaviour == "Fire" and not particle["Normalized"]):
        return byte(particle["StartStateAI"]) < byte(particle["EndStateAI"])
    return behaviour in CLOUDS


def _interval_reaches_zero(system: GameObject) -> bool:
    """Whether a Smoke system is still open on the turn when its shrinking interval truncates to 0."""
    first, step = system["SpawnFrames"], system["Slowdown"]
    if not (step < 0 < first and first + step <= system["SpawnCutoff"]):
        return False
    steps = (first - 1) // -step + 1
    return bool(first + steps * step > -1 and not 0 < system["Lifetime"] <= steps)


def _holds_none(system: GameObject) -> bool:
    """An omitted HoldsWhat, or a plain `none`, makes a blank particle instead."""
    return (system.text("HoldsWhat") or "").lower() == "<none>"


def _smoke_faults(first: GameObject) -> Iterator[Fault[GameObject]]:
    """The particles that follow from the first stay in the same system."""
    for particle in particles_of(first):
        if particle["NextParticle"] and 0 <= particle["Radius"] < _SMALLEST_SMOKE_RADIUS:
            message = f"{particle.name} is smoke with a NextParticle and a Radius below 8, {_DIVIDES}."
            yield Fault("smoke-radius", particle, ("Radius",), message, str(_SMALLEST_SMOKE_RADIUS))


def _splits(projectile: GameObject) -> bool:
    return is_on(projectile, "Splits") and is_on(projectile, "Cluster")


def _why_no_bomblets(weapon: GameObject | None) -> str | None:
    if weapon is None:
        return "but has no AirburstWeapon"
    if not weapon.has_section:
        return f"into {weapon.name}, which {_why_unread(weapon)}"
    missing = next((key for key in ("Projectile", "Warhead") if weapon[key] is None), None)
    return missing and f"into {weapon.name}, which has no {missing}"


def _why_unread(weapon: GameObject) -> str:
    written = any(layer.section(weapon.name) for layer in weapon.mod.layers)
    return "is named too late for the game to read its section" if written else "has no section"


def _multiplies(projectile: GameObject) -> bool:
    """Whether the projectile splits, by way of any number of bomblets, into more than one of itself."""
    in_cycle = projectile.mod.references.in_cycle
    return in_cycle(projectile.id, _split_keys) and not in_cycle(projectile.id, _single_split_keys)


def _split_keys(obj: GameObject) -> list[str]:
    return ["Projectile"] if obj.kind is Kind.WEAPON else ["AirburstWeapon"] * _splits(obj)


def _single_split_keys(obj: GameObject) -> list[str]:
    return _split_keys(obj) if obj.kind is Kind.WEAPON or obj["Cluster"] == 1 else []
