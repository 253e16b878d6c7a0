"""One state of a preview, staged for the Game view: who is in it, and what is where on each frame."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from editor.artwork.loading import Figure, Sprite, artwork_or_none
from editor.mod.model import GameObject
from editor.parameters.weapon import carriers
from editor.previews.picture import Picture, Points, Shape, points_of
from editor.schema.kinds import Kind
from editor.simulation.scene import Scene, Unit, layer_of, standing_at, within_bounds
from editor.simulation.terrain import to_screen
from editor.ui.art.drawing import UP_THE_SCREEN, Pose, draw_figure, draw_sprite
from editor.ui.preview.game_view.ground import is_hidden, screen_point, within_sight
from editor.ui.preview.game_view.placeholders import draw_shadow, draw_unit
from editor.ui.preview.game_view.sprites import Actor, Appearance, AppearanceCache, Place

COMPANIONS = 5
STILL_EXPOSURES = 12
MOST_ANIMATIONS = 60
LONGEST_ANIMATION = 400
HIDDEN_OPACITY = 0.35
FRIEND, FOE, BYSTANDER = QColor("#d9a63c"), QColor("#c4574e"), QColor("#aab2bc")
PATH = QColor(255, 255, 255, 170)
ROOM_FOR_ART = 30  # Pixels round a point.


class _Item(NamedTuple):
    """Something to draw at a place. Animations lie over whatever stands at the same place."""

    place: Place
    draw: Callable[[QPainter, QPointF], None]
    shadow: float = 0
    opacity: float = 1
    on_top: bool = False


class Renderer:
    def __init__(
        self, obj: GameObject, scene: Scene, picture: Picture, highlighted: int, carrier: GameObject | None
    ) -> None:
        self.scene, self.picture = scene, picture
        self.fires = obj.kind in (Kind.WEAPON, Kind.PROJECTILE)
        self._obj, self._chosen_carrier = obj, carrier
        self._appearances = AppearanceCache(obj)
        flying = obj.follow("Projectile") if obj.kind is Kind.WEAPON else obj
        self._costume = Appearance(flying) if flying else None
        self._lead = self._cast([highlighted])
        # Debris seldom flies alone.
        company = 0 if self.fires or obj["IsMeteor"] else min(COMPANIONS, len(picture.fan.lengths))
        self._companions = [number for number in range(company) if number != highlighted]

    def bounds(self) -> QRectF:
        """On the screen: the flights and their shadows, and whoever takes part."""
        places = [self.scene.origin, *(unit.centre for unit in self.scene.units if self.fires)]
        fan = self.picture.fan
        others = fan.points[:, : fan.lengths[: max(self._companions, default=-1) + 1].sum()]
        points = np.hstack([points_of(places), others, *(actor.positions for actor in self._lead)])
        points = within_sight(points)
        x, y = to_screen(*np.hstack([points, self._on_ground(points)]))
        box = QRectF(QPointF(x.min(), y.min()), QPointF(x.max(), y.max()))
        return box.adjusted(-ROOM_FOR_ART, -ROOM_FOR_ART, ROOM_FOR_ART, ROOM_FOR_ART)

    def missing(self) -> list[str]:
        """The IDs for which a stand-in is drawn."""
        costumes = [self._appearances.of(name) for actor in self._lead for name, _, _ in actor.starts]
        costumes += [actor.appearance for actor in self._lead if actor.frames]
        return sorted({appearance.obj.name for appearance in costumes if appearance and appearance.artwork is None})

    def draw(self, painter: QPainter, frame: int | None) -> None:
        """With no frame, the whole flight at once, like a multiple exposure."""
        for actor in self._lead:
            _draw_line(painter, self._on_ground(actor.positions), QColor(0, 0, 0, 60))
            _draw_line(painter, actor.positions, PATH, Qt.PenStyle.DotLine)
        items = [*self._standing(), *(self._exposures() if frame is None else self._moving(frame))]
        self._draw_items(painter, sorted(items, key=lambda item: (item.on_top, item.place[0] + item.place[1])))
        for shape in self.picture.shapes_at(frame or 0) if self.picture.shapes_at else ():
            _draw_shape(painter, shape)

    @cached_property
    def _actors(self) -> list[Actor]:
        """The companions are cast only once playback starts, to keep a keystroke short."""
        return self._lead + self._cast(self._companions)

    def _cast(self, numbers: Sequence[int]) -> list[Actor]:
        flight = self.picture.flight
        return [Actor(self._costume, flight(number), number) for number in numbers] if flight else []

    def _standing(self) -> Iterator[_Item]:
        for number, unit in enumerate(self.scene.units if self.fires else ()):
            shadow = {"aircraft": 14, "infantry": 4, "tree": 8}.get(unit.kind, 0)
            yield _Item(unit.centre, partial(_draw_stand_in, unit, BYSTANDER if number else FOE), shadow)
        if self.fires:
            yield _Item(self.scene.origin, self._draw_firer, 0 if isinstance(self._firer, Sprite) else 16)

    @cached_property
    def _carrier(self) -> GameObject | None:
        """Unless the user came from a unit: an aircraft only if the scene has the firer in the air."""
        armed = carriers(self._obj) if self._obj.kind is Kind.WEAPON else []
        flying = layer_of(self.scene.origin, self.scene.terrain, flies=True) == "air"
        suited = min(armed, key=lambda unit: (unit.kind is Kind.AIRCRAFT) != flying, default=None)
        return self._chosen_carrier or suited

    @cached_property
    def _firer(self) -> Sprite | Figure | None:
        return artwork_or_none(self._carrier)

    def _draw_firer(self, painter: QPainter, at: QPointF) -> None:
        (x, y, _), (target_x, target_y, _) = self.scene.origin, self.scene.target.centre
        heading = round(math.degrees(math.atan2(y - target_y, target_x - x)))
        if isinstance(self._firer, Figure):
            draw_figure(painter, self._firer, Pose(heading), at)
        elif isinstance(self._firer, Sprite):
            soldier = self._carrier is not None and self._carrier.kind is Kind.INFANTRY
            draw_sprite(painter, self._firer, round((heading - UP_THE_SCREEN) / 45) % 8 if soldier else 0, at)
        else:
            draw_unit(painter, Unit("vehicle", self.scene.origin), FRIEND)

    def _moving(self, frame: int) -> Iterator[_Item]:
        yield from (self._piece(actor, frame) for actor in self._actors if frame < actor.frames)
        starts = [
            start for actor in self._actors for start in actor.starts if 0 <= frame - start[1] < LONGEST_ANIMATION
        ]
        for name, start, place in sorted(starts, key=lambda start: start[1])[-MOST_ANIMATIONS:]:
            if playing := self._appearances.playing(name, frame - start):
                yield _animation(*playing, place)

    def _exposures(self) -> Iterator[_Item]:
        for actor in self._lead:
            gap = max(math.ceil(actor.frames / STILL_EXPOSURES), 2)
            for frame in range(gap, actor.frames - 1, gap):
                yield self._piece(actor, frame)._replace(shadow=0, on_top=True)
            for name, _, place in actor.starts[:: len(actor.starts) // MOST_ANIMATIONS + 1]:
                if (appearance := self._appearances.of(name)) and appearance.reel:
                    yield _animation(appearance, appearance.reel.telling_frame, place)._replace(
                        opacity=0.7, on_top=False
                    )

    def _piece(self, actor: Actor, frame: int) -> _Item:
        opacity = actor.appearance.opacity if actor.appearance else 1
        return _Item(actor.place(frame), partial(actor.draw, frame=frame), 2.5 if self.fires else 5, opacity)

    def _draw_items(self, painter: QPainter, items: list[_Item]) -> None:
        terrain = self.scene.terrain
        for item in items:
            if item.shadow:
                x, y, z = within_bounds(*item.place)
                below = standing_at(terrain, x, y, layer_of((x, y, z), terrain) == "deck")
                draw_shadow(painter, screen_point(*below), item.shadow)
        hidden = is_hidden(terrain, points_of([item.place for item in items]))
        for item, behind in zip(items, hidden, strict=True):
            painter.setOpacity(item.opacity * (HIDDEN_OPACITY if behind else 1))
            item.draw(painter, screen_point(*item.place))
        painter.setOpacity(1)

    def _on_ground(self, points: Points) -> Points:
        return np.array([points[0], points[1], self.scene.terrain.ground(points[0], points[1])])


def _animation(appearance: Appearance, frame: int, place: Place) -> _Item:
    return _Item(place, partial(appearance.draw_animation, frame=frame), opacity=appearance.opacity, on_top=True)


def _draw_stand_in(unit: Unit, colour: QColor, painter: QPainter, at: QPointF) -> None:
    draw_unit(painter, unit, colour)


def _screen_points(points: Points) -> list[QPointF]:
    return [screen_point(*point) for point in within_sight(points).T.tolist()]


def _draw_line(painter: QPainter, points: Points, colour: QColor, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> None:
    pen = QPen(colour, 1, style)
    pen.setCosmetic(True)
    painter.setPen(pen)
    if points.size:
        painter.drawPolyline(_screen_points(points))


def _draw_shape(painter: QPainter, shape: Shape) -> None:
    """A railgun's laser line and its particles, each of which the game draws as one pixel."""
    if not shape.points.size:  # PySide 6.8 crashes on an empty list of points.
        return
    colour = PATH if isinstance(shape.ink, str) else QColor(*shape.ink)
    painter.setPen(QPen(colour, 1.2 if shape.form == "dots" else 1))
    if shape.form == "dots":
        painter.drawPoints(_screen_points(shape.points))
    elif shape.form == "line":
        painter.drawPolyline(_screen_points(shape.points))
