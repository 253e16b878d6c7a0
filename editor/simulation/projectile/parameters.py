"""What a flight depends on: the projectile, its target, and the circumstances of one shot."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache

from editor.simulation.arithmetic import NEAREST, Arithmetic
from editor.simulation.integers import divide
from editor.simulation.scene import Point, moved_to
from editor.simulation.terrain import Terrain

Velocity = tuple[float, float, float]


@dataclass(frozen=True, slots=True)
class Projectile:
    """A projectile as one weapon fires it. Lengths are in leptons; `speed` is the weapon's stored speed."""

    speed: int = 0
    range: int = 0
    minimum_range: int = 0
    fuel: int = 100_000
    damage: int = 0
    lobber: bool = False
    gravity: float = 3  # Already halved for a Floater.
    scatter: int = 256
    least_scatter: int | None = None
    rot: int = 0
    rot_variation: float = 0.25
    acceleration: int = 3
    arm: int = 0
    elasticity: float = 0.75
    arcing: bool = False
    bouncy: bool = False
    inaccurate: bool = False
    high: bool = False
    very_high: bool = False
    inviso: bool = False
    dropping: bool = False
    ranged: bool = False
    anti_air: bool = False
    anti_ground: bool = True
    airburst: bool = False
    degenerates: bool = False
    voxel: bool = False
    em_effect: bool = False
    splits: bool = False
    cluster: int = 1
    retarget_accuracy: float = 0
    bomblet: "Projectile | None" = None
    arithmetic: Arithmetic = NEAREST
    later_rules: bool = False  # The fields below count only with this. See no_rebound.py.
    vertical: bool = False
    detonation_altitude: int = 0
    level: bool = False
    course_lock: int = 0
    flak_scatter: bool = False
    subject_to_cliffs: bool = False
    subject_to_walls: bool = False

    @property
    def homing(self) -> bool:
        return self.rot > 0

    @property
    def scatters(self) -> bool:
        return self.flak_scatter if self.inviso else self.inaccurate and self.arcing

    @property
    def scatter_range(self) -> tuple[int, int]:
        """The least and the most that a shot is aimed wide. With FlakScatter, that is for a target at full range."""
        usual = 0 if self.flak_scatter else divide(self.scatter, 2)
        least, most = sorted((usual if self.least_scatter is None else self.least_scatter, self.scatter))
        return (2 * least, 2 * most) if self.flak_scatter and self.inviso else (least, most)

    @property
    def is_random(self) -> bool:
        """Can two shots at the same target differ? A missile's weaving depends on when it is fired."""
        return self.scatters or self.splits or self.cluster > 1 or (self.homing and not self.inviso)


class AimKind(StrEnum):
    GROUND = "ground"
    AIRCRAFT = "aircraft"
    STRUCTURE = "structure"


@dataclass(frozen=True, slots=True)
class Aim:
    """What is shot at, and where it is at one moment.

    A structure has `girth`, its width plus its depth in cells, and `storeys`, the Height of its art.
    A bare cell with a bridge is aimed at on the deck, and `beneath` is then the ground below.
    A moving target goes straight on at its `velocity`. With a `terrain`, it keeps its height above that.
    """

    position: Point
    kind: AimKind = AimKind.GROUND
    girth: int = 0
    storeys: int = 1
    beneath: Point | None = None
    velocity: Velocity = (0, 0, 0)
    terrain: Terrain | None = None

    @property
    def moves(self) -> bool:
        return any(self.velocity)

    def after(self, frames: int) -> "Aim":
        """The target as it stands so many frames later."""
        return _moved(self, frames) if self.moves else self

    def on_frame(self, frame: int) -> "Aim":
        """The target as a frame of the flight sees it. Frame 1 is run in the game frame of the launch."""
        return self.after(max(frame - 1, 0))


@lru_cache(maxsize=4096)  # Every shot of a sample, and of the next keystroke, meets the target in the same places.
def _moved(aim: Aim, frames: int) -> Aim:
    x, y, z = (place + round(frames * step) for place, step in zip(aim.position, aim.velocity, strict=True))
    if aim.terrain is not None:
        x, y, z = moved_to(aim.position, x, y, aim.terrain, aim.terrain, aim.kind is AimKind.AIRCRAFT)
    return replace(aim, position=(x, y, z))


@dataclass(frozen=True, slots=True)
class Shot:
    """The circumstances of one shot, with the random draws already made. `aim` is the target at the launch.

    `velocity` replaces the launch solution. `scatter` is a distance and an angle. `heading` is the gun's direction
    code; None points it at the target. `clock` and `serial` phase a missile's weaving. `aircraft_speed` is set when
    an aircraft fires. `lead` is how far east and south of a moving target the launch is aimed.
    """

    muzzle: Point
    firer: Point
    aim: Aim
    velocity: Velocity | None = None
    scatter: tuple[int, float] | None = None
    heading: int | None = None
    clock: int = 0
    serial: int = 0
    aircraft_speed: int | None = None
    lead: tuple[int, int] = (0, 0)
