"""The words beside a number: its unit, and the same amount as a modder thinks of it."""

import math

from editor.mod.model import GameObject
from editor.mod.named_numbers import named_numbers
from editor.schema.keys import NUMBERS, Key, ValueType
from editor.schema.kinds import Kind
from editor.units import LEPTONS_PER_CELL, TICKS_PER_MINUTE

_CLOCK_TICK = 0.016  # Seconds. The game's clock keeps this pace at any game speed.
# What Normalized makes of a delay of 1 to 4 frames, for game speeds 0 to 6.
_SHORT_DELAYS = {
    1: (2, 2, 1, 1, 1, 1, 1),
    2: (3, 3, 3, 2, 2, 2, 1),
    3: (5, 4, 4, 3, 3, 2, 2),
    4: (7, 6, 5, 4, 4, 4, 3),
}


def unit_words(obj: GameObject, key: Key, frames_per_second: float) -> str:
    if key.type not in NUMBERS or key.unit == "×":  # Alone, the sign looks like a button.
        return ""
    value = obj[key]
    if key.choices.are_numbers:
        return named_numbers(obj.mod, key).get(obj.as_read(key), "none of the named choices" if obj.text(key) else "")
    if value is None or value <= 0 or not math.isfinite(value) or key.type is ValueType.DISTANCE:
        return key.unit or ("cells" if key.type is ValueType.DISTANCE else "")
    if key.type is ValueType.RATE:
        return f"{_short(frames_per_second / _frames_per_picture(obj, value, frames_per_second))} pictures/s"
    conversions = {
        "frames": (1 / frames_per_second, "s"),
        "game seconds": (TICKS_PER_MINUTE / 60 / frames_per_second, "s"),
        "minutes": (TICKS_PER_MINUTE / frames_per_second, "s"),
        "clock ticks": (_CLOCK_TICK, "s"),
        "quarter minutes": (TICKS_PER_MINUTE * _CLOCK_TICK, "s"),
        "leptons": (1 / LEPTONS_PER_CELL, "cells"),
        "leptons/frame": (frames_per_second / LEPTONS_PER_CELL, "cells/s"),
        "leptons/frame²": (frames_per_second**2 / LEPTONS_PER_CELL, "cells/s²"),
    }
    if key.unit not in conversions:
        return key.unit
    factor, unit = conversions[key.unit]
    return f"{key.unit} · {_short(value * factor)} {unit}"


def _frames_per_picture(obj: GameObject, delay: int, frames_per_second: float) -> int:
    """An animation with Normalized holds each picture for more frames at a faster game speed."""
    if obj.kind is not Kind.ANIM or not obj["Normalized"]:
        return delay
    rates = obj.mod.profile.game_speeds.frames_per_second
    game_speed = min(rates, key=lambda speed: abs(rates[speed] - frames_per_second))
    return _SHORT_DELAYS[delay][game_speed] if delay in _SHORT_DELAYS else 8 * delay // (game_speed + 1)


def _short(number: float) -> str:
    return f"{number:,.0f}" if 100 <= number < 1e9 else f"{number:.3g}" if number >= 10 else f"{number:.2g}"
