"""Projectiles: how they split, and flags that do not go together."""

from collections.abc import Iterator

from editor.checks.context import Context
from editor.checks.finding import Check, Finding
from editor.checks.fixes import register, reported, set_to
from editor.checks.problem import Fix, Severity
from editor.games.quirks import Quirk
from editor.mod.model import GameObject, Mod
from editor.parameters.faults import bomblet_keys, split_faults
from editor.schema.kinds import Kind
from editor.simulation.integers import truncate

BROKEN_SPLIT = Check(
    "broken-split", Severity.CRASH, "A projectile lacks a working `AirburstWeapon` or `ShrapnelWeapon`."
)
ENDLESS_SPLIT = Check("endless-split", Severity.CRASH, "Bomblets split into themselves until the game hangs.")
NEEDS_HOLDER = Check(
    "split-needs-holder",
    Severity.WARNING,
    "Only `[Weapons]` names a bomblet in time, under an unknown engine.",
    needs=lambda profile: "Weapons" in profile.unread_lists,
)
NO_MODEL = Check("voxel-without-image", Severity.CRASH, "A voxel projectile has no `Image`.")
DUD = Check("no-blast", Severity.WARNING, "`Cluster` of 0 or less without `Splits` deals no damage.")
ODD_FLIGHT = Check("odd-flight", Severity.WARNING, "`ROT`, `Arcing`, `Dropping` or `Elasticity` spoils the flight.")

_HALF_TURN = 128  # A turn allowance from here up wraps round to a negative one.
_CLOSE_TURN_FACTOR = 1.5  # Within a cell of its target a missile turns faster.


def check_projectile(context: Context, projectile: GameObject) -> Iterator[Finding]:
    if not projectile.has_section:
        return
    name = projectile.name
    if bomblet_keys(projectile):
        yield from _check_split(context, projectile)
    elif projectile["Cluster"] <= 0 and not ("Splits" in projectile.keys and projectile["Splits"]):
        message = f"With Cluster={projectile['Cluster']} {name} makes no blast at all."
        yield DUD.on(projectile, "Cluster", message, set_to(projectile, "Cluster", "1"))
    if projectile["Voxel"] and projectile.text("Image") is None and not projectile["Inviso"]:
        message = f"{name} is a voxel but has no Image, so it has no model and the game crashes when it is drawn."
        yield NO_MODEL.on(projectile, "Image", message, set_to(projectile, "Image", name))
    for key, message in _flight_faults(projectile):
        yield ODD_FLIGHT.on(projectile, key, message)


def _check_split(context: Context, projectile: GameObject) -> Iterator[Finding]:
    mod, weapon = context.mod, projectile.follow("AirburstWeapon")
    faults = list(split_faults(projectile))
    for fault in faults:
        bomblet = projectile.follow(fault.keys[0])
        yield reported(fault, (BROKEN_SPLIT, ENDLESS_SPLIT), _list_in_time(bomblet) if bomblet else None)
    check = None if faults else NEEDS_HOLDER.under(mod.profile)
    if check and weapon and weapon.record.listed and weapon.name in context.fact(_named_only_by_projectiles):
        message = f"As {check.game} ignores [Weapons], it reads {weapon.name} too late and crashes on a burst."
        yield check.on(projectile, "AirburstWeapon", message)


def _named_only_by_projectiles(mod: Mod) -> set[str]:
    key, lines_of = "AirburstWeapon", mod.type_index.mentions.lines_of  # The index is quicker than reading each value.
    splitting = (one for one in mod.objects(Kind.PROJECTILE) if any(line.key.name == key for line in lines_of(one.id)))
    weapons = filter(None, (projectile.follow(key) for projectile in splitting))
    return {one.name for one in weapons if all(mention.user.kind is Kind.PROJECTILE for mention in mod.mentions(one))}


def _list_in_time(weapon: GameObject) -> Fix | None:
    """The fix for a weapon whose section the game passes before anything has named it."""
    layer = next((layer for layer in weapon.mod.layers if layer.section(weapon.name)), None)
    return register(weapon, layer) if layer and not weapon.has_section else None


def _is_only_dropped(projectile: GameObject) -> bool:
    """An aircraft gives its bomb its own velocity, and a bomblet starts straight down."""
    weapons = [user for user, _ in projectile.mod.users(projectile)]
    firers = {mention.user.kind for weapon in weapons for mention in weapon.mod.mentions(weapon)}
    return projectile["ROT"] == 0 and bool(firers) and firers <= {Kind.AIRCRAFT, Kind.PROJECTILE}


def _flight_faults(projectile: GameObject) -> Iterator[tuple[str, str]]:
    turn, arcing = projectile["ROT"], projectile["Arcing"]
    if turn > 0 and arcing:
        yield "Arcing", "With both Arcing and ROT the arc is worked out at speed 1, so the weapon hardly ever fires."
    if projectile["Inviso"]:
        return
    if projectile["Dropping"]:
        yield "Dropping", "With Dropping=yes the shot detonates on its first step."
    falls = projectile.mod.profile.has(Quirk.SHELL_SPEED_FROM_RANGE)
    if falls and turn <= 0 and not arcing and projectile["Voxel"] and not _is_only_dropped(projectile):
        yield "Arcing", "A voxel projectile that neither arcs nor homes is fired straight up."
    if turn < 0:
        yield "ROT", "With a negative ROT the shot does not home, and leaves along the gun's heading without aiming."
    if turn > 0 and projectile.mod.profile.has(Quirk.SHARP_TURNS_WRAP) and _sharpest_turn(projectile) >= _HALF_TURN:
        yield "ROT", f"ROT={turn} is so high that the turn wraps round, and the missile can turn the wrong way."
    if falls and turn <= 0 and projectile["Elasticity"] < 0:
        yield "Elasticity", "With a negative Elasticity the rebound points backward and into the ground."


def _sharpest_turn(missile: GameObject) -> int:
    wobble = missile.mod.settings("General")["MissileROTVar"]
    return truncate(_CLOSE_TURN_FACTOR * truncate((1 + 2 * wobble) * missile["ROT"]))
