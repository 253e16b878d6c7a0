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
from editor.simulation.debris.surface import Floats, Indices, confine, surface_of
from editor.simulation.terrain import Terrain

FRAME_LIMIT = 1800
GLIDE_FRAMES = 48
FIRST_BURROW_FRAMES = 16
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


_SETTLED, _SANK = np.int8(Fate.SETTLED), np.int8(Fate.SANK)  # numpy is slow to convert a member of an enum.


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
    """The pieces still in the air, packed at the front of their arrays.

    All take one step in each round. A piece that has skipped frames has its last step that many rounds sooner.
    """

    def __init__(self, debris: Debris, terrain: Terrain, launches: Launches, frame_limit: int = FRAME_LIMIT) -> None:
        count = len(launches)
        self._debris, self._surface = debris, surface_of(terrain)
        self._state = launches.state.copy()
        self._piece = np.arange(count)
        self._cell = np.zeros(count, np.intp)
        own_steps = _own_steps(debris, launches)
        self._allowed = np.minimum(own_steps, frame_limit).astype(np.int32)
        self._round = self._soonest_last = 0
        self._last_round = self._allowed.copy()
        self._last_fate = np.where(own_steps > frame_limit, Fate.TOO_LONG, Fate.TIMED_OUT).astype(np.int8)
        self._sinks = debris.voxel and self._surface.has_water
        self._look_ahead = GLIDE_FRAMES
        self._burrow_ahead = FIRST_BURROW_FRAMES if debris.voxel and not (debris.meteor or self._sinks) else 0
        self._recording: Recording | None = None
        self._strikes = np.zeros(count, np.int32)
        self._ended_touching = np.zeros(count, np.bool_)
        self._ended: list[tuple[Indices, Floats, NDArray[np.int8], NDArray[np.int32]]] = []
        """For each round in which pieces ended: which they were, their state, their fate and their unused steps."""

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
                if len(self._piece) <= FEW_PIECES:
                    if self._look_ahead:
                        self._glide(stepper)
                    elif self._burrow_ahead:
                        self._burrow(stepper)
                self._step(stepper)
        piece, state, fate, unused = (np.concatenate(parts, axis=-1) for parts in zip(*self._ended, strict=True))
        order = np.empty_like(piece)
        order[piece] = np.arange(len(piece))
        fate, steps = fate.take(order), self._allowed - unused.take(order)
        # A voxel piece is removed on the frame after its last step.
        frames = steps + (self._debris.voxel & (fate < Fate.LEFT_MAP.value))
        return Endings(state.take(order, axis=1), fate, steps, self._strikes, frames, self._ended_touching)

    def _launch(self) -> None:
        fate = np.where(self._allowed == 0, self._last_fate, 0)
        fate[confine(self._state)] = Fate.LEFT_MAP
        self._cell = self._surface.cells(self._state)
        if self._recording:
            self._recording.states[:, :, 0] = self._state
        self._end(fate)

    def _glide(self, stepper: Stepper) -> None:
        skipped = self._skip(stepper, *stepper.glide(self._state, self._look_ahead))
        self._look_ahead = min(2 * int(skipped.max()), GLIDE_FRAMES)

    def _burrow(self, stepper: Stepper) -> None:
        first_step = self._steps_taken() + 1
        skipped = self._skip(stepper, *stepper.burrow(self._state, self._burrow_ahead))
        self._strikes[self._piece] += skipped
        if self._recording:
            column, later = (np.arange(self._burrow_ahead) < skipped[:, None]).nonzero()
            self._recording.struck[self._piece[column], first_step[column] + later] = True
        self._burrow_ahead = min(4 * int(skipped.max()), GLIDE_FRAMES)

    def _skip(self, stepper: Stepper, path: Floats, frames: Indices) -> Indices:
        """Move each piece so many frames along its path, short of its last step. Returns how many it skipped."""
        frames = np.minimum(frames, self._last_round - (self._round + 1))
        if self._recording:
            self._recording.write(self._piece, self._steps_taken() + 1, path)
        moved = frames.nonzero()[0]
        arrived = path[:, moved, frames[moved] - 1]
        stepper.undo_gravity(arrived)
        self._state[:, moved] = arrived
        self._cell = self._surface.cells(self._state)
        self._last_round -= frames
        self._soonest_last = 0
        return frames

    def _step(self, stepper: Stepper) -> None:
        left = self._cell
        step = stepper.step(self._state, left)
        self._state, self._cell = step.state, step.cell
        self._round += 1
        fate = self._fates(step)
        if self._recording:
            self._recording.states[:, self._piece, self._steps_taken()] = step.state
        if len(step.touched):
            self._strike(step, left, fate)
        if not self._look_ahead and len(step.touched) < len(fate):
            self._look_ahead = 4
        self._end(fate)
        stepper.undo_gravity(self._state)

    def _fates(self, step: Step) -> NDArray[np.int8]:
        """Which pieces this step ends, strikes apart. Settling on its last step, a piece has not timed out."""
        fate = np.zeros(len(self._piece), np.int8)
        if self._round >= self._soonest_last:
            self._soonest_last = int(self._last_round.min())
            spent = (self._last_round == self._round).nonzero()[0]
            fate[spent] = self._last_fate[self._piece[spent]]
        if len(step.settled):
            fate[step.settled] = _SETTLED
        if len(step.lost):
            fate[step.lost] = Fate.LEFT_MAP
        return fate

    def _strike(self, step: Step, left: Indices, fate: NDArray[np.int8]) -> None:
        struck = step.touched
        if len(step.settled):
            struck = struck.compress(fate.take(struck) != _SETTLED)
        piece = self._piece.take(struck)
        self._strikes[piece] = self._strikes.take(piece) + 1
        if self._recording:
            self._recording.struck[piece, self._steps_taken()[struck]] = True
        if not self._debris.voxel:
            fate[struck] = Fate.STRUCK
            self._ended_touching[self._piece[step.touched]] = True
        elif self._sinks:
            # The engine tests the cell that the piece came from, even if it struck a deck above the water.
            fate[struck.compress(self._surface.terrain.water.take(left.take(struck)))] = _SANK

    def _steps_taken(self) -> NDArray[np.int32]:
        return self._allowed.take(self._piece) - self._last_round + self._round

    def _end(self, fate: NDArray[np.int8]) -> None:
        is_over = fate.astype(np.bool_)
        if not len(ended := is_over.nonzero()[0]):
            return
        unused = self._last_round.take(ended) - self._round
        self._ended.append((self._piece.take(ended), self._state.take(ended, axis=1), fate.take(ended), unused))
        # The last pieces fill the gaps, so the cost follows those that ended and not those that fly on.
        flying = len(fate) - len(ended)
        fillers = flying + (~is_over[flying:]).nonzero()[0]
        gaps = ended[: len(fillers)]
        self._state[:, gaps] = self._state.take(fillers, axis=1)
        for values in (self._piece, self._cell, self._last_round):
            values[gaps] = values.take(fillers)
        self._state, self._piece = self._state[:, :flying], self._piece[:flying]
        self._cell, self._last_round = self._cell[:flying], self._last_round[:flying]


def _own_steps(debris: Debris, launches: Launches) -> NDArray[np.int64]:
    """How many steps a piece has before its Duration or its pictures run out."""
    if debris.voxel:
        return np.maximum(launches.life - 1, 0)
    endless = np.iinfo(np.int32).max
    return np.full(len(launches), min(debris.playback.last_frame or endless, endless), np.int64)
