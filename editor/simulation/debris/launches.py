"""How pieces are thrown. Every random part of a launch is a whole-number draw, so the launches can be counted."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from editor.simulation.debris.crashes import refuse_crashes
from editor.simulation.debris.draws import METEOR_CUTS, sideways_draws, upward_draws
from editor.simulation.debris.parameters import Debris, Point

LAUNCH_HEIGHT = 10
ANIMATION_METEOR_FRAMES = 70
EXACT_LIMIT = 100_000
SAMPLE_SIZE = 40_000
FAN_SIZE = 100

# Stepping by powers of the root of x⁴ = x + 1 fills a cube evenly. The first throw is a brisk one to the east.
_FAN_STRIDE = 1.2207440846057596 ** -np.arange(1, 4)[:, None]
_FAN_FIRST = np.array([[0.87], [0.62], [0.5]])


@dataclass(frozen=True, eq=False)
class Launches:
    """Equally likely throws: `state` has the rows x, y, z, vx, vy, vz, and `life` is a voxel piece's in frames."""

    state: NDArray[np.float32]
    life: NDArray[np.int64]
    exact: bool = False

    def __len__(self) -> int:
        return len(self.life)


def draw_counts(debris: Debris) -> tuple[int, int, int]:
    """How many results each of the three draws has: east, south, and upward speed or a meteor's approach."""
    refuse_crashes(debris)
    return sideways_draws(debris), sideways_draws(debris), METEOR_CUTS if debris.meteor else upward_draws(debris)


def all_launches(debris: Debris, origin: Point, most: int = EXACT_LIMIT) -> Launches:
    """Every possible launch once if there are at most `most`, otherwise a seeded sample."""
    counts = draw_counts(debris)
    # A meteor's draws come in mirrored pairs that give the same launch, so the full odds afford twice as many.
    if math.prod(counts) <= (2 * most if debris.meteor and most == EXACT_LIMIT else most):
        return launches_from(debris, origin, np.indices(counts).reshape(3, -1), exact=True)
    return _spread(debris, origin, np.random.default_rng(0).random((3, min(most, SAMPLE_SIZE))))


def fan_launches(debris: Debris, origin: Point, size: int = FAN_SIZE) -> Launches:
    """An even spread, in which each throw keeps its place among the possible ones whatever the values are."""
    return _spread(debris, origin, (_FAN_FIRST + _FAN_STRIDE * np.arange(size)) % 1)


def one_launch(debris: Debris, position: list[float], velocity: list[float], duration_cut: int = 0) -> Launches:
    """A throw that is given, not drawn. `position` already includes LAUNCH_HEIGHT."""
    state = np.array([*position, *velocity], np.float32)[:, None]
    return Launches(state, np.array([debris.duration - (duration_cut if debris.meteor else 0)], np.int64))


def launches_from(debris: Debris, origin: Point, draws: NDArray[np.int64], exact: bool = False) -> Launches:
    """The throws that the draws (3, n) give."""
    state = np.empty((6, draws.shape[1]), np.float32)
    position, velocity, maths = state[:3], state[3:], debris.arithmetic
    life = np.full(draws.shape[1], debris.duration if debris.voxel else ANIMATION_METEOR_FRAMES, np.int64)
    with np.errstate(all="ignore"):
        position[:] = np.array(origin)[:, None]
        velocity[:2] = maths.single(draws[:2] - debris.max_xy_velocity)
        if debris.meteor:
            life -= draws[2]
            velocity[2] = debris.min_z_velocity
            velocity[:2, velocity[0] < -velocity[1]] *= -1  # Meteors always travel down the screen.
            position[:] = np.trunc(position - maths.working(life) * velocity)
        else:
            velocity[2] = maths.single(debris.min_z_velocity + draws[2])
            position[2] += LAUNCH_HEIGHT
    return Launches(state, life, exact)


def _spread(debris: Debris, origin: Point, fractions: NDArray[np.float64]) -> Launches:
    return launches_from(debris, origin, (fractions * np.array(draw_counts(debris))[:, None]).astype(np.int64))
