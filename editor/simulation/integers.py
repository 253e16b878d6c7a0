"""The engine's whole-number arithmetic, made safe for any value that can be typed."""

from editor.simulation.arithmetic import NEAREST, Arithmetic

LARGEST = 2**31 - 1
_OVERSHOOT = 1.2


def truncate(value: float) -> int:
    """Drop the fraction. What does not fit 32 bits is undefined in the engine; here it saturates, and NaN is 0."""
    if -LARGEST <= value <= LARGEST:
        return int(value)
    return LARGEST if value > 0 else -LARGEST if value < 0 else 0


def divide(dividend: int, divisor: int) -> int:
    """Divide as C does, rounding towards zero."""
    quotient = abs(dividend) // abs(divisor)
    return quotient if (dividend < 0) == (divisor < 0) else -quotient


def ballistic_speed(range_in_leptons: int, gravity: float, maths: Arithmetic) -> int:
    """The speed that carries a shell a little past its weapon's range."""
    return truncate(maths.sqrt(max(0.0, maths.times(range_in_leptons * gravity, _OVERSHOOT))))


def length(east: float, south: float, up: float = 0, maths: Arithmetic = NEAREST) -> int:
    return int(maths.sqrt(east * east + south * south + up * up))


def distance(start: tuple[int, int, int], end: tuple[int, int, int], maths: Arithmetic = NEAREST) -> int:
    return length(end[0] - start[0], end[1] - start[1], end[2] - start[2], maths)


def ground_distance(start: tuple[int, int, int], end: tuple[int, int, int], maths: Arithmetic = NEAREST) -> int:
    return length(end[0] - start[0], end[1] - start[1], 0, maths)
