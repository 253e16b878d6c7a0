"""The dialog that compares a backup with the open mod, and restores it."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QPushButton,
    QSplitter,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from editor.errors import Refusal
from editor.mod.model import Mod
from editor.storage.backups import Backup, backed_up_folders, backup_as_mod, backups_of
from editor.storage.restoring import put_back
from editor.storage.saving import is_part_of_ricochet
from editor.storage.unsaved_diff import hunks_between, reverted
from editor.ui.changes.diff_view import DiffView
from editor.ui.combo_boxes import long_list
from editor.ui.copy_dialog import save_copy
from editor.ui.item_views import make_flat
from editor.ui.layouts import hbox, vbox
from editor.ui.messages import ask, tell
from editor.ui.style import plain_label
from editor.ui.workspace import Workspace
from editor.wording import counted

_NONE_YET = "There is no backup of this mod yet. Ricochet makes one before each save."
_NOT_OPEN = "This mod is not open. Its files can be put back in their folder, or written to another."


def show_backups(workspace: Workspace, parent: QWidget, folder: Path | None = None) -> bool:
    """Show the dialog, and return whether a backup was restored."""
    workspace.input_requested.emit()
    dialog = BackupsDialog(workspace, parent, folder)
    restored = dialog.exec()
    dialog.deleteLater()
    return bool(restored)


class BackupsDialog(QDialog):
    def __init__(self, workspace: Workspace, parent: QWidget, folder: Path | None) -> None:
        """`folder` is a mod that could not be opened."""
        super().__init__(parent)
        self.setWindowTitle("Backups")
        self._workspace = workspace
        self._open = None if folder else workspace.mod.folder
        self._backups: list[Backup] = []
        self._then: Mod | None = None
        self._folders = _folders(folder or workspace.mod.folder)
        self.mods = long_list(QComboBox(), "Mod")
        self.mods.addItems([_title(each) for each in self._folders])
        self.dates = QTreeWidget()
        make_flat(self.dates, "Backups")
        self.dates.setHeaderLabels(["Date", "Before saving"])
        self.view = DiffView("Differences", "In the backup")
        self.summary = plain_label(wrap=True)
        self._restore = QPushButton("&Restore all")
        self._restore_chosen = QPushButton("Restore &selected")
        self._write = QPushButton("&Write to a folder…")
        self._lay_out()

        self.mods.currentIndexChanged.connect(self._list)
        self.dates.currentItemChanged.connect(self._compare)
        self.view.selectionModel().selectionChanged.connect(self._enable)
        self._restore.clicked.connect(self._restore_everything)
        self._restore_chosen.clicked.connect(self._restore_hunks)
        self._write.clicked.connect(self._write_elsewhere)
        self._list()
        self.dates.setFocus()

    def _lay_out(self) -> None:
        top = hbox(plain_label("Mod:"), (self.mods, 1))
        splitter = QSplitter()
        splitter.addWidget(self.dates)
        splitter.addWidget(self.view)
        splitter.setSizes([290, 730])
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        for button in (self._restore, self._restore_chosen, self._write):
            button.setAutoDefault(False)
            buttons.addButton(button, QDialogButtonBox.ButtonRole.ActionRole)
        buttons.rejected.connect(self.reject)
        vbox(top, (splitter, 1), self.summary, buttons, parent=self)
        self.resize(1040, 500)

    @property
    def _backup(self) -> Backup | None:
        row = self.dates.indexOfTopLevelItem(self.dates.currentItem()) if self.dates.currentItem() else -1
        return self._backups[row] if 0 <= row < len(self._backups) else None

    def _list(self) -> None:
        self._backups = []
        self.dates.clear()
        self._backups = backups_of(self._folders[self.mods.currentIndex()])
        items = [
            QTreeWidgetItem([f"{each.date:%Y-%m-%d %H:%M:%S}", ", ".join(each.replaced)]) for each in self._backups
        ]
        self.dates.addTopLevelItems(items)
        self.dates.setColumnWidth(0, self.fontMetrics().horizontalAdvance("0000-00-00 00:00:00") + 24)
        if items:
            self.dates.setCurrentItem(items[0])
        else:
            self._compare()

    def _compare(self) -> None:
        mod, backup = self._workspace.mod, self._backup
        self._then, hunks = None, []
        summary = _NOT_OPEN if backup else _NONE_YET
        if backup and backup.folder == self._open:
            try:
                self._load_replaced(backup)
                mod = self._workspace.mod
                self._then = backup_as_mod(mod, backup)
            except Refusal as refusal:
                summary = str(refusal)
            else:
                hunks = hunks_between(self._then, mod)
                count = counted(len(hunks), "difference")
                summary = f"{count}. Restoring is an edit: you can undo it, and nothing is written until you save."
                summary = summary if hunks else "The mod is now just as it was then."
        self.view.diff.show(hunks, mod)
        self.summary.setText(summary)
        self._enable()

    def _load_replaced(self, backup: Backup) -> None:
        """That save may have changed files that no layer reads, such as maps, which are not loaded yet."""
        for path in backup.contents():
            if path.name in backup.replaced:
                with suppress(Refusal):  # The rest of the backup can still be restored.
                    self._workspace.add_files([path])

    def _enable(self) -> None:
        backup = self._backup
        self._restore.setEnabled(bool(self.view.diff.items or (backup and backup.folder != self._open)))
        self._restore_chosen.setEnabled(self.view.selectionModel().hasSelection())
        self._write.setEnabled(backup is not None)

    def _restore_everything(self) -> None:
        backup = self._backup
        assert backup
        if self._then:
            self._workspace.commit(f"Restore the backup of {backup.date:%Y-%m-%d %H:%M}", self._then)
            self.accept()
        elif ask(self, f"Put these files back in {backup.folder}? What is there now is backed up first.", "Put back"):
            try:
                put_back(backup)
            except Refusal as refusal:
                tell(self, str(refusal))
            else:
                self._workspace.noticed.emit(f"Put the backup of {backup.date:%Y-%m-%d %H:%M} back in {backup.folder}.")
                self.accept()

    def _restore_hunks(self) -> None:
        backup, then, chosen = self._backup, self._then, self.view.chosen
        assert backup and then
        label = f"Restore from the backup of {backup.date:%Y-%m-%d %H:%M}"
        self._workspace.apply(label, lambda mod: reverted(then, mod, chosen))
        self._compare()

    def _write_elsewhere(self) -> None:
        backup = self._backup
        assert backup
        try:
            contents = {path: data for path, data in backup.contents().items() if data}
        except Refusal as refusal:
            tell(self, str(refusal))
            return
        if folder := save_copy(self, contents, backup.folder, f"{backup.folder.name} {backup.date:%Y-%m-%d %H.%M}"):
            tell(self, f"The files are in {folder}.", good=True)


def _folders(first: Path) -> list[Path]:
    """The sample is never saved, so the other mods come before it."""
    others = backed_up_folders()
    return others if others and is_part_of_ricochet(first) else list(dict.fromkeys([first, *others]))


def _title(folder: Path) -> str:
    if is_part_of_ricochet(folder):
        return "Sample mod"
    return str(folder) if folder.is_dir() else f"{folder} (the folder is gone)"
