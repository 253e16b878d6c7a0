"""The odds of each outcome, from every possible launch or from a sample."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from editor.cancellation import Checkpoint
from editor.simulation.debris.flight import Endings, Fate, Flight
from editor.simulation.debris.launches import EXACT_LIMIT, all_launches
from editor.simulation.debris.parameters import Debris, Point
from editor.simulation.debris.surface import Floats, surface_of
from editor.simulation.terrain import BRIDGE_HEIGHT, MAP_CENTRE, Terrain


@dataclass(frozen=True, eq=False)
class Odds:
    """Shares are of all throws, from 0 to 1. Distances are horizontal, in leptons, from the origin to the end.

    A landing is a strike or a settle. `ends` (3, n) holds the last positions of the throws that were not cut off.
    """

    throws: int
    exact: bool
    shares: dict[Fate, float]
    strike_share: float
    landing_strike_share: float
    water_share: float
    mean_strikes: float
    mean_frames: float
    mean_distance: float
    distances: NDArray[np.float64]
    ends: Floats

    @property
    def p95_distance(self) -> float:
        return float(np.percentile(self.distances, 95))

    @property
    def timeout_share(self) -> float:
        return self.shares[Fate.TIMED_OUT]

    @property
    def cut_off_share(self) -> float:
        return self.shares[Fate.LEFT_MAP] + self.shares[Fate.TOO_LONG]


def odds(
    debris: Debris,
    terrain: Terrain,
    origin: Point = MAP_CENTRE,
    checkpoint: Checkpoint | None = None,
    most: int = EXACT_LIMIT,
) -> Odds:
    """Fly at most `most` throws. Raises Refusal for values that crash the game; `checkpoint` raises to cancel."""
    launches = all_launches(debris, origin, most)
    return odds_of(Flight(debris, terrain, launches).finish(checkpoint), debris, terrain, origin, launches.exact)


def odds_of(endings: Endings, debris: Debris, terrain: Terrain, origin: Point, exact: bool = False) -> Odds:
    throws = len(endings.fate)
    counts = np.bincount(endings.fate, minlength=len(Fate)).tolist()
    strikes = int(endings.strikes.sum())
    x, y = endings.state[:2].astype(np.float64)
    distance = np.sqrt((x - origin[0]) ** 2 + (y - origin[1]) ** 2)
    return Odds(
        throws=throws,
        exact=exact,
        shares={fate: counts[fate] / throws for fate in Fate if fate != Fate.FLYING},
        strike_share=int(np.count_nonzero(endings.strikes)) / throws,
        landing_strike_share=strikes / max(strikes + counts[Fate.SETTLED], 1),
        water_share=_wet_ends(debris, terrain, endings) / throws,
        mean_strikes=strikes / throws,
        mean_frames=float(endings.frames.mean()),
        mean_distance=float(distance.mean()),
        distances=distance,
        ends=endings.state[:3].compress(endings.fate < Fate.LEFT_MAP.value, axis=1),
    )


def _wet_ends(debris: Debris, terrain: Terrain, endings: Endings) -> int:
    surface = surface_of(terrain)
    if not surface.has_water:
        return 0
    cell, ground = surface.beneath(endings.state)
    # An animation that runs out of pictures vanishes without a splash.
    has_effects = endings.fate < (Fate.LEFT_MAP if debris.voxel else Fate.TIMED_OUT)
    return int(np.count_nonzero(has_effects & terrain.water.take(cell) & (endings.state[2] < ground + BRIDGE_HEIGHT)))
