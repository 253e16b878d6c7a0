"""How an engine rounds, and where its roots and sines come from. This module must load without numpy."""

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass, replace

from editor.simulation import table_maths, towards_zero
from editor.simulation.towards_zero import Array

ENGINE_PI = 3.1415
RAMP_TILTS = 0.0, math.atan(104 / 256), math.atan(208 / (256 * math.sqrt(2)))


@dataclass(frozen=True, slots=True, eq=False)
class Arithmetic:
    """The operations whose results differ between engines, and the three rules that differ with them."""

    # These take numbers.
    plus: Callable[[float, float], float]
    times: Callable[[float, float], float]
    over: Callable[[float, float], float]
    sqrt: Callable[[float], float]
    magnitude: Callable[[float, float, float], float]  # The length of a vector.
    sin: Callable[[float], float]
    cos: Callable[[float], float]
    acos: Callable[[float], float]
    atan2: Callable[[float, float], float]
    ramp_angles: Callable[[int, int], tuple[float, float, float]]  # By heading and steepness: turn, tip and turn back.

    # These take arrays.
    roots: Callable[[Array], Array]
    single: Callable[[Array], Array]  # Rounds to single precision.
    working: Callable[[Array], Array]  # Converts to the precision in which intermediate results are held.
    add: Callable[[Array, Array], object]  # Adds to an array of singles in place.
    nudge: Callable[[Array, Array], object]  # The same, for positive singles and smaller amounts.
    accumulate: Callable[[Array], object]  # Makes running sums along the last axis in place, rounding as `add` does.

    default_pitch: int  # The direction code at which a shot leaves when nothing else aims it.
    fuse_counts_height: bool
    misreads_north_cliff: bool  # See `Terrain.cliff_mirror`.


NEAREST = Arithmetic(
    plus=operator.add,
    times=operator.mul,
    over=operator.truediv,
    sqrt=math.sqrt,
    magnitude=lambda east, south, up: math.sqrt(east * east + south * south + up * up),
    sin=math.sin,
    cos=math.cos,
    acos=math.acos,
    atan2=math.atan2,
    ramp_angles=lambda heading, steepness: (heading * ENGINE_PI / 4, RAMP_TILTS[steepness], -heading * ENGINE_PI / 4),
    roots=lambda values: values**0.5,
    single=lambda values: values.astype("float32", copy=False),
    working=lambda values: values.astype("float32", copy=False),
    add=operator.iadd,
    nudge=operator.iadd,
    accumulate=lambda values: values.cumsum(-1, out=values),
    default_pitch=16128,  # 1.4° upward.
    fuse_counts_height=True,
    misreads_north_cliff=False,
)
TOWARDS_ZERO = Arithmetic(
    plus=towards_zero.plus,
    times=towards_zero.times,
    over=towards_zero.over,
    sqrt=table_maths.sqrt,
    magnitude=table_maths.magnitude,
    sin=table_maths.sin,
    cos=table_maths.cos,
    acos=table_maths.acos,
    atan2=table_maths.atan2,
    ramp_angles=table_maths.ramp_angles,
    roots=table_maths.roots,
    single=towards_zero.single,
    working=lambda values: values.astype("float64", copy=False),
    add=towards_zero.add,
    nudge=towards_zero.nudge,
    accumulate=towards_zero.accumulate,
    default_pitch=16383,  # Level.
    fuse_counts_height=False,
    misreads_north_cliff=True,
)
ARITHMETICS = {
    "nearest": NEAREST,
    "towards-zero": TOWARDS_ZERO,
    "towards-zero-mended": replace(TOWARDS_ZERO, fuse_counts_height=True, misreads_north_cliff=False),
}
