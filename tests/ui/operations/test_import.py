import shutil

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QCheckBox, QFileDialog

from editor.storage.recovery import recovery_folder, write_recovery
from editor.ui.operations.children_tree import ChildrenTree
from editor.ui.operations.import_dialog import import_from_another_mod
from tests.ui.driving import answer, click, in_next_dialog, named, press, select


def test_a_unit_is_imported_with_a_choice_for_each_clash(window, sample, tmp_path_factory, monkeypatch):
    other = shutil.copytree(sample, tmp_path_factory.mktemp("other") / "mod")
    (other / "tank.vxl").write_bytes(b"their model")
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(other))

    def pick(picker):
        click(picker, "Folder…")
        QTest.keyClicks(picker.query, "tank")
        in_next_dialog(choose)
        click(picker, "Next")

    def choose(dialog):
        assert named(dialog, "ID").text() == "TANK2"
        named(dialog, "ID").setText("GUEST")
        for child in ("TANK", "Cannon"):
            QTest.keyClick(named(dialog, f"Choice for {child}"), Qt.Key.Key_R)
        QTest.keyClick(box := named(dialog, "Choice for Shell"), Qt.Key.Key_T)
        assert box.currentText() == "Take theirs"
        click(dialog, "Import")

    in_next_dialog(pick)
    import_from_another_mod(window.workspace, window)
    guest = window.workspace.selected_object
    assert (guest.name, guest.image, guest["Primary"]) == ("GUEST", "GUEST", "Cannon2")
    assert guest.mod.pending["GUEST.VXL"] == b"their model"
    window.workspace.undo_stack.undo()
    assert not window.workspace.unsaved_files


def test_the_files_of_cloned_art_survive_a_crash_and_are_saved(qtbot, window, sample):
    def tick_art(dialog):
        assert not dialog.findChild(QCheckBox).isChecked()
        assert "first tick the art section" in dialog.findChild(QCheckBox).text()
        dialog.findChild(ChildrenTree).topLevelItem(0).setCheckState(0, Qt.CheckState.Checked)
        click(dialog, "Clone")

    select(window, "TANK")
    in_next_dialog(tick_art)
    press("Ctrl+D")
    workspace = window.workspace
    files = workspace.mod.pending
    write_recovery(recovery_folder() / "killed.zip", workspace.mod, workspace.saved, None)
    workspace.undo_stack.undo()
    asked = answer("Restore")
    workspace.opened.emit()
    qtbot.waitUntil(lambda: bool(workspace.mod.pending))
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    assert "TANK2.VXL" in asked[0]
    press("Ctrl+S")
    assert {name: (sample / name).read_bytes() for name in files} == files
    assert not workspace.unsaved_files
