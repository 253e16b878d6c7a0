"""Which frames of a soldier's sprite belong to each thing that he does."""

from typing import NamedTuple

from editor.artwork.files import UP_THE_SCREEN
from editor.mod.model import GameObject
from editor.schema.keys import Home
from editor.schema.numbers import read_integer

FACINGS = 8


class Run(NamedTuple):
    """One entry of a Sequence. `step` leads from one facing to the next, and is 0 if all look the same."""

    first: int
    length: int
    step: int

    def frames(self, angle: int) -> range:
        start = self.first + self.step * facing_at(angle, FACINGS)
        return range(start, start + self.length)

    def angle_of(self, frame: int) -> int | None:
        """The way that the soldier faces in a frame, or None if it is not one of this entry's facings."""
        angles = range(0, 360, 360 // FACINGS) if self.step else ()
        return next((angle for angle in angles if frame in self.frames(angle)), None)


def facing_at(angle: float, facings: int) -> int:
    """The number of a sprite's facing that is nearest to an angle, in degrees anticlockwise from east."""
    return round((angle - UP_THE_SCREEN) * facings / 360) % facings


def runs_of(soldier: GameObject) -> dict[str, Run]:
    """The entries of a soldier's Sequence that have any frames, in the order in which they are written."""
    sequence, runs = soldier.follow("Sequence"), {}
    for key in sequence.written_keys(Home.ART) if sequence else ():
        numbers = [read_integer(part.strip()) or 0 for part in f"{sequence and sequence.text(key)},,".split(",")[:3]]
        if key.is_known and not key.name.endswith("Sounds") and numbers[1] > 0:
            runs[key.name] = Run(*numbers)
    return runs
