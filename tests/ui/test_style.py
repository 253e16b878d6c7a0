"""The window as a whole: where things stay, where the focus is, and light and dark."""

import pytest
from PySide6.QtWidgets import QApplication

from editor.mod.type_index import ObjectId
from editor.schema.kinds import Kind
from editor.ui.colour_scheme import apply_scheme
from editor.ui.keyboard import FocusRing
from editor.ui.style import muted
from tests.ui.driving import click, field, named, press, select


@pytest.fixture
def go_dark():
    yield lambda: (apply_scheme("Dark"), QApplication.processEvents())
    apply_scheme("As the system")


def test_the_focus_starts_in_the_list_of_objects(window):
    assert QApplication.focusWidget() is window.browser.view


def test_the_bottom_panels_take_turns_at_one_height(window):
    heights = set()
    for number, dock in enumerate(window.docks.values(), start=1):
        press(f"Ctrl+{number}")
        assert [other for other in window.docks.values() if other.isVisible()] == [dock]
        heights.add(dock.height())
    assert len(heights) == 1


def test_the_list_stays_where_it_is_when_an_edit_makes_an_object(open_window, sample, qtbot):
    with (sample / "art.ini").open("a") as art:
        art.writelines(f"\n[A{number}]\nBouncer=yes\nRate=300\n" for number in range(80))
    window = open_window(sample)
    window.workspace.select(ObjectId(Kind.ANIM, "A50"))
    view = window.browser.view
    before = view.visualRect(view.currentIndex()).y()
    window.workspace.set_value(ObjectId(Kind.ANIM, "SCRAP"), "BounceAnim", "ZAP")
    assert window.workspace.mod.object(Kind.ANIM, "ZAP")
    qtbot.waitUntil(lambda: not window.browser.busy)
    assert view.verticalScrollBar().value() > 0 and view.visualRect(
        view.currentIndex()
    ).y() == before + view.sizeHintForRow(0)


def test_everything_follows_a_switch_to_dark(window, go_dark):
    select(window, "WHEEL")
    default = field(window, "IsMeteor")
    go_dark()
    assert default.palette().windowText().color() == muted()
    assert named(window, "What to preview").palette().buttonText().color().lightness() > 128
    assert QApplication.palette().link().color().name() in named(window, "Details").toHtml()


def tour(key):
    start, names = QApplication.focusWidget(), []
    for _ in range(150):
        press(key)
        if (focused := QApplication.focusWidget()) is start:
            return list(dict.fromkeys(names))
        names.append(focused.accessibleName() or focused.text())
        assert all(ring.isVisible() for ring in focused.findChildren(FocusRing))
    raise AssertionError(f"Trapped in {names[-1]}")


def test_tab_goes_round_the_window_as_one_reads(window):
    select(window, "Railgun")
    click(window.preview, "Edit scene")
    press("Ctrl+4")
    press("Ctrl+L")
    names = tour("Tab")
    wanted = ["Objects", "Filter keys", "ROF", "RailSpark", "Water", "Preview picture", "Outcome", "Search results"]
    assert [name for name in names if name in wanted] == wanted
    assert set(tour("Shift+Backtab")) == set(names)
