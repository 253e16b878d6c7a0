"""Which picture a sprite shows on each game frame, and how a flying object turns."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from editor.simulation.playback import Playback

MOST_PICTURES = 2000
PROJECTILE_TRAILER_FRAMES = 3


@dataclass(frozen=True)
class Reel:
    """Which frame of its SHP an animation shows at each age, in game frames."""

    playback: Playback

    @cached_property
    def frames(self) -> list[int]:
        return list(islice(self.playback.shown(), MOST_PICTURES))

    @property
    def length(self) -> int:
        """The length in game frames. An endless or very long animation is cut at MOST_PICTURES pictures."""
        return len(self.frames) * max(self.playback.delay, 1)

    @property
    def still_frame(self) -> int:
        """The frame for a still picture. An explosion is largest about a third of the way through."""
        return self.frames[len(self.frames) // 3]

    def frame_at(self, age: int) -> int:
        return self.frames[age % self.length // max(self.playback.delay, 1)]


def trailer_frames(frames: int) -> range:
    """The frames of a flight on which a projectile leaves its Trailer."""
    return range(1, frames, PROJECTILE_TRAILER_FRAMES)


def tumble_angles(rate: float, strikes: Sequence[int], frames: int) -> list[float]:
    """The angle of voxel debris on each frame. It turns by `rate` degrees a frame, and reverses at each strike."""
    reversals = np.searchsorted(strikes, np.arange(frames))
    return list((np.cumsum(1.0 - 2 * (reversals % 2)) - 1) * (rate if np.isfinite(rate) else 0))


def headings(positions: NDArray[np.float64]) -> list[float]:
    """The direction of flight on each frame, in degrees anticlockwise from east."""
    x, y, _ = np.nan_to_num(positions)
    later = np.minimum(np.arange(len(x)) + 1, len(x) - 1)
    earlier = np.maximum(later - 1, 0)
    return list(np.degrees(np.arctan2(y[earlier] - y[later], x[later] - x[earlier])))
