import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QFileDialog, QMenu

from editor.previews.simulate import simulate
from editor.simulation.scene_files import built_in_scene, load_scene
from tests.ui.driving import answer, click, named, select
from tests.ui.preview.helpers import drag, hover, pick, pixel, right_click, sentence, trigger, turn_to


@pytest.fixture
def picture(window):
    select(window, "WHEEL")
    return window.preview.subjects.flight.picture


def cell(picture, column, row):
    return pixel(picture, (column * 256 + 128, row * 256 + 128, 0))


def test_each_built_in_scene_is_offered_and_changes_the_outcome(qtbot, window, picture):
    outcomes = set()
    for title in ("Flat", "Ramp", "Cliff", "Water", "Bridge", "Building"):
        pick(window, "Scene", title)
        outcomes.add(sentence(qtbot, window))
    assert len(outcomes) == 6


def test_the_thrower_is_dragged_onto_a_cliff_and_the_ground_stays_put(window, picture):
    pick(window, "Scene", "Cliff")
    top = (16512 + 140, 16512, 312)
    place = pixel(picture, top)
    drag(picture, picture.pixel_of("origin"), picture.pixel_of("origin") + place - pixel(picture, (16512, 16512, 0)))
    assert picture.controller.scene.origin == pytest.approx(top, abs=1)
    assert (pixel(picture, top) - place).manhattanLength() < 1
    assert named(window, "Scene").currentText() == "My scene 1: Cliff"


def test_the_muzzle_the_target_and_a_bystander_are_dragged(window, picture):
    select(window, "Railgun")
    before = picture.controller.scene
    drag(picture, picture.pixel_of("muzzle"), picture.pixel_of("muzzle") - QPointF(0, 30))
    drag(picture, picture.pixel_of(0), picture.pixel_of(0) - QPointF(20, 40))
    assert picture.controller.scene.muzzle[2] > before.muzzle[2] and picture.controller.scene.origin == before.origin
    x, y, z = picture.controller.scene.target.position
    assert x < before.target.position[0] and (y, z) == before.target.position[1:]
    turn_to(window, "View", "Top")
    assert picture.controller.now.picture.verdicts[2].hit
    drag(picture, picture.pixel_of(2), picture.pixel_of(2) - QPointF(0, 70))
    assert not picture.controller.now.picture.verdicts[2].hit
    assert hover(picture, picture.pixel_of(2)).startswith("Bystander: vehicle, armour light")


def test_units_are_added_changed_and_removed(window, picture):
    select(window, "Cannon")
    turn_to(window, "View", "Top")
    right_click(picture, cell(picture, 66, 63), "Add structure here")
    assert [(unit.kind, unit.cell) for unit in picture.controller.scene.bystanders] == [("structure", (66, 63))]
    right_click(picture, picture.pixel_of(1), "Armour", "Concrete")
    assert picture.controller.scene.bystanders[0].armor == "concrete"
    right_click(picture, picture.pixel_of(1), "Remove")
    right_click(picture, picture.pixel_of(0), "Aim at the ground")
    assert [unit.kind for unit in picture.controller.scene.units] == ["ground"]


@pytest.mark.parametrize(
    ("brush", "field"),
    [("Raise", "level"), *((name, name.lower()) for name in ("Ramp", "Water", "Bridge", "Wall", "Building", "Cliff"))],
)
def test_a_brush_paints_a_stroke_that_can_be_taken_back(window, picture, brush, field):
    click(window.preview, "Edit scene")
    trigger(window.preview.subjects.flight.tools, brush)
    turn_to(window, "View", "Top")
    drag(picture, cell(picture, 65, 63), cell(picture, 65, 65))
    assert picture.controller.scene.terrain.to_patches() == [{"x": [65, 65], "y": [63, 65], field: 1}]
    trigger(window.preview.subjects.flight.tools, "Undo")
    assert picture.controller.scene == built_in_scene("debris")


def test_a_saved_scene_gives_the_command_line_the_same_outcome(qtbot, window, picture, tmp_path, monkeypatch):
    file = tmp_path / "pond.json"
    for dialog in ("getSaveFileName", "getOpenFileName"):
        monkeypatch.setattr(QFileDialog, dialog, lambda *_: (str(file), ""))
    click(window.preview, "Edit scene")
    trigger(window.preview.subjects.flight.tools, "Water")
    turn_to(window, "View", "Top")
    drag(picture, cell(picture, 65, 63), cell(picture, 65, 65))
    trigger(picture, "Save scene…")
    words = simulate(window.workspace.selected_object, file)[1].splitlines()[0]
    assert "end in water" in words and sentence(qtbot, window).startswith(words)
    pick(window, "Scene", "Flat")
    trigger(picture, "Load scene…")
    assert picture.controller.scene == load_scene(file)
    assert named(window, "Scene").currentText() == "My scene 1: pond"


def test_a_bad_scene_file_is_explained_and_changes_nothing(window, picture, tmp_path, monkeypatch):
    (tmp_path / "new.json").write_text('{"version": 7}')
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(tmp_path / "new.json"), ""))
    told = answer("OK")
    trigger(picture, "Load scene…")
    assert "newer Ricochet" in told[0] and picture.controller.scene == built_in_scene("debris")


def paint(window, brush):
    picture = window.preview.subjects.flight.picture
    window.preview.subjects.flight.edit.setChecked(True)
    trigger(window.preview.subjects.flight.tools, brush)
    turn_to(window, "View", "Top")
    for row in (63, 65):
        drag(picture, cell(picture, 65, row))
    return picture.controller.scene


def test_painted_scenes_outlast_each_other_and_the_window_until_forgotten(window, open_window, sample, user_data):
    pond = paint(window, "Water")
    pick(window, "Scene", "Flat")
    hill = paint(window, "Raise")
    window.close()
    assert [load_scene(path) for path in sorted(user_data.glob("scenes/debris/*"))] == [pond, hill]
    window = open_window(sample)
    pick(window, "Scene", "My scene 1: Flat")
    assert window.preview.controller.scene == pond
    next(menu for menu in window.preview.findChildren(QMenu) if len(menu.actions()) > 5).actions()[-1].trigger()
    assert named(window, "Scene").currentText() == "Flat"
    window.close()
    assert [load_scene(path) for path in user_data.glob("scenes/debris/*")] == [hill]


def test_a_kept_scene_from_a_newer_version_is_left_alone(open_window, sample, user_data):
    newer = user_data / "scenes" / "debris" / "1.json"
    newer.parent.mkdir(parents=True)
    newer.write_text('{"version": 99}')
    window = open_window(sample)
    pond = paint(window, "Water")
    window.close()
    assert newer.read_text() == '{"version": 99}' and load_scene(newer.with_stem("2")) == pond


def kept(user_data):
    return [load_scene(path) for path in sorted(user_data.glob("scenes/debris/*"))]


def test_two_windows_each_keep_the_scene_that_they_paint(open_window, sample, user_data):
    windows = [open_window(sample), open_window(sample)]
    painted = [paint(window, brush) for window, brush in zip(windows, ("Water", "Raise"), strict=True)]
    for window in windows:
        window.close()
    assert kept(user_data) == painted


@pytest.mark.parametrize("forgets", [False, True])
def test_a_kept_scene_that_one_window_changes_outlasts_what_another_does_to_it(open_window, sample, user_data, forgets):
    paint(window := open_window(sample), "Water")
    window.close()
    first, second = open_window(sample), open_window(sample)
    for window in (first, second):
        pick(window, "Scene", "My scene 1: Flat")
    painted = [paint(first, "Raise")]
    first.close()
    if forgets:
        second.preview.subjects.flight.scenes.forget()
    else:
        painted.append(paint(second, "Bridge"))
    second.close()
    assert kept(user_data) == painted
