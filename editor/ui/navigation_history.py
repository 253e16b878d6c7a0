"""Back and forward through the objects that were selected."""

from PySide6.QtCore import QObject, Signal

from editor.mod.type_index import ObjectId
from editor.ui.workspace import Workspace

_LENGTH = 200


class NavigationHistory(QObject):
    moved = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._visited: list[ObjectId] = []
        self._place = -1
        workspace.opened.connect(self._forget)
        workspace.selected.connect(self._visit)
        workspace.changed.connect(self._recover)

    def can_go(self, direction: int) -> bool:
        return self._next_place(direction) is not None

    def go(self, direction: int) -> None:
        if (place := self._next_place(direction)) is not None:
            self._place = place
            self._workspace.select(self._visited[place])

    def _next_place(self, direction: int) -> int | None:
        """Objects that have since been deleted or renamed are passed over."""
        places = range(self._place + direction, len(self._visited) if direction > 0 else -1, direction)
        return next((place for place in places if self._workspace.mod.get(self._visited[place])), None)

    def _visit(self, object_id: ObjectId | None) -> None:
        if object_id and self._visited[self._place : self._place + 1] != [object_id]:
            self._visited = [*self._visited[: self._place + 1], object_id][-_LENGTH:]
            self._place = len(self._visited) - 1
        self.moved.emit()

    def _recover(self) -> None:
        """Select the previous object when an undo removes the selected one."""
        if self._workspace.selection is None and self._visited:
            self.go(-1)

    def _forget(self) -> None:
        self._visited, self._place = [], -1
