"""Beside the tree: the buildings to tick as owned, and the sidebar that results."""

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QPushButton, QWidget

from editor.mod.records import ObjectId
from editor.schema.kinds import Kind
from editor.tech.branches import KIND_ORDER
from editor.tech.figures import price
from editor.tech.tree import HouseTree
from editor.tech.words import labelled, title_of
from editor.ui.art.cameos import Cameos
from editor.ui.layouts import hbox, vbox
from editor.ui.style import plain_label
from editor.ui.workspace import Workspace


class SidebarPane(QWidget):
    changed = Signal()

    def __init__(self, workspace: Workspace, cameos: Cameos) -> None:
        super().__init__()
        self._workspace, self._cameos = workspace, cameos
        self._ticked: set[ObjectId] | None = None  # None stands for what the house starts with.
        self._listed: list[ObjectId] = []
        self.owned: set[ObjectId] = set()
        self.offered: list[ObjectId] = []
        self.buildings, self.sidebar, self._count = QListWidget(), QListWidget(), plain_label()
        self.buildings.setAccessibleName("Buildings owned")
        self.sidebar.setAccessibleName("Sidebar")
        self.sidebar.setAlternatingRowColors(True)
        self.sidebar.setIconSize(QSize(40, 30))
        for view in (self.buildings, self.sidebar):
            view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        reset = QPushButton("&Start over")
        heading = hbox((plain_label("Tick what is owned"), 1), reset)
        vbox(heading, (self.buildings, 2), self._count, (self.sidebar, 3), parent=self, margins=(6, 6, 6, 6))
        reset.clicked.connect(self.start_over)
        self.buildings.itemChanged.connect(lambda item: self.toggle(self._listed[self.buildings.row(item)]))
        self.sidebar.itemActivated.connect(lambda item: workspace.select(self.offered[self.sidebar.row(item)]))
        cameos.loaded.connect(self._show_cameos)

    def start_over(self) -> None:
        self._ticked = None
        self.changed.emit()

    def toggle(self, one: ObjectId) -> None:
        if self.isVisible() and one in self._listed:
            self._ticked = self.owned ^ {one}
            self.changed.emit()

    def refresh(self, tree: HouseTree) -> None:
        mod = self._workspace.mod
        in_groups = {member for group in tree.needs.data.groups.values() for member in group.members}
        self._listed = [one for one in tree.owned if one.kind is Kind.BUILDING or one in in_groups]
        ticked = {one for one, tier in tree.owned.items() if tier == 0} if self._ticked is None else self._ticked
        self.owned = ticked.intersection(self._listed)
        self.offered = sorted(tree.sidebar(self.owned), key=lambda one: KIND_ORDER.index(one.kind))
        with QSignalBlocker(self.buildings):
            for one, item in zip(self._listed, _rows(self.buildings, len(self._listed)), strict=True):
                item.setText(labelled(mod, one))
                item.setCheckState(Qt.CheckState.Checked if one in self.owned else Qt.CheckState.Unchecked)
        for one, item in zip(self.offered, _rows(self.sidebar, len(self.offered)), strict=True):
            if obj := mod.get(one):
                item.setText(f"{title_of(mod, one)}\n${price(obj, tree.house):,} · {one.name} · {one.kind.label}")
        self._count.setText(f"On the sidebar: {len(self.offered)}")
        self._show_cameos()

    def _show_cameos(self) -> None:
        for row, one in enumerate(self.offered):
            self.sidebar.item(row).setIcon(self._cameos.icon(one) or QIcon())


def _rows(view: QListWidget, count: int) -> list[QListWidgetItem]:
    """Rows are reused, so that the scroll position and the current row stay."""
    while view.count() > count:
        view.takeItem(count)
    view.addItems([""] * (count - view.count()))
    return [view.item(row) for row in range(count)]
