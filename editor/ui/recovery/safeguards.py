"""Starts the file watcher, autosave and recovery for a window once it has been painted."""

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from editor.ui.recovery import crash_hooks
from editor.ui.recovery.autosave import Autosave
from editor.ui.recovery.file_watcher import FileWatcher
from editor.ui.recovery.first_edit_questions import FirstEditQuestions
from editor.ui.recovery.recovery_prompt import OpenMod, RecoveryPrompt
from editor.ui.workspace import Workspace


class Safeguards(QObject):
    def __init__(self, workspace: Workspace, open_mod: OpenMod, window: QWidget) -> None:
        super().__init__(window)
        self._watcher = FileWatcher(workspace, window)
        self.autosave = Autosave(workspace, self)
        self._offers = RecoveryPrompt(workspace, open_mod, self.autosave, window)
        self._questions = FirstEditQuestions(workspace, window)
        workspace.opened.connect(self._offer_soon)
        workspace.closed.connect(self._close)
        crash_hooks.rescues.add(self.autosave.write_now)
        QTimer.singleShot(0, self, lambda: self._offers.offer(of_any_mod=True))

    def _offer_soon(self) -> None:
        QTimer.singleShot(0, self, lambda: self._offers.offer(of_any_mod=False))

    def _close(self) -> None:
        crash_hooks.rescues.discard(self.autosave.write_now)
