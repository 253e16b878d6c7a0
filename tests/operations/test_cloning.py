import pytest

from editor.errors import Refusal
from editor.folders import SAMPLE_MOD
from editor.mod.records import ObjectId
from editor.operations.children import children_of, suggest_children
from editor.operations.cloning import clone, make_own_copy
from editor.operations.renaming import rename
from editor.schema.kinds import Kind
from editor.storage.opening import open_mod
from tests.mods import mod_from_text, text_of
from tests.operations.comparing import changes, values_of

TANK, GUN = ObjectId(Kind.VEHICLE, "TANK"), ObjectId(Kind.WEAPON, "Gun")
LISTED = "[VehicleTypes]\n0=TANK\n\n"


def test_a_clone_stands_below_its_original_with_its_comments_and_art():
    mod = mod_from_text(LISTED + "; big\n[TANK] ;h\nCost = 5 ;why\n;Old=1\n\n; next\n[X]\nA=1\n")
    assert text_of(clone(mod, TANK, "NEW").mod) == (
        "[VehicleTypes]\n0=TANK\n1=NEW\n\n; big\n[TANK] ;h\nCost = 5 ;why\n;Old=1\n\n"
        "; big\n[NEW] ;h\nCost = 5 ;why\nImage=TANK\n;Old=1\n\n; next\n[X]\nA=1\n"
    )


def test_a_layer_that_is_switched_off_gets_its_copy_too():
    mod = mod_from_text(LISTED + "[TANK]\nCost=5\n", firestorm="[TANK]\nCost=9\nImage=FS\n")
    result = clone(mod.with_options(mod.options._replace(firestorm=False)), TANK, "NEW").mod
    assert (result.object(Kind.VEHICLE, "NEW")["Cost"], result.object(Kind.VEHICLE, "NEW").image) == (5, "TANK")
    with_firestorm = result.with_options(mod.options).object(Kind.VEHICLE, "NEW")
    assert (with_firestorm["Cost"], with_firestorm.image) == (9, "FS")


def test_a_type_of_a_later_layer_does_not_gain_a_section_that_it_never_read():
    mod = mod_from_text("[TANK]\nCost=5\n", firestorm=LISTED + "[TANK]\nSight=2\n")
    result = clone(mod, TANK, "NEW").mod
    assert text_of(result) == text_of(mod)
    assert values_of(result.object(Kind.VEHICLE, "NEW")) == values_of(mod.get(TANK))


def test_a_weapon_with_no_list_is_put_where_the_game_first_meets_it():
    rules = "[VehicleTypes]\n0=TANK\n1=JEEP\n[JEEP]\nPrimary=Gun\n[TANK]\nCost=1\n[Gun]\nDamage=7 ;low\nROF=3\n"
    mod = mod_from_text(rules, engine="retail", firestorm="[TANK]\nPrimary=Gun\n[Gun]\nROF=9\n")
    result = make_own_copy(mod, TANK, "Primary", "Gun", "Own").mod
    assert values_of(result.get(TANK).follow("Primary")) == values_of(mod.get(GUN))
    assert text_of(result) == rules
    assert "[Own]\nDamage=7 ;low\nROF=9\n" in text_of(result, "firestrm.ini")


def test_an_own_copy_changes_one_item_of_one_user():
    mod = open_mod(SAMPLE_MOD)
    outcome = make_own_copy(mod, TANK, "DebrisTypes", "WHEEL", "MINE")
    assert changes(mod, outcome.mod) == {("TANK", "DebrisTypes"): ("('PLATE', 'WHEEL')", "('PLATE', 'MINE')")}
    assert outcome.id == (Kind.VOXEL_ANIM, "MINE")


def test_a_bomblet_cannot_be_copied_where_the_game_would_never_read_it():
    rules = (
        LISTED
        + "[TANK]\nPrimary=Gun\nSecondary=Small\n[Gun]\nProjectile=P\n[P]\nAirburstWeapon=Small\n[Small]\nROF=1\n"
    )
    mod = mod_from_text(rules, engine="retail")
    assert "Small" not in [child.id.name for child in children_of(mod.get(GUN))]
    with pytest.raises(Refusal, match="too late"):
        make_own_copy(mod, ObjectId(Kind.PROJECTILE, "P"), "AirburstWeapon", "Small", "Own")


def test_an_inherited_reference_is_pointed_at_the_copied_child():
    rules = LISTED + "[Base]\nPrimary=Gun\nCost=4\n[TANK]\n$Inherits=Base\n[Gun]\nDamage=3\n"
    mod = mod_from_text(rules, engine="vinifera")
    result = clone(mod, TANK, "NEW", {GUN: "Gun2"}).mod
    copy = result.object(Kind.VEHICLE, "NEW")
    assert (copy["Primary"], copy["Cost"], copy.follow("Primary")["Damage"]) == ("Gun2", 4, 3)
    assert result.get(TANK)["Primary"] == "Gun"


@pytest.mark.parametrize("engine", ["retail", "opents"])
def test_of_repeats_the_copy_has_the_one_that_wins(engine):
    mod = mod_from_text(LISTED + "[TANK]\nCost=1 ;one\nSight=2\nCost=3\n[TANK]\nROT=4\nROT=5\n", engine=engine)
    assert values_of(clone(mod, TANK, "NEW").mod.object(Kind.VEHICLE, "NEW")) == values_of(mod.get(TANK))


@pytest.mark.parametrize("own_art", [False, True])
def test_a_building_keeps_what_it_reads_by_its_own_id(own_art):
    art = "[HUT]\nFoundation=3x3\nSpecialAnimZAdjust=-5\n[PIC]\nFoundation=2x2\nHeight=4\n"
    mod = mod_from_text("[BuildingTypes]\n0=HUT\n[HUT]\nImage=PIC\n", art)
    outcome = clone(mod, ObjectId(Kind.BUILDING, "HUT"), "NEW", {ObjectId(Kind.ART, "PIC"): "NEW"} if own_art else {})
    copy = outcome.mod.get(outcome.id)
    assert (copy["Foundation"], copy["SpecialAnimZAdjust"], copy["Height"]) == ("3x3", -5, 4)
    assert not outcome.warnings


def test_a_vehicle_with_art_of_its_own_needs_files_of_that_name():
    mod = open_mod(SAMPLE_MOD)
    outcome = clone(mod, TANK, "NEW", suggest_children(mod.get(TANK), "NEW", [Kind.ART]))
    assert outcome.mod.get(outcome.id).image == "NEW"
    assert outcome.mod.art.section("NEW") == mod.art.section("TANK")
    assert "NEW.VXL" in outcome.warnings[0]


def test_a_cloned_house_joins_its_side():
    mod = open_mod(SAMPLE_MOD)
    assert "Nod=Nod,Cabal\r\n" in text_of(clone(mod, ObjectId(Kind.HOUSE, "Nod"), "Cabal").mod)


def test_types_of_a_later_layer_are_said_to_move():
    mod = mod_from_text(LISTED + "[TANK]\nCost=1\n", firestorm="[VehicleTypes]\n0=LATE\n")
    assert "renumbered: 1 vehicle from LATE on" in clone(mod, TANK, "NEW").warnings[0]


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("", "Type an ID"),
        ("tank", "already"),
        ("CANNON", "already"),
        ("general", "already"),
        ("A,B", "comma"),
        ("A B", "space"),
        ("A]", "cannot hold"),
        ("Танк", "encodings"),
        ("None", "meaning"),
        ("Weapons", "meaning"),
        ("X" * 25, "only 24"),
    ],
)
def test_an_unfit_id_is_refused(name, reason):
    with pytest.raises(Refusal, match=reason):
        clone(open_mod(SAMPLE_MOD), TANK, name)


def test_a_particle_system_has_a_shorter_limit():
    with pytest.raises(Refusal, match="only 19"):
        clone(open_mod(SAMPLE_MOD), ObjectId(Kind.PARTICLE_SYSTEM, "RailTrail"), "X" * 20)


def test_a_clone_written_to_the_last_layer_renumbers_nothing():
    rules = "[VehicleTypes]\n0=TANK\n[TANK]\nCost=1 ;cheap\nSight=2\n"
    mod = mod_from_text(rules, firestorm="[VehicleTypes]\n0=JEEP\n[TANK]\nSight=3\n")
    outcome = clone(mod, ObjectId(Kind.VEHICLE, "TANK"), "COPY", file="firestrm.ini")
    vehicles = outcome.mod.objects(Kind.VEHICLE)
    assert ([obj.name for obj in vehicles], outcome.warnings) == (["TANK", "JEEP", "COPY"], ())
    assert (vehicles[-1]["Cost"], vehicles[-1]["Sight"], text_of(outcome.mod)) == (1, 3, rules)
    assert "Cost=1 ;cheap" in text_of(outcome.mod, "firestrm.ini")


def test_art_that_stays_shared_is_said_to():
    mod = mod_from_text("[VehicleTypes]\n0=HVR\n[HVR]\nCost=1\n", "[HVR]\nCameo=ICON\n")
    hover = ObjectId(Kind.VEHICLE, "HVR")
    sentence = "NEW and HVR share the art section [HVR]. An edit there (Cameo) changes both."
    assert sentence in clone(mod, hover, "NEW").summary
    assert "share" not in " ".join(clone(mod, hover, "NEW", {ObjectId(Kind.ART, "HVR"): "NEW"}).summary)


def test_a_new_header_never_makes_the_retail_game_read_another_repeat():
    rules = "[VehicleTypes]\n0=TANK\n1=JEEP\n[TANK]\nCost=1\n[JEEP]\nCost=2\n[JEEP]\nCost=3\n"
    mod, guarded = mod_from_text(rules, engine="retail"), 0
    for name in ("A", "BB", "CCC", "DDDD", "E1", "F22", "G333", "HHHHH"):
        outcome = clone(mod, ObjectId(Kind.VEHICLE, "TANK"), name)
        assert changes(mod, outcome.mod) == {}
        assert outcome.mod.object(Kind.VEHICLE, "JEEP")["Cost"] == mod.object(Kind.VEHICLE, "JEEP")["Cost"]
        assert (";[JEEP]" in text_of(outcome.mod)) == ("Comments out" in " ".join(outcome.summary))
        guarded += ";[JEEP]" in text_of(outcome.mod)
    assert guarded


def test_a_copy_that_undeploys_into_its_original_says_so():
    rules = "[VehicleTypes]\n0=TICK\n[BuildingTypes]\n0=DUG\n[TICK]\nDeploysInto=DUG\n[DUG]\nUndeploysInto=TICK\n"
    (warning,) = clone(mod_from_text(rules), ObjectId(Kind.VEHICLE, "TICK"), "FLEA").warnings
    assert warning.startswith("FLEA keeps DeploysInto=DUG, which turns back into TICK.")


@pytest.mark.parametrize("operation", [clone, rename])
@pytest.mark.parametrize(("engine", "warns"), [("vinifera", True), ("opents", False)])
def test_a_new_sound_id_is_silent_where_sounds_may_be_ignored(operation, engine, warns):
    mod = mod_from_text("[General]\nName=X\n", engine=engine, sound="[SoundList]\n0=BOOM\n")
    warnings = operation(mod, ObjectId(Kind.SOUND, "BOOM"), "BANG").warnings
    assert any("Copy the sample BOOM as BANG" in text for text in warnings) == warns
