"""An animation's preview, its film strip and a warhead's explosions, through the real window."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from editor.mod.records import ObjectId
from editor.previews.simulate import simulate
from editor.schema.kinds import Kind
from tests.mods import mod_from_text
from tests.ui.art.helpers import FLAME, count, pixels
from tests.ui.driving import field, named, select, type_value


def sentence(window):
    return window.preview.controller.now.sentence


def drag_handle(window, key, *pictures):
    strip = named(window, "Film strip")
    start = end = strip.flags()[key].center().toPoint()
    QTest.mousePress(strip, Qt.MouseButton.LeftButton, pos=start)
    for moved in pictures:
        QTest.mouseMove(strip, end := start + QPoint(round(moved * strip.picture_width), 0))
    QTest.mouseRelease(strip, Qt.MouseButton.LeftButton, pos=end)


def test_a_scorch_is_drawn_from_its_frame_on(window):
    select(window, "BOOM")
    view, flight = named(window, "Game view"), window.preview.controller.flight
    scorch = next(event.frame for event in flight.events if event.label == "scorch")
    assert not view.renderer._smudges_on(scorch - 1) and view.renderer._smudges_on(scorch)
    view.show_frame(900)
    scorched = pixels(view)
    window.workspace.set_value(window.workspace.selection, "Scorch", "no")
    view.show_frame(900)
    assert scorched.sum() < pixels(view).sum()


def test_a_chain_plays_in_the_game_view_over_its_timeline(window):
    select(window, "BIGBOOM")
    assert "It turns into SMOKE, with pictures 0 to 7 at 10 a second. It lasts 1.8 s (36 frames)." in sentence(window)
    bars = window.preview.controller.flight.chart.bars
    assert [(bar.label, bar.start, bar.end) for bar in bars[:2]] == [("BIGBOOM", 1, 21), ("SMOKE", 21, 37)]
    view, clock = named(window, "Game view"), window.preview.subjects.flight.clock
    clock.go_to(7)
    assert view.isVisible() and count(view, FLAME) > 500
    clock.go_to(25)
    assert count(view, FLAME) == 0


def test_a_flight_gets_its_own_view_back(window):
    select(window, "BOOM")
    select(window, "WHEEL")
    page = window.preview.subjects.flight
    assert page.picture.isVisible() and page.views.isVisible() and not page.film_strip.isVisible()


@pytest.mark.parametrize(
    ("key", "moves", "text"),
    [("Start", (1, 2, 3), "3"), ("End", (-1, -4), "8"), ("LoopStart", (1, 2), "6"), ("LoopEnd", (-2, -99), "1")],
)
def test_a_drag_writes_its_key_in_one_undo_step(window, key, moves, text):
    select(window, "BEACON")
    workspace = window.workspace
    drag_handle(window, key, *moves)
    assert workspace.selected_object.text(key) == text
    assert workspace.undo_stack.count() == 1
    workspace.undo_stack.undo()
    assert not workspace.unsaved_files


def test_each_drag_is_a_step_and_one_that_returns_is_none(window):
    select(window, "BOOM")
    drag_handle(window, "End", -3, 0)
    assert not window.workspace.unsaved_files
    drag_handle(window, "End", -3)
    drag_handle(window, "End", -3)
    assert "pictures 0 to 7" in sentence(window)
    window.workspace.undo_stack.undo()
    assert "pictures 0 to 10" in sentence(window)


def test_the_handles_move_by_keyboard(window):
    select(window, "BOOM")
    strip = named(window, "Film strip")
    strip.setFocus()
    for key in (Qt.Key.Key_Right, Qt.Key.Key_Down, Qt.Key.Key_Left):
        QTest.keyClick(strip, key)
    assert [window.workspace.selected_object.text(key) for key in ("Start", "End")] == ["1", "13"]
    QTest.keyClick(strip, Qt.Key.Key_Right)
    assert window.workspace.selected_object.text("End") == "13"  # It counts from Start, so it is at the strip's end.


@pytest.mark.parametrize("text", ["-7", "0", "2147483647", "1e30", "nan"])
def test_no_value_stops_the_preview(window, text):
    select(window, "BEACON")
    type_value(window, "TrailerAnim", "BEACON")
    for key in ("TrailerSeperation", "Damage", "Start", "End", "LoopStart", "LoopEnd", "LoopCount", "Rate"):
        window.workspace.set_value(window.workspace.selection, key, text)
        assert pixels(named(window, "Film strip")).any() and sentence(window)


def test_a_warhead_shows_the_explosion_of_each_damage(window):
    select(window, "Blast")
    controller = window.preview.controller
    field(window, "AnimList")
    assert sentence(window).startswith("A blast shows BOOM for 1 to 49 damage; BIGBOOM for 50 damage or more.")
    assert [bar.row for bar in controller.flight.chart.bars] == ["1 to 49 damage: BOOM", "50 damage or more: BIGBOOM"]


def test_what_debris_spawns_is_thrown_too(window):
    select(window, "COMET")
    controller = window.preview.controller
    window.workspace.set_value(ObjectId(Kind.ANIM, "COMET"), "SpawnCount", "3")
    tracks = controller.now.picture.tracks(controller.obj, controller.flight, 0)
    assert [track.obj.name for track in tracks if not track.is_effect] == ["COMET", "EMBER", "EMBER", "EMBER"]


@pytest.mark.parametrize(
    ("art", "said"),
    [
        ("Rate=450", "It would last 1 s (20 frames). No picture file was found for PUFF, so 10 pictures are assumed."),
        ("End=4\nDamage=2", "It lasts 0.2 s (4 frames). It deals 9 damage through"),
        ("End=4\nNext=PUFF", "It never ends, because Next leads back to PUFF.\nCut off after 400 frames."),
        ("End=900\nRate=100", "Cut off after 2,000 frames."),
        ("End=4\nTrailerAnim=PUFF", "TrailerAnim crashes the game"),
    ],
)
def test_the_command_line_tells_the_same(art, said):
    mod = mod_from_text("[Animations]\n0=PUFF\n", f"[PUFF]\n{art}\n")
    assert said in simulate(mod.object(Kind.ANIM, "PUFF"))[1]
