import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor.mod.records import ObjectId
from editor.schema.kinds import Kind
from tests.assets.writers import mix_bytes, shp_bytes
from tests.ui.art.helpers import pick, pixels, view_artwork
from tests.ui.driving import named, type_value

LEFT, NO_BUTTON = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton


def place(viewer, label):
    viewer.canvas.grab()
    return next(at.toPoint() for mark, at in viewer.canvas.places().items() if mark.label == label)


def hold(viewer, label, *steps):
    start = place(viewer, label)
    QTest.mousePress(viewer.canvas, LEFT, pos=start)
    for step in steps:
        QTest.mouseMove(viewer.canvas, start + QPoint(*step))
    return start + QPoint(*steps[-1])


def drag_mark(viewer, label, *steps):
    end = hold(viewer, label, *steps)
    QTest.mouseRelease(viewer.canvas, LEFT, pos=end)


def edit(window, **values):
    for key, text in values.items():
        window.workspace.set_value(window.workspace.selection, key, text)


@pytest.mark.parametrize("angle", [0, 45, 135, 200, 315])
def test_the_muzzle_follows_the_pointer_at_any_facing_in_one_undo_step(window, angle):
    viewer, workspace = view_artwork(window, "TANK"), window.workspace
    viewer.slider.setValue(angle)
    end = hold(viewer, "Primary", (4, -3), (20, -15))
    assert (place(viewer, "Primary") - end).manhattanLength() <= 3
    QTest.mouseRelease(viewer.canvas, LEFT, pos=end)
    forward, left, _ = workspace.selected_object["PrimaryFireFLH"]
    assert (forward == 130) if angle in (135, 315) else (left == 0)
    assert viewer.slider.value() == angle and workspace.undo_stack.count() == 1
    drag_mark(viewer, "Primary", (0, 9))
    assert workspace.undo_stack.count() == 2
    workspace.undo_stack.setIndex(0)
    assert not workspace.unsaved_files


def test_shift_moves_the_muzzle_sideways_alone(window):
    viewer = view_artwork(window, "TANK")
    end = hold(viewer, "Primary", (1, 0)) + QPoint(20, -10)
    shift = Qt.KeyboardModifier.ShiftModifier
    QApplication.sendEvent(viewer.canvas, QMouseEvent(QEvent.Type.MouseMove, end, end, NO_BUTTON, LEFT, shift))
    QTest.mouseRelease(viewer.canvas, LEFT, pos=end)
    forward, left, up = window.workspace.selected_object["PrimaryFireFLH"]
    assert (forward, up) == (130, 90) and left > 0


def test_escape_puts_a_mark_back_and_an_undo_during_a_drag_stays(window):
    viewer, workspace = view_artwork(window, "TANK"), window.workspace
    end = hold(viewer, "Turret", (20, 10))
    assert workspace.unsaved_files
    QTest.keyClick(viewer.canvas, Qt.Key.Key_Escape)
    QTest.mouseRelease(viewer.canvas, LEFT, pos=end)
    assert not workspace.unsaved_files and not workspace.undo_stack.canUndo()
    end = hold(viewer, "Turret", (20, 10))
    workspace.undo_stack.undo()
    QTest.mouseMove(viewer.canvas, end + QPoint(5, 5))
    QTest.mouseRelease(viewer.canvas, LEFT, pos=end)
    assert not workspace.unsaved_files


def test_the_turret_and_the_muzzle_move_with_the_turret_offset(window):
    viewer = view_artwork(window, "TANK")
    middle, muzzle = viewer.canvas.artwork.model.middle[0], place(viewer, "Primary")
    end = hold(viewer, "Turret", (20, 10))
    assert (place(viewer, "Primary") - muzzle - QPoint(20, 10)).manhattanLength() <= 3
    QTest.mouseRelease(viewer.canvas, LEFT, pos=end)
    assert window.workspace.selected_object["TurretOffset"] > 0
    assert viewer.canvas.artwork.model.middle[0] > middle


def test_the_artwork_stays_in_front_while_an_offset_is_typed(window):
    viewer = view_artwork(window, "TANK")
    before = place(viewer, "Primary")
    for key, text in (("TurretOffset", "20"), ("PBarrelLength", "10")):
        type_value(window, key, text)
        assert viewer.isVisible()
    assert place(viewer, "Primary").x() > before.x()


def test_shared_art_is_named_and_can_be_copied(window):
    viewer = view_artwork(window, "TANK")
    assert not viewer.line_up.own_copy.isVisible()
    window.workspace.set_value(ObjectId(Kind.VEHICLE, "RAIDER"), "Image", "TANK")
    assert viewer.line_up.sharing.text() == "Shared: an edit here changes RAIDER too."
    assert viewer.line_up.own_copy.isVisible()


def test_a_buildings_animation_plays_and_one_drag_writes_both_keys(window, qtbot):
    viewer, workspace = view_artwork(window, "HQ"), window.workspace
    qtbot.waitUntil(lambda: viewer.canvas.frames["ActiveAnim"] > 0)
    assert viewer.canvas.position == 0 and len(viewer.canvas.cells) == 4
    drag_mark(viewer, "ActiveAnim", (6, 0), (24, 24))
    hq = workspace.selected_object
    assert hq["ActiveAnimX"] == hq["ActiveAnimY"] + 33 > 0
    assert workspace.undo_stack.count() == 1


def test_a_damaged_building_changes_its_frame_and_its_animations(window):
    viewer = view_artwork(window, "HQ")
    edit(window, ActiveAnimDamaged="SMOKE")
    assert [part.anim.name for part in viewer.canvas.parts] == ["BEACON"]
    viewer.line_up.damaged.click()
    assert [part.anim.name for part in viewer.canvas.parts] == ["SMOKE"]
    assert viewer.canvas.position == 1
    assert not view_artwork(window, "WORKS").line_up.damaged.isChecked()


def test_a_bib_is_drawn_or_reported_and_smoke_can_be_moved(window):
    viewer = view_artwork(window, "WORKS")
    before, (_, south, up) = pixels(viewer.canvas), window.workspace.selected_object["DamageSmokeOffset"]
    edit(window, BibShape="NOBIB")
    assert "BibShape: NOBIB.SHP is not in this folder" in viewer.caption.text()
    assert not np.array_equal(pixels(viewer.canvas), before)
    drag_mark(viewer, "Smoke", (0, 20))
    moved = window.workspace.selected_object["DamageSmokeOffset"]
    assert moved[1] == south and moved[2] < up


def test_a_buildings_turret_turns_with_its_muzzle(window):
    viewer = view_artwork(window, "RAILTOWER")
    assert [part.artwork.file.label for part in viewer.canvas.parts] == ["ECACHE01.MIX/RAILTUR.VXL"]
    assert place(viewer, "Primary").x() > place(viewer, "TurretAnim").x()
    named(window, "Facing").setValue(16)
    assert place(viewer, "Primary").x() < place(viewer, "TurretAnim").x()
    assert viewer.canvas.facing == 180
    edit(window, PrimaryFirePixelOffset="5,-20")
    drag_mark(viewer, "Primary", (20, 0))
    right, down = window.workspace.selected_object["PrimaryFirePixelOffset"]
    assert right > 5 and down == -20


def test_a_sprite_turret_shows_the_frame_of_its_facing(open_window, sample):
    (sample / "ecache02.mix").write_bytes(mix_bytes({"DUST.SHP": shp_bytes([np.ones((9, 9))] * 32)}))
    window = open_window(sample)
    viewer = view_artwork(window, "RAILTOWER")
    edit(window, TurretAnimIsVoxel="no", TurretAnim="DUST")
    named(window, "Facing").setValue(13)
    assert [part.frame_at_rest(viewer.canvas.facing) for part in viewer.canvas.parts if part.turning] == [1]


def test_a_vehicle_drawn_from_a_sprite_has_a_muzzle_and_a_turret_that_turn(open_window, sample):
    (sample / "ecache02.mix").write_bytes(mix_bytes({"TANK.SHP": shp_bytes([np.ones((9, 9))] * 129)}))
    window = open_window(sample)
    viewer = view_artwork(window, "TANK")
    edit(window, Voxel="no")
    named(window, "Facing").setValue(4)
    assert "Walk shows frames 84 to 95" in viewer.caption.text()
    assert [part.frame_at_rest(viewer.canvas.facing) for part in viewer.canvas.parts] == [96 + 28]
    assert place(viewer, "Primary").x() < viewer.canvas.width() / 2


def test_a_soldier_plays_each_sequence_at_each_facing(window, qtbot):
    viewer = view_artwork(window, "TROOPER")
    pick(named(window, "Sequence"), "Walk")
    named(window, "Facing").setValue(3)
    assert "Walk shows frames 8 to 11 at this facing, at 6.67 a second" in viewer.caption.text()
    seen = set()
    viewer.slider.valueChanged.connect(seen.add)
    qtbot.waitUntil(lambda: len(seen) >= 4)
    assert seen == {8, 9, 10, 11} and viewer.canvas.facing == 135


@pytest.mark.parametrize("number", ["2147483647", "-2147483648", "nan"])
def test_no_typed_value_stops_the_picture(window, number):
    triple = ",".join([number] * 3)
    for name, values in (
        ("TANK", {"TurretOffset": number, "PrimaryFireFLH": triple}),
        ("RAILTOWER", {"TurretAnimX": number, "DamageSmokeOffset": triple, "Foundation": f"{number}x{number}"}),
    ):
        viewer = view_artwork(window, name)
        edit(window, **values)
        assert pixels(viewer.canvas).any()
    viewer = view_artwork(window, "TROOPER")
    pick(named(window, "Sequence"), "Walk")
    window.workspace.set_value(ObjectId(Kind.SEQUENCE, "SoldierSequence"), "Walk", triple)
    assert pixels(viewer.canvas).any()
