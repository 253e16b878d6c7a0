"""The button that chooses what the open mod is compared with."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog, QMenu, QPushButton

from editor.compare.sources import other_mod, stock_mod, without_map
from editor.mod.model import Mod
from editor.storage.backups import backup_as_mod, backups_of
from editor.ui import preferences
from editor.ui.style import plain_caption
from editor.ui.workspace import Workspace


class CompareSource(NamedTuple):
    title: str
    read: Callable[[], Mod] | None = None  # Slow, so called off the UI thread. None stands for the saved files.
    follows_edits: bool = False  # It is derived from the open mod, and so is read again for each comparison.


SAVED = CompareSource("The saved files")


class SourceButton(QPushButton):
    chosen = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(SAVED.title)
        self.setMinimumWidth(self.fontMetrics().horizontalAdvance(SAVED.title) + 48)
        self._workspace = workspace
        self.source = SAVED
        self.setMenu(QMenu(self))
        self.menu().aboutToShow.connect(self._fill_menu)

    def choose(self, source: CompareSource) -> None:
        """Compare with this source. It is read once each time that it is chosen."""
        self.source = source if source.follows_edits else source._replace(read=source.read and cache(source.read))
        self.setText(plain_caption(source.title))
        self.chosen.emit()

    def choose_path(self, path: Path) -> None:
        preferences.remember_for(self._workspace.mod.folder, "compared_with", str(path))
        self.choose(CompareSource(path.name or str(path), partial(other_mod, self._workspace.saved, path)))

    def choose_without_map(self) -> None:
        self.choose(CompareSource("Without the map", lambda: without_map(self._workspace.mod), follows_edits=True))

    def _fill_menu(self) -> None:
        menu, saved = self.menu(), self._workspace.saved
        menu.clear()
        self._offer(menu, SAVED)
        self._offer(menu, CompareSource("The stock game", partial(stock_mod, saved)))
        if saved.options.map:
            menu.addAction("This mod without its &map", self.choose_without_map)
        backups = backups_of(saved.folder)
        submenu = QMenu("A &backup", menu)
        menu.aboutToShow.connect(submenu.deleteLater)
        menu.addMenu(submenu).setEnabled(bool(backups))
        for backup in backups:
            source = CompareSource(f"Backup of {backup.date:%Y-%m-%d %H:%M:%S}", partial(backup_as_mod, saved, backup))
            self._offer(submenu, source, backup.label)
        menu.addSeparator()
        if last := self._last_path:
            menu.addAction(plain_caption(last), lambda: self.choose_path(Path(last)))
        menu.addAction("Another &folder…", self._ask_for_folder)
        menu.addAction("Another f&ile…", self._ask_for_file)

    @property
    def _last_path(self) -> str:
        return str(preferences.recall_for(self._workspace.mod.folder, "compared_with", ""))

    def _offer(self, menu: QMenu, source: CompareSource, caption: str = "") -> None:
        menu.addAction(plain_caption(caption or source.title), lambda: self.choose(source))

    def _ask_for_folder(self) -> None:
        start = self._last_path or str(self._workspace.mod.folder.parent)
        if name := QFileDialog.getExistingDirectory(self, "Compare with a folder", start):
            self.choose_path(Path(name))

    def _ask_for_file(self) -> None:
        start = self._last_path or str(self._workspace.mod.folder)
        name, _ = QFileDialog.getOpenFileName(self, "Compare with a file", start, "INI files (*.ini);;All files (*)")
        if name:
            self.choose_path(Path(name))
