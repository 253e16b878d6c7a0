"""Which rules of flight and damage an engine follows, and how fast it runs."""

from typing import NamedTuple


class Physics(NamedTuple):
    name: str  # Previews and figures are selected by it.


class GameSpeeds(NamedTuple):
    """By the game's GameSpeed setting, in a campaign or a skirmish. Speed 0 has no limit, so it has no figure."""

    frames_per_second: dict[int, int]
    default: int

    @property
    def usual_rate(self) -> int:
        return self.frames_per_second[self.default]
