"""The first step of an import: choosing the other mod, and one of its objects."""

from pathlib import Path

from PySide6.QtWidgets import (
    QDialog,
    QFileDialog,
    QLineEdit,
    QPushButton,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from editor.errors import Refusal
from editor.mod.model import Mod
from editor.mod.records import ObjectId
from editor.mod.search import Directory
from editor.operations.ids import FIXED_KINDS
from editor.storage.opening import open_mod
from editor.ui import preferences
from editor.ui.dialog_buttons import DialogButtons
from editor.ui.empty_note import EmptyNote
from editor.ui.item_views import make_flat
from editor.ui.keyboard import ArrowKeys
from editor.ui.layouts import hbox, vbox
from editor.ui.style import plain_label
from editor.ui.tasks import wait_for
from editor.ui.timers import single_shot

_SHOWN = 300
_LAST_PATH = "imported_from"


class ImportPicker(QDialog):
    """It starts with the mod that was last imported from."""

    def __init__(self, mod: Mod, parent: QWidget | None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Import from another mod")
        self._mod = mod
        self._path = Path(preferences.recall_for(mod.folder, _LAST_PATH, "") or mod.folder.parent)
        self.source: Mod | None = None
        self._directory: Directory | None = None
        self._ids: list[ObjectId] = []

        self.status = plain_label("No other mod is open yet.", wrap=True)
        folder, file = QPushButton("&Folder…"), QPushButton("F&ile…")
        self.query = QLineEdit()
        self.query.setPlaceholderText("Type an ID or a name")
        self.query.setAccessibleName("Filter")
        self.matches = QTreeWidget()
        make_flat(self.matches, "The other mod's objects")
        self.matches.setHeaderLabels(["ID", "Name", "Kind", ""])
        for column, width in enumerate((140, 220, 110)):
            self.matches.setColumnWidth(column, width)
        self._note = EmptyNote(self.matches, "Press Folder or File to open the mod that you want to import from.")
        buttons = DialogButtons(self, "Next")
        self._next = buttons.confirm
        vbox(hbox((self.status, 1), folder, file), self.query, self.matches, buttons, parent=self)
        self.resize(640, 520)
        self._match()

        folder.clicked.connect(self._ask_for_folder)
        file.clicked.connect(self._ask_for_file)
        ArrowKeys(self.query, self.matches)
        self.query.textChanged.connect(self._match)
        self.matches.itemDoubleClicked.connect(self.accept)
        if self._path != mod.folder.parent:
            single_shot(self, lambda: self.open_source(self._path)).start(0)

    @property
    def chosen(self) -> ObjectId:
        return self._ids[self.matches.currentIndex().row()]

    def open_source(self, path: Path) -> None:
        try:
            found = wait_for(self, f"Reading {path.name}…", lambda: _read(path))
        except Refusal as refusal:
            self.status.setText(str(refusal))
            return
        if found:
            self._path, (self.source, self._directory) = path, found
            preferences.remember_for(self._mod.folder, _LAST_PATH, str(path))
            self._note.setText("Nothing in that mod matches.")
            self.status.setText(f"From {path} ({self.source.profile.label})")
            self._match()
            self.query.setFocus()
            self._next.setDefault(True)

    def _match(self) -> None:
        entries = self._directory.matches(self.query.text(), _SHOWN) if self._directory else []
        is_cut = len(entries) == _SHOWN
        entries = [entry for entry in entries if entry.id.kind not in FIXED_KINDS]
        self._ids = [entry.id for entry in entries]
        self.matches.clear()
        for (kind, name), title, _ in entries:
            remark = "you have this ID" if self._mod.type((kind,), name) else ""
            QTreeWidgetItem(self.matches, [name, title, kind.label, remark])
        self.matches.headerItem().setText(0, f"ID (the first {len(entries)})" if is_cut else "ID")
        self.matches.setCurrentIndex(self.matches.model().index(0, 0))
        self._next.setEnabled(bool(entries))

    def _ask_for_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(self, "Import from a folder", str(self._path)):
            self.open_source(Path(name))

    def _ask_for_file(self) -> None:
        kinds = "INI files (*.ini);;All files (*)"
        if name := QFileDialog.getOpenFileName(self, "Import from a file", str(self._path), kinds)[0]:
            self.open_source(Path(name))


def _read(path: Path) -> tuple[Mod, Directory]:
    source = open_mod(path)
    return source, Directory(source)
