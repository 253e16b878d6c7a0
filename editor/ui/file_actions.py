"""Opening and saving, with the questions that go with them."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog, QInputDialog, QWidget

from editor.errors import Refusal
from editor.games.detection import USUAL_RULES, reading_profile
from editor.games.file_roles import Role
from editor.games.profile import load_profile
from editor.ini.validation import NeedsConversion
from editor.mod.model import Mod
from editor.mod.origin import Options
from editor.schema.kinds import Kind
from editor.storage.game_folder import MAP_SUFFIXES, GameFolder, absolute
from editor.storage.opening import open_mod
from editor.storage.rules_candidates import SeveralRules
from editor.storage.saved_encodings import remember_encodings
from editor.storage.saving import ChangedOnDisk, NoBackup, is_part_of_ricochet, replace_files
from editor.ui import preferences
from editor.ui.messages import ask, tell
from editor.ui.startup import first_selection, open_as_remembered
from editor.ui.tasks import wait_for
from editor.ui.workspace import Workspace

SAMPLE_COPY = "Ricochet sample"
AGAIN, ELSEWHERE, NO_BACKUP = "Try again", "Save elsewhere…", "Save without a backup"
RECREATE, LEAVE_DELETED = "Recreate", "Leave deleted"


def _opened_and_resolved(path: Path, options: Options | None) -> Mod:
    mod = open_mod(path, options=options) if options else open_as_remembered(path)
    mod.names(Kind.OTHER)  # Finding its objects takes longer than reading it.
    return mod


class FileActions(QObject):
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
        opened = GameFolder.of(opened).path if opened.suffix.lower() in MAP_SUFFIXES else opened
        if self.open(opened, mod.options._replace(map=path)):
            preferences.remember_options(mod.folder, self._workspace.mod.options)

    def set_engine(self, engine: str | None) -> None:
        """Read the mod as another engine does, which may mean other files and archives."""
        mod = self._workspace.mod
        options, profile = mod.options._replace(engine=engine), reading_profile(engine, {}, mod.origin.engine)
        if engine and mod.layers[0].main.path.name.lower() in USUAL_RULES:
            profile = load_profile(engine)
            options = options._replace(rules=profile.files[Role.RULES][0])
        if (profile.files, profile.archives) == (mod.profile.files, mod.profile.archives):
            self._workspace.set_options(options)
        else:
            self._read_with(options)

    def set_rules(self, name: str) -> None:
        """Read another of the folder's rules files."""
        self._read_with(self._workspace.mod.options._replace(rules=name, engine=None))

    def open(self, path: Path, options: Options | None = None) -> bool:
        if not self.may_leave():
            return False
        mod = self._read(path, options)
        if mod:
            self.show_mod(mod)
        return mod is not None

    def show_mod(self, mod: Mod) -> None:
        self._workspace.open(mod, first_selection(mod))
        if not is_part_of_ricochet(mod.folder):
            preferences.add_recent(mod.origin.opened)

    def save(self) -> bool:
        """Save, after merging in other programs' changes. If the save fails, the edits stay open."""
        workspace = self._workspace
        workspace.settle()
        if workspace.unsaved_files and is_part_of_ricochet(workspace.mod.folder) and not self._move_to_a_copy():
            return False
        answer: str | None = AGAIN
        while answer:
            if answer == ELSEWHERE and not self._move_to_a_copy():
                break
            try:
                return self._write(backup=answer != NO_BACKUP)
            except Refusal as refusal:
                other = NO_BACKUP if isinstance(refusal, NoBackup) else ELSEWHERE
                answer = ask(self._window, f"{refusal}\n\nYour edits are still open.", AGAIN, other)
        return False

    def may_leave(self) -> bool:
        """Ask about any unsaved edits, and return whether the mod may be closed."""
        workspace = self._workspace
        workspace.settle()
        if workspace.selection:
            preferences.remember_for(workspace.mod.folder, "selection", workspace.selection)
        if not workspace.unsaved_files:
            return True
        answer = ask(self._window, f"Save the changes to {', '.join(workspace.unsaved_files)}?", "Save", "Don't save")
        return self.save() if answer == "Save" else answer is not None

    @property
    def _nearby(self) -> str:
        from editor.ui.copy_dialog import documents_folder

        mod = self._workspace.mod
        return documents_folder() if is_part_of_ricochet(mod.folder) else str(mod.folder)

    def _read_with(self, options: Options) -> None:
        """Look for the mod's files again. If they are the same ones, the edits and their history stay."""
        from editor.storage.other_files import with_same_other_files

        mod = self._workspace.mod
        opened = mod.origin.opened
        is_main = opened in (mod.layers[0].main.path, mod.art.main.path) and options.rules != mod.options.rules
        fresh = self._read(opened.parent if is_main else opened, options)
        if fresh and (fresh := with_same_other_files(fresh, mod)).files == mod.files:
            self._workspace.set_options(options, fresh.origin._replace(opened=opened))
        elif fresh and self.may_leave():
            # Leaving may have saved files that both readings have.
            self.show_mod(self._read(fresh.origin.opened, options) or fresh)
            preferences.remember_options(mod.folder, options)

    def _choose_rules(self, found: SeveralRules, options: Options | None) -> Options | None:
        text = "This folder has more than one rules file. Which one do you work on?\nFile > Layers changes it later."
        name, accepted = QInputDialog.getItem(self._window, "Ricochet", text, found.names, editable=False)
        if not accepted:
            return None
        chosen = (options or preferences.recall_options(found.folder))._replace(rules=name)
        preferences.remember_options(found.folder, chosen)
        return chosen

    def _read(self, path: Path, options: Options | None) -> Mod | None:
        try:
            try:
                return wait_for(self._window, "Opening the mod…", partial(_opened_and_resolved, path, options))
            except NeedsConversion as found:
                return self._read(path, options) if self._convert(found, GameFolder.of(path).path) else None
        except SeveralRules as several:
            return self._read(path, chosen) if (chosen := self._choose_rules(several, options)) else None
        except Refusal as refusal:
            return self._read(path, options) if self._restore_unreadable(path, refusal) else None

    def _convert(self, found: NeedsConversion, folder: Path) -> bool:
        text = f"{found.path.name} {found.cause}, which the game cannot read. Convert it? A backup is kept."
        if agreed := bool(ask(self._window, text, "Convert")):
            replace_files(folder, {found.path: found.converted}, {})
        return agreed

    def _restore_unreadable(self, path: Path, refusal: Refusal) -> bool:
        """Say why a mod cannot be opened, and offer its backups if it has any."""
        from editor.storage.backups import backups_of

        folder = next(filter(backups_of, (absolute(path), GameFolder.of(path).path)), None)
        if folder is None:
            tell(self._window, str(refusal))
        elif ask(self._window, f"{refusal}\n\nRicochet has backups of {folder}.", "Show the backups…"):
            from editor.ui.recovery.backups_dialog import show_backups

            return show_backups(self._workspace, self._window, folder)
        return False

    def _files_to_recreate(self) -> list[str] | None:
        """Ask what to do about files that have been deleted. None stops the save."""
        from editor.storage.folder_copy import make_folders
        from editor.storage.rereading import is_gone

        mod = self._workspace.mod
        gone = [name for name, file in mod.files.items() if is_gone(file)]
        if not gone:
            return []
        lost = f"Gone from {mod.folder}: {', '.join(gone)}." if mod.folder.is_dir() else f"{mod.folder} is gone."
        edited = [name for name in self._workspace.unsaved_files if name in gone]
        needed = not mod.folder.is_dir() or any(mod.files[name].role in (Role.RULES, Role.ART) for name in edited)
        answers = (RECREATE, ELSEWHERE) if needed else (RECREATE, ELSEWHERE, LEAVE_DELETED)
        cost = f"\n\n{LEAVE_DELETED} gives up your edits to {', '.join(edited)}." if edited and not needed else ""
        answer = ask(self._window, f"{lost} Ricochet still has the INI files, with your edits.{cost}", *answers)
        if answer == LEAVE_DELETED:
            as_saved = {name: self._workspace.saved.documents[name] for name in edited}
            self._workspace.commit("Give up edits to deleted files", self._workspace.mod.with_documents(as_saved))
        if answer == RECREATE:
            make_folders(*(mod.files[name].path for name in gone))
            return gone
        return [] if answer == LEAVE_DELETED or (answer == ELSEWHERE and self._move_to_a_copy()) else None

    def _write(self, *, backup: bool) -> bool:
        workspace, gone = self._workspace, self._files_to_recreate()
        if gone is None:
            return False
        created = [file for file in workspace.mod.files.values() if file.archive and not file.path.exists()]
        try:
            names = workspace.save(also=gone, backup=backup)
        except ChangedOnDisk:
            if not self._catch_up():
                return False
            names = workspace.save(also=[name for name in gone if name in workspace.mod.files], backup=backup)
        removed = [name for name in names if (file := workspace.mod.files.get(name)) and not file.path.exists()]
        written = [name for name in names if name not in removed]
        said = [f"{verb} {', '.join(files)}." for verb, files in (("Saved", written), ("Removed", removed)) if files]
        workspace.noticed.emit(" ".join(said) or "Nothing has changed.")
        if loose := [f"{file.path} (from {file.archive})" for file in created if file.name in names]:
            text = "\n".join(["Wrote a loose copy, which the game reads in place of its own:", *loose])
            tell(self._window, text, good=True)
        return True

    def _catch_up(self) -> bool:
        from editor.storage.file_stamps import seconds_to_wait
        from editor.storage.rereading import reread
        from editor.ui.recovery.file_watcher import catch_up

        workspace = self._workspace
        try:
            fresh = reread(workspace.saved, workspace.unsaved_files)
        except NeedsConversion as found:
            return self._convert(found, workspace.mod.folder) and self._catch_up()
        if seconds_to_wait(workspace.saved, fresh):
            raise Refusal("Another program seems to be still writing the mod's files, so nothing was saved.")
        return catch_up(workspace, self._window, fresh)

    def _move_to_a_copy(self) -> bool:
        """Move the mod, with its edits and their history, to a folder that the user chooses."""
        from editor.storage.folder_copy import contents_to_copy, opened_copy
        from editor.ui.copy_dialog import save_copy

        saved = self._workspace.saved
        name = SAMPLE_COPY if is_part_of_ricochet(saved.folder) else saved.folder.name or "Mod"
        if folder := save_copy(self._window, contents_to_copy(saved), saved.folder, name):
            self._workspace.move_to(opened_copy(saved, folder))
            remember_encodings(self._workspace.saved, saved.files)
            preferences.remember_options(folder, self._workspace.mod.options)
            preferences.add_recent(self._workspace.mod.origin.opened)
        return folder is not None
