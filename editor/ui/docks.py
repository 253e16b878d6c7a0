"""Containers that build their panel when it is first shown, which keeps start-up fast."""

from collections.abc import Callable
from functools import cached_property

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDockWidget, QWidget

from editor.ui.layouts import vbox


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
        vbox(panel, parent=self, margins=(0, 0, 0, 0))
        return panel

    def bring_up(self) -> None:
        self.panel.show()
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        self.raise_()
        self.activateWindow()
