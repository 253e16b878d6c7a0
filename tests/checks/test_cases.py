from pathlib import Path

import pytest

from editor.checks.manual import all_checks, with_tables
from editor.checks.problem import Severity
from editor.checks.run import find_problems
from tests.checks import cases_of_ai, cases_of_engines, cases_of_objects, cases_of_text

CASES = [*cases_of_text.CASES, *cases_of_objects.CASES, *cases_of_engines.CASES, *cases_of_ai.CASES]
NEED_A_FOLDER = {
    "second-rules-file",
    "unread-file",
    "unreadable-archive",
    "include-cycle",
    "outside-include",
    "missing-art",
    "missing-sound",
    "missing-label",
    "bad-string-table",
    "ignored-base-section",
    "missing-base-file",
    "entry-replaced-by-include",
}


def with_code(mod, code):
    return [problem for problem in find_problems(mod) if problem.code == code]


@pytest.mark.parametrize("case", CASES, ids=repr)
def test_the_fault_is_found(case):
    mod = case.mod(bad=True)
    problem = with_code(mod, case.code)[0]
    assert problem.severity == case.severity
    assert (problem.fix is not None) == case.fixed
    assert 1 <= problem.line <= mod.documents[problem.file].text.count("\n") + 1
    assert problem.object is None or mod.get(problem.object)


@pytest.mark.parametrize("case", CASES, ids=repr)
def test_the_mod_without_the_fault_is_not_reported(case):
    assert with_code(case.mod(bad=False), case.code) == []


@pytest.mark.parametrize("case", [case for case in CASES if case.fixed], ids=repr)
def test_the_fix_removes_the_problem_and_makes_no_worse_one(case):
    mod = case.mod(bad=True)
    before = {problem.code for problem in find_problems(mod)}
    after = find_problems(with_code(mod, case.code)[0].fix.apply(mod))
    assert case.code not in {problem.code for problem in after}
    assert [problem for problem in after if problem.code not in before and problem.severity is not Severity.NOTE] == []


@pytest.mark.parametrize(("code", "engine"), cases_of_engines.MENDED)
def test_an_engine_that_mends_the_fault_is_not_blamed(code, engine):
    (case,) = (case for case in cases_of_engines.CASES if (case.code, case.engine) == (code, engine))
    assert with_code(case.mod(bad=True, engine=cases_of_engines.MENDED[code, engine]), code) == []


def test_every_check_has_a_case_and_a_code_of_its_own():
    codes = [check.code for checks in all_checks().values() for check in checks]
    assert sorted(codes) == sorted({case.code for case in CASES} | NEED_A_FOLDER)


def test_the_manual_lists_every_code():
    page = (Path(__file__).parents[2] / "docs" / "checks.md").read_text("utf-8")
    assert page == with_tables(page), "Run: python -m editor.checks.manual"
