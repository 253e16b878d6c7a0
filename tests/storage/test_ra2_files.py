"""How Red Alert 2, Yuri's Revenge, Ares and Phobos find and merge their files."""

import pytest

from editor.mod.editing import set_value
from editor.mod.origin import Options
from editor.mod.records import ObjectId
from editor.schema.kinds import Kind
from editor.storage.opening import open_mod
from editor.storage.rules_candidates import SeveralRules
from tests.assets.writers import mix_bytes
from tests.mods import mod_from_text
from tests.storage.test_opening import RULES, cost, folder_with

TANK = ObjectId(Kind.VEHICLE, "TANK")
LISTED = "[VehicleTypes]\n0=TANK\n"


@pytest.mark.parametrize(
    ("section", "engine", "order"),
    [
        ("#include", "yr", ""),
        ("#include", "ares", "abc"),
        ("#include", "phobos", "abc"),
        ("$Include", "ares", ""),
        ("$Include", "phobos", "acb"),
    ],
)
def test_the_order_of_includes(tmp_path, section, engine, order):
    files = {
        "rulesmd.ini": f"[{section}]\n1=a.ini\n2=b.ini\n",
        "a.ini": f"[{section}]\n3=c.ini\n4=rulesmd.ini\n",
        "b.ini": f"[{section}]\n5=c.ini\n",
        "c.ini": "",
    }
    mod = open_mod(folder_with(tmp_path, files), engine)
    assert ("".join(part.file.path.stem for part in mod.layers[0].parts[1:]), mod.broken_includes) == (order, [])


@pytest.mark.parametrize(
    ("engine", "text", "expected"),
    [
        ("yr", "[A]\nCost=5\n[TANK]:[A]\nSight=1\n", 0),
        ("ares", "[A]\nCost=5\n[B]:[A]\n[TANK]:[B]\n[A]\nCost=6\n", 5),
        ("ares", "[TANK]:[A]\nSight=1\n[A]\nCost=5\n", 0),
        ("ares", "[A]\nCost=5\n[TANK]\nCost=1\n[TANK]:[A]\n", 5),
        ("ares", "[A]\nCost=5\n[TANK]\n$Inherits=A\n", 0),
        ("phobos", "[A]\nCost=5\n[TANK]:[A]\n", 5),
        ("phobos", "[A]\nCost=5\n[TANK]:[A]\n$Inherits=B\n", 0),
        ("phobos", "[TANK]\n$Inherits=B,A\n[A]\nCost=5\n", 5),
        ("phobos", "[TANK]\n$Inherits=B, A\n[A]\nCost=5\n", 0),
    ],
)
def test_inheritance_and_an_edit_over_it(engine, text, expected):
    mod = mod_from_text(LISTED + text, engine=engine)
    assert (cost(mod), cost(set_value(mod, TANK, "Cost", "77"))) == (expected, 77)


def test_a_copy_in_an_included_file_follows_its_parent_and_can_be_overridden(tmp_path):
    files = {"rulesmd.ini": RULES + "[A]\nCost=5\n[#include]\n+=a.ini\n", "a.ini": "[TANK]:[A]\n"}
    mod = open_mod(folder_with(tmp_path, files))
    assert cost(mod) == 5
    assert [cost(set_value(mod, which, "Cost", "8")) for which in (TANK, ObjectId(Kind.OTHER, "A"))] == [8, 8]


def test_the_choice_ra2_is_the_member_that_the_files_tell(tmp_path):
    assert open_mod(folder_with(tmp_path, {"rules.ini": RULES}), "ra2").profile.name == "ra2"
    assert open_mod(folder_with(tmp_path, {"rulesmd.ini": RULES, "Ares.dll": ""}), "ra2").profile.name == "ares"


def test_each_game_of_an_install_reads_its_own_archives(tmp_path):
    for archive, inner, name, value in [("ra2", "LOCAL", "RULES", "1"), ("ra2md", "LOCALMD", "RULESMD", "2")]:
        local = mix_bytes({f"{name}.INI": RULES.replace("100", value).encode()})
        (tmp_path / f"{archive}.mix").write_bytes(mix_bytes({f"{inner}.MIX": local}))
    (tmp_path / "ecachemine.mix").write_bytes(mix_bytes({"MINE.SHP": b"-"}))
    mods = [open_mod(tmp_path), open_mod(tmp_path, options=Options(rules="rules.ini"))]
    assert [(mod.profile.name, cost(mod)) for mod in mods] == [("yr", 2), ("ra2", 1)]
    assert mods[0].archives.locate_cached("mine.shp")


def test_one_game_mode_at_a_time_lies_under_the_map(tmp_path):
    files = {
        "rulesmd.ini": RULES,
        "mpmodesmd.ini": "[Battle]\n1=GUI:A, STT:A, A.ini, x, true\n2=GUI:B, STT:B, B.ini, x, true\n3=,,Gone.ini\n",
        "a.ini": "[TANK]\nCost=1\n",
        "b.ini": "[TANK]\nSight=2\n",
        "one.map": "",
    }
    mod = open_mod(folder_with(tmp_path, files) / "a.ini", options=Options(map=tmp_path / "one.map"))
    assert [layer.main.name for layer in mod.layers] == ["rulesmd.ini", "a.ini", "one.map"]
    assert cost(mod.with_options(mod.switching("b.ini", on=True))) == 100


def test_renamed_files_go_together_and_several_are_named(tmp_path):
    folder_with(tmp_path, {"rulesst.ini": "[#include]\n1=rules_more.ini\n", "rules_more.ini": RULES, "artst.ini": ""})
    for path in (tmp_path, tmp_path / "rulesst.ini", tmp_path / "artst.ini"):
        assert {"rulesst.ini", "artst.ini"} <= open_mod(path).files.keys()
    with pytest.raises(SeveralRules, match=r"rulesmo\.ini, rulesst\.ini"):
        open_mod(folder_with(tmp_path, {"rulesmo.ini": RULES}))
    assert cost(open_mod(tmp_path, options=Options(rules="rulesmo.ini"))) == 100


def test_the_sources_of_an_archive_open_from_the_root(tmp_path):
    files = {"MIX/expandmd71/rulesmd.ini": "[$Include]\n1=a.ini\n", "MIX/expandmd71/a.ini": RULES}
    assert cost(open_mod(folder_with(tmp_path, files))) == 100
