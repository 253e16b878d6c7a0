import pytest

from editor.checks.run import find_problems
from tests.mods import mod_from_text


@pytest.mark.parametrize(
    ("engine", "key", "named"),
    [
        ("retail", "Totable", "Vinifera"),
        ("retail", "EMPImmune", "CnCNet"),
        ("vinifera", "CameoSortOrder", "OpenTS"),
        ("yr", "Prerequisite.Negative", "Ares"),
        ("ares", "ShieldType", "Phobos"),
        ("retail", "MinDebris", "Red Alert 2"),
        (None, "MinDebris", "Red Alert 2"),
        ("vinifera", "Totable", None),
        (None, "Soylent", None),
    ],
)
def test_a_key_of_another_engine_or_game_names_it(engine, key, named):
    mod = mod_from_text(f"[VehicleTypes]\n0=TANK\n[TANK]\nStrength=1\n{key}=1\n", engine=engine)
    found = [(p.code, p.severity, named and named in p.message) for p in find_problems(mod) if p.key == key]
    assert found == ([("extension-key", "warning", True)] if named else [])


def test_a_wall_that_is_a_building_and_an_overlay_has_one_problem_for_a_key_in_the_wrong_case():
    mod = mod_from_text("[BuildingTypes]\n0=WALL\n[OverlayTypes]\n0=WALL\n[WALL]\nAiBuildThis=no\n", engine="yr")
    assert [problem.code for problem in find_problems(mod) if problem.key == "AiBuildThis"] == ["key-case"]


def test_a_key_that_the_expansion_dropped_does_not_ask_for_the_game_that_the_mod_runs_on():
    mod = mod_from_text("[BuildingTypes]\n0=LAB\n[LAB]\nStrength=1\n", "[LAB]\nFreeBuildup=yes\n", "ares")
    (message,) = (problem.message for problem in find_problems(mod) if problem.key == "FreeBuildup")
    assert message == "FreeBuildup works only in plain Red Alert 2. Ares ignores it."


def test_a_shield_takes_one_pip_for_all_states():
    mod = mod_from_text("[ShieldTypes]\n0=BUBBLE\n[BUBBLE]\nStrength=5\nPips=3\n", engine="phobos")
    assert not [problem for problem in find_problems(mod) if problem.key == "Pips"]
