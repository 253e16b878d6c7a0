import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from editor.mod.records import ObjectId
from editor.schema.kinds import Kind
from editor.ui import preferences
from editor.ui.form.number_field import NumberField
from tests.ui.driving import activate, answer, choose, click, in_next_dialog, press, write

LEFT = Qt.MouseButton.LeftButton
TANK = ObjectId(Kind.VEHICLE, "TANK")


def open_table(window):
    press("Ctrl+T")
    return window.table.panel


@pytest.fixture
def table(window):
    return open_table(window)


def index_of(table, name, title):
    cells = table.page.grid.cells
    return cells.index(
        [row.name for row in cells.rows].index(name), [each.title for each in cells.columns].index(title)
    )


def click_cell(table, name, title):
    grid, index = table.page.grid, index_of(table, name, title)
    grid.scrollTo(index)
    grid.setFocus()
    QTest.mouseClick(grid.viewport(), LEFT, pos=grid.visualRect(index).center())


def click_title(table, title):
    header = table.page.grid.horizontalHeader()
    section = [column.title for column in table.page.grid.cells.columns].index(title)
    QTest.mouseClick(header.viewport(), LEFT, pos=QPoint(header.sectionViewportPosition(section) + 20, 8))


def names(table):
    return [row.name for row in table.page.grid.cells.rows]


def test_raising_the_cost_of_nod_vehicles_is_one_undo_step_and_saves(window, table, sample):
    before = (sample / "rules.ini").read_bytes()
    choose(table.owner, "Nod")
    click_title(table, "Cost")
    assert names(table) == ["RAIDER", "FLAKVAN", "TANK", "MORTAR"]
    choose(table.page.operation, "Change by %")
    table.page.amount.setFocus()
    write("10")
    press("Return")
    assert (table.status.text(), window.workspace.undo_stack.count()) == ("Changed 4 values.", 1)
    press("Ctrl+S")
    expected = before
    for old, new in ((500, 550), (650, 715), (800, 880), (950, 1045)):
        expected = expected.replace(b"\nCost=%d" % old, b"\nCost=%d" % new)
    assert (sample / "rules.ini").read_bytes() == expected
    press("Ctrl+Z")
    assert index_of(table, "TANK", "Cost").data() == "800"


def test_a_cell_is_edited_with_the_forms_field_and_its_row_stays(window, table):
    press("Ctrl+F")
    write("Cost > 700")
    click_cell(table, "TANK", "Cost")
    write("125")
    assert isinstance(table.page.grid.delegate.field, NumberField)
    assert window.workspace.mod.get(TANK)["Cost"] == 125
    press("Return")
    assert table.page.grid.delegate.field is None
    assert (index_of(table, "TANK", "Cost").data(), window.workspace.undo_stack.count()) == ("125", 1)


def test_escape_takes_the_keystrokes_back_and_tab_moves_on(window, table):
    click_cell(table, "TANK", "Cost")
    write("12")
    press("Esc")
    assert (window.workspace.unsaved_files, window.workspace.undo_stack.count()) == ([], 0)
    write("3.")
    press("Tab")
    write("4")
    press("Return")
    tank = window.workspace.mod.get(TANK)
    assert (tank["Cost"], tank["TechLevel"]) == (3, 4)


def test_typing_in_a_cell_replaces_its_list(window, table):
    preferences.remember("table_columns", {table.row_set.currentText(): ["Owner"]})
    table.filter.setText("tank")
    click_cell(table, "TANK", "Owner")
    write("GDI")
    press("Return")
    assert (window.workspace.mod.get(TANK).text("Owner"), table.page.grid.delegate.field) == ("GDI", None)


def test_a_reference_is_typed_and_the_figures_follow(table):
    before = index_of(table, "TANK", "DPS vs none").data()
    click_cell(table, "TANK", "Primary")
    write("Rifle")
    press("Return")
    assert index_of(table, "TANK", "Primary").data() == "Rifle"
    assert index_of(table, "TANK", "DPS vs none").data() not in ("", before)


def test_delete_resets_a_cell(table):
    click_cell(table, "TANK", "Cost")
    press("Del")
    assert table.page.grid.cells.cell(index_of(table, "TANK", "Cost")).is_default


def test_copy_and_paste(window, table):
    click_cell(table, "TANK", "Cost")
    press("Ctrl+Shift+C")
    assert QApplication.clipboard().text().splitlines() == ["ID\tCost", "TANK\t800"]
    QApplication.clipboard().setText("810\r\nlots\r\n")
    said = answer("OK")
    press("Ctrl+V")
    assert "STRIDER, Cost" in said[0]
    assert not window.workspace.unsaved_files
    activate(window)
    QApplication.clipboard().setText("810\r\n1 700\r\n")
    press("Ctrl+V")
    assert [index_of(table, name, "Cost").data() for name in ("TANK", "STRIDER")] == ["810", "1700"]


def test_a_filter_that_is_not_understood_shows_no_rows_and_says_why(table):
    press("Ctrl+F")
    write("Price > 5")
    assert (names(table), table.status.text()) == ([], "These objects have no column Price.")


def test_chosen_columns_are_exported_and_remembered(open_window, sample, table, tmp_path, monkeypatch):
    def tick(dialog):
        dialog.search.setText("crusher")
        dialog.list.findItems("Crusher ", Qt.MatchFlag.MatchStartsWith)[0].setCheckState(Qt.CheckState.Checked)
        dialog.accept()

    in_next_dialog(tick)
    click(table, "Columns…")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "out.csv"), ""))
    click(table, "Export CSV…")
    lines = (tmp_path / "out.csv").read_text("utf-8-sig").splitlines()
    assert (lines[0].endswith("Crusher"), len(lines)) == (True, 7)
    assert open_table(open_window(sample)).columns[-1].title == "Crusher"


def test_seconds_follow_the_game_speed_and_the_target(window, table):
    choose(table.target, "STRIDER")
    window.workspace.set_game_speed(2)
    fast = table.page.grid.cells.cell(index_of(table, "TANK", "Seconds to kill")).number
    window.workspace.set_game_speed(4)
    assert table.page.grid.cells.cell(index_of(table, "TANK", "Seconds to kill")).number == pytest.approx(2 * fast)
    shots = index_of(table, "TANK", "Shots to kill").data()
    press("Alt+M")
    assert index_of(table, "TANK", "STRIDER").data() == shots


def test_a_click_in_the_plot_opens_the_object(window, table):
    press("Alt+P")
    plot = table.page.plot
    QApplication.processEvents()
    mortar = ObjectId(Kind.VEHICLE, "MORTAR")
    spot = plot.shown.pixel(*plot.places[:, plot.rows.index(mortar)])
    assert "Cost 950" in plot.describe(spot)
    QTest.mouseClick(plot.viewport(), LEFT, pos=spot.toPoint())
    assert window.workspace.selection == mortar


@pytest.mark.parametrize("page", range(3))
def test_every_kind_shows_on_every_page(table, page):
    table.tabs.setCurrentIndex(page)
    for index in range(table.row_set.count()):
        choose(table.row_set, table.row_set.itemText(index))
        assert not table.grab().isNull()
        assert table.page.isVisible()


def test_a_hidden_table_does_no_work_and_catches_up(window, table):
    press("Ctrl+J")
    sheet = table.sheet
    window.workspace.set_value(TANK, "Cost", "5")
    assert table.sheet is sheet
    press("Ctrl+T")
    assert index_of(table, "TANK", "Cost").data() == "5"


def test_half_typed_text_is_handed_in_when_the_page_turns(window, table):
    click_cell(table, "TANK", "Cost")
    write("3.")
    table.tabs.setCurrentIndex(1)
    assert (window.workspace.mod.get(TANK)["Cost"], "TANK" in names(table)) == (3, True)


def test_a_house_is_added_to_every_owner_in_one_step(window, table):
    table.columns = [table.sheet.column("Owner")]
    table.page.show_rows(table.sheet, table.rows, table.columns)
    click_title(table, "Owner")
    choose(table.page.operation, "Add to the list")
    table.page.amount.setFocus()
    write("nod")
    press("Return")
    assert all(window.workspace.mod.get(row)["Owner"].count("Nod") == 1 for row in table.rows)
    assert window.workspace.undo_stack.count() == 1


def test_a_weapons_key_is_typed_on_its_units_row(window, table):
    table.page.show_rows(table.sheet, table.rows, [table.sheet.column("Primary.ROF")])
    click_cell(table, "TANK", "Primary.ROF")
    write("77")
    press("Return")
    assert window.workspace.mod.get(TANK).follow("Primary")["ROF"] == 77


def test_duels_fill_in_behind_the_window_and_the_columns_obey_the_filter(qtbot, table):
    table.tabs.setCurrentIndex(1)
    cells = table.page.grid.cells
    choose(table.page.figure, "Duel")
    table.filter.setText("Owner = Nod")
    assert cells.cell(index_of(table, "TANK", "RAIDER")).text == "…"
    assert [column.title for column in cells.columns] == names(table)
    qtbot.waitUntil(lambda: not cells.waiting)
    won, lost = (cells.cell(index_of(table, *pair)) for pair in (("TANK", "RAIDER"), ("RAIDER", "TANK")))
    assert (won.text[:4], lost.text[:5], won.number) == ("wins", "loses", -lost.number)
    table.page.filters_columns.click()
    assert len(cells.columns) > len(cells.rows)
