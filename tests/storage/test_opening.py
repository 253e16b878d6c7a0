import pytest

from editor.errors import Refusal
from editor.games.profile import load_profile
from editor.mod.includes import IncludeFault
from editor.schema.kinds import Kind
from editor.storage.opening import open_mod
from tests.assets.writers import write_game

RULES = "[VehicleTypes]\n0=TANK\n[TANK]\nCost=100\n"


def folder_with(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    return folder


def cost(mod):
    return mod.object(Kind.VEHICLE, "TANK")["Cost"]


@pytest.mark.parametrize("name", ["rules.ini", "RULES.INI", "Rules.Ini", "INI/Rules.ini", "ini/RULESMD.ini"])
def test_rules_are_found_in_any_case_from_the_folder_or_the_file(tmp_path, name):
    folder_with(tmp_path, {name: RULES})
    for path in (tmp_path, tmp_path / name, (tmp_path / name).parent):
        mod = open_mod(path)
        assert (cost(mod), mod.folder) == (100, tmp_path)


def test_art_alone_is_enough(tmp_path):
    mod = open_mod(folder_with(tmp_path, {"Art.ini": "[CHUNK]\nBouncer=yes\nElasticity=.5\n"}))
    assert mod.object(Kind.ANIM, "CHUNK")["Elasticity"] == 0.5


def test_a_file_with_a_name_of_its_own_stands_for_the_rules(tmp_path):
    folder_with(tmp_path, {"rules.ini": RULES, "firestrm.ini": "[TANK]\nCost=2\n", "mine.ini": RULES + "Cost=3\n"})
    assert cost(open_mod(tmp_path / "mine.ini")) == 3
    assert cost(open_mod(tmp_path / "firestrm.ini")) == 2


def test_a_map_is_the_last_layer(tmp_path):
    folder_with(tmp_path, {"rules.ini": RULES, "one.map": "[TANK]\nCost=7\n"})
    assert (cost(open_mod(tmp_path)), cost(open_mod(tmp_path / "one.map"))) == (100, 7)


def test_the_clients_source_is_read_in_place_of_what_it_generates(tmp_path):
    source = "[VehicleTypes]\n0=TANK\n[BASE]\nCost=5\n[TANK]\nBaseSection=BASE\n"
    mod = open_mod(folder_with(tmp_path, {"INI/Rules.ini": RULES, "INI/Base/Rules.ini": source}))
    assert (cost(mod), mod.files["Rules.ini"].path) == (5, tmp_path / "INI/Base/Rules.ini")


def test_opents_can_rename_its_files(tmp_path):
    assert cost(open_mod(folder_with(tmp_path, {"OPENTS.INI": "[Files]\nRules=MINE.INI\n", "mine.ini": RULES}))) == 100


def test_a_fresh_install_opens_from_its_archives_until_there_is_a_loose_file(tmp_path):
    write_game(tmp_path, local={"RULES.INI": RULES.encode()})
    assert (cost(open_mod(tmp_path)), open_mod(tmp_path).files["rules.ini"].archive) == (100, "TIBSUN.MIX/LOCAL.MIX")
    assert cost(open_mod(folder_with(tmp_path, {"Rules.ini": RULES.replace("100", "5")}))) == 5


@pytest.mark.parametrize(("name", "cause"), [("", "no rules.ini or art.ini"), ("missing", "does not exist")])
def test_nothing_to_open_is_refused(tmp_path, name, cause):
    with pytest.raises(Refusal, match=cause):
        open_mod(tmp_path / name)


@pytest.mark.parametrize(
    ("files", "engine"),
    [
        ({}, None),
        ({"Game.exe": "MZ"}, "retail"),
        ({"Game.exe": "MZ .p_text"}, "cncnet"),
        ({"SUN.INI": "", "Resources/ClientDefinitions.ini": ""}, "cncnet"),
        ({"Game.exe": "MZ OPENTS.INI"}, "opents"),
        ({"Game.exe": "MZ", "INI/OPENTS.INI": ""}, "opents"),
        ({"Game.exe": "MZ .p_text", "Vinifera.dll": ""}, "vinifera"),
        ({"rules.ini": RULES + "$Inherits=JEEP\n"}, "vinifera"),
        ({"ra2.mix": "", "gamemd.exe": "", "Ares.dll": ""}, "ra2"),
        ({"rulesmd.ini": RULES}, "yr"),
        ({"rules.ini": "[Countries]\n0=YuriCountry\n[YuriCountry]\nSide=ThirdSide\n"}, "yr"),
        ({"rulesmd.ini": RULES, "Ares.dll": ""}, "ares"),
        ({"rulesmd.ini": RULES + "[AP]\nVersus.paper=5%\n"}, "ares"),
        ({"rulesmd.ini": RULES, "artmd.ini": "[A]:[B]\n"}, "ares"),
        ({"rulesmd.ini": RULES, "Phobos.dll": ""}, "phobos"),
        ({"rulesmd.ini": RULES + "[ShieldTypes]\n0=Bubble\n"}, "phobos"),
        ({"rules.ini": "[AP]\nVerses=" + ",".join(["1%"] * 11)}, "ra2"),
    ],
)
def test_detecting_the_engine(tmp_path, files, engine):
    mod = open_mod(folder_with(tmp_path, {"rules.ini": RULES} | files))
    assert (mod.origin.engine, mod.profile.label) == (engine, load_profile(engine or "opents").label)


def test_includes_overwrite_and_inherited_files_only_fill_in(tmp_path):
    files = {
        "rules.ini": "[$Inherit]\n0=base.ini\n[$Include]\n0=Sub\\More.ini\n" + RULES,
        "base.ini": "[TANK]\nCost=1\nSight=1\nStrength=1\n",
        "sub/more.ini": "[TANK]\nSight=9\n",
    }
    tank = open_mod(folder_with(tmp_path, files)).object(Kind.VEHICLE, "TANK")
    assert (tank["Cost"], tank["Sight"], tank["Strength"], tank.setting("Sight").source.file) == (100, 9, 1, "more.ini")
    assert open_mod(tmp_path, "opents").object(Kind.VEHICLE, "TANK")["Sight"] == 0


def test_a_cycle_a_missing_file_and_a_way_out_of_the_folder_are_faults(tmp_path):
    outside = folder_with(tmp_path, {"outside.ini": "[TANK]\nCost=666\n"}) / "outside.ini"
    listed = f"[$Include]\n0=a.ini\n1=gone.ini\n2=../outside.ini\n3={outside}\n"
    mod = open_mod(folder_with(tmp_path / "game", {"rules.ini": listed + RULES, "a.ini": "[$Include]\n0=rules.ini\n"}))
    assert cost(mod) == 100
    faults = sorted(broken.fault.name for broken in mod.broken_includes)
    assert faults == [fault.name for fault in (IncludeFault.CYCLE, IncludeFault.MISSING, *[IncludeFault.OUTSIDE] * 2)]


@pytest.mark.parametrize(
    ("folder", "engine"),
    [
        ("stock-ts", None),
        ("cncnet-ts", "cncnet"),
        ("ts-retro", "vinifera"),
        ("stock-ra2", "ra2"),
        ("stock-yr", "yr"),
        ("yr-ares", "ares"),
        ("yr-bf", "phobos"),
        ("yr-modbase", "phobos"),
    ],
)
def test_the_engines_of_real_mods(corpus, folder, engine):
    assert open_mod(corpus / folder).origin.engine == engine
