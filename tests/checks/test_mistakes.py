"""Mistakes that modders really made, each beside a twin without it."""

import pytest

from editor.checks.problem import Severity
from editor.checks.run import find_problems
from editor.mod.origin import Options
from editor.storage.opening import open_mod
from tests.mods import traces

CASES = pytest.mark.parametrize("case", traces("mistakes"), ids=lambda case: case["name"])


def found_at_the_place(case, files, folder):
    for name, text in case[files].items():
        (folder / name).write_text(text, newline="")
    mod = open_mod(folder, options=Options(case["engine"], map=folder / case["open"] if "open" in case else None))
    section, key = case["expect"]["section"], case["expect"]["key"]
    return [problem for problem in find_problems(mod) if problem.section == section and key in (None, problem.key)]


@CASES
def test_the_mistake_is_found(case, tmp_path):
    least = Severity(case["expect"]["least_severity"])
    assert any(problem.severity.rank <= least.rank for problem in found_at_the_place(case, "files", tmp_path))


@CASES
def test_the_twin_has_no_warning_there(case, tmp_path):
    assert [one for one in found_at_the_place(case, "twin", tmp_path) if one.severity is not Severity.NOTE] == []
