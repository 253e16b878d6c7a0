"""A mod that has been left for another is freed."""

import gc
import shutil
import threading
import weakref

from PySide6.QtCore import QTimer

from editor.ui import garbage_collection
from editor.ui.tasks import wait_for
from editor.ui.workspace import View
from tests.ui.driving import press, select, type_value, write
from tests.ui.preview.helpers import sentence, turn_to
from tests.ui.recovery.helpers import until
from tests.ui.table.test_table import click_cell, open_table


class Result:
    pass


def test_waiting_does_not_keep_the_result(window):
    gate = threading.Event()
    QTimer.singleShot(0, gate.set)
    result = weakref.ref(wait_for(window, "Working…", lambda: gate.wait(30) and Result()))
    gc.collect()
    assert result() is None


def use_every_view(qtbot, window):
    for number in "1234":
        press(f"Ctrl+{number}")
    select(window, "TANK")
    type_value(window, "Cost", "5")
    press("Ctrl+Shift+F")
    write("Cost")
    select(window, "BOOM")
    select(window, "WHEEL")
    turn_to(window, "View", "Game")
    turn_to(window, "Chart", "Sweep")
    sentence(qtbot, window)
    turn_to(window, "View", "Side")
    press("Ctrl+E")
    press("Ctrl+E")
    click_cell(open_table(window), "TANK", "Cost")
    write("7")
    press("Return")
    for page in (1, 2, 0):
        window.table.panel.tabs.setCurrentIndex(page)
    for view in (View.TECH_TREE, View.COMPARE):
        window.workspace.show_view(view)
    qtbot.wait(50)
    select(window, "TANK")
    window.browser.grouping.setCurrentText("By side")
    until(qtbot, lambda: not window.browser.busy)
    press("Ctrl+Up, Shift+Return")
    press("Ctrl+A")
    assert window.workspace.beside and window.workspace.group
    window.file_actions.save()


def test_no_view_keeps_a_mod_that_was_left(qtbot, window, sample, tmp_path, monkeypatch):
    monkeypatch.setattr(garbage_collection, "UNTIL_A_MOD_IS_READ_MS", 200)
    until(qtbot, lambda: hasattr(window, "checks"))
    use_every_view(qtbot, window)
    archives = weakref.ref(window.workspace.mod.archives)  # Every state of a mod has the same.
    try:
        garbage_collection.collect_between_events(window.workspace)
        assert window.file_actions.open(shutil.copytree(sample, tmp_path / "another"))
        until(qtbot, lambda: archives() is None)
    finally:
        gc.unfreeze()
        gc.enable()
