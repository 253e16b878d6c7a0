"""The problems that were in the stock or base files before the modder changed anything."""

from collections.abc import Iterator
from contextlib import suppress

from editor.checks.incremental import IncrementalChecker
from editor.checks.problem import Identity
from editor.compare.sources import stock_mod
from editor.errors import Refusal
from editor.games.file_roles import Role
from editor.ini.document import Document
from editor.mod.model import Mod


class InheritedProblems:
    """Checks the files that a mod was made from, a little at a time."""

    def __init__(self, mod: Mod) -> None:
        self.identities: set[Identity] = set()
        self._originals = _originals(mod)
        self._current: tuple[IncrementalChecker, set[str]] | None = None

    def work(self, seconds: float = float("inf")) -> bool:
        """Go on checking for about this long. True when `identities` is complete."""
        if self._current is None:
            self._current = next(self._originals, None)
            return self._current is None
        checker, files = self._current
        if checker.work(seconds):
            self.identities |= {problem.identity for problem in checker.problems() if problem.file in files}
            self._current = None
        return False


def _originals(mod: Mod) -> Iterator[tuple[IncrementalChecker, set[str]]]:
    """A checker of each mod that this one was made from, and the files in it that are not the modder's."""
    with suppress(Refusal):
        stock = stock_mod(mod)
        yield IncrementalChecker(stock), {name for name, file in stock.files.items() if not file.loose}
    if bases := {name for name, file in mod.files.items() if file.role is Role.BASE}:
        emptied = {name: Document.parse(b"") for name, file in mod.files.items() if file.based_on and name not in bases}
        yield IncrementalChecker(mod.with_documents(emptied)), bases
