import shutil

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from editor.folders import SAMPLE_MOD
from tests.ui.driving import answer, click, in_next_dialog, press, type_value
from tests.ui.recovery.helpers import wheel

ORIGINAL = (SAMPLE_MOD / "rules.ini").read_bytes()


@pytest.fixture
def saved_twice(window):
    for key, text in (("Elasticity", "0.31"), ("Duration", "77")):
        type_value(window, key, text)
        press("Ctrl+S")
    return window


def in_backups(window, act):
    results = in_next_dialog(act)
    window.menus.actions["Backups"].trigger()
    return results[0]


def test_a_backup_shows_what_differs_and_is_restored_as_an_edit(saved_twice, sample):
    def restore_the_oldest(dialog):
        keys = [[hunk.key for hunk in dialog.view.diff.items]]
        QTest.keyClick(dialog.dates, Qt.Key.Key_Down)
        keys.append(sorted(hunk.key for hunk in dialog.view.diff.items))
        click(dialog, "Restore all")
        return keys

    assert in_backups(saved_twice, restore_the_oldest) == [["Duration"], ["Duration", "Elasticity"]]
    assert saved_twice.workspace.mod.documents["rules.ini"].data == ORIGINAL != (sample / "rules.ini").read_bytes()
    saved_twice.workspace.undo_stack.undo()
    assert not saved_twice.workspace.unsaved_files


def test_one_difference_is_restored(saved_twice):
    def restore_elasticity(dialog):
        QTest.keyClick(dialog.dates, Qt.Key.Key_Down)
        row = [hunk.key for hunk in dialog.view.diff.items].index("Elasticity")
        dialog.view.setCurrentIndex(dialog.view.diff.index(row, 0))
        click(dialog, "Restore selected")
        click(dialog, "Close")

    in_backups(saved_twice, restore_elasticity)
    assert wheel(saved_twice, "Elasticity") != "0.31" and wheel(saved_twice, "Duration") == "77"


def test_with_no_backup_it_says_so(window):
    assert "no backup" in in_backups(window, lambda dialog: (dialog.summary.text(), dialog.reject())[0])


@pytest.mark.parametrize(
    "damage", [shutil.rmtree, lambda folder: (folder / "rules.ini").write_bytes(b"MZ\0\1\2" * 999)]
)
def test_a_mod_that_cannot_be_opened_is_put_back(saved_twice, sample, damage):
    saved_twice.file_actions.open(SAMPLE_MOD)
    damage(sample)

    def put_back(dialog):
        answer("Put back")
        click(dialog, "Restore all")

    in_next_dialog(lambda box: (click(box, "Show the backups…"), in_next_dialog(put_back)))
    assert saved_twice.file_actions.open(sample)
    assert wheel(saved_twice, "Elasticity") == "0.31"
    assert (sample / "art.ini").read_bytes() == (SAMPLE_MOD / "art.ini").read_bytes()


def test_a_deleted_mod_is_found_from_the_sample_and_written_to_a_folder(saved_twice, sample, elsewhere):
    saved_twice.file_actions.open(SAMPLE_MOD)
    shutil.rmtree(sample)

    def write_the_oldest(dialog):
        QTest.keyClick(dialog.dates, Qt.Key.Key_Down)
        answer("OK")
        click(dialog, "Write to a folder…")
        dialog.reject()
        return dialog.mods.currentText()

    assert in_backups(saved_twice, write_the_oldest) == f"{sample} (the folder is gone)"
    assert (elsewhere / "rules.ini").read_bytes() == ORIGINAL
