"""The dialog that picks any INI file or map in the mod's folders, to be edited as text."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFileDialog, QLineEdit, QListWidget, QWidget

from editor.mod.model import Mod
from editor.storage.game_folder import MAP_SUFFIXES, absolute
from editor.storage.other_files import other_files, shown_path
from editor.ui.keyboard import ArrowKeys
from editor.ui.layouts import vbox
from editor.ui.tasks import wait_for

_SUFFIXES = (".ini", *MAP_SUFFIXES)


def pick_file(mod: Mod, parent: QWidget) -> Path | None:
    others = wait_for(parent, "Looking for files…", partial(other_files, mod, _SUFFIXES))
    if others is None:
        return None
    dialog = FilePicker(mod, others, parent)
    chosen = dialog.chosen if dialog.exec() else None
    dialog.deleteLater()
    return chosen


class FilePicker(QDialog):
    def __init__(self, mod: Mod, others: list[Path], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Open a file as text")
        self.chosen: Path | None = None
        self._folder = mod.folder
        loaded = [file.path for file in mod.files.values() if not file.is_missing]
        self._paths = {shown_path(mod, path): path for path in (*loaded, *others)}
        self.filter = QLineEdit()
        self.filter.setPlaceholderText("Type part of a file's name or folder")
        self.filter.setAccessibleName("Filter files")
        self.filter.textChanged.connect(self._list)
        self.files = QListWidget()
        self.files.setAccessibleName("Files")
        self.files.setUniformItemSizes(True)
        self.files.setFocusProxy(self.filter)
        ArrowKeys(self.filter, self.files)
        self.files.itemDoubleClicked.connect(self._take)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Open | QDialogButtonBox.StandardButton.Cancel)
        buttons.addButton("&Browse…", QDialogButtonBox.ButtonRole.ActionRole).clicked.connect(self._browse)
        buttons.accepted.connect(self._take)
        buttons.rejected.connect(self.reject)
        self._open = buttons.button(QDialogButtonBox.StandardButton.Open)
        vbox(self.filter, self.files, buttons, parent=self)
        self.resize(520, 440)
        self._list("")

    def _list(self, text: str) -> None:
        words = text.casefold().replace("\\", "/").split()
        self.files.clear()
        self.files.addItems([name for name in self._paths if all(word in name.casefold() for word in words)])
        self.files.setCurrentRow(0)
        self._open.setEnabled(self.files.count() > 0)

    def _take(self) -> None:
        self.chosen = self._paths[self.files.currentItem().text()]
        self.accept()

    def _browse(self) -> None:
        kinds = f"INI files and maps ({' '.join('*' + suffix for suffix in _SUFFIXES)});;All files (*)"
        if file := QFileDialog.getOpenFileName(self, self.windowTitle(), str(self._folder), kinds)[0]:
            self.chosen = absolute(file)
            self.accept()
