"""The sizes of the random draws of a launch. The engine takes a remainder by each, so a size of 0 crashes the game."""

import math

from editor.simulation.arithmetic import ENGINE_PI
from editor.simulation.debris.parameters import ANIMATION_MAX_Z_VELOCITY, Debris
from editor.simulation.integers import truncate

METEOR_CUTS = 20
ENGINE_RADIANS_PER_DEGREE = ENGINE_PI / 180


def _size(span: float) -> int:
    return 1 if math.isnan(span) else abs(truncate(span))


def sideways_draws(debris: Debris) -> int:
    return _size(2 * debris.max_xy_velocity)


def upward_draws(debris: Debris) -> int:
    highest = debris.max_z_velocity if debris.voxel else ANIMATION_MAX_Z_VELOCITY
    return _size(highest - debris.min_z_velocity + 1)


def tumble_draws(debris: Debris) -> int:
    slowest, fastest = debris.min_angular_velocity, debris.max_angular_velocity
    return _size(fastest * ENGINE_RADIANS_PER_DEGREE - slowest * ENGINE_RADIANS_PER_DEGREE + 1)


def tumble_range(debris: Debris) -> tuple[float, float]:
    """The lowest and highest degrees a frame of a voxel piece. It is drawn in whole radians, so they seldom differ."""
    slowest = debris.min_angular_velocity
    return slowest, slowest + max(tumble_draws(debris) - 1, 0) / ENGINE_RADIANS_PER_DEGREE
