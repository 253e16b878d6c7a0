import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor.mod.records import ObjectId
from editor.operations.cloning import clone
from editor.schema.kinds import Kind
from editor.ui.browser.grouping import by_file, listings_of
from editor.ui.browser.painting import is_unsaved
from editor.ui.workspace import Workspace
from tests.mods import mod_from_text
from tests.tech.rules import RULES, id_of
from tests.ui.driving import activate, in_next_dialog, press, select, write
from tests.ui.journeys import wait_until

BUTTON, MODIFIER = Qt.MouseButton, Qt.KeyboardModifier


def test_the_selection_stays_in_view_when_rows_above_it_go_and_when_it_is_renamed(open_window, tmp_path):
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
    in_next_dialog(lambda dialog: (activate(dialog), write("Z1"), press("Return")))
    press("F2")
    wait_until(lambda: not window.browser.busy)
    assert view.tree.object_at(view.currentIndex()).name == "Z1"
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


@pytest.mark.parametrize("gap", ["\n", ""])
def test_cloning_does_not_mark_the_original(qapp, gap):
    workspace = Workspace(
        mod_from_text(f"[VehicleTypes]\n0=TANK\n\n; A tank\n[TANK]\nCost=1\n{gap}; More\n[General]\n")
    )
    workspace.commit("Clone", clone(workspace.mod, ObjectId(Kind.VEHICLE, "TANK"), "COPY").mod)
    assert workspace.unsaved_sections == {"VehicleTypes", "COPY"}


@pytest.fixture
def listed(open_window, tmp_path):
    (tmp_path / "rules.ini").write_text(RULES)
    (tmp_path / "firestrm.ini").write_text("[TANK]\nSpeed=5\n")
    window = open_window(tmp_path)
    select(window, "DISH")
    return window


def groups(window):
    wait_until(lambda: not window.browser.busy)
    return {group.title: [one.name for one in group.objects] for group in window.browser.view.tree.groups}


def place_of(window, name):
    view, one = window.browser.view, id_of(window.workspace.mod, name)
    view.scrollTo(index := view.tree.indexes_of([one])[one])
    return view.visualRect(index).center()


def click_row(window, name, button=BUTTON.LeftButton, modifier=MODIFIER.NoModifier):
    QTest.mouseClick(window.browser.view.viewport(), button, modifier, place_of(window, name))


def choose_from_menu(window, name, caption):
    viewport, place = window.browser.view.viewport(), place_of(window, name)
    click_row(window, name, BUTTON.RightButton)
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, place, viewport.mapToGlobal(place))
    QApplication.sendEvent(viewport, event)
    menu = QApplication.activePopupWidget()
    action = next(action for action in menu.actions() if action.text().replace("&", "").startswith(caption))
    QTest.mouseClick(menu, BUTTON.LeftButton, pos=menu.actionGeometry(action).center())
    activate(window)


def selected(window):
    """The selection and the group, which the marked rows must agree with."""
    workspace, view = window.workspace, window.browser.view
    assert set(map(view.tree.object_at, view.selectedIndexes())) == {workspace.selection, *workspace.group}
    return workspace.selection.name, {one.name for one in workspace.group}


def test_several_objects_are_selected_by_mouse(listed):
    click_row(listed, "WORKS", modifier=MODIFIER.ControlModifier)
    click_row(listed, "TANK", modifier=MODIFIER.ControlModifier)
    assert selected(listed) == ("TANK", {"DISH", "WORKS", "TANK"})
    click_row(listed, "TANK", modifier=MODIFIER.ControlModifier)
    assert selected(listed)[1] == {"DISH", "WORKS"}
    click_row(listed, "LAB")
    assert selected(listed) == ("LAB", set())
    click_row(listed, "DISH", modifier=MODIFIER.ShiftModifier)
    assert selected(listed) == ("DISH", {"DISH", "LAB"})
    listed.workspace.select(id_of(listed.workspace.mod, "JEEP"))
    assert selected(listed) == ("JEEP", set())


def test_several_objects_are_selected_by_keyboard_and_stay_so_when_the_rows_change(listed):
    press("Shift+Down")
    assert selected(listed) == ("LAB", {"DISH", "LAB"})
    for keys in ("Ctrl+Down", "Ctrl+Down", "Ctrl+Space"):
        press(keys)
    three = selected(listed)
    assert three[1] == {"DISH", "LAB", groups(listed)["Buildings"][3]}
    listed.browser.grouping.setCurrentText("By file")
    assert selected(listed) == three
    listed.browser.grouping.setCurrentText("By kind")
    press("Ctrl+A")
    assert selected(listed)[1] == set(groups(listed)["Buildings"])


def test_another_object_opens_beside_the_selected_one(listed):
    choose_from_menu(listed, "LAB", "Open beside")
    assert (listed.workspace.beside.name, selected(listed)) == ("LAB", ("DISH", set()))
    listed.browser.view.setFocus()
    for keys in ("Ctrl+Down", "Ctrl+Down", "Shift+Return"):
        press(keys)
    assert (listed.workspace.beside.name, listed.workspace.selection.name) == (groups(listed)["Buildings"][2], "DISH")


def test_a_tab_is_asked_for_before_the_selection_moves(listed, qtbot):
    for ask, name in (
        (lambda: click_row(listed, "LAB", BUTTON.MiddleButton), "LAB"),
        (lambda: choose_from_menu(listed, "WORKS", "Open in a new tab"), "WORKS"),
        (lambda: (listed.browser.view.setFocus(), press("Ctrl+Down"), press("Ctrl+Return")), None),
    ):
        with qtbot.waitSignal(listed.workspace.tab_requested) as asked:
            ask()
        assert name in (None, asked.args[0].name)


def test_the_menu_works_on_the_row_that_was_clicked(listed):
    seen = in_next_dialog(lambda dialog: (listed.workspace.selection.name, dialog.reject())[0])
    choose_from_menu(listed, "LAB", "Rename")
    assert seen == ["LAB"]


def test_by_side_follows_who_can_build_and_is_remembered(listed, open_window, tmp_path):
    listed.browser.grouping.setCurrentText("By side")
    found = groups(listed)
    assert {"TANK", "YARD"} <= {*found["GDI"]} and {"SHRINE", "YARD"} <= {*found["Nod"]}
    assert "TANK" not in found["Nod"] and "RUIN" in found["GDI"] and "Houses" in found
    listed.browser.subset.setCurrentText("Buildable")
    assert "RUIN" not in groups(listed)["GDI"]
    assert groups(open_window(tmp_path)) == found
    listed.workspace.set_value(id_of(listed.workspace.mod, "RUIN"), "TechLevel", "1")
    assert "RUIN" in groups(listed)["GDI"]


def test_by_file_has_an_object_under_each_file_with_its_section(listed):
    listed.browser.grouping.setCurrentText("By file")
    assert groups(listed)["firestrm.ini"] == ["TANK"] and "TANK" in groups(listed)["rules.ini"]
    listed.workspace.set_write_to("firestrm.ini")
    listed.workspace.set_value(listed.workspace.selection, "Cost", "1")
    assert groups(listed)["firestrm.ini"] == ["TANK", "DISH"]


def test_by_file_has_an_animation_under_the_art():
    puff = ObjectId(Kind.ANIM, "PUFF")
    mod = mod_from_text("[Animations]\n0=PUFF\n", "[PUFF]\nRate=1\n")
    assert by_file({Kind.ANIM: [puff]}, mod) == [("art.ini", (Kind.ANIM,), [puff])]


def test_a_renamed_object_is_listed_by_its_new_id():
    old, new = (mod_from_text(f"[VehicleTypes]\n0={name}\n") for name in ("OLD", "NEW"))
    assert listings_of(new, listings_of(old, {}))[Kind.VEHICLE].objects == [ObjectId(Kind.VEHICLE, "NEW")]


def test_changed_objects_are_listed_until_they_are_saved(listed):
    listed.browser.subset.setCurrentText("Changed")
    assert not groups(listed) and listed.browser.nothing.isVisible()
    listed.workspace.set_value(listed.workspace.selection, "Cost", "1")
    assert groups(listed) == {"Buildings": ["DISH"]} and selected(listed) == ("DISH", set())
    listed.workspace.save()
    assert not groups(listed)


def test_an_object_is_listed_for_as_long_as_it_has_a_problem(listed):
    listed.browser.subset.setCurrentText("With problems")
    wait_until(lambda: hasattr(listed, "checks") and not listed.checks.busy)
    assert "DISH" not in groups(listed).get("Buildings", ())
    listed.workspace.set_value(listed.workspace.selection, "Primary", "Missing")
    wait_until(lambda: not listed.checks.busy)
    assert "DISH" in groups(listed)["Buildings"]


def test_an_edit_that_leaves_the_rows_as_they_were_does_not_make_them_again(window, qtbot):
    tank = ObjectId(Kind.VEHICLE, "TANK")
    with qtbot.assertNotEmitted(window.browser.view.tree.rowsRemoved):
        window.workspace.set_value(tank, "Cost", "5")
        assert not window.browser.busy
        window.workspace.set_value(tank, "Secondary", window.workspace.mod.get(tank)["Primary"])
        assert groups(window)
