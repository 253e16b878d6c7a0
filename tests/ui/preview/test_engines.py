"""The muzzle and an engine's own keys, in the real window."""

from PySide6.QtCore import QPointF

from tests.ui.driving import select, type_value
from tests.ui.preview.helpers import drag, sentence


def test_the_muzzle_follows_the_firer_until_it_is_dragged(window):
    controller = window.preview.controller
    select(window, "Railgun")
    own = controller.muzzle
    assert own != controller.scene.muzzle
    samples = next(shape.points for shape in controller.now.picture.shapes if shape.label == "Beam")
    assert tuple(samples[:, 0]) == own
    picture = window.preview.subjects.flight.picture
    drag(picture, picture.pixel_of("muzzle"), picture.pixel_of("muzzle") - QPointF(0, 30))
    assert controller.muzzle == controller.scene.muzzle and controller.muzzle[2] > own[2]


def test_a_key_that_is_not_simulated_takes_the_damage_out_of_the_sentence(qtbot, window):
    window.workspace.set_options(window.workspace.mod.options._replace(engine="vinifera"))
    select(window, "Cannon")
    assert "70 damage" in sentence(qtbot, window)
    warhead = window.workspace.selected_object["Warhead"]
    select(window, warhead)
    type_value(window, "CellSpread", "2")
    now, *_, engine = sentence(qtbot, window).splitlines()
    assert f"does not simulate CellSpread=2 in [{warhead}]" in now
    assert "70 damage" not in now
    assert engine.endswith("Physics: Vinifera.")
