"""A dock that builds its panel when it is first shown, which keeps start-up fast."""

from collections.abc import Callable
from functools import cached_property

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDockWidget, QWidget

from editor.ui.icons import icon_button
from editor.ui.layouts import hbox
from editor.ui.style import plain_label


class Dock(QDockWidget):
    """It has a title only while the user may want to drag it, which leaves that height to the panel."""

    def __init__(self, name: str, build: Callable[[], QWidget]) -> None:
        super().__init__(name)
        self.setObjectName(name)
        self._build = build
        self.setMinimumSize(160, 120)
        self._no_title = QWidget(self)
        hbox(parent=self._no_title, margins=(0, 0, 0, 0))
        self.setTitleBarWidget(self._no_title)

    @cached_property
    def panel(self) -> QWidget:
        panel = self._build()
        self.setWidget(panel)
        return panel

    def show_title(self, shown: bool) -> None:
        """A floating dock has its title in any case."""
        self.setTitleBarWidget(self._title if shown or self.isFloating() else self._no_title)

    def showEvent(self, event: QShowEvent) -> None:
        self.panel.show()
        super().showEvent(event)

    @cached_property
    def _title(self) -> QWidget:
        """The style's own buttons are black, even on a dark window."""
        title, loosen, close = QWidget(self), icon_button("float", "Float or dock"), icon_button("close", "Close")
        loosen.clicked.connect(lambda: self.setFloating(not self.isFloating()))
        close.clicked.connect(self.close)
        hbox((plain_label(self.windowTitle()), 1), loosen, close, parent=title, margins=(8, 0, 2, 0), spacing=0)
        return title
