"""Voxel models put together and drawn from the game's camera.

A model's x runs forward, y to its left and z up, in units of one pixel of the game's view. Each voxel is drawn as a
lit cube; the game's own shading tables are not used.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from editor.assets.pal import Palette
from editor.assets.picture import Picture
from editor.assets.vxl import VoxelLayer, Vxl
from editor.errors import Refusal

Matrix = NDArray[np.float64]

CAMERA_TILT = math.radians(30)
MAX_RADIUS = 1000
MAX_SIDE = 1024
MAX_SAMPLES = 700_000
SAMPLES_PER_PIXEL = 1.42  # Along an edge: enough to leave no pixel out at any angle.
AMBIENT_LIGHT = 0.62
SUN = np.array([-0.25, -0.42, 0.52])  # The light's direction (right, down, toward the viewer) times its strength.


@dataclass(frozen=True, eq=False)
class _Faces:
    """The exposed faces of one layer's voxels that point in one direction."""

    centres: NDArray[np.float64]
    colours: NDArray[np.uint8]
    edges: Matrix
    normal: NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Model:
    faces: tuple[_Faces, ...]

    @cached_property
    def _centres(self) -> NDArray[np.float64]:
        return np.concatenate([np.zeros((0, 3)), *(faces.centres for faces in self.faces)])

    @cached_property
    def middle(self) -> NDArray[np.float64]:
        if not self.faces:
            return np.zeros(3)
        return np.asarray((self._centres.min(axis=0) + self._centres.max(axis=0)) / 2)

    @cached_property
    def radius(self) -> float:
        """The radius of a sphere around `middle` that holds the whole model."""
        return float(np.linalg.norm(self._centres - self.middle, axis=1).max(initial=0)) + 1

    @cached_property
    def longest_edge(self) -> float:
        return max([1e-3, *(float(np.linalg.norm(faces.edges, axis=1).max()) for faces in self.faces)])

    def sharpest(self, zoom: float) -> float:
        """Limit `zoom` to a picture of MAX_SIDE pixels and MAX_SAMPLES points. Half of the faces can be seen."""
        samples_a_side = max(math.isqrt(2 * MAX_SAMPLES // max(len(self._centres), 1)), 1)
        return min(zoom, MAX_SIDE / (2 * self.radius), samples_a_side / (SAMPLES_PER_PIXEL * self.longest_edge))

    def picture(
        self, palette: Palette, pose: Matrix, zoom: float = 1, tilt: float = CAMERA_TILT, about_middle: bool = False
    ) -> Picture:
        """The model turned by `pose`, about its origin or its middle. Unturned, it faces east."""
        zoom = self.sharpest(zoom)
        view = camera(tilt) @ pose
        seen = [faces for faces in self.faces if (view @ faces.normal)[2] > 1e-6]
        if not seen:
            return Picture(np.zeros((0, 0, 4), np.uint8))
        centres = (np.concatenate([faces.centres for faces in seen]) - self.middle * about_middle) @ view.T
        colours = np.concatenate([_lit(palette, view @ faces.normal)[faces.colours] for faces in seen])
        patches = _patches(np.array([faces.edges for faces in seen]) @ view[:2].T * zoom)
        group = np.repeat(np.arange(len(seen)), [len(faces.colours) for faces in seen])

        far_to_near = np.argsort(centres[:, 2])
        places = (centres[far_to_near, :2] * zoom).astype(np.float32)
        x, y = (np.floor(places[:, axis, None] + patches[axis][group[far_to_near]]).astype(np.int32) for axis in (0, 1))
        left, top = int(x.min()), int(y.min())
        pixels = np.zeros((int(y.max()) - top + 1, int(x.max()) - left + 1), np.uint32)
        # Where samples share a pixel the last one assigned stays, and that is the nearest.
        pixels.ravel()[((y - top) * pixels.shape[1] + (x - left)).ravel()] = np.repeat(colours[far_to_near], x.shape[1])
        return Picture(pixels.view(np.uint8).reshape(*pixels.shape, 4), left, top)


def assemble(parts: Sequence[tuple[Vxl, Matrix | None]], layer: int | None = None) -> Model:
    """Body, turret and barrel as one model, each placed by the first frame of its HVA. `layer` picks one of each."""
    faces: list[_Faces] = []
    for vxl, motion in parts:
        for number, each in enumerate(vxl.layers):
            if layer in (None, number):
                placing = motion[0, number] if motion is not None and number < motion.shape[1] else np.eye(3, 4)
                faces += _open_faces(each, placing[:, :3], placing[:, 3] * vxl.layers[0].scale)
    model = Model(tuple(faces))
    if model.radius > MAX_RADIUS or model.longest_edge > 2 * model.radius:
        raise Refusal(f"{parts[0][0].name} is damaged: its parts are impossibly large or far apart.")
    return model


def camera(tilt: float = CAMERA_TILT) -> Matrix:
    """The matrix from (east, north, up) to (right, down, toward the viewer). The viewer looks north-west."""
    across = np.array([1, 1, 0]) / math.sqrt(2)
    nearer, up = np.array([1, -1, 0]) / math.sqrt(2), np.array([0, 0, 1])
    sine, cosine = math.sin(tilt), math.cos(tilt)
    return np.array([across, nearer * sine - up * cosine, nearer * cosine + up * sine])


def turned(angle: float, axis: ArrayLike = (0, 0, 1)) -> Matrix:
    """The pose after an anticlockwise turn, in radians."""
    direction = np.asarray(axis, np.float64)
    cross = np.cross(np.eye(3), direction / np.linalg.norm(direction))
    return np.asarray(np.eye(3) + math.sin(angle) * cross + (1 - math.cos(angle)) * cross @ cross)


def _open_faces(layer: VoxelLayer, rotation: Matrix, shift: NDArray[np.float64]) -> list[_Faces]:
    if not len(layer.colours):
        return []
    cells = layer.cells + 1
    filled = np.zeros(cells.max(axis=0) + 2, np.bool_)
    filled[tuple(cells.T)] = True
    edges = (rotation * layer.step).T
    centres = (layer.corner + (layer.cells + 0.5) * layer.step) @ rotation.T + shift
    faces = []
    for axis in range(3):
        for side in (-1, 1):
            is_open = ~filled[tuple((cells + side * np.eye(3, dtype=np.intp)[axis]).T)]
            outward = side * edges[axis]
            normal = outward / (np.linalg.norm(outward) or 1)
            faces.append(
                _Faces(centres[is_open] + outward / 2, layer.colours[is_open], np.delete(edges, axis, 0), normal)
            )
    return faces


def _lit(palette: Palette, normal: NDArray[np.float64]) -> NDArray[np.uint32]:
    """The palette as lit on one face, with each colour packed into one number."""
    lit = palette.copy()
    lit[:, :3] = np.minimum(palette[:, :3] * (AMBIENT_LIGHT + max(float(normal @ SUN), 0)), 255)
    return lit.view(np.uint32).ravel()


def _patches(edges: NDArray[np.float64]) -> NDArray[np.float32]:
    """The offsets from a face's centre of the samples that cover it, indexed [axis, group, sample]."""
    side = max(math.ceil(float(np.linalg.norm(edges, axis=2).max()) * SAMPLES_PER_PIXEL), 1)
    steps = (np.arange(side) + 0.5) / side - 0.5
    grid = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)
    return np.ascontiguousarray(np.moveaxis(grid @ edges, 2, 0), np.float32)
