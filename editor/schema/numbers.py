"""How the engine reads numbers. A reader gives None for text that the engine ignores."""

import math
import re
import struct
from fractions import Fraction
from functools import lru_cache

from editor.units import LEPTONS_PER_CELL, TICKS_PER_MINUTE

_FLOAT32 = struct.Struct("f")
_FLOAT32_OVERFLOW = 3.4028235677973366e38
_LEADING_INTEGER = re.compile(r"[ \t-\r]*([+-]?)([0-9]+)")
_LEADING_HEX = re.compile(r"[ \t-\r]*([+-]?)(?:0[xX](?=[0-9a-fA-F]))?([0-9a-fA-F]+)")
DECIMAL = r"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
COMMA_DECIMAL = re.compile(r"[+-]?[0-9]*,[0-9]+%?")
WHOLE_DECIMAL = re.compile(rf"{DECIMAL} ?%?")
WHOLE_INTEGER = re.compile(r"[+-]?[0-9]+|\$[0-9a-fA-F]{1,8}|[0-9a-fA-F]{1,8}[hH]")
_LEADING_DECIMAL = re.compile(rf"[ \t-\r]*({DECIMAL})")


def float32(number: float) -> float:
    if abs(number) >= _FLOAT32_OVERFLOW:
        return math.copysign(math.inf, number)
    rounded: float = _FLOAT32.unpack(_FLOAT32.pack(number))[0]
    return rounded


def int32(number: float) -> int:
    """Truncate a float as the processor does: what does not fit becomes the lowest integer."""
    return int(number) if abs(number) < 1 << 31 else -(1 << 31)


def leading_integer(text: str) -> int:
    """The digits that the text starts with, or 0."""
    if len(text) < 10 and text.isascii() and text.isdigit():
        return int(text)
    found = _LEADING_INTEGER.match(text)
    return _wrapped(int(found[1] + found[2][-32:])) if found else 0  # Higher digits are multiples of 2**32.


def leading_decimal(text: str) -> float | None:
    found = _LEADING_DECIMAL.match(text)
    return float32(float(found[1])) if found else None


def read_integer(text: str) -> int | None:
    if text.startswith("$") or text.endswith(("h", "H")):
        found = _LEADING_HEX.match(text.removeprefix("$"))
        return _wrapped(int(found[1] + found[2], 16)) if found else None
    return leading_integer(text)


def read_checked_integer(text: str, *, decimal_dollar: bool) -> int | None:
    """An integer as the extensions read it: text with no digits is ignored."""
    if text.isascii() and text.isdigit():
        return leading_integer(text)
    if decimal_dollar and text.startswith("$"):
        text = text[1:]
    is_hex = text.startswith("$") or text.endswith(("h", "H"))
    return read_integer(text) if is_hex or _LEADING_INTEGER.match(text) else None


def read_share(text: str) -> float:
    """One entry of Verses, in single precision. A percentage loses its decimals."""
    return float32(leading_integer(text) / 100) if "%" in text else leading_decimal(text) or 0.0


def read_double_share(text: str) -> float:
    """One entry of Verses, in double precision. A percentage loses its decimals, and is rounded toward zero."""
    if "%" not in text:
        found = _LEADING_DECIMAL.match(text)
        return float(found[1]) if found else 0.0
    return _hundredths(leading_integer(text))


@lru_cache(maxsize=1024)
def _hundredths(percent: int) -> float:
    nearest = percent * 0.01
    return math.nextafter(nearest, 0) if abs(nearest) > abs(percent * Fraction(0.01)) else nearest


def read_float(text: str) -> float | None:
    number = leading_decimal(text)
    return number / 100 if number is not None and "%" in text else number


def read_distance(text: str) -> int | None:
    """Cells, stored as leptons."""
    cells = read_float(text)
    return None if cells is None or cells == -1 else int32(cells * LEPTONS_PER_CELL)


def read_speed(text: str) -> int | None:
    """0 to 100, stored as 0 to 255."""
    return stored_speed(read_integer(text))


def stored_speed(speed: float | None) -> int | None:
    return None if speed is None or speed == -1 else min(255, int(256 * max(0, min(speed, 100)) // 100))


def read_rate(text: str) -> int | None:
    """Pictures a minute, stored as ticks a picture."""
    rate = read_integer(text)
    if rate is None or rate == -1:
        return None
    return TICKS_PER_MINUTE // rate if rate > 0 else 0


def read_angle(text: str) -> int:
    """Degrees, stored as 256ths of a turn."""
    return int(256 * leading_integer(text) / 360)


def _wrapped(number: int) -> int:
    return (number + (1 << 31)) % (1 << 32) - (1 << 31)
