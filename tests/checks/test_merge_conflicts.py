import pytest

from editor.checks.run import find_problems
from tests.mods import mod_from_text

CONFLICT = "<<<<<<< HEAD\n1=A\n||||||| merged common ancestors\n1=B\n=======\n1=C\n>>>>>>> 1a2b3c4 (Set Cost=5)\n"


def errors(text, engine=None):
    problems = find_problems(mod_from_text(text, engine=engine))
    return [(problem.code, problem.line) for problem in problems if problem.severity == "error"]


@pytest.mark.parametrize("above", ["; Above the first header", "[A]", "[VehicleTypes]", "[IsoMapPack5]"])
@pytest.mark.parametrize(("engine", "end"), [(None, "\n"), ("ra2", "\r\n")])
def test_each_labelled_marker_is_an_error_wherever_it_stands(above, engine, end):
    text = f"{above}\n{CONFLICT}".replace("\n", end)
    assert errors(text, engine) == [("merge-conflict", line) for line in (2, 4, 8)]


@pytest.mark.parametrize(
    "row", ["=======", "=" * 40, "<<<<<<<", ">" * 40, "<<<<<<< Tanks >>>>>>>", ">>>>>>> Tanks <<<<<<<", ";<<<<<<< HEAD"]
)
def test_decoration_is_no_conflict(row):
    assert errors(f"[A]\nB=1\n{row}\n") == []
