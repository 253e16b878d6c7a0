"""The map seen from the side or from above, with the thrower or firer at zero."""

import math
from collections.abc import Iterable
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from editor.simulation.scene import Scene
from editor.ui.preview.plot.canvas import Floats
from editor.units import LEPTONS_PER_CELL

_Values = TypeVar("_Values", float, Floats)


class Projection(NamedTuple):
    """From above: cells east and north. From the side: cells along `direction`, and height in leptons."""

    top: bool
    anchor: tuple[float, float]
    direction: tuple[float, float] = (1, 0)

    @staticmethod
    def of(scene: Scene, top: bool, fires: bool) -> "Projection":
        """A shot is seen across its line of fire; anything else from the south."""
        x, y, _ = scene.origin
        east, south = scene.target.centre[0] - x, scene.target.centre[1] - y
        length = math.hypot(east, south)
        if top or not fires or not length:
            return Projection(top, (x, y))
        return Projection(top, (x, y), (east / length, south / length))

    def project(self, points: ArrayLike) -> tuple[Floats, Floats]:
        return self._project(*np.asarray(points, np.float64))

    def project_one(self, point: Iterable[float]) -> tuple[float, float]:
        return self._project(*map(float, point))

    def _project(self, x: _Values, y: _Values, z: _Values) -> tuple[_Values, _Values]:
        east, south = (x - self.anchor[0]) / LEPTONS_PER_CELL, (y - self.anchor[1]) / LEPTONS_PER_CELL
        return (east, -south) if self.top else (east * self.direction[0] + south * self.direction[1], z)

    def on_ground(self, across: ArrayLike, up: ArrayLike) -> tuple[Floats, Floats]:
        """The map's x and y. From the side, that is on the line through the anchor."""
        along = np.asarray(across, np.float64) * LEPTONS_PER_CELL
        if self.top:
            return self.anchor[0] + along, self.anchor[1] - np.asarray(up, np.float64) * LEPTONS_PER_CELL
        return self.anchor[0] + along * self.direction[0], self.anchor[1] + along * self.direction[1]
