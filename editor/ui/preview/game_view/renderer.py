"""Draws a picture's tracks and the scene's units in the Game view."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property, partial
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from editor.artwork.building import BODY, Part, foundation_cells, load_parts
from editor.artwork.loading import Figure, Sprite, artwork_or_none
from editor.artwork.sequences import standing_frame
from editor.errors import Refusal
from editor.games.art import art_settings
from editor.mod.model import GameObject
from editor.mod.records import ObjectId
from editor.parameters.firer import carriers
from editor.previews.picture import Picture, Points, Shape, Track, points_of
from editor.previews.preview import Preview
from editor.previews.projectile_target import unit_for
from editor.schema.kinds import TECHNOS, Kind
from editor.simulation.scene import Point, Unit, UnitKind, layer_of, standing_at, within_bounds
from editor.simulation.terrain import CELL_PIXELS, on_map, to_screen
from editor.simulation.victims import cell_centre, cell_of
from editor.ui.art.drawing import Pose, draw_figure, draw_sprite, draw_whole, opacity_of
from editor.ui.preview.game_view.ground import is_hidden, screen_place, screen_point, within_sight
from editor.ui.preview.game_view.particles import ParticlePainter
from editor.ui.preview.game_view.placeholders import draw_burst, draw_piece, draw_shadow, draw_smudge, draw_unit
from editor.units import LEPTONS_PER_CELL

POSE_STEP = 5  # Degrees. Coarse steps let drawn models be used again.
STILL_COPIES = 12
MOST_ANIMATIONS = 60
HIDDEN_OPACITY = 0.35
FRIEND, FOE, BYSTANDER = QColor("#d9a63c"), QColor("#c4574e"), QColor("#aab2bc")
PATH = QColor(255, 255, 255, 170)
ROOM_FOR_ART = 30  # Pixels round a point.
_PLAIN_KINDS: dict[Kind, UnitKind] = {Kind.INFANTRY: "infantry", Kind.AIRCRAFT: "aircraft", Kind.BUILDING: "structure"}


class _Item(NamedTuple):
    """Something to draw at a place. Animations lie over whatever stands at the same place."""

    place: tuple[float, float, float]
    draw: Callable[[QPainter, QPointF], None]
    shadow: float = 0
    opacity: float = 1
    on_top: bool = False
    is_artwork: bool = False


class Renderer:
    """`go_to` works out what is where on a frame, and `draw` only paints that."""

    def __init__(self, preview: Preview, picture: Picture, highlighted: int) -> None:
        self.scene, self.picture = preview.scene, picture
        self._preview, self._highlighted = preview, highlighted
        self.cell_scale = art_settings(preview.obj.mod.profile).cell_pixels[0] / CELL_PIXELS[0]
        """The game's pixels to one unit of the painter, in which a cell is always CELL_PIXELS."""
        self._artworks: dict[ObjectId, Sprite | Figure | None] = {}
        self._standing = cache(_standing)
        self._tracks = self._tracks_of(highlighted)
        self._paths = [within_sight(track.positions) for track in self._tracks if not track.is_effect]
        self._course = [picture.course] if picture.course.shape[1] > 1 else []
        self.units = self.scene.units
        """As they stand on the frame that is shown."""
        self._frame: int | None = -1
        self._items: list[_Item] = []
        self._shapes: list[Shape] = []
        self._smudges: dict[Point, str] = {}
        self._particles = ParticlePainter(preview.obj.mod, self.cell_scale)

    def bounds(self) -> QRectF:
        """The screen rectangle that holds the flights, their shadows and the units."""
        places = [self.scene.origin, *(unit.centre for unit in self.scene.units if self._preview.fires)]
        with suppress(Refusal):  # The picture gives the reason.
            places += [self._preview.muzzle] if self._preview.fires else []
        fan = self.picture.fan
        others = fan.points[:, : fan.lengths[: self.picture.companions].sum()]
        shapes = [shape.points for shape in self.picture.shapes if self.picture.still]
        points = within_sight(np.hstack([points_of(places), others, *shapes, *self._paths, *self._course]))
        x, y = to_screen(*np.hstack([points, self._on_ground(points)]))
        box = QRectF(QPointF(x.min(), y.min()), QPointF(x.max(), y.max()))
        box.adjust(-ROOM_FOR_ART, -ROOM_FOR_ART, ROOM_FOR_ART, ROOM_FOR_ART)
        for track in self._tracks[:MOST_ANIMATIONS] if self._preview.game_view_only else ():
            at, artwork = screen_point(*within_sight(track.positions[:, 0]).tolist()), self._artwork(track.obj)
            area = artwork.bounds if isinstance(artwork, Sprite) else (-15, -15, 30, 30)
            left, top, width, height = (pixels / self.cell_scale for pixels in area)
            box |= QRectF(left, top, width, height).translated(at)
        return box

    def missing(self) -> list[str]:
        """The IDs for which a placeholder is drawn."""
        names = {track.obj.name for track in self._tracks if track.pictures and not self._artwork(track.obj)}
        return sorted(names | self._particles.missing)

    def go_to(self, frame: int | None) -> None:
        """With None, the whole flight is shown at once as a still picture."""
        if frame == self._frame:
            return
        self._frame = frame
        for course in self._course:
            x, y, z = map(int, course[:, -1 if frame is None else min(frame, course.shape[1] - 1)])
            self.units = replace(self.scene.target, position=(x, y, z)), *self.scene.bystanders
        items = [*self._units(), *self._body(frame or 0), *(self._still() if frame is None else self._moving(frame))]
        self._items = sorted(items, key=lambda item: (item.on_top, item.place[0] + item.place[1]))
        self._smudges = self._smudges_on(frame)
        # The only moving shape of a picture with a course is the target's mark, and here the target itself moves.
        self._shapes = (
            list(self.picture.shapes_at(self.picture.still if frame is None else frame))
            if self.picture.shapes_at and not self._course
            else []
        )

    def draw(self, painter: QPainter) -> None:
        for place, kind in self._smudges.items():
            draw_smudge(painter, screen_point(*place), is_crater=kind == "crater")
        for path, shadow in self._lines:
            _draw_line(painter, shadow, QColor(0, 0, 0, 60))
            _draw_line(painter, path, PATH, Qt.PenStyle.DotLine)
        for course in self._course:
            _draw_line(painter, _screen_points(course), FOE, Qt.PenStyle.DashLine)
        for shape in (shape for shape in self._shapes if shape.form == "cells"):
            _draw_cells(painter, shape)
        self._draw_items(painter, self._items)
        for shape in self._shapes:
            (self._particles.draw if shape.particle else _draw_shape)(painter, shape)

    def _tracks_of(self, index: int) -> list[Track]:
        flight, tracks = self.picture.flight, self.picture.tracks
        return list(tracks(self._preview.obj, flight(index), index)) if flight and tracks else []

    @cached_property
    def _all_tracks(self) -> list[Track]:
        """The companions are added only once playback starts, to keep a keystroke short."""
        companions = (index for index in range(self.picture.companions) if index != self._highlighted)
        return self._tracks + [track for index in companions for track in self._tracks_of(index)]

    @cached_property
    def _lines(self) -> list[tuple[QPolygonF, QPolygonF]]:
        """Each path and its shadow on the screen. Projecting them all in one go is several times as fast."""
        points = np.hstack([points_of([]), *self._paths])
        paths, shadows = np.array(screen_place(*points)), np.array(screen_place(*self._on_ground(points)))
        ends = pairwise(accumulate((path.shape[1] for path in self._paths), initial=0))
        line = pg.functions.arrayToQPolygonF
        return [(line(*paths[:, start:end]), line(*shadows[:, start:end])) for start, end in ends if start < end]

    def _artwork(self, obj: GameObject) -> Sprite | Figure | None:
        if obj.id not in self._artworks:
            self._artworks[obj.id] = artwork_or_none(obj)
        return self._artworks[obj.id]

    def _units(self) -> Iterator[_Item]:
        if not self._preview.fires:
            return
        (target, *bystanders), origin = self.units, self.scene.origin
        aimed = self.scene.target.centre
        facing = _heading(aimed, origin) if target.course is None else round(90 - target.course)
        yield from (_plain(unit, BYSTANDER) for unit in bystanders)
        yield self._real(self._target, target.position, facing) or _plain(target, FOE)
        yield self._real(self._carrier, origin, _heading(origin, aimed)) or _plain(Unit("vehicle", origin), FRIEND)

    def _body(self, frame: int) -> Iterator[_Item]:
        if frame < self.picture.body.shape[1]:
            obj = self._preview.obj if self._preview.obj.kind in TECHNOS else self._carrier or self._preview.obj
            place = within_bounds(*self.picture.body[:, frame])
            yield self._real(obj, place, 0) or _plain(Unit(_PLAIN_KINDS.get(obj.kind, "vehicle"), place), FRIEND)

    def _real(self, obj: GameObject | None, place: Point, heading: int) -> _Item | None:
        """None where the mod has no artwork for it."""
        if obj is None or (artwork := self._artwork(obj)) is None:
            return None
        if obj.kind is Kind.BUILDING:  # Its artwork hangs from the north-west corner of its foundation.
            x, y, z = place
            place = x - x % LEPTONS_PER_CELL, y - y % LEPTONS_PER_CELL, z
        shadow = 16 if isinstance(artwork, Figure) and obj.kind is not Kind.BUILDING else 0
        return _Item(place, self._standing(obj, artwork, heading), shadow, is_artwork=True)

    @cached_property
    def _target(self) -> GameObject | None:
        mod, target = self._preview.obj.mod, self.scene.target
        if target.kind != "structure":
            return unit_for(mod, target)
        last_cell = [(target.size[0] - 1, target.size[1] - 1)]
        return next((obj for obj in mod.objects(Kind.BUILDING) if foundation_cells(obj)[-1:] == last_cell), None)

    @cached_property
    def _carrier(self) -> GameObject | None:
        """The unit that the user came from, or else one that has the weapon and suits the firer's place."""
        obj, chosen = self._preview.obj, self._preview.carrier
        armed = carriers(obj) if obj.kind is Kind.WEAPON else []
        flying = layer_of(self.scene.origin, self.scene.terrain, flies=True) == "air"
        suited = min(armed, key=lambda unit: (unit.kind is Kind.AIRCRAFT) != flying, default=None)
        return (chosen and obj.mod.get(chosen)) or suited

    def _smudges_on(self, frame: int | None) -> dict[Point, str]:
        """A cell keeps the first one that it gets. At rest all are shown, unless a unit is shown before its death."""
        if frame is None and self.picture.body.size:
            return {}
        terrain, smudges = self.scene.terrain, dict[Point, str]()
        tracks = self._tracks if frame is None else self._all_tracks
        made = [(it.first_frame + age, kind, it.positions[:, 0]) for it in tracks for age, kind in it.smudges]
        for start, kind, position in sorted(made, key=lambda smudge: smudge[0]):
            column, row = cell = cell_of(within_bounds(*np.nan_to_num(position)))
            is_due = (frame is None or start <= frame) and on_map(*(centre := cell_centre(terrain, cell))[:2])
            if is_due and not any(layer[row, column] for layer in (terrain.ramp, terrain.water, terrain.obstacle)):
                smudges.setdefault(centre, kind)
        return smudges

    def _moving(self, frame: int) -> list[_Item]:
        tracks = [track for track in self._all_tracks if 0 <= frame - track.first_frame < len(track.pictures)]
        effects = sorted((track for track in tracks if track.is_effect), key=lambda track: track.first_frame)
        shown = [track for track in tracks if not track.is_effect] + effects[-MOST_ANIMATIONS:]
        return [self._item(track, frame - track.first_frame) for track in shown]

    def _still(self) -> Iterator[_Item]:
        for track in (track for track in self._tracks if not track.is_effect):
            gap = max(math.ceil(len(track.pictures) / STILL_COPIES), 2)
            ages = range(gap, len(track.pictures) - 1, gap)
            for age in ages[-1:] if self.picture.body.size else ages:  # Copies of every piece would bury the unit.
                yield self._item(track, age)._replace(shadow=0, on_top=True)
        effects = [track._replace(pictures=[track.still]) for track in self._tracks if track.still is not None]
        for track in effects[:: len(effects) // MOST_ANIMATIONS + 1]:
            yield self._item(track, 0)._replace(opacity=1 if self._preview.game_view_only else 0.7, on_top=False)

    def _item(self, track: Track, age: int) -> _Item:
        x, y, z = within_sight(track.positions[:, min(age, track.positions.shape[1] - 1)]).tolist()
        shadow = 0 if track.is_effect else 2.5 if self._preview.fires else 5
        draw = partial(_draw_track, track, age, self._artwork(track.obj))
        opacity = 1 - track.translucency[age] / 100 if track.translucency else opacity_of(track.obj)
        return _Item((x, y, z), draw, shadow, opacity, track.is_effect, is_artwork=True)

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
            scale, camera = self.cell_scale if item.is_artwork else 1, painter.transform()
            painter.scale(1 / scale, 1 / scale)
            item.draw(painter, screen_point(*item.place) * scale)
            painter.setTransform(camera)
        painter.setOpacity(1)

    def _on_ground(self, points: Points) -> Points:
        return np.array([points[0], points[1], self.scene.terrain.ground(points[0], points[1])])


def _plain(unit: Unit, colour: QColor) -> _Item:
    shadow = {"aircraft": 14, "infantry": 4, "tree": 8}.get(unit.kind, 0)
    return _Item(unit.centre, partial(draw_unit, unit, colour), shadow)


def _heading(start: Point, end: Point) -> int:
    """In degrees anticlockwise from east."""
    return round(math.degrees(math.atan2(start[1] - end[1], end[0] - start[0])))


def _standing(obj: GameObject, body: Sprite | Figure, heading: int) -> Callable[[QPainter, QPointF], None]:
    """What draws an undamaged object at rest."""
    parts = [Part(BODY, body), *(part for part in load_parts(obj, body)[0] if not part.is_occasional)]
    frames = {BODY: standing_frame(obj, heading)} if isinstance(body, Sprite) else {}
    return lambda painter, at: draw_whole(painter, parts, frames, Pose(heading), at)


def _draw_track(track: Track, age: int, artwork: Sprite | Figure | None, painter: QPainter, at: QPointF) -> None:
    if isinstance(artwork, Figure):
        draw_figure(painter, artwork, Pose(round(track.angles[age] / POSE_STEP) * POSE_STEP % 360, track.axis), at)
    elif artwork:
        offset = QPointF(0, track.obj["YDrawOffset"] if track.is_effect else 0)
        draw_sprite(painter, artwork, track.pictures[age], at + offset)
    elif track.is_effect:
        draw_burst(painter, at, track.pictures[age])
    else:
        draw_piece(painter, at, 20 * age)


def _screen_points(points: Points) -> QPolygonF:
    polygon: QPolygonF = pg.functions.arrayToQPolygonF(*screen_place(*within_sight(points)))
    return polygon


def _draw_line(painter: QPainter, line: QPolygonF, colour: QColor, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> None:
    pen = QPen(colour, 1, style)
    pen.setCosmetic(True)
    painter.setPen(pen)
    painter.drawPolyline(line)


def _draw_cells(painter: QPainter, shape: Shape) -> None:
    """A tint on the ground, with each figure in the middle of its cell."""
    corners = points_of([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)]) * (LEPTONS_PER_CELL / 2 - 6)
    colour, font = QColor(PATH) if isinstance(shape.ink, str) else QColor(*shape.ink), painter.font()
    largest = max([1, *map(abs, shape.figures)])
    painter.save()
    font.setPixelSize(8)
    painter.setFont(font)
    for centre, figure in zip(shape.points.T, shape.figures, strict=False):
        colour.setAlphaF(0.1 + 0.3 * abs(figure) / largest)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        painter.drawPolygon(outline := _screen_points(centre[:, None] + corners))
        painter.setPen(PATH)
        painter.drawText(outline.boundingRect(), Qt.AlignmentFlag.AlignCenter, str(figure))
    painter.restore()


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
