"""The beam: a walk of 50 samples from the muzzle that gathers its victims cell by cell."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from editor.simulation.arithmetic import NEAREST, Arithmetic
from editor.simulation.damage import Warhead, hit
from editor.simulation.scene import Layer, Point, Unit, has_bridge
from editor.simulation.terrain import BRIDGE_HEIGHT, LEPTONS_PER_LEVEL, Cell, Terrain
from editor.simulation.victims import cell_centre, cell_of, footprint, victim_of

SAMPLES = 50


@dataclass(frozen=True, slots=True)
class Railgun:
    """`damage` is AmbientDamage. Without a warhead the beam deals nothing."""

    damage: int = 0
    warhead: Warhead | None = None
    radius: int = 128
    collapse_chance: int = 100
    arithmetic: Arithmetic = NEAREST
    cut_by_ground: bool = True
    ignores_target: bool = False


class Verdict(StrEnum):
    """Why an object is hit or missed."""

    TARGET = "target"
    IN_CORRIDOR = "in_corridor"
    STRUCTURE = "structure"
    CUT = "cut"
    OUTSIDE_CORRIDOR = "outside_corridor"
    CELL_NOT_ENTERED = "cell_not_entered"
    MUZZLE_CELL = "muzzle_cell"
    OTHER_SIDE_OF_DECK = "other_side_of_deck"
    FLYING = "flying"
    TREE = "tree"
    IGNORED = "ignored"

    @property
    def is_hit(self) -> bool:
        return self in (Verdict.TARGET, Verdict.IN_CORRIDOR, Verdict.STRUCTURE)


@dataclass(frozen=True, slots=True)
class Fate:
    """What the beam does to `units[index]`, whose feet are `offset` leptons from its line."""

    index: int
    verdict: Verdict
    offset: float
    damage: int | None  # None when the warhead has no figure for its armour.


@dataclass(frozen=True, eq=False)
class Beam:
    """`entries` indexes the samples that enter a cell. `cliff` is the destroyable cliff that gets a roll, if any."""

    samples: NDArray[np.int64]
    entries: tuple[int, ...]
    cut: bool
    fates: tuple[Fate, ...]
    cliff: Cell | None

    @property
    def muzzle(self) -> Point:
        return _point(self.samples[0])

    @property
    def aim(self) -> Point:
        return _point(self.samples[-1])

    @property
    def last_sample(self) -> int:
        return self.entries[-1] if self.cut else SAMPLES - 1

    @property
    def end(self) -> Point:
        return _point(self.samples[self.last_sample])

    @property
    def cells(self) -> list[Cell]:
        return [_cell(self.samples[entry]) for entry in self.entries]


def shoot(railgun: Railgun, terrain: Terrain, muzzle: Point, units: Sequence[Unit], layers: Sequence[Layer]) -> Beam:
    """Fire at `units[0]`; `layers` says where each unit stands. The firer is not among them."""
    target = units[0]
    aim = _aim_point(target, terrain)
    shares = np.arange(SAMPLES, dtype=np.float32) * np.float32(1 / (SAMPLES - 1))
    samples = along(muzzle, aim, shares).astype(np.int64)
    entries, cut = _walk(samples, terrain, railgun.cut_by_ground)
    searched = {_cell(samples[entry]): _layer_searched(_point(samples[entry]), terrain) for entry in entries}
    offsets = _offsets(muzzle, aim, [unit.centre for unit in units], railgun.arithmetic)
    fates = []
    for index, (unit, layer, offset) in enumerate(zip(units, layers, offsets, strict=True)):
        if unit.kind == "ground":
            continue
        within = (0 if unit.kind == "structure" else offset) < railgun.radius
        verdict = Verdict.CUT if cut else _verdict(unit, layer, searched, _cell(samples[0]), within, index == 0)
        if verdict is Verdict.TARGET and railgun.ignores_target:
            verdict = Verdict.IGNORED
        fates.append(Fate(index, verdict, offset, _damage(railgun, unit) if verdict.is_hit else 0))
    column, row = last = _cell(samples[entries[-1] if cut else -1])
    rolls = (cut or target.kind == "ground") and terrain.cliff[row, column]
    return Beam(samples, entries, cut, tuple(fates), last if rolls else None)


def along(start: Point, end: Point, shares: NDArray[np.float32]) -> NDArray[np.float64]:
    """The whole points that lie these shares of the way from start to end."""
    points: NDArray[np.float64] = np.trunc(start + shares.astype(np.float64)[:, None] * np.subtract(end, start))
    return points


def _point(sample: NDArray[np.int64]) -> Point:
    x, y, z = sample.tolist()
    return x, y, z


def _cell(sample: NDArray[np.int64]) -> Cell:
    return cell_of(_point(sample))


def _aim_point(target: Unit, terrain: Terrain) -> Point:
    """A structure is aimed at on the height of its north-west cell's centre, and a bare cell at its centre."""
    if target.kind not in ("structure", "ground"):
        return target.position
    first_cell = cell_centre(terrain, target.cell)
    return (*target.centre[:2], first_cell[2]) if target.kind == "structure" else first_cell


def _walk(samples: NDArray[np.int64], terrain: Terrain, can_be_cut: bool) -> tuple[tuple[int, ...], bool]:
    """The ground is tested once a cell, on entry, so a beam can pass through part of a ramp."""
    cells = samples[:, :2] >> 8
    entries: list[int] = (np.flatnonzero((cells[1:] != cells[:-1]).any(axis=1)) + 1).tolist()
    for count, entry in enumerate(entries, 1):
        x, y, z = samples[entry].tolist()
        if can_be_cut and terrain.ground_at(x, y) > z:
            return tuple(entries[:count]), True
    return tuple(entries), False


def _layer_searched(sample: Point, terrain: Terrain) -> Layer:
    x, y, z = sample
    deck = LEPTONS_PER_LEVEL * terrain.level[y >> 8, x >> 8] + BRIDGE_HEIGHT
    return "deck" if has_bridge(terrain, x, y) and z >= deck else "ground"


def _offsets(muzzle: Point, aim: Point, positions: list[Point], maths: Arithmetic) -> list[float]:
    """Distances from the endless line of fire, rounded at each step as in the engine. Height counts."""
    line, relative = np.subtract(aim, muzzle).astype(np.float32), np.subtract(positions, muzzle).astype(np.float32)
    normal = _cross(_cross(relative, line), line).astype(np.float64)
    projections, squares = ((normal * other).sum(axis=1).astype(np.float32) for other in (relative, normal))
    # Exactly on the line the engine divides 0 by 0. Its manual counts that as a hit.
    return [
        float(abs(projection / np.float32(maths.sqrt(float(square))))) if square else 0.0
        for projection, square in zip(projections, squares, strict=True)
    ]


def _cross(left: NDArray[np.float32], right: NDArray[np.float32]) -> NDArray[np.float32]:
    ahead, behind = [1, 2, 0], [2, 0, 1]
    return left[:, ahead] * right[behind] - left[:, behind] * right[ahead]


def _verdict(
    unit: Unit, layer: Layer, searched: dict[Cell, Layer], muzzle_cell: Cell, within: bool, is_target: bool
) -> Verdict:
    cells = footprint(unit)
    gathered = any(searched.get(cell) == layer for cell in cells)
    if unit.kind == "tree" and (gathered or not is_target):
        return Verdict.TREE
    if is_target:
        return Verdict.TARGET
    if gathered and within:
        return Verdict.STRUCTURE if unit.kind == "structure" else Verdict.IN_CORRIDOR
    if gathered:
        return Verdict.OUTSIDE_CORRIDOR
    if layer == "air":
        return Verdict.FLYING
    if any(cell in searched for cell in cells):
        return Verdict.OTHER_SIDE_OF_DECK
    return Verdict.MUZZLE_CELL if muzzle_cell in cells else Verdict.CELL_NOT_ENTERED


def _damage(railgun: Railgun, unit: Unit) -> int | None:
    return hit(railgun.damage, railgun.warhead, victim_of(unit)) if railgun.warhead else 0
