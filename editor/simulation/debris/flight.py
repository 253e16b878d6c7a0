"""Fly pieces from their launch to their end."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from editor.cancellation import Checkpoint
from editor.simulation.debris.launches import Launches
from editor.simulation.debris.parameters import Debris
from editor.simulation.debris.step import Step, Stepper
from editor.simulation.debris.surface import Floats, Indices, cells, confine, surface_of
from editor.simulation.terrain import Terrain

FRAME_LIMIT = 1800
GLIDE_FRAMES = 48
FEW_PIECES = 200


class Fate(IntEnum):
    """Why a flight ended. STRUCK is for animations, which end at their first contact, and SANK for voxel debris."""

    FLYING = 0
    SETTLED = 1
    STRUCK = 2
    SANK = 3
    TIMED_OUT = 4
    LEFT_MAP = 5
    TOO_LONG = 6

    @property
    def cut_off(self) -> bool:
        """The simulation gave up; the game would go on."""
        return self >= Fate.LEFT_MAP


@dataclass(frozen=True, eq=False)
class Endings:
    """For each launch: its last state (6, n), its Fate, its steps and strikes, and the frame of its removal."""

    state: Floats
    fate: NDArray[np.int8]
    steps: NDArray[np.int32]
    strikes: NDArray[np.int32]
    frames: NDArray[np.int32]
    ended_touching: NDArray[np.bool_]


class Recording:
    """Every piece's state (6, n, frames) after each of its steps, with the launch at 0, and where it struck."""

    def __init__(self, pieces: int, steps: int) -> None:
        self.states = np.empty((6, pieces, steps + 1 + GLIDE_FRAMES), np.float32)
        self.struck = np.zeros((pieces, steps + 1), np.bool_)
        self._windows = sliding_window_view(self.states, GLIDE_FRAMES, axis=2, writeable=True)

    def write(self, piece: Indices, first_step: NDArray[np.int32], states: Floats) -> None:
        self._windows[:, piece, first_step, : states.shape[2]] = states


class Flight:
    """The pieces still in the air, packed at the front of their arrays. Each counts its own steps."""

    def __init__(self, debris: Debris, terrain: Terrain, launches: Launches, frame_limit: int = FRAME_LIMIT) -> None:
        count = len(launches)
        self._debris, self._surface = debris, surface_of(terrain)
        self._state = launches.state.copy()
        self._piece = np.arange(count)
        own_steps = _own_steps(debris, launches)
        self._allowed = np.minimum(own_steps, frame_limit).astype(np.int32)
        self._steps_left = self._allowed.copy()
        self._last_fate = np.where(own_steps > frame_limit, Fate.TOO_LONG, Fate.TIMED_OUT).astype(np.int8)
        self._look_ahead = GLIDE_FRAMES
        self._recording: Recording | None = None
        self._endings = Endings(
            state=np.empty_like(self._state),
            fate=np.zeros(count, np.int8),
            steps=np.zeros(count, np.int32),
            strikes=np.zeros(count, np.int32),
            frames=np.zeros(count, np.int32),
            ended_touching=np.zeros(count, np.bool_),
        )

    def start_recording(self) -> Recording:
        self._recording = Recording(len(self._piece), int(self._allowed.max()))
        return self._recording

    def finish(self, checkpoint: Checkpoint | None = None) -> Endings:
        """Fly every piece to its end. `checkpoint` is called between frames, and raises to cancel."""
        with np.errstate(all="ignore"):
            stepper = Stepper(self._debris, self._surface)
            self._launch()
            while len(self._piece):
                if checkpoint:
                    checkpoint()
                if self._look_ahead and len(self._piece) <= FEW_PIECES:
                    self._glide(stepper)
                self._step(stepper)
        endings = self._endings
        # A voxel piece is removed on the frame after its last step.
        endings.frames[:] = endings.steps + (self._debris.voxel & (endings.fate < Fate.LEFT_MAP))
        return endings

    def _launch(self) -> None:
        fate = np.where(self._allowed == 0, self._last_fate, 0)
        fate[confine(self._state)] = Fate.LEFT_MAP
        if self._recording:
            self._recording.states[:, :, 0] = self._state
        self._end(fate.nonzero()[0], fate)

    def _glide(self, stepper: Stepper) -> None:
        """Skip each piece's frames of free flight, short of its last one."""
        path, free = stepper.glide(self._state, self._look_ahead)
        free = np.minimum(free, self._steps_left - 1)
        if self._recording:
            self._recording.write(self._piece, self._steps_taken() + 1, path)
        moved = free.nonzero()[0]
        arrived = path[:, moved, free[moved] - 1]
        stepper.undo_gravity(arrived)
        self._state[:, moved] = arrived
        self._steps_left -= free
        self._look_ahead = min(2 * int(free.max()), GLIDE_FRAMES)

    def _step(self, stepper: Stepper) -> None:
        before = self._state
        step = stepper.step(before)
        self._state = step.state
        self._steps_left -= 1
        fate = self._fates(step)
        if self._recording:
            self._recording.states[:, self._piece, self._steps_taken()] = step.state
        if len(step.touched):
            self._strike(step, before, fate)
        if not self._look_ahead and len(step.touched) < len(fate):
            self._look_ahead = 4
        self._end((fate != 0).nonzero()[0], fate)
        stepper.undo_gravity(self._state)

    def _fates(self, step: Step) -> NDArray[np.int8]:
        """Which pieces this step ends, strikes apart. Settling on its last step, a piece has not timed out."""
        fate = np.zeros(len(self._piece), np.int8)
        if len(spent := (self._steps_left == 0).nonzero()[0]):
            fate[spent] = self._last_fate[self._piece[spent]]
        if len(step.settled):
            fate[step.settled] = Fate.SETTLED
        if len(step.lost):
            fate[step.lost] = Fate.LEFT_MAP
        return fate

    def _strike(self, step: Step, before: Floats, fate: NDArray[np.int8]) -> None:
        struck = step.touched
        if len(step.settled):
            struck = struck.compress(fate.take(struck) != Fate.SETTLED.value)
        piece = self._piece.take(struck)
        self._endings.strikes[piece] += 1
        if self._recording:
            self._recording.struck[piece, self._allowed[piece] - self._steps_left[struck]] = True
        if not self._debris.voxel:
            fate[struck] = Fate.STRUCK
            self._endings.ended_touching[self._piece[step.touched]] = True
        elif self._surface.has_water:
            # The engine tests the cell that the piece came from, even if it struck a deck above the water.
            fate[struck[self._surface.terrain.water.take(cells(before[:2].take(struck, axis=1)))]] = Fate.SANK

    def _steps_taken(self) -> NDArray[np.int32]:
        return self._allowed[self._piece] - self._steps_left

    def _end(self, ended: Indices, fate: NDArray[np.int8]) -> None:
        if not len(ended):
            return
        piece = self._piece[ended]
        self._endings.state[:, piece] = self._state.take(ended, axis=1)
        self._endings.fate[piece] = fate[ended]
        self._endings.steps[piece] = self._allowed[piece] - self._steps_left[ended]
        # The last pieces fill the gaps, so the cost follows those that ended and not those that fly on.
        flying = len(fate) - len(ended)
        fillers = flying + (fate[flying:] == 0).nonzero()[0]
        gaps = ended[: len(fillers)]
        self._state[:, gaps] = self._state.take(fillers, axis=1)
        self._piece[gaps], self._steps_left[gaps] = self._piece[fillers], self._steps_left[fillers]
        self._state, self._piece = self._state[:, :flying], self._piece[:flying]
        self._steps_left = self._steps_left[:flying]


def _own_steps(debris: Debris, launches: Launches) -> NDArray[np.int64]:
    """How many steps a piece has before its Duration or its pictures run out."""
    if debris.voxel:
        return np.maximum(launches.life - 1, 0)
    endless = np.iinfo(np.int32).max
    return np.full(len(launches), min(debris.playback.last_frame or endless, endless), np.int64)
