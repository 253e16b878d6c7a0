"""Turns a mod's animations and a warhead's explosions into the inputs of the simulation."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace

from editor.artwork.files import frame_count, has_artwork, peak_frame
from editor.games.quirks import Quirk
from editor.mod.model import GameObject, Mod
from editor.parameters.debris import is_thrown, playback_of
from editor.parameters.physics import has_later_physics, value_or
from editor.schema.kinds import Kind
from editor.simulation.animation_life import USUAL_GAME_SPEED, Animation, Animations
from editor.simulation.explosions import Explosions
from editor.units import TICKS_PER_MINUTE

ASSUMED_PICTURES = 10  # The length given to an animation whose file is missing.
MOST_TYPES = 40  # A chain of Next can be as long as the file.

Measure = Callable[[GameObject], tuple[int, int] | None]
"""Gives the number of an animation's pictures and which is the largest, or None if they are unknown."""


def measure_file(anim: GameObject) -> tuple[int, int] | None:
    count = frame_count(anim) if has_artwork(anim) else None
    return (count, peak_frame(anim)) if count else None


def animations_of(
    mod: Mod, *names: str, game_speed: int = USUAL_GAME_SPEED, measure: Measure = measure_file
) -> Animations:
    """The named animations and all that they lead to. A name that is no animation is left out of `types`."""
    settings = mod.settings("AudioVisual")
    lights_fires = mod.profile.has(Quirk.ANIMATIONS_LIGHT_FIRES)
    small, large = fires = (settings["SmallFire"], settings["LargeFire"]) if lights_fires else (None, None)
    types: dict[str, Animation] = {}
    waiting = deque[str | None](dict.fromkeys(names))
    most = len(waiting) + MOST_TYPES
    while waiting and len(types) < most:
        name = waiting.popleft()
        if name and name not in types and (obj := mod.object(Kind.ANIM, name)):
            anim = types[name] = animation_of(obj, measure)
            waiting += [anim.next, anim.trailer, *fires[: 2 if anim.flamer else anim.scorch]]
    return Animations(types, small, large, mod.profile.has(Quirk.NEXT_DOUBLES_START), game_speed)


def animation_of(anim: GameObject, measure: Measure = measure_file) -> Animation:
    measured = measure(anim)
    pictures, peak = measured or (ASSUMED_PICTURES, 0)
    fastest, slowest = (TICKS_PER_MINUTE // rate if rate > 0 else 0 for rate in anim["RandomRate"])
    warhead = "C4Warhead" if anim.name.upper() == "INVISO" else "FlameDamage2"
    return Animation(
        anim.name,
        replace(playback_of(anim), pictures=pictures),
        peak,
        has_file=measured is not None,
        random_delays=(fastest, slowest),
        normalized=anim["Normalized"],
        loop_pause=anim["RandomLoopDelay"],
        next=anim["Next"],
        trailer=anim["TrailerAnim"],
        trailer_separation=anim["TrailerSeperation"],
        thrown=is_thrown(anim),
        damage=anim["Damage"],
        warhead=anim.mod.settings("CombatDamage")[warhead] if anim["Damage"] else None,
        sound=anim["Report"] or (anim["StartSound"] if has_later_physics(anim) else None),
        scorch=anim["Scorch"],
        crater=anim["Crater"],
        flamer=anim["Flamer"],
        fades=anim["Translucent"],
        translucency=anim["Translucency"],
    )


def explosions_of(warhead: GameObject | None) -> Explosions:
    if warhead is None:
        return Explosions()
    splashes = value_or(warhead, "SplashList", warhead.mod.settings("CombatDamage")["SplashList"])
    return Explosions(warhead["AnimList"], splashes if warhead["Conventional"] else None, warhead["EMEffect"])
