"""The picture: a scene from the side or from above, with what flies through it."""

from collections.abc import Iterator, Sequence

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent

from editor.previews.picture import Points, Shape, points_of
from editor.simulation.terrain import LEPTONS_PER_LEVEL, MAP_LEPTONS, on_map
from editor.ui.preview.clock import Clock
from editor.ui.preview.controller import PreviewController
from editor.ui.preview.plot import flights, ground, scene_units
from editor.ui.preview.plot.base import Plot
from editor.ui.preview.plot.canvas import MARGIN, Canvas, Extent, Floats, LegendEntry
from editor.ui.preview.plot.projection import Projection
from editor.ui.preview.plot.readouts import describe_cell, describe_point
from editor.ui.preview.results import Result
from editor.units import LEPTONS_PER_CELL

REACH_PIXELS = 10
LEAST_CELLS, LEAST_HEIGHT = 3.0, 2.5 * LEPTONS_PER_LEVEL
LOWEST_FRAMED, HIGHEST_FRAMED = (0, 0, -2 * LEPTONS_PER_LEVEL), (MAP_LEPTONS, MAP_LEPTONS, 1e6)
OUTLIER_SHARE = 0.02  # From above, this share of the fan may lie outside the view on each side.
ZOOM_STEP = 1.3


class SceneView(Plot):
    def __init__(self, controller: PreviewController, clock: Clock) -> None:
        super().__init__("Preview picture")
        self.controller, self.clock = controller, clock
        self.projection = Projection(False, (0, 0))
        self.dragging = False
        """The axes keep their zero and their range until the drag ends."""
        self.brush: str | None = None
        self._playhead_at = 0
        self._moving_shapes: Sequence[Shape] | None = None  # Worked out when they are first painted.
        self._backdrop = self.add_layer(self._paint_backdrop, kept=True)
        self._flights = self.add_layer(self._paint_flights, kept=True)
        self._playhead = self.add_layer(self._paint_playhead)
        self.box.setMouseEnabled(True, True)
        self.across.set_ticks(None, "cells")
        controller.subject_replaced.connect(self._reset_view)
        controller.redrawn.connect(self.refresh)
        controller.odds_arrived.connect(self._show_heat)
        clock.moved.connect(self._move_playhead)

    def look_from(self, top: bool) -> None:
        self.projection = Projection(top, self.projection.anchor)
        self.box.setAspectLocked(top)
        self._reset_view()
        self.refresh()

    @property
    def painting(self) -> bool:
        return self.brush is not None and self.projection.top

    @property
    def heat(self) -> Floats | None:
        """The heat map of the landings. It is None while it would hide the ground that is being painted."""
        now = self.controller.now
        return now.heat if now and now.final and self.projection.top and not self.painting else None

    def set_brush(self, brush: str | None) -> None:
        self.brush = brush
        self.refresh()

    def _reset_view(self) -> None:
        if self.controller.now:
            self.projection = Projection.of(self.controller.scene, self.projection.top, self.controller.fires)
            self.frame(self._wanted_extent, at_once=True)

    def refresh(self) -> None:
        controller = self.controller
        if controller.now is None:
            return
        if not self.dragging:
            self._follow_origin()
            if controller.now.refused:
                self.hold_still()
            elif not self.painting:
                self.frame(self._wanted_extent)
        self._backdrop.update_for(controller.scene, controller.ghost_shown, self.projection, controller.fires)
        self._flights.update()
        self._move_shapes()
        self.read_out("")

    def _follow_origin(self) -> None:
        """Zero goes to where the origin was dropped. The view shifts with it, so the ground stays in place."""
        projection = Projection.of(self.controller.scene, self.projection.top, self.controller.fires)
        if projection != self.projection:
            across, up = projection.project_one((*self.projection.anchor, 0))
            self.projection = projection
            self.box.translateBy(x=across, y=up)

    def _show_heat(self) -> None:
        if self.projection.top:
            self._flights.update()

    def _move_playhead(self) -> None:
        if self.clock.frame != self._playhead_at:
            self._playhead_at = self.clock.frame
            self._move_shapes()

    def _move_shapes(self) -> None:
        self._moving_shapes = None
        self._playhead.update()

    def _wanted_extent(self) -> Extent:
        if (now := self.controller.now) is None:
            return self.shown.extent
        controller, scene = self.controller, self.controller.scene
        places = [
            scene.origin,
            *([controller.muzzle, *(unit.centre for unit in scene.units)] if controller.fires else []),
        ]
        parts = [points_of(places), *self._drawn(now), *(self._drawn(controller.ghost) if controller.ghost else [])]
        points = np.concatenate(parts, axis=1)
        points = np.fmin(np.fmax(points, points_of(LOWEST_FRAMED)), points_of(HIGHEST_FRAMED))
        across, up = self.projection.project(points)
        left, right = _widened(across.min(), across.max(), LEAST_CELLS, 0.07)
        if self.projection.top:
            bottom, top = _widened(up.min(), up.max(), LEAST_CELLS, 0.1)
            return Extent(left, right, bottom, top + 0.05 * (top - bottom))
        land = scene.terrain.ground(*self.projection.on_ground(np.linspace(left, right, 32), 0))
        bottom = float(min(up.min(), land.min()))
        height = max(float(max(up.max(), land.max())) - bottom, LEAST_HEIGHT)
        return Extent(left, right, bottom - 0.14 * height, bottom + 1.22 * height)

    def _drawn(self, result: Result) -> list[Points]:
        shapes = flights.visible_shapes(result.picture.shapes, self.projection)
        fan = result.picture.fan.points[:, ::3]
        if self.projection.top and fan.shape[1] * OUTLIER_SHARE > 1:
            outside = int(fan.shape[1] * OUTLIER_SHARE)
            fan = np.sort(fan)[:, outside:-outside]
        return [fan, result.flight(self.controller.chosen).positions, *(shape.points for shape in shapes)]

    def _paint_backdrop(self, canvas: Canvas) -> None:
        controller, projection = self.controller, self.projection
        if projection.top:
            ground.paint_map(canvas, controller.scene.terrain, projection)
        else:
            ground.paint_sky(canvas)
            self.paint_grid(canvas)
            ground.paint_cross_section(canvas, controller.scene.terrain, projection)
        caption = "north is up" if projection.top else "height in leptons"
        canvas.text(canvas.rect.bottomLeft() + QPointF(MARGIN - 2, -1), caption, "muted", (0, 1))
        if controller.ghost:
            if not projection.top:
                flights.paint_fan(canvas, controller.ghost.picture.fan, projection, "muted", 0.1)
            flights.paint_shapes(canvas, controller.ghost.picture.shapes, projection, as_ghost=True)
            flights.paint_ghost(canvas, controller.ghost.flight(controller.chosen), projection)

    def _paint_flights(self, canvas: Canvas) -> None:
        controller, projection, now = self.controller, self.projection, self.controller.now
        if now is None:
            return
        if self.heat is not None:
            ground.paint_heat(canvas, self.heat, projection)
        flights.paint_fan(canvas, now.picture.fan, projection, "main", 0.17, fine=self.steered)
        flights.paint_shapes(canvas, now.picture.shapes, projection)
        scene_units.paint_origin(canvas, controller.scene, projection, controller.muzzle if controller.fires else None)
        if controller.fires:
            scene_units.paint_units(canvas, controller.scene, projection, now.picture.verdicts)
        flights.paint_flight(canvas, controller.flight, projection)
        canvas.legend(dict.fromkeys(self._legend(now)))

    def _legend(self, now: Result) -> Iterator[LegendEntry]:
        for event in flights.marks(self.controller.flight.events):
            yield event.label, event.symbol or "", event.ink
        for shape in flights.visible_shapes(now.picture.shapes, self.projection):
            if shape.label:
                yield shape.label, {"dots": "o", "area": "s", "cells": "s"}.get(shape.form, shape.form), shape.ink
        if self.heat is not None:
            yield "where they come down", "s", "heat"
        if self.controller.ghost:
            yield "as saved", "dashes", "muted"

    def _paint_playhead(self, canvas: Canvas) -> None:
        now, frame = self.controller.now, self.clock.frame
        if now is None:
            return
        if self._moving_shapes is None:
            self._moving_shapes = now.picture.shapes_at(frame or now.picture.still) if now.picture.shapes_at else ()
        flights.paint_shapes(canvas, self._moving_shapes, self.projection)
        if frame:
            flights.paint_playhead(canvas, now.picture.fan, self.controller.flight, frame, self.projection)
        if now.picture.notice:
            canvas.notice(now.picture.notice, "bad" if now.refused else "warning")

    def nearest(self, points: Points, pointer: QPointF) -> int | None:
        """The index of the point that the pointer is on."""
        x, y = self.shown.pixels(*self.projection.project(points))
        distances = np.hypot(x - pointer.x(), y - pointer.y())
        return int(distances.argmin()) if distances.size and distances.min() <= REACH_PIXELS else None

    def point_at(self, pointer: QPointF) -> tuple[int, int] | None:
        """The path and the frame under the pointer."""
        now = self.controller.now
        if now is None:
            return None
        fan = now.picture.fan
        if (found := self.nearest(fan.points, pointer)) is not None:
            path = int(np.searchsorted(fan.starts, found, side="right")) - 1
            return path, found - int(fan.starts[path])
        return None

    def describe(self, pointer: QPointF) -> str:
        """Describe the highlighted flight, or else another path, or else the cell under the pointer."""
        controller, rate = self.controller, self.clock.frames_per_second
        if (frame := self.nearest(controller.flight.positions, pointer)) is not None:
            return describe_point(controller.flight, frame, controller.scene.terrain, rate)
        if controller.now and (found := self.point_at(pointer)):
            words = describe_point(controller.now.flight(found[0]), found[1], controller.scene.terrain, rate)
            return f"{words}\nClick to highlight this path."
        x, y = map(float, self.projection.on_ground(*self.shown.place(pointer)))
        if not (controller.now and self.projection.top and on_map(x, y)):
            return ""
        return describe_cell(
            controller.scene.terrain, int(x // LEPTONS_PER_CELL), int(y // LEPTONS_PER_CELL), self.heat
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        now = self.controller.now
        match event.key():
            case Qt.Key.Key_Space:
                self.clock.toggle()
            case Qt.Key.Key_Left | Qt.Key.Key_Right:
                self.clock.step(1 if event.key() == Qt.Key.Key_Right else -1)
            case Qt.Key.Key_Up | Qt.Key.Key_Down if now and len(now.picture.fan.lengths):
                step = 1 if event.key() == Qt.Key.Key_Down else -1
                self.controller.highlight((now.index(self.controller.chosen) + step) % len(now.picture.fan.lengths))
            case Qt.Key.Key_Plus | Qt.Key.Key_Minus:
                self.zoom(1 / ZOOM_STEP if event.key() == Qt.Key.Key_Plus else ZOOM_STEP)
            case Qt.Key.Key_Home:
                self.fit()
            case _:
                event.ignore()


def _widened(low: float, high: float, least: float, margin: float) -> tuple[float, float]:
    middle, half = float(low + high) / 2, max(float(high - low), least) * (0.5 + margin)
    return middle - half, middle + half
