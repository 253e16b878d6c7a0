"""What an animation turns into as it ends."""

from collections.abc import Iterator

from editor.checks.context import Context, KeyChecks
from editor.checks.finding import Check, Finding
from editor.checks.problem import Severity
from editor.games.quirks import Quirk
from editor.mod.model import GameObject

DOUBLED_START = Check(
    "start-counts-twice",
    Severity.WARNING,
    "An animation that `Next` names has a `Start`.",
    needs=Quirk.NEXT_DOUBLES_START,
)
NO_INFANTRY = Check("make-infantry-past-list", Severity.CRASH, "`MakeInfantry` is past the end of `AnimToInfantry`.")


def _check_next(context: Context, anim: GameObject, key: str) -> Iterator[Finding]:
    following = anim.follow(key)
    if following and (start := following["Start"]):
        message = f"After {anim.name} the game counts Start twice, so {following.name} begins at picture {2 * start}."
        yield DOUBLED_START.on(following, "Start", message)


def _check_infantry(context: Context, anim: GameObject, key: str) -> Iterator[Finding]:
    count = len(context.mod.settings("General").names("AnimToInfantry"))
    if anim[key] >= count and (count or context.is_unset("General", "AnimToInfantry")):
        message = f"{key} counts from 0 and AnimToInfantry lists {count}, so the game crashes as {anim.name} ends."
        yield NO_INFANTRY.on(anim, key, message)


BY_KEY: KeyChecks = {"Next": _check_next, "MakeInfantry": _check_infantry}
