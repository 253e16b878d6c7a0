"""The units of a scene as things that get hurt, and what a blast does to them."""

from editor.simulation.arithmetic import NEAREST, Arithmetic
from editor.simulation.damage import BLAST_RADIUS, Victim, Warhead, hit
from editor.simulation.integers import distance
from editor.simulation.scene import Point, Unit, has_bridge
from editor.simulation.terrain import BRIDGE_HEIGHT, LEPTONS_PER_LEVEL, Cell, Terrain
from editor.units import LEPTONS_PER_CELL

AIR_BLAST_RADIUS = 256
ROOF = 2 * LEPTONS_PER_LEVEL


def cell_of(point: Point) -> Cell:
    return point[0] >> 8, point[1] >> 8


def cell_centre(terrain: Terrain, cell: Cell) -> Point:
    x, y = (index * LEPTONS_PER_CELL + LEPTONS_PER_CELL // 2 for index in cell)
    return x, y, terrain.ground_at(x, y)


def footprint(unit: Unit) -> list[Cell]:
    (column, row), (width, depth) = unit.cell, unit.size
    return [(column + east, row + south) for east in range(width) for south in range(depth)]


def victim_of(unit: Unit) -> Victim:
    return Victim(unit.armor, prone=unit.prone and unit.kind == "infantry")


def blast_damage(
    raw: int, warhead: Warhead, blast: Point, unit: Unit, terrain: Terrain, maths: Arithmetic = NEAREST
) -> int | None:
    """What a blast takes off a unit; None if it is out of reach or the figure is not known, as for a tree."""
    if unit.kind in ("ground", "tree"):
        return None
    if warhead.cell_spread:
        reached = [away for away in _distances(blast, unit, terrain, maths) if away <= warhead.reach]
        hits = [damage for away in reached if (damage := hit(raw, warhead, victim_of(unit), away)) is not None]
        return sum(hits) if hits else None
    if not _is_candidate(blast, unit, terrain, maths):
        return None
    x, y, z = unit.centre
    away = distance(blast, (x, y, blast[2] if abs(z - blast[2]) < LEPTONS_PER_LEVEL else z), maths)
    if unit.kind == "aircraft":
        away //= 2
    elif unit.kind == "structure" and cell_of(blast) in footprint(unit):
        away = 0
    return hit(raw, warhead, victim_of(unit), away) if away < BLAST_RADIUS else None


def _distances(blast: Point, unit: Unit, terrain: Terrain, maths: Arithmetic) -> list[int]:
    """Under the rules of CellSpread, a structure is hit once for each of its cells."""
    if unit.kind != "structure":
        return [distance(blast, unit.centre, maths) // (2 if unit.layer(terrain) == "air" else 1)]
    centres = (cell_centre(terrain, cell) for cell in footprint(unit))
    return [
        0 if cell_of(centre) == cell_of(blast) and blast[2] - centre[2] <= ROOF else distance(blast, centre, maths)
        for centre in centres
    ]


def _is_candidate(blast: Point, unit: Unit, terrain: Terrain, maths: Arithmetic) -> bool:
    column, row = cell = cell_of(blast)
    x, y, z = blast
    near_aircraft = unit.kind == "aircraft" and distance(blast, unit.centre, maths) < AIR_BLAST_RADIUS
    if near_aircraft and z > cell_centre(terrain, cell)[2]:
        return True
    if not any(abs(east - column) <= 1 and abs(south - row) <= 1 for east, south in footprint(unit)):
        return False
    on_deck = has_bridge(terrain, x, y) and z - terrain.ground_at(x, y) > BRIDGE_HEIGHT // 2
    return unit.layer(terrain) == ("deck" if on_deck else "ground")
