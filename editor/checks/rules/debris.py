"""Animations and voxel debris: launches that crash, chains that never end, and effects that never play."""

from collections.abc import Iterator
from functools import lru_cache

from editor.checks.context import Context
from editor.checks.finding import Check, Finding
from editor.checks.fixes import reported, set_to
from editor.checks.problem import Severity
from editor.fault import Fault
from editor.games.quirks import Quirk
from editor.mod.model import GameObject
from editor.parameters.debris import debris_of, is_thrown, settings_with
from editor.schema.homes import Home
from editor.schema.kinds import Kind
from editor.simulation.debris.crashes import launch_crashes, missing_for_water, trailer_crashes
from editor.simulation.debris.parameters import Debris
from editor.simulation.debris.settling import lands_dead

SIDEWAYS = Check("debris-sideways-speed", Severity.CRASH, "Thrown debris has `MaxXYVel` between −0.5 and 0.5.")
UPWARD = Check("debris-upward-speed", Severity.CRASH, "`MinZVel` is just above the highest upward speed.")
TUMBLE = Check("debris-tumble", Severity.CRASH, "`MaxAngularVelocity` is below `MinAngularVelocity`, or omitted.")
SEPARATION = Check("trailer-separation", Severity.CRASH, "An animation has `TrailerAnim` but no `TrailerSeperation`.")
TRAILER_CYCLE = Check("trailer-cycle", Severity.CRASH, "An animation trails itself, which hangs the game.")
RUNAWAY = Check("runaway-debris", Severity.WARNING, "Debris throws itself again, and need never die out.")
NO_SPLASH = Check("no-splash", Severity.CRASH, "Debris can end in water, and `SplashList` or `Wake` is unset.")
NO_RUNNING = Check("no-running-frames", Severity.CRASH, "A burning man has no `RunningFrames`.")
NO_BLAST = Check("damage-without-blast", Severity.NOTE, "Debris has `Damage` and `Warhead` but no `ExpireAnim`.")
NO_WARHEAD = Check("damage-without-warhead", Severity.NOTE, "A thrown animation has `Damage` but no `Warhead`.")
HITS_WITHOUT_WARHEAD = Check(
    "voxel-damage-without-warhead",
    Severity.CRASH,
    "Voxel debris has `Damage` and `DamageRadius` but no `Warhead`.",
    needs=Quirk.VOXEL_DAMAGE_NEEDS_WARHEAD,
)
VANISHES = Check("may-vanish-in-flight", Severity.NOTE, "A thrown animation lacks `LoopCount=-1`.")
NEVER_MOVES = Check("debris-never-moves", Severity.WARNING, "Voxel debris expires before it moves.")
NEVER_STRIKES = Check("bounce-never-plays", Severity.NOTE, "Every landing on flat ground settles without a strike.")

_FAULTS = (SIDEWAYS, UPWARD, TUMBLE, SEPARATION)
_RELEVANT_KEYS = frozenset({"Bouncer", "IsMeteor", "TrailerAnim", "IsFlamingGuy"})
_METEOR_HEAD_START = 20  # A voxel meteor loses up to this many frames of its Duration.


def check_animation(context: Context, anim: GameObject) -> Iterator[Finding]:
    if all(_RELEVANT_KEYS.isdisjoint(section) for _, section in anim.sections(Home.ART)):
        return
    crashes = trailer_crashes(anim["TrailerAnim"], anim["TrailerSeperation"])
    yield from (_crash(anim, crash) for crash in crashes)
    if not crashes and context.mod.references.in_cycle(anim.id, ("TrailerAnim",)):
        message = f"{anim.name} trails itself, and each trail makes the next within one frame, so the game hangs."
        yield TRAILER_CYCLE.on(anim, "TrailerAnim", message)
    if anim["IsFlamingGuy"] and anim["RunningFrames"] == 0:
        message = f"{anim.name} is a burning man with no RunningFrames, so the game crashes on his first step."
        yield NO_RUNNING.on(anim, "RunningFrames", message)
    yield from check_debris(context, anim)


def check_debris(context: Context, obj: GameObject) -> Iterator[Finding]:
    debris = debris_of(obj) if obj.has_section else None
    if debris is None:
        return
    yield from (_crash(obj, crash) for crash in launch_crashes(debris))
    if context.mod.references.in_cycle(obj.id, _offspring_keys):
        key = next(key for key in ("Spawns", "ExpireAnim", "BounceAnim") if obj[key])
        yield RUNAWAY.on(obj, key, f"{obj.name} leads to more of itself being thrown, so it need never die out.")
    for section, key in missing_for_water(debris):
        section = settings_with(obj, key).name if key == "Wake" else section
        if context.is_unset(section, key):
            message = f"{key} is unset, so the game crashes when debris ends in water."
            yield NO_SPLASH.on(context.mod.settings(section), key, message)
    yield from _check_life(obj, debris)
    yield from _check_effects(obj, debris)


def _crash(obj: GameObject, fault: Fault[None]) -> Finding:
    """Its fix is always a new value, because one that a later layer has reset may crash as well."""
    return reported(fault.of(obj), _FAULTS, fault.fix and set_to(obj, *fault.fix))


def _check_life(obj: GameObject, debris: Debris) -> Iterator[Finding]:
    if debris.voxel and debris.duration <= (_METEOR_HEAD_START if debris.meteor else 1):
        fate = "expires" if debris.duration <= 1 else "sometimes expires"
        yield NEVER_MOVES.on(obj, "Duration", f"With Duration={debris.duration} {obj.name} {fate} before it moves.")
    if not debris.voxel and not debris.playback.endless:
        message = f"{obj.name} vanishes in flight if its pictures run out before it lands."
        yield VANISHES.on(obj, "LoopCount", message, set_to(obj, "LoopCount", "-1"))


def _check_effects(obj: GameObject, debris: Debris) -> Iterator[Finding]:
    effects = debris.effects
    if effects.damage and effects.warhead and not effects.expire_anim:
        yield NO_BLAST.on(obj, "Damage", f"Without an ExpireAnim {obj.name} makes no blast at its end.")
    if effects.damage and not effects.warhead and not debris.voxel:
        yield NO_WARHEAD.on(obj, "Damage", f"Without a Warhead {obj.name} deals no damage when it lands.")
    check = HITS_WITHOUT_WARHEAD.under(obj.mod.profile) if debris.voxel and not effects.warhead else None
    if check and effects.damage and obj["DamageRadius"] > 0 and not lands_dead(debris):
        yield check.on(obj, "Damage", f"{obj.name} has no Warhead, so {check.game} crashes when it strikes infantry.")
    key = "BounceAnim" if effects.bounce_anim else "BounceSound" if effects.bounce_sound else None
    if key and (lands_dead(debris) or not _can_strike(debris)):
        message = f"{key} never plays: every landing on flat ground settles at Elasticity={debris.elasticity:g}."
        yield NEVER_STRIKES.on(obj, key, message)


@lru_cache(maxsize=512)
def _can_strike(debris: Debris) -> bool:
    """This is the only check that runs a simulation, so numpy is imported here."""
    from editor.simulation.debris.thresholds import can_strike_on_flat_ground

    return can_strike_on_flat_ground(debris)


def _offspring_keys(obj: GameObject) -> list[str]:
    """The keys that name what one thrown piece makes, on average at least once."""
    if not is_thrown(obj):
        return []
    spawns = obj["SpawnCount"] >= 2 and (obj.kind is Kind.ANIM or obj["IsMeteor"])
    return ["Spawns"] * spawns + ["ExpireAnim", "BounceAnim"]
