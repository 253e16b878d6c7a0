"""The browser's model. The items of a kind are created when they are first needed, or when the window is idle."""

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QStandardItem, QStandardItemModel

from editor.mod.model import GameObject, Mod
from editor.mod.strings import titles
from editor.mod.type_index import ObjectId
from editor.schema.kinds import Kind
from editor.ui.list_model import Index

KINDS = tuple(Kind)
_KEPT_IN_ORDER = (Kind.SETTINGS, Kind.DIFFICULTY, Kind.HOUSE, Kind.SIDE, Kind.TIBERIUM)


class ObjectTree(QStandardItemModel):
    """An object's item has its ID and its titles as text, so that the filter finds any of them."""

    def __init__(self, mod: Mod) -> None:
        super().__init__()
        self.mod = mod
        self.names: dict[Kind, list[str]] = {}
        self._listed: dict[Kind, list[str]] = {}  # As the mod gives them, so that most edits need no sorting.
        self.unfilled: list[Kind] = []
        self.invisibleRootItem().appendRows([QStandardItem(kind.plural) for kind in KINDS])

    def follow(self, mod: Mod) -> list[Kind]:
        """Switch to a mod whose objects may differ, and return the kinds whose items were dropped."""
        self.mod = mod
        listed, self._listed = self._listed, {kind: mod.names(kind) for kind in KINDS}
        changed = {kind: _in_order(mod, kind) for kind in KINDS if self._listed[kind] != listed.get(kind)}
        before, self.names = self.names, self.names | changed
        dropped = [kind for kind in KINDS if self.names[kind] != before.get(kind)]
        for kind in dropped:
            group = self.group(kind)
            group.removeRows(0, group.rowCount())
            group.appendRow(QStandardItem())  # So that it can be expanded.
            if kind not in self.unfilled:
                self.unfilled.append(kind)
        return dropped

    def fill(self, kind: Kind) -> None:
        if kind in self.unfilled:
            self.unfilled.remove(kind)
            group = self.group(kind)
            group.appendRows([QStandardItem(_text(self.mod.object(kind, name))) for name in self.names[kind]])
            group.removeRow(0)

    def retitle(self, sections: frozenset[str] | None) -> None:
        for kind, names in self.names.items():
            if kind not in self.unfilled and (sections is None or not sections.isdisjoint(names)):
                for row, name in enumerate(names):
                    if (sections is None or name in sections) and (obj := self.mod.object(kind, name)):
                        self.group(kind).child(row).setText(_text(obj))

    def group(self, kind: Kind) -> QStandardItem:
        return self.item(KINDS.index(kind))

    def index_of(self, object_id: ObjectId) -> QModelIndex:
        kind, name = object_id
        self.fill(kind)
        if name not in self.names[kind]:
            return QModelIndex()
        return self.group(kind).child(self.names[kind].index(name)).index()

    def object_at(self, index: Index) -> ObjectId | None:
        if not index.parent().isValid() or not index.data(Qt.ItemDataRole.DisplayRole):
            return None
        kind = KINDS[index.parent().row()]
        return ObjectId(kind, self.names[kind][index.row()])


def _in_order(mod: Mod, kind: Kind) -> list[str]:
    """Sort by ID, with unused objects last. The game's own order would change with every edit to a reference."""
    if kind in _KEPT_IN_ORDER:
        return mod.names(kind)
    unused = {obj.name for obj in mod.strays(kind)}
    return sorted(mod.names(kind), key=lambda name: (name in unused, name.lower()))


def _text(obj: GameObject | None) -> str:
    return "  ".join((obj.name, *titles(obj))) if obj else ""
