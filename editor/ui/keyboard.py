"""Working by keyboard: the order in which Tab goes round, and a ring for views with no frame to show the focus."""

from collections.abc import Iterable

from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

BY_KEYBOARD = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
_CONTROL, _COMMAND_KEYS = Qt.KeyboardModifier.ControlModifier, (Qt.Key.Key_D, Qt.Key.Key_E, Qt.Key.Key_K)
_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
_SAME_ROW = 12.0  # Pixels.


def tab_through(areas: Iterable[QWidget], forward: bool) -> bool:
    """Move the focus in reading order, area by area. Qt's order of creation does not suit lazily built panels."""
    stops, focused = [stop for area in areas for stop in _stops_in(area)], QApplication.focusWidget()
    if focused not in stops:
        return False
    stops[(stops.index(focused) + (1 if forward else -1)) % len(stops)].setFocus(BY_KEYBOARD[not forward])
    focused.window().setAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)  # Styles draw no focus without it.
    return True


def _stops_in(area: QWidget) -> list[QWidget]:
    widgets: Iterable[QWidget] = area.findChildren(QWidget)
    corners: dict[QWidget, QPointF] = {
        widget: widget.mapTo(area, QPointF())
        for widget in widgets
        if widget.focusPolicy() & Qt.FocusPolicy.TabFocus
        and widget.isVisible()
        and widget.isEnabled()
        and widget.window() is area.window()
        and not widget.focusProxy()
    }
    places: dict[QWidget, tuple[float, float]] = {}
    row = -_SAME_ROW
    for widget, corner in sorted(corners.items(), key=lambda pair: pair[1].y()):
        row = row if corner.y() < row + _SAME_ROW else corner.y()
        places[widget] = row, corner.x()
    return sorted(places, key=places.__getitem__)


def focus_and_select(line: QLineEdit) -> None:
    line.setFocus(Qt.FocusReason.ShortcutFocusReason)
    line.selectAll()


class LineEdit(QLineEdit):
    """Leaves Ctrl+D, Ctrl+E and Ctrl+K to the window's commands. On Linux they would edit the text instead."""

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.modifiers() == _CONTROL and event.key() in _COMMAND_KEYS:
            event.ignore()
            return False
        return super().event(event)


class FilterEdit(LineEdit):
    """A box that narrows a list. Its button or Esc clears it."""

    def __init__(self, name: str, hint: str) -> None:
        super().__init__()
        self.setPlaceholderText(hint)
        self.setAccessibleName(name)
        self.setClearButtonEnabled(True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.clear()
        else:
            super().keyPressEvent(event)


class ArrowKeys(QObject):
    """Passes the keys that move up and down from a search box to the list that it filters."""

    def __init__(self, search: QLineEdit, view: QWidget, *, moves_focus: bool = False) -> None:
        super().__init__(search)
        self._view, self._moves_focus = view, moves_focus
        search.installEventFilter(self)

    def eventFilter(self, search: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in _LIST_KEYS:
            if self._moves_focus:
                self._view.setFocus()
            QApplication.sendEvent(self._view, event)
            return True
        return False


class FocusRing(QWidget):
    """An outline around its parent, shown while the parent has the focus from Tab."""

    def __init__(self, view: QWidget) -> None:
        super().__init__(view)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        view.installEventFilter(self)

    def eventFilter(self, view: QObject, event: QEvent) -> bool:
        if isinstance(event, QFocusEvent):
            self.setVisible(event.gotFocus() and event.reason() in BY_KEYBOARD)
            self.raise_()
        elif event.type() == QEvent.Type.Resize and isinstance(view, QWidget):
            self.resize(view.size())
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(QPen(self.palette().highlight(), 4))
            painter.drawRect(self.rect())
