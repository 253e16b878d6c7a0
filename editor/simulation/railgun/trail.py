"""The coil of particles that a railgun leaves. While it lasts, the firer cannot shoot."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from editor.simulation.bounds import bounded
from editor.simulation.integers import LARGEST, distance, ground_distance, truncate
from editor.simulation.railgun.beam import along
from editor.simulation.railgun.spiral import COLOUR_DRIFT, EXTRA_LIVES, LIFE_WRAP, Colour, Spiral
from editor.simulation.scene import Point

SPEED_DRIFT = 0.1
LASER_FRAMES = 10

Floats = NDArray[np.float64]


class Dice(NamedTuple):
    """Random number sources. Given a count, they return that many numbers from 0 to 1, or extra lives."""

    uniform: Callable[[int], Floats]
    extra_life: Callable[[int], NDArray[np.int64]]

    @staticmethod
    def seeded() -> "Dice":
        """The same draws each time, so that only an edit changes the picture."""
        generator = np.random.default_rng(0)
        return Dice(generator.random, lambda count: generator.integers(EXTRA_LIVES, size=count))

    @staticmethod
    def fixed(uniform: float, extra_life: int) -> "Dice":
        return Dice(lambda count: np.full(count, float(uniform)), lambda count: np.full(count, extra_life))


class Snapshot(NamedTuple):
    """The particles still alive after a turn."""

    positions: Floats
    colours: NDArray[np.uint8]


class Trail:
    """The particles of one trail. If there are more than `most`, an even sample is followed."""

    def __init__(self, spiral: Spiral, muzzle: Point, end: Point, dice: Dice, most: int) -> None:
        self.spiral, self._dice = spiral, dice
        self.count = spiral.count_between(muzzle, end)
        self.followed = followed = min(self.count, most)
        places = np.arange(followed) * self.count // max(followed, 1)
        shares = (places / max(self.count, 1)).astype(np.float32)
        with np.errstate(all="ignore"):
            outward = _outward(spiral, muzzle, end, shares)
            coil = spiral.radius * outward + spiral.position_jitter * self._jitter()
            self._positions = along(muzzle, end, shares) + np.trunc(coil)
            directions = outward + spiral.direction_jitter * self._jitter()
            self._directions = directions / np.linalg.norm(directions, axis=1, keepdims=True)
            self._speeds = spiral.speed + _ripple(spiral, dice.uniform(followed) - 0.5)
        self._lives = (spiral.life + dice.extra_life(followed) - 1) % LIFE_WRAP + 1
        self._first_colours = _first_colours(spiral, dice.uniform(followed))
        self.turns = int(self._lives.max(initial=1))

    def age(self) -> Iterator[Snapshot]:
        """The trail after turn 1, 2 and so on, for as long as any of it is drawn."""
        palette = np.array(self.spiral.palette, np.float64)
        positions, speeds = self._positions, self._speeds
        stages, blends = np.zeros(self.followed, np.int64), np.zeros(self.followed)
        for turn in range(1, self.turns):
            with np.errstate(all="ignore"):
                positions = positions + speeds[:, None] * self._directions
                speeds = speeds + SPEED_DRIFT * (self._dice.uniform(self.followed) - 0.5)
                blends = blends + self.spiral.colour_speed + COLOUR_DRIFT * self._dice.uniform(self.followed)
                moves_on = (blends > 1) & (stages < len(palette) - 2)
                stages, blends = stages + moves_on, np.where(moves_on, 0, np.minimum(blends, 1))
                colours = np.where(stages[:, None] == 0, self._first_colours, palette[stages])
                colours = (colours * (1 - blends[:, None]) + palette[stages + 1] * blends[:, None]).astype(np.int64)
            alive = self._lives > turn
            yield Snapshot(_whole(positions[alive]), colours[alive].astype(np.uint8))

    def _jitter(self) -> Floats:
        return self._dice.uniform(3 * self.followed).reshape(-1, 3) - 0.5


def colour_stops(spiral: Spiral) -> list[tuple[float, Colour]]:
    """The turn on which an average particle shows each colour of its list."""
    red, green, blue = _first_colours(spiral, np.array([0.5]))[0].astype(int).tolist()
    pace = spiral.colour_speed + COLOUR_DRIFT / 2
    if not pace > 0:
        return [(0, (red, green, blue))]
    colours = [(red, green, blue), *spiral.palette[1:]]
    return [(stage * (truncate(1 / pace) + 1), colour) for stage, colour in enumerate(colours)]


def _whole(positions: Floats) -> Floats:
    """Truncate the positions, and keep them finite whatever was typed."""
    whole: Floats = np.trunc(bounded(positions, -LARGEST, LARGEST))
    return whole


def _outward(spiral: Spiral, muzzle: Point, end: Point, shares: NDArray[np.float32]) -> Floats:
    """The rings always stand upright; a sloping beam only shifts their phase."""
    east, south, up = (to - start for start, to in zip(muzzle, end, strict=True))
    length = distance(muzzle, end)
    bearing = math.copysign(math.acos(_ratio(east, ground_distance(muzzle, end))), south)
    phase = (length * shares).astype(np.float64) * spiral.twist + math.asin(_ratio(up, length))
    return np.column_stack([-math.sin(bearing) * np.cos(phase), math.cos(bearing) * np.cos(phase), np.sin(phase)])


def _ratio(part: int, whole: int) -> float:
    return min(max(part / whole, -1), 1) if whole else 0


def _ripple(spiral: Spiral, draws: Floats) -> Floats:
    """Each particle's extra speed follows on from the last one's. The lower limit really is the other coefficient."""
    ripple, ripples = 0.0, []
    for draw in draws.tolist():
        ripple = max(min((draw + ripple) * spiral.speed_jitter / 2, spiral.speed_jitter), -spiral.direction_jitter)
        ripples.append(ripple)
    return np.array(ripples)


def _first_colours(spiral: Spiral, draws: Floats) -> Floats:
    first, second = spiral.first_colours
    colours: Floats = np.trunc(first + draws[:, None] * np.subtract(second, first))
    return colours
