"""Strokes, marks and plain text on a plot. Arrays are in the plot's units; single points are in pixels."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike, NDArray
from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QBrush, QFont, QFontMetrics, QPainter, QPen, QPixmap, QPolygonF, QTransform

from editor.previews.picture import Ink
from editor.ui.preview.plot.theme import Theme

Floats = NDArray[np.float64]
LegendEntry = tuple[str, str, Ink | str]
"""A label, a symbol and an ink. The symbol may also be "line" or "dashes"."""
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
class Viewport:
    """Which pixels of the widget show which extent."""

    rect: QRectF
    extent: Extent

    @cached_property
    def scale(self) -> tuple[float, float]:
        """Pixels to a unit, across and up."""
        return max(self.rect.width(), 1) / self.extent.width, max(self.rect.height(), 1) / self.extent.height

    @cached_property
    def _corner(self) -> tuple[float, float]:
        return self.rect.left(), self.rect.top()

    def pixels(self, across: ArrayLike, up: ArrayLike) -> tuple[Floats, Floats]:
        x = (np.asarray(across, np.float64) - self.extent.left) * self.scale[0] + self._corner[0]
        y = (self.extent.top - np.asarray(up, np.float64)) * self.scale[1] + self._corner[1]
        # Unlike clip, fmax and fmin turn a nan into a number.
        return np.fmin(np.fmax(x, -FAR_PIXELS), FAR_PIXELS), np.fmin(np.fmax(y, -FAR_PIXELS), FAR_PIXELS)

    def pixel(self, across: float, up: float) -> QPointF:
        (wide, tall), (left, top), extent = self.scale, self._corner, self.extent
        x, y = (across - extent.left) * wide + left, (extent.top - up) * tall + top
        return QPointF(min(FAR_PIXELS, max(-FAR_PIXELS, x)), min(FAR_PIXELS, max(-FAR_PIXELS, y)))

    def box(self, left: float, right: float, bottom: float, top: float) -> QRectF:
        return QRectF(self.pixel(left, top), self.pixel(right, bottom)).normalized()

    def place(self, pixel: QPointF) -> tuple[float, float]:
        across = self.extent.left + (pixel.x() - self.rect.left()) / self.scale[0]
        return across, self.extent.top - (pixel.y() - self.rect.top()) / self.scale[1]


@dataclass(frozen=True)
class Canvas(Viewport):
    painter: QPainter
    theme: Theme

    @cached_property
    def metrics(self) -> QFontMetrics:
        return self.painter.fontMetrics()

    def pen(self, ink: Ink | str, width: float = 1, opacity: float = 1, dashed: bool = False) -> QPen:
        return self.theme.pen(ink, width, opacity, dashed)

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
        pen = QPen(self.pen(ink, size, opacity))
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
        return self.metrics.horizontalAdvance(text)

    def text(self, at: QPointF, text: str, ink: Ink | str, anchor: tuple[float, float], backed: bool = False) -> None:
        """`anchor` is the part of the text that lies at `at`: (0, 0) its top left, (1, 1) its bottom right."""
        width, height = self.text_width(text) + 4, self.metrics.height()
        box = QRectF(at.x() - anchor[0] * width, at.y() - anchor[1] * height, width, height)
        if backed:
            self.painter.fillRect(box, self.theme.colour("paper", 0.75))
        self.painter.setPen(self.theme.colour(ink))
        self.painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)

    def legend(self, entries: Iterable[LegendEntry]) -> None:
        """Rows from the top left corner."""
        if listed := tuple(entries):
            painter, ratio = self.painter, self.painter.device().devicePixelRatioF()
            drawn = _legend(listed, int(self.rect.width()), self.theme, painter.font(), ratio)
            painter.drawPixmap(self.rect.topLeft(), drawn)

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


@lru_cache(maxsize=8)  # A legend seldom changes from one keystroke to the next.
def _legend(entries: tuple[LegendEntry, ...], room: int, theme: Theme, font: QFont, ratio: float) -> QPixmap:
    metrics, boxes = QFontMetrics(font), []
    captions = [label[:1].upper() + label[1:] for label, _, _ in entries]
    x, top, height = MARGIN, 2, metrics.height()
    for caption in captions:
        width = 18 + metrics.horizontalAdvance(caption) + 12
        if x + width > room + 8:
            x, top = MARGIN, top + height
        boxes.append(QRectF(x - 4, top, width, height))
        x += width
    pixmap = QPixmap(QSize(room, top + height) * ratio)
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(font)
        canvas = Canvas(QRectF(), Extent(0, 1, 0, 1), painter, theme)
        for box, caption, (_, symbol, ink) in zip(boxes, captions, entries, strict=True):
            painter.fillRect(box, theme.colour("paper", 0.7))
            start = QPointF(box.left() + 4, box.center().y())
            if symbol in ("line", "dashes"):
                painter.setPen(canvas.pen(ink, 1.5, dashed=symbol == "dashes"))
                painter.drawLine(start, start + QPointF(15, 0))
            else:
                canvas.symbol(start + QPointF(8, 0), symbol, ink, 8)
            canvas.text(start + QPointF(16, 0), caption, "muted", (0, 0.5))
    return pixmap
