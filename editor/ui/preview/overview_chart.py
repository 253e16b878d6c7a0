"""The labelled bars of a chart in the Overview, with the saved values as outlines."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from editor.checks.problem import Severity
from editor.previews.overview import Bar
from editor.ui.style import muted, severity_colour

GAP = 8
_LEFT, _RIGHT = (
    Qt.AlignmentFlag.AlignVCenter | side for side in (Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight)
)


class Bars(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.bars: tuple[Bar, ...] = ()
        self.saved: dict[str, float] = {}  # By label, where the saved value differs.

    def show_bars(self, title: str, bars: tuple[Bar, ...], saved: tuple[Bar, ...]) -> None:
        now = {bar.label: bar.value for bar in bars}
        differing = {label: value for label, value, _ in saved if now.get(label, value) != value}
        if (bars, differing, title) != (self.bars, self.saved, self.accessibleName()):
            self.bars, self.saved = bars, differing
            self.setAccessibleName(title)
            self.setAccessibleDescription(", ".join(f"{bar.label}: {self._words(bar)}" for bar in bars))
            self.setFixedHeight(len(bars) * (self.fontMetrics().height() + 7))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.bars:
            return
        metrics, words = self.fontMetrics(), [self._words(bar) for bar in self.bars]
        left = min(max(metrics.horizontalAdvance(bar.label) for bar in self.bars), self.width() // 3)
        room = max(self.width() - left - max(map(metrics.horizontalAdvance, words)) - 2 * GAP, self.width() // 4)
        scale = room / (max(map(abs, (*(bar.value for bar in self.bars), *self.saved.values()))) or 1)
        height = self.height() / len(self.bars)
        with QPainter(self) as painter:
            for row, (bar, text) in enumerate(zip(self.bars, words, strict=True)):
                top = row * height
                now, saved = (
                    QRectF(left + GAP, top + 3, abs(value) * scale, height - 6)
                    for value in (bar.value, self.saved.get(bar.label, 0))
                )
                painter.fillRect(now, severity_colour(Severity.NOTE))
                painter.setPen(QPen(muted(), 1, Qt.PenStyle.DashLine))
                if bar.label in self.saved:
                    painter.drawRect(saved.adjusted(0, -2, 0, 1))
                label = metrics.elidedText(bar.label, Qt.TextElideMode.ElideRight, left + 1)
                painter.drawText(QRectF(0, top, left + 1, height), _RIGHT, label)
                painter.setPen(self.palette().text().color())
                painter.drawText(
                    QRectF(max(now.right(), saved.right()) + GAP / 2, top, self.width(), height), _LEFT, text
                )

    def _words(self, bar: Bar) -> str:
        saved = f"(saved {_figure(self.saved[bar.label])})" if bar.label in self.saved else ""
        return "  ".join(filter(None, (_figure(bar.value), saved, bar.remark)))


def _figure(damage: float) -> str:
    return f"{'heals ' * (damage < 0)}{round(abs(damage), None if abs(damage) >= 100 else 1):,.12g}"
