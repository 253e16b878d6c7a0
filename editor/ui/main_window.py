"""The main window. It wires the parts together."""

from pathlib import Path

from PySide6.QtCore import QByteArray, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QPaintEvent
from PySide6.QtWidgets import QDockWidget, QMainWindow, QUndoView

from editor.mod.model import Mod
from editor.storage.saving import is_part_of_ricochet
from editor.ui import preferences
from editor.ui.banner import Banner
from editor.ui.browser.panel import BrowserPanel
from editor.ui.docks import Dock, ToolWindow, deferred
from editor.ui.file_actions import FileActions
from editor.ui.inspector import Inspector
from editor.ui.keyboard import tab_through
from editor.ui.layer_bar import LayerBar
from editor.ui.menus import Menus
from editor.ui.navigation_history import NavigationHistory
from editor.ui.preview.panel import PreviewPanel
from editor.ui.status_bar import StatusBar
from editor.ui.workspace import Workspace

_AREA = Qt.DockWidgetArea
_AFTER_FIRST_PAINT_MS = 30


class MainWindow(QMainWindow):
    def __init__(self, mod: Mod) -> None:
        super().__init__()
        self._painted = False
        self.workspace = workspace = Workspace(mod, self)
        self.file_actions = FileActions(workspace, self)
        self.navigation = NavigationHistory(workspace)
        self.banner = Banner(workspace)
        self.inspector = Inspector(workspace, self.banner)
        self.form = self.inspector.form
        self.browser = BrowserPanel(workspace)
        self.preview = PreviewPanel(workspace)
        self.layer_bar = LayerBar(workspace, self.file_actions)
        self.sides = {
            "Objects": Dock("Objects", lambda: self.browser),
            "Preview": Dock("Preview", lambda: self.preview),
        }
        self.docks = {
            name: Dock(name, build)
            for name, build in {
                "Problems": deferred("problems.panel:ProblemsPanel", workspace),
                "Changes": deferred("changes.panel:ChangesPanel", workspace),
                "History": self._history,
                "Search": deferred("search.panel:SearchPanel", workspace),
            }.items()
        }
        self.table = ToolWindow("Table", deferred("table.panel:TablePanel", workspace), self)
        self.compare = ToolWindow("Compare", deferred("compare.panel:ComparePanel", workspace), self)
        self.status = StatusBar(workspace, list(self.docks.values()))
        self.setCentralWidget(self.inspector)
        self.setStatusBar(self.status)
        self.setAcceptDrops(True)
        self.menus = Menus(self)
        self.reset_layout()
        self._restore_layout()

        self.banner.open_button.clicked.connect(self.menus.offer_mods)
        for signal in (workspace.opened, workspace.changed, workspace.was_saved):
            signal.connect(self._show_title)
        self.file_actions.take(mod)

    def reset_layout(self) -> None:
        self.setCorner(Qt.Corner.BottomRightCorner, _AREA.RightDockWidgetArea)
        for dock, area in zip(self.sides.values(), (_AREA.LeftDockWidgetArea, _AREA.RightDockWidgetArea), strict=True):
            self._place(dock, area)
            dock.show()
        for dock in self.docks.values():
            self._place(dock, _AREA.BottomDockWidgetArea)
            dock.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._painted:
            self._painted = True
            QTimer.singleShot(_AFTER_FIRST_PAINT_MS, self, self._start_safeguards)

    def focusNextPrevChild(self, forward: bool) -> bool:
        areas = (self.browser, self.inspector, self.preview, *self.docks.values(), self.status, self.layer_bar)
        return tab_through(areas, forward) or super().focusNextPrevChild(forward)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        path = next(Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile())
        QTimer.singleShot(
            0, self, lambda: self.file_actions.open(path)
        )  # A question now would freeze the file manager.

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.file_actions.may_leave():
            event.ignore()
            return
        layout = (self.saveGeometry(), self.saveState())
        preferences.remember("layout", [bytes(part.toBase64().data()).decode() for part in layout])
        for part in (self.table, self.compare, self.preview):
            part.close()
        self.workspace.closed.emit()

    def _history(self) -> QUndoView:
        view = QUndoView(self.workspace.undo_stack)
        view.setEmptyLabel("As opened")
        return view

    def _place(self, dock: QDockWidget, area: Qt.DockWidgetArea) -> None:
        dock.setFloating(False)
        self.addDockWidget(area, dock)

    def _restore_layout(self) -> None:
        stored = [QByteArray.fromBase64(str(part).encode()) for part in preferences.recall("layout", [])]
        if not (len(stored) == 2 and self.restoreGeometry(stored[0]) and self.restoreState(stored[1])):
            room = self.screen().availableGeometry().size()
            self.resize(min(1480, max(1000, room.width())), min(900, max(640, room.height() - 32)))

    def _show_title(self) -> None:
        mod = self.workspace.mod
        name = "Sample mod" if is_part_of_ricochet(mod.folder) else mod.folder.name or str(mod.folder)
        self.setWindowTitle(f"{name.replace('[*]', '[*][*]')}[*] – Ricochet")
        self.setWindowModified(bool(self.workspace.unsaved_files))

    def _start_safeguards(self) -> None:
        from editor.ui.recovery.safeguards import Safeguards

        self.safeguards = Safeguards(self.workspace, self.file_actions, self)
        QTimer.singleShot(0, self, self._start_checks)

    def _start_checks(self) -> None:
        from editor.ui.problems.live import LiveChecks

        self.checks = LiveChecks(self.workspace, self)
