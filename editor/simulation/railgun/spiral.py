"""What a railgun's trail is made of, and how long it lasts. This needs no numpy."""

import math
from dataclasses import dataclass

from editor.simulation.arithmetic import NEAREST, Arithmetic
from editor.simulation.integers import distance, truncate

EXTRA_LIVES = 10  # A particle lives for MaxEC turns plus 0 to 9.
LIFE_WRAP = 65536
COLOUR_DRIFT = 0.05
BLACK = (0, 0, 0)

Colour = tuple[int, int, int]


@dataclass(frozen=True, slots=True, kw_only=True)
class Colouring:
    """The colours that a railgun's particle or a spark fades through."""

    colour_speed: float = 0
    colours: tuple[Colour, ...] = ()
    start_colours: tuple[Colour, Colour] = (BLACK, BLACK)

    @property
    def palette(self) -> tuple[Colour, ...]:
        """ColorList. With fewer than two entries the game reads past its end; the last one stands in for that."""
        colours = self.colours or (BLACK,)
        return colours if len(colours) > 1 else colours * 2

    @property
    def first_colours(self) -> tuple[Colour, Colour]:
        """A particle starts on a random mix of these two."""
        return (self.palette[0],) * 2 if self.start_colours == (BLACK, BLACK) else self.start_colours


@dataclass(frozen=True, slots=True)
class Spiral(Colouring):
    """A Railgun particle system and its particle. `density` and `twist` are per lepton of beam."""

    density: float = 0.1
    twist: float = 0.025
    radius: float = 25
    position_jitter: float = 0
    direction_jitter: float = 0
    speed_jitter: float = 0
    laser: Colour | None = None
    life: int = 1
    speed: float = 0
    arithmetic: Arithmetic = NEAREST

    def count(self, length: int) -> int:
        return max(truncate(length * self.density), 0)

    def count_between(self, muzzle: tuple[int, int, int], end: tuple[int, int, int]) -> int:
        return self.count(distance(muzzle, end, self.arithmetic))

    def usual_turns(self, length: int) -> int:
        """The median life of a trail, which is that of its longest-lived particle: nearly always MaxEC + 9."""
        count = self.count(length)
        lives = sorted((self.life + extra) % LIFE_WRAP or LIFE_WRAP for extra in range(EXTRA_LIVES))
        return next(life for n, life in enumerate(lives, 1) if (n / EXTRA_LIVES) ** count >= 0.5) if count else 1


def usual_turns_of_others(life: int, count: int) -> int:
    """The median life of a trail of particles that are not a railgun's. Each lives MaxEC turns plus 0 to MaxEC - 1."""
    return life + math.ceil(life * math.pow(0.5, 1 / count)) - 1 if count else 1
