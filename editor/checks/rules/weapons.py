"""Weapons, alone and with the projectile and the warhead that they fire."""

from collections.abc import Iterator

from editor.checks.context import Context
from editor.checks.finding import Check, Finding
from editor.checks.fixes import reported, set_to
from editor.checks.problem import Severity
from editor.games.quirks import Quirk
from editor.mod.model import GameObject
from editor.parameters.faults import weapon_faults
from editor.schema.numbers import read_integer

NO_PROJECTILE = Check("no-projectile", Severity.CRASH, "A weapon has no `Projectile`.")
NO_WARHEAD = Check("no-warhead", Severity.CRASH, "A weapon has no `Warhead`.")
NO_SYSTEM = Check("no-particle-system", Severity.CRASH, "A railgun, flame or spark weapon has no particle system.")
ZERO_BURST = Check("zero-burst", Severity.WARNING, "`Burst=0` crashes the game.", needs=Quirk.ZERO_BURST_CRASHES)
NO_SPEED = Check(
    "no-launch-speed",
    Severity.WARNING,
    "`Range` and `Gravity` give a shell no speed, or an undefined one.",
    needs=Quirk.SHELL_SPEED_FROM_RANGE,
)
STALLS = Check("missile-stalls", Severity.WARNING, "A homing shot has no `Speed`, or never gains it.")
HEALING_ANIM = Check(
    "healing-with-animation",
    Severity.WARNING,
    "`Damage` of −25 or less indexes `AnimList` wrongly.",
    needs=Quirk.HEALING_READS_OUTSIDE_ANIM_LIST,
)
HEALING_CRASH = Check(
    "healing-animation-crash",
    Severity.CRASH,
    "A weapon heals, and its warhead has `AnimList`.",
    needs=Quirk.HEALING_WITH_ANIM_LIST_CRASHES,
)
CAPPED = Check("damage-capped", Severity.NOTE, "`Damage` times `Verses` is above `MaxDamage`.")
FALLS_SHORT = Check(
    "falls-short",
    Severity.NOTE,
    "A shot that neither arcs nor homes is fired almost level.",
    needs=Quirk.SHELL_SPEED_FROM_RANGE,
)

_FAULTS = (NO_PROJECTILE, NO_WARHEAD, NO_SYSTEM, NO_SPEED)
_DAMAGE_PER_ANIMATION = 25
_SLOW_START_SPEED = 40  # From this stored speed up, a missile leaves the muzzle slowly and must accelerate.


def check_weapon(context: Context, weapon: GameObject) -> Iterator[Finding]:
    if not weapon.has_section:
        yield from _check_unread(weapon)
        return
    projectile, warhead = weapon.follow("Projectile"), weapon.follow("Warhead")
    yield from (reported(fault, _FAULTS) for fault in weapon_faults(weapon))
    if read_integer(weapon.text("Burst") or "1") == 0 and (check := ZERO_BURST.under(context.mod.profile)):
        message = f"Burst=0 crashes {check.game} when the weapon fires."
        yield check.on(weapon, "Burst", message, set_to(weapon, "Burst", "1"))
    if projectile and projectile.has_section:
        yield from _check_flight(weapon, projectile)
    if warhead:
        yield from _check_damage(weapon, warhead)


def _check_unread(weapon: GameObject) -> Iterator[Finding]:
    """Report a unit's weapon whose section goes unread because only a later layer names the weapon."""
    mod = weapon.mod
    if any(layer.section(weapon.name) for layer in mod.layers):
        holder = next((user for user, key in mod.users(weapon) if key.name in mod.profile.weapon_slots), None)
        if holder:
            message = f"The game never reads [{weapon.name}], so {holder.name} crashes it when it looks for a target."
            yield NO_PROJECTILE.on(weapon, None, message)


def _check_flight(weapon: GameObject, projectile: GameObject) -> Iterator[Finding]:
    # With no fuel a shot bursts at the muzzle, which is how mods fire a salvo of bomblets.
    instant = projectile["Inviso"] or (
        projectile["Ranged"] and "ProjectileRange" in weapon.keys and weapon["ProjectileRange"] <= 0
    )
    turn = projectile["ROT"]
    if turn == 0 and NO_SPEED.under(weapon.mod.profile):
        yield from _check_shell(weapon, projectile)
    elif turn > 0 and not instant:
        speed = weapon["Speed"]
        if speed == 0:
            message = f"{weapon.name} homes but has no Speed, so its missile stops, lurches off and slows down."
            yield STALLS.on(weapon, "Speed", message)
        elif speed >= _SLOW_START_SPEED and projectile["Acceleration"] <= 0:
            message = f"With this Acceleration the missile of {weapon.name} hovers near the muzzle for ever."
            yield STALLS.on(projectile, "Acceleration", message, set_to(projectile, "Acceleration", "3"))


def _check_shell(weapon: GameObject, projectile: GameObject) -> Iterator[Finding]:
    reach, gravity = weapon["Range"], weapon.mod.settings("AudioVisual")["Gravity"]
    if projectile["Inviso"]:
        if reach == 0:
            message = f"{weapon.name} has no Range, so nothing is ever within its reach."
            yield NO_SPEED.on(weapon, "Range", message, severity=Severity.NOTE)
    elif reach == 0:
        yield NO_SPEED.on(weapon, "Range", f"A shell's speed comes from Range, and {weapon.name} has none.")
    elif gravity == 0:
        message = "With Gravity=0 every shell that does not home has no speed, and hangs at the muzzle for ever."
        yield NO_SPEED.on(weapon.mod.settings("AudioVisual"), "Gravity", message)
    elif not projectile["Arcing"] and not projectile["Dropping"]:
        message = f"{projectile.name} is fired almost level, so it falls short unless fired from a height."
        yield FALLS_SHORT.on(projectile, "Arcing", message)


def _check_damage(weapon: GameObject, warhead: GameObject) -> Iterator[Finding]:
    damage = weapon["Damage"]
    if damage <= -_DAMAGE_PER_ANIMATION and warhead["AnimList"]:
        message = f"With Damage={damage} the game reads outside the AnimList of {warhead.name}, and may crash."
        yield HEALING_ANIM.on(weapon, "Damage", message)
    if damage < 0 and warhead["AnimList"]:
        message = f"{weapon.name} heals and {warhead.name} has an AnimList, so the game crashes when it is fired."
        yield HEALING_CRASH.on(weapon, "Damage", message)
    most = weapon.mod.settings("CombatDamage")["MaxDamage"]
    if damage * max(warhead["Verses"] or (1,)) > most:
        yield CAPPED.on(weapon, "Damage", f"No hit deals more than MaxDamage={most}, which this weapon would exceed.")
