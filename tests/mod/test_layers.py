"""Which value wins, and which file an edit goes to."""

import random

import pytest

from editor.games.detection import ENGINES
from editor.ini.digest import digest_of
from editor.ini.sections import read_section
from editor.mod.editing import hidden_by, set_value, writable_files
from editor.mod.records import ObjectId
from editor.schema.homes import Home
from editor.schema.keys import ValueType
from editor.schema.kinds import Kind
from editor.storage.opening import open_mod
from tests.mods import mod_from_text, text_of

TANK, BLAST = ObjectId(Kind.VEHICLE, "TANK"), ObjectId(Kind.WARHEAD, "Blast")
RULES = "[VehicleTypes]\n0=TANK\n[Warheads]\n0=Blast\n[TANK]\nCost=100\nSight=3\n[Blast]\nVerses=10%,20%,30%,40%,50%\n"


def test_a_later_layer_wins_and_names_what_it_overrides():
    setting = mod_from_text(RULES, firestorm="\n[TANK]\nCost=200 ;dearer\n").get(TANK).setting("Cost")
    assert (setting.value, setting.source.comment) == (200, "dearer")
    assert [(line.file, line.line, line.text) for line in setting.lines] == [
        ("firestrm.ini", 3, "200"),
        ("rules.ini", 6, "100"),
    ]


def test_firestorm_can_be_switched_off():
    mod = mod_from_text(RULES, "[TANK]\nCameo=A\n", firestorm="[TANK]\nCost=200\n", artfs="[TANK]\nCameo=B\n")
    tank = mod.with_options(mod.options._replace(firestorm=False)).get(TANK)
    assert (mod.get(TANK)["Cameo"], tank["Cameo"], tank["Cost"]) == ("B", "A", 100)


def test_only_some_engines_read_the_multiplayer_rules():
    costs = [
        mod_from_text(RULES, engine=engine, mplayer="[TANK]\nCost=7\n").get(TANK)["Cost"] for engine in ENGINES[:4]
    ]
    assert costs == [100, 100, 7, 7]


def test_a_type_never_sees_a_layer_from_before_it_existed():
    mod = mod_from_text("[TANK]\nCost=100\nSight=3\n", firestorm="[VehicleTypes]\n0=TANK\n[TANK]\nSight=5\n")
    assert (mod.get(TANK)["Cost"], mod.get(TANK)["Sight"]) == (0, 5)
    assert "does not exist yet" in hidden_by(mod.get(TANK), mod.get(TANK).key("Cost"), "rules.ini")
    assert set_value(mod, TANK, "Cost", "9").get(TANK)["Cost"] == 9


def test_an_edit_can_be_sent_to_a_sound_file():
    assert "sound.ini" in writable_files(mod_from_text(RULES, sound="[SoundList]\n0=BOOM\n"))


def test_a_map_cannot_change_art():
    mod = mod_from_text("[Animations]\n0=PUFF\n", "[PUFF]\nLoopCount=2\n", map="[PUFF]\nLoopCount=9\n")
    assert mod.object(Kind.ANIM, "PUFF")["LoopCount"] == 2


def test_a_maps_gravity_leaves_the_speed_of_a_shell_alone():
    rules = "[AudioVisual]\nGravity=6\n[Weapons]\n0=Gun\n[Gun]\nRange=6.75\nSpeed=5\nProjectile=Shell\n"
    assert mod_from_text(rules, map="[AudioVisual]\nGravity=1\n").object(Kind.WEAPON, "Gun")["Speed"] == 111


def test_an_edit_goes_where_the_value_wins_and_a_new_key_where_the_object_is_defined():
    mod = mod_from_text(RULES, firestorm="[TANK]\nCost=200\n")
    mod = set_value(set_value(mod, TANK, "Cost", "300"), TANK, "Strength", "50")
    assert text_of(mod, "firestrm.ini") == "[TANK]\nCost=300\n"
    assert text_of(mod) == RULES.replace("Sight=3\n", "Sight=3\nStrength=50\n")
    assert set_value(mod, TANK, "Cost", "").get(TANK)["Cost"] == 100
    assert "firestrm.ini sets Cost too" in hidden_by(mod.get(TANK), mod.get(TANK).key("Cost"), "rules.ini")


def test_opening_a_section_in_a_later_layer_carries_the_keys_that_would_reset():
    mod = set_value(mod_from_text(RULES, firestorm=";fs\n"), BLAST, "Spread", "4", "firestrm.ini")
    assert text_of(mod, "firestrm.ini") == ";fs\n\n[Blast]\nVerses=10%,20%,30%,40%,50%\nSpread=4\n"


def test_a_key_that_a_later_layer_resets_is_written_to_that_layer():
    mod = mod_from_text(RULES, firestorm="[Blast]\nSpread=4\n")
    assert mod.get(BLAST)["Verses"] == (1,) * 5
    assert "which resets it" in hidden_by(mod.get(BLAST), mod.get(BLAST).key("Verses"), "rules.ini")
    assert set_value(mod, BLAST, "Verses", "50%,50%,50%,50%,50%").get(BLAST)["Verses"] == (0.5,) * 5


def test_an_art_key_goes_to_the_section_of_the_image():
    mod = mod_from_text(RULES.replace("Sight=3", "Image=HULL"), "[HULL]\nVoxel=yes\n")
    assert text_of(set_value(mod, TANK, "Cameo", "ICON"), "art.ini") == "[HULL]\nVoxel=yes\nCameo=ICON\n"


def test_typed_text_is_written_as_the_game_must_see_it():
    mod = set_value(set_value(mod_from_text(RULES), BLAST, "ProneDamage", "0,75"), BLAST, "AnimList", "A, B")
    assert text_of(mod).endswith("ProneDamage=0.75\nAnimList=A,B\n")


def test_an_edited_language_file_gets_a_new_digest():
    mod = mod_from_text(RULES, langrule="[TANK]\nName=Char\n\n[Digest]\n1=old\n")
    document = set_value(mod, TANK, "Name", "Blindé").documents["langrule.ini"]
    assert read_section(document, "Digest") == {"1": digest_of(document)}


def test_an_inherited_value_names_its_parent_and_is_overridden_in_the_child():
    rules = (
        "[VehicleTypes]\n0=TANK\n[P]\n$Inherits=G\n[G]\nCost=1\n$Inherits=TANK\n[Q]\nCost=2\n[TANK]\n$Inherits=P,Q\n"
    )
    mod = mod_from_text(rules, engine="vinifera")
    setting = mod.get(TANK).setting("Cost")
    assert (setting.value, setting.source.section) == (1, "G")
    assert text_of(set_value(mod, TANK, "Cost", "5")) == rules + "Cost=5\n"


@pytest.mark.parametrize(("engine", "link"), [("vinifera", "[{}]\n$Inherits={}\n"), ("ares", "[{}]:[{}]\n")])
def test_an_heir_follows_its_ancestors_through_any_edits(engine, link):
    rules = "[VehicleTypes]\n0=TANK\n[G]\nCost=1\n[X]\nCost=1\n" + link.format("P", "G") + link.format("TANK", "P")
    mod, costs = mod_from_text(rules, engine=engine), []
    for section, text in [("X", "2"), ("X", "3"), ("G", "4"), ("X", "5"), ("P", "6")]:
        mod = set_value(mod, ObjectId(Kind.OTHER, section), "Cost", text)
        costs.append(mod.get(TANK)["Cost"])
    assert costs == [1, 1, 4, 4, 6]


def test_ares_lists_and_parents():
    mod = mod_from_text("[VehicleTypes]\n+=A\n+=TANK\n[A]\nCost=5\n[TANK]:[A]\nSight=1\n", engine="ra2")
    assert ([obj.name for obj in mod.objects(Kind.VEHICLE)], mod.get(TANK)["Cost"]) == (["A", "TANK"], 5)


def test_an_unused_section_gets_the_kind_that_its_keys_suggest():
    (gun,) = mod_from_text("[Gun]\nDamage=5\nROF=9\nRange=2\n").strays(Kind.WEAPON)
    assert (gun.stray, gun["Range"]) == (True, 512)


def test_users_are_those_whose_winning_value_names_the_object():
    rules = "[VehicleTypes]\n0=TANK\n1=JEEP\n[TANK]\nPrimary=Gun\n[JEEP]\nPrimary=gun\n"
    mod = mod_from_text(rules, firestorm="[TANK]\nPrimary=Other\n")
    assert [(user.name, key.name) for user, key in mod.users(mod.object(Kind.WEAPON, "Gun"))] == [("JEEP", "Primary")]


def effective_values(mod, name):
    objects = [obj for kind in Kind if (obj := mod.type((kind,), name)) and obj.name == name]
    return {(obj.id, key.name, key.home): obj.as_read(key) for obj in objects for key in obj.keys}


@pytest.mark.parametrize("folder", ["stock-ts", "cncnet-ts", "ti-globotech", "dta-russian", "yr-ares"])
def test_on_real_mods_an_edit_changes_exactly_one_value(corpus, folder):
    mod, chance = open_mod(corpus / folder), random.Random(1)
    kinds = (Kind.VEHICLE, Kind.BUILDING, Kind.WARHEAD, Kind.PARTICLE, Kind.PARTICLE_SYSTEM, Kind.VOXEL_ANIM)
    for kind in kinds:
        for obj in chance.sample([obj for obj in mod.objects(kind) if obj.has_section], 4):
            followed = {key.default[1:] for key in obj.keys}
            key = chance.choice(
                [key for key in obj.keys.of_home(Home.RULES) if key.type is ValueType.INT and key.name not in followed]
            )
            before = effective_values(mod, obj.name)
            for file in (None, *writable_files(mod)):
                if not hidden_by(obj, key, file):
                    after = effective_values(set_value(mod, obj.id, key, "4321", file), obj.name)
                    assert {place[1] for place in before if before[place] != after[place]} == {key.name}
                    assert after[obj.id, key.name, key.home] == 4321


def test_a_key_that_is_no_reference_leads_nowhere():
    tank = mod_from_text(RULES).get(TANK)
    assert [tank.follow(key) for key in ("Cost", "Selectable", "DamageSmokeOffset", "Name")] == [None] * 4


def test_a_tiberium_with_the_number_of_a_filled_slot_is_never_made():
    mod = mod_from_text("[Tiberiums]\n0=A\n5=B\n1=C\n", firestorm="[Tiberiums]\n00=D\n5=E\n")
    assert mod.names(Kind.TIBERIUM) == ["A", "B", "E"]


def test_a_house_keeps_a_side_that_no_list_has():
    mod = mod_from_text("[Houses]\n0=H\n[H]\nSide=Mine\n")
    assert mod.object(Kind.HOUSE, "H")["Side"] == "Mine"
