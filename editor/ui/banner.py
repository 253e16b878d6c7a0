"""A strip above the form, for what the user should know about the mod that has just been opened."""

from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QFrame, QPushButton

from editor.mod.model import Mod
from editor.storage.game_folder import is_unpacked
from editor.storage.saving import is_part_of_ricochet
from editor.ui import preferences
from editor.ui.icons import icon_button
from editor.ui.layouts import hbox
from editor.ui.style import plain_label
from editor.ui.workspace import Workspace

WELCOME = "A sample mod. Change a value and watch the preview."


class Banner(QFrame):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.setAutoFillBackground(True)
        self.setBackgroundRole(QPalette.ColorRole.AlternateBase)
        self.label = plain_label(wrap=True)
        self.open_button = QPushButton("Open your mod…")
        close = icon_button("close", "Hide this message")
        hbox((self.label, 1), self.open_button, close, parent=self, margins=(10, 3, 4, 3))
        close.clicked.connect(self._dismiss)
        workspace.opened.connect(self._introduce)

    def _dismiss(self) -> None:
        self.hide()
        if _needs_packing(mod := self._workspace.mod):
            preferences.remember_for(mod.folder, "knows_packing", True)

    def _introduce(self) -> None:
        mod = self._workspace.mod
        self.label.setText(" ".join(_introduction(mod)))
        self.open_button.setVisible(is_part_of_ricochet(mod.folder))
        self.setVisible(bool(self.label.text()))


def _needs_packing(mod: Mod) -> bool:
    return is_unpacked(mod.layers[0].main.path.parent)


def _introduction(mod: Mod) -> list[str]:
    if is_part_of_ricochet(mod.folder):
        return [WELCOME]
    sentences = []
    if archived := [file for file in mod.files.values() if file.archive and file in (mod.layers[0].main, mod.art.main)]:
        names = " and ".join(file.name for file in archived)
        sentences.append(f"Reading {names} from the game's archives. Saving writes a loose copy and leaves them alone.")
        sentences += mod.archives.faults
    if any(file.preprocessed for file in mod.files.values()):
        sentences.append("Editing the files in INI/Base, from which the CnCNet client makes the game's copies.")
    if _needs_packing(mod) and not preferences.recall_for(mod.folder, "knows_packing"):
        source = mod.layers[0].main.path.parent
        sentences.append(f"Editing the files in {source.name}. The game sees an edit once that folder is packed again.")
    return [*sentences, *mod.origin.faults]
