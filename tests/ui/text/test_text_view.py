import random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor.mod.records import ObjectId
from editor.schema.kinds import Kind
from editor.text.lines import shown
from tests.ui.driving import press, select, write

TANK = ObjectId(Kind.VEHICLE, "TANK")
ODD = (
    b"\xef\xbb\xbf;top\n[VehicleTypes]\r\n0=TANK\n\n[TANK]\r\n"
    b"Name=a\xc2\xa0b\xff\xf0\x9f\x98\x80c\r\r\nCost=4\r5\0x\n;\xe2\x80\xa8\r\nROT=1"
)


def text_view(window, name):
    select(window, name)
    press("Ctrl+E")
    return window.inspector.text


def caret_after(view, text):
    cursor = view.editor.document().find(text)
    cursor.clearSelection()
    view.editor.setTextCursor(cursor)


def choose(view, label):
    view.chooser.activated.emit(view.chooser.findText(label))


def rules(window):
    return window.workspace.mod.documents["rules.ini"]


def write_any(view, text):
    """QTest can type only ASCII."""
    for letter in text:
        QApplication.sendEvent(
            view.editor, QKeyEvent(QKeyEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, letter)
        )


@pytest.fixture
def odd(open_window, tmp_path):
    (tmp_path / "rules.ini").write_bytes(ODD)
    window = open_window(tmp_path)
    window.workspace.set_options(window.workspace.mod.options._replace(encodings={"rules.ini": "utf-8"}))
    choose(text_view(window, "TANK"), "All of rules.ini")
    return window


@pytest.fixture
def large(open_window, tmp_path):
    text = "[VehicleTypes]\n0=TANK\n" + "".join(f"[S{n}]\nA={n}\nB=1\n\n" for n in range(1500)) + "[TANK]\nCost=1\n"
    (tmp_path / "rules.ini").write_bytes(text.encode())
    return open_window(tmp_path)


def test_a_run_of_typing_is_one_step_of_the_one_history(window):
    before, view = rules(window).data, text_view(window, "TANK")
    assert view.editor.toPlainText().startswith("[TANK]\nName=Badger Tank\n")
    caret_after(view, "Cost=800")
    write("12")
    caret_after(view, "Sight=6")
    write("0")
    assert rules(window).data == before.replace(b"Cost=800", b"Cost=80012", 1).replace(b"Sight=6", b"Sight=60", 1)
    assert window.workspace.undo_stack.count() == 2
    press("Ctrl+Z")
    press("Ctrl+Z")
    assert rules(window).data == before
    assert "Cost=800\n" in view.editor.toPlainText()
    press("Ctrl+Y")
    assert view.editor.textCursor().block().text() == "Cost=80012"


def test_it_follows_other_edits_and_rests_while_hidden(window):
    view = text_view(window, "TANK")
    window.workspace.set_value(TANK, "Cost", "5")
    assert "\nCost=5\n" in view.editor.toPlainText()
    press("Ctrl+E")
    window.workspace.set_value(TANK, "Cost", "6")
    assert "\nCost=5\n" in view.editor.toPlainText()
    press("Ctrl+E")
    assert "\nCost=6\n" in view.editor.toPlainText()


def test_the_chooser_offers_the_art_and_every_file(window):
    view = text_view(window, "TANK")
    choose(view, "[TANK] in art.ini")
    assert "Voxel=yes" in view.editor.toPlainText()
    choose(view, "All of rules.ini")
    window.workspace.select(ObjectId(Kind.WEAPON, "Cannon"))
    assert (view.chooser.currentText(), view.editor.textCursor().block().text()) == ("All of rules.ini", "[Cannon]")
    window.workspace.line_requested.emit("sound.ini", 3)
    assert (view.chooser.currentText(), view.editor.line_number) == ("All of sound.ini", 3)


def test_a_header_can_be_retyped_and_an_undo_brings_the_object_back(window, qtbot):
    window.workspace.select(ObjectId(Kind.LIST, "Colors"))
    press("Ctrl+E")
    view = window.inspector.text
    caret_after(view, "[Colors")
    write("12")
    qtbot.waitUntil(lambda: window.workspace.selection.name == "Colors12")
    assert view.editor.textCursor().positionInBlock() == len("[Colors12")
    press("Ctrl+Z")
    assert (window.workspace.selection.name, view.chooser.currentText()) == ("Colors", "[Colors] in rules.ini")


def test_keys_references_and_words_are_completed(window):
    view = text_view(window, "TANK")
    caret_after(view, "Primary=Cannon")
    press("Return")
    for start, key in (("seco", Qt.Key.Key_Tab), ("how", Qt.Key.Key_Tab)):
        write(start)
        QTest.keyClick(view.editor.completer.list, key)
    assert b"Primary=Cannon\r\nSecondary=Howitzer\r\n" in rules(window).data
    press("Return")
    write("SpeedType=h")
    assert view.editor.completer.words.stringList() == ["Hover"]
    QTest.keyClick(view.editor.completer.list, Qt.Key.Key_Return)
    assert b"SpeedType=h\r\n\r\n" in rules(window).data


def test_a_letter_that_the_encoding_lacks_is_refused(window):
    view = text_view(window, "TANK")
    caret_after(view, "Badger")
    write_any(view, "éЖx")
    assert b"Name=Badger\xe9x Tank" in rules(window).data
    write_any(view, "Ж")
    assert "Windows-1252" in view.message.text()
    assert "Name=Badgeréx Tank" in view.editor.toPlainText()


def test_a_problem_is_marked_on_its_line(window, qtbot):
    view = text_view(window, "TANK")
    caret_after(view, "Primary=Cannon")
    write("x")
    qtbot.waitUntil(lambda: view.editor.line_number in view.editor.gutter.problems)
    assert "Cannonx" in view.message.text()


def test_find_goes_round(window):
    view = text_view(window, "TANK")
    press("Ctrl+F")
    write("debris")
    lines = []
    for _ in range(5):
        lines.append(view.editor.line_number)
        press("Return")
    assert lines[0] == lines[4] < lines[1] < lines[2]
    press("Shift+F3")
    assert view.editor.line_number == lines[0]
    write("zz")
    window.workspace.set_problems([])
    assert view.message.text() == "debriszz is not in this section."


def test_odd_bytes_survive_on_the_very_line_that_is_edited(odd):
    view = odd.inspector.text
    for after, typed in (("😀", "1"), ("Cost=4", "2"), ("ROT=1", "34")):
        caret_after(view, after)
        write(typed)
    expected = ODD.replace(b"\x80c", b"\x801c").replace(b"Cost=4", b"Cost=42") + b"34\r\n"
    assert rules(odd).data == expected


def test_pasting_the_whole_text_back_changes_only_the_lines_that_differ(odd):
    press("Ctrl+A")
    press("Ctrl+C")
    QApplication.clipboard().setText(QApplication.clipboard().text().replace("top", "new").replace("ROT=1", ""))
    press("Ctrl+V")
    assert rules(odd).data == ODD.replace(b"top", b"new").replace(b"ROT=1", b"")


def test_random_edits_keep_the_view_and_the_file_in_step(odd):
    chance, editor = random.Random(1), odd.inspector.text.editor
    for _ in range(300):
        cursor = editor.textCursor()
        cursor.movePosition(QTextCursor.MoveOperation.Start)
        cursor.movePosition(QTextCursor.MoveOperation.NextCharacter, n=chance.randrange(120))
        cursor.movePosition(
            QTextCursor.MoveOperation.NextCharacter, QTextCursor.MoveMode.KeepAnchor, chance.randrange(6)
        )
        cursor.insertText(chance.choice(["", "\n", "x=1", "\n[B]\n", "é", "[", "]", "\n\n;", "\ufffd"]))
        if chance.random() < 0.4:
            cursor.movePosition(QTextCursor.MoveOperation.Up, QTextCursor.MoveMode.KeepAnchor, chance.randrange(3))
            editor.setTextCursor(cursor)
            chance.choice(odd.inspector.text.commands.actions[:-1]).trigger()
        if chance.random() < 0.5:
            continue
        odd.workspace.input_requested.emit()
        if chance.random() < 0.2:
            odd.workspace.undo_stack.undo()
        assert editor.document().toRawText().replace("\u2029", "\n") == shown(rules(odd).text, "utf-8")
    odd.workspace.input_requested.emit()
    odd.workspace.undo_stack.setIndex(0)
    assert rules(odd).data == ODD


def test_a_large_file_can_be_typed_in_while_it_loads(large, qtbot):
    view = text_view(large, "TANK")
    view.show_line("rules.ini", 3004)
    assert view.excerpt.loading
    view.editor.insertPlainText("X")
    qtbot.waitUntil(lambda: not view.excerpt.loading)
    assert (view.editor.line_number, view.editor.textCursor().block().text()) == (3004, "XA=750")
    assert view.editor.toPlainText() == rules(large).text


def test_typing_that_is_held_back_is_handed_in_before_a_save(large, tmp_path):
    view = text_view(large, "TANK")
    caret_after(view, "Cost=1")
    press("Return")
    write("Primary=Gun")
    view.editor.completer.list.hide()
    assert b"Gun" not in rules(large).data
    press("Ctrl+S")
    assert (tmp_path / "rules.ini").read_bytes().endswith(b"Cost=1\nPrimary=Gun\n")
    assert large.workspace.undo_stack.count() == 1
