"""What a modder comes to do, by mouse and keyboard on the sample mod. The tests and the tutorial's pictures share it.

Each journey calls `look(name, widget)` wherever there is something to see.
"""

import time
from unittest.mock import patch

from PySide6.QtCore import QEventLoop, QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QFileDialog

from editor.folders import YR_SAMPLE_MOD
from editor.ui.operations.children_tree import ChildrenTree
from editor.ui.preview.duel_page import DuelPage
from editor.ui.problems.model import MESSAGE
from editor.ui.tech_tree.verdict_view import VerdictView
from tests.ui.art.test_line_up import drag_mark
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


def finish_dialog(window, shortcut, name, kind=None, own_art=False):
    def fill(dialog):
        if kind:
            choose(dialog.findChild(QComboBox), kind)
        line = named(dialog, "ID")
        line.selectAll()
        QTest.keyClicks(line, name)
        if own_art:
            dialog.findChild(ChildrenTree).topLevelItem(0).setCheckState(0, Qt.CheckState.Checked)
        QTest.keyClick(line, Qt.Key.Key_Return)

    in_next_dialog(fill)
    press(shortcut)
    activate(window)


def show_whole_form(window):
    window.form.filter.clear()


def fill_in(window, **values):
    for key, text in values.items():
        type_value(window, key, text)
        activate(window)  # Without a display, a closed list of completions keeps the focus.
    show_whole_form(window)


def first_screen(window, look):
    said = outcome(window)
    field(window, "Elasticity")
    show_whole_form(window)
    write("0.45")
    outcome(window)
    look("debris", window)
    select(window, "TANK")
    turn_to(window, "Page", "Overview")
    look("overview", window)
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
    field(window, "Bouncy")
    press("Space")
    press("Ctrl+S")
    return twice, outcome(window)


def new_railgun_on_a_new_tank(window, look):
    finish_dialog(window, "Ctrl+N", "RedRail", "Railgun")
    type_value(window, "ROF", "40")
    weapon = window.workspace.selected_object
    visit(window, weapon.follow("AttachedParticleSystem")["HoldsWhat"])
    type_value(window, "ColorList", "(255,40,20),(255,220,80)")
    type_value(window, "MaxEC", "30")
    show_whole_form(window)
    outcome(window)
    look("railgun", window)
    select(window, "TANK")
    finish_dialog(window, "Ctrl+D", "RAILTANK")
    type_value(window, "Primary", "RedRail")
    press("Ctrl+S")
    return outcome(window)


def flame_tank_behind_a_new_building(window, look):
    finish_dialog(window, "Ctrl+N", "LAB", "Building")
    fill_in(window, Image="CAMP", Prerequisite="WORKS")
    select(window, "TANK")
    finish_dialog(window, "Ctrl+D", "TORCH", own_art=True)
    fill_in(window, Name="Torch Tank", Prerequisite="LAB")
    way = window.preview.findChild(VerdictView).toPlainText()

    finish_dialog(window, "Ctrl+N", "Blowtorch", "Flamethrower")
    select(window, "TORCH")
    fill_in(window, Primary="Blowtorch")
    field(window, "PrimaryFireFLH")
    wait_until(window.preview.subjects.artwork.isVisible)
    drag_mark(window.preview.subjects.artwork, "Primary", (4, 0), (10, 6))
    look("muzzle", window.preview)
    fill_in(window, VoiceSelect="WHOOSH", Explosion="NAPALM", DebrisMaximums="5,5", MaxDebris="10")
    said = outcome(window)
    look("death", window)
    press("Ctrl+S")
    return way, said


def fair_match(window, look):
    select(window, "RAIDER")
    turn_to(window, "Page", "Duel")
    page = window.preview.findChild(DuelPage)
    choose(page.opponent, "TANK")
    before = page.sentence.text()
    fill_in(window, Strength="400")
    wait_until(lambda: page.sentence.text() != before)
    look("duel", window)
    press("Ctrl+S")
    return before, page.sentence.text()


def import_and_rename(window, look):
    def pick(picker):
        with patch.object(QFileDialog, "getExistingDirectory", return_value=str(YR_SAMPLE_MOD)):
            click(picker, "Folder…")
        QTest.keyClicks(picker.query, "MORTAR")
        in_next_dialog(lambda dialog: click(dialog, "Import"))
        click(picker, "Next")

    in_next_dialog(pick)
    press("Ctrl+Shift+I")
    select(window, "RAIDER")
    finish_dialog(window, "F2", "BUGGY")
    press("Ctrl+S")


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
    press("Ctrl+K")
    wait_until(lambda: not window.compare.panel.background.busy)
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
    flame_tank_behind_a_new_building,
    fair_match,
    import_and_rename,
    dearer_nod_vehicles,
    crash_from_a_text_editor,
)
