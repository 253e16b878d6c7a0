"""Paints who takes part in a scene: the thrower or firer, the target and the bystanders."""

from collections.abc import Mapping

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPolygonF

from editor.previews.picture import Ink, Verdict
from editor.simulation.scene import Point, Scene, Unit
from editor.simulation.terrain import OBSTACLE_HEIGHT
from editor.ui.preview.plot.canvas import MARGIN, Canvas
from editor.ui.preview.plot.ground import cell_box
from editor.ui.preview.plot.projection import Projection

# Outlines in pixels, as x, y, x, y...: standing on (0, 0), or from above centred on it.
_FROM_THE_SIDE = {
    "vehicle": (-10, 0, -13, -4, -11, -8, -6, -8, -4, -13, 4, -13, 6, -8, 11, -8, 13, -4, 10, 0),
    "infantry": (-4, 0, -2, -7, -4, -8, -3, -12, -1, -13, -2, -16, 0, -18, 2, -16, 1, -13, 3, -12, 4, -8, 2, -7, 4, 0,
                 2, 0, 0, -5, -2, 0),
    "prone": (-9, 0, -9, -3, 4, -4, 6, -7, 9, -5, 8, 0),
    "aircraft": (-13, 1, -7, -3, 6, -3, 11, -9, 13, -9, 12, 1, 4, 2, 6, 6, -2, 3),
    "tree": (-2, 0, -2, -5, -8, -5, -3, -12, -6, -12, 0, -22, 6, -12, 3, -12, 8, -5, 2, -5, 2, 0),
}  # fmt: skip
_FROM_ABOVE = {
    "vehicle": (-9, -7, 9, -7, 9, -4, 7, -4, 7, 4, 9, 4, 9, 7, -9, 7, -9, 4, -7, 4, -7, -4, -9, -4),
    "infantry": (0, -6, 3, -3, 4, 0, 3, 3, 0, 6, -3, 3, -4, 0, -3, -3),
    "prone": (-7, 0, -4, -3, 4, -3, 7, 0, 4, 3, -4, 3),
    "aircraft": (-11, 0, -3, -2, 3, -10, 5, -10, 3, -2, 10, -4, 8, 0, 10, 4, 3, 2, 5, 10, 3, 10, -3, 2),
    "tree": (0, -8, 3, -4, 7, -4, 5, 0, 7, 4, 3, 4, 0, 8, -3, 4, -7, 4, -5, 0, -7, -4, -3, -4),
}


def paint_origin(canvas: Canvas, scene: Scene, projection: Projection, gun: Point | None) -> None:
    origin = canvas.pixel(*projection.project_one(scene.origin))
    _paint_outline(canvas, "vehicle", origin, projection, "stone", 0.9)
    if gun:
        muzzle = canvas.pixel(*projection.project_one(gun))
        canvas.symbol(muzzle, "o", "text", 8)
        canvas.text(muzzle - QPointF(0, 7), "muzzle", "muted", (0.5, 1))


def paint_units(canvas: Canvas, scene: Scene, projection: Projection, verdicts: Mapping[int, Verdict]) -> None:
    labels: list[QRectF] = []
    captions: list[tuple[QPointF, str, Ink]] = []
    line_of_fire = canvas.pixel(*projection.project_one(scene.target.centre)).y()
    for index, unit in enumerate(scene.units):
        verdict, centre = verdicts.get(index), canvas.pixel(*projection.project_one(unit.centre))
        hit = bool(verdict and verdict.hit)
        ink: Ink = "bad" if hit else "muted"
        box = _paint_unit(canvas, unit, centre, projection, ink, 0.85 if hit or not verdict else 0.15)
        words = " ".join(filter(None, ["target" if index == 0 else "", verdict.text if verdict else ""]))
        if words:
            # Labels keep out of the line of fire: underfoot from the side, and away from the line from above.
            above = projection.top and centre.y() < line_of_fire - 2
            place = _free_place(canvas, box, words, labels, above)
            canvas.painter.setPen(canvas.pen(ink, opacity=0.5))
            canvas.painter.drawLine(QPointF(centre.x(), box.top() if above else box.bottom()), _edge(labels[-1], above))
            captions.append((place, words, ink))
    for place, words, ink in captions:
        canvas.text(place, words, ink, (0.5, 0.5), backed=True)


def _edge(label: QRectF, above: bool) -> QPointF:
    return QPointF(label.center().x(), label.bottom() if above else label.top())


def _paint_unit(canvas: Canvas, unit: Unit, at: QPointF, projection: Projection, ink: Ink, opacity: float) -> QRectF:
    if unit.kind == "ground":
        canvas.symbol(at, "ring", ink, 8)
        canvas.symbol(at, "+", ink, 8)
        return QRectF(at - QPointF(6, 6), at + QPointF(6, 6))
    if unit.kind != "structure":
        outline = "prone" if unit.prone and unit.kind == "infantry" else unit.kind
        return _paint_outline(canvas, outline, at, projection, ink, opacity)
    if projection.top:
        box = cell_box(canvas, projection, *unit.cell, unit.size)
    else:
        across, up = projection.project_one(unit.centre)
        half = sum(abs(part) * cells for part, cells in zip(projection.direction, unit.size, strict=True)) / 2
        box = canvas.box(across - half, across + half, up, up + OBSTACLE_HEIGHT)
    canvas.painter.setPen(canvas.pen(ink))
    canvas.painter.setBrush(canvas.theme.colour(ink, opacity / 3))
    canvas.painter.drawRect(box)
    return box


def _paint_outline(
    canvas: Canvas, name: str, at: QPointF, projection: Projection, ink: Ink | str, fill: float
) -> QRectF:
    outline = (_FROM_ABOVE if projection.top else _FROM_THE_SIDE)[name]
    polygon = QPolygonF([QPointF(x, y) for x, y in zip(outline[::2], outline[1::2], strict=True)]).translated(at)
    canvas.painter.setPen(canvas.pen(ink))
    canvas.painter.setBrush(canvas.theme.colour(ink, fill))
    canvas.painter.drawPolygon(polygon)
    return polygon.boundingRect()


def _free_place(canvas: Canvas, figure: QRectF, words: str, taken: list[QRectF], above: bool) -> QPointF:
    """The middle of a label beside the figure, moved a line or two until it is clear of the earlier ones."""
    width, height = canvas.text_width(words) + 4, canvas.metrics.height()
    box = QRectF(
        figure.center().x() - width / 2, figure.top() - 2 - height if above else figure.bottom() + 3, width, height
    )
    if canvas.rect.contains(figure.center()):
        box.moveRight(min(box.right(), canvas.rect.right()))
    for _ in range(3):
        if not any(box.adjusted(-MARGIN, 0, MARGIN, 0).intersects(other) for other in taken):
            break
        box.translate(0, -height - 2 if above else height + 2)
    taken.append(box)
    return box.center()
