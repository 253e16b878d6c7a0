"""Predicts a landing without simulating the flight. This needs no numpy."""

from editor.simulation.debris.crashes import crashes
from editor.simulation.debris.draws import METEOR_CUTS, upward_draws
from editor.simulation.debris.parameters import BURIAL_DEPTH, GRAVITY, Debris


def lands_dead(debris: Debris) -> bool:
    """With Elasticity=0 every landing on flat ground settles, unless the piece ends a frame too deep to be lifted."""
    fastest = abs(debris.min_z_velocity) + (0 if debris.meteor else upward_draws(debris))
    may_start_late = debris.voxel and debris.duration <= METEOR_CUTS
    starts_underground = debris.meteor and (debris.min_z_velocity > 0 or may_start_late)
    shallow = not starts_underground and fastest + 10 * GRAVITY < BURIAL_DEPTH
    return debris.elasticity == 0 and shallow and not crashes(debris)
