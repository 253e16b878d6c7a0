"""A mod with no art of its own. A new art.ini would hide all of the game's."""

import pytest
from PySide6.QtWidgets import QFileDialog

from editor.games.installs import Install
from editor.mod.editing import set_value
from editor.mod.records import ObjectId
from editor.schema.kinds import Kind
from editor.storage.backups import backups_of
from editor.storage.recovery import recovery_folder, write_recovery
from editor.storage.rereading import reread
from editor.ui.recovery import first_edit_questions
from tests.assets.writers import write_game
from tests.ui.driving import answer, click, in_next_dialog, type_value
from tests.ui.recovery.helpers import guarded, until

TANK = ObjectId(Kind.VEHICLE, "TANK")
ART = b"[TANK]\r\nCameo=OLD ;icon\r\nVoxel=yes\r\n\r\n[JEEP]\r\nVoxel=yes\r\n"
EDITED = ART.replace(b"OLD", b"NEWICON")


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "mod").mkdir()
    (folder / "rules.ini").write_bytes(b"[VehicleTypes]\r\n0=TANK\r\n\r\n[TANK]\r\nCost=800\r\n")
    return folder


@pytest.fixture
def window(qtbot, open_window, folder, elsewhere, monkeypatch):
    """The game is in `elsewhere`, and its art also lies there under another name."""
    write_game(elsewhere, local={"ART.INI": ART})
    (elsewhere / "art copy.ini").write_bytes(ART)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(elsewhere / "art copy.ini"), ""))
    monkeypatch.setattr(first_edit_questions, "installed_games", lambda: [Install("Steam", elsewhere)])
    window = guarded(qtbot, open_window(folder))
    window.workspace.select(TANK)
    return window


def type_cameo(qtbot, window, caption):
    said = answer(caption)
    type_value(window, "Cameo", "NEWICON")
    until(qtbot, lambda: said)
    return said[0]


def save_a_loose_copy(window):
    told = answer("OK")
    assert window.file_actions.save() and "loose copy" in told[0]


def test_without_the_games_copy_there_is_no_edit(qtbot, window, folder):
    assert "the mod has none" in type_cameo(qtbot, window, "Cancel")
    assert window.file_actions.save() and not (folder / "art.ini").exists()
    assert window.workspace.undo_stack.count() == 0


@pytest.mark.parametrize("caption", ["Use the installed game", "Choose the game folder…", "Choose the file…"])
def test_the_whole_value_goes_into_the_games_copy(qtbot, window, folder, caption):
    type_cameo(qtbot, window, caption)
    assert reread(window.workspace.saved) is window.workspace.saved
    save_a_loose_copy(window)
    assert (folder / "art.ini").read_bytes() == EDITED


def test_undoing_the_edit_removes_the_file_and_redoing_it_brings_it_back(qtbot, window, folder):
    workspace = window.workspace
    type_cameo(qtbot, window, "Use the installed game")
    save_a_loose_copy(window)
    until(qtbot, lambda: workspace.mod.files["art.ini"].loose)
    workspace.undo_stack.undo()
    assert window.file_actions.save() and not (folder / "art.ini").exists()
    assert window.status.message.text() == "Removed art.ini." and reread(workspace.saved) is workspace.saved
    assert backups_of(folder)[0].contents()[folder / "art.ini"] == EDITED
    workspace.undo_stack.redo()
    save_a_loose_copy(window)
    assert (folder / "art.ini").read_bytes() == EDITED


@pytest.mark.parametrize(("made_here", "outside"), [(True, b""), (True, b";theirs\r\n"), (False, b"")])
def test_a_loose_copy_is_removed_only_if_ricochet_made_it_and_nothing_would_be_lost(
    qtbot, open_window, folder, made_here, outside
):
    write_game(folder, local={"ART.INI": ART})
    path = folder / "art.ini"
    if not made_here:
        path.write_bytes(ART)
    window = guarded(qtbot, open_window(folder))
    window.workspace.set_value(TANK, "Cameo", "NEWICON")
    window.workspace.save()
    path.write_bytes(EDITED + outside)
    window.workspace.undo_stack.undo()
    assert window.file_actions.save()
    assert (path.exists() and path.read_bytes()) == (False if made_here and not outside else ART + outside)


def test_a_folder_without_the_game_is_refused_and_the_question_comes_again(window, elsewhere):
    (elsewhere / "TIBSUN.MIX").unlink()
    said = []

    def go_on(box, captions=("Choose the game folder…", "OK", "Cancel")):
        said.append(box.text())
        if len(said) < len(captions):
            in_next_dialog(go_on)
        click(box, captions[len(said) - 1])

    in_next_dialog(go_on)
    window.workspace.set_value(TANK, "Cameo", "X")
    assert "There is no art.ini in" in said[1] and said[2] == said[0] and not window.workspace.unsaved_files


def test_an_operation_is_not_merged_into_a_copy_that_it_has_not_seen(window):
    said = answer("Use the installed game")
    window.workspace.set_value(TANK, "Cameo", "X")
    assert "make this change again" in said[0] and not window.workspace.unsaved_files
    assert window.workspace.mod.get(TANK).text("Cameo") == "OLD"


def test_recovery_brings_the_games_copy_back_with_the_edit(qtbot, window, open_window, folder):
    type_cameo(qtbot, window, "Use the installed game")
    write_recovery(recovery_folder() / "killed.zip", window.workspace.mod, window.workspace.saved, None)
    answer("Restore")
    other = open_window(folder)
    until(qtbot, lambda: other.workspace.unsaved_files)
    assert other.workspace.mod.documents["art.ini"].data == EDITED


def test_recovered_edits_that_began_from_nothing_go_into_the_games_copy(qtbot, window, open_window):
    saved = window.workspace.saved
    write_recovery(recovery_folder() / "killed.zip", set_value(saved, TANK, "Cameo", "NEWICON"), saved, None)
    steps = ["Restore", "Use the installed game", "OK"]

    def go_on(dialog):
        if steps[1:]:
            in_next_dialog(go_on)
        click(dialog, steps.pop(0))

    in_next_dialog(go_on)
    other = open_window(saved.folder)
    until(qtbot, lambda: other.workspace.unsaved_files)
    assert other.workspace.mod.documents["art.ini"].data == EDITED
