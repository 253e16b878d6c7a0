"""The engine's quirks and odd folders, through the command line."""

import json
import os

import pytest

from editor.cli import main

TANK = "[VehicleTypes]\n0=TANK\n[TANK]\nCost=100\n"
ELEVEN = "[Warheads]\n0=W\n[W]\nVerses=1%,2%,3%,4%,5%,6%,7%,8%,9%,10%,11%\n"


class Folder:
    def __init__(self, path, capsys):
        self.path, self.capsys = path, capsys

    def holding(self, files):
        for name, text in files.items():
            (self.path / name).parent.mkdir(parents=True, exist_ok=True)
            (self.path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return self

    def run(self, command, *arguments):
        status = main([command, str(self.path), *map(str, arguments)])
        self.printed, self.said = self.capsys.readouterr()
        return status

    def get(self, *arguments):
        assert self.run("get", *arguments, "--json") == 0
        return json.loads(self.printed)["value"]

    def text(self, name="rules.ini"):
        return (self.path / name).read_bytes().decode()


@pytest.fixture
def mod(tmp_path, capsys):
    return lambda rules=None, files=(): Folder(tmp_path, capsys).holding(
        ({} if rules is None else {"rules.ini": rules}) | dict(files)
    )


def test_a_look_up_finds_only_what_exists_by_then(mod):
    rules = "[BuildingTypes]\n0=B\n[InfantryTypes]\n0=MAN\n[B]\nPrerequisite=MADE,B\nSuperWeapon=S\n"
    rules += "[MAN]\nPrerequisite=MADE,LATE\nOwner=H\n" + TANK + "DeploysInto=MADE\n"
    folder = mod(rules, {"firestrm.ini": "[BuildingTypes]\n0=LATE\n[Houses]\n0=H\n[SuperWeaponTypes]\n0=S\n"})
    asked = [("B", "Prerequisite"), ("B", "SuperWeapon"), ("MAN", "Prerequisite"), ("MAN", "Owner")]
    assert [folder.get(*call) for call in asked] == [["B"], "none", ["MADE"], []]
    folder.run("set", "MAN", "Prerequisite", "late", "--layer", "firestrm.ini")
    assert folder.get("MAN", "Prerequisite") == ["LATE"]


def test_a_name_that_the_game_keeps_as_text_needs_no_type(mod):
    assert mod("[BuildingTypes]\n0=B\n[B]\nTurretAnim=GUNVXL\n").get("B", "TurretAnim") == "GUNVXL"


def test_short_verses_keep_the_shares_of_the_layer_before(mod):
    folder = mod("[Warheads]\n0=W\n[W]\nVerses=10%,20%,30%,40%,50%\n", {"firestrm.ini": "[W]\nVerses=1%,2%\n"})
    assert folder.get("W", "Verses") == [0.01, 0.02, 0.3, 0.4, 0.5]


@pytest.mark.parametrize(
    ("engine", "word", "read"),
    [
        ("vinifera", "flak", "flak"),
        ("vinifera", "Light", "none"),
        ("opents", "flak", "none"),
        ("opents", "Light", "light"),
        ("opents", "light\xa0", "none"),
        ("ra2", "plate", "plate"),
    ],
)
def test_each_engine_has_its_own_armours(mod, engine, word, read):
    folder = mod(f"[ArmorTypes]\n0=flak\n{TANK}Armor={word}\n")
    assert folder.get("TANK", "Armor", "--engine", engine) == read
    assert bool(folder.said) == (read == "none")


def test_vinifera_adds_prerequisite_groups_and_room_for_owners(mod):
    houses = [f"House{number:03}" for number in range(30)]
    rules = "[PrerequisiteGroups]\nLabs=A,B\n[Houses]\n" + "".join(f"{name}={name}\n" for name in houses)
    folder = mod(f"{rules}{TANK}Prerequisite=LABS\nOwner={','.join(houses)}\n")
    assert (folder.get("TANK", "Prerequisite"), folder.get("TANK", "Owner")) == (["Labs"], houses)
    assert folder.get("TANK", "Owner", "--engine", "retail") == houses[:14]


def test_the_newer_vinifera_joins_headers_however_they_are_padded(mod):
    folder = mod(TANK + "$Inherits=X\n[ TANK]\nSight=2\n[TANK ]\nROT=3\n")
    assert [folder.get("TANK", key, "--engine", "vinifera") for key in ("Sight", "ROT")] == [2, 3]


def test_red_alert_2_is_not_read_with_the_words_of_tiberian_sun(mod):
    rules = "[Countries]\n0=Russians\n[WeaponTypes]\n0=Gun\n[InfantryTypes]\n0=E2\n[Gun]\nDamage=5\n"
    folder = mod(f"{rules}{ELEVEN}[E2]\nOwner=russians\nPrerequisite=PROC\n")
    assert folder.get("W", "Verses") == [number / 100 for number in range(1, 12)]
    assert [folder.get("E2", key) for key in ("Owner", "Prerequisite", "Explodes")] == [["Russians"], ["PROC"], False]
    assert (folder.get("gun", "Damage"), folder.said) == (5, "")


def test_diff_sees_the_eleventh_armour(mod):
    folder = mod(ELEVEN, {"new/rules.ini": ELEVEN.replace("11%", "50%")})
    folder.run("diff", folder.path / "new", "--json")
    assert [row["new"][10] for row in json.loads(folder.printed)] == [0.5]


def test_each_plus_line_of_ares_is_an_entry_of_its_own(mod):
    folder = mod(files={"rulesmd.ini": "[VehicleTypes]\n+=A\n+=B\n"})
    for key, value, after in [("+", "C", "ABC"), ("+", "C", "ABC"), ("+A", "D", "DBC"), ("+B", "", "DC")]:
        folder.run("set", "VehicleTypes", key, value)
        assert folder.text("rulesmd.ini") == "[VehicleTypes]\n" + "".join(f"+={name}\n" for name in after)


def test_an_id_is_cut_by_bytes(mod):
    folder = mod(f"[VehicleTypes]\n0={'Ж' * 13}\n[{'Ж' * 12}]\nPrimary={'Щ' * 13}\n")
    assert folder.get("Ж" * 12, "Primary", "--encoding", "utf-8") == "Щ" * 12


def test_a_number_of_any_length_wraps(mod):
    assert mod(f"{TANK}Sight=1{'0' * 5000}7\n").get("TANK", "Sight") == 7


@pytest.mark.parametrize(
    ("rules", "call", "cause"),
    [
        ("[VehicleTypes]\n0=TANK\n", ("TANK", "Voxel", "yes", "--layer", "art.ini"), "no rules section"),
        (TANK, ("TANK", "Voxel", "yes", "--layer", "art.ini"), "art.ini is a new file"),
        (TANK + "DeploysInto=B\n[B]\nCost=1\n", ("B", "Cost", "2"), "does not exist yet"),
        (TANK, ("TANK", "Name", "n" * 49), f"as {'n' * 48}."),
        (TANK, ("TANK", "Primary", "g" * 25), f"as {'g' * 24}."),
        (TANK, ("TANK", "Primary", "A,B"), "one name"),
        (TANK, ("TANK", "Mine", "x" * 600, "--engine", "retail"), "511 bytes"),
        ("\ufeff[General]\nX=1\n", ("General", "X", "2", "--engine", "retail"), "byte order mark"),
        ("[Weapons]\n0=Gun\n", ("Gun", "Burst", "0"), "makes it 1"),
        (TANK, ("TANK", "Cost", "1,000", "--engine", "ra2"), "does not read Cost=1,000"),
        ("[Warheads]\n0=W\n", ("W", "Verses", "12.5%,1%,1%,1%,1%"), "as 12%,"),
    ],
)
def test_set_says_when_the_game_will_not_get_what_was_typed(mod, rules, call, cause):
    folder = mod(rules)
    assert (folder.run("set", *call), cause in folder.said) == (0, True)


@pytest.mark.parametrize(("key", "value"), [("Category", "Recon Vehicle"), ("PipScale", "<none>"), ("Armor", "None")])
def test_every_word_that_the_game_knows_passes(mod, key, value):
    folder = mod(TANK)
    assert (folder.run("set", "TANK", key, value), folder.said) == (0, "")


def test_an_inherited_value_of_a_later_layer_hides_an_edit(mod):
    folder = mod(TANK, {"firestrm.ini": "[P]\nCost=5\n[TANK]\n$Inherits=P\n"})
    folder.run("set", "TANK", "Cost", "1", "--layer", "rules.ini", "--engine", "vinifera")
    assert "firestrm.ini sets Cost too" in folder.said


def test_a_new_section_goes_to_a_file_that_exists(mod):
    folder = mod(files={"firestrm.ini": TANK})
    folder.run("set", "General", "TreeStrength", "5")
    assert [path.name for path in folder.path.iterdir()] == ["firestrm.ini"]
    assert folder.get("General", "TreeStrength") == 5


def test_the_layer_can_be_a_map_or_a_path_but_not_another_mods_file(mod):
    folder = mod(TANK, {"Maps/a.map": "[Basic]\nName=A\n", "other/rules.ini": TANK})
    assert folder.run("set", "TANK", "Cost", "1", "--layer", "maps\\A.map") == 0
    assert folder.run("set", "TANK", "Sight", "2", "--layer", folder.path / "Maps/a.map") == 0
    assert folder.text("Maps/a.map").endswith("[TANK]\nCost=1\nSight=2\n")
    assert folder.run("set", "TANK", "Cost", "3", "--layer", folder.path / "other/rules.ini") == 2
    assert folder.run("set", "TANK", "Cost", "3", "--layer", "none.map") == 2
    assert folder.text() == TANK
    assert folder.run("set", "TANK", "Cost", "4", "--layer", folder.path / "rules.ini") == 0


@pytest.mark.parametrize(
    "files",
    [
        {"OPENTS.INI": "[Paths]\nSearchPaths=Gone, Mods\\Mine,INI\n", "mods/mine/Rules.ini": TANK, "INI/rules.ini": ""},
        {"INI/Vinifera.ini": "[General]\nSearchPaths=Data\n", "Data/rules.ini": TANK},
        {"MIX/opents.ini": "[Files]\nRules=mine.ini\n", "MIX/mine.ini": TANK},
    ],
)
def test_files_are_found_where_the_engine_looks(mod, files):
    assert mod(files=files).get("TANK", "Cost") == 100


def test_a_sound_file_that_cannot_be_read_is_left_out(mod):
    sounds = {"sound.ini": "[SoundList]\n0=BANG\n".encode("utf-16"), "sound01.ini": "[SoundList]\n0=POP\n"}
    folder = mod(TANK + "VoiceMove=BANG\n", sounds)
    assert (folder.get("TANK", "VoiceMove"), "UTF-16" in folder.said) == (["BANG"], True)
    folder.run("check")
    assert "sound.ini is saved as UTF-16" in folder.said


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="POSIX only")
def test_a_pipe_is_never_read(mod):
    folder = mod(TANK)
    os.mkfifo(folder.path / "game.exe")
    assert folder.get("TANK", "Cost") == 100
    os.mkfifo(folder.path / "art.ini")
    assert (folder.run("get", "TANK", "Cost"), "not a file" in folder.said) == (2, True)


def test_the_chosen_file_wins_over_its_twin_in_another_letter_case(mod):
    folder = mod(files={"RULES.INI": TANK.replace("100", "5"), "rules.ini": TANK})
    folder.path /= "rules.ini"
    assert folder.get("TANK", "Cost") == 100


def test_long_chains_and_many_repeats_end(mod):
    chain = "".join(f"[P{number}]\n$Inherits=P{number + 1}\n" for number in range(5000))
    folder = mod(TANK + "Cost=1\n" * 20_000 + f"$Inherits=P0\n{chain}Sight=7\n")
    assert folder.run("set", "TANK", "Cost", "2", "--engine", "ra2") == 0
    assert (folder.get("TANK", "Sight", "--engine", "ra2"), folder.text().count("Cost=2")) == (7, 20_001)


def test_an_empty_name_is_no_section(mod):
    folder = mod(TANK + "[Tiberiums]\n0=Green\n[Green]\nImage=1\n")
    assert (folder.run("get", "", "Voxel"), folder.run("set", "", "Voxel", "yes", "--art")) == (2, 2)


def test_a_rules_key_in_art_is_plain_text(mod):
    folder = mod("[BuildingTypes]\n0=GAWALL\n[GAWALL]\nCost=1\n", {"art.ini": "[GAWALL]\nCost=7\n"})
    assert folder.get("GAWALL", "Cost", "--art") == "7"


def test_diff_takes_a_section_whose_reader_changes_kind_and_spelling(mod):
    new = "[VehicleTypes]\n0=tank\n[TANK]\n"
    folder = mod(TANK, {"new/rules.ini": new})
    assert (folder.run("diff", folder.path / "new"), "Cost" in folder.printed) == (0, True)


def test_only_the_id_of_a_type_is_cut(mod):
    assert mod(f"{TANK}VoiceMove={'S' * 30}\n").get("TANK", "VoiceMove") == ["S" * 30]
    assert mod(f"{TANK}Name={'n' * 48}\n").get("TANK", "Name", "--engine", "ra2") == "n" * 48
