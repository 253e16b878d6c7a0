"""The dock's tabs, and how it follows the engine."""

from editor.schema.kinds import Kind
from editor.ui.preview import panel
from editor.ui.preview.game_view.renderer import Renderer
from editor.ui.preview.page import Page
from tests.ui.driving import named, select
from tests.ui.preview.helpers import sentence, turn_to


class CostPage(Page):
    title = "Cost"

    @staticmethod
    def is_offered(controller):
        return (obj := controller.workspace.selected_object) is not None and obj.kind is Kind.VEHICLE

    @staticmethod
    def explains(controller, owner, key):
        return key.name == "Points"

    def refresh(self):
        self.cost = self.controller.workspace.selected_object["Cost"]


def shown_tabs(window):
    tabs = window.preview.tabs
    return [tabs.tabText(index) for index in range(tabs.count()) if tabs.isTabVisible(index)]


def test_a_listed_page_gets_a_tab_that_follows_the_focused_key(open_window, sample, monkeypatch):
    monkeypatch.setattr(panel, "PAGES", (*panel.PAGES, CostPage))
    window = open_window(sample)
    assert shown_tabs(window) == ["Debris", "Artwork"]
    select(window, "TANK")
    window.workspace.key_focused.emit(window.workspace.selection, window.workspace.selected_object.key("Primary"))
    tank = window.workspace.selected_object
    assert window.preview.tabs.isVisible() and window.preview.subjects.isVisible()
    window.workspace.key_focused.emit(tank.id, tank.key("Points"))
    window.workspace.set_value(tank.id, "Cost", "123")
    page = window.preview.findChild(CostPage)
    assert page.isVisible() and page.cost == 123
    turn_to(window, "Page", "Fire")
    assert window.preview.subjects.isVisible()
    turn_to(window, "Page", "Cost")
    select(window, "WHEEL")
    assert window.preview.subjects.isVisible() and "Cost" not in shown_tabs(window)


def test_a_flight_of_red_alert_2_is_labelled_approximate_and_drawn_on_its_own_cell(qtbot, window):
    window.workspace.set_options(window.workspace.mod.options._replace(engine="ra2"))
    select(window, "Cannon")
    assert "The flight is approximate" in sentence(qtbot, window)
    assert named(window.preview, "Game speed").currentText() == "20.8 frames/s"
    controller = window.preview.controller
    assert Renderer(controller.preview, controller.now.picture, 0).cell_scale == 60 / 48


def test_the_game_speeds_follow_the_engine(window):
    window.workspace.set_options(window.workspace.mod.options._replace(engine="cncnet"))
    chooser = named(window.preview, "Game speed")
    assert (chooser.count(), chooser.currentText()) == (6, "60 frames/s")
    assert "Physics: CnCNet." in named(window, "Outcome").toPlainText()
    window.workspace.set_game_speed(2)
    assert chooser.currentText() == "45 frames/s"
    window.workspace.set_options(window.workspace.mod.options._replace(engine="opents"))
    assert chooser.currentText() == "30 frames/s"
