"""The ground as flying objects see it. Lengths are in leptons: x runs east, y south and z up."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import TypeGuard, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from editor.errors import Refusal
from editor.simulation.bounds import bounded
from editor.simulation.ramps import RAMPS, ramp_height, ramp_heights
from editor.units import LEPTONS_PER_CELL

LEPTONS_PER_LEVEL = 104
BRIDGE_HEIGHT = 416
UNDER_DECK = 20  # What strikes a deck from below is put this far under it.
OBSTACLE_HEIGHT = 150
CLIFF_LEVELS = 2
MAP_CELLS = 128
MAP_LEPTONS = MAP_CELLS * LEPTONS_PER_CELL
MAP_CENTRE = (16512, 16512, 0)  # The middle of cell (64, 64).
MAX_LEVEL = 127  # The engine keeps a cell's level in a signed byte.
MAX_PATCHES = 100_000
CELL_PIXELS = (48, 24)
PIXELS_PER_LEPTON_UP = math.sin(math.pi / 3) * CELL_PIXELS[0] / (LEPTONS_PER_CELL * math.sqrt(2))
EXTRA_PIXEL_HEIGHT = 936

Cell = tuple[int, int]

FLAGS = ("water", "bridge", "building", "wall", "cliff")
FIELDS = ("level", "ramp", *FLAGS)
_HIGHEST = {"level": MAX_LEVEL, "ramp": len(RAMPS) - 1}

Patch = Mapping[str, object]
_Scalar = TypeVar("_Scalar", bound=np.generic)


def _field(name: str, dtype: type[_Scalar]) -> "cached_property[NDArray[_Scalar]]":
    return cached_property(lambda terrain: _read_only(terrain._layers[FIELDS.index(name)].astype(dtype)))


@dataclass(frozen=True)
class Terrain:
    """An immutable, hashable map; `Terrain()` is flat and dry. Each field is a read-only array indexed [y, x] in cells.

    Look-ups take whole positions. Off the map, they answer for the nearest cell.
    """

    _cells: bytes = bytes(len(FIELDS) * MAP_CELLS * MAP_CELLS)

    level, ramp = _field("level", np.int32), _field("ramp", np.int32)
    water, building, wall = _field("water", np.bool_), _field("building", np.bool_), _field("wall", np.bool_)
    bridge = _field("bridge", np.bool_)  # High bridges, whose deck is BRIDGE_HEIGHT above the ground.
    cliff = _field("cliff", np.bool_)  # Destroyable cliff tiles. Debris is turned back by a step in `level` instead.

    def __repr__(self) -> str:
        return f"Terrain.from_patches({self.to_patches()})"

    @staticmethod
    def from_patches(patches: object) -> "Terrain":
        """Read a list such as ``[{"x": [66, 127], "y": [0, 127], "level": 4}]``, as it comes from a scene file."""
        if not isinstance(patches, list | tuple):
            raise Refusal("The terrain must be a list of patches.")
        return Terrain().patched(patches)

    def patched(self, patches: Sequence[object]) -> "Terrain":
        """A copy with the patches laid over it. Ranges are inclusive, and a patch sets only the fields it names."""
        if len(patches) > MAX_PATCHES:
            raise Refusal(f"The terrain has {len(patches):,} patches; the limit is {MAX_PATCHES:,}.")
        layers = self._layers.copy()
        for number, patch in enumerate(patches, 1):
            _lay_patch(layers, patch, f"Terrain patch {number}")
        return Terrain(layers.tobytes())

    def to_patches(self) -> list[dict[str, object]]:
        """A short list of patches that gives this terrain back."""
        patches: dict[tuple[int, int, int, int], dict[str, object]] = {}
        for name, layer in zip(FIELDS, self._layers, strict=True):
            for west, east, north, south, value in _rectangles(layer):
                patch = patches.setdefault((west, east, north, south), {"x": [west, east], "y": [north, south]})
                patch[name] = True if name in FLAGS else value
        return list(patches.values())

    @cached_property
    def _layers(self) -> NDArray[np.int8]:
        return np.frombuffer(self._cells, np.int8).reshape(len(FIELDS), MAP_CELLS, MAP_CELLS)

    @cached_property
    def obstacle(self) -> NDArray[np.bool_]:
        return _read_only(self.building | self.wall)

    @cached_property
    def highest(self) -> int:
        """No ground and no deck is above this. A ramp climbs two levels at the most.

        For what leaves a bridge's cell, the engine measures the deck from the ground of the next cell, however high.
        """
        return int(LEPTONS_PER_LEVEL * (self.level + 2 * (self.ramp > 0)).max() + BRIDGE_HEIGHT * self.bridge.any())

    def ground(self, x: ArrayLike, y: ArrayLike) -> NDArray[np.int32]:
        """The ground height under each point. Water, bridges, buildings and walls do not alter it."""
        east, south = _onto_map(x), _onto_map(y)
        cell = cell_index(east, south)
        return LEPTONS_PER_LEVEL * self.level.take(cell) + ramp_heights(self.ramp.take(cell), east, south)

    def ground_at(self, x: int, y: int) -> int:
        """The same as `ground` for one whole point, without the cost of numpy."""
        if not on_map(x, y):
            x, y = min(max(x, 0), MAP_LEPTONS - 1), min(max(y, 0), MAP_LEPTONS - 1)
        cell = (y >> 8) * MAP_CELLS + (x >> 8)
        ramp = self._cells[MAP_CELLS * MAP_CELLS + cell]
        return LEPTONS_PER_LEVEL * self._cells[cell] + (ramp_height(ramp, x, y) if ramp else 0)

    def cliff_mirror(
        self, velocity: NDArray[np.float32], left: NDArray[np.intp], entered: NDArray[np.intp], misreads: bool = False
    ) -> NDArray[np.float32]:
        """Velocities (3, n) turned back by the cliff between two cells, each given by its `cell_index`.

        The engine defines only steps to the east, south, south-east and south-west; the rest follow by symmetry.
        One that `misreads` turns a north-west step with only the north cell high into (vz, 1, 0).
        """
        row, column = np.divmod(left, MAP_CELLS)
        east, south = np.sign(entered % MAP_CELLS - column), np.sign(entered // MAP_CELLS - row)
        # On a south-west or north-east step the engine examines the two cells behind the piece, not those ahead.
        ahead = east * south
        high = self.level.take(left) + CLIFF_LEVELS
        beside = self.level[row, np.clip(column + ahead * east, 0, MAP_CELLS - 1)] >= high
        along = self.level[np.clip(row + ahead * south, 0, MAP_CELLS - 1), column] >= high
        corner = (ahead != 0) & (beside == along)
        turns_x = np.where(ahead == 0, south == 0, beside == (ahead > 0))
        x, y, z = velocity
        mirrored_x = np.where(corner, -ahead * y, np.where(turns_x, -x, x))
        mirrored_y = np.where(corner, -ahead * x, np.where(turns_x, y, -y))
        mirrored = np.array([mirrored_x, mirrored_y, z], np.float32)
        if misreads:
            garbled = (east < 0) & (south < 0) & along & ~beside
            mirrored[0, garbled], mirrored[1:, garbled] = z[garbled], [[1], [0]]
        return mirrored


def on_map(x: float, y: float) -> bool:
    return 0 <= x < MAP_LEPTONS and 0 <= y < MAP_LEPTONS


def cell_index(x: NDArray[np.int32], y: NDArray[np.int32]) -> NDArray[np.intp]:
    """For whole positions on the map, the index that `take` needs on any field of a terrain."""
    index = y >> 8
    index *= MAP_CELLS
    index += x >> 8
    return np.asarray(index, np.intp)


def screen_lift(z: ArrayLike) -> NDArray[np.float64]:
    """Whole pixels by which a height raises a picture."""
    height = np.asarray(z, np.float64)
    return np.trunc(height * PIXELS_PER_LEPTON_UP + 0.5) + (height >= EXTRA_PIXEL_HEIGHT)


def to_screen(x: ArrayLike, y: ArrayLike, z: ArrayLike) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Pixels to the right of and below the map's north-west corner, in the game's isometric view."""
    east, south = np.asarray(x, np.float64) / LEPTONS_PER_CELL, np.asarray(y, np.float64) / LEPTONS_PER_CELL
    return (east - south) * CELL_PIXELS[0] / 2, (east + south) * CELL_PIXELS[1] / 2 - screen_lift(z)


def _read_only(array: NDArray[_Scalar]) -> NDArray[_Scalar]:
    array.flags.writeable = False
    return array


def _onto_map(coordinate: ArrayLike) -> NDArray[np.int32]:
    return bounded(np.asarray(coordinate, np.float64), 0, MAP_LEPTONS - 1).astype(np.int32)


def _lay_patch(layers: NDArray[np.int8], patch: object, label: str) -> None:
    if not isinstance(patch, Mapping):
        raise Refusal(f'{label} must be an object with "x" and "y" ranges.')
    columns, rows = _cell_range(patch, "x", label), _cell_range(patch, "y", label)
    for name, value in patch.items():
        if name in FLAGS:
            if not isinstance(value, int) or value not in (0, 1):
                raise Refusal(f'{label}: "{name}" must be true or false.')
        elif name in _HIGHEST:
            if not _is_whole(value, _HIGHEST[name]):
                raise Refusal(f'{label}: "{name}" must be a whole number from 0 to {_HIGHEST[name]}.')
        elif name in ("x", "y"):
            continue
        else:
            raise Refusal(f"{label} has an unknown field {str(name)[:40]!r}; the fields are x, y, {', '.join(FIELDS)}.")
        layers[FIELDS.index(name), rows, columns] = value


def _is_whole(value: object, highest: int) -> TypeGuard[float]:
    return isinstance(value, int | float) and not isinstance(value, bool) and 0 <= value <= highest and value % 1 == 0


def _cell_range(patch: Patch, axis: str, label: str) -> slice:
    match patch.get(axis):
        case [first, last] if _is_whole(first, MAP_CELLS - 1) and _is_whole(last, MAP_CELLS - 1) and first <= last:
            return slice(int(first), int(last) + 1)
    raise Refusal(f'{label}: "{axis}" must be [first, last], two cells in rising order from 0 to {MAP_CELLS - 1}.')


def _rectangles(layer: NDArray[np.int8]) -> list[tuple[int, int, int, int, int]]:
    """(west, east, north, south, value) of what is not zero: runs along each row, joined with equal runs below."""
    found: list[tuple[int, int, int, int, int]] = []
    latest: dict[tuple[int, int, int], int] = {}
    for row in np.flatnonzero(layer.any(axis=1)).tolist():
        east = -1
        for value, run in groupby(layer[row].tolist()):
            west, east = east + 1, east + len(list(run))
            above = latest.get((west, east, value))
            if above is not None and found[above][3] == row - 1:
                found[above] = (west, east, found[above][2], row, value)
            elif value:
                latest[west, east, value] = len(found)
                found.append((west, east, row, row, value))
    return found
