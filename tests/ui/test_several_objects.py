import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from editor.compare.copying import copy_value
from editor.mod.records import ObjectId
from editor.schema.kinds import Kind
from editor.storage.opening import open_mod
from editor.table.group import Group
from tests.mods import mod_from_text
from tests.ui.driving import click, field, named, press, type_value, write

RULES = """\
[VehicleTypes]
0=A
1=B
2=C
[BuildingTypes]
0=X
1=Y
2=Z
[A]
Cost=100
Strength=50
Prerequisite=X
Crusher=yes
ROT=5
[B]
Cost=200 ; dear
Strength=50
Prerequisite=Y,X
Crusher=true
[C]
Strength=50
Sight=3
[X]
Cost=7
Power=20
[Y]
Name=Yard
Cost=1
[Z]
Cost=1
"""
A, B, C = (ObjectId(Kind.VEHICLE, name) for name in "ABC")
X = ObjectId(Kind.BUILDING, "X")


@pytest.fixture
def window(open_window, tmp_path):
    (tmp_path / "rules.ini").write_text(RULES)
    window = open_window(tmp_path)
    window.workspace.select(A)
    return window


def texts(window, key):
    return [window.workspace.mod.get(one).text(key) for one in (A, B, C)]


def listed(window):
    return {entry.name for entry in window.form.sheet.entries if not isinstance(entry, str)}


def choose(menu, caption):
    """Trigger a command of a menu or of a submenu, such as "Add to all/X"."""
    title, _, caption = caption.rpartition("/")
    if title:
        menu = next(sub for sub in menu.findChildren(QMenu) if sub.title().replace("&", "") == title)
    next(action for action in menu.actions() if action.text().replace("&", "").startswith(caption)).trigger()


def test_a_value_that_differs_is_shown_and_is_written_only_when_typed(window):
    workspace = window.workspace
    workspace.select_group([A, B, C])
    assert window.form.heading.title == "3 vehicles"
    assert field(window, "Cost").placeholderText() == "differs: 100 (A)  ·  200 (B)  ·  0 (C)"
    write("5")
    for keys in ("Backspace", "Return", "Tab", "Tab"):
        press(keys)
    assert workspace.mod is workspace.saved
    type_value(window, "Cost", "350")
    assert (texts(window, "Cost"), workspace.undo_stack.count()) == (["350"] * 3, 1)
    assert QApplication.focusWidget().text() == "350"
    press("Ctrl+Z")
    assert QApplication.focusWidget().placeholderText().startswith("differs")
    press("Ctrl+R")
    assert (texts(window, "Cost"), workspace.undo_stack.count()) == ([None] * 3, 1)


def test_keystrokes_in_a_shared_value_are_one_step(window):
    window.workspace.select_group([A, B, C])
    field(window, "Strength")
    write("725")
    assert (texts(window, "Strength"), window.workspace.undo_stack.count()) == (["725"] * 3, 1)


def test_a_large_group_is_edited_in_a_thread_once_the_value_is_finished(window, monkeypatch):
    monkeypatch.setattr("editor.ui.form.group_row._WRITTEN_AS_TYPED", 2)
    window.workspace.select_group([A, B, C])
    field(window, "Strength")
    write("725")
    assert texts(window, "Strength") == ["50"] * 3
    press("Return")
    assert (texts(window, "Strength"), window.workspace.undo_stack.count()) == (["725"] * 3, 1)


def test_names_are_added_to_and_removed_from_lists_that_differ(window):
    window.workspace.select_group([A, B, C])
    type_value(window, "Prerequisite", "qq")
    assert window.workspace.undo_stack.count() == 0
    type_value(window, "Prerequisite", "z")
    assert texts(window, "Prerequisite") == ["X,Z", "Y,X,Z", "Z"]
    choose(window.form.sheet.focused_row.menu(), "Remove from all/X")
    assert texts(window, "Prerequisite") == ["Z", "Y,Z", "Z"]
    choose(window.form.sheet.focused_row.menu(), "Give all this list/Y,Z")
    assert (texts(window, "Prerequisite"), window.workspace.undo_stack.count()) == (["Y,Z"] * 3, 3)


def test_a_moved_chip_takes_each_objects_own_number_along(window):
    for one, numbers in ((A, "1,2"), (B, "3,4")):
        window.workspace.set_value(one, "DebrisTypes", "P,Q")
        window.workspace.set_value(one, "DebrisMaximums", numbers)
    window.workspace.select_group([A, B])
    field(window, "DebrisTypes")
    press("Home")
    press("Ctrl+Right")
    assert texts(window, "DebrisTypes") == ["Q,P", "Q,P", None]
    assert texts(window, "DebrisMaximums") == ["2,1", "4,3", None]


def test_a_name_is_completed_where_the_values_differ(window):
    workspace = window.workspace
    workspace.set_value(A, "DeploysInto", "X")
    workspace.select_group([A, B, C])
    field(window, "DeploysInto")
    write("yar")
    assert texts(window, "DeploysInto") == ["X", None, None]
    QTest.keyClick(QApplication.activePopupWidget(), Qt.Key.Key_Return)
    assert (texts(window, "DeploysInto"), workspace.undo_stack.count()) == (["Y"] * 3, 2)
    assert named(window.form, "DeploysInto").text() == "Y"


def test_a_group_knows_who_else_reads_its_art(tmp_path):
    (tmp_path / "rules.ini").write_text(RULES.replace("Sight=3", "Image=B"))
    (tmp_path / "art.ini").write_text("[A]\nVoxel=yes\n[B]\nVoxel=yes\n")
    a, b, c = map(open_mod(tmp_path).get, (A, B, C))
    assert [obj.id for obj in Group([a, b]).art_sharers] == [C]
    assert Group([b, c]).art_sharers == []


def test_half_typed_text_goes_to_the_objects_that_it_was_typed_for(window):
    window.workspace.select_group([A, B])
    field(window, "Cost")
    write("9")
    window.workspace.select(C)
    assert texts(window, "Cost") == ["9", "9", None]


def test_objects_of_several_kinds_show_the_keys_that_they_share(window):
    window.workspace.select(X)
    window.workspace.select_group([X, A])
    assert {"Cost", "ROT"} <= listed(window)
    assert "Power" not in listed(window)
    type_value(window, "Cost", "3")
    assert [window.workspace.mod.get(one)["Cost"] for one in (X, A, B)] == [3, 3, 200]


def test_side_by_side_marks_differences_and_copies_them_across(window):
    workspace, sheet = window.workspace, window.form.sheet
    workspace.tab_requested.emit(B)
    workspace.tab_requested.emit(A)
    choose(window.inspector.objects.menu_for(B), "Show beside A")
    QApplication.processEvents()
    assert all(row.y() == sheet.beside_rows[key].y() for key, row in sheet.rows.items())
    window.form.pair.only_differences.click()
    assert listed(window) - {"Name", "Image"} == {"Cost", "Prerequisite", "ROT"}  # yes and true are the same.
    click(window.form, "Copy Prerequisite to A")
    click(window.form, "Copy ROT to A")
    assert (texts(window, "Prerequisite"), texts(window, "ROT")) == (["Y,X", "Y,X", None], [None] * 3)
    field(window, "Cost")
    press("Alt+Shift+Right")
    assert (texts(window, "Cost"), workspace.undo_stack.count()) == (["100", "100", None], 3)
    press("Tab")
    write("60")
    assert texts(window, "Cost") == ["100", "60", None]
    click(window.form, "Swap the two objects")
    assert (workspace.selection, workspace.beside) == (B, A)
    click(window.form, "Stop comparing")
    assert not sheet.beside_rows


def test_a_default_is_written_out_where_the_other_objects_default_differs():
    a, b = map(mod_from_text(RULES).get, (A, B))
    assert copy_value(a, b, a.key("Image"), None).get(B).image == "A"


def test_a_key_that_only_one_kind_reads_has_one_field(window):
    window.workspace.show_beside(X)
    type_value(window, "Power", "30")
    assert window.workspace.mod.get(X)["Power"] == 30
    assert not any(key.name == "Power" for key in window.form.sheet.rows)
    assert named(window.form, "Power").text() == "30"
