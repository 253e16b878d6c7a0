"""An axis with a single row of round ticks, whose unit stands beside one of them."""

import math

import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsItem

TIGHTEST_TICKS = 12  # Pixels.
TICK_LENGTH, LABEL_GAP = 3, 2
_UNCLIPPED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip


class Axis(pg.AxisItem):  # type: ignore[misc]
    def __init__(self, side: str, box: pg.ViewBox) -> None:
        super().__init__(side, linkView=box, maxTickLength=TICK_LENGTH)
        self.unit = ""
        self.fixed_ticks: dict[float, str] | None = None
        """Ticks to use in place of round ones. Those listed first win when there is no room for all."""
        self._is_across = side == "bottom"
        self._room = 60 if self._is_across else 36
        self.enableAutoSIPrefix(False)
        self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)  # Every repaint of a layer overlaps it.

    def ticks(self) -> list[float]:
        low, high = sorted(self.range)
        length = self.width() if self._is_across else self.height()
        if self.fixed_ticks is not None:
            kept: list[float] = []
            for value in (value for value in self.fixed_ticks if low <= value <= high):
                if all(abs(value - other) * length >= TIGHTEST_TICKS * (high - low) for other in kept):
                    kept.append(value)
            return kept
        least = (high - low) * self._room / max(length, self._room)
        power = 10 ** math.floor(math.log10(least))
        step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)
        return [step * count for count in range(math.ceil(low / step), math.floor(high / step) + 1)]

    def set_ticks(self, ticks: dict[float, str] | None, unit: str = "") -> None:
        if (ticks, unit) != (self.fixed_ticks, self.unit):
            self.fixed_ticks, self.unit = ticks, unit
            self.update()

    def labels(self) -> dict[float, str]:
        """The text of each tick."""
        values = self.ticks()
        if self.fixed_ticks is not None:
            return {value: self.fixed_ticks[value] for value in values}
        texts = [(f"{value:g}" if abs(value) < 1e4 else f"{value / 1000:g}k").replace("-", "−") for value in values]
        if self.unit and len(texts) > 1:
            # The very last may be too near the edge to be drawn.
            texts[-2] += " " + (self.unit.removesuffix("s") if abs(values[-2]) == 1 else self.unit)
        return dict(zip(values, texts, strict=True))

    def boundingRect(self) -> QRectF:
        return QRectF(QPointF(), self.size())

    def paint(self, painter: QPainter, *_: object) -> None:
        """This takes a third of the time of pyqtgraph's own. A label that does not fit whole is left out."""
        (low, high), room = sorted(self.range), self.boundingRect()
        width, height = room.width(), room.height()
        painter.setFont(self.style["tickFont"])
        painter.setPen(self.textPen())
        metrics = painter.fontMetrics()
        lines = [QLineF(0, 0, width, 0) if self._is_across else QLineF(width - 1, 0, width - 1, height)]
        for value, text in self.labels().items():
            share, box = (value - low) / (high - low), QRectF(0, 0, metrics.horizontalAdvance(text), metrics.height())
            if self._is_across:
                foot, outward = QPointF(share * width, 0), QPointF(0, TICK_LENGTH)
                box.moveTo(foot.x() - box.width() / 2, TICK_LENGTH + LABEL_GAP)
            else:
                foot, outward = QPointF(width - 1, (1 - share) * height), QPointF(-TICK_LENGTH, 0)
                box.moveTo(foot.x() - TICK_LENGTH - LABEL_GAP - box.width(), foot.y() - box.height() / 2)
            lines.append(QLineF(foot, foot + outward))
            if room.contains(box):
                painter.drawText(box, _UNCLIPPED, text)
        painter.setPen(self.pen())
        painter.drawLines(lines)
