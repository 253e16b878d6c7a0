"""All that protects a window's work, started once it has been painted."""

from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from editor.mod.disk.generated import generated_warning
from editor.mod.history import Edit
from editor.ui.desk import Desk
from editor.ui.messages import ask
from editor.ui.safety import crashes
from editor.ui.safety.journal import Journal
from editor.ui.safety.recovering import Offers
from editor.ui.safety.reloading import Lookout
from editor.ui.workspace import Workspace


class Safeguards(QObject):
    def __init__(self, workspace: Workspace, desk: Desk, window: QWidget) -> None:
        super().__init__(window)
        self._workspace, self._window = workspace, window
        self.lookout = Lookout(workspace, window)
        self.journal = Journal(workspace, self)
        self._offers = Offers(workspace, desk, self.journal, window)
        self._warned: set[Path] = set()
        self._asking = False
        workspace.guards.append(self._may_edit)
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

    def _may_edit(self, edit: Edit) -> bool:
        if self._asking:  # The question takes the focus from a field, which then hands in its text.
            return False
        mod = self._workspace.mod
        for splice in edit.splices:
            path = mod.files[splice.file].path
            if path not in self._warned and (warning := generated_warning(mod, splice.file)):
                self._asking = True
                agreed = ask(self._window, warning, "Edit it anyway")
                self._asking = False
                if not agreed:
                    return False
                self._warned.add(path)
                QTimer.singleShot(0, self, self._workspace.settling.emit)  # That field went back to the old value.
        return True
