"""The roots and angles that the executable of 1999 looks up in tables. This module needs no numpy."""

import math
from functools import cache, lru_cache

from editor.simulation.towards_zero import Array, chop, chopped, plus, times

TURN = 8192  # The entries of the table of sines.
ROOT_BITS = 14
COSINE_STEPS = 2048
SLOPE_STEP, SLOPE_STEPS = 0.0244133547, 4097
RAMP_TILTS = 0, 486, 667
_HALF_ENTRIES_PER_RADIAN = 2607.594482421875  # 8192 / π in single precision.
_RIGHT_ANGLE = 1.5707963705062866  # π / 2 in single precision.
_ROOT_STEP = 2.0**39  # From a double's last bit to the last of ROOT_BITS.


def sqrt(value: float) -> float:
    return _root(value - value % (math.ulp(value) * _ROOT_STEP))


def magnitude(east: float, south: float, up: float) -> float:
    square = east * east + south * south + up * up
    last_bit = math.ulp(square)
    surplus = square % (last_bit * _ROOT_STEP)
    if surplus > 16 * last_bit:  # Rounding each term towards zero would lead to the same entry.
        return _root(square - surplus)
    return sqrt(plus(plus(times(east, east), times(south, south)), times(up, up)))


def roots(values: Array) -> Array:
    return chopped(chopped(values, ROOT_BITS) ** 0.5)


def sin(angle: float) -> float:
    return _sine(_entry(angle))


def cos(angle: float) -> float:
    return _sine(_entry(angle) + TURN // 4)


def acos(value: float) -> float:
    return math.pi / 2 - chop(math.asin(math.floor(value * COSINE_STEPS) / COSINE_STEPS))


def atan2(y: float, x: float) -> float:
    if not x:
        return math.copysign(_RIGHT_ANGLE, y) if y else 0.0
    steps = abs(y / x) / SLOPE_STEP
    angle = _arctangent(int(steps)) if steps < SLOPE_STEPS else _RIGHT_ANGLE
    if x < 0:
        angle = math.pi - angle
    return -angle if y < 0 else angle


def ramp_angles(heading: int, steepness: int) -> tuple[float, float, float]:
    """The turn back falls two entries short of undoing the turn."""
    turn = heading * TURN // 8
    return _angle(turn), _angle(RAMP_TILTS[steepness]), _angle((2 - turn) % TURN if turn else 0)


def _entry(angle: float) -> int:
    halves = int(angle * _HALF_ENTRIES_PER_RADIAN)
    entry = int(halves / 2) % TURN + halves % 2
    return entry - (entry == TURN)


def _angle(entry: int) -> float:
    """An angle that lies safely within an entry."""
    return (entry + 0.25) * math.tau / TURN


@lru_cache(maxsize=4096)
def _root(value: float) -> float:
    return chop(math.sqrt(value))


@cache
def _sine(entry: int) -> float:
    return chop(math.sin(math.tau * entry / TURN))


@cache
def _arctangent(steps: int) -> float:
    return chop(math.atan(steps * SLOPE_STEP))
