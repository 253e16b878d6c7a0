"""What a destroyed unit or building sets off. Frame 1 is the frame on which it dies."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, cycle, islice, product, repeat
from typing import Literal, NamedTuple

import numpy as np

from editor.simulation.animation_life import Draw
from editor.simulation.debris.events import over_water
from editor.simulation.explosions import Explosions
from editor.simulation.integers import LARGEST, divide, length, truncate
from editor.simulation.scene import Point, within_bounds
from editor.simulation.terrain import Terrain, on_map
from editor.simulation.victims import cell_centre, cell_of
from editor.units import LEPTONS_PER_CELL

MOST_PIECES = 40  # Any more are left out of a roll.
MOST_COUNTED = 500  # The odds are worked out up to this many pieces.
SCRAP_HEIGHT, CRASH_DAMAGE, WIDEST_BLAST = 20, 1000, 768


class Event(NamedTuple):
    """A `voxel` or a `scrap` animation is a piece of debris. A blast's `name` is its warhead."""

    frame: int
    type: Literal["sound", "voxel", "scrap", "anim", "blast", "scorch", "crater"]
    name: str | None = None
    position: Point = (0, 0, 0)
    damage: int = 0
    wait: int = 0
    factor: int = 1


@dataclass(frozen=True)
class Pieces:
    """The debris to choose from. Voxel debris has `maximums`, one for each name and not all 0."""

    names: tuple[str, ...] = ()
    maximums: tuple[int, ...] = ()
    least: int = 0
    most: int = 0
    goes_round: bool = False  # The total is drawn first, and the list is gone through until that is reached.

    def roll(self, draw: Draw) -> Iterator[str]:
        if not self.names:
            return
        left = self.most if self._is_one_round else self.least + draw(1, self.most - self.least + 1)
        if not self.maximums:
            yield from (self.names[draw(1, len(self.names))] for _ in range(left))
            return
        entries = zip(self.names, self.maximums, strict=True)
        for name, maximum in cycle(entries) if self.goes_round else entries:
            count = min(draw(1, maximum + 1), left)
            yield from repeat(name, count)
            if not (left := left - count):
                return

    def odds(self) -> dict[int, float]:
        """The chance of each number of pieces. It is empty if there can be more than MOST_COUNTED."""
        most = min(self.most, sum(self.maximums)) if self._is_one_round else self.most
        if most > MOST_COUNTED:
            return {}
        if not self._is_one_round:
            return dict.fromkeys(range(self.least, most + 1), 1 / (most - self.least + 1))
        # The total is the sum of the draws, except that any sum above the budget counts as the budget.
        chances = np.ones(1)
        for maximum in self.maximums:
            chances = np.convolve(chances, np.full(min(maximum, most) + 1, 1 / (maximum + 1)))[: most + 1]
        return dict(enumerate([*chances[:most].tolist(), max(1 - float(chances[:most].sum()), 0)]))

    @property
    def _is_one_round(self) -> bool:
        return bool(self.maximums) and not self.goes_round


class Blast(NamedTuple):
    warhead: str
    explosions: Explosions
    damage: int


@dataclass(frozen=True)
class Death:
    """How one type dies. Only a building has `cells`, which are counted to the east and south, row by row."""

    pieces: Pieces = Pieces()
    explosions: tuple[str, ...] = ()
    explosion_delay: int = 0
    cries: tuple[str, ...] = ()
    blast: Blast | None = None  # That of Explodes=yes.
    blast_spread: float = 0.5
    flies: bool = False
    crash: Blast | None = None
    cells: tuple[tuple[int, int], ...] = ()
    crumble_sound: str | None = None
    small_fire: str | None = None
    large_fire: str | None = None

    @property
    def size(self) -> tuple[int, int]:
        width, height = (1 + max((cell[axis] for cell in self.cells), default=0) for axis in (0, 1))
        return width, height


def destroy(death: Death, terrain: Terrain, position: Point, draw: Draw) -> list[Event]:
    """One roll of the dice, in the game's order. A building's `position` is the centre of its north-west cell."""
    (x, y, z), (width, height) = position, death.size
    x, y, z = centre = within_bounds(x + (width - 1) * LEPTONS_PER_CELL / 2, y + (height - 1) * LEPTONS_PER_CELL / 2, z)
    events = [
        Event(1, "voxel", name, centre) if death.pieces.maximums else Event(1, "scrap", name, (x, y, z + SCRAP_HEIGHT))
        for name in islice(death.pieces.roll(draw), MOST_PIECES)
    ]
    if death.blast:
        events += chain(
            _explosion(death.blast, terrain, 1, centre, draw), _blasts(death.blast, death.blast_spread, terrain, centre)
        )
    if death.cells:
        events += _collapse(death, position, draw)
    elif death.explosions:
        events.append(Event(1 + death.explosion_delay, "anim", _pick(death.explosions, draw), position))
    if death.crash and (path := fall(death, terrain, position)):
        events += _explosion(death.crash, terrain, 1 + len(path), path[-1], draw)
        events.append(Event(1 + len(path), "blast", death.crash.warhead, path[-1], death.crash.damage))
    return [Event(1, "sound", _pick(death.cries, draw)), *events] if death.cries else events


def fall(death: Death, terrain: Terrain, position: Point) -> list[Point]:
    """Where a hovering aircraft is on each frame from frame 2, down to the ground."""
    x, y, z = position
    path: list[Point] = []
    while death.flies and z > terrain.ground_at(x, y):
        z -= len(path) + 1
        path.append((x, y, z))
    return path


def _pick(names: tuple[str, ...], draw: Draw) -> str:
    return names[draw(1, len(names))]


def _explosion(blast: Blast, terrain: Terrain, frame: int, point: Point, draw: Draw) -> Iterator[Event]:
    if name := blast.explosions.pick(blast.damage, over_water(terrain, point), draw(frame, LARGEST)):
        yield Event(frame, "anim", name, point)


def _blasts(blast: Blast, spread: float, terrain: Terrain, centre: Point) -> Iterator[Event]:
    """One on each cell of a square. The engine's formula makes them stronger towards the edge."""
    hundreds = divide(blast.damage, 100)
    radius = truncate(hundreds / spread * LEPTONS_PER_CELL) if spread else hundreds * WIDEST_BLAST
    radius = min(max(radius, 1), WIDEST_BLAST)
    rings, full = math.ceil(radius / LEPTONS_PER_CELL), blast.damage * max(1, radius // LEPTONS_PER_CELL)
    column, row = cell_of(centre)
    for east, south in product(range(-rings, rings + 1), repeat=2):
        point, away = cell_centre(terrain, (column + east, row + south)), length(east, south)
        if on_map(*point[:2]):
            yield Event(1, "blast", blast.warhead, point, truncate(full * (1 / (rings / away)) if away else full))


def _collapse(death: Death, position: Point, draw: Draw) -> Iterator[Event]:
    def near(cell: tuple[int, int], distance: int) -> Point:
        bearing = draw(1, 256) * math.tau / 256
        x, y = (position[axis] + cell[axis] * LEPTONS_PER_CELL for axis in (0, 1))
        return within_bounds(x + distance * math.sin(bearing), y - distance * math.cos(bearing), position[2])

    if death.crumble_sound:
        yield Event(1, "sound", death.crumble_sound)
    if min(death.size) >= 2:
        yield Event(1, "scorch" if draw(1, 100) < 50 else "crater")
    for cell in death.cells:
        for fire, distance in ((death.small_fire, 128), (death.large_fire, 64)):
            if draw(1, 100) >= 50:
                break
            if fire:
                yield Event(1, "anim", fire, near(cell, distance), wait=draw(1, 8), factor=1 + draw(1, 3))
        if death.explosions:
            yield Event(1, "anim", _pick(death.explosions, draw), near(cell, 64), wait=draw(1, 4))
