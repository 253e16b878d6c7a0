from editor.mod.type_index import ObjectId
from editor.operations.cloning import clone
from editor.schema.kinds import Kind
from editor.ui.browser.painting import is_unsaved
from editor.ui.workspace import Workspace
from tests.mods import mod_from_text
from tests.ui.driving import select


def test_the_selection_stays_in_view_when_rows_above_it_go(open_window, tmp_path):
    def vehicles(letter):
        return "[VehicleTypes]\n" + "".join(f"{number}={letter}{number:03}\n" for number in range(150))

    (tmp_path / "rules.ini").write_text(vehicles("B") + "[B020]\nCost=1\n")
    (tmp_path / "firestrm.ini").write_text(vehicles("A"))
    window = open_window(tmp_path)
    select(window, "B020")
    window.layer_bar.firestorm.click()
    view = window.browser.view
    assert view.currentIndex().isValid()
    assert view.viewport().rect().contains(view.visualRect(view.currentIndex()).center())


def test_an_object_that_borrows_art_is_marked_only_for_the_art(qapp):
    rules = "[VehicleTypes]\n0=TANK\n1=COPY\n[TANK]\nCost=1\n[COPY]\nImage=TANK\n"
    workspace = Workspace(mod_from_text(rules, "[TANK]\nVoxel=yes\n"))
    tank, copy = (ObjectId(Kind.VEHICLE, name) for name in ("TANK", "COPY"))

    def marks():
        return [is_unsaved(workspace, workspace.mod.get(unit)) for unit in (tank, copy)]

    workspace.set_value(tank, "Cost", "2")
    assert marks() == [True, False]
    workspace.set_value(tank, "Voxel", "no")
    assert marks() == [True, True]


def test_cloning_does_not_mark_the_original(qapp):
    workspace = Workspace(mod_from_text("[VehicleTypes]\n0=TANK\n\n; A tank\n[TANK]\nCost=1\n\n; More\n[General]\n"))
    workspace.commit("Clone", clone(workspace.mod, ObjectId(Kind.VEHICLE, "TANK"), "COPY").mod)
    assert workspace.unsaved_sections == {"VehicleTypes", "COPY"}
