from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor.mod.records import ObjectId
from editor.schema.kinds import Kind
from tests.ui.driving import press, write


def test_go_to_finds_an_object_by_its_name(window):
    press("Ctrl+P")
    query = QApplication.activePopupWidget().query
    QTest.keyClicks(query, "rail")
    QTest.keyClick(query, Qt.Key.Key_Down)
    assert QApplication.activePopupWidget().matches.currentIndex().row() == 1
    query.clear()
    QTest.keyClicks(query, "badger")
    QTest.keyClick(query, Qt.Key.Key_Return)
    assert window.workspace.selection == (Kind.VEHICLE, "TANK")
    assert QApplication.activePopupWidget() is None


def test_a_value_leads_to_its_field(window):
    press("Ctrl+Shift+F")
    write("cost = 1600")
    press("Return")
    assert window.workspace.selection == (Kind.VEHICLE, "STRIDER")
    assert QApplication.focusWidget().accessibleName() == "Cost"


def test_a_comment_leads_to_its_line(window):
    press("Ctrl+Shift+F")
    write("comes off anything")
    press("Return")
    assert window.inspector.text.editor.textCursor().block().text().startswith("; Comes off anything")


def test_the_results_follow_edits(window, qtbot):
    press("Ctrl+Shift+F")
    write("Cost=4242")
    panel = window.docks["Search"].panel
    qtbot.waitUntil(lambda: panel.count.text() == "Nothing found")
    window.workspace.set_value(ObjectId(Kind.VEHICLE, "TANK"), "Cost", "4242")
    qtbot.waitUntil(lambda: panel.count.text() == "1 line")
