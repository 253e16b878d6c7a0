"""Back and forward through the objects that were selected and the views that were shown."""

from PySide6.QtCore import QObject, Signal

from editor.mod.records import ObjectId
from editor.mod.renames import followed
from editor.ui.workspace import View, Workspace

_LENGTH = 200


class NavigationHistory(QObject):
    moved = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._visited: list[ObjectId | View] = []  # An object stands for the Objects view.
        self._place = -1
        self._going = False
        self._mod, self._selection = workspace.mod, workspace.selection  # As they were before the latest change.
        workspace.opened.connect(self._forget)
        workspace.selected.connect(self._visit)
        workspace.view_changed.connect(self._visit)
        workspace.changed.connect(self._recover)

    def can_go(self, direction: int) -> bool:
        return self._next_place(direction) is not None

    def go(self, direction: int) -> None:
        if (place := self._next_place(direction)) is not None:
            self._place, self._going = place, True
            if isinstance(visit := self._visited[place], View):
                self._workspace.show_view(visit)
            else:
                self._workspace.go_to(visit)
            self._going = False

    def _next_place(self, direction: int, *, views: bool = True) -> int | None:
        """The next place of the history in a direction, passing over objects that have been deleted or renamed."""
        for place in range(self._place + direction, len(self._visited) if direction > 0 else -1, direction):
            visit = self._visited[place]
            if views if isinstance(visit, View) else self._workspace.mod.get(visit):
                return place
        return None

    def _visit(self) -> None:
        workspace = self._workspace
        self._selection = workspace.selection
        visit = workspace.selection if workspace.view is View.OBJECTS else workspace.view
        if visit and not self._going and self._visited[self._place : self._place + 1] != [visit]:
            self._visited = [*self._visited[: self._place + 1], visit][-_LENGTH:]
            self._place = len(self._visited) - 1
        self.moved.emit()

    def _recover(self) -> None:
        """Follow the selected object through a rename, or select the previous one if it has gone. The view stays."""
        workspace, before = self._workspace, self._mod
        self._mod = workspace.mod
        if workspace.selection or self._selection is None:
            return
        if renamed := followed(self._selection, before, self._mod):
            self._visited = [renamed if visit == self._selection else visit for visit in self._visited]
            workspace.select(renamed)
        elif (place := self._next_place(-1, views=False)) is not None:
            if workspace.view is View.OBJECTS:
                self._place = place
            visit = self._visited[place]
            assert isinstance(visit, ObjectId)
            workspace.select(visit)

    def _forget(self) -> None:
        self._visited, self._place, self._mod, self._selection = [], -1, self._workspace.mod, None
