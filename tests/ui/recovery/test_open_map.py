"""With a map open, edits go to the map."""

import pytest

from editor.mod.records import ObjectId
from editor.operations.cloning import clone
from editor.operations.creating import new_object
from editor.schema.kinds import Kind
from editor.storage.opening import open_mod
from editor.ui.startup import starting_mod
from editor.ui.workspace import Workspace
from tests.ui.driving import answer, type_value
from tests.ui.recovery.helpers import WHEEL, set_outside, until


@pytest.fixture
def workspace(window, sample):
    (sample / "a.map").write_bytes(b"[Basic]\r\nName=x\r\n")
    window.file_actions.set_map(sample / "a.map")
    window.workspace.select(WHEEL)
    return window.workspace


def test_rules_go_to_the_map_and_art_to_the_art(window, workspace):
    type_value(window, "Duration", "77")
    assert workspace.unsaved_files == ["a.map"]
    workspace.set_value(workspace.mod.objects(Kind.VEHICLE)[0].id, "Cameo", "X")
    assert set(workspace.unsaved_files) == {"a.map", "art.ini"}


def test_the_user_can_say_otherwise(window, workspace):
    workspace.set_write_to(None)
    type_value(window, "Duration", "77")
    workspace.apply("Clone", lambda mod: clone(mod, WHEEL, "TYRE", file=workspace.write_to).mod)
    assert (workspace.unsaved_files, workspace.write_to) == (["rules.ini"], None)


def test_after_a_restart_they_still_go_to_the_map(workspace):
    assert Workspace(starting_mod(None)[0]).write_to == "a.map"


def test_new_objects_go_to_the_map(workspace):
    workspace.apply("Clone", lambda mod: clone(mod, WHEEL, "TYRE", file=workspace.write_to).mod)
    workspace.apply("New", lambda mod: new_object(mod, Kind.VOXEL_ANIM, "HUB", workspace.write_to).mod)
    assert workspace.unsaved_files == ["a.map"]
    assert all(workspace.mod.get(ObjectId(Kind.VOXEL_ANIM, name)) for name in ("TYRE", "HUB"))


@pytest.mark.usefixtures("quick_watcher")
def test_a_deleted_map_leaves_and_the_save_goes_through(qtbot, window, workspace, sample):
    workspace.set_write_to("rules.ini")
    type_value(window, "Duration", "77")
    workspace.set_write_to("a.map")
    (sample / "a.map").unlink()
    set_outside(sample / "rules.ini", "WHEEL", "Elasticity", "0.9")
    until(qtbot, lambda: "a.map" not in workspace.mod.files)
    assert window.file_actions.save() and workspace.write_to is None
    assert [open_mod(sample).get(WHEEL).text(key) for key in ("Duration", "Elasticity")] == ["77", "0.9"]


def test_a_deleted_map_with_edits_is_recreated(window, workspace, sample):
    type_value(window, "Duration", "77")
    (sample / "a.map").unlink()
    set_outside(sample / "rules.ini", "WHEEL", "Elasticity", "0.9")
    answer("Recreate")
    assert window.file_actions.save() and b"Duration=77" in (sample / "a.map").read_bytes()


def test_a_deleted_map_with_edits_can_stay_deleted(window, workspace, sample):
    type_value(window, "Duration", "77")
    (sample / "a.map").unlink()
    set_outside(sample / "rules.ini", "WHEEL", "Elasticity", "0.9")
    said = answer("Leave deleted")
    assert window.file_actions.save() and not (sample / "a.map").exists()
    assert "gives up your edits to a.map" in said[0]
