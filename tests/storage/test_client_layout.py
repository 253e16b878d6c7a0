"""The CnCNet client's INI/Base, `BasedOn`, `BaseSection` and game options."""

import pytest

from editor.ini.document import Document
from editor.mod.base_files import without_base_edits
from editor.mod.editing import set_value
from editor.mod.records import ObjectId
from editor.schema.kinds import Kind
from editor.storage.opening import open_mod
from editor.storage.recovery import read_recovery, write_recovery
from editor.storage.rereading import reread
from tests.assets.writers import mix_bytes
from tests.mods import text_of
from tests.storage.test_opening import RULES, cost, folder_with

TANK = ObjectId(Kind.VEHICLE, "TANK")
OWN = "[INISystem]\nBasedOn=Stock\\Rules.ini\n"
OPTIONS = {
    "INI/rules.ini": RULES,
    "INI/Game Options/Cheap.ini": "[INISystem]\nBasedOn=Stock/Cheap.ini\n",
    "INI/Game Options/Stock/Cheap.ini": "[TANK]\nCost=1\n",
    "INI/Map Code/Dear.ini": "[TANK]\nCost=900\n",
}


def based(folder, own="", base=RULES, **more):
    return open_mod(folder_with(folder, {"INI/Base/rules.ini": OWN + own, "INI/Base/Stock/rules.ini": base} | more))


@pytest.mark.parametrize(
    ("own", "expected"),
    [
        ("", 100),
        ("[TANK]\nCost=1\n[TANK]\nCost=2\nCost=3", 3),
        ("[TANK]\nCost= ;back to the default\n", 0),
        ("[TANK]\nCost=\nBaseSection=A\n[A]\nCost=5\n", 0),
        ("[TANK]\nBaseSection=A\n[A]\nCost=5\n", 100),
    ],
)
def test_the_client_merges_a_file_over_its_base(tmp_path, own, expected):
    assert cost(based(tmp_path, own, **{"Game.exe": ""})) == expected


@pytest.mark.parametrize(("parent", "sight"), [("A", 5), ("B", 5), ("A,B", 0), ("TANK", 0)])
def test_a_section_has_one_base_section(tmp_path, parent, sight):
    mod = based(tmp_path, f"[TANK]\nBaseSection={parent}\n[B]\nBaseSection=A\n[A]\nSight=5\n")
    assert mod.get(TANK)["Sight"] == sight
    if sight:
        assert mod.get(TANK).setting("Sight").source.section == "A"
        assert set_value(mod, ObjectId(Kind.OTHER, "A"), "Sight", "7").get(TANK)["Sight"] == 7


def test_a_cleared_key_of_the_expansions_art_shows_the_base_games(tmp_path):
    art = {
        "INI/Base/art.ini": "[TANK]\nCameo=OLD\n",
        "INI/Base/artfs.ini": "[INISystem]\nBasedOn=Stock/artfs.ini\n[TANK]\nCameo=\n",
        "INI/Base/Stock/artfs.ini": "[TANK]\nCameo=NEW\n",
    }
    assert based(tmp_path, **art).get(TANK)["Cameo"] == "OLD"


def test_edits_go_to_the_mods_own_file_unless_the_base_is_named(tmp_path):
    mod = based(tmp_path)
    for key, text, line, expected in [
        ("Cost", "5", "Cost=5", 5),
        ("Sight", "2", "Sight=2", 100),
        ("Cost", "", "Cost=", 0),
    ]:
        edited = set_value(mod, TANK, key, text)
        assert (text_of(edited), cost(edited)) == (f"{OWN}\n[TANK]\n{line}\n", expected)
        assert text_of(edited, "Stock/rules.ini") == RULES
    assert cost(set_value(set_value(mod, TANK, "Cost", "5"), TANK, "Cost", "")) == 100
    assert text_of(set_value(mod, TANK, "Cost", "5", "Stock/rules.ini")) == OWN


def test_changes_to_a_base_file_can_be_moved_into_the_mods_own(tmp_path):
    mod = based(tmp_path, "[TANK]\nSight=1\n")
    renamed = {name: Document.parse(each.data.replace(b"TANK", b"JEEP")) for name, each in mod.documents.items()}
    moved = without_base_edits(mod, mod.edited(renamed))
    assert text_of(moved, "Stock/rules.ini") == RULES
    assert [(obj.name, obj["Cost"], obj["Sight"]) for obj in moved.objects(Kind.VEHICLE)] == [("JEEP", 100, 1)]
    assert not moved.layers[0].section("TANK")


def test_clearing_a_reference_takes_away_what_it_created(tmp_path):
    mod = based(tmp_path, "[TANK]\nSight=1\n", RULES + "Primary=Gun\n")
    assert mod.names(Kind.WEAPON) == ["Gun"]
    assert set_value(mod, TANK, "Primary", "").names(Kind.WEAPON) == []


def test_a_missing_base_is_told_and_a_cycle_ends(tmp_path):
    assert cost(based(tmp_path, base=RULES + "[INISystem]\nBasedOn=../rules.ini\n")) == 100
    (tmp_path / "INI/Base/Stock/rules.ini").unlink()
    assert "Stock\\Rules.ini, which does not exist" in open_mod(tmp_path).origin.faults[0]


def test_game_options_are_layers_once_switched_on_or_opened(tmp_path):
    mod = open_mod(folder_with(tmp_path, OPTIONS))
    assert ([file.name for file in mod.optional_layers], cost(mod)) == (["Cheap.ini", "Dear.ini"], 100)
    assert cost(mod.with_options(mod.switching("Dear.ini", on=True))) == 900
    for name in ("Cheap.ini", "Stock/Cheap.ini"):
        opened = open_mod(tmp_path / "INI/Game Options" / name)
        assert (opened.folder, cost(opened), opened.layers[0].main.name) == (tmp_path, 1, "rules.ini")
        assert reread(opened) is opened


def test_edits_to_a_game_option_are_recovered_even_while_it_is_off(tmp_path):
    saved = open_mod(folder_with(tmp_path, OPTIONS) / "INI/Map Code/Dear.ini")
    write_recovery(tmp_path / "recovery.zip", set_value(saved, TANK, "Cost", "7"), saved, None)
    edits = read_recovery(tmp_path / "recovery.zip").edits_for(open_mod(tmp_path))
    assert {name: edited.text for name, (_, edited) in edits.items()} == {"Dear.ini": "[TANK]\nCost=7\n"}


def test_an_include_may_be_in_an_archive_of_a_search_path_but_not_beside_its_includer(tmp_path):
    files = {
        "INI/Base/vinifera.ini": "[INISystem]\nBasedOn=Stock/vinifera.ini\n",
        "INI/Base/Stock/vinifera.ini": "[General]\nSearchPaths = INI,Packs\n",
        "Packs/readme.txt": "",
        "rules.ini": RULES + "[$Include]\n0=Packed.ini\n1=Sub/a.ini\n",
        "Sub/a.ini": "[$Include]\n0=b.ini\n",
        "Sub/b.ini": "[TANK]\nCost=2\n",
    }
    (folder_with(tmp_path, files) / "Packs/expand05.mix").write_bytes(mix_bytes({"PACKED.INI": b"[TANK]\nCost=1\n"}))
    mod = open_mod(tmp_path)
    assert (cost(mod), [broken.target for broken in mod.broken_includes]) == (1, ["b.ini"])


def test_a_real_mod_of_the_client_is_whole(corpus):
    mod = open_mod(corpus / "ts-retro")
    assert (mod.object(Kind.INFANTRY, "E1")["Strength"], len(mod.optional_layers), mod.origin.faults) == (125, 10, ())
