import os
import shutil
import subprocess
import sys

import pytest
from PySide6.QtWidgets import QApplication

from editor.folders import SAMPLE_MOD
from editor.mod.editing import set_value
from editor.storage.opening import open_mod
from editor.storage.recovery import recovery_folder, write_recovery
from tests.ui.driving import answer, click, in_next_dialog, press, type_value
from tests.ui.recovery.helpers import WHEEL, guarded, set_outside, until, wheel

EDITING_WINDOW = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from editor.storage.opening import open_mod
from editor.ui.main_window import MainWindow
from editor.ui.recovery import autosave
from tests.ui.recovery.helpers import WHEEL

autosave.PAUSE_MS = 0
application = QApplication([])
window = MainWindow(open_mod(sys.argv[1]))
window.show()
window.workspace.select(WHEEL)
window.workspace.set_value(WHEEL, "Elasticity", "0.31")
application.exec()
"""


def kept():
    return sorted(recovery_folder().glob("*.zip"))


@pytest.fixture
def editing(qtbot):
    """Starts another Ricochet, and waits until it has an unsaved edit in recovery."""
    processes = []

    def start(folder):
        environment = os.environ | {"PYTHONPATH": str(SAMPLE_MOD.parents[1])}
        processes.append(subprocess.Popen([sys.executable, "-c", EDITING_WINDOW, folder], env=environment))
        qtbot.waitUntil(lambda: bool(kept()), timeout=90_000)
        return processes[-1]

    yield start
    for process in processes:
        kill(process)


def kill(process):
    process.kill()
    process.wait()


def test_edits_survive_a_kill_and_a_change_to_the_file(qtbot, open_window, editing, sample):
    kill(editing(sample))
    (orphan,) = kept()
    set_outside(sample / "rules.ini", "WHEEL", "Duration", "77")
    said = answer("Restore")
    window = open_window(SAMPLE_MOD)
    until(qtbot, lambda: not orphan.exists())
    assert str(sample) in said[0] and window.workspace.mod.folder == sample
    assert (wheel(window, "Elasticity"), wheel(window, "Duration")) == ("0.31", "77")
    assert window.isWindowModified() and len(kept()) == 1


def test_the_samples_edits_are_kept_for_later_until_they_are_discarded(qtbot, open_window, editing):
    kill(editing(SAMPLE_MOD))
    said = answer("Cancel")
    open_window(SAMPLE_MOD)
    until(qtbot, lambda: said)
    assert "the sample mod" in said[0] and kept()
    answer("Discard")
    window = open_window(SAMPLE_MOD)
    until(qtbot, lambda: not list(recovery_folder().iterdir()))
    assert not window.workspace.unsaved_files


def test_edits_to_a_deleted_folder_are_written_elsewhere(qtbot, open_window, editing, sample, elsewhere):
    kill(editing(sample))
    shutil.rmtree(sample)

    def restore(box):
        click(box, "Restore")
        in_next_dialog(lambda box: (click(box, "Save them elsewhere…"), answer("OK")))

    in_next_dialog(restore)
    open_window(SAMPLE_MOD)
    until(qtbot, lambda: not kept())
    assert open_mod(elsewhere).get(WHEEL).text("Elasticity") == "0.31"


def test_damaged_data_does_not_hide_older_data_that_is_whole(qtbot, open_window, sample):
    saved = open_mod(sample)
    for name in ("1 whole", "2 damaged"):
        path = recovery_folder() / f"{name}.zip"
        write_recovery(path, set_value(saved, WHEEL, "Elasticity", "0.31"), saved, None)
    data = bytearray(path.read_bytes())
    data[data.index(b"PK\1\2") + 10] ^= 0x40  # The method of compression.
    path.write_bytes(data)
    answer("Restore")
    window = open_window(sample)
    until(qtbot, lambda: wheel(window, "Elasticity") == "0.31")
    assert path.exists()


def test_the_edits_are_kept_for_later_when_a_question_about_a_clash_is_cancelled(qtbot, open_window, sample):
    saved, path = open_mod(sample), recovery_folder() / "killed.zip"
    write_recovery(path, set_value(saved, WHEEL, "Elasticity", "0.31"), saved, None)
    set_outside(sample / "rules.ini", "WHEEL", "Elasticity", "0.5")
    asked = []

    def restore(box):
        click(box, "Restore")
        in_next_dialog(lambda dialog: (asked.append(dialog), dialog.reject()))

    in_next_dialog(restore)
    window = open_window(sample)
    until(qtbot, lambda: asked)
    assert path.exists() and wheel(window, "Elasticity") == "0.5"


def test_a_live_windows_data_is_neither_offered_nor_deleted(qtbot, open_window, editing, sample):
    editing(sample)
    theirs = kept()
    first = guarded(qtbot, open_window(sample))
    first.workspace.set_value(WHEEL, "Duration", "77")
    until(qtbot, lambda: len(kept()) == 2)
    second = guarded(qtbot, open_window(sample))
    qtbot.wait(100)
    assert not QApplication.activeModalWidget()
    second.close()
    assert len(kept()) == 2
    answer("Don't save")
    first.close()
    assert kept() == theirs


@pytest.mark.parametrize("keys", ["Ctrl+S", "Ctrl+Z"])
def test_nothing_is_kept_once_no_edit_is_unsaved(qtbot, window, keys):
    type_value(window, "Duration", "77")
    until(qtbot, kept)
    press(keys)
    until(qtbot, lambda: not kept())


def test_a_recovery_folder_that_cannot_be_written_is_mentioned(qtbot, window):
    recovery_folder().write_bytes(b"in the way")
    type_value(window, "Duration", "77")
    until(qtbot, lambda: "would not survive a crash" in window.status.message.text())
