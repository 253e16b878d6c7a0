"""Which lines a rename or a deletion follows, and which it lists as left alone."""

import pytest

from editor.errors import Refusal
from editor.mod.records import ObjectId
from editor.operations.deleting import delete
from editor.operations.renaming import rename
from editor.schema.kinds import Kind
from tests.mods import mod_from_text, text_of

YURI = """[General]|RepairBay=GADEPT,NADEPT|[BuildingTypes]|0=GADEPT|1=NADEPT|[VehicleTypes]|0=APC|1=APCW
[AircraftTypes]|0=ORCA|[InfantryTypes]|0=ALL|[SuperWeaponTypes]|0=Drop|[Animations]|0=Bomb
[GADEPT]|SuperWeapons=Drop|FreeUnit=ORCA|[NADEPT]|Cost=1|[APC]|WaterImage=APCW|[APCW]|Cost=1
[ORCA]|Cost=1|[ALL]|Cost=1|[Drop]|SW.AffectsHouse=all
""".replace("|", "\n")


def test_a_numbered_side_is_one_line():
    rules = "[VehicleTypes]\n0=TANK\n1=JEEP\n[Houses]\n0=GDI\n1=Nod\n[JEEP]\nROT=1\n[Sides]\n0=GDI\n1=Nod\n"
    mod, side = mod_from_text(rules), ObjectId(Kind.SIDE, "1")
    assert text_of(delete(mod, side).mod) == rules.removesuffix("1=Nod\n")
    outcome = rename(mod, side, "Evil")
    assert (text_of(outcome.mod), outcome.left_alone) == (rules.removesuffix("1=Nod\n") + "Evil=Nod\n", ())


def test_a_list_in_a_key_that_takes_one_name_in_tiberian_sun_is_followed():
    mod, depot = mod_from_text(YURI, engine="ra2"), ObjectId(Kind.BUILDING, "NADEPT")
    assert "RepairBay=GADEPT,NEW\n" in text_of(rename(mod, depot, "NEW").mod)
    assert "RepairBay=GADEPT\n" in text_of(delete(mod, depot).mod)


@pytest.mark.parametrize(
    ("kind", "name", "line"),
    [
        (Kind.SUPERWEAPON, "Drop", "SuperWeapons=Drop"),
        (Kind.AIRCRAFT, "ORCA", "FreeUnit=ORCA"),
        (Kind.VEHICLE, "APCW", "WaterImage=APCW"),
        (Kind.INFANTRY, "ALL", "SW.AffectsHouse=all"),
    ],
)
def test_a_line_that_may_mean_the_object_stays_and_is_warned_of(kind, name, line):
    mod, object_id = mod_from_text(YURI, engine="retail"), ObjectId(kind, name)
    for outcome in (rename(mod, object_id, "NEW"), delete(mod, object_id)):
        assert line in text_of(outcome.mod)
        assert [str(left).endswith(line) for left in outcome.left_alone if left.doubtful] == [True]
        assert line.partition("=")[0] in " ".join(outcome.warnings)


def test_a_replacement_goes_into_a_guess_only_when_it_is_confirmed():
    mod, boat = mod_from_text(YURI, engine="retail"), ObjectId(Kind.VEHICLE, "APCW")
    confirmed = {("rules.ini", "APC", "WaterImage")}
    assert "WaterImage=APCW\n" in text_of(delete(mod, boat, "APC").mod)
    assert "WaterImage=APC\n" in text_of(delete(mod, boat, "APC", guesses=confirmed).mod)
    assert "WaterImage" not in text_of(delete(mod, boat, guesses=confirmed).mod)


def test_a_voxel_turret_names_a_file_and_not_the_animation():
    rules = "[Animations]\n0=TUR\n[BuildingTypes]\n0=A\n1=B\n[A]\nTurretAnim=TUR\n"
    rules += "[B]\nTurretAnim=TUR\nTurretAnimIsVoxel=yes\n"
    result = rename(mod_from_text(rules), ObjectId(Kind.ANIM, "TUR"), "NEW").mod
    assert "[A]\nTurretAnim=NEW\n[B]\nTurretAnim=TUR\n" in text_of(result)


def test_in_a_map_only_the_place_of_a_type_is_followed():
    placed = "[Infantry]\n0=GDI,GUARD,256,4,5,0,Guard\n[SW]\nSW.Mission=guard\n"
    mod = mod_from_text("[InfantryTypes]\n0=GUARD\n", map=placed)
    result = rename(mod, ObjectId(Kind.INFANTRY, "GUARD"), "NEW").mod
    assert text_of(result, "test.map") == placed.replace("GUARD", "NEW")


def test_a_name_that_was_waiting_for_the_new_id_is_warned_of():
    mod = mod_from_text("[BuildingTypes]\n0=A\n1=B\n[A]\nCost=1\n[B]\nPrerequisite=NEW\n")
    assert "B's Prerequisite" in rename(mod, ObjectId(Kind.BUILDING, "A"), "NEW").warnings[0]


@pytest.mark.parametrize("object_id", [ObjectId(Kind.WEAPON, "A,B"), ObjectId(Kind.ANIM, " B")])
def test_a_type_that_only_a_stray_comma_or_space_makes_is_refused(object_id):
    mod = mod_from_text("[VehicleTypes]\n0=TANK\n[TANK]\nPrimary=A,B\nExplosion=A, B\n")
    with pytest.raises(Refusal, match="Correct that value"):
        rename(mod, object_id, "NEW")


def test_a_section_that_takes_any_key_lends_its_meaning_to_no_other():
    rules = "[BuildingTypes]\n0=HUT\n[HUT]\nImage=HUT\nName=HUT\n[GenericPrerequisites]\nHOMES=HUT\n"
    result = rename(mod_from_text(rules, engine="ares"), ObjectId(Kind.BUILDING, "HUT"), "NEW").mod
    assert text_of(result).endswith("[NEW]\nImage=HUT\nName=HUT\n[GenericPrerequisites]\nHOMES=NEW\n")


def test_a_laser_trail_keeps_its_entry_in_art():
    mod = mod_from_text("", "[LaserTrailTypes]\n0=Red\n[Red]\nThickness=2\n", "phobos")
    assert rename(mod, ObjectId(Kind.LASER_TRAIL, "Red"), "Blue").mod.names(Kind.LASER_TRAIL) == ["Blue"]
