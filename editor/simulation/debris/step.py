"""The physics step of debris, for any number of pieces. A state has the rows x, y, z, vx, vy and vz.

Everything is single precision, as in the engine: doubles land on the other side of its truncations.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from editor.simulation.arithmetic import Arithmetic
from editor.simulation.debris.parameters import BURIAL_DEPTH, GRAVITY, SETTLE_THRESHOLD, Debris
from editor.simulation.debris.surface import NOTHING, Beneath, Floats, Indices, Surface, confine
from editor.simulation.ramps import slope_rebound
from editor.simulation.terrain import BRIDGE_HEIGHT, CLIFF_LEVELS, UNDER_DECK

# The vertical term must be under 3 to settle. Truncating the height can hide another 1.4; the rest is for rounding.
_MIGHT_SETTLE = 5
_UNDER_A_LAST_BIT = 2**-20
_HALF_DECK_TERM = BRIDGE_HEIGHT * GRAVITY / 2
_SETTLING_SQUARE = math.ceil(SETTLE_THRESHOLD) ** 2  # Every arithmetic has the exact root of so small a square.


class Step(NamedTuple):
    """The state and the cells after a frame, and the columns of the pieces that touched, settled or left the map."""

    state: Floats
    cell: Indices
    touched: Indices
    settled: Indices
    lost: Indices


def remaining_motion(velocity: Floats, height: Floats, maths: Arithmetic) -> NDArray[np.float64]:
    """The figure that is compared with SETTLE_THRESHOLD. The engine truncates the height, each term and the result."""
    motion: NDArray[np.float64] = np.trunc(maths.roots(_squared_motion(velocity, height)))
    return motion


def _squared_motion(velocity: Floats, height: Floats) -> NDArray[np.float64]:
    terms = velocity.astype(np.float64)
    terms[2] += np.trunc(height, dtype=np.float64) * GRAVITY
    np.trunc(terms, out=terms)
    terms *= terms
    squares: NDArray[np.float64] = terms[0] + terms[1] + terms[2]
    return squares


class Stepper:
    """Moves pieces of one type of debris over one terrain. Call it with numpy's floating-point warnings off."""

    def __init__(self, debris: Debris, surface: Surface) -> None:
        self.surface, self.meteor = surface, debris.meteor
        self._maths, self._elasticity = debris.arithmetic, debris.elasticity
        self._level_rebound = self._maths.working(self._maths.single(self._elasticity * np.array([[1.0], [1], [-1]])))

    def step(self, before: Floats, left: Indices) -> Step:
        """Fly one frame from the cells `left`. Only the end point is tested; nothing is swept along the way."""
        state = before.copy()
        self._maths.add(state[5], -GRAVITY)
        self._maths.nudge(state[:2], state[3:5])
        self._maths.add(state[2], state[5])
        lost = confine(state)
        beneath = self.surface.beneath(state)
        touching = self.surface.touches(state, beneath)
        if len(at_deck := self.surface.crosses_deck(before, left, state, beneath)):
            touching[at_deck] = True
        if len(lost):
            touching[lost] = False
        touched = touching.nonzero()[0]
        if len(touched):
            self._lift(state[2], beneath.ground, touched, at_deck)
            self._rebound(state, beneath, touched)
            if self.surface.has_cliffs:
                self._turn_back_at_cliffs(before, left, state, beneath, touched)
        return Step(state, beneath.cell, touched, self._settling(state, beneath), lost)

    def undo_gravity(self, state: Floats) -> None:
        """A meteor gets its frame's gravity back once the outcome is decided, so it flies straight."""
        if self.meteor:
            self._maths.add(state[5], GRAVITY)

    def glide(self, state: Floats, frames: int) -> tuple[Floats, Indices]:
        """The next states (6, n, frames) of free flight, and how many of them each piece has before anything happens.

        With few pieces the cost is in calling numpy, so this skips the frames in which `step` would only move them.
        Running sums add in order, and so round exactly as frame after frame does.
        """
        count = state.shape[1]
        path = np.empty((6, count, frames + 1), np.float32)
        path[:] = state[:, :, None]
        path[5, :, 1:] = self._falling(state[5], frames)
        path[:3, :, 1:] = path[3:, :, 1:]
        self._maths.accumulate(path[:3])
        flat = path.reshape(6, -1)
        lost = confine(flat)
        before, after = flat[:, :-1], flat[:, 1:]
        cell, ground = self.surface.beneath(flat)
        beneath = Beneath(cell[1:], ground[1:])
        # Where one piece's row meets the next, the move is meaningless. That slot is used to end the glide.
        stops = np.empty((count, frames + 1), np.bool_)
        moves = stops.ravel()
        moves[:-1] = self.surface.touches(after, beneath)
        moves[self.surface.crosses_deck(before, cell[:-1], after, beneath)] = True
        moves[self._settling(after, beneath)] = True
        moves[lost - 1] = True
        stops[:, -1] = True
        return path[:, :, 1:], stops.argmax(axis=1)

    def burrow(self, state: Floats, frames: int) -> tuple[Floats, Indices]:
        """Like `glide`, for buried pieces, which strike on every frame and are never lifted. It is not for meteors.

        It guesses their states, and then takes one `step` from every state at once to see how far the guess holds.
        """
        count = state.shape[1]
        path = np.empty((6, count, frames + 1), np.float32)
        path[:, :, 0] = state
        velocity = state[3:].copy()
        for frame in range(1, frames + 1):
            self._maths.add(velocity[2], -GRAVITY)
            path[:3, :, frame] = velocity
            path[3:, :, frame] = velocity = self._maths.single(velocity * self._level_rebound)
        # A speed that has all but died away still decides how a position is rounded, but a running sum would lose it.
        moves = path[:2, :, 1:]
        moves[...] = np.sign(moves) * np.maximum(np.abs(moves), _UNDER_A_LAST_BIT)
        self._maths.accumulate(path[:3])
        before, guess = path[:, :, :-1].copy().reshape(6, -1), path[:, :, 1:]
        confine(before)
        step = self.step(before, self.surface.cells(before))
        holds = np.zeros(count * frames, np.bool_)
        holds[step.touched] = True
        holds[step.settled] = False
        holds &= (step.state == guess.reshape(6, -1)).all(axis=0)
        return guess, holds.reshape(count, frames).cumprod(axis=1).sum(axis=1)

    def _falling(self, upward: Floats, frames: int) -> Floats:
        """The vz with which each of the next frames moves."""
        stride = 2 if self.meteor else 1
        changes = np.full((len(upward), stride * frames), -GRAVITY, np.float32)
        if self.meteor:
            changes[:, 1::2] = GRAVITY
        self._maths.add(changes[:, 0], upward)
        self._maths.accumulate(changes)
        return changes[:, ::stride]

    def _lift(self, z: Floats, ground: Floats, touched: Indices, at_deck: Indices) -> None:
        """Put the pieces on what they touched. One that is too deep in the ground stays there."""
        crossed_to = z.take(at_deck)
        reached, floor = z.take(touched), ground.take(touched)
        z[touched] = floor
        if len(buried := (reached <= floor - BURIAL_DEPTH).nonzero()[0]):
            z[touched.take(buried)] = reached.take(buried)
        if len(at_deck):
            deck = ground.take(at_deck) + BRIDGE_HEIGHT
            z[at_deck] = np.where(crossed_to < deck, deck, deck - UNDER_DECK)

    def _rebound(self, state: Floats, beneath: Beneath, touched: Indices) -> None:
        arriving = state[3:].take(touched, axis=1)
        velocity = self._maths.single(arriving * self._level_rebound)
        if self.surface.has_ramps:
            ramps = self.surface.terrain.ramp.take(beneath.cell.take(touched))
            if len(sloped := ramps.nonzero()[0]):
                arriving, ramps = arriving.take(sloped, axis=1), ramps.take(sloped)
                velocity[:, sloped] = slope_rebound(arriving, ramps, self._elasticity, self._maths)
        for axis in range(3):  # Row by row is several times faster than one two-dimensional assignment.
            state[3 + axis][touched] = velocity[axis]

    def _turn_back_at_cliffs(
        self, before: Floats, left: Indices, state: Floats, beneath: Beneath, touched: Indices
    ) -> None:
        """Undo the whole frame for the pieces that were lifted onto a cliff, and mirror their old velocity."""
        terrain = self.surface.terrain
        rise = terrain.level.take(beneath.cell.take(touched)) - terrain.level.take(left.take(touched))
        at_cliff = touched.compress(rise >= CLIFF_LEVELS)
        if not len(at_cliff):
            return
        old_z, old_upward, z = self._maths.working(before[2][at_cliff]), before[5][at_cliff], state[2][at_cliff]
        lifted = ((old_upward < -0.0002) & (z > old_z)) | ((old_upward >= -0.0003) & (old_upward + old_z + 1 < z))
        turned = at_cliff[lifted]
        if not len(turned):
            return
        old = before.take(turned, axis=1)
        back = self.surface.beneath(old)
        mirrored = terrain.cliff_mirror(old[3:], back.cell, beneath.cell[turned], self._maths.misreads_north_cliff)
        old[3:] = self._maths.single(mirrored * self._maths.working(np.array([self._elasticity])))
        state[:, turned] = old
        beneath.cell[turned], beneath.ground[turned] = back

    def _settling(self, state: Floats, beneath: Beneath) -> Indices:
        """The pieces whose remaining motion is under the threshold. They need not be touching anything."""
        vertical = state[2] - beneath.ground
        vertical *= GRAVITY
        vertical += state[5]
        if self.surface.has_bridges:  # Folding the scale at half a deck's height also finds those at a deck's height.
            vertical -= _HALF_DECK_TERM
            np.abs(vertical, out=vertical)
            vertical -= _HALF_DECK_TERM
        close: Indices = (np.abs(vertical, out=vertical) < _MIGHT_SETTLE).nonzero()[0]
        if not len(close):
            return NOTHING
        height = self.surface.height(self._maths.working(state[2].take(close)), beneath.take(close))
        return close.compress(_squared_motion(state[3:].take(close, axis=1), height) < _SETTLING_SQUARE)
