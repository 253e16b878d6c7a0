"""A save, a reload or a look at another window in the middle of typing changes nothing about what is typed."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from tests.ui.driving import field, press, select, write
from tests.ui.recovery.helpers import guarded, until, with_value
from tests.ui.table.test_table import TANK, click_cell, open_table
from tests.ui.text.test_text_view import caret_after, choose, text_view

pytestmark = pytest.mark.usefixtures("quick_watcher")


def save(qtbot, window):
    press("Ctrl+S")


def reload(qtbot, window):
    """Another program adds lines above the caret and below it, and a vehicle."""
    path, saved = window.workspace.mod.files["rules.ini"].path, window.workspace.saved
    data = with_value(path.read_bytes(), "TANK", "Sight", "9\r\nCloakable=yes")
    data = data.replace(b"\n[VehicleTypes]\r\n", b"\n[VehicleTypes]\r\n99=JEEP\r\n")
    path.write_bytes(b"; one\r\n" + data + b"\r\n[JEEP]\r\nCost=1\r\n")
    until(qtbot, lambda: window.workspace.saved is not saved)


def look_elsewhere(qtbot, window):
    front, other = QApplication.activeWindow(), QWidget()
    for each in (other, front):
        each.show()
        each.activateWindow()
        QTest.qWaitForWindowActive(each)
    other.close()


@pytest.fixture(params=[save, reload, look_elsewhere])
def interrupt(request, qtbot, window):
    guarded(qtbot, window)
    return lambda: request.param(qtbot, window)


def type_around(interrupt, before, after):
    write(before)
    interrupt()
    write(after)
    if popup := QApplication.activePopupWidget():
        popup.hide()
    press("Return")


@pytest.mark.parametrize(
    ("name", "key", "before", "after", "wanted"),
    [
        ("TANK", "Name", "Big ", "Tank", "Big Tank"),
        ("WHEEL", "Elasticity", "1.", "5", "1.5"),
        ("WHEEL", "MinZVel", "-", "5", "-5"),
        ("TANK", "DebrisTypes", "DRUM,", "WHEEL", "DRUM,WHEEL"),
        ("TANK", "PrimaryFireFLH", "-", "5", "-5,0,90"),
        ("Piercing", "Verses", "2", "5", "25%,"),
    ],
)
def test_in_the_form(window, interrupt, name, key, before, after, wanted):
    select(window, name)
    field(window, key)
    type_around(interrupt, before, after)
    assert window.workspace.selected_object.text(key).startswith(wanted)


def test_in_a_cell_of_the_table(window, interrupt):
    click_cell(open_table(window), "TANK", "Cost")
    type_around(interrupt, "15", "0")
    assert window.workspace.mod.get(TANK).text("Cost") == "150"


@pytest.mark.parametrize("place", ["[TANK] in rules.ini", "All of rules.ini"])
def test_in_the_text(window, interrupt, place):
    view = text_view(window, "TANK")
    choose(view, place)
    title = window.workspace.mod.get(TANK).title
    caret_after(view, f"Name={title}")
    type_around(interrupt, " Mark ", "II")
    assert window.workspace.mod.get(TANK).title == f"{title} Mark II"


def test_on_a_new_line_at_the_end_of_a_section(window, interrupt):
    view = text_view(window, "TANK")
    caret_after(view, view.editor.toPlainText().strip().splitlines()[-1])
    before = dict(window.workspace.mod.layers[0].section("TANK"))
    press("Return")
    type_around(interrupt, "", "MyKey=1")
    after = window.workspace.mod.layers[0].section("TANK")
    assert after["MyKey"] == "1" and after.keys() >= before.keys()


def test_undo_clears_text_that_could_not_be_written(window):
    line = field(window, "Elasticity")
    write("abc")
    press("Ctrl+Z")
    assert line.text() == "0.7"
