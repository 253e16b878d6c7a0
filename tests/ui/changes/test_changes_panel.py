import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from editor.ini.editing import append_entry
from editor.mod.records import ObjectId
from editor.schema.kinds import Kind
from tests.ui.driving import click, press
from tests.ui.recovery.helpers import WHEEL, until, wheel

CHUNK = ObjectId(Kind.ANIM, "CHUNK")


@pytest.fixture
def panel(window):
    window.workspace.set_value(WHEEL, "Elasticity", "0.31")
    window.workspace.set_value(WHEEL, "Mine", "<b>new</b>")
    window.workspace.set_value(CHUNK, "Elasticity", "0.5")
    press("Ctrl+2")
    return window.docks["Changes"].panel


def rows(panel):
    model = panel.view.model()
    return [[model.index(row, column).data() for column in range(4)] for row in range(model.rowCount())]


def click_row(panel, row):
    index = panel.view.model().index(row, 1)
    panel.view.scrollTo(index)
    QTest.mouseClick(panel.view.viewport(), Qt.MouseButton.LeftButton, pos=panel.view.visualRect(index).center())


def test_it_lists_the_edits_by_file_and_section(window, panel):
    first, second, third = rows(panel)
    line = window.workspace.mod.get(WHEEL).setting("Elasticity").source.line
    assert first[:2] == [f"rules.ini:{line}", "WHEEL"]
    assert first[2].startswith("− Elasticity=") and first[3].startswith("+ Elasticity=0.31")
    assert second[1:] == ["WHEEL", "", "+ Mine=<b>new</b>"]
    assert third[0].startswith("art.ini:") and third[1] == "CHUNK"


def test_a_click_jumps_and_del_reverts_that_edit_as_one_step(window, panel):
    click_row(panel, 2)
    assert window.workspace.selection == CHUNK
    click_row(panel, 0)
    assert window.workspace.selection == WHEEL
    press("Del")
    assert [row[1] for row in rows(panel)] == ["WHEEL", "CHUNK"] and wheel(window, "Elasticity") != "0.31"
    press("Ctrl+Z")
    assert wheel(window, "Elasticity") == "0.31"


def test_a_list_entry_is_shown_in_the_text(qtbot, window, panel):
    mod = window.workspace.saved
    listed = append_entry(mod.documents["rules.ini"], "VoxelAnims", "NEW")
    window.workspace.commit("List", mod.edited({"rules.ini": listed}))
    until(qtbot, lambda: len(rows(panel)) == 1)
    with qtbot.waitSignal(window.workspace.line_requested) as asked:
        click_row(panel, 0)
    file, line = asked.args
    assert file == "rules.ini" and listed.text.split("\n")[line - 1].endswith("=NEW\r")


def test_reverting_from_a_list_that_is_a_moment_behind_takes_the_right_edit(window, panel):
    click_row(panel, 1)
    window.workspace.set_value(WHEEL, "Elasticity", "0.123456789")
    click(panel, "Revert")
    assert (wheel(window, "Mine"), wheel(window, "Elasticity")) == (None, "0.123456789")


def test_revert_all_and_a_save_empty_it(qtbot, window, panel):
    click(panel, "Revert all")
    assert not rows(panel) and not window.isWindowModified()
    window.workspace.undo_stack.undo()
    until(qtbot, lambda: len(rows(panel)) == 3)
    press("Ctrl+S")
    until(qtbot, lambda: not rows(panel))


def test_hidden_it_does_no_work(qtbot, window, panel):
    press("Ctrl+2")
    window.workspace.set_value(WHEEL, "Duration", "77")
    qtbot.wait(400)
    assert len(rows(panel)) == 3
    press("Ctrl+2")
    assert len(rows(panel)) == 4
