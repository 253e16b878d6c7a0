"""The problems that were in the stock or base files before the modder changed anything."""

from collections.abc import Iterator
from contextlib import suppress

from editor.checks.incremental import IncrementalChecker
from editor.checks.problem import Identity
from editor.compare.sources import stock_mod
from editor.errors import Refusal
from editor.games.file_roles import Role
from editor.mod.model import Mod


class InheritedProblems:
    """Checks the files that a mod was made from, a little at a time."""

    def __init__(self, mod: Mod) -> None:
        self.identities: set[Identity] = set()
        self._originals = _originals(mod)
        self._current: tuple[Mod, IncrementalChecker] | None = None

    def work(self, seconds: float = float("inf")) -> bool:
        """Go on checking for about this long. True when `identities` is complete."""
        if self._current is None:
            original = next(self._originals, None)
            self._current = (original, IncrementalChecker(original)) if original else None
            return original is None
        original, checker = self._current
        if checker.work(seconds):
            # An open map lies on top of the stock files too, and is the modder's own.
            own = {name for name, file in original.files.items() if file.role in (Role.MAP, Role.MAP_INI)}
            self.identities |= {problem.identity for problem in checker.problems() if problem.file not in own}
            self._current = None
        return False


def _originals(mod: Mod) -> Iterator[Mod]:
    with suppress(Refusal):
        yield stock_mod(mod)
