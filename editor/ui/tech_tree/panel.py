"""The tech tree of one house, with its controls. It follows edits and the selection only while it is shown."""

from pathlib import Path

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QComboBox, QFileDialog, QPushButton, QSplitter, QTabWidget, QWidget

from editor.mod.records import ObjectId
from editor.tech.branches import branches
from editor.tech.model import tech_of
from editor.tech.tree import HouseTree
from editor.tech.words import labelled
from editor.ui import preferences
from editor.ui.combo_boxes import set_choices
from editor.ui.icons import icon_button
from editor.ui.keyboard import FilterEdit, focus_and_select
from editor.ui.layouts import hbox, vbox
from editor.ui.messages import tell
from editor.ui.style import plain_label
from editor.ui.tab_bar import TabBar
from editor.ui.tech_tree.drawing import Drawing, Marks
from editor.ui.tech_tree.layout import Layout
from editor.ui.tech_tree.selection_pane import SelectionPane
from editor.ui.tech_tree.sidebar_pane import SidebarPane
from editor.ui.tech_tree.view import ZOOM_STEP, TreeView
from editor.ui.timers import single_shot
from editor.ui.workspace import Workspace
from editor.wording import listing

_READABLE_ZOOM = 0.8


class TechTreePanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.drawing = Drawing(workspace)
        self._collapsed: set[ObjectId] = set()
        self._laid_out_for: object = None
        self._timer = single_shot(self, self.refresh)  # The form's own repaint comes first.
        self.view = view = TreeView(self.drawing)
        self.selection_pane = SelectionPane(workspace)
        self.sidebar_pane = SidebarPane(workspace, self.drawing.cameos)
        self.panes = QTabWidget()
        self.panes.setTabBar(TabBar("Pane"))
        self.panes.setDocumentMode(True)
        self.panes.tabBar().setDrawBase(False)
        self.panes.addTab(self.selection_pane, "Selection")
        self.panes.addTab(self.sidebar_pane, "Sidebar")
        self.house, self.summary = QComboBox(), plain_label(wrap=True)
        self.house.setAccessibleName("House")
        self.house.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.filter = FilterEdit("Filter the tree", "Filter by name, ID or kind…")
        self._fold_all = QPushButton("&Collapse all")
        self._fold_all.clicked.connect(self._toggle_all)
        zooms = []
        for icon, name, command in (
            ("zoom-out", "Zoom out", lambda: view.zoom_to(view.zoom / ZOOM_STEP)),
            ("zoom-in", "Zoom in", lambda: view.zoom_to(view.zoom * ZOOM_STEP)),
            ("fit", "Fit", view.fit),
        ):
            zooms.append(icon_button(icon, name))
            zooms[-1].clicked.connect(command)
        save = QPushButton("Save as image…")
        save.clicked.connect(self._save_image)
        self.setFocusProxy(view)
        splitter = QSplitter()
        splitter.addWidget(view)
        splitter.addWidget(self.panes)
        splitter.setStretchFactor(0, 1)
        splitter.setSizes([800, 290])
        controls = hbox(self.house, (self.filter, 1), *zooms, self._fold_all, save)
        vbox(controls, (splitter, 1), self.summary, parent=self, margins=(6, 6, 6, 6))
        QShortcut(QKeySequence("Ctrl+F"), self).activated.connect(lambda: focus_and_select(self.filter))
        self.house.currentIndexChanged.connect(self.sidebar_pane.start_over)
        for signal in (self.filter.textChanged, self.panes.currentChanged, self.sidebar_pane.changed):
            signal.connect(self.refresh)
        for signal in (workspace.changed, workspace.was_saved, workspace.game_speed_changed):
            signal.connect(lambda: self.isVisible() and self._timer.start())
        workspace.opened.connect(self._start_over)
        workspace.selected.connect(self._follow_selection)
        view.folded.connect(self._toggle)
        view.ticked.connect(self.sidebar_pane.toggle)

    def showEvent(self, event: QShowEvent) -> None:
        is_first = self._laid_out_for is None
        self._follow_selection()
        if is_first:
            self._fit_at_first()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        self._list_houses()
        workspace, house = self.workspace, self.house.currentText()
        saved = tech_of(workspace.saved).trees.of(house).buildable
        tech = tech_of(workspace.mod)
        tree, selection = tech.trees.of(house), workspace.selection
        way = tech.verdict(selection, house).way if selection in tree.buildable else None
        marks = Marks(selection, [step.object for step in way.order] if way else [], tree.buildable.keys() - saved)
        marks.cut_off = [one for one in saved if one not in tree.buildable and workspace.mod.get(one)]
        if self.panes.currentWidget() is self.sidebar_pane:
            self.sidebar_pane.refresh(tree)
            marks.way, marks.owned, marks.offered = [], self.sidebar_pane.owned, set(self.sidebar_pane.offered)
        else:
            self.selection_pane.refresh(tree)
        self.drawing.marks, self.drawing.house = marks, house
        self._lay_out(tree, [*marks.cut_off])
        self._summarise(tree)
        self.view.redraw()

    def _fit_at_first(self) -> None:
        self.view.fit()
        self.view.zoom_to(max(self.view.zoom, _READABLE_ZOOM))
        self.view.show_selection()

    def _list_houses(self) -> None:
        with QSignalBlocker(self.house):
            set_choices(self.house, tech_of(self.workspace.mod).houses)

    def _lay_out(self, tree: HouseTree, cut_off: list[ObjectId]) -> None:
        words = self.filter.text().lower().split()

        def is_wanted(one: ObjectId) -> bool:
            text = f"{labelled(self.workspace.mod, one)} {one.kind.plural}".lower() if words else ""
            return all(word in text for word in words)

        if (state := (tree, words, cut_off, collapsed := set(self._collapsed))) != self._laid_out_for:
            self._laid_out_for = state
            self.drawing.layout = Layout(branches(tree, is_wanted), collapsed, cut_off)
            self._fold_all.setText("Ex&pand all" if collapsed else "&Collapse all")

    def _summarise(self, tree: HouseTree) -> None:
        marks = self.drawing.marks
        said = f"{tree.house} can build {len(tree.buildable)} of {len(tree.needs.types)} units and buildings."
        if not tree.house:
            said = "The rules list no house."
        elif not tree.buildable:
            start = f"its base unit, {tree.base_unit.name}, leads nowhere" if tree.base_unit else "it has no BaseUnit"
            said = f"{tree.house} can build nothing: {start}."
        elif not self.drawing.layout.boxes:
            said += " None matches the filter."
        for verb, types in (("unlocked", marks.unlocked), ("cut off", marks.cut_off)):
            if types:
                said += f" Unsaved edits have {verb} {listing(sorted(one.name for one in types))}."
        self.summary.setText(said)

    def _follow_selection(self) -> None:
        """Turn to a house that can build the selection, unless this one can, or could when the mod was saved."""
        if not self.isVisible():
            return
        self._list_houses()
        workspace, house = self.workspace, self.house.currentText()
        one = workspace.selection
        builders = tech_of(workspace.mod).builders(one) if one else []
        if one and builders and house not in (*builders, *tech_of(workspace.saved).builders(one)):
            self.house.setCurrentText(builders[0])
        self.refresh()
        self.view.show_selection()

    def _start_over(self) -> None:
        self._collapsed.clear()
        self.filter.clear()
        self.sidebar_pane.start_over()

    def _toggle(self, head: ObjectId) -> None:
        self._collapsed ^= {head}
        self.refresh()

    def _toggle_all(self) -> None:
        self._collapsed = set() if self._collapsed else set(self.drawing.layout.boxes)
        self.refresh()

    def _save_image(self) -> None:
        for one in self.drawing.layout.cards:
            self.drawing.cameos.icon(one)  # Those out of view load while the dialog is up.
        house = self.house.currentText()
        suggested = Path(preferences.recall("export_folder", str(Path.home()))) / f"{house} tech tree.png"
        name, _ = QFileDialog.getSaveFileName(self, "Save as image", str(suggested), "PNG images (*.png)")
        if not name:
            return
        name += "" if Path(name).suffix else ".png"
        if self.drawing.image(f"{house} tech tree").save(name):
            preferences.remember("export_folder", str(Path(name).parent))
            self.summary.setText(f"Saved {name}.")
        else:
            tell(self, f"{name} could not be written.")
