"""A unit with its weapons: slots that are not read, and weapons that do not suit their holder."""

import re
from collections.abc import Iterator

from editor.checks.context import Context, KeyChecks
from editor.checks.finding import Check, Finding
from editor.checks.problem import Severity
from editor.games.quirks import Quirk
from editor.mod.model import GameObject
from editor.schema.homes import Home

HARVESTER = Check("armed-harvester", Severity.WARNING, "A harvester has a weapon.", needs=Quirk.ARMED_HARVESTER_IDLES)
SPAWNER = Check(
    "spawner-without-spawns",
    Severity.CRASH,
    "A `Spawner` weapon's holder has no `Spawns`.",
    needs=Quirk.SPAWNER_NEEDS_SPAWNS,
)
AIR_RAILGUN = Check(
    "aircraft-railgun", Severity.CRASH, "An aircraft's weapon has `IsRailgun`.", needs=Quirk.AIRCRAFT_RAILGUN_CRASHES
)
AIR_FIRE_ONCE = Check(
    "aircraft-fire-once", Severity.CRASH, "An aircraft's weapon has `FireOnce`.", needs=Quirk.AIRCRAFT_FIRE_ONCE_CRASHES
)
TEMPORAL = Check("temporal-garrison", Severity.WARNING, "A garrison's weapon has a `Temporal` warhead.")
TOO_MANY = Check("too-many-weapons", Severity.CRASH, "`WeaponCount` or `WeaponStages` is above the game's limit.")
UNREAD_SLOT = Check(
    "unread-weapon-slot", Severity.WARNING, "`Weapon1` lacks `TurretCount`. A note for `Primary` with it."
)
UNREAD_TURRET = Check(
    "turret-key-outside-fv",
    Severity.WARNING,
    "A `…TurretWeapon` or `…TurretIndex` key stands outside `[FV]`.",
    needs=Quirk.ONLY_FV_CHANGES_TURRET,
)

_MOST_STAGES = 6
_NUMBERED_SLOT = re.compile(r"(?:Elite)?Weapon([0-9]{1,9})")
_PLAIN_SLOTS = ("Primary", "Secondary", "ElitePrimary", "EliteSecondary")


def is_slot_read(unit: GameObject, key: str) -> bool:
    """Whether the game reads this weapon key. With turrets, Weapon1 and the rest replace Primary and Secondary."""
    has_turrets = "TurretCount" in unit.keys and unit["TurretCount"] > 0
    is_numbered = has_turrets or ("MultiWeapon" in unit.keys and unit["MultiWeapon"])
    if slot := _NUMBERED_SLOT.fullmatch(key):
        return bool(is_numbered and int(slot[1]) <= unit["WeaponCount"])
    return not (is_numbered and key in _PLAIN_SLOTS)


def check_aircraft(context: Context, aircraft: GameObject) -> Iterator[Finding]:
    for check, flag in ((AIR_RAILGUN, "IsRailgun"), (AIR_FIRE_ONCE, "FireOnce")):
        for key, weapon in _weapons(aircraft) if check.under(context.mod.profile) else ():
            if weapon[flag]:
                yield check.on(aircraft, key, f"{weapon.name} has {flag}=yes, which crashes the game on an aircraft.")


def check_spawner(context: Context, unit: GameObject) -> Iterator[Finding]:
    profile = context.mod.profile
    for key, weapon in _weapons(unit) if profile.has(Quirk.SPAWNER_NEEDS_SPAWNS) else ():
        if weapon.text("Spawner") and weapon["Spawner"] and not unit["Spawns"]:
            message = f"{weapon.name} has Spawner=yes but {unit.name} has no Spawns, so the game ends when it aims."
            yield SPAWNER.on(unit, key, message)


def _weapons(unit: GameObject) -> Iterator[tuple[str, GameObject]]:
    for key in unit.written_keys(Home.RULES):
        is_slot = key.name in unit.mod.profile.weapon_slots or _NUMBERED_SLOT.fullmatch(key.name)
        if is_slot and is_slot_read(unit, key.name) and (weapon := unit.follow(key)):
            yield key.name, weapon


def _check_harvester(context: Context, unit: GameObject, key: str) -> Iterator[Finding]:
    if (check := HARVESTER.under(context.mod.profile)) and unit[key] and unit["Primary"]:
        yield check.on(unit, "Primary", f"{unit.name} has a weapon, so {check.game} does not let it harvest.")


def _check_garrison_weapon(context: Context, soldier: GameObject, key: str) -> Iterator[Finding]:
    weapon = soldier.follow(key)
    warhead = weapon.follow("Warhead") if weapon and soldier["Occupier"] else None
    if warhead and warhead["Temporal"]:
        message = (
            f"{warhead.name} is Temporal. One mod's game is reported to crash when a garrison fires such a weapon."
        )
        yield TEMPORAL.on(soldier, key, message)


def _check_count(context: Context, unit: GameObject, key: str) -> Iterator[Finding]:
    most = _MOST_STAGES if key == "WeaponStages" else _most_weapons(unit)
    if most and unit[key] > most:
        message = f"The game has room for {key}={most}. More overwrites other memory, and is likely to crash it."
        yield TOO_MANY.on(unit, key, message)


def _most_weapons(unit: GameObject) -> int | None:
    profile = unit.mod.profile
    if unit["TurretCount"] <= 0:
        return None
    return 15 if profile.has(Quirk.FIFTEEN_WEAPONS) else 18 if profile.has(Quirk.EIGHTEEN_WEAPONS) else None


def _check_slot(context: Context, unit: GameObject, key: str) -> Iterator[Finding]:
    if key == "Weapon1" and not is_slot_read(unit, key):
        message = "The game reads Weapon1 and the rest only when TurretCount and WeaponCount are above 0."
        yield UNREAD_SLOT.on(unit, key, message)
    elif key == "TurretCount" and unit.text("Primary") and not is_slot_read(unit, "Primary"):
        message = "With TurretCount above 0 the game reads Weapon1 and the rest, and not Primary."
        yield UNREAD_SLOT.on(unit, "Primary", message, severity=Severity.NOTE if unit.text("Weapon1") else None)


def check_turret_keys(context: Context, vehicle: GameObject) -> Iterator[Finding]:
    if vehicle.name != "FV" and UNREAD_TURRET.under(context.mod.profile):
        names = (name for _, section in vehicle.sections(Home.RULES) for name in section)
        key = next((name for name in names if name.endswith(("TurretWeapon", "TurretIndex"))), None)
        if key and key in vehicle.keys:
            yield UNREAD_TURRET.on(vehicle, key, f"The game reads {key} and the keys like it only in [FV].")


BY_KEY: KeyChecks = {
    "Harvester": _check_harvester,
    **dict.fromkeys(("OccupyWeapon", "EliteOccupyWeapon"), _check_garrison_weapon),
    **dict.fromkeys(("WeaponCount", "WeaponStages"), _check_count),
    **dict.fromkeys(("Weapon1", "TurretCount"), _check_slot),
}
