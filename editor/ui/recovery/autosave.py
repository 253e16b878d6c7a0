"""Writes the window's unsaved edits to the recovery folder, in the background."""

import os
import time
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject

from editor.mod.model import Mod
from editor.mod.records import ObjectId
from editor.storage.recovery import recovery_folder, write_recovery
from editor.ui.tasks import Background
from editor.ui.timers import single_shot
from editor.ui.workspace import Workspace

PAUSE_MS = 400
LONGEST_WAIT_SECONDS = 3.0  # Edits with no pause, such as a slider's, are written this often.


def lock_of(recovery: Path) -> QLockFile:
    """The lock of a window that writes or offers this file. It goes stale when its process ends, never by age."""
    lock = QLockFile(str(recovery.with_suffix(".lock")))
    lock.setStaleLockTime(0)
    return lock


class Autosave(QObject):
    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self.path = recovery_folder() / f"{time.strftime('%Y-%m-%d %H.%M.%S')} {os.urandom(4).hex()}.zip"
        self._lock = lock_of(self.path)
        self._writer = Background(self)
        self._waiting_since = 0.0
        self._failing = self._closed = False
        self._timer = single_shot(self, self._submit)
        workspace.changed.connect(self._schedule)
        workspace.opened.connect(self._submit)
        workspace.was_saved.connect(self._submit)
        workspace.closed.connect(self._close)
        self._schedule()

    def write_now(self) -> bool:
        """Write the edits at once, and return whether they are safe on disk."""
        if self._closed:
            return False
        self._timer.stop()
        self._writer.stop()
        self._report(self._write(*self._state()))
        return not self._failing

    def _schedule(self) -> None:
        if not self._timer.isActive():
            self._waiting_since = time.monotonic()
        if not self._closed and time.monotonic() < self._waiting_since + LONGEST_WAIT_SECONDS:
            self._timer.start(PAUSE_MS)

    def _state(self) -> tuple[Mod, Mod, ObjectId | None]:
        return self._workspace.mod, self._workspace.saved, self._workspace.selection

    def _submit(self) -> None:
        self._timer.stop()
        state = self._state()
        self._writer.run(lambda _: self._write(*state), self._report)

    def _write(self, mod: Mod, saved: Mod, selection: ObjectId | None) -> str:
        """Return the reason why the edits could not be written, if there is one."""
        try:
            if mod is not saved and not self._lock.isLocked():
                self.path.parent.mkdir(parents=True, exist_ok=True)
                if not self._lock.tryLock(0):
                    raise OSError(None, "the folder is full or cannot be written")
            if self._lock.isLocked():
                write_recovery(self.path, mod, saved, selection)
        except OSError as error:
            return f"{self.path.parent}: {error.strerror}."
        return ""

    def _report(self, failure: str) -> None:
        if failure and not self._failing:
            self._workspace.noticed.emit(f"Unsaved edits would not survive a crash. {failure}")
        self._failing = bool(failure)

    def _close(self) -> None:
        """Delete the recovery file, since the user has saved the edits or given them up."""
        if self._closed:
            return
        self._closed = True
        self._timer.stop()
        self._workspace.opened.disconnect(self._submit)
        self._workspace.was_saved.disconnect(self._submit)
        self._writer.stop()
        with suppress(OSError):
            self.path.unlink(missing_ok=True)
        self._lock.unlock()
