"""Paints what flies: the fan, the highlighted flight with its marks, the ghost, other shapes, and the playhead."""

from collections.abc import Iterable, Sequence

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QBrush

from editor.previews.picture import Event, Flight, Ink, Paths, Shape
from editor.ui.preview.plot.canvas import Canvas
from editor.ui.preview.plot.ground import cell_box
from editor.ui.preview.plot.projection import Projection
from editor.units import LEPTONS_PER_CELL

FAN_POINTS = 3_500  # More are thinned out: they cost time, and add nothing that can be seen.
FINE_FAN_POINTS = 12_000  # When zoomed in.
FLIGHT_POINTS = 600
MOST_MARKS = 40
FLASH_FRAMES = 8
FOOT = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom


def paint_fan(canvas: Canvas, fan: Paths, projection: Projection, ink: Ink, opacity: float, fine: bool = False) -> None:
    count = fan.points.shape[1]
    if not count:
        return
    joined = np.ones(count, bool)
    joined[np.cumsum(fan.lengths) - 1] = False
    stride = 1 + count // (FINE_FAN_POINTS if fine else FAN_POINTS)
    keep = ~joined
    keep[::stride] = keep[fan.starts[fan.lengths > 0]] = True
    if stride <= 8:  # Keep the foot of each bounce, so that arcs still reach the ground.
        rise = np.diff(fan.points[2])
        keep[1:-1] |= (rise[:-1] < 0) & (rise[1:] >= 0)
        keep[2:-1] |= (rise[:-2] < 0) & (rise[1:-1] >= 0) & (rise[2:] > 0)
    opacity = min(0.8, opacity * max(1, 8 / len(fan.lengths) ** 0.5))
    kept = keep.nonzero()[0]
    canvas.line(*projection.project(fan.points.take(kept, axis=1)), canvas.pen(ink, opacity=opacity), joined[kept])


def paint_flight(canvas: Canvas, flight: Flight, projection: Projection) -> None:
    canvas.bold_line(*projection.project(flight.positions[:, _thinned(flight)]), "main")
    for event in marks(flight.events):
        if event.position and event.symbol:
            canvas.symbol(canvas.pixel(*projection.project_one(event.position)), event.symbol, event.ink)


def paint_ghost(canvas: Canvas, flight: Flight, projection: Projection) -> None:
    path = projection.project(flight.positions[:, _thinned(flight)])
    canvas.line(*path, canvas.pen("muted", 1.5, dashed=True))


def _thinned(flight: Flight) -> slice:
    """A slice of evenly spaced frames that ends on the last, few enough to draw quickly."""
    count = flight.positions.shape[1]
    stride = 1 + count // FLIGHT_POINTS
    return slice((count - 1) % stride, None, stride)


def marks(events: Sequence[Event]) -> list[Event]:
    """A buried piece strikes on every frame, so of too many marks only the first and the last are kept."""
    marked = [event for event in events if event.symbol and event.position]
    return marked if len(marked) <= MOST_MARKS else marked[: MOST_MARKS - 5] + marked[-5:]


def visible_shapes(shapes: Iterable[Shape], projection: Projection) -> list[Shape]:
    return [shape for shape in shapes if shape.view in ("both", "top" if projection.top else "side")]


def paint_shapes(canvas: Canvas, shapes: Iterable[Shape], projection: Projection, as_ghost: bool = False) -> None:
    for shape in visible_shapes(shapes, projection):
        across, up = projection.project(shape.points)
        ink, strength = ("muted", 0.45) if as_ghost else (shape.ink, shape.opacity)
        match shape.form:
            case "line" | "dashes":
                canvas.line(across, up, canvas.pen(ink, shape.size, strength, as_ghost or shape.form == "dashes"))
            case "dots":
                canvas.dots(across, up, ink, shape.size, strength)
            case "area":
                fill = QBrush() if as_ghost else QBrush(canvas.theme.colour(ink, 0.1))
                canvas.area(across, up, fill, canvas.pen(ink, opacity=0.5, dashed=as_ghost))
            case "cells" if projection.top and not as_ghost:
                _paint_cells(canvas, shape, projection)


def _paint_cells(canvas: Canvas, shape: Shape, projection: Projection) -> None:
    """A figure is written at the foot of its cell, clear of a unit that stands in the middle, if there is room."""
    largest = max(map(abs, shape.figures), default=0)
    room = canvas.metrics.horizontalAdvance(f"{largest}") + 2
    for index, (column, row) in enumerate((shape.points[:2].T // LEPTONS_PER_CELL).tolist()):
        box = cell_box(canvas, projection, column, row).normalized()
        strength = 0.05 + 0.3 * abs(shape.figures[index]) / largest if largest else 0.13
        canvas.painter.fillRect(box, canvas.theme.colour(shape.ink, strength))
        if largest and box.width() >= room:
            canvas.painter.setPen(canvas.theme.colour("text"))
            canvas.painter.drawText(box, FOOT, f"{shape.figures[index]}")


def paint_playhead(canvas: Canvas, fan: Paths, flight: Flight, frame: int, projection: Projection) -> None:
    """Every piece where it is on this frame, and a ripple from each event that has just happened."""
    canvas.dots(*projection.project(fan.at(frame)), "main", 4, 0.7)
    for event in marks(flight.events):
        age = (frame - event.frame) / FLASH_FRAMES
        if event.position and 0 <= age < 1:
            canvas.painter.setPen(canvas.pen(event.ink, 2, 1 - age))
            canvas.painter.setBrush(canvas.theme.colour(event.ink, 0.3 * (1 - age)))
            radius = 7 + 14 * age
            canvas.painter.drawEllipse(canvas.pixel(*projection.project_one(event.position)), radius, radius)
    if frame < flight.positions.shape[1]:
        canvas.symbol(canvas.pixel(*projection.project_one(flight.positions[:, frame])), "o", "text", 12)
