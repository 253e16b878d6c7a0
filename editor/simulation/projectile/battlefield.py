"""The terrain, and the enemies on it that a projectile can run into."""

from collections.abc import Iterable
from copy import copy

from editor.simulation.integers import length
from editor.simulation.scene import Point, Unit, layer_of
from editor.simulation.terrain import BRIDGE_HEIGHT, OBSTACLE_HEIGHT, Cell, Terrain, on_map
from editor.simulation.victims import cell_centre, cell_of, footprint


class Battlefield:
    """Every unit is hostile, and a building cell of the terrain counts as a structure of its own."""

    def __init__(self, terrain: Terrain, units: Iterable[Unit] = ()) -> None:
        self.terrain = terrain
        self._structure_cells: set[Cell] = set()
        self._occupants: dict[tuple[Cell, bool], Point] = {}
        for unit in sorted(units, key=lambda unit: _from_corner(unit.centre)):
            layer = unit.layer(terrain)
            if unit.kind in ("ground", "tree") or layer == "air":
                continue
            for cell in footprint(unit):
                self._occupants.setdefault((cell, layer == "deck"), unit.centre)
                if unit.kind == "structure":
                    self._structure_cells.add(cell)
        self.ceiling = max([terrain.highest, *(z for _, _, z in self._occupants.values())]) + OBSTACLE_HEIGHT
        """Above this height there is nothing to touch, and no enemy is near enough to run into."""

    def with_occupant(self, position: Point) -> "Battlefield":
        """A copy with one more enemy on the ground or a deck: a moving target, for one frame."""
        field, place = copy(self), (cell_of(position), layer_of(position, self.terrain) == "deck")
        nearest = min(position, self._occupants.get(place, position), key=_from_corner)
        field._occupants = self._occupants | {place: nearest}
        field.ceiling = max(self.ceiling, position[2] + OBSTACLE_HEIGHT)
        return field

    def ground(self, point: Point) -> int:
        return self.terrain.ground_at(point[0], point[1])

    def deck(self, point: Point) -> int:
        return self.ground(point) + BRIDGE_HEIGHT

    def ramp(self, point: Point) -> int:
        return int(self.terrain.ramp[point[1] >> 8, point[0] >> 8]) if on_map(point[0], point[1]) else 0

    def level(self, point: Point) -> int:
        return int(self.terrain.level[point[1] >> 8, point[0] >> 8]) if on_map(point[0], point[1]) else 0

    def has_water(self, point: Point) -> bool:
        return on_map(point[0], point[1]) and self.terrain.water.item(point[1] >> 8, point[0] >> 8)

    def has_bridge(self, point: Point) -> bool:
        return on_map(point[0], point[1]) and self.terrain.bridge.item(point[1] >> 8, point[0] >> 8)

    def has_wall(self, point: Point) -> bool:
        return on_map(point[0], point[1]) and self.terrain.wall.item(point[1] >> 8, point[0] >> 8)

    def has_obstacle(self, point: Point) -> bool:
        return self.has_wall(point) or self._has_building(point) or cell_of(point) in self._structure_cells

    def occupant(self, point: Point, on_deck: bool = False) -> Point | None:
        """The position of the hostile in the point's cell."""
        found = self._occupants.get((cell_of(point), on_deck))
        if found is None and not on_deck and self._has_building(point):
            return cell_centre(self.terrain, cell_of(point))
        return found

    def _has_building(self, point: Point) -> bool:
        return on_map(point[0], point[1]) and self.terrain.building.item(point[1] >> 8, point[0] >> 8)


def _from_corner(position: Point) -> int:
    """Of several occupants the engine considers the one nearest the cell's north-west corner."""
    return length(position[0] & 255, position[1] & 255)
