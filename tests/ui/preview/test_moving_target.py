from PySide6.QtWidgets import QMenu

from editor.mod.records import ObjectId
from editor.schema.kinds import Kind
from editor.ui.preview.scene_editor.target_menu import TargetMenu
from tests.ui.driving import named, select
from tests.ui.preview.helpers import pick, right_click, sentence, trigger, turn_to


def test_a_course_and_a_unit_are_chosen_and_the_units_speed_is_followed(qtbot, window):
    select(window, "Cannon")
    picture = window.preview.subjects.flight.picture
    right_click(picture, picture.pixel_of(0), "Course", "East\taway")
    assert "TANK heads east" in sentence(qtbot, window) and "of shots hit" in sentence(qtbot, window)
    menu = window.preview.findChild(TargetMenu)
    menu.aboutToShow.emit()
    soldiers = next(child for child in menu.findChildren(QMenu) if child.title() == "Infantry")
    trigger(soldiers, next(it.text() for it in soldiers.actions() if it.text().startswith("TROOPER")))
    assert "TROOPER heads east" in sentence(qtbot, window)
    window.workspace.set_value(ObjectId(Kind.INFANTRY, "TROOPER"), "Speed", "50")
    assert "TROOPER heads east at 10.0 cells a second" in sentence(qtbot, window)


def test_a_sweep_of_rot_gives_the_hits(qtbot, window):
    select(window, "Missile")
    pick(window, "Scene", "Moving: a vehicle crosses")
    page = window.preview.subjects.flight
    page.sweep.focus(window.workspace.selection, window.workspace.selected_object.key("ROT"))
    turn_to(window, page.details.tabs.accessibleName(), "Sweep")
    qtbot.waitUntil(lambda: len({it.get("Hits (%)") for it in page.sweep.points.values()}) > 1, timeout=60_000)
    assert named(window, "Swept outcome").currentText() == "Hits (%)"


def test_a_structure_is_drawn_as_a_building_of_its_size(window):
    select(window, "Cannon")
    picture = window.preview.subjects.flight.picture
    right_click(picture, picture.pixel_of(0), "Kind", "Structure")
    turn_to(window, "View", "Game")
    view = named(window, "Game view")
    view.show_frame(1)
    with_artwork = view.grab().toImage()
    for building in window.workspace.mod.objects(Kind.BUILDING):
        window.workspace.set_value(building.id, "Foundation", "1x1")
    view.show_frame(1)
    assert view.grab().toImage() != with_artwork


def test_the_game_view_moves_the_target_and_draws_it_with_its_units_artwork(window):
    select(window, "Cannon")
    pick(window, "Scene", "Moving: a vehicle crosses")
    turn_to(window, "View", "Game")
    view, places = named(window, "Game view"), []
    for frame in (1, 6):
        view.show_frame(frame)
        places.append(view.renderer.units[0].position)
    assert places[1][1] < places[0][1] == 16512
    with_artwork = view.grab().toImage()
    window.workspace.set_value(ObjectId(Kind.VEHICLE, "RAIDER"), "Image", "NOTHING")
    view.show_frame(6)
    assert view.grab().toImage() != with_artwork
