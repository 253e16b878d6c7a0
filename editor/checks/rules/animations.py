"""How an animation plays, the fires that it lights, and what it turns into as it ends."""

from collections.abc import Iterator

from editor.artwork.files import frame_count
from editor.checks.context import Context, KeyChecks
from editor.checks.finding import Check, Finding
from editor.checks.problem import Severity
from editor.games.physics import FIRST_PHYSICS
from editor.games.quirks import Quirk
from editor.mod.model import GameObject
from editor.parameters.debris import is_thrown, playback_of
from editor.schema.kinds import Kind
from editor.simulation.playback import ENDLESS

DOUBLED_START = Check(
    "start-counts-twice",
    Severity.WARNING,
    "An animation that `Next` names has a `Start`.",
    needs=Quirk.NEXT_DOUBLES_START,
)
NO_INFANTRY = Check("make-infantry-past-list", Severity.CRASH, "`MakeInfantry` is past the end of `AnimToInfantry`.")
NO_FIRE = Check(
    "no-fire-animation",
    Severity.CRASH,
    "`SmallFire` or `LargeFire` is unset, and a building, `Scorch` or `Flamer` needs it.",
    needs=Quirk.ANIMATIONS_LIGHT_FIRES,
)
RUNAWAY_FIRE = Check(
    "runaway-fire",
    Severity.WARNING,
    "`SmallFire` itself has `Scorch` or `Flamer`.",
    needs=Quirk.ANIMATIONS_LIGHT_FIRES,
)
NO_WRECK = Check(
    "no-aircraft-explosion",
    Severity.CRASH,
    "`C4Warhead`, whose explosion a fallen aircraft shows, has no `AnimList`.",
    needs=lambda profile: profile.physics.name == FIRST_PHYSICS,
)
NEVER_ENDS = Check(
    "animation-never-ends",
    Severity.NOTE,
    "`Rate`, `PingPong`, `RandomLoopDelay` or a ring of `Next` keeps an animation from ending.",
)
LEAVES_FILE = Check(
    "animation-leaves-file",
    Severity.NOTE,
    "`Start`, `End`, `Reverse` or `PingPong` takes an animation outside its pictures.",
)


def check_deaths(context: Context, settings: GameObject) -> Iterator[Finding]:
    """The global animations that a destroyed building or aircraft cannot do without."""
    records = context.mod.type_index.records
    if settings.name == "AudioVisual" and records[Kind.BUILDING]:
        for fire in ("SmallFire", "LargeFire"):
            if NO_FIRE.under(context.mod.profile) and context.is_unset(settings.name, fire):
                yield NO_FIRE.on(
                    settings, fire, f"{fire} is unset, so the game can crash when a building is destroyed."
                )
    warhead = settings.follow("C4Warhead") if settings.name == "CombatDamage" and records[Kind.AIRCRAFT] else None
    if warhead and not warhead["AnimList"]:
        message = f"{warhead.name} has no AnimList, so the game crashes when a shot-down aircraft hits the ground."
        yield NO_WRECK.on(settings, "C4Warhead", message)


def _check_next(context: Context, anim: GameObject, key: str) -> Iterator[Finding]:
    following = anim.follow(key)
    if following and (start := following["Start"]):
        message = f"After {anim.name} the game counts Start twice, so {following.name} begins at picture {2 * start}."
        yield DOUBLED_START.on(following, "Start", message)
    if following and anim["Reverse"] and not following["Reverse"]:
        message = f"{following.name} keeps the direction of {anim.name}, so it runs backwards out of its pictures."
        yield LEAVES_FILE.on(anim, key, message)
    if context.mod.references.in_cycle(anim.id, (key,)):
        yield NEVER_ENDS.on(anim, key, f"Next leads back to {anim.name}, so it never ends.")


def _check_fires(context: Context, anim: GameObject, key: str) -> Iterator[Finding]:
    if not anim[key] or (key == "Scorch" and anim["Flamer"]) or not NO_FIRE.under(context.mod.profile):
        return
    settings = context.mod.settings("AudioVisual")
    for fire in ("SmallFire", "LargeFire") if key == "Flamer" else ("SmallFire",):
        if context.is_unset("AudioVisual", fire):
            message = f"{key} makes {anim.name} light a fire, and the game crashes because {fire} is unset."
            yield NO_FIRE.on(anim, key, message)
    if settings["SmallFire"] == anim.name:
        message = (
            f"{anim.name} is the SmallFire, so with {key} each fire lights another. "
            "The game crashes if its first picture is its largest."
        )
        yield RUNAWAY_FIRE.on(anim, key, message)


def _check_rate(context: Context, anim: GameObject, key: str) -> Iterator[Finding]:
    if anim["Rate"] <= 0 and (playback := playback_of(anim)).delay <= 0 and playback.passes != ENDLESS:
        message = f"{anim.name} stays on its first picture for ever: only a Rate from 1 to 900 moves it on."
        yield NEVER_ENDS.on(anim, key, message)


def _check_ping_pong(context: Context, anim: GameObject, key: str) -> Iterator[Finding]:
    playback = playback_of(anim)
    if not playback.ping_pong or playback.reverse:
        return
    if playback.passes != ENDLESS and not is_thrown(anim):
        yield NEVER_ENDS.on(anim, key, f"Turning round uses up no loop, so {anim.name} plays to and fro for ever.")
    if playback.passes > 1 and playback.start > 0:
        message = f"With Start={playback.start}, {anim.name} turns at the wrong picture and can run out of its file."
        yield LEAVES_FILE.on(anim, key, message)


def _check_pause(context: Context, anim: GameObject, key: str) -> Iterator[Finding]:
    if min(anim[key]) < 0 and playback_of(anim).passes > 1:
        yield NEVER_ENDS.on(anim, key, f"A negative pause never runs out, so {anim.name} can stay hidden for ever.")


def _check_last_picture(context: Context, anim: GameObject, key: str) -> Iterator[Finding]:
    playback = playback_of(anim)
    if playback.endless or playback.reverse or key != ("End" if playback.length_known else "Start"):
        return
    if (count := frame_count(anim)) and (last := playback.start + playback_of(anim, count).stages - 1) >= count:
        message = f"{anim.name} plays up to picture {last}, but its file ends at {count - 1}. End counts from Start."
        yield LEAVES_FILE.on(anim, key, message)


def _check_infantry(context: Context, anim: GameObject, key: str) -> Iterator[Finding]:
    count = len(context.mod.settings("General").names("AnimToInfantry"))
    if anim[key] >= count and (count or context.is_unset("General", "AnimToInfantry")):
        message = f"{key} counts from 0 and AnimToInfantry lists {count}, so the game crashes as {anim.name} ends."
        yield NO_INFANTRY.on(anim, key, message)


BY_KEY: KeyChecks = {
    "Next": _check_next,
    "MakeInfantry": _check_infantry,
    "Scorch": _check_fires,
    "Flamer": _check_fires,
    "Rate": _check_rate,
    "PingPong": _check_ping_pong,
    "RandomLoopDelay": _check_pause,
    "Start": _check_last_picture,
    "End": _check_last_picture,
}
