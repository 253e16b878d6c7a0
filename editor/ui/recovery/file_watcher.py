"""Following what other programs do to the mod's files. The unsaved edits are replayed on top."""

import time

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from editor.errors import Refusal
from editor.mod.model import Mod
from editor.storage.file_stamps import Stamps, seconds_to_wait, stamps_of
from editor.storage.merging.mods import unsaved_edits
from editor.storage.rereading import is_gone, reread
from editor.ui.recovery.conflict_dialog import ConflictDialog, merge_asking
from editor.ui.workspace import Workspace

# A poll is a dozen stat calls. Unlike a watch it survives a rename, works on shares, and locks no folder on Windows.
POLL_MS = 250
RETRY_SECONDS = 3.0


def catch_up(workspace: Workspace, window: QWidget, fresh: Mod) -> bool:
    """Merge the unsaved edits into `fresh`, the mod as it is on disk. Return False if the user postpones a clash."""
    if fresh is workspace.saved:
        return True
    workspace.input_requested.emit()
    edits = unsaved_edits(workspace.mod, workspace.saved, fresh)
    merged = merge_asking(edits, fresh, window)
    if merged is None:
        return False
    before = workspace.saved.documents
    names = [name for name in {**before, **fresh.documents} if before.get(name) is not fresh.documents.get(name)]
    workspace.rebase(fresh, *merged)
    if names:
        kept = " Your unsaved edits are kept." if workspace.unsaved_files else ""
        workspace.noticed.emit(f"Reloaded {', '.join(names)}.{kept}")
    return True


class FileWatcher(QObject):
    """Reads the files again once they have changed and then stayed still for a moment."""

    def __init__(self, workspace: Workspace, window: QWidget) -> None:
        super().__init__(window)
        self._workspace, self._window = workspace, window
        self._stamps: Stamps = {}
        self._due: float | None = None  # When to read the files, unless they change again first.
        self._asked: Stamps | None = None  # The files at the last merge, until it has gone through.
        self._complaint = ""
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._poll)
        self._timer.start(POLL_MS)
        workspace.closed.connect(self._timer.stop)

    def _poll(self) -> None:
        stamps, now = stamps_of(self._workspace.saved), time.monotonic()
        dialog = QApplication.activeModalWidget()
        if stamps != self._stamps:
            self._stamps, self._due = stamps, now
            outdated = self._asked not in (None, self._file_stamps)
            if outdated and isinstance(dialog, ConflictDialog) and dialog.parent() is self._window:
                dialog.reject()
        elif self._due is not None and now >= self._due and not dialog:  # A dialog may be working on the mod.
            self._due = None
            QTimer.singleShot(0, self, self._reload)  # A timer does not fire while its own slot shows a dialog.

    def _reload(self) -> None:
        workspace = self._workspace
        try:
            fresh = reread(workspace.saved, workspace.unsaved_files)
        except Refusal as refusal:
            self._due = time.monotonic() + RETRY_SECONDS
            self._complain(f"{refusal} Ricochet still has the mod as it was.")
            return
        if seconds := seconds_to_wait(workspace.saved, fresh):
            self._due = time.monotonic() + seconds
        elif stamps_of(workspace.saved) == self._stamps and self._asked != self._file_stamps:
            self._asked = self._file_stamps
            if catch_up(workspace, self._window, fresh):
                self._asked = None
                gone = ", ".join(name for name, file in fresh.files.items() if is_gone(file))
                self._complain(gone and f"Gone from the disk: {gone}. Save to write it again.")
            else:
                workspace.noticed.emit("The files have changed on disk. You will be asked again when you save.")

    @property
    def _file_stamps(self) -> Stamps:
        return {file.path: self._stamps.get(file.path) for file in self._workspace.saved.files.values()}

    def _complain(self, complaint: str) -> None:
        if complaint and complaint != self._complaint:
            self._workspace.noticed.emit(complaint)
        self._complaint = complaint
