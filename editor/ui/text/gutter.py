"""The strip beside the text: problem marks, line numbers and the arrows that fold a section."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from PySide6.QtCore import QEvent, QPointF, QRect, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QTextBlock
from PySide6.QtWidgets import QToolTip, QWidget

from editor.checks.problem import Problem
from editor.ini.lines import HEADER
from editor.ui.style import muted, plain_tip, severity_icon
from editor.ui.text.folding import is_folded, next_shown

LinesInView = Callable[[], Iterator[tuple[QTextBlock, QRect]]]


class Gutter(QWidget):
    fold_clicked = Signal(int)  # The row of a header.

    def __init__(self, parent: QWidget, lines_in_view: LinesInView) -> None:
        super().__init__(parent)
        self._lines_in_view = lines_in_view
        self.first_number = 1
        self.problems: Mapping[int, Sequence[Problem]] = {}

    def width_for(self, last_number: int) -> int:
        return self.fontMetrics().horizontalAdvance("0" * (len(str(last_number)) + 1)) + 2 * self.fontMetrics().height()

    def paintEvent(self, event: QPaintEvent) -> None:
        size, right = self.fontMetrics().height(), Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignTop
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), self.palette().window())
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(muted(), 1.3))
            for block, box in self._lines_in_view():
                if box.top() > event.rect().bottom():
                    break
                if box.bottom() >= event.rect().top():
                    number = self.first_number + block.blockNumber()
                    painter.drawText(QRect(0, box.top(), self.width() - size, size), right, str(number))
                    for problem in self._problems_at(block)[:1]:
                        severity_icon(problem.severity).paint(painter, QRect(2, box.top() + 1, size - 2, size - 2))
                    if _can_fold(block):
                        middle = QPointF(self.width() - size / 2, box.top() + size / 2)
                        corners = ((-1, -2), (1, 0), (-1, 2)) if is_folded(block) else ((-2, -1), (0, 1), (2, -1))
                        painter.drawPolyline([middle + QPointF(x * size / 9, y * size / 9) for x, y in corners])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        block = self._block_at(event.position().y())
        if block and _can_fold(block) and event.button() == Qt.MouseButton.LeftButton:
            self.fold_clicked.emit(block.blockNumber())

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            block = self._block_at(event.pos().y())
            messages = "\n".join(problem.message for problem in self._problems_at(block)[:10]) if block else ""
            QToolTip.showText(event.globalPos(), plain_tip(messages), self)
            return True
        return super().event(event)

    def _block_at(self, y: float) -> QTextBlock | None:
        return next((block for block, box in self._lines_in_view() if box.top() <= y <= box.bottom()), None)

    def _problems_at(self, block: QTextBlock) -> Sequence[Problem]:
        """A folded header also has the problems of its hidden lines."""
        number = self.first_number + block.blockNumber()
        if not is_folded(block):
            return self.problems.get(number, ())
        numbers = range(number, self.first_number + next_shown(block).blockNumber())
        found = [problem for line in self.problems if line in numbers for problem in self.problems[line]]
        return sorted(found, key=lambda problem: problem.severity.rank)


def _can_fold(block: QTextBlock) -> bool:
    return is_folded(block) or bool(HEADER.match(block.text()))
