from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from editor.mod.records import ObjectId
from editor.operations.deleting import delete
from editor.operations.renaming import rename
from editor.schema.kinds import Kind
from tests.ui.driving import press, select, type_value, write
from tests.ui.text.test_text_view import caret_after

RULES = "[VehicleTypes]\n0=A\n1=B\n2=C\n3=D\n" + "".join(f"[{name}]\nCost=100\n" for name in "ABCD")


def vehicle(name):
    return ObjectId(Kind.VEHICLE, name)


def tabs(window):
    """The passing tab is in lower case."""
    bar = window.inspector.objects
    assert bar.count() == len(bar.ids)
    assert not bar.ids or bar.ids[bar.currentIndex()] == window.workspace.selection
    return " ".join(one.name.lower() if one == bar.passing else one.name for one in bar.ids)


def open_tabs(open_window, folder, names):
    (folder / "rules.ini").write_text(RULES)
    window = open_window(folder)
    for name in names:
        window.workspace.tab_requested.emit(vehicle(name))
    return window


def test_a_passing_tab_is_reused_until_it_is_edited_or_kept(open_window, tmp_path):
    (tmp_path / "art.ini").write_text("[A]\nVoxel=yes\n")
    window = open_tabs(open_window, tmp_path, "")
    select(window, "B")
    assert tabs(window) == "b"
    type_value(window, "Cost", "5")
    select(window, "C")
    select(window, "D")
    assert tabs(window) == "B d"
    bar = window.inspector.objects
    QTest.mouseDClick(bar, Qt.MouseButton.LeftButton, pos=bar.tabRect(1).center())
    select(window, "A")
    assert tabs(window) == "B D a"
    select(window, "B")
    assert tabs(window) == "B D a"
    window.workspace.set_value(vehicle("C"), "Image", "A")
    select(window, "C")
    type_value(window, "Cameo", "ICON")
    assert tabs(window) == "B D C"


def test_tabs_are_stepped_through_moved_and_closed(open_window, tmp_path):
    window = open_tabs(open_window, tmp_path, "ABCD")
    bar, workspace = window.inspector.objects, window.workspace
    press("Ctrl+Tab")
    assert workspace.selection.name == "A"
    press("Ctrl+Shift+Tab")
    assert workspace.selection.name == "D"
    bar.moveTab(3, 1)
    assert tabs(window) == "A D B C"
    press("Ctrl+W")
    assert (tabs(window), workspace.selection.name) == ("A B C", "B")
    workspace.show_beside(vehicle("A"))
    QTest.mouseClick(bar, Qt.MouseButton.MiddleButton, pos=bar.tabRect(0).center())
    assert (tabs(window), workspace.selection.name, workspace.beside) == ("B C", "B", None)
    QTest.mouseClick(bar.tabButton(1, bar.ButtonPosition.RightSide), Qt.MouseButton.LeftButton)
    press("Ctrl+W")
    workspace.set_value(vehicle("A"), "Cost", "1")
    assert (tabs(window), workspace.selection) == ("", None)


def test_tabs_follow_a_rename_and_its_undo_and_close_on_a_delete(open_window, tmp_path):
    window = open_tabs(open_window, tmp_path, "ABC")
    workspace = window.workspace
    workspace.show_beside(vehicle("A"))
    for old, new in (("C", "X"), ("A", "Y")):
        workspace.commit("Rename", rename(workspace.mod, vehicle(old), new).mod)
    assert (tabs(window), workspace.selection.name, workspace.beside.name) == ("Y B X", "X", "Y")
    workspace.undo_stack.setIndex(0)
    assert tabs(window) == "A B C"
    for name in "AC":
        workspace.commit("Delete", delete(workspace.mod, vehicle(name)).mod)
    assert (tabs(window), workspace.beside) == ("B", None)
    workspace.tab_requested.emit(vehicle("A"))  # As a row of the list does that has outlasted its object.
    workspace.select(vehicle("A"))
    workspace.show_beside(vehicle("A"))
    workspace.select_group([vehicle("A"), vehicle("B")])
    assert (tabs(window), workspace.beside, workspace.group) == ("B", None, ())


def test_each_mod_remembers_its_tabs(open_window, tmp_path, sample):
    (folder := tmp_path / "own").mkdir()
    window = open_tabs(open_window, folder, "AC")
    window.file_actions.open(sample)
    assert len(window.inspector.objects.ids) == 1
    window.file_actions.open(folder)
    assert tabs(window) == "A C"
    press("Ctrl+W")
    window.close()
    assert tabs(open_window(folder)) == "A"


def test_a_tab_is_closed_while_its_header_is_being_retyped(open_window, tmp_path):
    (tmp_path / "rules.ini").write_text(RULES + "[Gun]\nDamage=5\nROF=9\nRange=4\nProjectile=P\nWarhead=W\n")
    window = open_window(tmp_path)
    for one in (vehicle("A"), ObjectId(Kind.WEAPON, "Gun")):
        window.workspace.tab_requested.emit(one)
    press("Ctrl+E")
    caret_after(view := window.inspector.text, "[Gun")
    view.editor.setFocus()
    write("s")
    bar = window.inspector.objects
    QTest.mouseClick(bar.tabButton(bar.currentIndex(), bar.ButtonPosition.RightSide), Qt.MouseButton.LeftButton)
    assert tabs(window) == "A"
    assert "[Guns]" in window.workspace.mod.documents["rules.ini"].text
