"""What one preview gave, kept for as long as its inputs stay the same."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from editor.cancellation import Checkpoint
from editor.errors import Refusal
from editor.previews.picture import Chart, Flight, Odds, Picture, points_of
from editor.previews.preview import Preview

NO_FLIGHT = Flight(points_of([]), (), Chart(""))


@dataclass(eq=False)
class Result:
    preview: Preview
    odds: Odds | None = None
    final: bool = False
    """Whether the odds are complete, or there will be none."""
    refused: bool = False
    _flights: dict[int, Flight] = field(default_factory=dict)

    @cached_property
    def identity(self) -> object:
        """A cache key, which is equal for two results that would come out the same."""
        return identity_of(self.preview)

    @cached_property
    def picture(self) -> Picture:
        try:
            return self.preview.picture()
        except Refusal as refusal:
            self.refused = self.final = True
            return Picture(str(refusal), notice=str(refusal))

    @property
    def sentence(self) -> str:
        """The outcome in words, which is empty until something is known."""
        return self.odds.sentence if self.odds else self.picture.sentence

    @cached_property
    def heat(self) -> NDArray[np.float64] | None:
        """The heat map of the landings. It is cached, so read it only once the result is `final`."""
        return self.odds.landing_shares() if self.odds else None

    def index(self, chosen: int | None) -> int:
        """The path to highlight: the one that the user clicked if it still exists, or else the first."""
        return chosen if chosen is not None and chosen < len(self.picture.fan.lengths) else 0

    def flight(self, chosen: int | None) -> Flight:
        if self.odds and self.odds.flight:
            return self.odds.flight
        index = self.index(chosen)
        if index not in self._flights:
            self._flights[index] = self.picture.flight(index) if self.picture.flight else NO_FLIGHT
        return self._flights[index]

    def last_frame(self, chosen: int | None) -> int:
        flight = self.flight(chosen)
        ends = (int(self.picture.fan.lengths.max(initial=1)) - 1, flight.positions.shape[1] - 1, self.picture.frames)
        return max(*ends, *(event.frame for event in flight.events[-1:]))

    def estimate_odds(self) -> None:
        self.odds = self.odds or self.picture.estimate

    def work_out_odds(self, checkpoint: Checkpoint) -> Odds | None:
        try:
            return self.preview.odds(checkpoint)
        except Refusal as refusal:
            return Odds(str(refusal))


def identity_of(preview: Preview) -> object:
    try:
        inputs = preview.inputs
    except Refusal as refusal:
        inputs = str(refusal)
    return type(preview), preview.obj.id, inputs, preview.scene, preview.frames_per_second
