"""How an engine rounds, and where its roots and sines come from. This module must load without numpy."""

import math
import operator
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

Array: TypeAlias = Any  # A numpy array.
ENGINE_PI = 3.1415


class Arithmetic(NamedTuple):
    """The operations whose results differ between engines. The first five take numbers, and the next five arrays."""

    sqrt: Callable[[float], float]
    sin: Callable[[float], float]
    cos: Callable[[float], float]
    acos: Callable[[float], float]
    atan2: Callable[[float, float], float]
    roots: Callable[[Array], Array]
    single: Callable[[Array], Array]  # Rounds to single precision.
    working: Callable[[Array], Array]  # Converts to the precision in which intermediate results are held.
    add: Callable[[Array, Array], object]  # Adds to an array of singles in place.
    accumulate: Callable[[Array], object]  # Makes running sums along the last axis in place, rounding as `add` does.
    ramp_angles: Callable[[int, float], tuple[float, float, float]]  # By heading and tilt: the turn, tip and turn back.


NEAREST = Arithmetic(
    *(math.sqrt, math.sin, math.cos, math.acos, math.atan2),
    roots=lambda values: values**0.5,
    single=lambda values: values.astype("float32", copy=False),
    working=lambda values: values.astype("float32", copy=False),
    add=operator.iadd,
    accumulate=lambda values: values.cumsum(-1, out=values),
    ramp_angles=lambda heading, tilt: (heading * ENGINE_PI / 4, tilt, -heading * ENGINE_PI / 4),
)
ARITHMETICS = {"nearest": NEAREST}
