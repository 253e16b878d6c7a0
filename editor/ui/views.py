"""The views that take turns at filling the main window. The bottom panels stay under all of them."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QDockWidget, QWidget

from editor.ui.layouts import vbox
from editor.ui.workspace import View, Workspace


class ViewPage(QWidget):
    """The place of one view, whose panel is built when it is first shown."""

    def __init__(self, build: Callable[[], QWidget]) -> None:
        super().__init__()
        self._build = build
        self._column = vbox(parent=self, margins=(0, 0, 0, 0))

    @cached_property
    def panel(self) -> QWidget:
        panel = self._build()
        self._column.addWidget(panel)
        return panel


class Views(QWidget):
    """The central widget. Only the Objects view has the side docks, so each of the others gets the whole width.

    It is no QStackedWidget, since that is as wide as its widest page, and would squeeze the side docks.
    """

    def __init__(self, workspace: Workspace, pages: Mapping[View, ViewPage], sides: Sequence[QDockWidget]) -> None:
        super().__init__()
        self._workspace, self._pages, self._sides = workspace, pages, sides
        self._shown = workspace.view
        self._put_away: list[QDockWidget] = []
        self._focused: dict[View, QWidget] = {}  # The page or the dock that last had the focus in each view.
        vbox(*pages.values(), parent=self, margins=(0, 0, 0, 0), spacing=0)
        for view, page in pages.items():
            if view is not self._shown:
                page.hide()
        _ = pages[self._shown].panel
        workspace.view_changed.connect(self._switch)

    def _switch(self) -> None:
        old, view = self._pages[self._shown], self._workspace.view
        for area in (old, *self._sides):
            if area.isAncestorOf(QApplication.focusWidget()):
                self._focused[self._shown] = area
        self._shown = view
        self.setFocus()  # Or else Qt would pass the focus on through the widgets that are being hidden.
        old.hide()
        self._show_sides(view is View.OBJECTS)
        page = self._pages[view]
        page.panel.show()
        page.show()
        self._restore_focus(page)

    def _show_sides(self, shown: bool) -> None:
        """A dock that the user has closed stays closed, and one that floats stays open."""
        if not shown:
            self._put_away += [dock for dock in self._sides if not (dock.isHidden() or dock.isFloating())]
        for dock in self._put_away:
            dock.setVisible(shown)
        if shown:
            self._put_away.clear()
        for dock in self._sides:
            dock.toggleViewAction().setEnabled(shown)

    def _restore_focus(self, page: ViewPage) -> None:
        last = self._focused.get(self._shown, page).focusWidget()
        if last and last.isVisible():
            last.setFocus(Qt.FocusReason.OtherFocusReason)
        elif self.hasFocus():
            page.panel.setFocus(Qt.FocusReason.OtherFocusReason)
