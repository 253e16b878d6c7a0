"""Which rules of flight and damage an engine follows, and how fast it runs."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from editor.simulation.arithmetic import ARITHMETICS, Arithmetic

FIRST_PHYSICS, LATER_PHYSICS = "ts", "ra2"  # Tiberian Sun's, and that of Red Alert 2 and Yuri's Revenge.


class Alters(StrEnum):
    """What a key that is not simulated would make wrong."""

    FLIGHT = "flight"
    DAMAGE = "damage"
    BLAST = "blast"  # Where a blast reaches and how it thins. A direct hit keeps its figure.
    PACE = "pace"
    DEBRIS = "debris"
    EFFECT = "effect"  # Something more happens, and what is shown still holds.


class Physics(NamedTuple):
    name: str  # Previews and figures are selected by it.
    rounding: str = "nearest"
    borrowed_from: str = ""  # Where the engine is a guess: the profile whose physics stands in.
    stop_keys: Mapping[str, Mapping[str, str]] = {}  # By kind, the keys that are not simulated, and what each alters.
    ground_cuts_beams: bool = True
    debris_reaches_maximum: bool = False  # Otherwise the count of pieces stops one short of MaxDebris.

    @property
    def arithmetic(self) -> Arithmetic:
        return ARITHMETICS[self.rounding]


class GameSpeeds(NamedTuple):
    """The frame rate of each GameSpeed setting, in a campaign or a skirmish. Speed 0 has no limit, so is left out."""

    frames_per_second: dict[int, float]
    default: int

    @property
    def usual_rate(self) -> float:
        return self.frames_per_second[self.default]
