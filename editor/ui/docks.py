"""A dock that builds its panel when it is first shown, which keeps start-up fast."""

from collections.abc import Callable
from functools import cached_property

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDockWidget, QWidget

from editor.ui.icons import icon_button
from editor.ui.layouts import hbox
from editor.ui.style import plain_label


class Dock(QDockWidget):
    """Its title bar is hidden to save height, unless the dock floats or View > Move the panels is ticked."""

    def __init__(self, name: str, build: Callable[[], QWidget]) -> None:
        super().__init__(name)
        self.setObjectName(name)
        self._build = build
        self.setMinimumSize(160, 120)
        self._is_titled = False

    @cached_property
    def panel(self) -> QWidget:
        panel = self._build()
        self.setWidget(panel)
        return panel

    def show_title(self, shown: bool) -> None:
        self._is_titled = shown
        if self.isVisible():
            self._fit_title()

    def showEvent(self, event: QShowEvent) -> None:
        self._fit_title()
        self.panel.show()
        super().showEvent(event)

    def _fit_title(self) -> None:
        title = self._title if self._is_titled or self.isFloating() else self._no_title
        if title is not self.titleBarWidget():  # Setting it takes a millisecond.
            self.setTitleBarWidget(title)

    @cached_property
    def _no_title(self) -> QWidget:
        nothing = QWidget(self)
        hbox(parent=nothing, margins=(0, 0, 0, 0))
        return nothing

    @cached_property
    def _title(self) -> QWidget:
        """A title bar of our own, since the style's buttons are black even on a dark window."""
        title, loosen, close = QWidget(self), icon_button("float", "Float or dock"), icon_button("close", "Close")
        loosen.clicked.connect(lambda: self.setFloating(not self.isFloating()))
        close.clicked.connect(self.close)
        hbox((plain_label(self.windowTitle()), 1), loosen, close, parent=title, margins=(8, 0, 2, 0), spacing=0)
        return title
