"""Where a preview takes place: the ground, who throws or fires, and who stands in the way."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, get_args

from editor.simulation.terrain import BRIDGE_HEIGHT, MAP_CELLS, MAP_CENTRE, MAP_LEPTONS, Terrain
from editor.units import LEPTONS_PER_CELL

Point = tuple[int, int, int]
UnitKind = Literal["infantry", "vehicle", "aircraft", "structure", "tree", "ground"]
Layer = Literal["ground", "deck", "air"]

UNIT_KINDS: tuple[UnitKind, ...] = get_args(UnitKind)
BYSTANDER_KINDS = tuple(kind for kind in UNIT_KINDS if kind != "ground")
MOBILE_KINDS: tuple[UnitKind, ...] = ("infantry", "vehicle", "aircraft")
USUAL_ARMOR: Mapping[UnitKind, str] = {
    "infantry": "none",
    "vehicle": "heavy",
    "aircraft": "light",
    "structure": "wood",
    "tree": "wood",
    "ground": "none",
}
MUZZLE_HEIGHT = 100
TARGET_DISTANCE = 4 * LEPTONS_PER_CELL
MAX_HEIGHT = 20_000
MAX_BYSTANDERS = 200
MAX_FOUNDATION = 8
MAX_SPEED = 1000
COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
COURSES = dict(zip(range(0, 360, 45), COMPASS, strict=True))


@dataclass(frozen=True)
class Unit:
    """A target or a bystander. The kind "ground" is a bare point that occupies nothing, and is only ever a target."""

    kind: UnitKind
    position: Point  # Its feet. For a structure, any point in the north-west cell of its foundation.
    armor: str = "none"
    size: tuple[int, int] = (1, 1)
    prone: bool = False
    # The fields below are only for a target.
    name: str = ""  # The ID of the mod's unit that it is.
    course: float | None = None  # In degrees clockwise from north.
    speed: float | None = None  # In leptons a frame. A scene leaves it out to take that of the mod's unit.

    @property
    def velocity(self) -> tuple[float, float, float]:
        if self.course is None or self.speed is None:
            return 0, 0, 0
        angle = math.radians(self.course)
        return self.speed * math.sin(angle), -self.speed * math.cos(angle), 0

    @property
    def cell(self) -> tuple[int, int]:
        return self.position[0] // LEPTONS_PER_CELL, self.position[1] // LEPTONS_PER_CELL

    @property
    def centre(self) -> Point:
        """The point that weapons aim at: its position, or the middle of a structure's foundation."""
        if self.kind != "structure":
            return self.position
        (column, row), (width, depth), half = self.cell, self.size, LEPTONS_PER_CELL // 2
        return column * LEPTONS_PER_CELL + half * width, row * LEPTONS_PER_CELL + half * depth, self.position[2]

    def layer(self, terrain: Terrain) -> Layer:
        return layer_of(self.position, terrain, flies=self.kind == "aircraft")


@dataclass(frozen=True)
class Scene:
    """One format for every kind of preview; each kind reads the fields that it needs."""

    terrain: Terrain = field(default_factory=Terrain)
    origin: Point = MAP_CENTRE  # Where debris is thrown from, or where the firer stands.
    muzzle: Point = (MAP_CENTRE[0], MAP_CENTRE[1], MUZZLE_HEIGHT)
    target: Unit = Unit("vehicle", (MAP_CENTRE[0] + TARGET_DISTANCE, MAP_CENTRE[1], 0), "heavy")
    bystanders: tuple[Unit, ...] = ()
    title: str = ""
    about: str = ""
    launch: Mapping[str, object] | None = field(default=None, hash=False)  # One case to replay, as the file gave it.
    places_muzzle: bool = False  # Otherwise `muzzle` serves only where the firer's own is not known.

    @property
    def units(self) -> tuple[Unit, ...]:
        """The target, then the bystanders."""
        return (self.target, *self.bystanders)

    def with_unit(self, index: int, unit: Unit) -> "Scene":
        """A copy with `units[index]` replaced."""
        target, *bystanders = (unit if place == index else old for place, old in enumerate(self.units))
        return replace(self, target=target, bystanders=tuple(bystanders))

    def without_unit(self, index: int) -> "Scene":
        """A copy without `units[index]`. A target leaves the ground that it stood on as the thing to aim at."""
        if index == 0:
            return replace(self, target=Unit("ground", standing_at(self.terrain, *self.target.centre[:2])))
        return replace(self, bystanders=self.bystanders[: index - 1] + self.bystanders[index:])

    def with_origin(self, origin: Point) -> "Scene":
        """A copy with the thrower or firer moved; the muzzle goes along."""
        x, y, z = (gun + new - old for gun, new, old in zip(self.muzzle, origin, self.origin, strict=True))
        return replace(self, origin=origin, muzzle=within_bounds(x, y, z))

    def with_muzzle(self, muzzle: Point) -> "Scene":
        """A copy in which every shot leaves from this point."""
        return replace(self, muzzle=muzzle, places_muzzle=True)

    def with_terrain(self, terrain: Terrain) -> "Scene":
        """A copy on other ground. Everybody keeps their height above it, so that nobody is buried or left hanging."""

        def carried(point: Point, flies: bool = False) -> Point:
            return moved_to(point, point[0], point[1], self.terrain, terrain, flies)

        target, *bystanders = (replace(u, position=carried(u.position, u.kind == "aircraft")) for u in self.units)
        scene = self.with_origin(carried(self.origin))
        return replace(scene, terrain=terrain, target=target, bystanders=tuple(bystanders))


def within_bounds(x: float, y: float, z: float) -> Point:
    """The nearest whole point that a scene may hold."""
    east, south = (int(min(max(coordinate, 0), MAP_LEPTONS - 1)) for coordinate in (x, y))
    return east, south, int(min(max(z, -MAX_HEIGHT), MAX_HEIGHT))


def has_bridge(terrain: Terrain, x: int, y: int) -> bool:
    column, row = (min(max(coordinate // LEPTONS_PER_CELL, 0), MAP_CELLS - 1) for coordinate in (x, y))
    return bool(terrain.bridge[row, column])


def standing_at(terrain: Terrain, x: int, y: int, on_deck: bool = True) -> Point:
    """The point on the ground, or on the deck where there is one."""
    return x, y, terrain.ground_at(x, y) + (BRIDGE_HEIGHT if on_deck and has_bridge(terrain, x, y) else 0)


def layer_of(point: Point, terrain: Terrain, flies: bool = False) -> Layer:
    x, y, z = point
    height = z - terrain.ground_at(x, y)
    if flies and height > 0:
        return "air"
    return "deck" if height >= BRIDGE_HEIGHT and has_bridge(terrain, x, y) else "ground"


def moved_to(point: Point, x: float, y: float, before: Terrain, after: Terrain, flies: bool = False) -> Point:
    """`point` carried to (x, y), at the same height above whatever it stood on."""
    layer = layer_of(point, before, flies)
    clearance = point[2] - standing_at(before, point[0], point[1], layer == "deck")[2]
    east, south, _ = within_bounds(x, y, 0)
    return within_bounds(east, south, standing_at(after, east, south, layer == "deck")[2] + clearance)
