import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from editor.mod.records import ObjectId
from editor.operations.deleting import delete
from editor.schema.kinds import Kind
from tests.tech.rules import RULES, id_of
from tests.ui.driving import click, field, named, press, select, write


@pytest.fixture
def window(open_window, tmp_path):
    (tmp_path / "rules.ini").write_text(RULES)
    return open_window(tmp_path)


@pytest.fixture
def panel(window):
    press("Ctrl+B")
    return window.tech_tree.panel


def names(types):
    return {one.name for one in types}


def click_card(panel, name):
    rect = panel.drawing.layout.cards[id_of(panel.workspace.mod, name)]
    panel.view.ensureVisible(rect)
    QTest.mouseClick(panel.view.viewport(), Qt.MouseButton.LeftButton, pos=panel.view.mapFromScene(rect.center()))


def test_the_build_page_comes_forward_and_links_to_the_key_at_fault(window):
    select(window, "TANK")
    field(window, "Prerequisite")
    page = named(window.preview, "Who can build it")
    text = page.toPlainText()
    assert "Yes for GDI" in text and "4,800" in text and "No for Nod" in text
    page.setFocus()
    for _ in range(20):
        if page.textCursor().selectedText() != "Go to Owner of LAB":
            press("Tab")
    press("Return")
    assert window.workspace.selection.name == "LAB"


def test_a_click_selects_and_marks_the_way_and_arrows_move_on(panel):
    assert names(panel.drawing.layout.cards) == {"YARD", "PLANT", "WORKS", "DISH", "LAB", "TANK", "JEEP"}
    click_card(panel, "TANK")
    assert names(panel.drawing.marks.way) == {"YARD", "PLANT", "WORKS", "DISH", "LAB"}
    assert panel.selection_pane.title.text() == "Big <b>Tank (TANK)"
    press("Up")
    assert panel.workspace.selection.name == "LAB"
    press("Return")
    assert "TANK" not in names(panel.drawing.layout.cards)
    press("-")
    assert panel.view.zoom < 1


def test_the_filter_keeps_the_way_to_what_matches(panel):
    press("Ctrl+F")
    write("jeep")
    assert names(panel.drawing.layout.cards) == {"YARD", "PLANT", "WORKS", "JEEP"}


def test_the_house_follows_the_selection(panel):
    panel.workspace.select(id_of(panel.workspace.mod, "SHRINE"))
    assert panel.house.currentText() == "Nod"


def test_edits_are_marked_until_they_are_saved(panel, qtbot):
    workspace = panel.workspace
    workspace.set_value(id_of(workspace.mod, "LAB"), "TechLevel", "-1")
    workspace.set_value(id_of(workspace.mod, "RUIN"), "TechLevel", "1")
    qtbot.waitUntil(lambda: "cut off LAB and TANK" in panel.summary.text())
    assert (names(panel.drawing.marks.unlocked), names(panel.drawing.marks.cut_off)) == ({"RUIN"}, {"LAB", "TANK"})
    workspace.save()
    qtbot.waitUntil(lambda: "TANK" not in names(panel.drawing.layout.cards))


def test_a_deleted_object_leaves_no_card(panel, qtbot):
    workspace = panel.workspace
    workspace.commit("Delete", delete(workspace.mod, id_of(workspace.mod, "JEEP")).mod)
    qtbot.waitUntil(lambda: "JEEP" not in names(panel.drawing.layout.cards))


def test_ticked_buildings_give_the_sidebar(panel):
    panel.panes.setCurrentWidget(pane := panel.sidebar_pane)
    assert names(pane.offered) == {"PLANT"}
    click_card(panel, "PLANT")
    pane.buildings.findItems("WORKS", Qt.MatchFlag.MatchExactly)[0].setCheckState(Qt.CheckState.Checked)
    assert names(pane.offered) == {"PLANT", "WORKS", "DISH", "JEEP"} and pane.sidebar.count() == 4
    click_card(panel, "WORKS")
    assert "JEEP" not in names(pane.offered)
    panel.workspace.set_value(ObjectId(Kind.HOUSE, "GDI"), "Cost", "2")
    click(panel, "Start over")
    assert names(pane.offered) == {"PLANT"} and "$600" in pane.sidebar.item(0).text()


def test_adding_and_removing_a_prerequisite_are_one_step_each(panel, qtbot):
    workspace, pane = panel.workspace, panel.selection_pane
    click_card(panel, "JEEP")
    pane.choice.setCurrentText("LAB")
    click(panel, "Add")
    qtbot.waitUntil(lambda: pane.entries.count() == 2)
    pane.entries.setCurrentRow(0)
    click(panel, "Remove")
    assert workspace.selected_object.text("Prerequisite") == "LAB" and workspace.undo_stack.count() == 2
    press("Ctrl+Z")
    assert workspace.selected_object.text("Prerequisite") == "WORKS,LAB"


def test_the_whole_tree_is_saved_as_an_image(panel, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "tree.png"), ""))
    click(panel, "Save as image…")
    assert QImage(str(tmp_path / "tree.png")).width() == 2 * panel.drawing.layout.bounds.width()
