"""Sounds, theater types and tile sets: the objects that live in files of their own."""

import pytest

from editor.errors import Refusal
from editor.mod.counterparts import counterpart
from editor.mod.editing import set_value
from editor.mod.lookup import find_key
from editor.mod.records import ObjectId
from editor.operations.cloning import clone
from editor.operations.creating import new_object
from editor.operations.deleting import delete
from editor.operations.renaming import rename
from editor.schema.kinds import Kind
from editor.storage.opening import open_mod
from editor.text.places import Place
from editor.text.words import word_at
from tests.mods import mod_from_text, text_of

BOOM = ObjectId(Kind.SOUND, "BOOM")
RULES = "[VehicleTypes]\n0=TANK\n[TANK]\nPrimary=BOOM\nVoiceMove=PING,boom\n[BOOM]\nReport=BOOM\nAnim=FLASH\nRange=3\n"
ART = "[FLASH]\nReport=BOOM\n[UNUSED]\nReport=BOOM\n"
SOUNDS = "[SoundList]\n0=BOOM\n1=PING\n[BOOM]\nPriority=7\n"


def noisy(engine="retail", sound=SOUNDS, **more):
    """A weapon has the ID of the sound BOOM."""
    return mod_from_text(RULES, ART, engine, sound=sound, **more)


@pytest.fixture
def theaters(tmp_path):
    files = {
        "rules.ini": "[SmudgeTypes]\n0=CR1\n",
        "theaters.ini": "[TheaterTypes]\n0=DESERT\n[DESERT]\nRoot=DES\nIsArctic=yes\n",
        "temperat.ini": "[TileSet0001]\nSetName=Grass\n",
        "des.ini": "[General]\nA=1\n[TileSet0001]\nSetName=Sand\nAllowedSmudges=CR1\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    return open_mod(tmp_path, "vinifera")


def test_a_sound_knows_its_users_in_rules_and_art():
    mod = noisy()
    users = {(user.name, key.name) for user, key in mod.users(mod.get(BOOM))}
    assert users == {("TANK", "VoiceMove"), ("BOOM", "Report"), ("FLASH", "Report")}


def test_a_key_goes_to_the_object_that_knows_it():
    mod = noisy()
    assert [find_key(mod, "BOOM", key)[0].kind for key in ("Range", "Priority")] == [Kind.WEAPON, Kind.SOUND]
    assert text_of(set_value(mod, BOOM, "Priority", "9"), "sound.ini") == SOUNDS.replace("7", "9")
    assert word_at(mod, "rules.ini", "BOOM", "Report=BOOM", 8).place == Place("sound.ini", "BOOM")


def test_an_unknown_key_does_not_cross_between_a_sound_and_a_weapon():
    mod = noisy()
    sound, weapon = mod.get(BOOM), mod.object(Kind.WEAPON, "BOOM")
    assert (counterpart(sound, weapon.key("Odd")), counterpart(weapon, sound.key("Odd"))) == (None, None)


def test_a_sound_falls_back_on_the_defaults_section():
    mod = noisy("yr", SOUNDS + "[Defaults]\nLimit=3\n")
    assert set_value(mod, ObjectId(Kind.SOUND_DEFAULTS, "Defaults"), "Limit", "4").get(BOOM)["Limit"] == 4


def test_renaming_a_sound_leaves_a_weapon_of_that_id_alone():
    outcome = rename(noisy(), BOOM, "BANG")
    assert text_of(outcome.mod) == RULES.replace("boom", "BANG").replace("Report=BOOM", "Report=BANG")
    assert text_of(outcome.mod, "art.ini") == ART.replace("BOOM", "BANG")
    assert text_of(outcome.mod, "sound.ini") == SOUNDS.replace("BOOM", "BANG")
    assert "Copy the sample BOOM as BANG" in outcome.warnings[0]
    assert text_of(rename(noisy(), ObjectId(Kind.WEAPON, "BOOM"), "Gun").mod, "sound.ini") == SOUNDS


@pytest.mark.parametrize("operation", [rename, clone])
@pytest.mark.parametrize("old", ["BOOM", "PING"])
def test_a_sound_keeps_its_sample_where_the_engine_can_name_one(operation, old):
    outcome = operation(noisy("opents"), ObjectId(Kind.SOUND, old), "BANG")
    assert (outcome.mod.get(outcome.id).text("Sounds"), outcome.warnings) == (old, ())


@pytest.mark.parametrize("operation", [rename, clone])
def test_naming_the_same_sample_is_not_reported_as_a_change(operation):
    mod = noisy("vinifera")
    outcome = operation(mod, BOOM, "BANG")
    assert outcome.mod.get(outcome.id)["Sounds"] == mod.get(BOOM)["Sounds"] == ("BOOM",)
    assert not [warning for warning in outcome.warnings if "specially" in warning]


def test_a_sound_with_no_section_is_renamed_in_a_mod_that_has_only_the_expansions_list():
    mod = mod_from_text(RULES, ART, "opents", sound01=SOUNDS)
    renamed = rename(mod, ObjectId(Kind.SOUND, "PING"), "PONG").mod
    assert renamed.object(Kind.SOUND, "PONG").text("Sounds") == "PING"


def test_deleting_a_sound_takes_it_out_of_its_users():
    outcome = delete(noisy(), BOOM)
    assert text_of(outcome.mod) == RULES.replace(",boom", "").replace("Report=BOOM\n", "")
    assert text_of(outcome.mod, "sound.ini") == "[SoundList]\n1=PING\n"
    assert "renumbered: 1 sound from PING on" in outcome.warnings[0]


def test_a_new_sound_takes_a_number_that_no_sound_file_has():
    mod = new_object(noisy(sound01="[SoundList]\n2=POP\n"), Kind.SOUND, "TANK").mod
    assert "3=TANK" in text_of(mod, "sound.ini")
    with pytest.raises(Refusal, match="no sound list"):
        new_object(mod_from_text(RULES), Kind.SOUND, "POP")


def test_a_new_sound_goes_to_the_file_that_has_the_list():
    mod = new_object(noisy(sound="; Obsolete.\n", sound01=SOUNDS), Kind.SOUND, "POP").mod
    assert text_of(mod, "sound.ini") == "; Obsolete.\n"
    assert "2=POP" in text_of(mod, "sound01.ini")


def test_a_theater_type_is_read_and_copied_in_its_own_file(theaters):
    mod = clone(theaters, ObjectId(Kind.THEATER_TYPE, "DESERT"), "MARS").mod
    assert {obj.name: obj["IsArctic"] for obj in mod.objects(Kind.THEATER_TYPE)} == {"DESERT": True, "MARS": True}


def test_each_theater_has_tile_sets_of_its_own(theaters):
    grass, sand = theaters.objects(Kind.TILE_SET)
    assert (grass.name, sand.title, sand["AllowedSmudges"]) == ("TEMPERAT/TileSet0001", "Sand", ("CR1",))
    mod = set_value(theaters, sand.id, "AllowVeins", "no", "temperat.ini")
    assert [obj["AllowVeins"] for obj in mod.objects(Kind.TILE_SET)] == [True, False]
    assert rename(mod, ObjectId(Kind.SMUDGE, "CR1"), "HOLE").mod.get(sand.id)["AllowedSmudges"] == ("HOLE",)
