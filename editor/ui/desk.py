"""Opening and saving, with the questions that go with them."""

import shutil
from pathlib import Path

from PySide6.QtCore import QObject, QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from editor.errors import Refusal
from editor.ini.screening import NeedsConversion
from editor.mod.model import Mod, Options
from editor.mod.opening import MAP_SUFFIXES, open_mod
from editor.mod.saving import is_part_of_ricochet, replace_files
from editor.ui import preferences
from editor.ui.first_sight import first_selection, open_as_remembered
from editor.ui.messages import ask, tell
from editor.ui.workspace import Workspace

SAMPLE_COPY = "Ricochet sample"


class Desk(QObject):
    def __init__(self, workspace: Workspace, window: QWidget) -> None:
        super().__init__(window)
        self._workspace, self._window = workspace, window

    def choose_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self._window, "Open a mod or game folder", self._nearby):
            self.open(Path(folder))

    def choose_file(self) -> None:
        kinds = "INI files (*.ini *.INI);;All files (*)"
        if file := QFileDialog.getOpenFileName(self._window, "Open a rules or art file", self._nearby, kinds)[0]:
            self.open(Path(file))

    def choose_map(self) -> None:
        kinds = f"Maps ({' '.join('*' + suffix for suffix in MAP_SUFFIXES)});;All files (*)"
        if file := QFileDialog.getOpenFileName(self._window, "Add a map as a layer", self._nearby, kinds)[0]:
            self.set_map(Path(file))

    def set_map(self, path: Path | None) -> None:
        mod = self._workspace.mod
        opened = mod.origin.opened
        opened = opened.parent if opened.suffix.lower() in MAP_SUFFIXES else opened
        if self.open(opened, mod.options._replace(map=path)):
            preferences.remember_options(mod.folder, self._workspace.mod.options)

    def open(self, path: Path, options: Options | None = None) -> bool:
        if not self.may_leave():
            return False
        mod = self._read(path, options)
        if mod:
            self.take(mod)
        return mod is not None

    def take(self, mod: Mod) -> None:
        self._workspace.open(mod, first_selection(mod))
        if not is_part_of_ricochet(mod.folder):
            preferences.add_recent(mod.origin.opened)

    def save(self) -> bool:
        workspace = self._workspace
        workspace.settling.emit()
        try:
            if workspace.unsaved_files and is_part_of_ricochet(workspace.mod.folder) and not self._copy_sample():
                return False
            created = [file for file in workspace.mod.files.values() if file.archive and not file.path.exists()]
            names = workspace.save()
        except Refusal as refusal:
            tell(self._window, f"{refusal}\n\nYour edits are still open.")
            return False
        workspace.noticed.emit(f"Saved {', '.join(names)}." if names else "Nothing has changed.")
        if loose := [f"{file.path} (from {file.archive})" for file in created if file.name in names]:
            tell(
                self._window,
                "\n".join(["Wrote a loose copy, which the game reads in place of its own:", *loose]),
                good=True,
            )
        return True

    def may_leave(self) -> bool:
        """Ask before edits would be lost."""
        workspace = self._workspace
        workspace.settling.emit()
        if workspace.selection:
            preferences.remember_for(workspace.mod.folder, "selection", workspace.selection)
        if not workspace.unsaved_files:
            return True
        answer = ask(self._window, f"Save the changes to {', '.join(workspace.unsaved_files)}?", "Save", "Don't save")
        return self.save() if answer == "Save" else answer is not None

    @property
    def _nearby(self) -> str:
        mod = self._workspace.mod
        documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
        return documents if is_part_of_ricochet(mod.folder) else str(mod.folder)

    def _read(self, path: Path, options: Options | None) -> Mod | None:
        try:
            try:
                return open_mod(path, options=options) if options else open_as_remembered(path)
            except NeedsConversion as found:
                text = f"{found.path.name} {found.cause}, which the game cannot read. Convert it? A backup is kept."
                if not ask(self._window, text, "Convert"):
                    return None
                replace_files(found.path.parent, {found.path: found.converted}, {})
                return self._read(path, options)
        except Refusal as refusal:
            tell(self._window, str(refusal))
            return None

    def _copy_sample(self) -> bool:
        """The sample moves, with its edits, to a folder of the user's. Nothing that is there is overwritten."""
        chosen = QFileDialog.getExistingDirectory(self._window, "Choose a folder for your copy", self._nearby)
        if not chosen:
            return False
        mod, folder, number = self._workspace.mod, Path(chosen), 1
        try:
            if any(folder.iterdir()):
                folder /= SAMPLE_COPY
            while folder.exists() and any(folder.iterdir()):
                number += 1
                folder = folder.with_name(f"{SAMPLE_COPY} {number}")
            if is_part_of_ricochet(folder):
                raise Refusal("That folder is part of Ricochet. Choose one of your own.")
            folder.mkdir(exist_ok=True)
            for file in filter(Path.is_file, mod.folder.iterdir()):
                shutil.copyfile(file, folder / file.name)
        except OSError as error:
            raise Refusal(f"The sample could not be copied to {folder}: {error.strerror}.") from None
        self._workspace.move_to(open_mod(folder, options=mod.options))
        preferences.add_recent(folder)
        return True
