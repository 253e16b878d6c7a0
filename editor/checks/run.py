"""Every check, on a whole mod, in one call."""

from editor.checks.incremental import IncrementalChecker
from editor.checks.problem import Problem
from editor.mod.model import Mod


def find_problems(mod: Mod) -> list[Problem]:
    """The worst first, then by file and line."""
    checker = IncrementalChecker(mod)
    checker.work()
    return checker.problems()
