"""Offers to restore the unsaved edits of a window that crashed or was killed."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtWidgets import QWidget

from editor.errors import Refusal
from editor.games.file_roles import Role
from editor.mod.history import with_files
from editor.mod.origin import Options
from editor.storage.recovery import Recovery, read_recovery, recovery_folder
from editor.storage.saving import is_part_of_ricochet
from editor.ui import preferences
from editor.ui.copy_dialog import save_copy
from editor.ui.messages import ask, tell
from editor.ui.recovery.autosave import Autosave, lock_of
from editor.ui.recovery.conflict_dialog import merge_asking
from editor.ui.workspace import Workspace

RESTORE, DISCARD, WRITE_OUT = "Restore", "Discard", "Save them elsewhere…"
OpenMod = Callable[[Path, Options], bool]  # Opens a mod in the window, and returns whether that worked.


class RecoveryPrompt:
    def __init__(self, workspace: Workspace, open_mod: OpenMod, autosave: Autosave, window: QWidget) -> None:
        self._workspace, self._open_mod, self._autosave, self._window = workspace, open_mod, autosave, window
        self._offering = False

    def offer(self, *, of_any_mod: bool) -> None:
        """Offer each recovery file, newest first. One that is neither restored nor discarded is offered again later."""
        if self._offering:
            return
        self._offering = True
        try:
            for name in sorted({path.stem for path in recovery_folder().glob("*.*")}, reverse=True):
                path = recovery_folder() / f"{name}.zip"
                lock = lock_of(path)
                if path != self._autosave.path and lock.tryLock(0):
                    try:
                        self._consider(path, of_any_mod and not self._workspace.unsaved_files)
                    finally:
                        lock.unlock()
        finally:
            self._offering = False

    def _consider(self, path: Path, of_any_mod: bool) -> None:
        # Data that cannot be read stays: it may be a newer version's.
        with suppress(Refusal, OSError):
            path.with_suffix(".part").unlink(missing_ok=True)
            recovery = read_recovery(path)
            wanted = of_any_mod or recovery.folder == self._workspace.mod.folder
            if recovery.is_on_disk or (wanted and self._ask_about(recovery)):
                path.unlink()

    def _ask_about(self, recovery: Recovery) -> bool:
        mod = "the sample mod" if is_part_of_ricochet(recovery.folder) else recovery.folder
        names = ", ".join(path.name for path in recovery.contents)
        text = f"Ricochet stopped with unsaved edits to {names} of {mod}, made on {recovery.date:%Y-%m-%d at %H:%M}."
        answer = ask(self._window, f"{text}\n\nRestore them? Cancel keeps them for later.", RESTORE, DISCARD)
        return self._restored(recovery) if answer == RESTORE else answer == DISCARD

    def _restored(self, recovery: Recovery) -> bool:
        workspace = self._workspace
        place = (workspace.mod.origin.opened, workspace.mod.options.map)
        options = preferences.recall_options(recovery.folder)._replace(map=recovery.map)
        if recovery.map and not recovery.map.is_file():
            options = options._replace(map=None)
        is_open = place == (recovery.opened, recovery.map)
        is_open = is_open or (recovery.opened.exists() and self._open_mod(recovery.opened, options))
        with suppress(Refusal):  # The text of a file that cannot be read is offered below.
            workspace.add_files([file.path for file, _, _ in recovery.files if is_open and file.role is Role.OTHER])
        edits = recovery.edits_for(workspace.mod) if is_open else None
        if edits is None:
            return self._written_out(recovery)
        for name, (saved, _) in edits.items():
            if workspace.mod.files[name].is_missing and saved.text:
                workspace.start_from(name, "the game's copy", saved)
        choice = merge_asking(edits, workspace.mod, self._window)
        if choice is None:
            return False
        merged = with_files(choice[0], recovery.pending)
        workspace.commit("Restore unsaved edits", merged)
        if workspace.mod.files is not merged.files:  # The user has shown the game's copy of a missing file.
            return self._restored(recovery)
        if not all(workspace.mod.documents[name].same_bytes(merged.documents[name]) for name in edits):
            return False  # A guard has turned them down.
        if recovery.selection and workspace.mod.get(recovery.selection):
            workspace.select(recovery.selection)
        workspace.noticed.emit("The edits are restored, and not yet saved.")
        return self._autosave.write_now()

    def _written_out(self, recovery: Recovery) -> bool:
        text = f"The edited files can no longer be opened in {recovery.folder}, but Ricochet has all of their text."
        if not ask(self._window, text, WRITE_OUT):
            return False
        folder = save_copy(self._window, recovery.contents, recovery.folder, f"{recovery.folder.name} recovered")
        if folder:
            tell(self._window, f"The edited files are in {folder}.", good=True)
        return folder is not None
