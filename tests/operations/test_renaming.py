import pytest

from editor.errors import Refusal
from editor.mod.records import ObjectId
from editor.operations.renaming import rename
from editor.schema.kinds import Kind
from tests.mods import mod_from_text, text_of
from tests.operations.comparing import changes

TANK, GUN, BOOM = ObjectId(Kind.VEHICLE, "TANK"), ObjectId(Kind.WEAPON, "Gun"), ObjectId(Kind.ANIM, "BOOM")
LISTED = "[VehicleTypes]\n0=TANK\n"


def test_every_mention_follows_in_any_case_and_layer_and_nothing_else_moves():
    rules = LISTED + "[TANK]\nPrimary = Gun ;a Gun\nElite=GUN\nName=Gun\n[Gun] ;h\nROF=1\n[Unused]\nPrimary=gun\n"
    mod = mod_from_text(rules, firestorm="[TANK]\nPrimary=Other\nSecondary=Gun\n[Gun]\nROF=2\n")
    outcome = rename(mod.with_options(mod.options._replace(firestorm=False)), GUN, "Big")
    assert text_of(outcome.mod) == (
        LISTED + "[TANK]\nPrimary = Big ;a Gun\nElite=Big\nName=Gun\n[Big] ;h\nROF=1\n[Unused]\nPrimary=Big\n"
    )
    assert text_of(outcome.mod, "firestrm.ini") == "[TANK]\nPrimary=Other\nSecondary=Big\n[Big]\nROF=2\n"
    assert outcome.warnings == ()


def test_an_animation_is_renamed_in_lists_art_and_crates_and_keeps_its_file():
    rules = "[Animations]\n0=BOOM\n1=B\n[Powerups]\nArmor=3,boom,2.0\n" + LISTED + "[TANK]\nExplosion=b,boom,,BOOM2\n"
    result = rename(mod_from_text(rules, "[BOOM]\nNewTheater=yes\n[B]\nNext=BOOM\nImage=BOOM\n"), BOOM, "BANG").mod
    assert text_of(result) == rules.replace("=BOOM\n", "=BANG\n").replace("boom", "BANG")
    assert text_of(result, "art.ini") == (
        "[BANG]\nNewTheater=yes\nImage=BOOM\n\n[BOOM]\nNewTheater=yes\n\n[B]\nNext=BANG\nImage=BOOM\n"
    )


def test_a_namesake_of_another_kind_keeps_its_id_and_its_section():
    mod = mod_from_text(LISTED + "[TANK]\nPrimary=Gun\n[Gun]\nDamage=4\nWarhead=Gun\nSpread=2\n")
    result = rename(mod, GUN, "Big").mod
    weapon = result.get(TANK).follow("Primary")
    assert (weapon.name, weapon["Damage"], weapon["Warhead"], weapon.follow("Warhead")["Spread"]) == (
        "Big",
        4,
        "Gun",
        2,
    )


def test_a_house_and_its_side_are_renamed_apart():
    rules = "[Houses]\n0=GDI\n[Sides]\nGDI = GDI,Nod\n[GDI]\nSide=GDI\n" + LISTED + "[TANK]\nOwner=gdi\n"
    mod = mod_from_text(rules)
    house = text_of(rename(mod, ObjectId(Kind.HOUSE, "GDI"), "UN").mod)
    assert all(part in house for part in ("0=UN\n", "GDI = UN,Nod\n", "[UN]\nSide=GDI\n", "Owner=UN\n"))
    side = text_of(rename(mod, ObjectId(Kind.SIDE, "GDI"), "UN").mod)
    assert all(part in side for part in ("0=GDI\n", "UN = GDI,Nod\n", "[GDI]\nSide=UN\n", "Owner=gdi\n"))


@pytest.mark.parametrize(
    ("engine", "heir"), [("vinifera", "[JEEP]\n$Inherits=X, TANK\n"), ("ra2", "[JEEP]:[TANK]\nROT=1\n")]
)
def test_heirs_follow_and_keep_their_own_art(engine, heir):
    mod = mod_from_text(LISTED + "1=JEEP\n[TANK]\nCost=5\n" + heir, engine=engine)
    result = rename(mod, TANK, "NEW").mod
    assert changes(mod, result) == {}
    assert result.object(Kind.VEHICLE, "JEEP")["Cost"] == 5
    assert result.object(Kind.VEHICLE, "NEW").image == "TANK"


def test_a_template_gains_no_image():
    rules = LISTED + "[Base]\nCrusher=yes\nPrimary=Gun\n[TANK]\n$Inherits=Base\n"
    mod = mod_from_text(rules, engine="vinifera")
    assert text_of(rename(mod, ObjectId(Kind.VEHICLE, "Base"), "Root").mod) == rules.replace("Base", "Root")


def test_the_open_map_follows():
    placed = "[Units]\n0=GDI,TANK,256,4,5\n[0A]\nName=TANK\n0=3,TANK\n"
    result = rename(mod_from_text(LISTED + "[TANK]\nCost=1\n", map=placed), TANK, "NEW").mod
    assert text_of(result, "test.map") == placed.replace(",TANK", ",NEW")


def test_a_guess_follows_only_where_it_is_confirmed():
    mod = mod_from_text(LISTED + "[TANK]\nPrimary=Gun\nEliteSecondary=Gun\nTurretImage=Gun\n[Gun]\nROF=1\n")
    assert "EliteSecondary=Gun\nTurretImage=Gun\n" in text_of(rename(mod, GUN, "Big").mod)
    outcome = rename(mod, GUN, "Big", guesses={("rules.ini", "TANK", "EliteSecondary")})
    assert "EliteSecondary=Big\nTurretImage=Gun\n" in text_of(outcome.mod)
    assert [str(line) for line in outcome.left_alone] == ["rules.ini:6: [TANK] TurretImage=Gun"]
    assert "[TANK] TurretImage" in outcome.warnings[0]


def test_a_prerequisite_group_is_not_a_building():
    mod = mod_from_text("[BuildingTypes]\n0=RADAR\n[RADAR]\nCost=1\n" + LISTED + "[TANK]\nPrerequisite=RADAR\n")
    assert "Prerequisite=RADAR" in text_of(rename(mod, ObjectId(Kind.BUILDING, "RADAR"), "DISH").mod)


def test_only_the_letter_case_may_change():
    mod = mod_from_text(LISTED + "[TANK]\nPrimary=Gun\n[Gun]\nROF=6\n")
    assert rename(mod, GUN, "GUN").mod.get(TANK).follow("Primary")["ROF"] == 6


def test_a_name_that_the_game_would_cut_is_refused():
    mod = mod_from_text("[Animations]\n0=BOOM\n[BuildingTypes]\n0=HUT\n[HUT]\nCost=1\n", "[HUT]\nActiveAnim=BOOM\n")
    with pytest.raises(Refusal, match="15 characters"):
        rename(mod, BOOM, "X" * 16)
    crowded = mod_from_text(LISTED + "[TANK]\nExplosion=" + "BOOM," * 24 + "\n", engine="retail")
    with pytest.raises(Refusal, match="127 characters"):
        rename(crowded, BOOM, "BOOMER")


def test_an_id_that_the_game_treats_specially_keeps_its_values():
    mod = mod_from_text("[InfantryTypes]\n0=E2\n[E2]\nCost=1\n")
    assert "Explodes=yes" in text_of(rename(mod, ObjectId(Kind.INFANTRY, "E2"), "THROWER").mod)
    other = mod_from_text("[InfantryTypes]\n0=E1\n[E1]\nCost=1\n")
    assert "Explodes" in rename(other, ObjectId(Kind.INFANTRY, "E1"), "E2").warnings[0]


@pytest.mark.parametrize("name", ["A", "BB", "CCC", "DDDD"])
def test_the_same_repeats_win_in_the_retail_game(name):
    mod = mod_from_text(LISTED + "[TANK]\nCost=1\nROT=2\nCost=3\n[TANK]\nSight=4\nSight=5\n", engine="retail")
    assert changes(mod, rename(mod, TANK, name).mod, "TANK", name) == {}


def test_the_lists_of_red_alert_follow():
    mod = mod_from_text("[WeaponTypes]\n0=Gun\n[Gun]\nROF=1\n", engine="ra2")
    assert text_of(rename(mod, GUN, "Big").mod) == "[WeaponTypes]\n0=Big\n[Big]\nROF=1\n"
