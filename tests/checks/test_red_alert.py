"""Red Alert 2 and its extensions: includes, the checks that do not hold there, and real mods."""

import pytest

from editor.checks.problem import Severity
from editor.checks.run import find_problems
from editor.mod.editing import set_value
from editor.mod.records import ObjectId
from editor.schema.kinds import Kind
from editor.storage.opening import open_mod
from tests.checks.cases import SHELL, TANK, VOXEL
from tests.mods import mod_from_text


def problems_in(rules, engine):
    return find_problems(mod_from_text(rules.replace("|", "\n"), engine=engine))


def serious(mod):
    return [problem for problem in find_problems(mod) if problem.severity is not Severity.NOTE]


def folder_of(folder, **files):
    for name, text in files.items():
        (folder / f"{name}.ini").write_text(text.replace("|", "\n"))
    return folder


@pytest.mark.parametrize(
    ("rules", "code"),
    [
        (SHELL + "ROT=0|", "falls-short"),
        (SHELL + "ROT=100|", "odd-flight"),
        (SHELL + "Elasticity=-1|", "odd-flight"),
        (SHELL + "Splits=yes|", "broken-split"),
        (SHELL.replace("Range=5", "Range=0"), "no-launch-speed"),
        (SHELL.replace("Spread=2", "Spread=0"), "zero-spread"),
        (SHELL.replace("Spread=2", "Verses=0%" + ",1%" * 10), "zero-verses"),
        ("[CombatDamage]|MinDamage=9|MaxDamage=5|", "damage-limits"),
    ],
)
def test_a_check_of_tiberian_suns_flights_and_damage_is_off(rules, code):
    assert code in {problem.code for problem in problems_in(rules, "retail")}
    assert code not in {problem.code for problem in problems_in(rules, "yr")}


def test_a_crash_that_is_known_only_of_tiberian_sun_says_so():
    rules = VOXEL.replace("DebrisMaximums=2|", "")
    said = {engine: "inferred" in problems_in(rules, engine)[0].message for engine in ("retail", "yr")}
    assert said == {"retail": False, "yr": True}


def test_a_slot_that_the_game_does_not_read_cannot_crash_it():
    found = problems_in(TANK + "Weapon1=Nothing|", "yr")
    assert [problem.code for problem in found if problem.severity is not Severity.NOTE] == ["unread-weapon-slot"]


@pytest.mark.parametrize(("key", "codes"), [("0", ["entry-replaced-by-include"]), ("1", []), ("+", [])])
def test_an_included_list_needs_keys_of_its_own(tmp_path, key, codes):
    folder_of(tmp_path, rulesmd="[#include]|0=more.ini|" + TANK, more=f"[VehicleTypes]|{key}=CAR|[CAR]|Strength=1|")
    assert [problem.code for problem in serious(open_mod(tmp_path)) if problem.section == "VehicleTypes"] == codes


@pytest.mark.parametrize(("section", "severity"), [("#include", Severity.ERROR), ("$Include", Severity.CRASH)])
def test_only_phobos_ends_on_a_missing_include(tmp_path, section, severity):
    (problem,) = serious(open_mod(folder_of(tmp_path, rulesmd=f"[{section}]|0=gone.ini|" + TANK)))
    assert (problem.code, problem.severity) == ("missing-include", severity)


def test_a_leftover_of_stock_is_a_note_and_another_mistake_in_its_line_is_not():
    rules = "[BuildingTypes]|0=GAPOWR|[GAPOWR]|Strength=100|Explosion=gtpowexp,mine|".replace("|", "\n")
    found = [one for one in find_problems(mod_from_text(rules, "[GAPOWR]\nHeight=1\n", "yr")) if one.key == "Explosion"]
    assert [(one.severity, "gtpowexp" in one.message) for one in found] == [("warning", False), ("note", True)]


@pytest.mark.parametrize("name", ["stock-ra2", "stock-yr"])
def test_stock_shows_only_notes(corpus, name):
    assert serious(open_mod(corpus / name)) == []


@pytest.mark.parametrize("name", ["yr-bf", "yr-modbase", "ts-retro"])
def test_working_mods_show_no_crash_and_no_error(corpus, name):
    assert {problem.severity for problem in serious(open_mod(corpus / name))} == {Severity.WARNING}


@pytest.mark.parametrize(
    ("kind", "name", "key", "text", "code"),
    [
        (Kind.VEHICLE, "HTNK", "ElitePrimary", "120mmEE", "missing-weapon"),
        (Kind.WEAPON, "120mm", "Warhead", "", "no-warhead"),
        (Kind.WARHEAD, "AP", "Verses", "25%,65%,1%,1%,1%", "short-verses"),
        (Kind.WARHEAD, "AP", "CellSpread", "12", "cell-spread-too-wide"),
    ],
)
def test_a_crash_planted_in_stock_is_the_only_problem_shown(corpus, kind, name, key, text, code):
    mod = set_value(open_mod(corpus / "stock-yr"), ObjectId(kind, name), key, text)
    assert [(problem.severity, problem.code) for problem in serious(mod)] == [(Severity.CRASH, code)]
