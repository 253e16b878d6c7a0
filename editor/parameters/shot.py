"""Everything that a shot takes from the mod, frozen so that two states can be compared."""

from dataclasses import dataclass, replace

from editor.errors import Refusal
from editor.games.physics import Alters
from editor.mod.adjustments import _gravity_before_the_map
from editor.mod.model import GameObject
from editor.parameters.faults import crash_of, projectile_crash
from editor.parameters.physics import Unmodelled, arithmetic_of, unmodelled_in
from editor.parameters.warhead import blast_warhead
from editor.parameters.weapon import carriers, firer_of, has_other_effect, weapon_of
from editor.schema.keys import Home
from editor.schema.kinds import Kind
from editor.simulation.balance import least_frames_per_shot
from editor.simulation.damage import Warhead
from editor.simulation.integers import ballistic_speed
from editor.simulation.muzzle import Mount
from editor.simulation.projectile.parameters import Projectile
from editor.simulation.projectile.volley import will_fire
from editor.simulation.reload import Firer, Reload
from editor.simulation.scene_files import built_in_scene
from editor.units import LEPTONS_PER_CELL

BOMBLET_DAMAGE_FACTOR = 10
HOMING_BOMBLET_SPEED = 50
STAND_IN_RANGE = 6 * LEPTONS_PER_CELL
STAND_IN_SPEED = 102  # Speed=40.
STAND_IN_DAMAGE = 100
STAND_IN = "No weapon fires it, so this is a stand-in with Range=6, Speed=40 and Damage=100."
LONG_RANGE = 10 * LEPTONS_PER_CELL
NO_PIXEL_OFFSET = (65535, 65535)


@dataclass(frozen=True)
class Explosions:
    """The animations that a warhead chooses from by damage. Only a Conventional one has `splashes`."""

    on_land: tuple[str, ...] = ()
    splashes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Pace:
    """How often the weapon's first carrier, or else a plain vehicle, fires it."""

    name: str
    firer: Firer
    reload: Reload
    frames: float


@dataclass(frozen=True)
class Shooting:
    """A warhead is None where there is no figure for the harm done. `aircraft_speed` counts when the firer flies."""

    projectile: Projectile
    warhead: Warhead | None
    bomblet_warhead: Warhead | None = None
    explosions: Explosions = Explosions()
    bomblet_explosions: Explosions = Explosions()
    aircraft_speed: int | None = None
    pace: Pace | None = None
    stand_in: bool = False
    crash: str = ""
    mount: Mount | None = None
    unmodelled: tuple[Unmodelled, ...] = ()


def shooting_of(obj: GameObject, carrier: GameObject | None = None) -> Shooting:
    """The shot of a weapon as `carrier` or else any unit fires it, or of a projectile that no weapon fires."""
    if obj.kind is Kind.PROJECTILE:
        speed = STAND_IN_SPEED if obj["ROT"] else ballistic_speed(STAND_IN_RANGE, _gravity(obj), arithmetic_of(obj))
        flight = replace(_flight_of(obj), speed=speed, range=STAND_IN_RANGE, damage=STAND_IN_DAMAGE)
        alone = Shooting(flight, Warhead(), stand_in=True, crash=projectile_crash(obj), unmodelled=unmodelled_in(obj))
        return _with_bomblets(alone, obj)
    projectile = obj.follow("Projectile")
    if projectile is None:
        raise Refusal(crash_of(obj) or _never_loaded(obj))
    armed = [carrier] if carrier else carriers(obj)
    shooting = Shooting(
        _fired_by(obj, projectile),
        None if has_other_effect(obj) else blast_warhead(obj),
        explosions=_explosions(obj),
        aircraft_speed=next((unit["Speed"] for unit in armed if unit.kind is Kind.AIRCRAFT), None),
        pace=_pace(obj, armed),
        crash=crash_of(obj),
        mount=mount_of(armed[0], obj) if armed else None,
        unmodelled=_unmodelled(obj),
    )
    shooting = _with_bomblets(shooting, projectile)
    if any(key.alters is not Alters.FLIGHT for key in shooting.unmodelled):
        return replace(shooting, warhead=None, bomblet_warhead=None)
    return shooting


def mount_of(unit: GameObject, weapon: GameObject) -> Mount | None:
    """Where a unit carries a weapon. None when it has no section in the art that is open."""
    if not unit.sections(Home.IMAGE):
        return None
    slot = "Secondary" if _holds(unit, "Secondary", weapon) and not _holds(unit, "Primary", weapon) else "Primary"
    pixels = None
    if unit.kind is Kind.BUILDING:
        if (offset := unit[f"{slot}FirePixelOffset"]) != NO_PIXEL_OFFSET:
            return Mount(pixels=offset)
        pixels = (unit["TurretAnimX"], unit["TurretAnimY"]) if unit["TurretAnimIsVoxel"] else (0, 0)
    forward, left, up = unit[f"{slot}FireFLH"]
    barrel = unit[f"{slot[0]}BarrelLength"], unit[f"{slot[0]}BarrelThickness"]
    return Mount(forward + unit["TurretOffset"], left, up, barrel, unit.kind is Kind.INFANTRY, pixels)


def _holds(unit: GameObject, slot: str, weapon: GameObject) -> bool:
    return any(held.id == weapon.id for held in unit.follow_all(slot))


def _never_loaded(weapon: GameObject) -> str:
    return (
        f"{weapon.mod.profile.label} never loads {weapon.name} or its projectile, so there is no shot. "
        "Give the weapon to a unit as its Primary or Secondary."
    )


def _unmodelled(weapon: GameObject) -> tuple[Unmodelled, ...]:
    warhead = weapon.follow("Warhead")
    explosions = warhead.follow_all("AnimList") if warhead else []
    return unmodelled_in(weapon, weapon.follow("Projectile"), warhead, *explosions)


def suited_scene(obj: GameObject, carrier: GameObject | None = None) -> str | None:
    """The built-in scene in which a projectile shows best, among those in which it would really be fired."""
    is_weapon = obj.kind is Kind.WEAPON
    if is_weapon and (obj.follow("Projectile") is None or obj["IsRailgun"]):
        return None
    shooting, armed = shooting_of(obj, carrier), [carrier] if carrier else carriers(obj)
    projectile, speed = shooting.projectile, shooting.aircraft_speed
    preferred = {
        "air-strike": is_weapon and {unit.kind for unit in armed} == {Kind.AIRCRAFT},
        "far": projectile.range >= LONG_RANGE and not projectile.inviso,
        "miss": projectile.bouncy and not projectile.homing,
    }
    names = [*(name for name, suits in preferred.items() if suits), "flat", "near", "far", "aircraft"]
    return next((name for name in names if will_fire(projectile, built_in_scene("projectile", name), speed)), None)


def _pace(weapon: GameObject, armed: list[GameObject]) -> Pace | None:
    name, firer = (armed[0].name, firer_of(armed[0], weapon)) if armed else ("A vehicle", Firer())
    figures = weapon_of(weapon)
    frames = least_frames_per_shot(figures, firer)
    return None if frames is None else Pace(name, firer, figures.reload, frames)


def _fired_by(weapon: GameObject, projectile: GameObject) -> Projectile:
    warhead = weapon.follow("Warhead")
    return replace(
        _flight_of(projectile),
        speed=_speed(weapon, projectile),
        range=weapon["Range"],
        minimum_range=weapon["MinimumRange"],
        fuel=weapon["ProjectileRange"],
        damage=0 if weapon["IsSonic"] or weapon["UseFireParticles"] else weapon["Damage"],
        lobber=weapon["Lobber"],
        em_effect=warhead is not None and warhead["EMEffect"],
    )


def _speed(weapon: GameObject, projectile: GameObject) -> int:
    if projectile["ROT"]:
        return int(weapon["Speed"])
    gravity = _gravity_before_the_map(weapon) * (0.5 if projectile["Floater"] else 1)
    return ballistic_speed(weapon["Range"], gravity, arithmetic_of(weapon))


def _flight_of(projectile: GameObject) -> Projectile:
    """What the projectile's own section and the global settings say."""
    if (physics := projectile.mod.profile.physics) is None:
        raise Refusal(f"Ricochet cannot simulate the projectiles of {projectile.mod.profile.label}.")
    return Projectile(
        arithmetic=physics.arithmetic,
        gravity=_gravity(projectile),
        scatter=projectile.mod.settings("CombatDamage")["BallisticScatter"],
        rot=projectile["ROT"],
        rot_variation=projectile.mod.settings("General")["MissileROTVar"],
        acceleration=projectile["Acceleration"],
        arm=projectile["Arm"],
        elasticity=projectile["Elasticity"],
        arcing=projectile["Arcing"],
        bouncy=projectile["Bouncy"],
        inaccurate=projectile["Inaccurate"],
        high=projectile["High"],
        very_high=projectile["VeryHigh"],
        inviso=projectile["Inviso"],
        dropping=projectile["Dropping"],
        ranged=projectile["Ranged"],
        anti_air=projectile["AA"],
        anti_ground=projectile["AG"],
        airburst=projectile["Airburst"],
        degenerates=projectile["Degenerates"],
        voxel=projectile["Voxel"],
        splits=projectile["Splits"],
        cluster=projectile["Cluster"],
        retarget_accuracy=projectile["RetargetAccuracy"],
    )


def _gravity(projectile: GameObject) -> float:
    return float(projectile.mod.settings("AudioVisual")["Gravity"] * (0.5 if projectile["Floater"] else 1))


def _with_bomblets(shooting: Shooting, projectile: GameObject) -> Shooting:
    weapon = projectile.follow("AirburstWeapon") if projectile["Splits"] else None
    fired = weapon and weapon.follow("Projectile")
    if weapon is None or fired is None:
        return shooting
    bomblet = _fired_by(weapon, fired)
    speed = HOMING_BOMBLET_SPEED if bomblet.homing else bomblet.speed
    bomblet = replace(bomblet, speed=speed, fuel=bomblet.range, damage=BOMBLET_DAMAGE_FACTOR * weapon["Damage"])
    return replace(
        shooting,
        projectile=replace(shooting.projectile, bomblet=bomblet),
        bomblet_warhead=blast_warhead(weapon),
        bomblet_explosions=_explosions(weapon),
        unmodelled=tuple(dict.fromkeys(shooting.unmodelled + _unmodelled(weapon))),
    )


def _explosions(weapon: GameObject) -> Explosions:
    warhead = weapon.follow("Warhead")
    if warhead is None:
        return Explosions()
    splashes = weapon.mod.settings("CombatDamage")["SplashList"] if warhead["Conventional"] else ()
    return Explosions(warhead["AnimList"], splashes)
