"""The RGBA picture that sprites and voxel models are both drawn into."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

MAX_PICTURE_SIDE = 2048


@dataclass(frozen=True, eq=False)
class Picture:
    """Rows of RGBA pixels, and where their top left corner lies from the point at which the object stands."""

    pixels: NDArray[np.uint8]
    left: int = 0
    top: int = 0

    @property
    def width(self) -> int:
        return int(self.pixels.shape[1])

    @property
    def height(self) -> int:
        return int(self.pixels.shape[0])
