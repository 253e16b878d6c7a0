"""Looking at the preview, and working it by mouse."""

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolButton

from editor.previews.topics import topic_of
from tests.ui.driving import click, named, select

LEFT, NONE = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton


def sentence(qtbot, window):
    """The text under the chart, once the background work is done."""
    qtbot.waitUntil(lambda: not window.preview.controller.background.busy, timeout=60_000)
    return named(window, "Outcome").toPlainText()


def turn_to(window, bar, title):
    tabs = named(window.preview, bar)
    index = [tabs.tabText(index) for index in range(tabs.count())].index(title)
    QTest.mouseClick(tabs, LEFT, pos=tabs.tabRect(index).center())
    QApplication.processEvents()


def select_flight(window, name):
    """Select an object, and turn to its flight if it opens on another page."""
    select(window, name)
    if not window.preview.subjects.isVisible():
        turn_to(window, "Page", topic_of(window.preview.controller.subject))


def pick(window, chooser, title):
    box = named(window.preview, chooser)
    box.setCurrentIndex([box.itemText(row) for row in range(box.count())].index(title))
    box.activated.emit(box.currentIndex())
    QApplication.processEvents()


def trigger(owner, caption):
    next(action for action in owner.actions() if action.text() == caption).trigger()


def visit(window, section):
    """Click a section's button, or choose it from the menu at the end of the bar if the font leaves it no room."""
    bar = window.preview.subjects.bar
    QApplication.processEvents()
    if any(button.text() == section and button.isVisible() for button in bar.findChildren(QToolButton)):
        click(bar, section)
    else:
        trigger(named(bar, f"More: {bar.windowTitle()}").menu(), section)


def pixel(picture, point):
    return picture.shown.pixel(*picture.projection.project_one(point))


def _send(plot, kind, place, button, held):
    event = QMouseEvent(kind, place, plot.viewport().mapToGlobal(place), button, held, Qt.KeyboardModifier.NoModifier)
    QApplication.sendEvent(plot.viewport(), event)


def hover(plot, place):
    _send(plot, QEvent.Type.MouseMove, place, NONE, NONE)
    return plot.readout


def drag(plot, start, end=None):
    """Without an end, a click."""
    _send(plot, QEvent.Type.MouseButtonPress, start, LEFT, LEFT)
    for place in ((start + end) / 2, end) if end else ():
        _send(plot, QEvent.Type.MouseMove, place, NONE, LEFT)
    _send(plot, QEvent.Type.MouseButtonRelease, end or start, LEFT, NONE)
    QApplication.processEvents()


def right_click(plot, place: QPointF, *captions):
    """Choose from the context menu, through its submenus."""
    point = place.toPoint()
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, plot.viewport().mapToGlobal(point))
    QApplication.sendEvent(plot.viewport(), event)
    top = menu = QApplication.activePopupWidget()
    for caption in captions[:-1]:
        menu = next(child for child in top.findChildren(type(top)) if child.title() == caption)
    trigger(menu, captions[-1])
    top.close()
