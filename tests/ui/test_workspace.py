"""Where edits go, and that unsaved work outlasts whatever else happens to the open mod."""

import pytest

from editor.parameters.marks import marks_of
from editor.storage.opening import open_mod
from editor.ui.art.mark_drag import MarkDrag
from editor.ui.workspace import Workspace
from tests.mods import mod_from_text, text_of
from tests.storage.test_client_layout import TANK
from tests.storage.test_opening import RULES, cost, folder_with

FILES = {"NEW.VXL": b"model"}


@pytest.fixture
def workspace(qapp, tmp_path):
    files = {"rules.ini": RULES, "firestrm.ini": ";fs\n", "notes.ini": "[A]\nB=1\n"}
    workspace = Workspace(open_mod(folder_with(tmp_path / "mod", files)))
    workspace.commit("Import", workspace.mod.with_pending(FILES))
    workspace.set_value(TANK, "Cost", "4", run="typing")
    return workspace


def test_a_reload_keeps_the_pending_files(workspace):
    fresh = open_mod(workspace.mod.folder)
    workspace.rebase(fresh, fresh)
    assert workspace.mod.pending == FILES


def test_the_work_moves_to_a_copy(workspace, tmp_path):
    workspace.move_to(open_mod(folder_with(tmp_path / "copy", {"rules.ini": RULES, "firestrm.ini": ";fs\n"})))
    assert (cost(workspace.mod), workspace.mod.pending) == (4, FILES)


def test_the_work_stays_when_another_file_is_opened(workspace):
    workspace.add_files([workspace.mod.folder / "notes.ini"])
    assert "notes.ini" in workspace.mod.files
    assert (cost(workspace.mod), workspace.mod.pending) == (4, FILES)


def test_what_was_typed_stays_when_write_to_changes(workspace):
    workspace.set_write_to("firestrm.ini")
    workspace.set_value(TANK, "Cost", "45", run="typing")
    assert ("Cost=4\n" in text_of(workspace.mod), cost(workspace.mod)) == (True, 45)


def test_a_dragged_mark_goes_to_the_chosen_file(qapp):
    rules = "[VehicleTypes]\n0=TANK\n[TANK]\nPrimary=Gun\n"
    workspace = Workspace(mod_from_text(rules, "[TANK]\nPrimaryFireFLH=1,2,3\n", firestorm="", artfs=";fs\n"))
    workspace.set_write_to("artfs.ini")
    MarkDrag(workspace, TANK, marks_of(workspace.mod.get(TANK))[0]).write((4, 5, 6))
    assert workspace.unsaved_files == ["artfs.ini"]
