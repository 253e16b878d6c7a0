"""Which picture a sprite shows on each game frame, and how a flying object turns."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from editor.simulation.animation_life import USUAL_GAME_SPEED, Animation, Animations, Start, play, seeded

LONGEST_REEL = 900  # Game frames.
HIDDEN = -1  # No SHP has this frame.
PROJECTILE_TRAILER_FRAMES = 3


class Reel(NamedTuple):
    """Frames of an SHP that play over and over, each for `delay` game frames. With a delay of 0 the first one stays."""

    frames: Sequence[int]
    delay: int = 1
    ends: bool = False  # Whether the game shows them only once.

    @property
    def length(self) -> int:
        return len(self.frames) * max(self.delay, 1)

    @property
    def still_frame(self) -> int:
        """The frame for a still picture. An explosion is largest about a third of the way through."""
        return self.frames[len(self.frames) // 3]

    def frame_at(self, age: int) -> int:
        return self.frames[age % self.length // self.delay if self.delay > 0 else 0]


@lru_cache(maxsize=64)
def reel_of(anim: Animation, game_speed: int = USUAL_GAME_SPEED, frames: int = LONGEST_REEL) -> Reel:
    """The animation's own life, without what it turns into or starts."""
    alone = Animations({anim.name: replace(anim, next=None)}, game_speed=game_speed)
    life = play(alone, Start(anim.name), seeded(), frames)
    return Reel([HIDDEN if shown.picture is None else shown.picture for shown in life.shown], ends=not life.cut_off)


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
