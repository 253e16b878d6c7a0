"""Keeps the workspace's problems current as the user types, in slices too short to hold up a keystroke."""

from PySide6.QtCore import QObject

from editor.checks.incremental import IncrementalChecker
from editor.checks.inherited import InheritedProblems
from editor.ui.problems.hiding import ProblemHiding
from editor.ui.timers import single_shot
from editor.ui.workspace import Change, Workspace

AFTER_THE_PAINT_MS = 50
PAUSE_IN_TYPING_MS = 120
SLICE_SECONDS = 0.004


class LiveChecks(QObject):
    def __init__(self, workspace: Workspace, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._hiding = ProblemHiding.of(workspace)
        self._edited_timer = single_shot(self, self._check_edited)
        self._rest_timer = single_shot(self, self._check_more)
        workspace.opened.connect(self._start_over)
        workspace.changed.connect(self._follow)
        self._start_over()

    @property
    def busy(self) -> bool:
        """Are some results still to come?"""
        return self._edited_timer.isActive() or self._rest_timer.isActive()

    def _start_over(self) -> None:
        self._checker = IncrementalChecker(self._workspace.mod)
        self._inherited = InheritedProblems(self._workspace.mod)
        self._publish()
        self._edited_timer.stop()
        self._rest_timer.start(AFTER_THE_PAINT_MS)

    def _follow(self, change: Change) -> None:
        if change.sections is None:
            self._start_over()
            return
        self._checker.follow(self._workspace.mod, change.sections)
        self._rest_timer.stop()
        if not self._edited_timer.isActive():  # A held key must not put it off for ever.
            self._edited_timer.start(AFTER_THE_PAINT_MS)

    def _check_edited(self) -> None:
        if self._checker.check_edited():
            self._publish()
        self._rest_timer.start(PAUSE_IN_TYPING_MS)

    def _check_more(self) -> None:
        if self._checker.work(SLICE_SECONDS) and self._inherited.work(SLICE_SECONDS):
            self._publish()
        else:
            self._rest_timer.start(0)

    def _publish(self) -> None:
        self._hiding.show(self._checker.problems(), self._inherited.identities)
