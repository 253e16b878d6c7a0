"""A dock that builds its panel when it is first shown, which keeps start-up fast."""

from collections.abc import Callable
from functools import cached_property

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDockWidget, QWidget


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
