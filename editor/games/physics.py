"""Which rules of flight and damage an engine follows, and how fast it runs."""

from typing import NamedTuple

from editor.simulation.arithmetic import ARITHMETICS, Arithmetic


class Physics(NamedTuple):
    name: str  # Previews and figures are selected by it.
    rounding: str = "nearest"

    @property
    def arithmetic(self) -> Arithmetic:
        return ARITHMETICS[self.rounding]


class GameSpeeds(NamedTuple):
    """The frame rate of each GameSpeed setting, in a campaign or a skirmish. Speed 0 has no limit, so is left out."""

    frames_per_second: dict[int, int]
    default: int

    @property
    def usual_rate(self) -> int:
        return self.frames_per_second[self.default]
