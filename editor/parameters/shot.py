"""Everything that a shot takes from the mod, frozen so that two states can be compared."""

from dataclasses import dataclass, replace

from editor.errors import Refusal
from editor.games.physics import Alters
from editor.mod.model import GameObject
from editor.parameters.animation import explosions_of
from editor.parameters.faults import crash_of, projectile_crash
from editor.parameters.firer import carriers, firer_of
from editor.parameters.mounts import mount_of
from editor.parameters.physics import Unmodelled, arithmetic_of, has_later_physics, unmodelled_in, value_or
from editor.parameters.warhead import blast_warhead
from editor.parameters.weapon import has_other_effect, weapon_of
from editor.schema.kinds import Kind
from editor.simulation.balance import least_frames_per_shot
from editor.simulation.damage import CellSpread, Warhead
from editor.simulation.explosions import Explosions
from editor.simulation.integers import LARGEST, ballistic_speed
from editor.simulation.muzzle import Mount
from editor.simulation.projectile.parameters import Projectile
from editor.simulation.reload import Firer, Reload
from editor.simulation.scene_files import built_in_scene
from editor.units import LEPTONS_PER_CELL

BOMBLET_DAMAGE_FACTOR = 10
HOMING_BOMBLET_SPEED = 50
STAND_IN_RANGE = 6 * LEPTONS_PER_CELL
STAND_IN_SPEED = 102  # Speed=40.
STAND_IN_DAMAGE = 100
STAND_IN = "No weapon fires it, so this is a stand-in with Range=6, Speed=40 and Damage=100."
SHORT_RANGE = 4 * LEPTONS_PER_CELL
LONG_RANGE = 10 * LEPTONS_PER_CELL
NO_EXPLOSIONS = Explosions()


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
    explosions: Explosions = NO_EXPLOSIONS
    bomblet_explosions: Explosions = NO_EXPLOSIONS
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
        warhead = Warhead(cell_spread=CellSpread() if flight.later_rules else None)
        alone = Shooting(flight, warhead, stand_in=True, crash=projectile_crash(obj), unmodelled=unmodelled_in(obj))
        return _with_bomblets(alone, obj)
    projectile = obj.follow("Projectile")
    if projectile is None:
        raise Refusal(crash_of(obj) or _never_loaded(obj))
    armed = [carrier] if carrier else carriers(obj)
    flight, unmodelled = fired_by(obj, projectile), _unmodelled(obj)
    aircraft = [unit for unit in armed if unit.kind is Kind.AIRCRAFT]
    if flight.later_rules and aircraft and aircraft == armed and not flight.inviso:
        unmodelled += (Unmodelled(f"a launch from an aircraft such as {aircraft[0].name}", Alters.FLIGHT),)
    shooting = Shooting(
        flight,
        None if has_other_effect(obj) else blast_warhead(obj),
        explosions=explosions_of(obj.follow("Warhead")),
        aircraft_speed=aircraft[0]["Speed"] if aircraft and not flight.later_rules else None,
        pace=None if any(key.alters is Alters.PACE for key in unmodelled) else _pace(obj, armed),
        crash=crash_of(obj),
        mount=mount_of(armed[0], obj) if armed else None,
        unmodelled=unmodelled,
    )
    shooting = _with_bomblets(shooting, projectile)
    if any(key.alters in (Alters.DAMAGE, Alters.BLAST) for key in shooting.unmodelled):
        return replace(shooting, warhead=None, bomblet_warhead=None)
    return shooting


def _never_loaded(weapon: GameObject) -> str:
    return (
        f"{weapon.mod.profile.label} never loads {weapon.name} or its projectile, so there is no shot. "
        "Give the weapon to a unit as its Primary or Secondary."
    )


def _unmodelled(weapon: GameObject) -> tuple[Unmodelled, ...]:
    warhead = weapon.follow("Warhead")
    explosions = warhead.follow_all("AnimList") if warhead else []
    found = unmodelled_in(
        weapon, weapon.follow("Projectile"), warhead, weapon.mod.settings("CombatDamage"), *explosions
    )
    return tuple(key for key in found if key.alters is not Alters.DEBRIS)


def suited_scene(obj: GameObject, carrier: GameObject | None = None) -> str | None:
    """The built-in scene in which a projectile shows best, among those in which it would really be fired."""
    from editor.simulation.projectile.volley import will_fire

    is_weapon = obj.kind is Kind.WEAPON
    if is_weapon and (obj.follow("Projectile") is None or obj["IsRailgun"]):
        return None
    shooting, armed = shooting_of(obj, carrier), [carrier] if carrier else carriers(obj)
    projectile, speed = shooting.projectile, shooting.aircraft_speed
    preferred = {
        "sea": projectile.level,
        "overhead": projectile.vertical,
        "air-strike": is_weapon and {unit.kind for unit in armed} == {Kind.AIRCRAFT},
        "near": projectile.later_rules and projectile.range < SHORT_RANGE,
        "far": projectile.range >= LONG_RANGE and not projectile.inviso,
        "miss": projectile.bouncy and not projectile.homing,
    }
    names = [*(name for name, suits in preferred.items() if suits), "flat", "near", "far", "aircraft"]
    return next((name for name in names if will_fire(projectile, built_in_scene("projectile", name), speed)), None)


def _pace(weapon: GameObject, armed: list[GameObject]) -> Pace | None:
    if has_later_physics(weapon) and armed and armed[0].kind is not Kind.VEHICLE:
        return None  # What else these firers wait for is not known.
    name, firer = (armed[0].name, firer_of(armed[0], weapon)) if armed else ("A vehicle", Firer())
    figures = weapon_of(weapon)
    frames = least_frames_per_shot(figures, firer)
    return None if frames is None else Pace(name, firer, figures.reload, frames)


def fired_by(weapon: GameObject, projectile: GameObject) -> Projectile:
    warhead = weapon.follow("Warhead")
    return replace(
        _flight_of(projectile),
        speed=_speed(weapon, projectile),
        range=weapon["Range"],
        minimum_range=weapon["MinimumRange"],
        fuel=value_or(weapon, "ProjectileRange", 0),
        damage=0 if weapon["IsSonic"] or weapon["UseFireParticles"] else weapon["Damage"],
        lobber=weapon["Lobber"],
        em_effect=warhead is not None and warhead["EMEffect"],
    )


def _speed(weapon: GameObject, projectile: GameObject) -> int:
    if has_later_physics(weapon) and not projectile["ROT"]:  # Only a Vertical shot uses it.
        return int(weapon.as_read(weapon.key("Speed")))
    return int(weapon["Speed"])


def _flight_of(projectile: GameObject) -> Projectile:
    """What the projectile's own section and the global settings say."""
    usual_scatter = projectile.mod.settings("CombatDamage")["BallisticScatter"]
    shared = Projectile(
        arithmetic=arithmetic_of(projectile),
        gravity=_gravity(projectile),
        scatter=value_or(projectile, "BallisticScatter.Max", usual_scatter),
        least_scatter=value_or(projectile, "BallisticScatter.Min"),
        rot=projectile["ROT"],
        rot_variation=projectile.mod.settings("General")["MissileROTVar"],
        acceleration=projectile["Acceleration"],
        arm=projectile["Arm"],
        arcing=projectile["Arcing"],
        inaccurate=projectile["Inaccurate"],
        very_high=projectile["VeryHigh"],
        inviso=projectile["Inviso"],
        dropping=projectile["Dropping"],
        ranged=projectile["Ranged"],
        anti_air=projectile["AA"],
        anti_ground=projectile["AG"],
        airburst=projectile["Airburst"],
        degenerates=projectile["Degenerates"],
        voxel=projectile["Voxel"],
        cluster=projectile["Cluster"],
    )
    if has_later_physics(projectile):
        return replace(
            shared,
            later_rules=True,
            vertical=projectile["Vertical"],
            detonation_altitude=projectile["DetonationAltitude"],
            level=projectile["Level"],
            course_lock=projectile["CourseLockDuration"],
            flak_scatter=projectile["FlakScatter"],
            subject_to_cliffs=projectile["SubjectToCliffs"],
            subject_to_walls=projectile["SubjectToWalls"],
        )
    return replace(
        shared,
        elasticity=projectile["Elasticity"],
        bouncy=projectile["Bouncy"],
        high=projectile["High"],
        splits=projectile["Splits"],
        retarget_accuracy=projectile["RetargetAccuracy"],
    )


def _gravity(projectile: GameObject) -> float:
    gravity = value_or(projectile, "Gravity", projectile.mod.settings("AudioVisual")["Gravity"])
    return float(min(max(gravity, -LARGEST), LARGEST) * (0.5 if projectile["Floater"] else 1))


def _with_bomblets(shooting: Shooting, projectile: GameObject) -> Shooting:
    weapon = projectile.follow("AirburstWeapon") if shooting.projectile.splits else None
    fired = weapon and weapon.follow("Projectile")
    if weapon is None or fired is None:
        return shooting
    bomblet = fired_by(weapon, fired)
    speed = HOMING_BOMBLET_SPEED if bomblet.homing else bomblet.speed
    bomblet = replace(bomblet, speed=speed, fuel=bomblet.range, damage=BOMBLET_DAMAGE_FACTOR * weapon["Damage"])
    return replace(
        shooting,
        projectile=replace(shooting.projectile, bomblet=bomblet),
        bomblet_warhead=blast_warhead(weapon),
        bomblet_explosions=explosions_of(weapon.follow("Warhead")),
        unmodelled=tuple(dict.fromkeys(shooting.unmodelled + _unmodelled(weapon))),
    )
