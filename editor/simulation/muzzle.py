"""Where a unit's shot leaves it."""

import math
from dataclasses import dataclass

from editor.simulation.scene import Point, Scene, within_bounds
from editor.simulation.terrain import CELL_PIXELS
from editor.units import LEPTONS_PER_CELL

FACINGS = 32


@dataclass(frozen=True, slots=True)
class Mount:
    """A gun's offsets in leptons. `barrel` is its length and thickness.

    A structure's offsets start `pixels` to the right of and below the north-west corner of its cell.
    """

    forward: int = 0
    left: int = 0
    up: int = 0
    barrel: tuple[int, int] = (0, 0)
    shoots_from_barrel: bool = False  # Otherwise only beams start at the end of the barrel.
    pixels: tuple[int, int] | None = None
    cell_pixels: tuple[int, int] = CELL_PIXELS


def muzzle_in(scene: Scene, mount: Mount | None, beam: bool = False) -> Point:
    """The muzzle of a level gun that faces the target, unless the scene places one or the gun is not known."""
    if mount is None or scene.places_muzzle:
        return scene.muzzle
    (x, y, _), target = scene.origin, scene.target.centre
    facing = math.floor(256 * math.atan2(target[0] - x, y - target[1]) / math.tau)
    return muzzle_at(scene.origin, mount, facing, beam)


def muzzle_at(position: Point, mount: Mount, facing: int, beam: bool, shot: int = 0, pitch: int = 0) -> Point:
    """`facing` is in 256ths of a turn from north, and `pitch` in 32nds. A burst's odd shots leave on the other side."""
    (x, y, z), (sin, cos), (rise, run) = position, _sine_and_cosine((facing + 4) // 8), _sine_and_cosine(pitch)
    length, thickness = mount.barrel if beam or mount.shoots_from_barrel else (0, 0)
    ahead, left = mount.forward + length * run, -mount.left if shot % 2 else mount.left
    if mount.pixels is not None:
        right, down = (LEPTONS_PER_CELL * mount.pixels[axis] / mount.cell_pixels[axis] for axis in (0, 1))
        x, y = x - x % LEPTONS_PER_CELL + int(down + right), y - y % LEPTONS_PER_CELL + int(down - right)
    east, south = int(ahead * sin - left * cos), int(-ahead * cos - left * sin)
    return within_bounds(x + east, y + south, z + int(mount.up + thickness + length * rise))


def _sine_and_cosine(steps: int) -> tuple[float, float]:
    angle = steps * math.tau / FACINGS
    return round(math.sin(angle), 9), round(math.cos(angle), 9)
