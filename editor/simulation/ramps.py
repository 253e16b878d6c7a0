"""The engine's 21 ramp shapes: how high each is within its cell, and how a velocity rebounds from it."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from editor.simulation.arithmetic import NEAREST, Arithmetic

GENTLE, STEEP = 1, 2


class Ramp(NamedTuple):
    """Within a cell the ground climbs by ``start + east * x + south * y`` 256ths of a level, from 0 to ``cap``.

    A rebound ignores that shape: it uses a plane turned by ``heading`` eighths of a circle and tipped by its steepness.
    """

    description: str
    start: int
    east: int
    south: int
    cap: int
    heading: int = 0
    steepness: int = 0


RAMPS = (
    Ramp("flat", 0, 0, 0, 0),
    Ramp("rises to the east", 0, 1, 0, 256, 6, STEEP),
    Ramp("rises to the south", 0, 0, 1, 256, 4, STEEP),
    Ramp("rises to the west", 256, -1, 0, 256, 2, STEEP),
    Ramp("rises to the north", 256, 0, -1, 256, 0, STEEP),
    Ramp("south-east corner up", -256, 1, 1, 256, 5, GENTLE),
    Ramp("south-west corner up", 0, -1, 1, 256, 3, GENTLE),
    Ramp("north-west corner up", 256, -1, -1, 256, 1, GENTLE),
    Ramp("north-east corner up", 0, 1, -1, 256, 7, GENTLE),
    Ramp("north-west corner down", 0, 1, 1, 256, 5, GENTLE),
    Ramp("north-east corner down", 256, -1, 1, 256, 3, GENTLE),
    Ramp("south-east corner down", 512, -1, -1, 256, 1, GENTLE),
    Ramp("south-west corner down", 256, 1, -1, 256, 7, GENTLE),
    Ramp("two levels up to the south-east", 0, 1, 1, 512, 5, STEEP),
    Ramp("two levels up to the south-west", 256, -1, 1, 512, 3, STEEP),
    Ramp("two levels up to the north-west", 512, -1, -1, 512, 1, STEEP),
    Ramp("two levels up to the north-east", 256, 1, -1, 512, 7, STEEP),
    *[Ramp("flat at half a level", 128, 0, 0, 128)] * 4,
)

_SHAPES = np.array([(ramp.start, ramp.east, ramp.south, ramp.cap) for ramp in RAMPS], np.int32).T.copy()


def ramp_heights(ramp: NDArray[np.integer], x: NDArray[np.int32], y: NDArray[np.int32]) -> NDArray[np.int32]:
    """Leptons that each ramp adds to its cell's level at the whole map position (x, y)."""
    start, east, south, cap = _SHAPES.take(ramp, axis=1)
    climb: NDArray[np.int32] = np.minimum(np.maximum(start + east * (x & 255) + south * (y & 255), 0), cap)
    return 13 * climb >> 5


@cache
def height_map(ramp: int) -> NDArray[np.uint8]:
    """`ramp_heights` for every point of a cell, row after row."""
    along = np.arange(256, dtype=np.int32)
    return ramp_heights(np.array([[ramp]]), along, along[:, None]).astype(np.uint8).ravel()


def ramp_height(ramp: int, x: int, y: int) -> int:
    """The same as `ramp_heights` for one point, without the cost of numpy."""
    shape = RAMPS[ramp]
    return 13 * min(max(shape.start + shape.east * (x & 255) + shape.south * (y & 255), 0), shape.cap) >> 5


def _slope_matrix(ramp: Ramp, maths: Arithmetic) -> NDArray[np.float64]:
    def rounded(values: ArrayLike) -> NDArray[np.float64]:
        return np.asarray(maths.single(np.asarray(values)), np.float64)

    angles = rounded(maths.ramp_angles(ramp.heading, ramp.steepness))
    turn, (cos, sin), back = ((maths.cos(angle), maths.sin(angle)) for angle in angles)
    first, last = (rounded([[cos, -sin, 0.0], [sin, cos, 0.0], [0.0, 0.0, 1.0]]) for cos, sin in (turn, back))
    middle = rounded([[1.0, 0.0, 0.0], [0.0, cos, -sin], [0.0, sin, cos]])
    return rounded(np.matmul(rounded(np.matmul(first, middle)), last))


@cache
def _slope_matrices(maths: Arithmetic) -> NDArray[np.floating]:
    """The engine's rotation of each ramp, indexed [row, column, ramp]. Its y axis points north."""
    return np.asarray(maths.working(np.stack([_slope_matrix(ramp, maths) for ramp in RAMPS], axis=-1)))


def slope_rebound(
    velocity: ArrayLike, ramp: ArrayLike, elasticity: float, maths: Arithmetic = NEAREST
) -> NDArray[np.float32]:
    """The velocity after a rebound, to the last bit: shape (3,) with one ramp, or (3, n) with n ramps.

    It is mirrored even when it already points away from the surface. Every sum is written out, because the engine
    adds the products from left to right.
    """
    matrix, single = _slope_matrices(maths).take(np.asarray(ramp), axis=2), maths.single
    east, south, up = single(np.asarray(velocity))
    local = maths.working(single(matrix[0] * east - matrix[1] * south + matrix[2] * up))
    x, y, z = single(local * single(np.asarray(elasticity)))
    rebound: NDArray[np.float32] = single(matrix[:, 0] * x + matrix[:, 1] * y - matrix[:, 2] * z)
    rebound[1] *= -1
    return rebound
