from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QHelpEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip

from tests.ui.driving import in_next_dialog, press
from tests.ui.text.test_text_view import TANK, caret_after, choose, rules, text_view


def test_line_commands_and_folding_by_their_keys(window):
    before, view = rules(window).data, text_view(window, "TANK")
    name = b"Name=Badger Tank\r\n"
    caret_after(view, "Name=Badger")
    for keys in ("Shift+Alt+Down", "Ctrl+/", "Alt+Up"):
        press(keys)
    assert rules(window).data == before.replace(name, b";" + name + name)
    assert window.workspace.undo_stack.count() == 3
    for keys in ("Alt+Down", "Ctrl+Shift+L"):
        press(keys)
    assert rules(window).data == before
    for keys in ("Ctrl+A", "Ctrl+/"):
        press(keys)
    assert b";[TANK]\r\n;" + name in rules(window).data and window.workspace.selection == TANK
    press("Ctrl+/")
    assert rules(window).data == before
    caret_after(view, "Name=Badger")

    choose(view, "All of rules.ini")
    line = view.editor.line_number
    press("Alt+0")
    assert not view.editor.document().findBlockByNumber(line - 1).isVisible()
    in_next_dialog(lambda dialog: (dialog.setIntValue(line), dialog.accept()))
    press("Ctrl+G")
    block = view.editor.textCursor().block()
    assert block.text() == "Name=Badger Tank" and block.isVisible() and rules(window).data == before
    for is_shown in (False, True):
        view.editor.gutter.fold_clicked.emit(block.blockNumber() - 1)
        assert block.isVisible() is is_shown


def test_a_reference_is_explained_and_followed(window):
    view = text_view(window, "TANK")
    caret_after(view, "Primary=Can")
    viewport, point = view.editor.viewport(), view.editor.cursorRect().center()
    QApplication.sendEvent(viewport, QHelpEvent(QEvent.Type.ToolTip, point, viewport.mapToGlobal(point)))
    assert "[Cannon]\n" in QToolTip.text()
    QToolTip.hideText()
    QTest.mouseClick(viewport, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ControlModifier, point)
    assert view.editor.textCursor().block().text() == "[Cannon]"
    press("Alt+Left")
    assert (window.workspace.selection, view.editor.textCursor().block().text()) == (TANK, "Primary=Cannon")
    press("Home")
    press("F12")
    assert window.workspace.selection.name == "Cannon"


def test_any_file_opens_and_a_replacement_in_the_whole_mod_is_one_step(window, sample, qtbot):
    (sample / "theme.ini").write_bytes(b"[Badger]\nName=Badger\n")
    before = rules(window).data
    in_next_dialog(lambda dialog: (dialog.filter.setText("theme"), QTest.keyClick(dialog, Qt.Key.Key_Return)))
    press("Ctrl+Shift+E")
    view = window.inspector.text
    assert view.chooser.currentText() == "All of theme.ini"

    def replace(dialog):
        dialog.scope.setCurrentText("The whole mod")
        dialog.old.setText("Badger")
        qtbot.waitUntil(dialog.button.isEnabled)
        dialog.list.selectRow(len(dialog.ticks.items) - 1)
        QTest.keyClick(dialog.list, Qt.Key.Key_Space)
        dialog.new.setText("Otter")
        qtbot.waitUntil(dialog.button.isEnabled)
        dialog.button.click()

    in_next_dialog(replace)
    window.menus.actions["Replace"].trigger()
    window.workspace.save()
    assert (sample / "theme.ini").read_bytes() == b"[Otter]\nName=Badger\n"
    assert b"Name=Otter Tank" in rules(window).data
    window.workspace.undo_stack.undo()
    assert rules(window).data == before and view.editor.toPlainText().startswith("[Badger]")


def test_replace_heeds_its_options_and_closes_when_the_mod_changes(open_window, tmp_path, qtbot):
    (tmp_path / "rules.ini").write_text("[VehicleTypes]\n0=TANK\n[TANK]\nA=Gun\nB=gun\nC=Guns\n")
    window = open_window(tmp_path)

    def search(dialog):
        dialog.old.setText("Gun")
        for box, rows in ((dialog.match_case, [3, 5]), (dialog.whole_word, [3])):
            box.click()
            qtbot.waitUntil(dialog.button.isEnabled)
            assert [one.row for one in dialog.ticks.items] == rows
        window.workspace.set_value(TANK, "Cost", "1")
        assert not dialog.isVisible()

    searched = in_next_dialog(search)
    window.menus.actions["Replace"].trigger()
    assert searched
