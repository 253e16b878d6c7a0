"""Places for panels that are built only when they are first shown, so that they cost start-up nothing."""

from collections.abc import Callable
from functools import cached_property
from pkgutil import resolve_name

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDockWidget, QVBoxLayout, QWidget


def deferred(place: str, *arguments: object) -> Callable[[], QWidget]:
    """A call of `module:name` within `editor.ui` that imports the module only when it is made."""
    return lambda: resolve_name(f"editor.ui.{place}")(*arguments)


class Dock(QDockWidget):
    def __init__(self, name: str, build: Callable[[], QWidget]) -> None:
        super().__init__(name)
        self.setObjectName(name)
        self._build = build
        self.setMinimumSize(160, 170)

    @cached_property
    def panel(self) -> QWidget:
        panel = self._build()
        self.setWidget(panel)
        return panel

    def showEvent(self, event: QShowEvent) -> None:
        self.panel.show()
        super().showEvent(event)


class ToolWindow(QWidget):
    """A window of its own for a panel that needs the width. The main window's shortcuts can be added to it."""

    def __init__(self, name: str, build: Callable[[], QWidget], parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setObjectName(name)
        self.setWindowTitle(name)
        self._build = build
        self.resize(1100, 640)

    @cached_property
    def panel(self) -> QWidget:
        panel = self._build()
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(panel)
        return panel

    def bring_up(self) -> None:
        self.panel.show()
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        self.raise_()
        self.activateWindow()
