"""The browser's model: headings, with objects under them."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QStandardItem, QStandardItemModel

from editor.mod.records import ObjectId
from editor.mod.strings import titles
from editor.ui.browser.grouping import Group
from editor.ui.list_model import Index
from editor.ui.workspace import Workspace

_DISPLAY = int(Qt.ItemDataRole.DisplayRole)


class ObjectTree(QStandardItemModel):
    """An object's row has no item, so thousands cost nothing to make. Qt lays them out without calling Python."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(0, 1)
        self._workspace = workspace
        self.groups: Sequence[Group] = ()

    def show_groups(self, groups: Sequence[Group]) -> None:
        self.setRowCount(0)
        self.groups = groups
        headings = [QStandardItem(group.title) for group in groups]
        for heading, group in zip(headings, groups, strict=True):
            heading.setColumnCount(1)
            heading.setRowCount(len(group.objects))
        self.invisibleRootItem().appendRows(headings)

    def data(self, index: Index, role: int = _DISPLAY) -> object:
        if role == _DISPLAY and (object_id := self.object_at(index)):
            obj = self._workspace.mod.get(object_id)
            return "  ".join((object_id.name, *(titles(obj) if obj else ())))
        return super().data(index, role)

    def group_at(self, index: Index) -> Group:
        """The group of a heading, or of an object's row."""
        parent = index.parent()
        return self.groups[(parent if parent.isValid() else index).row()]

    def object_at(self, index: Index) -> ObjectId | None:
        parent = index.parent()
        return self.groups[parent.row()].objects[index.row()] if parent.isValid() else None

    def indexes_of(self, objects: Collection[ObjectId], near: str = "") -> dict[ObjectId, QModelIndex]:
        """A row for each of these that is listed. One under several headings is taken from `near`, or the first."""
        wanted, kinds, found = set(objects), {one.kind for one in objects}, dict[ObjectId, QModelIndex]()
        for number, group in sorted(enumerate(self.groups), key=lambda pair: pair[1].title != near):
            if wanted and not kinds.isdisjoint(group.kinds):
                rows = {one: row for row, one in enumerate(group.objects) if one in wanted}
                found |= {one: self.index(row, 0, self.index(number, 0)) for one, row in rows.items()}
                wanted -= rows.keys()
        return found
