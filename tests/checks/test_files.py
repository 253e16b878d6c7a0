"""The checks that look at a real folder."""

from editor.checks.run import find_problems
from editor.storage.opening import open_mod
from tests.assets.writers import write_game

RULES = "[VehicleTypes]\n0=TANK\n[TANK]\nStrength=100\n"


def write(folder, **files):
    folder.mkdir(exist_ok=True)
    for name, text in files.items():
        (folder / f"{name}.ini").write_text(text)
    return folder


def codes(folder, engine=None):
    return [problem.code for problem in find_problems(open_mod(folder, engine))]


def test_a_second_rules_file(tmp_path):
    assert codes(write(tmp_path, rules=RULES, old_rules=RULES)) == []
    assert codes(write(tmp_path, rules_old=RULES)) == ["second-rules-file"]


def test_an_archive_that_would_not_mount(tmp_path):
    assert codes(write(tmp_path, rules=RULES)) == []
    (tmp_path / "expand01.mix").write_bytes(b"\5\0cut off")
    assert codes(tmp_path) == ["unreadable-archive"]


def test_an_include_cycle_is_a_problem_and_not_a_hang(tmp_path):
    assert codes(write(tmp_path, rules="[$Include]\n0=more.ini\n", more=RULES)) == []
    write(tmp_path, more=RULES + "[$Include]\n0=rules.ini\n")
    [problem] = find_problems(open_mod(tmp_path))
    assert (problem.code, problem.severity, problem.file, problem.line) == ("include-cycle", "crash", "more.ini", 6)


def test_an_include_from_outside_the_game_folder(tmp_path):
    write(tmp_path, secret=RULES)
    assert codes(write(tmp_path / "game", rules="[$Include]\n0=../secret.ini\n")) == ["outside-include"]


def test_missing_art_needs_the_game_to_be_there(tmp_path):
    write(tmp_path, rules=RULES, art="[TANK]\nVoxel=yes\n")
    assert codes(tmp_path) == []
    write_game(tmp_path)
    assert codes(tmp_path) == ["missing-art"]
    write_game(tmp_path, conquer={"TANK.VXL": b"-", "TANK.HVA": b"-"})
    assert codes(tmp_path) == []


def test_the_clients_base_section_is_followed(tmp_path):
    sources = write(write(tmp_path / "INI") / "Base", rules=RULES + "BaseSection=Hull\n[Hull]\nCost=5\nArmor=heavy\n")
    assert codes(tmp_path, "cncnet") == []
    write(sources, rules=RULES + "BaseSection=Hull\n")
    assert codes(tmp_path, "cncnet") == ["missing-parent"]


def test_a_multiplayer_layer_under_an_engine_without_one(tmp_path):
    write(tmp_path, rules=RULES, mplayer="[TANK]\nCost=5\n")
    assert codes(tmp_path, "opents") == []
    assert codes(tmp_path) == codes(tmp_path, "retail") == ["unread-file"]
