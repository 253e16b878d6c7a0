"""Projectiles: how they split, and flags that do not go together."""

from collections.abc import Iterator

from editor.checks.finding import Check, Finding
from editor.checks.fixes import register, set_to
from editor.checks.problem import Severity
from editor.checks.survey import Survey
from editor.mod.objects import GameObject
from editor.mod.weapons.faults import projectile_crash
from editor.schema.kinds import Kind
from editor.simulation.integers import truncate

BROKEN_SPLIT = Check("broken-split", Severity.CRASH, "A splitting projectile lacks a working `AirburstWeapon`.")
ENDLESS_SPLIT = Check("endless-split", Severity.CRASH, "Bomblets split into themselves until the game hangs.")
NEEDS_HOLDER = Check("split-needs-holder", Severity.WARNING, "Only `[Weapons]`, which retail ignores, lists a bomblet.")
NO_MODEL = Check("voxel-without-image", Severity.CRASH, "A voxel projectile has no `Image`.")
DUD = Check("no-blast", Severity.WARNING, "`Cluster` of 0 or less without `Splits` deals no damage.")
ODD_FLIGHT = Check("odd-flight", Severity.WARNING, "`ROT`, `Arcing`, `Dropping` or `Elasticity` spoils the flight.")

_HALF_TURN = 128  # A turn allowance from here up wraps round to a negative one.
_CLOSE_TURN_FACTOR = 1.5  # Within a cell of its target a missile turns faster.


def check_projectile(survey: Survey, projectile: GameObject) -> Iterator[Finding]:
    if not projectile.has_section:
        return
    name = projectile.name
    if projectile["Cluster"] > 0:
        yield from _check_split(survey, projectile) if projectile["Splits"] else ()
    elif not projectile["Splits"]:
        message = f"With Cluster={projectile['Cluster']} {name} makes no blast at all."
        yield DUD.on(projectile, "Cluster", message, set_to(projectile, "Cluster", "1"))
    if projectile["Voxel"] and projectile.text("Image") is None and not projectile["Inviso"]:
        message = f"{name} is a voxel but has no Image, so it has no model and the game crashes when it is drawn."
        yield NO_MODEL.on(projectile, "Image", message, set_to(projectile, "Image", name))
    for key, message in _flight_faults(projectile):
        yield ODD_FLIGHT.on(projectile, key, message)


def _check_split(survey: Survey, projectile: GameObject) -> Iterator[Finding]:
    mod, weapon = survey.mod, projectile.follow("AirburstWeapon")
    if weapon and not weapon.has_section:
        layer = next((layer for layer in mod.layers if layer.section(weapon.name)), None)
        cause = "is named too late for the game to read its section" if layer else "has no section"
        message = f"{projectile.name} splits into {weapon.name}, which {cause}, so the game crashes when it bursts."
        yield BROKEN_SPLIT.on(projectile, "AirburstWeapon", message, register(weapon, layer) if layer else None)
    elif _multiplies(projectile):
        message = f"{projectile.name} splits into itself, so its bomblets multiply until the game hangs."
        yield ENDLESS_SPLIT.on(projectile, "AirburstWeapon", message)
    elif crash := projectile_crash(projectile):
        yield BROKEN_SPLIT.on(projectile, "AirburstWeapon", crash)
    elif weapon and weapon.record.listed and not mod.engine_is_known and not _is_named_early(weapon):
        message = f"The unpatched game ignores [Weapons], so it reads {weapon.name} too late and crashes on a burst."
        yield NEEDS_HOLDER.on(projectile, "AirburstWeapon", message)


def _is_named_early(weapon: GameObject) -> bool:
    return any(mention.user.kind is not Kind.PROJECTILE for mention in weapon.mod.mentions(weapon))


def _multiplies(projectile: GameObject) -> bool:
    """Does it come round to itself, by way of any number of bomblets, with more than it began with?"""
    chain: dict[str, int] = {}
    link: GameObject | None = projectile
    while link and link.name not in chain and link["Splits"] and link["Cluster"] > 0:
        chain[link.name] = link["Cluster"]
        weapon = link.follow("AirburstWeapon")
        link = weapon.follow("Projectile") if weapon else None
    return link is not None and link.name == projectile.name and max(chain.values()) > 1


def _flight_faults(projectile: GameObject) -> Iterator[tuple[str, str]]:
    turn, arcing = projectile["ROT"], projectile["Arcing"]
    if projectile["Inviso"]:
        return
    if projectile["Dropping"]:
        yield "Dropping", "With Dropping=yes the shot detonates on its first step."
    if turn <= 0 and not arcing and projectile["Voxel"]:
        yield "Arcing", "A voxel projectile that neither arcs nor homes is fired straight up."
    if turn > 0 and arcing:
        yield "Arcing", "With both Arcing and ROT the arc is worked out at speed 1, so the weapon hardly ever fires."
    if turn < 0:
        yield "ROT", "With a negative ROT the shot does not home, and leaves along the gun's heading without aiming."
    if turn > 0 and _sharpest_turn(projectile) >= _HALF_TURN:
        yield "ROT", f"ROT={turn} is so high that the turn wraps round, and the missile can turn the wrong way."
    if turn <= 0 and projectile["Elasticity"] < 0:
        yield "Elasticity", "With a negative Elasticity the rebound points backward and into the ground."


def _sharpest_turn(missile: GameObject) -> int:
    wobble = missile.mod.settings("General")["MissileROTVar"]
    return truncate(_CLOSE_TURN_FACTOR * truncate((1 + 2 * wobble) * missile["ROT"]))
