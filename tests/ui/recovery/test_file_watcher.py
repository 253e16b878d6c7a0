import shutil

import pytest
from PySide6.QtWidgets import QApplication

from editor.ini.editing import append_entry, set_value
from editor.ini.sections import read_section
from editor.schema.kinds import Kind
from editor.storage import file_stamps
from editor.storage.file_stamps import HALF_WRITTEN_SECONDS
from editor.storage.opening import open_mod
from tests.ui.driving import answer, click, field, in_next_dialog, press, type_value
from tests.ui.recovery.helpers import WHEEL, guarded, set_outside, until, wheel

pytestmark = pytest.mark.usefixtures("quick_watcher")


def edit_text(window, change, *arguments):
    workspace = window.workspace
    workspace.commit(
        "Edit", workspace.mod.edited({"rules.ini": change(workspace.mod.documents["rules.ini"], *arguments)})
    )


@pytest.mark.parametrize("by_rename", [False, True])
def test_an_outside_change_is_reloaded_under_the_unsaved_edits(qtbot, window, sample, by_rename):
    type_value(window, "Elasticity", "0.31")
    for duration in ("77", "88"):
        set_outside(sample / "rules.ini", "WHEEL", "Duration", duration, by_rename=by_rename)
        until(qtbot, lambda: wheel(window, "Duration") == duration)  # noqa: B023
    assert (wheel(window, "Elasticity"), window.workspace.selection) == ("0.31", WHEEL)
    assert field(window, "Duration").text() == "88"
    assert window.status.message.text() == "Reloaded rules.ini. Your unsaved edits are kept."
    press("Ctrl+S")
    on_disk = open_mod(sample).get(WHEEL)
    assert (on_disk.text("Elasticity"), on_disk.text("Duration")) == ("0.31", "88")


def test_undo_and_redo_take_back_only_my_edits_after_a_reload(qtbot, window, sample):
    path = sample / "rules.ini"
    for text in ("0.31", "0.32", "0.33"):
        type_value(window, "Elasticity", text)
    press("Ctrl+Z")
    for number in (1, 2):
        path.write_bytes(b"[New%d]\r\nX=1\r\n\r\n" % number + path.read_bytes())
        until(qtbot, lambda: window.workspace.saved.documents["rules.ini"].data == path.read_bytes())
        for keys, expected in (("Ctrl+Z", "0.31"), ("Ctrl+Y", "0.32"), ("Ctrl+Y", "0.33"), ("Ctrl+Z", "0.32")):
            press(keys)
            assert wheel(window, "Elasticity") == expected
    press("Ctrl+Z")
    press("Ctrl+Z")
    assert window.workspace.mod.documents["rules.ini"].data == path.read_bytes()
    assert not window.isWindowModified()


@pytest.mark.parametrize(("side", "expected"), [("mine", "0.31"), ("in the file", "0.9")])
def test_only_a_clash_on_the_same_key_asks(qtbot, window, sample, side, expected):
    type_value(window, "Elasticity", "0.31")
    type_value(window, "Duration", "77")

    def choose(dialog):
        buttons = [each for each in dialog.findChildren(object) if hasattr(each, "setChecked")]
        next(each for each in buttons if each.accessibleName() == f"[WHEEL] Elasticity: {side}").click()
        click(dialog, "OK")

    asked = in_next_dialog(choose)
    set_outside(sample / "rules.ini", "WHEEL", "Elasticity", "0.9")
    until(qtbot, lambda: asked and window.workspace.saved.get(WHEEL).text("Elasticity") == "0.9")
    assert (wheel(window, "Elasticity"), wheel(window, "Duration")) == (expected, "77")


def test_a_clash_that_is_put_off_is_asked_again_by_the_save_and_nothing_is_overwritten(qtbot, window, sample):
    type_value(window, "Elasticity", "0.31")
    asked = in_next_dialog(lambda dialog: click(dialog, "Decide later"))
    set_outside(sample / "rules.ini", "WHEEL", "Elasticity", "0.9")
    theirs = (sample / "rules.ini").read_bytes()
    until(qtbot, lambda: asked)
    asked = in_next_dialog(lambda dialog: click(dialog, "Decide later"))
    assert not window.file_actions.save()
    assert asked and (sample / "rules.ini").read_bytes() == theirs and wheel(window, "Elasticity") == "0.31"


def test_a_question_that_the_file_has_overtaken_is_withdrawn(qtbot, window, sample):
    type_value(window, "Elasticity", "0.31")
    path = sample / "rules.ini"
    original = path.read_bytes()
    asked = in_next_dialog(lambda _: path.write_bytes(original + b";later\r\n"))
    set_outside(path, "WHEEL", "Elasticity", "0.9")
    until(qtbot, lambda: window.workspace.mod.documents["rules.ini"].text.endswith(";later\r\n"))
    assert asked and wheel(window, "Elasticity") == "0.31"


def test_a_save_merges_a_change_that_it_meets(window, sample):
    edit_text(window, append_entry, "VoxelAnims", "MINE")
    theirs = append_entry(window.workspace.saved.documents["rules.ini"], "VoxelAnims", "THEIRS")
    (sample / "rules.ini").write_bytes(theirs.data)
    assert window.file_actions.save()
    assert list(read_section(open_mod(sample).documents["rules.ini"], "VoxelAnims").values())[-2:] == ["THEIRS", "MINE"]


def test_a_half_written_file_is_waited_for(qtbot, window, sample, monkeypatch):
    monkeypatch.setattr(file_stamps, "HALF_WRITTEN_SECONDS", HALF_WRITTEN_SECONDS)  # The real wait.
    type_value(window, "Elasticity", "0.31")
    path, saved = sample / "rules.ini", window.workspace.saved
    whole = path.read_bytes() + b";end\r\n"
    with path.open("wb", buffering=0) as file:
        file.write(whole[:400])
        qtbot.wait(900)
        assert window.workspace.saved is saved and not QApplication.activeModalWidget()
        file.write(whole[400:])
    until(qtbot, lambda: window.workspace.saved.documents["rules.ini"].data == whole)
    assert wheel(window, "Elasticity") == "0.31"


def test_a_file_that_appears_and_vanishes(qtbot, window, sample):
    before = wheel(window, "Duration")
    (sample / "FIRESTRM.INI").write_bytes(b"[WHEEL]\r\nDuration=5\r\n")
    until(qtbot, lambda: wheel(window, "Duration") == "5")
    (sample / "FIRESTRM.INI").unlink()
    until(qtbot, lambda: wheel(window, "Duration") == before)
    assert window.workspace.selection == WHEEL


def test_an_edited_file_that_vanishes_is_kept_and_written_again(qtbot, window, sample):
    type_value(window, "Elasticity", "0.31")
    (sample / "rules.ini").unlink()
    until(qtbot, lambda: "Gone from the disk: rules.ini" in window.status.message.text())
    answer("Recreate")
    assert window.file_actions.save()
    assert open_mod(sample).get(WHEEL).text("Elasticity") == "0.31"


def test_an_include_line_is_followed_after_the_save(qtbot, open_window, sample):
    (sample / "more.ini").write_bytes(b"[VoxelAnims]\r\n99=EXTRA\r\n[EXTRA]\r\nDuration=5\r\n")
    (sample / "vinifera.dll").write_bytes(b"")
    window = guarded(qtbot, open_window(sample))
    edit_text(window, set_value, "$Include", "0", "more.ini")
    press("Ctrl+S")
    until(qtbot, lambda: window.workspace.mod.object(Kind.VOXEL_ANIM, "EXTRA"))
    press("Ctrl+Z")
    assert not window.workspace.mod.object(Kind.VOXEL_ANIM, "EXTRA")


def test_two_windows_on_one_mod_keep_each_others_edits(qtbot, window, open_window, sample):
    type_value(window, "Elasticity", "0.31")
    other = guarded(qtbot, open_window(sample))
    other.workspace.set_value(WHEEL, "Duration", "77")
    assert window.file_actions.save() and other.file_actions.save()
    until(qtbot, lambda: wheel(window, "Duration") == "77")
    assert wheel(other, "Elasticity") == "0.31"
    assert not window.workspace.unsaved_files and not other.workspace.unsaved_files


def test_a_folder_that_comes_back_is_followed_again(qtbot, window, sample, tmp_path):
    moved = shutil.move(sample, tmp_path / "moved")
    until(qtbot, lambda: "does not exist" in window.status.message.text())
    set_outside(moved / "rules.ini", "WHEEL", "Duration", "77")
    shutil.move(moved, sample)
    until(qtbot, lambda: wheel(window, "Duration") == "77")
