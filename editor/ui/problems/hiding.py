"""Holds back the dismissed and the inherited problems, so that no list, count or mark shows them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence, Set

from PySide6.QtCore import QObject, Signal

from editor.checks.dismissals import Dismissals, load_dismissals, save_dismissals
from editor.checks.incremental import same_problems
from editor.checks.problem import Identity, Problem
from editor.errors import Refusal
from editor.ui.workspace import Workspace


class ProblemHiding(QObject):
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._found: Sequence[Problem] = ()
        self._of_originals: Set[Identity] = frozenset()
        self.dismissed: list[Problem] = []
        self.inherited: list[Problem] = []  # Whether or not they are hidden.
        self._load()
        workspace.opened.connect(self._load)

    @classmethod
    def of(cls, workspace: Workspace) -> ProblemHiding:
        """The workspace's one instance, which the checks and the panel share."""
        return workspace.findChild(cls) or cls(workspace)

    def show(self, found: Sequence[Problem], of_originals: Set[Identity]) -> None:
        """Take every problem of the mod, and those of the stock or base files that it was made from."""
        self._found, self._of_originals = found, of_originals
        self._publish()

    def dismiss(self, problems: Iterable[Problem]) -> None:
        self._store(lambda old: old._replace(problems=old.problems | {one.identity for one in problems}))

    def bring_back(self, problems: Iterable[Problem]) -> None:
        self._store(lambda old: old._replace(problems=old.problems - {one.identity for one in problems}))

    def hide_inherited(self, hide: bool) -> None:
        self._store(lambda old: old._replace(hides_inherited=hide))

    def _load(self) -> None:
        self.choices = load_dismissals(self._workspace.mod.folder)

    def _store(self, change: Callable[[Dismissals], Dismissals]) -> None:
        self._load()  # Another window may have changed the record.
        self.choices = change(self.choices)
        try:
            save_dismissals(self._workspace.mod.folder, self.choices)
        except Refusal as refusal:
            self._workspace.noticed.emit(str(refusal))
        self._publish()

    def _publish(self) -> None:
        shown, dismissed, inherited = list[Problem](), list[Problem](), list[Problem]()
        for problem in self._found:
            identity = problem.identity if self.choices.problems or self._of_originals else None
            if identity in self.choices.problems:
                dismissed.append(problem)
                continue
            if identity in self._of_originals:
                inherited.append(problem)
            if not (self.choices.hides_inherited and identity in self._of_originals):
                shown.append(problem)
        is_same = same_problems(self.dismissed, dismissed) and len(self.inherited) == len(inherited)
        self.dismissed, self.inherited = dismissed, inherited
        if not same_problems(self._workspace.problems, shown):
            self._workspace.set_problems(shown)
        elif not is_same:
            self.changed.emit()
