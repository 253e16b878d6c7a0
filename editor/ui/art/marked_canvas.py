"""A canvas that adds a building's foundation to the picture, and marks that can be dragged."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPen, QPolygonF, QTransform

from editor.artwork.loading import Figure, Sprite
from editor.parameters.marks import Axes, Mark
from editor.ui.art.canvas import FARTHEST, ArtCanvas
from editor.ui.art.mark_drag import MarkDrag

MARK_RADIUS, GRAB_RADIUS = 5, 10
COLOURS = {Axes.GUN: QColor("#ff7ad9"), Axes.MAP: QColor("#ffffff"), Axes.SCREEN: QColor("#7dffe0")}
GRID, BACKING = QColor(255, 255, 255, 130), QColor(0, 0, 0, 170)


class _Held(NamedTuple):
    mark: Mark
    start: QPointF
    drag: MarkDrag


class MarkedCanvas(ArtCanvas):
    def __init__(self, start_drag: Callable[[Mark], MarkDrag | None]) -> None:
        super().__init__()
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.marks: list[Mark] = []
        self.cells: list[QPolygonF] = []
        self._start_drag = start_drag
        self._held: _Held | None = None
        self._pointed = ""  # The label of the mark that is under the pointer or held.
        self._box, self._to_widget = QRectF(), QTransform()

    def places(self) -> dict[Mark, QPointF]:
        """Where in the widget each mark that shows was last painted."""
        return {mark: self._to_widget.map(path[-1]) for mark, path in self._paths().items()}

    def let_go(self) -> None:
        held, self._held = self._held, None
        if held:
            held.drag.finish()
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        mark = self._point_at(event.position()) if event.button() is Qt.MouseButton.LeftButton else None
        if mark and (drag := self._start_drag(mark)):
            self._held = _Held(mark, event.position(), drag)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held:
            by = (event.position() - self._held.start) * (1 / self._to_widget.m11())
            shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            self._held.drag.write(self._held.mark.moved((by.x(), by.y()), self.facing or 0, self._tilt, shift))
        elif not event.buttons():
            self._point_at(event.position())
        elif not self._pointed:
            super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.let_go()

    def leaveEvent(self, event: QEvent) -> None:
        if not self._held:
            self._pointed = ""
            self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._held and event.key() == Qt.Key.Key_Escape:
            self._held.drag.write(self._held.mark.values)
            self.let_go()
        else:
            super().keyPressEvent(event)

    def _paths(self) -> dict[Mark, list[QPointF]]:
        shown = (mark for mark in self.marks if self.facing is not None or mark.axes is not Axes.GUN)
        paths = {mark: mark.path(self.facing or 0, self._tilt) for mark in shown}
        return {mark: [QPointF(*at) for at in path] for mark, path in paths.items() if abs(path).max() < FARTHEST}

    def _point_at(self, point: QPointF) -> Mark | None:
        apart = {mark: QLineF(place, point).length() for mark, place in self.places().items()}
        mark = min((mark for mark in apart if apart[mark] <= GRAB_RADIUS), key=apart.__getitem__, default=None)
        self._pointed = mark.label if mark else ""
        usual = Qt.CursorShape.OpenHandCursor if isinstance(self.artwork, Figure) else Qt.CursorShape.ArrowCursor
        self.setCursor(Qt.CursorShape.SizeAllCursor if mark else usual)
        self.update()
        return mark

    def _draw(self, painter: QPainter, artwork: Sprite | Figure, room: QRectF) -> None:
        if not (self.marks or self.cells):
            super()._draw(painter, artwork, room)
            return
        if not self._held:  # The picture must not slide away under a mark that is being dragged.
            self._box = self._box_around(artwork)
        self._draw_whole(painter, artwork, self._box, room, self._pointed)
        self._to_widget = painter.transform()
        painter.resetTransform()
        painter.setOpacity(1)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(GRID)
        for cell in self.cells:
            painter.drawPolygon(self._to_widget.map(cell))
        labels: list[QRectF] = []
        for mark, path in self._paths().items():
            self._draw_mark(painter, mark, list(map(self._to_widget.map, path)), labels)

    def _box_around(self, artwork: Sprite | Figure) -> QRectF:
        box = super()._box_around(artwork)
        for cell in self.cells:
            box |= cell.boundingRect()
        for mark in self.marks:
            for right, down in (mark.path(angle, self._tilt)[-1] for angle in range(45, 360, 90)):
                box |= QRectF(right - 1, down - 1, 2, 2) if max(abs(right), abs(down)) < FARTHEST else box
        return box

    def _draw_mark(self, painter: QPainter, mark: Mark, path: list[QPointF], labels: list[QRectF]) -> None:
        """Draw a mark with a label that avoids the `labels` drawn so far, and add its box to them."""
        colour, at = COLOURS[mark.axes], path[-1]
        painter.setPen(QPen(colour, 1, Qt.PenStyle.DashLine))
        painter.drawPolyline(path)
        for pen in (QPen(BACKING, 4), QPen(colour, 2)):
            painter.setPen(pen)
            painter.drawEllipse(at, MARK_RADIUS, MARK_RADIUS)
        values = " ".join(map("=".join, mark.texts(mark.values).items()))
        text = values if mark.label == self._pointed else mark.label
        box = QRectF(self.fontMetrics().boundingRect(text)).adjusted(-4, 0, 4, 0)
        box.moveBottomLeft(at + QPointF(GRAB_RADIUS, -MARK_RADIUS))
        box.moveRight(min(box.right(), self.width()))
        box.moveTop(max(box.top(), 0))
        while any(map(box.intersects, labels)):
            box.translate(0, box.height() + 1)
        labels.append(box)
        painter.fillRect(box, BACKING)
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
