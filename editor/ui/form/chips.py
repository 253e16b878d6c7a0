"""A list of names as chips, all painted by one widget. It reports what the user asks for, and changes nothing."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QToolTip, QWidget

from editor.checks.problem import Severity
from editor.ui.keyboard import BY_KEYBOARD
from editor.ui.style import faint, muted, plain_tip, severity_colour, severity_icon

MOST_ROWS = 5
_GAP, _PADDING, _CROSS, _SIGN = 3, 6, 15, 14
_KEYS, _CONTROL = Qt.Key, Qt.KeyboardModifier.ControlModifier
_CENTRE = Qt.AlignmentFlag.AlignCenter


class Chips(QWidget):
    """The + button counts as the last chip, so `current` runs up to `len(names)`."""

    rearranged = Signal(list)  # The places of the names that stay, in their new order.
    followed = Signal()
    add_requested = Signal(str)  # With what was typed. No text asks for the choices.
    text_requested = Signal(str)  # The list should be edited as text. Any text replaces it.
    pasted = Signal(str)

    def __init__(self, parent: QWidget, is_known: Callable[[str], bool], describe: Callable[[str], str]) -> None:
        super().__init__(parent)
        self.names: list[str] = []
        self.placeholder = ""
        self.is_default = False
        self.current = 0
        self.all_selected = False  # As in any field that Tab enters, typing then replaces the value.
        self.rows = 1
        self._is_known, self._describe = is_known, describe
        self._unknown: set[str] = set()
        self._boxes: list[QRect] = []
        self._laid_out: object = None
        self._top = self._all_rows = 0
        self._pressed: QPoint | None = None
        self._drop: int | None = None

    def show_names(self, names: list[str], *, is_default: bool) -> None:
        adding = self.current >= len(self.names)
        self.names, self.is_default = names, is_default
        self._unknown = {name for name in names if not self._is_known(name)}
        self.current = len(names) if adding else min(self.current, len(names))
        self.fit(self.width())
        self.update()

    def fit(self, width: int) -> None:
        """Flow the chips into rows. Past `MOST_ROWS` they scroll."""
        if self._laid_out == (wanted := (width, self.names, self._unknown)):
            return
        self._laid_out, self._boxes = wanted, []
        advance, room, left, row = self.fontMetrics().horizontalAdvance, max(width - 3 * _GAP, 40), 0, 0
        widths = [advance(name[:80]) + _PADDING + _CROSS + _SIGN * (name in self._unknown) for name in self.names]
        for chip in (*widths, self._pitch - 4):
            if left and left + chip > room:
                left, row = 0, row + 1
            self._boxes.append(QRect(_GAP + left, row * self._pitch + _GAP, min(chip, room), self._pitch - 8))
            left += chip + _GAP
        self._all_rows, self.rows = row + 1, min(row + 1, MOST_ROWS)
        self._scroll_to(self._top)

    def box(self, index: int) -> QRect:
        return self._boxes[index].translated(0, -self._top * self._pitch)

    def go_to(self, index: int) -> None:
        self.current, self.all_selected = max(0, min(index, len(self.names))), False
        row = self._boxes[self.current].top() // self._pitch
        self._scroll_to(max(min(self._top, row), row - self.rows + 1))

    def rewind(self) -> None:
        self.current, self.all_selected, self._top = len(self.names), False, 0

    def move_current(self, place: int) -> None:
        if self.current < len(self.names) and 0 <= place < len(self.names) and place != self.current:
            order = list(range(len(self.names)))
            order.insert(place, order.pop(self.current))
            self.rearranged.emit(order)
            self.go_to(place)

    def remove(self, index: int) -> None:
        if 0 <= index < len(self.names):
            self.rearranged.emit([place for place in range(len(self.names)) if place != index])
            self.go_to(index)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (index := self._index_at(event.pos())) is not None:
            tip = self._describe(self.names[index]) if index < len(self.names) else "Add (Alt+Down)"
            QToolTip.showText(event.globalPos(), plain_tip(tip), self, self.box(index))
            return True
        return super().event(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() in BY_KEYBOARD:
            self.current, self.all_selected = len(self.names), True
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, control = event.key(), event.modifiers() & _CONTROL
        step = {_KEYS.Key_Left: -1, _KEYS.Key_Right: 1}.get(_KEYS(key))
        if event.matches(QKeySequence.StandardKey.Copy):
            names = self.names if self.all_selected else self.names[self.current : self.current + 1]
            QApplication.clipboard().setText(",".join(names or self.names))
        elif event.matches(QKeySequence.StandardKey.Paste):
            self.pasted.emit(QApplication.clipboard().text())
        elif event.matches(QKeySequence.StandardKey.SelectAll):
            self.current, self.all_selected = len(self.names), True
            self.update()
        elif step and control:
            self.move_current(self.current + step)
        elif step:
            self.go_to(0 if self.all_selected and step < 0 else self.current + step)
        elif key in (_KEYS.Key_Home, _KEYS.Key_End):
            self.go_to(0 if key == _KEYS.Key_Home else len(self.names))
        elif key in (_KEYS.Key_Delete, _KEYS.Key_Backspace) and self.all_selected:
            self.rearranged.emit([])
        elif key in (_KEYS.Key_Delete, _KEYS.Key_Backspace):
            self.remove(min(self.current, len(self.names) - (key == _KEYS.Key_Backspace)))
        elif key in (_KEYS.Key_Return, _KEYS.Key_Enter):
            self.text_requested.emit("")
        elif event.text().strip() and event.text().isprintable():
            (self.text_requested if self.all_selected else self.add_requested).emit(event.text())
        else:
            event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        index = self._index_at(point)
        self.go_to(len(self.names) if index is None else index)
        self._pressed = point if index is not None and event.button() == Qt.MouseButton.LeftButton else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if self._pressed is None or self.current == len(self.names):
            return
        if self._drop is not None or (point - self._pressed).manhattanLength() >= QApplication.startDragDistance():
            self._scroll_to(self._top + (point.y() > self.height()) - (point.y() < 0))
            row = max(0, min(point.y() // self._pitch, self.rows - 1)) + self._top
            centres = ((box.top() // self._pitch, box.center().x()) for box in self._boxes[:-1])
            self._drop = sum(centre < (row, point.x()) for centre in centres)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, drop, self._pressed, self._drop = self._pressed, self._drop, None, None
        self.update()
        if drop is not None:
            self.move_current(drop - (drop > self.current))
        elif pressed is not None and self.current == len(self.names):
            self.add_requested.emit("")
        elif pressed is not None and self._cross(self.current).contains(pressed):
            self.remove(self.current)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        index = self._index_at(point)
        if index is None:
            self.text_requested.emit("")
        elif index == self.current < len(self.names) and not self._cross(index).contains(point):
            self.followed.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus() and self._all_rows > self.rows:
            self._scroll_to(self._top + (event.angleDelta().y() < 0) - (event.angleDelta().y() > 0))
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        palette = self.palette()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(palette.highlight().color() if self.hasFocus() else faint(110))
            painter.setBrush(palette.base())
            painter.drawRoundedRect(_inside(self.rect()), 2, 2)
            font = self.font()
            font.setItalic(self.is_default)
            painter.setFont(font)
            for index in range(len(self._boxes)):
                if 0 <= self.box(index).top() < self.rows * self._pitch:
                    self._paint_chip(painter, index)
            if not self.names:
                painter.setPen(muted())
                room = self.box(0).translated(self.box(0).width() + _PADDING, 0).adjusted(0, 0, self.width(), 0)
                painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, self.placeholder)
            if self._drop is not None:
                box = self.box(self._drop)
                painter.fillRect(box.left() - _GAP, box.top() - 1, _GAP, box.height() + 2, palette.highlight())
            if self._all_rows > self.rows:
                share = (self.height() - 4) / self._all_rows
                painter.fillRect(QRectF(self.width() - 5, 2 + self._top * share, 3, self.rows * share), muted())

    @property
    def _pitch(self) -> int:
        """The height of a row, which is that of a line of the form."""
        return self.fontMetrics().height() + 10

    def _paint_chip(self, painter: QPainter, index: int) -> None:
        palette, box, is_button = self.palette(), self.box(index), index == len(self.names)
        selected = self.hasFocus() and (not is_button if self.all_selected else index == self.current)
        unknown = not is_button and self.names[index] in self._unknown
        ink = muted() if self.is_default or is_button else palette.text().color()
        painter.setPen(QPen(severity_colour(Severity.WARNING)) if unknown else QPen(Qt.PenStyle.NoPen))
        painter.setBrush(palette.highlight() if selected else faint(45))
        painter.drawRoundedRect(_inside(box), 4, 4)
        painter.setPen(palette.highlightedText().color() if selected else ink)
        if is_button:
            painter.drawText(box, _CENTRE, "+")
            return
        if unknown:
            severity_icon(Severity.WARNING).paint(painter, box.left() + 4, box.top(), _SIGN - 2, box.height())
        box.adjust(_PADDING + _SIGN * unknown, 0, 2 - _CROSS, 0)
        name = self.fontMetrics().elidedText(self.names[index][:80], Qt.TextElideMode.ElideRight, box.width())
        painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, name)
        painter.setPen(palette.highlightedText().color() if selected else muted())
        painter.drawText(self._cross(index), _CENTRE, "×")

    def _cross(self, index: int) -> QRect:
        box = self.box(index)
        box.setLeft(box.right() - _CROSS + 2)
        return box

    def _index_at(self, point: QPoint) -> int | None:
        return next((index for index in range(len(self._boxes)) if self.box(index).contains(point)), None)

    def _scroll_to(self, row: int) -> None:
        self._top = max(0, min(row, self._all_rows - self.rows))
        self.update()


def _inside(box: QRect) -> QRectF:
    return QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5)
