"""All that protects a window's work, started once it has been painted."""

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from editor.ui.desk import Desk
from editor.ui.safety import crashes
from editor.ui.safety.first_edits import FirstEditQuestions
from editor.ui.safety.journal import Journal
from editor.ui.safety.recovering import Offers
from editor.ui.safety.reloading import FileWatcher
from editor.ui.workspace import Workspace


class Safeguards(QObject):
    def __init__(self, workspace: Workspace, desk: Desk, window: QWidget) -> None:
        super().__init__(window)
        self._watcher = FileWatcher(workspace, window)
        self.journal = Journal(workspace, self)
        self._offers = Offers(workspace, desk, self.journal, window)
        self._questions = FirstEditQuestions(workspace, window)
        workspace.opened.connect(self._offer_soon)
        workspace.closed.connect(self._stand_down)
        crashes.rescues.add(self.journal.write_now)
        QTimer.singleShot(0, self, lambda: self._offers.offer(of_any_mod=True))

    def _offer_soon(self) -> None:
        QTimer.singleShot(0, self, self._offer_for_this_mod)

    def _offer_for_this_mod(self) -> None:
        self._offers.offer(of_any_mod=False)

    def _stand_down(self) -> None:
        crashes.rescues.discard(self.journal.write_now)
