"""A blast with CellSpread over the cell grid: what it takes from a unit in the middle of each cell."""

from editor.previews.picture import Shape, points_of
from editor.simulation.damage import Victim, Warhead, hit
from editor.simulation.integers import distance
from editor.simulation.scene import Point
from editor.simulation.terrain import Terrain, on_map
from editor.simulation.victims import cell_centre, cell_of
from editor.units import LEPTONS_PER_CELL

MOST_RINGS = 11  # The game's own table of cells ends here.


def splash_cells(raw: int, warhead: Warhead, blast: Point, armor: str, terrain: Terrain) -> list[Shape]:
    rings = min(-(-warhead.reach // LEPTONS_PER_CELL), MOST_RINGS)
    (column, row), steps = cell_of(blast), range(-rings, rings + 1)
    figures = {}
    for centre in (cell_centre(terrain, (column + east, row + south)) for east in steps for south in steps):
        away = distance(blast, centre)
        if away <= warhead.reach and on_map(*centre[:2]) and (damage := hit(raw, warhead, Victim(armor), away)):
            figures[centre] = damage
    if not figures:
        return []
    label = f"Damage to {armor} armour"
    return [Shape("cells", points_of(list(figures)), "bad", view="top", label=label, figures=list(figures.values()))]
