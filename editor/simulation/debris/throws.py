"""Recorded flights: the path, remaining motion and events of each of a few throws."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from editor.simulation.bounds import bounded
from editor.simulation.debris.events import Event, ending_effects, over_water, strike_effects
from editor.simulation.debris.flight import FRAME_LIMIT, Fate, Flight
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
    """Arrays by [throw, frame], where frame 0 is the launch. Past a throw's last frame they hold nan.

    `position` is (3, throws, frames). `frames` is each throw's last frame, and `steps` the last in which it moved.
    """

    debris: Debris
    terrain: Terrain
    position: Floats
    motion: NDArray[np.float64]
    struck: NDArray[np.bool_]
    frames: NDArray[np.int32]
    steps: NDArray[np.int32]
    fates: NDArray[np.int8]

    def __len__(self) -> int:
        return len(self.frames)

    def fate(self, throw: int) -> Fate:
        return Fate(self.fates[throw])

    def path(self, throw: int) -> Floats:
        """One throw's positions (3, frames + 1)."""
        return self.position[:, throw, : self.frames[throw] + 1]

    def point(self, throw: int, frame: int) -> Point:
        """The position truncated to whole leptons, as the map holds it."""
        x, y, z = self.position[:, throw, frame].tolist()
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
        frames = range(1, int(self.steps[throw]) + 1 - ended_by_step, separation)
        return [Event(frame, "trailer", self._trailer_point(throw, frame), name) for frame in frames]

    def _trailer_point(self, throw: int, frame: int) -> Point:
        if not self.debris.voxel:
            return self.point(throw, frame)
        x, y, z = self.position[:, throw, frame - 1].tolist()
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
        fate, frame, step = self.fate(throw), int(self.frames[throw]), int(self.steps[throw])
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
    width = int(endings.frames.max()) + 1
    states = recording.states[:, :, :width].copy()
    states[:, np.arange(len(launches)), endings.frames] = endings.state
    over = np.arange(width) > endings.frames[:, None]
    np.copyto(states, 0, where=over)
    motion = _motion(states, debris, terrain)
    motion[endings.steps == 0] = 0
    motion[:, 0] = motion[over] = np.nan
    np.copyto(states[:3], np.nan, where=over)
    struck = np.zeros_like(over)
    struck[:, : recording.struck.shape[1]] = recording.struck[:, :width]
    return Throws(debris, terrain, states[:3], motion, struck, endings.frames, endings.steps, endings.fate)


def _motion(states: Floats, debris: Debris, terrain: Terrain) -> NDArray[np.float64]:
    surface, flat = surface_of(terrain), states.reshape(6, -1)
    with np.errstate(all="ignore"):
        height = surface.height(debris.arithmetic.working(flat[2]), surface.beneath(flat))
        motion = remaining_motion(flat[3:], height, debris.arithmetic)
    return bounded(motion, 0, LARGEST).reshape(states.shape[1:])
