"""Arithmetic that rounds towards zero, made from arithmetic that rounds to nearest. This module needs no numpy."""

import math
from typing import Any, TypeAlias

Array: TypeAlias = Any  # A numpy array.
SINGLE_BITS, DOUBLE_BITS = 24, 53
_SINGLE_MASK = -(1 << DOUBLE_BITS - SINGLE_BITS)
_SPLITTER = 2.0**27 + 1


def chop(value: float, bits: int = SINGLE_BITS) -> float:
    """Keeps only the leading bits of a number."""
    return value - value % math.copysign(math.ulp(value) * 2.0 ** (DOUBLE_BITS - bits), value)


def plus(left: float, right: float) -> float:
    total = left + right
    # Taking away the larger term is exact, and so shows which way the sum was rounded.
    excess = (total - left - right) + (total - right - left)
    return math.nextafter(total, 0) if excess * total > 0 else total


def times(left: float, right: float) -> float:
    product = left * right
    return math.nextafter(product, 0) if _excess(product, left, right) * product > 0 else product


def over(dividend: float, divisor: float) -> float:
    quotient = dividend / divisor
    return math.nextafter(quotient, 0) if _excess(dividend, quotient, divisor) * dividend < 0 else quotient


def _excess(near: float, left: float, right: float) -> float:
    """How far `near` is above the exact product. This is Dekker's method, whose halves multiply without rounding."""
    left_high, right_high = left * _SPLITTER, right * _SPLITTER
    left_high -= left_high - left
    right_high -= right_high - right
    left_low, right_low = left - left_high, right - right_high
    return near - left_high * right_high - left_low * right_high - left_high * right_low - left_low * right_low


def chopped(values: Array, bits: int = SINGLE_BITS) -> Array:
    """`chop` for an array. The result is a new array of doubles."""
    doubles = values.astype("float64")
    pattern = doubles.view("int64")
    pattern &= -(1 << DOUBLE_BITS - bits)
    return doubles


def single(values: Array) -> Array:
    return chopped(values).astype("float32")


def add(singles: Array, amounts: Array) -> None:
    doubles = singles.astype("float64")
    doubles += amounts
    pattern = doubles.view("int64")
    pattern &= _SINGLE_MASK
    singles[...] = doubles


def nudge(singles: Array, amounts: Array) -> None:
    """A faster `add` for positive singles that are larger than the amounts: a sum that rounded up is stepped down."""
    totals = singles + amounts
    singles -= totals
    singles += amounts
    pattern = singles.view("int32")
    pattern >>= 31  # The sign of what the sum lost: -1 where it rounded up, and otherwise 0.
    pattern += totals.view("int32")


def accumulate(singles: Array) -> None:
    doubles = singles.T.astype("float64", order="C")
    rows = doubles.reshape(len(doubles), -1)
    patterns = rows.view("int64")
    mask = patterns[0] * 0 + _SINGLE_MASK  # An array is applied faster than a Python number.
    previous = rows[0]
    for row, pattern in zip(rows[1:], patterns[1:], strict=True):
        row += previous
        pattern &= mask
        previous = row
    singles[...] = doubles.T
