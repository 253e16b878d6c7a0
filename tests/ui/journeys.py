"""What a modder comes to do, by mouse and keyboard on the sample mod. The tests and the tutorial's pictures share it.

Each journey calls `look(name, widget)` wherever there is something to see.
"""

import time

from PySide6.QtCore import QEventLoop, QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox

from editor.ui.problems.model import MESSAGE
from tests.ui.driving import activate, choose, click, field, in_next_dialog, named, press, select, type_value, write
from tests.ui.preview.helpers import turn_to, visit

LEFT = Qt.MouseButton.LeftButton


def wait_until(holds):
    """Unlike QTest.qWait, this lets the worker threads run."""
    deadline = time.monotonic() + 60
    while True:
        loop = QEventLoop()
        QTimer.singleShot(20, loop.quit)
        loop.exec()
        if holds():
            return
        assert time.monotonic() < deadline


def outcome(window):
    wait_until(lambda: not window.preview.controller.background.busy)
    return named(window, "Outcome").toPlainText()


def finish_dialog(window, shortcut, name, look, kind=None):
    def fill(dialog):
        if kind:
            choose(dialog.findChild(QComboBox), kind)
        line = named(dialog, "ID")
        line.selectAll()
        QTest.keyClicks(line, name)
        look(name.lower(), dialog)
        QTest.keyClick(line, Qt.Key.Key_Return)

    in_next_dialog(fill)
    press(shortcut)
    activate(window)


def show_whole_form(window):
    window.form.filter.clear()


def first_screen(window, look):
    said = outcome(window)
    look("first-screen", window)
    field(window, "Elasticity")
    show_whole_form(window)
    write("0.45")
    outcome(window)
    look("window", window)
    return said


def bounce_on_half_the_landings(window, look):
    select(window, "CHUNK")
    field(window, "Elasticity")
    show_whole_form(window)
    turn_to(window, "Chart", "Sweep")
    write("0.112")
    press("Return")
    said = outcome(window)
    look("half", window)
    press("Ctrl+S")
    return said


def grenade_that_bounces_twice_then_not_at_all(window, look):
    select(window, "Grenade")
    visit(window, "Skipper")
    type_value(window, "Elasticity", "0.7")
    show_whole_form(window)
    twice = outcome(window)
    look("grenade", window)
    field(window, "Bouncy")
    press("Space")
    press("Ctrl+S")
    return twice, outcome(window)


def new_railgun_on_a_new_tank(window, look):
    finish_dialog(window, "Ctrl+N", "RedRail", look, "Railgun")
    type_value(window, "ROF", "40")
    weapon = window.workspace.selected_object
    visit(window, weapon.follow("AttachedParticleSystem")["HoldsWhat"])
    type_value(window, "ColorList", "(255,40,20),(255,220,80)")
    type_value(window, "MaxEC", "30")
    show_whole_form(window)
    outcome(window)
    look("railgun", window)
    select(window, "TANK")
    finish_dialog(window, "Ctrl+D", "RAILTANK", look)
    type_value(window, "Primary", "RedRail")
    press("Ctrl+S")
    return outcome(window)


def dearer_nod_vehicles(window, look):
    press("Ctrl+T")
    table = window.table.panel
    choose(table.owner, "Nod")
    header = table.page.grid.horizontalHeader()
    cost = [column.title for column in table.page.grid.cells.columns].index("Cost")
    QTest.mouseClick(header.viewport(), LEFT, pos=QPoint(header.sectionViewportPosition(cost) + 20, 8))
    choose(table.page.operation, "Change by %")
    QTest.mouseClick(table.page.amount, LEFT)
    write("10")
    press("Return")
    look("table", window)
    press("Ctrl+K")
    wait_until(lambda: not window.compare.panel.background.busy)
    look("compare", window)
    click(window.compare, "Copy as Markdown")
    press("Ctrl+S")
    return QApplication.clipboard().text()


def crash_from_a_text_editor(window, look):
    rules = window.workspace.mod.files["rules.ini"].path
    wait_until(lambda: hasattr(window, "checks"))
    rules.write_bytes(rules.read_bytes().replace(b"Projectile=Shell", b"Projectile=Shell\r\nIsRailgun=yes", 1))
    wait_until(lambda: window.status.buttons["Problems"].text() != "Problems" and not window.checks.busy)
    click(window.status, window.status.buttons["Problems"].text())
    problems = named(window.docks["Problems"], "Problems")
    first = problems.model().index(0, MESSAGE)
    said = first.data()
    QTest.mouseClick(problems.viewport(), LEFT, pos=problems.visualRect(first).center())
    look("crash", window)
    field(window, "IsRailgun")
    press("Ctrl+R")
    press("Ctrl+S")
    wait_until(lambda: window.status.buttons["Problems"].text() == "Problems")
    return said


JOURNEYS = (
    first_screen,
    bounce_on_half_the_landings,
    grenade_that_bounces_twice_then_not_at_all,
    new_railgun_on_a_new_tank,
    dearer_nod_vehicles,
    crash_from_a_text_editor,
)
