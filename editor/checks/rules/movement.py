"""How units move, whom they carry and what they deploy into."""

from collections.abc import Iterator

from editor.checks.context import Context, KeyChecks
from editor.checks.finding import Check, Finding
from editor.checks.fixes import set_to
from editor.checks.problem import Severity
from editor.games.quirks import Quirk
from editor.mod.model import GameObject
from editor.schema.homes import Home
from editor.schema.kinds import Kind

WALK_RATE = Check("zero-walk-rate", Severity.CRASH, "A unit has `WalkRate=0`.", needs=Quirk.ZERO_MOVEMENT_RATES_CRASH)
WOBBLES = Check(
    "zero-wobbles",
    Severity.CRASH,
    "A jumpjet has `JumpjetWobbles=0` without `JumpjetNoWobbles`.",
    needs=Quirk.ZERO_MOVEMENT_RATES_CRASH,
)
TRAILER = Check("zero-spawn-delay", Severity.CRASH, "An aircraft or a projectile has `Trailer` and `SpawnDelay=0`.")
NOBODY_FITS = Check("nobody-fits", Severity.WARNING, "A transport has `Passengers` but no `SizeLimit`.")
NO_OWNER = Check(
    "deployed-without-owner",
    Severity.NOTE,
    "A vehicle deploys into a `Crewed` building with no `Owner`.",
    needs=Quirk.SURVIVORS_FOLLOW_OWNER,
)


def _check_walk_rate(context: Context, unit: GameObject, key: str) -> Iterator[Finding]:
    if unit.key(key).home is Home.RULES and unit[key] == 0:
        message = f"With {key}=0 the game crashes when {unit.name} moves, dividing by zero."
        yield WALK_RATE.on(unit, key, message, set_to(unit, key, "1"))


def _check_wobbles(context: Context, unit: GameObject, key: str) -> Iterator[Finding]:
    jumpjet = unit.key("Locomotor").choices.find("Jumpjet") or ""
    if unit[key] == 0 and not unit["JumpjetNoWobbles"] and (unit["Locomotor"] or "").lower() == jumpjet.lower():
        message = f"With {key}=0 the game crashes when {unit.name} flies. JumpjetNoWobbles=yes keeps it steady."
        yield WOBBLES.on(unit, key, message, set_to(unit, "JumpjetNoWobbles", "yes"))


def check_trailer(context: Context, obj: GameObject, key: str) -> Iterator[Finding]:
    is_read = obj.kind is not Kind.PROJECTILE or obj.text("Image")
    if is_read and obj[key] == 0 and obj["Trailer"]:
        message = f"{obj.name} has a Trailer and {key}=0, so the game crashes when it flies, dividing by zero."
        yield TRAILER.on(obj, key, message, set_to(obj, key, "1"))


def _check_passengers(context: Context, unit: GameObject, key: str) -> Iterator[Finding]:
    is_filled_at_start = unit.text("InitialPayload.Types")
    if "SizeLimit" in unit.keys and unit[key] > 0 and unit["SizeLimit"] < 1 and not is_filled_at_start:
        message = f"{unit.name} has {key} but a SizeLimit below 1, so nobody of ordinary Size can enter."
        on_purpose = unit.text("SizeLimit") is not None
        yield NOBODY_FITS.on(unit, key, message, set_to(unit, "SizeLimit", "1"), Severity.NOTE if on_purpose else None)


def _check_deployed(context: Context, unit: GameObject, key: str) -> Iterator[Finding]:
    building = unit.follow(key)
    if building and building["Crewed"] and not building.text("Owner"):
        owner = unit.text("Owner")
        message = f"{building.name} is Crewed but has no Owner, which spoils the survivors of a deployed {unit.name}."
        yield NO_OWNER.on(building, "Owner", message, set_to(building, "Owner", owner) if owner else None)


BY_KEY: KeyChecks = {
    "WalkRate": _check_walk_rate,
    "JumpjetWobbles": _check_wobbles,
    "SpawnDelay": check_trailer,
    "Passengers": _check_passengers,
    "DeploysInto": _check_deployed,
}
