"""What moves in the Game view: pieces in flight, and the animations that start along their way."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from editor.artwork.files import has_artwork
from editor.artwork.loading import Figure, Reel, Sprite, artwork_or_none
from editor.mod.model import GameObject
from editor.parameters.debris import debris_of
from editor.previews.picture import Flight, Points
from editor.schema.kinds import Kind
from editor.simulation.debris.draws import tumble_range
from editor.ui.art.drawing import UP_THE_SCREEN, Pose, draw_figure, draw_sprite, opacity_of
from editor.ui.preview.game_view.ground import within_sight
from editor.ui.preview.game_view.placeholders import BURST_FRAMES, draw_burst, draw_piece

Place = tuple[float, float, float]

TUMBLE_AXES = ((1, 1.6, 0.4), (-1.4, 0.7, 0.8), (0.3, -1, 0.9), (1, 0.2, -0.5))
POSE_STEP = 5  # Degrees. Coarse steps let drawn models be used again.
PROJECTILE_FACINGS = 32
PROJECTILE_TRAILER_FRAMES = 3
LONGEST_NEXT_CHAIN = 4


class Appearance:
    """How one object looks at any age: its own artwork, or a stand-in."""

    def __init__(self, obj: GameObject) -> None:
        self.obj = obj
        self.artwork = artwork_or_none(obj)
        self.opacity = opacity_of(obj)
        pictures = self.artwork.frame_count if isinstance(self.artwork, Sprite) else BURST_FRAMES
        self.reel = Reel.of(obj, pictures) if obj.kind is Kind.ANIM else None

    @cached_property
    def tumble(self) -> float:
        """Degrees a frame."""
        debris = debris_of(self.obj) if self.obj.kind is Kind.VOXEL_ANIM else None
        rate = tumble_range(debris)[0] if debris else 0
        return rate if math.isfinite(rate) else 0

    def draw_animation(self, painter: QPainter, at: QPointF, frame: int) -> None:
        if isinstance(self.artwork, Sprite):
            draw_sprite(painter, self.artwork, frame, at + QPointF(0, self.obj["YDrawOffset"]))
        else:
            draw_burst(painter, at, frame)


class AppearanceCache:
    """The costumes of the animations of one state of the mod, each made when it is first needed."""

    def __init__(self, obj: GameObject) -> None:
        self._mod = obj.mod
        self._costumes: dict[str, Appearance | None] = {}

    def of(self, name: str | None) -> Appearance | None:
        if name and name not in self._costumes:
            anim = self._mod.object(Kind.ANIM, name)
            self._costumes[name] = Appearance(anim) if anim else None
        return self._costumes.get(name or "")

    def playing(self, name: str | None, age: int) -> tuple[Appearance, int] | None:
        """The animation and frame to be seen at an age, following Next. None before its start and after its end."""
        for link in range(LONGEST_NEXT_CHAIN if age >= 0 else 0):
            appearance = self.of(name)
            if appearance is None or appearance.reel is None:
                break
            playback = appearance.reel.playback
            # An animation reached through Next begins at the stage of its own Start, so that offset counts twice.
            age += max(playback.start, 0) * playback.delay if link else 0
            if playback.endless or age < appearance.reel.length:
                return appearance, appearance.reel.frame_at(age)
            name, age = appearance.obj["Next"], age - appearance.reel.length
        return None


@dataclass(frozen=True, eq=False)
class Actor:
    """One throw or shot. `number` picks its axis of tumble, which the game draws at random."""

    appearance: Appearance | None
    flight: Flight
    number: int

    @cached_property
    def positions(self) -> Points:
        return within_sight(self.flight.positions)

    @cached_property
    def frames(self) -> int:
        return int(self.positions.shape[1]) if self.appearance and has_artwork(self.appearance.obj) else 0

    def place(self, frame: int) -> Place:
        x, y, z = self.positions[:, frame].tolist()
        return x, y, z

    @cached_property
    def starts(self) -> list[tuple[str, int, Place]]:
        """Each animation that it starts, with the frame and the place."""
        found = [(e.animation, e.frame, e.position) for e in self.flight.events if e.animation and e.position]
        obj = self.appearance.obj if self.appearance else None
        if obj and obj.kind is Kind.PROJECTILE and (trailer := obj["Trailer"]):
            found += [(trailer, frame, self.place(frame)) for frame in range(1, self.frames, PROJECTILE_TRAILER_FRAMES)]
        return found

    def draw(self, painter: QPainter, at: QPointF, frame: int) -> None:
        if self.appearance is None:
            return
        artwork, reel = self.appearance.artwork, self.appearance.reel
        if isinstance(artwork, Figure):
            draw_figure(painter, artwork, self._pose(self.appearance, frame), at)
        elif artwork is None:
            draw_piece(painter, at, 20 * frame)
        elif reel:
            draw_sprite(painter, artwork, reel.frame_at(frame), at)
        else:
            facing = round((self._heading(frame) - UP_THE_SCREEN) / 360 * PROJECTILE_FACINGS) % PROJECTILE_FACINGS
            draw_sprite(painter, artwork, facing % max(artwork.frame_count, 1) * self.appearance.obj["Rotates"], at)

    def _pose(self, appearance: Appearance, frame: int) -> Pose:
        if appearance.obj.kind is not Kind.VOXEL_ANIM:
            return Pose(_coarse(self._heading(frame)))
        return Pose(_coarse(appearance.tumble * self._net_turns[frame]), TUMBLE_AXES[self.number % len(TUMBLE_AXES)])

    @cached_property
    def _net_turns(self) -> list[int]:
        """Frames of tumble forward less those backward, by frame: it reverses at each strike."""
        strikes = [event.frame for event in self.flight.events if event.label == "strike"]
        reversals = np.searchsorted(strikes, np.arange(self.frames))
        return [int(turns) for turns in np.cumsum(1 - 2 * (reversals % 2)) - 1]

    def _heading(self, frame: int) -> float:
        later = min(frame + 1, self.frames - 1)
        (x, y, _), (next_x, next_y, _) = self.place(max(later - 1, 0)), self.place(later)
        return math.degrees(math.atan2(y - next_y, next_x - x))


def _coarse(degrees: float) -> int:
    return round(degrees / POSE_STEP) * POSE_STEP % 360
