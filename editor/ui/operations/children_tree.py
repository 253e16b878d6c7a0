"""The children that a clone or an import can take along: tick one to copy it, and edit the ID of its copy."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from editor.mod.model import GameObject
from editor.mod.records import ObjectId
from editor.operations.children import Child, reachable
from editor.operations.consequences import Names
from editor.schema.kinds import Kind
from editor.ui.style import muted

_NAME, KIND, NEW_ID = range(3)
_CLOSED_AT_FIRST = (Kind.ANIM, Kind.VOXEL_ANIM, Kind.WARHEAD)
_LABELS = {Kind.ART: "art"}


class ChildrenTree(QTreeWidget):
    UNTICKED = "stays shared"
    chosen_changed = Signal()

    def __init__(self, obj: GameObject, children: list[Child], suggested: Names) -> None:
        super().__init__()
        self._root, self._children, self._suggested = obj.id, children, dict(suggested)
        self._typed: dict[ObjectId, str] = {}
        self._chosen: set[ObjectId] = set()
        self._items: list[tuple[QTreeWidgetItem, ObjectId]] = []
        self.setHeaderLabels(["Copy", "Kind and key", "ID of the copy"])
        self.setEditTriggers(QTreeWidget.EditTrigger.NoEditTriggers)
        self.setUniformRowHeights(True)
        parents = {obj.id: self.invisibleRootItem()}
        for child in children:
            kind = _LABELS.get(child.id.kind, child.id.kind.label)
            item = QTreeWidgetItem(parents[child.parent], [child.id.name, f"{kind}, {child.key.name}"])
            item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
            item.setForeground(KIND, muted())
            parents.setdefault(child.id, item)
            self._items.append((item, child.id))
        for item, child_id in self._items:
            item.setExpanded(child_id.kind not in _CLOSED_AT_FIRST)
        self._show()
        for column in (_NAME, KIND):
            self.header().setSectionResizeMode(column, QHeaderView.ResizeMode.ResizeToContents)
        self.itemChanged.connect(self._item_changed)
        self.itemDoubleClicked.connect(self._edit_id)
        self.itemClicked.connect(self._clicked)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F2 and self.currentItem():
            self._edit_id(self.currentItem())
        else:
            super().keyPressEvent(event)

    def suggest(self, child: ObjectId, name: str) -> None:
        """Set the ID that a child's copy has unless another is typed."""
        self._suggested[child] = name
        self._show()

    def names(self) -> dict[ObjectId, str]:
        return {child: self._new_id(child) for child in reachable(self._root, self._children, self._chosen)}

    def _new_id(self, child: ObjectId) -> str:
        return self._typed.get(child) or self._suggested[child]

    def _clicked(self, item: QTreeWidgetItem, column: int) -> None:
        if column == NEW_ID:
            self._edit_id(item)

    def _edit_id(self, item: QTreeWidgetItem) -> None:
        item.setCheckState(_NAME, Qt.CheckState.Checked)
        self.editItem(item, NEW_ID)

    def _item_changed(self, item: QTreeWidgetItem, column: int) -> None:
        child = self._id_of(item)
        if column == NEW_ID:
            self._typed[child] = item.text(NEW_ID).strip()
        elif item.checkState(_NAME) is Qt.CheckState.Checked:
            self._tick(item)
        else:
            self._chosen.discard(child)
        self._show()
        self.chosen_changed.emit()

    def _tick(self, item: QTreeWidgetItem | None) -> None:
        """Tick a child and its ancestors, since only the copy of a parent can name the copy of a child."""
        while item:
            self._chosen.add(self._id_of(item))
            item = item.parent()

    def _id_of(self, item: QTreeWidgetItem) -> ObjectId:
        return next(child for other, child in self._items if other is item)

    def _show(self) -> None:
        names = self.names()
        with QSignalBlocker(self):
            for item, child in self._items:
                copied = child in names
                item.setCheckState(_NAME, Qt.CheckState.Checked if copied else Qt.CheckState.Unchecked)
                item.setText(NEW_ID, names[child] if copied else self.UNTICKED)
                item.setForeground(NEW_ID, self.palette().text() if copied else muted())
