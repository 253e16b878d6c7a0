"""The words beside a number: its unit, and the same amount as a modder thinks of it."""

import math

from editor.mod.model import GameObject
from editor.schema.keys import NUMBERS, Key, ValueType
from editor.units import LEPTONS_PER_CELL, TICKS_PER_MINUTE


def unit_words(obj: GameObject, key: Key, frames_per_second: int) -> str:
    if key.type not in NUMBERS or key.unit == "×":  # Alone, the sign looks like a button.
        return ""
    value = obj[key]
    if value is None or value <= 0 or not math.isfinite(value) or key.type is ValueType.DISTANCE:
        return key.unit or ("cells" if key.type is ValueType.DISTANCE else "")
    if key.type is ValueType.RATE:
        return f"{_short(frames_per_second / value)} pictures/s"
    conversions = {
        "frames": (1 / frames_per_second, "s"),
        "minutes": (TICKS_PER_MINUTE / frames_per_second, "s"),
        "leptons": (1 / LEPTONS_PER_CELL, "cells"),
        "leptons/frame": (frames_per_second / LEPTONS_PER_CELL, "cells/s"),
    }
    if key.unit not in conversions:
        return key.unit
    factor, unit = conversions[key.unit]
    return f"{key.unit} · {_short(value * factor)} {unit}"


def _short(number: float) -> str:
    return f"{number:,.0f}" if 100 <= number < 1e9 else f"{number:.3g}" if number >= 10 else f"{number:.2g}"
