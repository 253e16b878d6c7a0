"""The questions that go with the first edit of a generated file, or of a file that the mod lacks."""

from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QFileDialog, QWidget

from editor.assets.archives import Member
from editor.errors import Refusal
from editor.games.installs import game_of, installed_games
from editor.ini.document import Document
from editor.mod.history import Edit
from editor.storage.game_copies import read_game_copy
from editor.storage.generated_files import generated_warning
from editor.storage.merging.mods import replayed
from editor.ui.messages import ask, tell
from editor.ui.workspace import Workspace

EDIT_ANYWAY = "Edit it anyway"
USE_INSTALLED, CHOOSE_FOLDER, CHOOSE_FILE = "Use the installed game", "Choose the game folder…", "Choose the file…"


class FirstEditQuestions(QObject):
    """Asks before such an edit. A dialog would swallow keystrokes, so typing is asked about once it has ended."""

    def __init__(self, workspace: Workspace, window: QWidget) -> None:
        super().__init__(window)
        self._workspace, self._window = workspace, window
        self._agreed: set[Path] = set()  # The generated files that the user edits anyway.
        self._typed_from: int | None = None  # The place in the undo history where typing that needs a question began.
        self._asking = False
        workspace.guards.append(self._may_edit)
        workspace.run_ended.connect(self._ask_about_typing_soon)
        workspace.settled.connect(self._ask_about_typing)

    def _may_edit(self, edit: Edit) -> bool:
        if self._asking:  # The dialog takes the focus from a field, which then submits its text.
            return False
        workspace, before = self._workspace, self._workspace.mod
        names = [splice.file for splice in edit.splices if self._needs_question(splice.file)]
        if not names or workspace.is_typing:
            index = workspace.undo_stack.index()
            if self._typed_from is None or index <= self._typed_from:  # Any such typing has been undone.
                self._typed_from = index if names else None
            return True
        # An operation may have more to do once it sees the game's copy, so it is not merged into that as typing is.
        agreed = self._ask(names, " Then make this change again.")
        if agreed and workspace.mod is not before:
            workspace.noticed.emit("Ricochet has the game's copy. Make your change again.")
        return agreed and workspace.mod is before

    def _needs_question(self, name: str) -> bool:
        saved = self._workspace.saved
        if (file := saved.files.get(name)) is None:  # It is a pending file.
            return False
        return file.is_missing or (file.path not in self._agreed and bool(generated_warning(saved, name)))

    def _ask_about_typing_soon(self) -> None:
        if self._typed_from is not None:  # Qt may be in the middle of moving the focus or of closing a cell.
            QTimer.singleShot(0, self, self._ask_about_typing)

    def _ask_about_typing(self) -> None:
        if self._typed_from is None or self._asking:
            return
        if names := list(filter(self._needs_question, self._workspace.unsaved_files)):
            self._ask(names)

    def _ask(self, names: list[str], afterwards: str = "") -> bool:
        """Whether every one of the files may be edited."""
        mod = self._workspace.mod
        copies, refused = {}, []
        self._asking = True
        try:
            for name in names:
                if warning := generated_warning(self._workspace.saved, name):
                    if ask(self._window, warning, EDIT_ANYWAY):
                        self._agreed.add(mod.files[name].path)
                    else:
                        refused.append(name)
                elif copy := self._choose_game_copy(name, afterwards):
                    copies[name] = copy
                else:
                    refused.append(name)
        finally:
            self._asking = False
        if copies or refused:
            self._redo_typing(copies, refused)
        self._typed_from = None
        return not refused

    def _redo_typing(self, copies: dict[str, Member], refused: list[str]) -> None:
        """Take back what was typed, and put it on top of the game's copies, except in the files that were refused."""
        workspace = self._workspace
        typed, label = workspace.mod, workspace.undo_stack.undoText()
        if self._typed_from is not None:
            workspace.drop_steps_from(self._typed_from)
        edits = {name: (old, typed.documents[name]) for name, old in workspace.mod.documents.items()}
        edits = {name: versions for name, versions in edits.items() if name not in refused}
        for name, copy in copies.items():
            workspace.start_from(name, copy.archive, Document.parse(copy.data))
        workspace.commit(label, replayed(edits, workspace.mod, replayed(edits, workspace.mod).clashes).mod)

    def _choose_game_copy(self, name: str, afterwards: str) -> Member | None:
        installs = [each for each in installed_games() if each.game == game_of(self._workspace.mod.profile)]
        games = {USE_INSTALLED: installs[0].folder} if installs else {}
        installed = f"\n\nThe game is installed in {installs[0].folder}." if installs else ""
        text = (
            f"This edit belongs in {name}, and the mod has none. A new one would hide everything in the game's own "
            f"{name}, so choose the game's copy to start from.{afterwards}{installed}"
        )
        while answer := ask(self._window, text, *games, CHOOSE_FOLDER, CHOOSE_FILE):
            if source := games.get(answer) or self._choose_source(name, folder=answer == CHOOSE_FOLDER):
                try:
                    return read_game_copy(name, Path(source), self._workspace.mod.profile.archives)
                except Refusal as refusal:
                    tell(self._window, str(refusal))
        return None

    def _choose_source(self, name: str, *, folder: bool) -> str:
        if folder:
            return QFileDialog.getExistingDirectory(self._window, "Choose the game's folder")
        kinds = f"{name} ({Path(name).stem}*.ini);;All files (*)"
        return QFileDialog.getOpenFileName(self._window, f"Choose the game's {name}", "", kinds)[0]
