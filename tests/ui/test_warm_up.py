"""What the window prepares while it is idle."""

from editor.ui import warm_up
from editor.ui.form.row import Row
from tests.ui.driving import select, type_value


def test_the_warm_up_shows_nothing_and_its_rows_serve_the_next_form(qtbot, window, monkeypatch):
    monkeypatch.setattr(warm_up, "AFTER_START_MS", 0)
    monkeypatch.setattr(warm_up, "BETWEEN_STEPS_MS", 0)
    sheet = window.form.sheet
    before = set(sheet.findChildren(Row))
    warm_up.warm_up(window)
    qtbot.waitUntil(lambda: any(type(row.field).__name__ == "ChipField" for row in {*sheet.findChildren(Row)} - before))
    spare = {*sheet.findChildren(Row)} - before
    assert not any(row.isVisible() for row in spare)
    select(window, "TANK")
    assert any(row.isVisible() for row in spare)
    type_value(window, "Cost", "950")
    assert window.workspace.selected_object["Cost"] == 950
