import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QToolBar

from editor.mod.records import ObjectId
from editor.schema.kinds import Kind
from editor.ui.workspace import View
from tests.ui.driving import click, field, named, press, select, write
from tests.ui.table.test_table import click_cell, open_table

TANK = ObjectId(Kind.VEHICLE, "TANK")
# The geometry and the docks as version 0.1.0 stored them, with the list on the right and History open.
RELEASED_LAYOUT = [
    "AdnQywADAAAAAAAAAAAAAAAAA+sAAAMDAAAAAgAAAAIAAAPpAAADAQAAAAAAAAAAAyAAAAACAAAAAgAAA+kAAAMB",
    (
        "AAAA/wAAAAD9AAAAAgAAAAEAAAIwAAACtPwCAAAAAvsAAAAOAFAAcgBlAHYAaQBlAHcBAAAAMgAAAawAAAGQAP////sAAAAOAE8AYgBqAGUA"
        "YwB0AHMBAAAB5AAAAQIAAACqAP///wAAAAMAAAGyAAAA0PwBAAAABPsAAAAQAFAAcgBvAGIAbABlAG0AcwAAAAAA/////wAAAKAA////+wAA"
        "AA4AQwBoAGEAbgBnAGUAcwAAAAAA/////wAAAKAA////+wAAAA4ASABpAHMAdABvAHIAeQEAAAAAAAABsgAAAKAA////+wAAAAwAUwBlAGEA"
        "cgBjAGgAAAAAAP////8AAACgAP///wAAAbIAAAHeAAAABAAAAAQAAAAIAAAAAvwAAAABAAAAAgAAAAEAAAAOAFQAbwBvAGwAYgBhAHIBAAAA"
        "AP////8AAAAAAAAAAA=="
    ),
]


def shown(window):
    pages = (window.inspector, window.table, window.tech_tree, window.compare)
    [view] = [view for view, page in zip(View, pages, strict=True) if page.isVisible()]
    assert window.menus.actions[view].isChecked()
    return view


def alt_keys(window):
    """The underlined letters of the menu bar, and of the buttons and labels in view."""
    widgets = [*window.findChildren(QAbstractButton), *filter(QLabel.buddy, window.findChildren(QLabel))]
    captions = [each.text() for each in (*widgets, *window.menuBar().actions()) if each.isVisible()]
    return sorted(filter(None, (QKeySequence.mnemonic(caption).toString() for caption in captions)))


def test_each_view_gets_the_whole_width_and_its_own_alt_keys(window):
    press("Ctrl+1")
    size, widths = window.size(), [part.width() for part in (window.browser, window.inspector, window.preview)]
    for view in list(View)[1:]:
        click(window.findChild(QToolBar, "Toolbar"), view)
        QApplication.processEvents()
        assert (shown(window), window.size(), window.views.width()) == (view, size, size.width())
        assert window.docks["Problems"].isVisible() and window.views.isAncestorOf(QApplication.focusWidget())
        assert len(keys := alt_keys(window)) == len(set(keys)), keys
    press("Ctrl+J")
    assert [part.width() for part in (window.browser, window.inspector, window.preview)] == widths


def test_the_keys_switch_from_any_view_and_find_its_own_filter(window):
    for keys, view in (("Ctrl+B", View.TECH_TREE), ("Ctrl+K", View.COMPARE), ("Ctrl+T", View.TABLE)) * 2:
        press(keys)
        press("Ctrl+F")
        assert shown(window) is view and QApplication.focusWidget().placeholderText().startswith("Filter")
    press("Ctrl+K")
    press("Ctrl+L")
    assert QApplication.focusWidget() is window.browser.filter


def test_back_and_forward_pass_through_the_views(window):
    first = window.workspace.selection
    click_cell(table := open_table(window), "TANK", "Cost")
    press("Ctrl+Return")
    assert (shown(window), QApplication.focusWidget().accessibleName()) == (View.OBJECTS, "Cost")
    press("Alt+Left")
    assert shown(window) is View.TABLE and table.page.grid.hasFocus()
    press("Alt+Left")
    assert (shown(window), window.workspace.selection) == (View.OBJECTS, first)
    press("Alt+Right")
    press("Alt+Right")
    assert (shown(window), window.workspace.selection) == (View.OBJECTS, TANK)
    press("Alt+Left")
    press("Ctrl+B")
    press("Alt+Left")
    assert shown(window) is View.TABLE


def test_go_to_and_a_line_bring_the_objects_back_even_for_the_selected_object(window):
    select(window, "TANK")
    press("Ctrl+K")
    press("Ctrl+P")
    QTest.keyClicks(QApplication.activePopupWidget().query, "tank\r")
    assert shown(window) is View.OBJECTS
    window.workspace.show_view(View.TABLE)
    window.workspace.line_requested.emit("rules.ini", 3)
    assert shown(window) is View.OBJECTS and window.inspector.text.isVisible()


def test_a_click_stays_in_the_tech_tree_and_a_double_click_leaves_it(window):
    press("Ctrl+B")
    view = window.tech_tree.panel.view
    one, rect = next(iter(view.drawing.layout.cards.items()))
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=view.mapFromScene(rect.center()))
    assert (shown(window), window.workspace.selection) == (View.TECH_TREE, one)
    QTest.mouseDClick(view.viewport(), Qt.MouseButton.LeftButton, pos=view.mapFromScene(rect.center()))
    assert shown(window) is View.OBJECTS
    assert window.browser.view.tree.object_at(window.browser.view.currentIndex()) == one


def test_the_table_keeps_keys_that_the_menus_also_use(window):
    click_cell(table := open_table(window), "TANK", "Cost")
    press("Ctrl+Shift+O")
    assert table.page.grid.cells.sorted_by == "Cost"
    press("F2")
    assert table.page.grid.delegate.field


def test_half_typed_text_is_kept_when_the_view_changes(window):
    select(window, "TANK")
    field(window, "Cost")
    write("123")
    click_cell(open_table(window), "TANK", "Strength")
    write("45")
    press("Ctrl+J")
    assert [window.workspace.mod.get(TANK)[key] for key in ("Cost", "Strength")] == [123, 45]


def test_the_hidden_objects_view_does_no_work_and_catches_up(window):
    press("Ctrl+T")
    window.workspace.set_value(window.workspace.selection, "Elasticity", "0.1")
    window.workspace.set_value(TANK, "Primary", "Fresh")
    assert not window.browser.busy and window.preview.controller.now is None
    press("Ctrl+J")
    assert window.browser.view.tree.indexes_of([ObjectId(Kind.WEAPON, "Fresh")])
    assert window.preview.controller.now.preview.obj["Elasticity"] == pytest.approx(0.1)
    assert named(window.form, "Elasticity").text() == "0.1"


def test_the_side_docks_are_stored_as_the_objects_view_has_them(open_window, sample):
    first = open_window(sample)
    first.sides["Preview"].close()
    press("Ctrl+T")
    first.close()
    second = open_window(sample)
    assert (second.browser.isVisible(), second.preview.isVisible()) == (True, False)


def test_a_layout_of_the_first_release_opens(open_window, sample, user_data):
    (user_data / "settings.ini").write_text(f"[General]\nversion=1\nlayout={json.dumps(json.dumps(RELEASED_LAYOUT))}\n")
    window = open_window(sample)
    press("Ctrl+T")
    press("Ctrl+J")
    assert window.dockWidgetArea(window.sides["Objects"]) == Qt.DockWidgetArea.RightDockWidgetArea
    assert all(part.isVisible() for part in (window.browser, window.form, window.preview, window.docks["History"]))
    assert window.findChild(QToolBar, "Toolbar").isVisible()
