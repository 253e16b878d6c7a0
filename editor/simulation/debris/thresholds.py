"""Which Elasticity makes a landing strike, and so play BounceAnim."""

from bisect import bisect_left
from dataclasses import dataclass, replace

import numpy as np

from editor.cancellation import Checkpoint
from editor.simulation.debris.crashes import crashes
from editor.simulation.debris.flight import Fate, Flight
from editor.simulation.debris.launches import all_launches, draw_counts, launches_from
from editor.simulation.debris.parameters import SETTLE_THRESHOLD, Debris, Point
from editor.simulation.debris.settling import lands_dead
from editor.simulation.debris.step import remaining_motion
from editor.simulation.debris.surface import surface_of
from editor.simulation.terrain import MAP_CENTRE, Terrain

STEPS_PER_UNIT = 10_000  # Thresholds are given to four decimals, rounded up, so that typing one has the effect.
HIGHEST_ELASTICITY = 100
_MOST_UPWARD_SPEEDS = 200


@dataclass(frozen=True)
class StrikeRange:
    """Landings start to strike at Elasticity `starts`. From `levels_off` up, `top_share` of them do."""

    starts: float
    levels_off: float
    top_share: float
    exact: bool


def strike_range(
    debris: Debris, terrain: Terrain, origin: Point = MAP_CENTRE, checkpoint: Checkpoint | None = None
) -> StrikeRange | None:
    """The range of a thrown animation. It is None for voxel debris, and when no Elasticity makes a landing strike.

    An animation ends at its first contact, so one flight serves for every Elasticity: only the rebound is scaled.
    """
    if debris.voxel:
        return None
    launches = all_launches(debris, origin)
    endings = Flight(replace(debris, elasticity=1.0), terrain, launches).finish(checkpoint)
    state, surface = endings.state.compress(endings.ended_touching, axis=1), surface_of(terrain)
    maths = debris.arithmetic
    height = surface.height(maths.working(state[2]), surface.beneath(state))

    def strikes(step: int) -> int:
        if checkpoint:
            checkpoint()
        with np.errstate(all="ignore"):
            velocity = maths.single(maths.working(state[3:]) * maths.single(np.array([step / STEPS_PER_UNIT])))
            motion = remaining_motion(velocity, height, maths)
        return int(np.count_nonzero(motion >= SETTLE_THRESHOLD))

    steps = range(HIGHEST_ELASTICITY * STEPS_PER_UNIT + 1)
    most = strikes(steps[-1])
    if most == 0:
        return None
    starts, levels_off = (bisect_left(steps, wanted, key=strikes) / STEPS_PER_UNIT for wanted in (1, most))
    landings = int(np.count_nonzero((endings.fate == Fate.STRUCK) | (endings.fate == Fate.SETTLED)))
    return StrikeRange(starts, levels_off, most / landings, launches.exact)


def can_strike_on_flat_ground(debris: Debris) -> bool:
    """False only when it is certain that no landing strikes; a flight that is cut off, or crashes, gives True.

    Sideways speed adds to the remaining motion and leaves the fall alone, so only the fastest throws need flying.
    """
    if crashes(debris):
        return True
    sideways, _, upward = draw_counts(debris)
    if lands_dead(debris):
        return False
    if upward > _MOST_UPWARD_SPEEDS:
        return True
    draws = np.zeros((3, upward), np.int64)
    draws[:2] = max(0, sideways - 1, key=lambda draw: abs(draw - debris.max_xy_velocity))
    draws[2] = np.arange(upward)
    # A settle ends the flight, so the first landing decides. Water makes voxel debris stop there too.
    sea = Terrain.from_patches([{"x": [0, 127], "y": [0, 127], "water": True}])
    endings = Flight(debris, sea, launches_from(debris, MAP_CENTRE, draws)).finish()
    return bool(endings.strikes.any() or (endings.fate >= Fate.LEFT_MAP).any())
