"""Fields by themselves, with no window around them."""

from PySide6.QtWidgets import QApplication

from editor.schema.kinds import Kind
from editor.ui.form.fields import field_type
from editor.ui.form.name_fields import PickingField
from editor.ui.form.part_fields import PartsField
from tests.mods import mod_from_text

RULES = "[VehicleTypes]\n0=TANK\n[BuildingTypes]\n0=LAB\n[LAB]\nUIName=NOSTR:The long name of a lab\n"


def test_every_key_of_a_phobos_building_and_vehicle_can_be_shown(qapp):
    mod, fields = mod_from_text(RULES, engine="phobos"), {}
    for obj in (mod.object(Kind.VEHICLE, "TANK"), mod.object(Kind.BUILDING, "LAB")):
        for key in obj.all_keys():
            if (kind := field_type(key)) not in fields:
                fields[kind] = kind()
            fields[kind].present(obj, key)
    assert PartsField in fields


def test_a_point_with_no_default_is_written_whole(qtbot):
    tank, field = mod_from_text(RULES, engine="phobos").object(Kind.VEHICLE, "TANK"), PartsField()
    field.present(tank, tank.key("PrimaryFireFLH.Burst0"))
    with qtbot.waitSignal(field.typed) as typed:
        qtbot.keyClicks(field.parts[1], "7")
    assert (typed.args, field.parts[1].accessibleName()) == (["0,7,0"], "PrimaryFireFLH.Burst0 lateral")


def test_the_choices_of_a_narrow_field_are_shown_whole_with_their_titles(qtbot):
    tank, field = mod_from_text(RULES, engine="phobos").object(Kind.VEHICLE, "TANK"), PickingField()
    qtbot.addWidget(field)
    field.present(tank, tank.key("DeploysInto"))
    field.setFixedWidth(80)
    field.show()
    field.pick()
    popup = QApplication.activePopupWidget()
    index = popup.model().index(0, 0)
    size, room = popup.sizeHintForIndex(index), popup.viewport().size()
    popup.hide()
    assert index.data().endswith("The long name of a lab")
    assert room.width() >= size.width() and room.height() >= size.height() + 2 * popup.spacing()
