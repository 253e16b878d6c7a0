"""`rename`, `clone` and `delete`, and the files that no command may start from nothing."""

import json

import pytest

from editor.cli import main

RULES = """[VehicleTypes]|0=TANK|[Animations]|0=Bomb|[Houses]|0=GDI|[TANK]|Primary=Bomb|Mod.Key=Bomb
[Bomb]|Warhead=HE|Projectile=Shell|[HE]|Spread=1|[Shell]|ROT=0
""".replace("|", "\n")


@pytest.fixture
def rules(tmp_path):
    (tmp_path / "rules.ini").write_bytes(RULES.encode())
    return tmp_path / "rules.ini"


@pytest.fixture
def cli(rules, capsys):
    return lambda command, *arguments: (main([command, str(rules.parent), *arguments]), *capsys.readouterr())


def test_rename_saves_and_says_what_it_changed_and_left(cli, rules):
    status, printed, _ = cli("rename", "bomb", "Big", "--kind", "weapon")
    assert (status, rules.read_text()) == (0, RULES.replace("Primary=Bomb", "Primary=Big").replace("[Bomb]", "[Big]"))
    assert "Updates 1 reference in rules.ini: [TANK] Primary.\n" in printed
    assert "Warning: Leaves Bomb in [TANK] Mod.Key" in printed
    assert "Left alone: rules.ini:9: [TANK] Mod.Key=Bomb\n" in printed


def test_a_map_that_cannot_be_read_is_not_passed_over_in_silence(cli, rules):
    rules.with_name("field.map").write_bytes("[TANK]\nCost=5\n".encode("utf-16"))
    assert "Warning: field.map: It is saved as UTF-16" in cli("rename", "TANK", "HULK")[1]


def test_clone_and_delete_save(cli, rules):
    assert cli("clone", "TANK", "TANK2")[0] == 0
    assert cli("get", "TANK2", "Primary")[1].startswith("Primary=Bomb")
    assert json.loads(cli("delete", "TANK", "--json")[1])["saved"] == ["rules.ini"]
    assert "[TANK]" not in rules.read_text()


@pytest.mark.parametrize("call", [("rename", "TANK", "NEW"), ("clone", "TANK", "NEW"), ("delete", "TANK")])
def test_a_dry_run_says_the_same_and_saves_nothing(cli, rules, call):
    status, printed, _ = cli(*call, "--dry-run")
    assert (status, rules.read_text()) == (0, RULES)
    assert cli(*call)[1] == f"{printed}Saved {rules}\n"


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (("rename", "Bomb", "Big"), "--kind weapon or --kind anim"),
        (("rename", "TANK", "HE"), "already the ID"),
        (("clone", "TANK", "NEW", "--kind", "weapon"), "no weapon TANK"),
        (("delete", "Nothing"), "no object Nothing"),
        (("delete", "General"), "fixed names"),
        (("delete", "HE"), "--force"),
        (("delete", "HE", "--dry-run"), "--force"),
        (("rename", "GDI", "UN"), "--force"),
        (("rename", "Bomb", "Big", "--kind", "anim", "--force"), "copy of the game's art.ini"),
        (("clone", "Bomb", "Big", "--kind", "anim", "--dry-run"), "copy of the game's art.ini"),
        (("set", "TANK", "Cameo", "ICON"), "--layer art.ini"),
    ],
)
def test_a_refusal_is_one_line_and_changes_no_file(cli, rules, call, cause):
    status, printed, said = cli(*call)
    assert (status, printed, said.count("\n"), cause in said) == (2, "", 1, True)
    assert (list(rules.parent.iterdir()), rules.read_text()) == ([rules], RULES)


def test_force_goes_on_and_still_tells_of_the_crash(cli, rules):
    status, printed, _ = cli("delete", "HE", "--force")
    assert (status, "[HE]" in rules.read_text()) == (0, False)
    assert printed.startswith("Crash: Bomb will have no Warhead")
