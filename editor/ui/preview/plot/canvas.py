"""Strokes, marks and plain text on a plot. Arrays are in the plot's units; single points are in pixels."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike, NDArray
from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QPainter, QPen, QPolygonF, QTransform

from editor.previews.picture import Ink
from editor.ui.preview.plot.theme import Theme

Floats = NDArray[np.float64]
FAR_PIXELS = 20_000  # Qt takes seconds over a dashed line that is millions of pixels long.
MARGIN = 6


class Extent(NamedTuple):
    """A rectangle in a plot's units."""

    left: float
    right: float
    bottom: float
    top: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom


@dataclass(frozen=True)
class Window:
    """Which pixels of the widget show which extent."""

    rect: QRectF
    extent: Extent

    @property
    def scale(self) -> tuple[float, float]:
        """Pixels to a unit, across and up."""
        return max(self.rect.width(), 1) / self.extent.width, max(self.rect.height(), 1) / self.extent.height

    def pixels(self, across: ArrayLike, up: ArrayLike) -> tuple[Floats, Floats]:
        x = (np.asarray(across, np.float64) - self.extent.left) * self.scale[0] + self.rect.left()
        y = (self.extent.top - np.asarray(up, np.float64)) * self.scale[1] + self.rect.top()
        # Unlike clip, fmax and fmin turn a nan into a number.
        return np.fmin(np.fmax(x, -FAR_PIXELS), FAR_PIXELS), np.fmin(np.fmax(y, -FAR_PIXELS), FAR_PIXELS)

    def pixel(self, across: float, up: float) -> QPointF:
        (wide, tall), extent = self.scale, self.extent
        x, y = (across - extent.left) * wide + self.rect.left(), (extent.top - up) * tall + self.rect.top()
        return QPointF(min(FAR_PIXELS, max(-FAR_PIXELS, x)), min(FAR_PIXELS, max(-FAR_PIXELS, y)))

    def box(self, left: float, right: float, bottom: float, top: float) -> QRectF:
        return QRectF(self.pixel(left, top), self.pixel(right, bottom)).normalized()

    def place(self, pixel: QPointF) -> tuple[float, float]:
        across = self.extent.left + (pixel.x() - self.rect.left()) / self.scale[0]
        return across, self.extent.top - (pixel.y() - self.rect.top()) / self.scale[1]


@dataclass(frozen=True)
class Canvas(Window):
    painter: QPainter
    theme: Theme

    def pen(self, ink: Ink | str, width: float = 1, opacity: float = 1, dashed: bool = False) -> QPen:
        pen = QPen(self.theme.colour(ink, opacity), width, Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine)
        # Only hairlines take Qt's fast route, which matters for a hundred paths on a scaled screen.
        pen.setCosmetic(width <= 1 and not dashed)
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        return pen

    def line(self, across: ArrayLike, up: ArrayLike, pen: QPen, joined: NDArray[np.bool_] | None = None) -> None:
        """One stroke for any number of paths; `joined` is false at the last point of each."""
        x, y = self.pixels(across, up)
        if len(x) > 1:
            path = pg.arrayToQPath(x, y, connect="all" if joined is None else joined, finiteCheck=False)
            self.painter.strokePath(path, pen)

    def bold_line(self, across: ArrayLike, up: ArrayLike, ink: Ink | str, opacity: float = 1) -> None:
        """About two pixels wide, as hairlines side by side: Qt's wide strokes cost ten times as much."""
        x, y = self.pixels(across, up)
        if len(x) > 1:
            path, pen = pg.arrayToQPath(x, y, finiteCheck=False), self.pen(ink, opacity=opacity)
            for right, down in ((-0.4, -0.4), (0.4, -0.4), (0.4, 0.4), (-0.4, 0.4)):
                self.painter.strokePath(path.translated(right, down), pen)

    def area(self, across: ArrayLike, up: ArrayLike, brush: QBrush, outline: QPen | None = None) -> None:
        self.painter.setPen(outline or Qt.PenStyle.NoPen)
        self.painter.setBrush(brush)
        self.painter.drawPolygon(self._polygon(across, up))

    def dots(self, across: ArrayLike, up: ArrayLike, ink: Ink | str, size: float, opacity: float = 1) -> None:
        if not np.size(across):  # PySide crashes on an empty polygon of points.
            return
        pen = self.pen(ink, size, opacity)
        pen.setCapStyle(Qt.PenCapStyle.RoundCap if size >= 4 else Qt.PenCapStyle.SquareCap)
        self.painter.setPen(pen)
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, size >= 4)
        self.painter.drawPoints(self._polygon(across, up))
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def _polygon(self, across: ArrayLike, up: ArrayLike) -> QPolygonF:
        polygon: QPolygonF = pg.functions.arrayToQPolygonF(*self.pixels(across, up))
        return polygon

    def rules(self, pen: QPen, across: Iterable[float] = (), up: Iterable[float] = ()) -> None:
        """Crisp lines from edge to edge."""
        rect = self.rect
        columns = [round(self.pixel(value, 0).x()) + 0.5 for value in across]
        rows = [round(self.pixel(0, value).y()) + 0.5 for value in up]
        self.painter.setPen(pen)
        self.painter.drawLines(
            [QLineF(x, rect.top(), x, rect.bottom()) for x in columns]
            + [QLineF(rect.left(), y, rect.right(), y) for y in rows]
        )

    def symbol(self, at: QPointF, symbol: str, ink: Ink | str, size: float = 10) -> None:
        size *= {"star": 1.4, "ring": 1.4, "o": 0.85, "s": 0.8, "d": 1.2}.get(symbol, 1)
        path = QTransform(size, 0, 0, size, at.x(), at.y()).map(Symbols["o" if symbol == "ring" else symbol])
        if symbol == "ring":
            self.painter.strokePath(path, self.pen(ink, 1.5))
        else:
            self.painter.setPen(self.pen("paper", opacity=0.7))
            self.painter.setBrush(self.theme.colour(ink))
            self.painter.drawPath(path)

    def text_width(self, text: str) -> int:
        return self.painter.fontMetrics().horizontalAdvance(text)

    def text(self, at: QPointF, text: str, ink: Ink | str, anchor: tuple[float, float], backed: bool = False) -> None:
        """`anchor` is the part of the text that lies at `at`: (0, 0) its top left, (1, 1) its bottom right."""
        width, height = self.text_width(text) + 4, self.painter.fontMetrics().height()
        box = QRectF(at.x() - anchor[0] * width, at.y() - anchor[1] * height, width, height)
        if backed:
            self.painter.fillRect(box, self.theme.colour("paper", 0.75))
        self.painter.setPen(self.theme.colour(ink))
        self.painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)

    def legend(self, entries: Iterable[tuple[str, str, Ink | str]]) -> None:
        """Rows of (label, symbol, ink) from the top left corner. The symbol may also be "line" or "dashes"."""
        height = self.painter.fontMetrics().height()
        x, y = self.rect.left() + MARGIN, self.rect.top() + 2 + height / 2
        for label, symbol, ink in entries:
            caption = label[:1].upper() + label[1:]
            width = 18 + self.text_width(caption) + 12
            if x + width > self.rect.right() + 8:
                x, y = self.rect.left() + MARGIN, y + height
            self.painter.fillRect(QRectF(x - 4, y - height / 2, width, height), self.theme.colour("paper", 0.7))
            if symbol in ("line", "dashes"):
                self.painter.setPen(self.pen(ink, 1.5, dashed=symbol == "dashes"))
                self.painter.drawLine(QLineF(x, y, x + 15, y))
            else:
                self.symbol(QPointF(x + 8, y), symbol, ink, 8)
            self.text(QPointF(x + 16, y), caption, "muted", (0, 0.5))
            x += width

    def notice(self, text: str, ink: Ink | str = "warning") -> None:
        """A framed paragraph in the upper part of the plot."""
        room = self.rect.adjusted(24, 28, -24, 0)
        flags = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop | Qt.TextFlag.TextWordWrap
        frame = self.painter.boundingRect(room, flags, text).adjusted(-8, -4, 8, 4)
        self.painter.setPen(self.pen(ink))
        self.painter.setBrush(self.theme.colour("paper", 0.92))
        self.painter.drawRoundedRect(frame, 4, 4)
        self.painter.setPen(self.theme.colour("text"))
        self.painter.drawText(room, flags, text)
