"""Why a weapon would crash or jam the game, for a preview that cannot simply show it."""

from editor.mod.objects import GameObject
from editor.mod.weapons.figures import spiral_of, trail_objects


def crash_of(weapon: GameObject) -> str:
    """A sentence, or nothing if the game survives the shot."""
    projectile = weapon.follow("Projectile")
    if projectile is None:
        return f"{weapon.name} has no Projectile, so the game would crash when it is aimed."
    if weapon["Warhead"] is None:
        return f"{weapon.name} has no Warhead, so the game would crash when its shot lands."
    if projectile["ROT"] == 0 and weapon["Range"] * weapon.mod.settings("AudioVisual")["Gravity"] < 0:
        return "Range times Gravity is negative, so the game's launch speed is undefined. It is shown as 0."
    return projectile_crash(projectile) or (_trail_crash(weapon) if weapon["IsRailgun"] else "")


def projectile_crash(projectile: GameObject) -> str:
    if not projectile["Splits"] or projectile["Cluster"] <= 0:
        return ""
    weapon = projectile.follow("AirburstWeapon")
    if weapon is None:
        return f"{projectile.name} splits but has no AirburstWeapon, so the game would crash when it bursts."
    if missing := next((key for key in ("Projectile", "Warhead") if weapon[key] is None), None):
        return f"{projectile.name} splits into {weapon.name}, which has no {missing}, so the game would crash."
    if weapon["Projectile"] == projectile.name and projectile["Cluster"] > 1:
        return f"{projectile.name} splits into itself, so its bomblets would multiply until the game hangs."
    return ""


def trail_fault(weapon: GameObject) -> str:
    """Why a railgun that does not crash has no ordinary trail."""
    system, particle = trail_objects(weapon)
    if system is None:
        return ""
    if system["BehavesLike"] != "Railgun":
        if system["Lifetime"] <= 0 and _never_ends(system):
            return f"{system.name} lacks BehavesLike=Railgun and never ends, so the firer jams after one shot."
        return f"{system.name} lacks BehavesLike=Railgun, so it draws no spiral, and the firer waits until it ends."
    if particle is None:
        return f"{system.name} has no HoldsWhat, so the trail is invisible."
    spiral = spiral_of(weapon)
    if spiral is None:
        if particle["BehavesLike"] is None:
            return f"{particle.name} has no BehavesLike, or is missing from [Particles], so there is no spiral."
        return f"{particle.name} behaves like {particle['BehavesLike']}, not Railgun, so its trail is not simulated."
    if spiral.life <= 0 and spiral.density > 0:
        return f"With MaxEC={spiral.life} the lives of {particle.name} wrap round, so the firer jams after one shot."
    return ""


def _never_ends(system: GameObject) -> bool:
    match system["BehavesLike"]:
        case "Spark":
            return bool(system["SparkSpawnFrames"] <= 0)
        case "Smoke":
            return bool(system["Slowdown"] <= 0 and system["SpawnFrames"] <= system["SpawnCutoff"])
    return True


def _trail_crash(weapon: GameObject) -> str:
    system, particle = trail_objects(weapon)
    if system is None:
        return f"{weapon.name} is a railgun with no AttachedParticleSystem, so the game would crash on its first shot."
    behaviour = system["BehavesLike"]
    if behaviour in ("Smoke", "Fire") and system["SpawnFrames"] == 0:
        return f"{system.name} has SpawnFrames=0, so the game would crash, dividing by zero."
    if behaviour == "Spark" and system["SparkSpawnFrames"] > 0 and system["ParticleCap"] in (0, 1):
        return f"{system.name} has a ParticleCap below 2, so the game would crash, dividing by zero."
    if behaviour != "Railgun" or not system["ParticlesPerCoord"] > 0:
        return ""
    if particle is None:
        holds_none = (system.text("HoldsWhat") or "").lower() == "<none>"
        return f"{system.name} has HoldsWhat=<none>, so the game would crash on the first shot." if holds_none else ""
    if particle["BehavesLike"] in ("Railgun", "Spark") and not particle["ColorList"]:
        return f"{particle.name} has no ColorList, so the game would crash when it is first drawn."
    if particle["BehavesLike"] != "Railgun" and particle["MaxEC"] == 0:
        return f"{particle.name} has MaxEC=0, so the game would crash, dividing by zero."
    return ""
