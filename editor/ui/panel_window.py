"""The panels of the main window and their layout. Most are imported and built only when they are first shown."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDockWidget, QMainWindow, QUndoView, QWidget

from editor.mod.model import Mod
from editor.ui.banner import Banner
from editor.ui.browser.panel import BrowserPanel
from editor.ui.docks import Dock
from editor.ui.file_actions import FileActions
from editor.ui.inspector import Inspector
from editor.ui.keyboard import tab_through
from editor.ui.layer_bar import LayerBar
from editor.ui.navigation_history import NavigationHistory
from editor.ui.preview.panel import PreviewPanel
from editor.ui.status_bar import StatusBar
from editor.ui.views import ViewPage, Views
from editor.ui.workspace import View, Workspace

_AREA = Qt.DockWidgetArea


class PanelWindow(QMainWindow):
    def __init__(self, mod: Mod) -> None:
        super().__init__()
        self.workspace = workspace = Workspace(mod, self)
        for signal in (workspace.line_requested, workspace.tab_requested):  # Before the panels that serve them.
            signal.connect(lambda *_: workspace.show_view(View.OBJECTS))
        self.file_actions = FileActions(workspace, self)
        self.navigation = NavigationHistory(workspace)
        self.banner = Banner(workspace)
        self.inspector = Inspector(workspace, self.banner)
        self.form = self.inspector.form
        self.browser = BrowserPanel(workspace)
        self.preview = PreviewPanel(workspace)
        self.layer_bar = LayerBar(workspace, self.file_actions)
        self.layer_bar.overrides_requested.connect(self._show_map_overrides)
        self.sides = {
            "Objects": Dock("Objects", lambda: self.browser),
            "Preview": Dock("Preview", lambda: self.preview),
        }
        self.docks = {
            name: Dock(name, build)
            for name, build in {
                "Problems": self._problems,
                "Changes": self._changes,
                "History": self._history,
                "Search": self._search,
            }.items()
        }
        self.sides["Objects"].toggleViewAction().setText("List of objects")
        self.table = ViewPage(self._table)
        self.tech_tree = ViewPage(self._tech_tree)
        self.compare = ViewPage(self._compare)
        pages = {
            View.OBJECTS: ViewPage(lambda: self.inspector),
            View.TABLE: self.table,
            View.TECH_TREE: self.tech_tree,
            View.COMPARE: self.compare,
        }
        self.views = Views(workspace, pages, list(self.sides.values()))
        self.status = StatusBar(workspace, list(self.docks.values()))
        self.setCentralWidget(self.views)
        self.setStatusBar(self.status)

    def reset_layout(self) -> None:
        self.workspace.show_view(View.OBJECTS)
        self.setCorner(Qt.Corner.BottomRightCorner, _AREA.RightDockWidgetArea)
        for dock, area in zip(self.sides.values(), (_AREA.LeftDockWidgetArea, _AREA.RightDockWidgetArea), strict=True):
            self._place(dock, area)
            dock.show()
        for dock in self.docks.values():
            self._place(dock, _AREA.BottomDockWidgetArea)
            dock.hide()

    def show_titles(self, shown: bool) -> None:
        for dock in (*self.sides.values(), *self.docks.values()):
            dock.show_title(shown)

    def focusNextPrevChild(self, forward: bool) -> bool:
        areas = (self.browser, self.views, self.preview, *self.docks.values(), self.status, self.layer_bar)
        return tab_through(areas, forward) or super().focusNextPrevChild(forward)

    def _history(self) -> QUndoView:
        view = QUndoView(self.workspace.undo_stack)
        view.setEmptyLabel("As opened")
        view.setAccessibleName("History")
        view.setSpacing(2)
        return view

    def _place(self, dock: QDockWidget, area: Qt.DockWidgetArea) -> None:
        if dock.isFloating():  # The call is slow even when it changes nothing.
            dock.setFloating(False)
        self.addDockWidget(area, dock)

    def _problems(self) -> QWidget:
        from editor.ui.problems.panel import ProblemsPanel

        return ProblemsPanel(self.workspace)

    def _changes(self) -> QWidget:
        from editor.ui.changes.panel import ChangesPanel

        return ChangesPanel(self.workspace)

    def _search(self) -> QWidget:
        from editor.ui.search.panel import SearchPanel

        return SearchPanel(self.workspace)

    def _table(self) -> QWidget:
        from editor.ui.table.panel import TablePanel

        return TablePanel(self.workspace)

    def _tech_tree(self) -> QWidget:
        from editor.ui.tech_tree.panel import TechTreePanel

        return TechTreePanel(self.workspace)

    def _show_map_overrides(self) -> None:
        from editor.ui.compare.panel import ComparePanel

        assert isinstance(self.compare.panel, ComparePanel)
        self.compare.panel.against.choose_without_map()
        self.workspace.show_view(View.COMPARE)

    def _compare(self) -> QWidget:
        from editor.ui.compare.panel import ComparePanel

        return ComparePanel(self.workspace)
