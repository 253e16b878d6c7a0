"""What a piece of debris can touch. A feature that the terrain lacks costs nothing."""

from functools import lru_cache
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from editor.simulation.bounds import bounded
from editor.simulation.ramps import height_map
from editor.simulation.terrain import (
    BRIDGE_HEIGHT,
    CLIFF_LEVELS,
    LEPTONS_PER_LEVEL,
    MAP_LEPTONS,
    OBSTACLE_HEIGHT,
    Terrain,
    cell_index,
)

HEIGHT_LIMIT = 2**20  # Not the engine's: a flight beyond it is cut off, like one that leaves the map.

Floats = NDArray[np.float32]
Mask = NDArray[np.bool_]
Indices = NDArray[np.intp]
_Entry = TypeVar("_Entry", bound=np.generic)

_LOWEST = np.array([[0], [0], [-HEIGHT_LIMIT]], np.float32)
_HIGHEST = np.array([[MAP_LEPTONS - 1], [MAP_LEPTONS - 1], [HEIGHT_LIMIT]], np.float32)
_EDGE_BITS = np.float32(MAP_LEPTONS).view(np.uint32)
_largest = np.maximum.reduce  # The method `max` gets there through Python.
NOTHING: Indices = np.empty(0, np.intp)


class Beneath(NamedTuple):
    """The cell and the ground height under each piece."""

    cell: Indices
    ground: Floats

    def take(self, pieces: Indices) -> "Beneath":
        return Beneath(self.cell.take(pieces), self.ground.take(pieces))


class Surface:
    """A terrain's flat look-up tables. Positions are arrays whose first rows are x, y and z."""

    def __init__(self, terrain: Terrain) -> None:
        self.terrain = terrain
        self.has_ramps = bool(terrain.ramp.any())
        self.has_bridges = bool(terrain.bridge.any())
        self.has_obstacles = bool(terrain.obstacle.any())
        self.has_water = bool(terrain.water.any())
        relief = int(np.ptp(terrain.level))
        self.has_cliffs = relief >= CLIFF_LEVELS
        self._floor = (terrain.level * LEPTONS_PER_LEVEL).astype(np.float32)
        self._obstacles = terrain.obstacle * np.float32(OBSTACLE_HEIGHT)
        self._tops = self._floor + self._obstacles
        self._level = not (relief or self.has_ramps)
        self._featureless = self._level and not (self.has_bridges or self.has_obstacles or self.has_water)
        if self.has_ramps:
            ramps = np.bincount(terrain.ramp.ravel()).nonzero()[0]
            self._sloped = terrain.ramp != 0
            self._ramp_heights = np.concatenate([height_map(ramp) for ramp in ramps.tolist()])
            self._ramp_starts = np.searchsorted(ramps, terrain.ramp) << 16

    def cells(self, position: Floats) -> Indices:
        """The cell of each piece. On featureless ground any one cell stands for them all."""
        if self._featureless:
            return np.zeros(position.shape[1], np.intp)
        whole = position[:2].astype(np.int32)
        return cell_index(whole[0], whole[1])

    def beneath(self, position: Floats) -> Beneath:
        cell = self.cells(position)
        if self._level:
            return Beneath(cell, np.full(len(cell), self._floor[0, 0]))
        ground = _look_up(self._floor, cell)
        if self.has_ramps and len(sloped := _look_up(self._sloped, cell).nonzero()[0]):
            within = position[:2].take(sloped, axis=1).astype(np.int32)
            within &= 255
            place = self._ramp_starts.take(cell.take(sloped)) + ((within[1] << 8) + within[0])
            ground[sloped] = ground.take(sloped) + self._ramp_heights.take(place)
        return Beneath(cell, ground)

    def crosses_deck(self, before: Floats, left: Indices, after: Floats, beneath: Beneath) -> Indices:
        """The pieces that passed through a bridge's deck, up or down, in the cell that they left or entered."""
        if not self.has_bridges:
            return NOTHING
        deck = (self._floor[0, 0] if self._level else beneath.ground) + BRIDGE_HEIGHT
        crossing: Indices = ((before[2] < deck) != (after[2] < deck)).nonzero()[0]
        if not len(crossing):
            return NOTHING
        bridge = self.terrain.bridge
        return crossing.compress(bridge.take(beneath.cell.take(crossing)) | bridge.take(left.take(crossing)))

    def touches(self, position: Floats, beneath: Beneath) -> Mask:
        """Whether each piece is in the ground, a building or a wall."""
        cell, top = beneath
        if self.has_obstacles:
            top = top + _look_up(self._obstacles, cell) if self.has_ramps else _look_up(self._tops, cell)
        touching: Mask = position[2] < top
        return touching

    def height(self, z: Floats, beneath: Beneath) -> Floats:
        """The height above the ground, or above the deck for a piece that is over a bridge. It is as precise as `z`."""
        height: Floats = z - beneath.ground
        if self.has_bridges:
            height -= (self.terrain.bridge.take(beneath.cell) & (height >= BRIDGE_HEIGHT)) * np.float32(BRIDGE_HEIGHT)
        return height


@lru_cache(maxsize=8)
def surface_of(terrain: Terrain) -> Surface:
    return Surface(terrain)


def _look_up(table: NDArray[_Entry], cell: Indices) -> NDArray[_Entry]:
    return table.take(cell, mode="wrap")  # Every cell is on the map, and this mode is the fastest.


def confine(state: Floats) -> Indices:
    """Move the pieces that left the map back to its edge, and return them. A nan counts as having left."""
    across, up = state[:2], state[2]
    # Read as unsigned, the bits of a negative number or a nan are larger than those of any position on the map.
    if _largest(across.view(np.uint32), None) < _EDGE_BITS and _largest(np.abs(up)) <= HEIGHT_LIMIT:
        return NOTHING
    inside = ((across > -1) & (across < MAP_LEPTONS)).all(axis=0) & (np.abs(up) <= HEIGHT_LIMIT)
    lost = np.flatnonzero(~inside)
    state[:3, lost] = bounded(state[:3, lost], _LOWEST, _HIGHEST)
    return lost
