"""The main window: its panels, with the menus, the title, dropped files and the work that starts after a paint."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QByteArray, QCoreApplication, QEvent, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QPaintEvent
from PySide6.QtWidgets import QGraphicsView

from editor.mod.model import Mod
from editor.storage.saving import is_part_of_ricochet
from editor.ui import preferences
from editor.ui.menus import Menus
from editor.ui.panel_window import PanelWindow
from editor.ui.workspace import View

_LAYOUT_ROUNDS = 3  # Each passes a new size one level on. More would gain nothing.
_AFTER_FIRST_PAINT_MS = 30


class MainWindow(PanelWindow):
    def __init__(self, mod: Mod) -> None:
        super().__init__(mod)
        self._painted = False
        self.setAcceptDrops(True)
        self.menus = Menus(self)
        self.reset_layout()
        self._restore_layout()

        self.banner.open_button.clicked.connect(self.menus.offer_mods)
        for signal in (self.workspace.opened, self.workspace.changed, self.workspace.was_saved):
            signal.connect(self._show_title)
        self.file_actions.show_mod(mod)

    def event(self, event: QEvent) -> bool:
        """Let the layouts settle before a paint. Qt would paint after each step, and the preview would jump."""
        if event.type() is QEvent.Type.UpdateRequest:
            for _ in range(_LAYOUT_ROUNDS):
                QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
            plots: Iterable[QGraphicsView] = self.preview.findChildren(QGraphicsView)
            for plot in plots:  # A resized scene would ask for a second paint.
                QCoreApplication.sendPostedEvents(plot.scene(), QEvent.Type.MetaCall)
            QCoreApplication.sendPostedEvents(None, QEvent.Type.UpdateLater)  # So would each widget just shown.
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._painted:
            self._painted = True
            QTimer.singleShot(_AFTER_FIRST_PAINT_MS, self, self._start_safeguards)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        path = next(Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile())
        # A dialog during the drop would freeze the file manager.
        QTimer.singleShot(0, self, lambda: self.file_actions.open(path))

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.file_actions.may_leave():
            event.ignore()
            return
        self.workspace.show_view(View.OBJECTS)  # The other views hide the side docks, which must not be stored so.
        layout = (self.saveGeometry(), self.saveState())
        preferences.remember("layout", [bytes(part.toBase64().data()).decode() for part in layout])
        self.preview.close()
        self.workspace.closed.emit()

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

        self.safeguards = Safeguards(self.workspace, self.file_actions.open, self)
        QTimer.singleShot(0, self, self._start_checks)

    def _start_checks(self) -> None:
        from editor.ui.problems.live import LiveChecks

        self.checks = LiveChecks(self.workspace, self)
