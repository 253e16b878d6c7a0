"""The status bar: a button for each of the bottom panels, with its count, and passing messages."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMainWindow, QStatusBar

from editor.checks.problem import Severity
from editor.ui.docks import Dock
from editor.ui.icons import stroke_icon
from editor.ui.style import plain_label, plain_tip, severity_icon
from editor.ui.tab_bar import TabButton
from editor.ui.timers import single_shot
from editor.ui.workspace import Workspace

_MESSAGE_MS = 12_000
_PANEL_LINES = 11
_MESSAGE_LETTERS = 500  # The tooltip has the rest.


class StatusBar(QStatusBar):
    def __init__(self, workspace: Workspace, docks: Sequence[Dock]) -> None:
        super().__init__()
        self._workspace, self._docks = workspace, docks
        self._height = _PANEL_LINES * self.fontMetrics().height()
        self.setSizeGripEnabled(False)
        self.setContentsMargins(2, 0, 2, 0)
        self.buttons: dict[str, TabButton] = {}
        for dock in docks:
            button = self.buttons[dock.objectName()] = TabButton()
            button.setText(dock.objectName())
            button.setIcon(stroke_icon(dock.objectName().lower()))
            button.clicked.connect(partial(self.toggle, dock))
            dock.visibilityChanged.connect(button.setChecked)
            self.addPermanentWidget(button)
        self.message = plain_label(wrap=True)
        self.message.setIndent(12)
        self.message.setMinimumWidth(1)
        self.addPermanentWidget(self.message, 1)
        self._fading = single_shot(self, self.message.clear, _MESSAGE_MS)
        workspace.noticed.connect(self._say)
        workspace.problems_changed.connect(self._count_problems)
        for signal in (workspace.opened, workspace.changed, workspace.was_saved):
            signal.connect(self._count_changes)

    def toggle(self, dock: Dock, *_: object) -> None:
        if dock.isVisible():
            self._put_away(dock)
        else:
            self.bring_up(dock)

    def bring_up(self, dock: Dock) -> None:
        """Show a panel in place of the others in its dock area. One that the user has moved elsewhere stays open."""
        window = self.window()
        assert isinstance(window, QMainWindow)
        for other in self._docks:
            beside = window.dockWidgetArea(other) == window.dockWidgetArea(dock)
            if other is not dock and beside and not (other.isFloating() or dock.isFloating()):
                self._put_away(other)
        if not dock.isVisible():
            dock.show()
            window.resizeDocks([dock], [self._height], Qt.Orientation.Vertical)
        dock.raise_()

    def _put_away(self, dock: Dock) -> None:
        if dock.isVisible() and not dock.isFloating():
            self._height = dock.height()
        dock.hide()

    def _say(self, text: str) -> None:
        self.message.setText(" ".join(text[:_MESSAGE_LETTERS].splitlines()))
        self.message.setToolTip(plain_tip(text))
        self._fading.start()

    def _count_problems(self) -> None:
        found = [problem.severity for problem in self._workspace.problems if problem.severity is not Severity.NOTE]
        self._count("Problems", len(found))
        worst = next((severity for severity in Severity if severity in found), None)
        self.buttons["Problems"].setIcon(severity_icon(worst) if worst else stroke_icon("problems"))

    def _count_changes(self) -> None:
        self._count("Changes", len(self._workspace.unsaved_sections) or len(self._workspace.unsaved_files))

    def _count(self, name: str, count: int) -> None:
        self.buttons[name].setText(f"{name} ({count})" if count else name)
