"""The window as a whole: where things stay, where the focus is, and light and dark."""

import pytest
from PySide6.QtWidgets import QApplication

from editor.checks.problem import Severity
from editor.mod.records import ObjectId
from editor.schema.kinds import Kind
from editor.ui.colour_scheme import apply_scheme
from editor.ui.icons import kind_icon, stroke_icon
from editor.ui.keyboard import FocusRing
from editor.ui.style import muted, severity_colour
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
    assert window.preview.subjects.bar.palette().buttonText().color().lightness() > 128
    assert QApplication.palette().link().color().name() in named(window, "Details").toHtml()


def contrast(one, other):
    def luminance(colour):
        linear = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in colour.getRgbF()]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    darker, lighter = sorted((luminance(one), luminance(other)))
    return lighter / darker


@pytest.mark.parametrize("scheme", ["Light", "Dark"])
def test_text_and_icons_can_be_read_in_each_scheme(qapp, go_dark, scheme):
    icon = stroke_icon("pause")
    apply_scheme(scheme)
    palette = QApplication.palette()
    for ink in (palette.text().color(), palette.link().color(), muted(), *map(severity_colour, Severity)):
        for paper in (palette.window(), palette.base(), palette.alternateBase()):
            assert contrast(ink, paper.color()) >= 4.5, (ink.name(), paper.color().name())
    assert contrast(palette.highlightedText().color(), palette.highlight().color()) >= 4.5
    assert icon.pixmap(96).toImage().pixelColor(20, 48) == muted()


def test_every_kind_and_every_command_that_names_an_icon_has_its_drawing(window):
    icons = [*map(kind_icon, Kind), *(action.icon() for action in window.menus.actions.values())]
    for icon in icons:
        assert icon.isNull() or any(icon.pixmap(16).toImage().constBits())


def test_twelve_fields_are_in_view_above_the_problems(window):
    window.banner.hide()
    select(window, "TANK")
    press("Ctrl+1")
    sheet = window.form.sheet
    assert (
        sum(sheet.viewport().rect().contains(row.field.geometry().translated(row.pos())) for row in sheet.rows.values())
        >= 12
    )


def test_a_panel_has_a_title_while_it_is_moved_or_floats(window):
    preview = window.sides["Preview"]
    assert window.preview.y() == 0
    window.menus.actions["Move the panels"].trigger()
    QApplication.processEvents()
    click(preview, "Float or dock")
    window.menus.actions["Move the panels"].trigger()
    QApplication.processEvents()
    assert preview.isFloating() and window.preview.y() > 0 and window.browser.y() == 0
    window.menus.actions["Reset the layout"].trigger()
    QApplication.processEvents()
    assert not preview.isFloating() and window.preview.y() == 0


def test_the_menu_keeps_the_selection_beside_the_next_one(window):
    select(window, "TANK")
    press("Ctrl+Shift+B")
    select(window, "RAIDER")
    assert {row.field.obj.name for row in window.form.sheet.beside_rows.values()} == {"TANK"}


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
