"""The children of an imported object, with a choice for each one whose ID this mod has."""

from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox, QHeaderView, QTreeWidgetItem

from editor.operations.importing import Import, Standing
from editor.ui.operations.children_tree import KIND, NEW_ID, ChildrenTree

KEEP, TAKE, RENAME = "Keep mine", "Take theirs", "Rename"
_STANDING, _CHOICE = NEW_ID + 1, NEW_ID + 2


class ImportTree(ChildrenTree):
    """Each choice sets a child's tick and its ID. Ticking alone means Rename, so it never replaces anything."""

    UNTICKED = "not copied"

    def __init__(self, plan: Import) -> None:
        self._boxes: dict[QTreeWidgetItem, QComboBox] = {}
        super().__init__(plan.root, plan.children, plan.suggested)
        self._chosen = set(plan.lacking)
        self.setHeaderLabels(["Copy", "Kind and key", "ID in this mod", "This mod has", "If the ID clashes"])
        with QSignalBlocker(self):
            for item, child in self._items:
                standing = plan.standings[child]
                item.setText(_STANDING, standing)
                item.setExpanded(child in self._chosen)
                if standing in (Standing.SAME, Standing.DIFFERS):
                    self._boxes[item] = box = QComboBox()
                    box.addItems([KEEP, TAKE, RENAME])
                    box.setAccessibleName(f"Choice for {child.name}")
                    box.textActivated.connect(partial(self._choose, item))
                    self.setItemWidget(item, _CHOICE, box)
        self.setUniformRowHeights(False)
        self.header().setSectionResizeMode(KIND, QHeaderView.ResizeMode.Interactive)
        self.setColumnWidth(KIND, 28 * self.fontMetrics().averageCharWidth())
        self.header().moveSection(NEW_ID, _CHOICE)
        for column in (_STANDING, _CHOICE):
            self.header().setSectionResizeMode(column, QHeaderView.ResizeMode.ResizeToContents)
        self._show()

    def _choose(self, item: QTreeWidgetItem, choice: str) -> None:
        child = self._id_of(item)
        self._typed[child] = child.name if choice == TAKE else ""
        if choice == KEEP:
            self._chosen.discard(child)
        else:
            self._tick(item)
            item.setExpanded(True)
        self._show()
        self.chosen_changed.emit()

    def _show(self) -> None:
        super()._show()
        names = self.names()
        for item, child in self._items:
            if box := self._boxes.get(item):
                box.setCurrentText(KEEP if child not in names else TAKE if names[child] == child.name else RENAME)
