"""What moves in the Game view: pieces in flight, and the animations that start along their way."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from editor.mod.artwork.files import has_artwork
from editor.mod.artwork.loading import Figure, Reel, Sprite, artwork_or_none
from editor.mod.objects import GameObject
from editor.mod.previews.debris import debris_of
from editor.schema.kinds import Kind
from editor.simulation.debris.draws import tumble_range
from editor.ui.art.drawing import UP_THE_SCREEN, Pose, draw_figure, draw_sprite, opacity_of
from editor.ui.preview.game_ground import within_sight
from editor.ui.preview.game_stand_ins import BURST_FRAMES, draw_burst, draw_piece
from editor.ui.preview.picture import Flight, Points

Place = tuple[float, float, float]

TUMBLE_AXES = ((1, 1.6, 0.4), (-1.4, 0.7, 0.8), (0.3, -1, 0.9), (1, 0.2, -0.5))
POSE_STEP = 5  # Degrees. Coarse steps let drawn models be used again.
PROJECTILE_FACINGS = 32
PROJECTILE_TRAILER_FRAMES = 3
LONGEST_NEXT_CHAIN = 4


class Costume:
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


class Wardrobe:
    """The costumes of the animations of one state of the mod, each made when it is first needed."""

    def __init__(self, obj: GameObject) -> None:
        self._mod = obj.mod
        self._costumes: dict[str, Costume | None] = {}

    def of(self, name: str | None) -> Costume | None:
        if name and name not in self._costumes:
            anim = self._mod.object(Kind.ANIM, name)
            self._costumes[name] = Costume(anim) if anim else None
        return self._costumes.get(name or "")

    def playing(self, name: str | None, age: int) -> tuple[Costume, int] | None:
        """The animation and frame to be seen at an age, following Next. None before its start and after its end."""
        for link in range(LONGEST_NEXT_CHAIN if age >= 0 else 0):
            costume = self.of(name)
            if costume is None or costume.reel is None:
                break
            playback = costume.reel.playback
            # An animation reached through Next begins at the stage of its own Start, so that offset counts twice.
            age += max(playback.start, 0) * playback.delay if link else 0
            if playback.endless or age < costume.reel.length:
                return costume, costume.reel.frame_at(age)
            name, age = costume.obj["Next"], age - costume.reel.length
        return None


@dataclass(frozen=True, eq=False)
class Actor:
    """One throw or shot. `number` picks its axis of tumble, which the game draws at random."""

    costume: Costume | None
    flight: Flight
    number: int

    @cached_property
    def positions(self) -> Points:
        return within_sight(self.flight.positions)

    @cached_property
    def frames(self) -> int:
        return int(self.positions.shape[1]) if self.costume and has_artwork(self.costume.obj) else 0

    def place(self, frame: int) -> Place:
        x, y, z = self.positions[:, frame].tolist()
        return x, y, z

    @cached_property
    def starts(self) -> list[tuple[str, int, Place]]:
        """Each animation that it starts, with the frame and the place."""
        found = [(e.animation, e.frame, e.position) for e in self.flight.events if e.animation and e.position]
        obj = self.costume.obj if self.costume else None
        if obj and obj.kind is Kind.PROJECTILE and (trailer := obj["Trailer"]):
            found += [(trailer, frame, self.place(frame)) for frame in range(1, self.frames, PROJECTILE_TRAILER_FRAMES)]
        return found

    def draw(self, painter: QPainter, at: QPointF, frame: int) -> None:
        if self.costume is None:
            return
        artwork, reel = self.costume.artwork, self.costume.reel
        if isinstance(artwork, Figure):
            draw_figure(painter, artwork, self._pose(self.costume, frame), at)
        elif artwork is None:
            draw_piece(painter, at, 20 * frame)
        elif reel:
            draw_sprite(painter, artwork, reel.frame_at(frame), at)
        else:
            facing = round((self._heading(frame) - UP_THE_SCREEN) / 360 * PROJECTILE_FACINGS) % PROJECTILE_FACINGS
            draw_sprite(painter, artwork, facing % max(artwork.frame_count, 1) * self.costume.obj["Rotates"], at)

    def _pose(self, costume: Costume, frame: int) -> Pose:
        if costume.obj.kind is not Kind.VOXEL_ANIM:
            return Pose(_coarse(self._heading(frame)))
        return Pose(_coarse(costume.tumble * self._net_turns[frame]), TUMBLE_AXES[self.number % len(TUMBLE_AXES)])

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
