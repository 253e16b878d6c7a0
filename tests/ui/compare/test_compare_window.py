import shutil

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from editor.mod.editing import set_values
from editor.mod.records import ObjectId
from editor.operations.deleting import delete
from editor.schema.kinds import Kind
from editor.ui.compare.listing import ACTION
from tests.ui.driving import click, in_next_dialog, press, write

TANK, HAILER = ObjectId(Kind.VEHICLE, "TANK"), ObjectId(Kind.VEHICLE, "HAILER")


@pytest.fixture
def compare(window):
    press("Ctrl+K")
    return window.compare.panel


@pytest.fixture
def shown(qtbot, compare):
    def rows():
        qtbot.waitUntil(lambda: not compare.background.busy)
        listing = compare.listing
        return [[listing.index(row, column).data().strip() for column in range(4)] for row in range(listing.rowCount())]

    return rows


def pick(compare, *captions):
    menu = compare.against.menu()
    menu.aboutToShow.emit()
    for caption in captions:
        action = next(action for action in menu.actions() if caption in action.text().replace("&", ""))
        menu = action.menu()
    action.trigger()


def click_action(compare, row):
    view = compare.view
    spot = view.visualRect(compare.listing.index(row, ACTION)).center()
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=spot)


def test_an_edit_is_listed_copied_and_taken_back(window, compare, shown):
    assert shown() == []
    assert compare.status.text().startswith("No differences. For what you have saved already, compare with a backup")
    window.workspace.set_value(TANK, "Cost", "900")
    window.workspace.set_value(TANK, "Sight", "9")
    press("Ctrl+F")
    write("cost")
    assert shown()[1:] == [["Cost", "800", "900", "Take back"]]
    click(compare, "Copy as Markdown")
    assert QApplication.clipboard().text().endswith("  - Cost: 800 → 900\n")
    click_action(compare, 1)
    tank = window.workspace.mod.get(TANK)
    assert (tank["Cost"], tank["Sight"], shown()) == (800, 9, [])


def test_enter_opens_the_key(window, compare, shown, qtbot):
    window.workspace.set_value(TANK, "Cost", "900")
    shown()
    compare.view.setFocus()
    compare.view.setCurrentIndex(compare.listing.index(1, 0))
    with qtbot.waitSignal(window.workspace.key_requested) as requested:
        press("Return")
    assert (window.workspace.selection, requested.args[0].name) == (TANK, "Cost")


def test_a_removed_object_is_brought_over(window, compare, shown):
    workspace = window.workspace
    workspace.commit("Delete", delete(workspace.mod, HAILER).mod)
    assert shown()[0][2:] == ["removed", "Bring over…"]
    in_next_dialog(lambda dialog: (QTest.qWait(300), click(dialog, "Bring over")))
    click_action(compare, 0)
    assert (workspace.mod.get(HAILER)["Cost"], shown()) == (1400, [])


def test_against_a_backup(window, compare, shown):
    window.workspace.set_value(TANK, "Cost", "900")
    press("Ctrl+S")
    assert shown() == []
    pick(compare, "A backup", "before saving rules.ini")
    assert shown()[1][:3] == ["Cost", "800", "900"]


def test_against_a_lone_rules_file_art_is_left_out(compare, shown, sample, tmp_path, monkeypatch):
    (tmp_path / "other").mkdir()
    other = shutil.copy(sample / "rules.ini", tmp_path / "other")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(other), ""))
    pick(compare, "Another file")
    assert shown() == []
    assert "no art file" in compare.status.text()


def test_without_the_game_there_are_no_stock_files(compare, shown):
    pick(compare, "The stock game")
    assert shown() == []
    assert "hold no rules.ini" in compare.status.text()


def test_a_hidden_view_does_no_work_and_catches_up(window, compare, shown):
    press("Ctrl+J")
    window.workspace.set_value(TANK, "Cost", "900")
    assert not compare.background.busy
    press("Ctrl+K")
    assert len(shown()) == 2


def test_hundreds_of_values_are_taken_back_as_one_step(window, compare, shown):
    workspace = window.workspace
    workspace.commit("Many", set_values(workspace.mod, [(TANK, f"Key{number}", "1") for number in range(200)]))
    assert len(shown()) == 201
    compare.view.setFocus()
    press("Ctrl+A")
    click(compare, "Take back")
    assert (shown(), workspace.unsaved_files, workspace.undo_stack.count()) == ([], [], 2)
