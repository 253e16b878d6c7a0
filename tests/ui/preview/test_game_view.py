import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from editor.mod.records import ObjectId
from editor.previews.picture import points_of
from editor.previews.tracks import animation_tracks
from editor.schema.kinds import Kind
from editor.simulation.scene_files import built_in_scene, scene_names
from editor.simulation.terrain import MAP_CENTRE, Terrain, to_screen
from editor.ui.preview.game_view.ground import is_hidden, screen_point
from tests.ui.art.helpers import BLUE, CRIMSON, FLAME, count, drag, pixels
from tests.ui.driving import named, select, type_value


def game_view(window, name):
    select(window, name)
    tabs = named(window, "View")
    QTest.mouseClick(tabs, Qt.MouseButton.LeftButton, pos=tabs.tabRect(2).center())
    window.preview.subjects.flight.clock.go_to(0)
    return named(window, "Game view")


def frame_of(window, label):
    return next(event.frame for event in window.preview.controller.flight.events if event.label == label)


def flames_on(view, frame):
    view.show_frame(frame)
    return count(view, FLAME)


def test_the_projection_is_the_games():
    point = screen_point(1000, 300, 500)
    assert (point.x(), point.y()) == pytest.approx(to_screen(1000, 300, 500), abs=0.5)


def test_a_cliff_hides_only_what_is_low_behind_it():
    x, y, _ = MAP_CENTRE
    terrain = Terrain.from_patches([{"x": [65, 127], "y": [0, 127], "level": 4}])
    assert is_hidden(terrain, points_of([(x, y, 0), (x, y, 500), (x + 300, y, 416)])) == [True, False, False]


def test_a_blast_starts_on_its_frame_and_lasts_as_long_as_its_pictures(window):
    window.workspace.set_value(ObjectId(Kind.ANIM, "BOOM"), "Scorch", "no")  # Its fire would burn on.
    view = game_view(window, "Grenade")
    blast, before = frame_of(window, "Blast"), flames_on(view, 1)
    assert flames_on(view, blast - 1) <= before + 5
    assert flames_on(view, blast + 3) > before + 200
    assert flames_on(view, blast + 14) <= before + 5


def test_a_bounce_anim_plays_at_the_first_strike_and_follows_its_own_rate(window):
    view = game_view(window, "WHEEL")
    type_value(window, "BounceAnim", "BOOM")
    strike = frame_of(window, "BounceAnim")
    assert flames_on(view, 5) == 0
    assert (quick := flames_on(view, strike + 3)) > 200
    window.workspace.set_value(ObjectId(Kind.ANIM, "BOOM"), "Rate", "10")
    assert 0 < flames_on(view, strike + 3) < quick / 2


def test_an_animation_turns_into_its_next(window):
    view = game_view(window, "WHEEL")
    type_value(window, "BounceAnim", "DUST")
    strike = frame_of(window, "BounceAnim")
    window.workspace.set_value(ObjectId(Kind.ANIM, "DUST"), "End", "2")
    alone = flames_on(view, strike + 5)
    window.workspace.set_value(ObjectId(Kind.ANIM, "DUST"), "Next", "BOOM")
    assert flames_on(view, strike + 5) > alone + 200
    dust, boom, fire = animation_tracks(window.workspace.mod, [("DUST", 0, points_of([MAP_CENTRE]))])
    assert (dust.obj.name, dust.pictures) == ("DUST", [0, 1])
    assert (boom.obj.name, boom.first_frame, boom.pictures[0]) == ("BOOM", 2, 0)
    assert fire.obj.name == "FIRE"


def test_the_real_model_flies_and_a_stand_in_takes_over_when_it_is_missing(window):
    view = game_view(window, "DRUM")
    view.show_frame(12)
    assert count(view, CRIMSON) > 100
    assert view.renderer.missing() == []
    type_value(window, "Image", "NOFILE")
    view.show_frame(12)
    assert count(view, CRIMSON) == 0
    assert view.renderer.missing() == ["DRUM"]


def test_a_mod_without_any_artwork_still_has_a_game_view(open_window, sample):
    (sample / "ecache01.mix").unlink()
    view = game_view(open_window(sample), "WHEEL")
    assert view.renderer.missing() == ["BOOM", "DUST", "FIRE", "WHEEL"]
    assert count(view, ((225, 220, 210), (240, 235, 225))) > 50


def test_a_railgun_lays_its_trail_and_the_trail_goes(window):
    view = game_view(window, "Railgun")
    view.show_frame(200)
    without = count(view, BLUE)
    view.show_frame(8)
    assert count(view, BLUE) > without + 100


def test_the_camera_follows_a_longer_throw_once_the_typing_rests(qtbot, window):
    view = game_view(window, "WHEEL")
    zoom = view.zoom
    window.workspace.set_value(window.workspace.selection, "MaxXYVel", "90")
    assert view.zoom == zoom
    qtbot.waitUntil(lambda: view.zoom < zoom)


def test_the_camera_is_steered_and_handed_back(window):
    view = game_view(window, "WHEEL")
    fitted, zoom = pixels(view), view.zoom
    QTest.keyClick(view, Qt.Key.Key_Minus)
    assert view.zoom < zoom
    QTest.keyClick(view, Qt.Key.Key_0)
    assert np.array_equal(pixels(view), fitted)
    drag(view, 48, 0)
    assert (pixels(view)[:, 100:-50] == fitted[:, 52:-98]).mean() > 0.99


@pytest.mark.parametrize(("kind", "name"), [("debris", "EMBER"), ("projectile", "Hailstorm"), ("railgun", "TowerRail")])
def test_every_scene_paints_something_of_its_own(window, kind, name):
    view, seen = game_view(window, name), set()
    for scene in scene_names(kind):
        window.preview.controller.set_scene(built_in_scene(kind, scene))
        view.show_frame(25)
        seen.add(pixels(view).tobytes())
    assert len(seen) == len(scene_names(kind))


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("text", ["-5", "1e30", "nan", "2000000000"])
@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("WHEEL", ("VoxelIndex", "MaxAngularVelocity", "MinAngularVelocity", "Elasticity", "MaxZVel", "MaxXYVel")),
        ("COMET", ("Start", "End", "TrailerSeperation", "YDrawOffset", "MinZVel", "MaxXYVel")),
    ],
)
def test_no_typed_value_stops_the_view(window, name, keys, text):
    view = game_view(window, name)
    for key in keys:
        window.workspace.set_value(window.workspace.selection, key, text)
        for frame in (0, 1, 40):
            view.show_frame(frame)
            assert pixels(view).any()
