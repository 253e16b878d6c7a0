"""Recorded flights: the path, remaining motion and events of each of a few throws."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from editor.simulation.bounds import bounded
from editor.simulation.debris.events import Event, ending_effects, over_water, strike_effects
from editor.simulation.debris.flight import FRAME_LIMIT, Endings, Fate, Flight
from editor.simulation.debris.launches import FAN_SIZE, LAUNCH_HEIGHT, Launches, fan_launches
from editor.simulation.debris.parameters import Debris, Point
from editor.simulation.debris.step import remaining_motion
from editor.simulation.debris.surface import Floats, surface_of
from editor.simulation.integers import LARGEST
from editor.simulation.terrain import MAP_CENTRE, Terrain

FAN_FRAME_LIMIT = 450  # The fan is flown and drawn on every keystroke.
VOXEL_TRAILER_SEPARATION = 2
VOXEL_TRAILER_LIFT = 8.7093  # The engine converts the height from pixels although it is in leptons already.


@dataclass(frozen=True, eq=False)
class Throws:
    """Arrays by [throw, frame], where frame 0 is the launch. Past a throw's last frame they hold nothing of use.

    `states` is (6, throws, frames).
    """

    debris: Debris
    terrain: Terrain
    states: Floats
    struck: NDArray[np.bool_]
    endings: Endings

    def __len__(self) -> int:
        return len(self.frames)

    @property
    def frames(self) -> NDArray[np.int32]:
        """Each throw's last frame."""
        return self.endings.frames

    def fate(self, throw: int) -> Fate:
        return Fate(self.endings.fate[throw])

    def motion(self, throw: int) -> NDArray[np.float64]:
        """One throw's remaining motion on each frame from 1."""
        states = self.states[:, throw, 1 : self.frames[throw] + 1]
        if not self.endings.steps[throw]:
            return np.zeros(states.shape[1])
        surface, maths = surface_of(self.terrain), self.debris.arithmetic
        with np.errstate(all="ignore"):
            height = surface.height(maths.working(states[2]), surface.beneath(states))
            return bounded(remaining_motion(states[3:], height, maths), 0, LARGEST)

    def path(self, throw: int) -> Floats:
        """One throw's positions (3, frames + 1)."""
        return self.states[:3, throw, : self.frames[throw] + 1]

    def point(self, throw: int, frame: int) -> Point:
        """The position truncated to whole leptons, as the map holds it."""
        x, y, z = self.states[:3, throw, frame].tolist()
        return int(x), int(y), int(z)

    def events(self, throw: int) -> list[Event]:
        """Everything that happens to one throw, in order."""
        return [*self._strikes(throw), *self._ending(throw), Event(int(self.frames[throw]), "end")]

    def trailers(self, throw: int) -> list[Event]:
        """Where TrailerAnim appears, for a piece thrown when the game's frame counter is 0."""
        name, voxel = self.debris.effects.trailer_anim, self.debris.voxel
        separation = VOXEL_TRAILER_SEPARATION if voxel else abs(self.debris.effects.trailer_separation)
        if name is None or separation == 0:
            return []
        ended_by_step = not voxel and self.fate(throw) in (Fate.SETTLED, Fate.STRUCK)
        frames = range(1, int(self.endings.steps[throw]) + 1 - ended_by_step, separation)
        return [Event(frame, "trailer", self._trailer_point(throw, frame), name) for frame in frames]

    def _trailer_point(self, throw: int, frame: int) -> Point:
        if not self.debris.voxel:
            return self.point(throw, frame)
        x, y, z = self.states[:3, throw, frame - 1].tolist()
        return int(x), int(y), int(VOXEL_TRAILER_LIFT * z + 0.5)

    def _registered(self, throw: int, step: int) -> Point:
        """The position that the map holds. Until the first step is over, that is the origin without LAUNCH_HEIGHT."""
        x, y, z = self.point(throw, step)
        return x, y, z - (0 if step or self.debris.meteor else LAUNCH_HEIGHT)

    def _strikes(self, throw: int) -> Iterator[Event]:
        for frame in self.struck[throw].nonzero()[0].tolist():
            yield Event(frame, "strike")
            before = self._registered(throw, frame - 1)
            if not (self.debris.voxel and over_water(self.terrain, before)):
                yield from strike_effects(self.debris, frame, before, self.point(throw, frame))

    def _ending(self, throw: int) -> Iterator[Event]:
        fate, frame, step = self.fate(throw), int(self.frames[throw]), int(self.endings.steps[throw])
        if fate.cut_off:
            yield Event(frame, "cut_off")
            return
        if fate == Fate.SETTLED:
            yield Event(step, "settle")
        if fate == Fate.TIMED_OUT:
            yield Event(frame, "timeout")
        if self.debris.voxel or fate != Fate.TIMED_OUT:
            point, registered = self.point(throw, step), self._registered(throw, step)
            yield from ending_effects(self.debris, self.terrain, frame, point, registered)


def fan(debris: Debris, terrain: Terrain, origin: Point = MAP_CENTRE, size: int = FAN_SIZE) -> Throws:
    """An even spread of throws, the same for the same values. Raises Refusal for values that crash the game."""
    return record(debris, terrain, fan_launches(debris, origin, size), FAN_FRAME_LIMIT)


def record(debris: Debris, terrain: Terrain, launches: Launches, frame_limit: int = FRAME_LIMIT) -> Throws:
    flight = Flight(debris, terrain, launches, frame_limit)
    recording = flight.start_recording()
    endings = flight.finish()
    recording.states[:, np.arange(len(launches)), endings.frames] = endings.state
    return Throws(debris, terrain, recording.states, recording.struck, endings)
