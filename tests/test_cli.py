import json
import subprocess
import sys

import pytest

from editor.cli import main

RULES = b"[VehicleTypes]\r\n0=TANK\r\n\r\n[TANK]\r\nCost=100  ;cheap\r\nImage=HULL\r\n"


@pytest.fixture
def cli(capsys):
    def call(*arguments):
        status = main([str(argument) for argument in arguments])
        printed = capsys.readouterr()
        return status, json.loads(printed.out) if "--json" in arguments and printed.out else printed.out, printed.err

    return call


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "RULES.INI").write_bytes(RULES)
    (tmp_path / "art.ini").write_bytes(b"[HULL]\nVoxel=yes\n")
    return tmp_path


def test_get_says_where_a_value_comes_from(cli, folder):
    assert cli("get", folder, "tank", "Cost", "--json")[1] == {
        "value": 100,
        "text": "100",
        "file": "RULES.INI",
        "line": 5,
    }
    assert cli("get", folder, "TANK", "Ammo", "--json")[1] == {"value": -1, "text": None, "file": None, "line": None}
    assert cli("get", folder, "TANK", "Cost") == (0, "Cost=100  (RULES.INI:5)\n", "")


@pytest.mark.parametrize("call", [("TANK", "Voxel"), ("TANK", "Voxel", "--art"), ("HULL", "Voxel")])
def test_an_art_key_is_reached_by_the_object_or_by_its_image(cli, folder, call):
    assert cli("get", folder, *call, "--json")[1] == {"value": True, "text": "yes", "file": "art.ini", "line": 2}


@pytest.mark.parametrize(
    ("call", "after"),
    [
        (("TANK", "Cost", "250"), RULES.replace(b"100", b"250")),
        (("TANK", "Cost", "-5"), RULES.replace(b"100", b"-5")),
        (("TANK", "Weight", "0,75"), RULES + b"Weight=0.75\r\n"),
        (("TANK", "DamageSmokeOffset", "-1,0,5"), RULES + b"DamageSmokeOffset=-1,0,5\r\n"),
        (("TANK", "Name", "--=Tank=--"), RULES + b"Name=--=Tank=--\r\n"),
        (("TANK", "Mine", "a b"), RULES + b"Mine=a b\r\n"),
        (("TANK", "Image", ""), RULES.replace(b"Image=HULL\r\n", b"")),
        (("New", "X", "1"), RULES + b"\r\n[New]\r\nX=1\r\n"),
        (("VehicleTypes", "1", "JEEP"), RULES.replace(b"0=TANK\r\n", b"0=TANK\r\n1=JEEP\r\n")),
    ],
)
def test_set_changes_only_what_it_must(cli, folder, call, after):
    assert cli("set", folder, *call)[0] == 0
    assert (folder / "RULES.INI").read_bytes() == after
    assert sorted(path.name for path in folder.iterdir()) == ["RULES.INI", "art.ini"]


def test_set_tells_sections_apart_that_differ_in_case(cli, tmp_path):
    (tmp_path / "rules.ini").write_bytes(b"[VehicleTypes]\n0=REPAIR\n[REPAIR]\nX=1\n[Repair]\nX=1\n[repair]\nX=1\n")
    for value, section in enumerate(("REPAIR", "Repair", "repair"), start=2):
        cli("set", tmp_path, section, "X", value)
    assert (tmp_path / "rules.ini").read_bytes().endswith(b"[REPAIR]\nX=2\n[Repair]\nX=3\n[repair]\nX=4\n")


def test_set_can_pick_the_layer_and_says_when_it_is_hidden(cli, folder):
    (folder / "firestrm.ini").write_bytes(b"[TANK]\nCost=7\n")
    status, _, said = cli("set", folder, "TANK", "Cost", "9", "--layer", "rules.ini")
    assert (status, "firestrm.ini" in said) == (0, True)
    assert (folder / "RULES.INI").read_bytes() == RULES.replace(b"100", b"9")


def test_a_value_that_the_game_misreads_is_named(cli, folder):
    assert "does not read Cost=1,000" in cli("set", folder, "TANK", "Cost", "1,000")[2]
    status, found, said = cli("get", folder, "TANK", "Cost", "--json")
    assert (status, found["value"], "does not read" in said) == (0, 1, True)


@pytest.mark.parametrize(
    ("text", "key", "cause"),
    [
        ("[TANK]\ncost=5", "Cost", "not 'cost'"),
        ("[TANK]\n    ROT = 40", "ROT", "not 'ROT '"),
        ("[Tank]\nCost=5", "Cost", "not [Tank]"),
        ("[TANK]\nOwner=GDI, Nod\n[Houses]\n0=GDI\n1=Nod", "Owner", "as GDI."),
    ],
)
def test_get_names_the_cause_when_the_game_passes_something_over(cli, tmp_path, text, key, cause):
    (tmp_path / "rules.ini").write_text(f"[VehicleTypes]\n0=TANK\n{text}\n")
    status, _, said = cli("get", tmp_path, "TANK", key)
    assert (status, cause in said) == (0, True)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (("get", "NOPE", "Cost"), "no section [NOPE]"),
        (("get", "TANK", "Nope"), "has no Nope"),
        (("get", "TANK"), "KEY"),
        (("get", "TANK", "Cost", "--engine", "doom"), "doom"),
        (("set", "TANK", "Name", "a;b"), "semicolon"),
        (("set", "TANK", "Name", "a\nb"), "line break"),
        (("set", "TANK", "Name", "Танк"), "Windows-1252"),
        (("set", "TANK", "Cost", "1", "--layer", "art.ini"), "not a layer"),
        (("simulate", "General"), "General"),
    ],
)
def test_an_unusable_call_gives_status_2_and_one_line(cli, folder, call, cause):
    status, printed, said = cli(call[0], folder, *call[1:])
    assert (status, printed, said.count("\n"), cause in said) == (2, "", 1, True)
    assert (folder / "RULES.INI").read_bytes() == RULES


def test_another_encoding_can_be_named(cli, folder):
    assert cli("set", folder, "TANK", "Name", "Танк", "--encoding", "cp1251")[0] == 0
    assert cli("get", folder, "TANK", "Name", "--json")[1]["value"] == "Танк"


def test_check_fails_only_on_a_crash_or_an_error(cli, sample):
    assert cli("check", sample)[0] == 0
    cli("set", sample, "WHEEL", "MaxXYVel", "0")
    status, problems, _ = cli("check", sample, "--json")
    crash = problems[0]
    assert (status, crash["severity"], crash["section"], crash["key"]) == (1, "crash", "WHEEL", "MaxXYVel")
    line = f"rules.ini:{crash['line']}: crash: {crash['message']} [{crash['code']}]"
    assert cli("check", sample)[1].splitlines()[0] == line


def test_diff_lists_what_the_game_reads_differently(cli, folder, tmp_path_factory):
    other = tmp_path_factory.mktemp("other")
    (other / "rules.ini").write_bytes(RULES.replace(b"100", b"$64") + b"Sight=4\r\n")
    (other / "art.ini").write_bytes(b"[HULL]\nVoxel=true\n")
    assert cli("diff", folder, other, "--json")[:2] == (0, [{"section": "TANK", "key": "Sight", "old": None, "new": 4}])


@pytest.mark.parametrize(
    ("call", "absent"),
    [(("get", "WHEEL", "Duration"), "numpy"), (("simulate", "WHEEL"), "PySide6"), (("check",), "PySide6")],
)
def test_a_command_imports_no_more_than_it_needs(sample, call, absent):
    code = f"import sys; from editor.cli import main; sys.exit(main(sys.argv[1:]) or {absent!r} in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code, call[0], sample, *call[1:]], capture_output=True).returncode == 0
