"""The work of checking grows in step with the size of a mod, whatever its shape."""

import sys

import pytest

from editor.checks import incremental
from editor.checks.incremental import IncrementalChecker, same_problems
from editor.checks.run import find_problems
from editor.mod.editing import set_value
from editor.mod.records import ObjectId
from editor.schema.kinds import Kind
from tests.mods import mod_from_text
from tests.shapes import SHAPES, TANK, each, opened


def work_of_checking(mod):
    """The calls that it makes. Splitting a text counts once for each ten letters."""
    count = 0

    def note(frame, event, function):
        nonlocal count
        count += event in ("call", "c_call")
        if event == "c_call" and function.__qualname__ == "str.split":
            count += len(function.__self__) // 10

    sys.setprofile(note)
    try:
        find_problems(mod)
    finally:
        sys.setprofile(None)
    return count


@pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)
def test_each_further_piece_of_a_mod_costs_the_same(tmp_path, shape):
    find_problems(opened(tmp_path / "fills the caches", shape(90)))
    small, middle, large = (work_of_checking(opened(tmp_path / str(size), shape(size))) for size in (30, 60, 90))
    assert large - middle < 1.1 * (middle - small)


def test_a_section_with_very_many_problems_is_checked_a_part_at_a_time(monkeypatch):
    mod = mod_from_text(TANK + each(1000, "K{n}=1\n"))
    checker, found, run_job = IncrementalChecker(mod), [], incremental.run_job
    monkeypatch.setattr(
        incremental, "run_job", lambda context, job: (found.append(one) or one for one in run_job(context, job))
    )
    for cost in ("x", "2"):  # The second edit comes while the first is still being checked.
        found.clear()
        mod = set_value(mod, ObjectId(Kind.VEHICLE, "T"), "Cost", cost)
        checker.follow(mod, ["T"])
        checker.check_edited()
        assert 0 < len(found) <= 200
    checker.work()
    assert len(checker.problems()) >= 1000
    assert same_problems(checker.problems(), find_problems(mod))


@pytest.mark.parametrize(
    ("shape", "change", "code", "count"),
    [
        ("chain of splitting weapons", ("", ""), "endless-split", 0),
        ("chain of splitting weapons", ("=W250\n", "=W10\n"), "endless-split", 240),
        ("chain of trailers", ("=A250\n", "=A10\n"), "trailer-cycle", 240),
        ("chain of debris", ("=A250\n", "=A10\n"), "runaway-debris", 240),
    ],
)
def test_a_long_ring_is_found_and_the_way_into_it_is_not_blamed(shape, change, code, count):
    mod = mod_from_text(*(text.replace(*change) for text in SHAPES[shape](250).values()))
    assert [problem.code for problem in find_problems(mod)].count(code) == count
