"""A projectile in the air, and the ways in which its flight can end."""

from dataclasses import dataclass
from enum import StrEnum

from editor.simulation.arithmetic import Arithmetic
from editor.simulation.projectile.parameters import Velocity
from editor.simulation.scene import Point


class Ending(StrEnum):
    IMPACT = "impact"
    OCCUPANT = "occupant"
    BOUNCE_LIMIT = "bounce_limit"
    PROXIMITY = "proximity"
    SETTLED = "settled"
    DROPPING = "dropping"
    FUEL = "fuel"
    WALL = "wall"
    UNDERGROUND = "underground"
    AIRCRAFT = "aircraft"
    ARRIVED = "arrived"
    STALLED = "stalled"
    BRIDGE = "bridge"
    FUSE_NEAR = "fuse_near"
    FUSE_PASSED = "fuse_passed"
    TARGET_CELL = "target_cell"
    DECK = "deck"
    CLIFF = "cliff"
    WALL_CELL = "wall_cell"
    TOO_DEEP = "too_deep"
    ASHORE = "ashore"
    ALTITUDE = "altitude"
    # These three have no blast.
    NO_SHOT = "no_shot"
    OFF_MAP = "off_map"
    CUT_OFF = "cut_off"


class Surface(StrEnum):
    DECK = "deck"
    UNDERSIDE = "underside"
    GROUND = "ground"
    OBSTACLE = "obstacle"


@dataclass(slots=True)
class Flying:
    """The state of a projectile, which each step of its flight changes in place."""

    position: Point
    velocity: Velocity
    fuel: int
    fuse_reading: int
    arithmetic: Arithmetic
    frame: int = 0
    ending: Ending | None = None
    contacts: int = 0
    last_surface: Surface | None = None
    bounces: tuple[tuple[int, Surface], ...] = ()
    struck: bool = False
    fuse_near: bool = False
    boosting: bool = True
    guided_frames: int = 0
    progress: float = 0

    @property
    def speed(self) -> float:
        return self.arithmetic.magnitude(*self.velocity)

    def end(self, ending: Ending) -> None:
        """Record why the flight ends. The step still runs to its end, and the first reason is kept."""
        self.ending = self.ending or ending
