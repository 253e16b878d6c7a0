import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from editor.mod.records import ObjectId
from editor.schema.kinds import Kind
from editor.ui.art.cameos import Cameos
from editor.ui.art.thumbnail import AnimationThumbnail
from tests.assets.writers import mix_bytes, shp_bytes
from tests.ui.art.helpers import BLUE, CRIMSON, FLAME, count, drag, pick, pixels, view_artwork
from tests.ui.driving import click, field, named, select, type_value, write


def test_an_animation_plays_by_itself(window, qtbot):
    viewer = view_artwork(window, "BOOM")
    assert "plays pictures 0 to 13 at 20 a second. It lasts 0.7 s (14 frames)." in viewer.caption.text()
    qtbot.waitUntil(lambda: viewer.canvas.position >= 3 and count(viewer.canvas, FLAME) > 500)


def test_rate_answers_each_keystroke(window):
    viewer = view_artwork(window, "BOOM")
    field(window, "Rate")
    for digit, pace in zip("450", ("0.0889", "1", "10"), strict=True):
        write(digit)
        assert f"at {pace} a second" in viewer.caption.text()


def test_start_end_and_the_loop_keys_decide_which_frames_play(window, qtbot):
    viewer = view_artwork(window, "BOOM")
    for key, text in (("Start", "4"), ("End", "3"), ("LoopStart", "5"), ("LoopEnd", "7"), ("LoopCount", "-1")):
        type_value(window, key, text)
    assert "plays pictures 4 to 6 at 20 a second. It never ends" in viewer.caption.text()
    seen = []
    viewer.slider.valueChanged.connect(seen.append)
    qtbot.waitUntil(lambda: len(seen) >= 6)
    assert set(seen[1:]) == {5, 6}


def test_frames_past_the_end_of_the_file_are_explained(window):
    viewer = view_artwork(window, "BOOM")
    type_value(window, "Start", "5")
    assert "runs outside its file" in viewer.caption.text()


@pytest.mark.parametrize("text", ["-7", "0", "2147483647", "1e30", "nan"])
def test_no_timing_value_stops_the_viewer(window, text):
    viewer = view_artwork(window, "BEACON")
    for key in ("Start", "End", "LoopStart", "LoopEnd", "LoopCount", "YDrawOffset", "Rate"):
        window.workspace.set_value(window.workspace.selection, key, text)
        assert pixels(viewer.canvas).any()
    assert "BEACON.SHP in ECACHE01.MIX, 12 frames" in viewer.caption.text()


def test_a_model_turns_by_mouse_and_by_key(window):
    viewer = view_artwork(window, "TANK")
    before = pixels(viewer.canvas)
    drag(viewer.canvas, 100)
    assert viewer.readout.text() == "80°"
    assert not np.array_equal(pixels(viewer.canvas), before)
    QTest.keyClick(named(window, "Turn"), Qt.Key.Key_Home)
    assert np.array_equal(pixels(viewer.canvas), before)


def test_a_unit_is_in_its_owners_colour_until_another_is_picked(window):
    viewer = view_artwork(window, "MORTAR")
    red, blue = count(viewer.canvas, CRIMSON), count(viewer.canvas, BLUE)
    pick(named(window, "House colour"), "Sky")
    assert count(viewer.canvas, CRIMSON) < red / 5
    assert count(viewer.canvas, BLUE) > blue + red / 4
    assert not window.workspace.unsaved_files


def test_a_soldier_can_be_stepped_through_and_played(window, qtbot):
    viewer = view_artwork(window, "TROOPER")
    assert "56 frames with shadows" in viewer.caption.text()
    QTest.keyClick(named(window, "Frame"), Qt.Key.Key_End)
    assert viewer.readout.text() == "frame 55"
    click(viewer, "Play")
    qtbot.waitUntil(lambda: 0 < viewer.canvas.position < 55)


def test_a_missing_or_damaged_picture_gets_a_message_of_its_own(open_window, sample):
    broken = {"BOOM.SHP": shp_bytes([np.ones((9, 9))])[:-9], "TANK.VXL": b"<b>no</b>", "HQICON.SHP": b"\0"}
    (sample / "ecache02.mix").write_bytes(mix_bytes(broken))
    window = open_window(sample)
    assert "ECACHE02.MIX/BOOM.SHP is cut off or damaged in frame 0" in view_artwork(window, "BOOM").caption.text()
    assert view_artwork(window, "TANK").canvas.message == "ECACHE02.MIX/TANK.VXL is not a VXL file."
    viewer = view_artwork(window, "HQ")
    assert "HQICON.SHP is cut off" in viewer.caption.text()
    assert viewer.canvas.artwork
    window.workspace.set_value(window.workspace.selection, "Image", "HUT")
    assert viewer.canvas.message.startswith("HUT.SHP is not in this folder or its archives.")


def test_cameos_arrive_after_they_are_asked_for_and_follow_an_edit(window, qtbot):
    cameos, raider = window.findChild(Cameos), ObjectId(Kind.VEHICLE, "RAIDER")
    qtbot.waitUntil(lambda: cameos.icon(raider) is not None)
    before = cameos.icon(raider).pixmap(64, 48).toImage()
    window.workspace.set_value(raider, "Cameo", "PADICON")
    assert cameos.icon(raider) is None
    qtbot.waitUntil(lambda: cameos.icon(raider) is not None)
    assert cameos.icon(raider).pixmap(64, 48).toImage() != before
    assert cameos.icon(ObjectId(Kind.WEAPON, "Cannon")) is None


def test_a_picker_shows_the_animation_that_it_names(window, qtbot):
    select(window, "WHEEL")
    row = field(window, "BounceAnim").parent()
    qtbot.waitUntil(lambda: bool(row.findChildren(AnimationThumbnail)))
    (thumbnail,) = row.findChildren(AnimationThumbnail)
    assert thumbnail.accessibleName() == "Picture of DUST"
    type_value(window, "BounceAnim", "BOOM")
    qtbot.waitUntil(lambda: thumbnail.isVisible() and count(thumbnail, FLAME) > 20)
    window.workspace.set_value(window.workspace.selection, "BounceAnim", "none")
    assert not thumbnail.isVisible()


def test_a_repacked_archive_shows_on_returning_to_the_window(window, sample, qtbot, qapp):
    viewer, cameos, tank = view_artwork(window, "BOOM"), window.findChild(Cameos), ObjectId(Kind.VEHICLE, "TANK")
    qtbot.waitUntil(lambda: cameos.icon(tank) is not None)
    small = shp_bytes([np.ones((9, 9))] * 3)
    (sample / "ecache02.mix").write_bytes(mix_bytes({"BOOM.SHP": small, "TANKICON.SHP": small}))
    qtbot.addWidget(elsewhere := QWidget())
    for active in (elsewhere, window):
        with qtbot.waitActive(active):
            active.show()
            active.activateWindow()
    qapp.applicationStateChanged.emit(Qt.ApplicationState.ApplicationActive)
    assert "BOOM.SHP in ECACHE02.MIX, 3 frames" in viewer.caption.text()
    qtbot.waitUntil(lambda: (icon := cameos.icon(tank)) is not None and icon.availableSizes()[0].width() == 9)
