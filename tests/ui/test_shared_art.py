"""An art section that several objects read."""

import pytest
from PySide6.QtCore import QUrl

from editor.artwork.files import sprite_names
from editor.errors import Refusal
from editor.mod.records import ObjectId
from editor.operations.cloning import clone
from editor.operations.consequences import differing_keys
from editor.operations.own_art import make_own_art, suggest_name
from editor.schema.kinds import TECHNOS, Kind
from editor.storage.opening import open_mod
from editor.ui.form.remarks import remarks_on
from tests.ui.driving import click, field, in_next_dialog, press, select, write

TANK, TWIN = ObjectId(Kind.VEHICLE, "TANK"), ObjectId(Kind.VEHICLE, "TWIN")


def cloned(folder, original):
    return clone(open_mod(folder), original, "TWIN").mod, original._replace(name="TWIN")


def test_a_shared_field_says_so_and_its_copy_leaves_the_other_alone(qtbot, window):
    workspace = window.workspace
    workspace.commit("Clone", clone(workspace.mod, TANK, "TWIN").mod)
    select(window, "TWIN")
    assert "Shares its art with TANK" in window.form.details.toPlainText()
    field(window, "Cost")
    assert "Shared" not in window.form.details.toPlainText()
    field(window, "Cameo")
    remarks = remarks_on(workspace, workspace.selected_object, workspace.selected_object.key("Cameo"))
    assert (remarks.note, remarks.origin) == ("", "shared")
    assert "changes TANK too" in window.form.sheet.focused_row.toolTip()
    assert "changes TANK too. Make my own copy" in window.form.details.toPlainText()

    told = in_next_dialog(lambda dialog: (dialog.summary.toPlainText(), click(dialog, "Make copy"))[0])
    window.form.details.anchorClicked.emit(QUrl("art"))
    assert "writes TWIN.VXL, TWIN.HVA, TWINTUR.VXL" in told[0]
    window.activateWindow()
    qtbot.waitUntil(window.form.sheet.focused_row.field.line.hasFocus)
    press("Ctrl+A")
    write("NEWICON")
    assert [workspace.mod.get(unit)["Cameo"] for unit in (TANK, TWIN)] == ["TANKICON", "NEWICON"]
    assert "Shared" not in window.form.sheet.focused_row.toolTip()


def test_a_building_keeps_its_picture_and_needs_no_files(sample):
    mod, twin = cloned(sample, ObjectId(Kind.BUILDING, "HQ"))
    outcome = make_own_art(mod, twin, suggest_name(mod.get(twin)))
    assert outcome.mod.get(twin).image != "HQ"
    assert (sprite_names(outcome.mod.get(twin)), outcome.warnings) == (["HQ.SHP"], ())


def test_a_sprite_must_go_into_an_archive_and_is_not_asked_for_once_it_is_there(sample):
    mod, twin = cloned(sample, ObjectId(Kind.INFANTRY, "TROOPER"))
    assert "TROOPER.SHP as TWIN.SHP. Pack them into an ECACHE" in make_own_art(mod, twin, "TWIN").warnings[0]
    assert make_own_art(mod, twin, "TANKICON").warnings == ()


def test_a_name_that_something_else_reads_is_refused(sample):
    mod, twin = cloned(sample, TANK)
    with pytest.raises(Refusal):
        make_own_art(mod, TANK, "RAIDER")
    with pytest.raises(Refusal):
        make_own_art(make_own_art(mod, twin, "OWN").mod, TANK, "OWN")


def test_an_heir_keeps_its_art(tmp_path):
    rules = "[VehicleTypes]\n0=TANK\n1=TWIN\n[TANK]\nImage=BODY\n[TWIN]\n$Inherits=TANK\nCost=1\n[$Include]\n"
    (tmp_path / "rules.ini").write_text(rules)
    (tmp_path / "art.ini").write_text("[BODY]\nCameo=ICON\n")
    (tmp_path / "Vinifera.dll").touch()
    mod = open_mod(tmp_path)
    after = make_own_art(mod, TANK, "TANK").mod
    assert (mod.get(TWIN).image, after.get(TWIN).image, after.get(TANK).image) == ("BODY", "BODY", "TANK")


def test_a_copy_changes_no_value_but_the_image(corpus):
    mod = open_mod(corpus / "stock-ts")
    units = [obj for kind in TECHNOS for obj in mod.objects(kind) if obj.has_section]
    for obj in [obj for obj in units if obj.image != obj.name][::4]:
        after = make_own_art(mod, obj.id, suggest_name(obj)).mod
        for other in [other for other in units if other.image == obj.image]:
            changed = {key.name for key in differing_keys(other, after.get(other.id), {})}
            assert changed == ({"Image"} if other.id == obj.id else set())
