"""A close-set row of worded buttons that Tab can reach. Those that do not fit go into a menu at its end."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QActionEvent, QPaintEvent
from PySide6.QtWidgets import QToolBar, QToolButton

from editor.ui.icons import stroke_icon

PADDING, MENU_ROOM = 12, 16


class ButtonBar(QToolBar):
    """It uses no style sheet, since a widget with one stops following the palette."""

    def __init__(self, title: str) -> None:
        super().__init__(title)
        overflow = next(child for child in self.children() if isinstance(child, QToolButton))
        overflow.setIcon(stroke_icon("more"))  # The style's own arrow is black, even on a dark window.
        overflow.setAccessibleName(f"More: {title}")
        overflow.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def actionEvent(self, event: QActionEvent) -> None:
        super().actionEvent(event)
        action = event.action()
        if isinstance(button := self.widgetForAction(action), QToolButton):
            width = self.fontMetrics().size(Qt.TextFlag.TextShowMnemonic, action.iconText()).width()
            button.setFixedWidth(width + PADDING + MENU_ROOM * bool(action.menu()))
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.setAutoRaise(False)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint nothing, so that the bar has the background of its parent."""
