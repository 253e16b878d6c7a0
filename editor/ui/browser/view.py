"""The browser's tree view, whose selected rows are the workspace's selection and its group."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QModelIndex, QPoint, Qt
from PySide6.QtGui import QAction, QContextMenuEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QTreeView

from editor.mod.records import ObjectId
from editor.ui.actions import add_command, popup_menu
from editor.ui.browser.grouping import Group
from editor.ui.browser.tree import ObjectTree
from editor.ui.keyboard import FocusRing
from editor.ui.workspace import Workspace

_SELECT = QItemSelectionModel.SelectionFlag
_MODIFIER = Qt.KeyboardModifier


class ObjectView(QTreeView):
    """Its context menu offers the actions that are added to it, which then work on the row that was clicked."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._open: set[str] = set()  # The headings that the user has opened.
        self._all_open = False
        self._following = False
        self.tree = ObjectTree(workspace)
        self.setHeaderHidden(True)
        self.setUniformRowHeights(True)
        self.setIndentation(14)
        self.setAccessibleName("Objects")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setEditTriggers(QTreeView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTreeView.SelectionMode.ExtendedSelection)
        self.setExpandsOnDoubleClick(False)
        self.setModel(self.tree)
        FocusRing(self)
        self.expanded.connect(partial(self._note_open, True))
        self.collapsed.connect(partial(self._note_open, False))
        self.clicked.connect(self._clicked)
        self.selectionModel().selectionChanged.connect(self._tell_workspace)

    def show_groups(self, groups: Sequence[Group], *, all_open: bool) -> None:
        """Show other rows, and keep the scroll position and the selection."""
        if (groups, all_open) == (self.tree.groups, self._all_open):
            return
        scrolled, current, near = self.verticalScrollBar().value(), self.currentIndex(), self._heading
        should_reveal = self._is_in_view(current) or not current.isValid()  # A renamed object has no row as yet.
        with self._quietly():
            self.selectionModel().clear()
            self.tree.show_groups(groups)
            self._all_open = all_open
            self.scheduleDelayedItemsLayout()  # Then opening a heading does not lay out its rows at once.
            for row, group in enumerate(groups):
                if all_open or group.title in self._open:
                    self.expand(self.tree.index(row, 0))
        self._select_rows(near)
        self.executeDelayedItemsLayout()
        self.verticalScrollBar().setValue(scrolled)
        if should_reveal and not all_open:
            self.reveal()

    def forget_rows(self) -> None:
        self._open.clear()
        self.show_groups([], all_open=False)

    def follow_selection(self) -> None:
        if not self._following:
            before = self.currentIndex()
            self._select_rows(self._heading)
            if self.currentIndex() != before:
                self.reveal()

    def reveal(self) -> None:
        if (index := self.currentIndex()).isValid():
            self.expand(index.parent())
            if not self._is_in_view(index):
                self.scrollTo(index, QTreeView.ScrollHint.PositionAtCenter)

    def rows_in_view(self) -> Iterator[tuple[QModelIndex, ObjectId]]:
        index, last = self.indexAt(QPoint(0, 0)), self.indexAt(self.viewport().rect().bottomLeft())
        while index.isValid():
            if object_id := self.tree.object_at(index):
                yield index, object_id
            index = QModelIndex() if index == last else self.indexBelow(index)

    def selectAll(self) -> None:
        """Select all under the current heading, since objects of every kind have nothing to edit together."""
        if (index := self.currentIndex()).isValid():
            heading = index.parent() if index.parent().isValid() else index
            self.expand(heading)
            first, last = (self.tree.index(row, 0, heading) for row in (0, self.tree.rowCount(heading) - 1))
            self.selectionModel().select(QItemSelection(first, last), _SELECT.ClearAndSelect)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Only the left button selects, since the others open an object next to the selected one."""
        object_id = self.tree.object_at(self.indexAt(event.position().toPoint()))
        if event.button() is Qt.MouseButton.LeftButton:
            super().mousePressEvent(event)
        elif event.button() is Qt.MouseButton.MiddleButton and object_id:
            self._workspace.tab_requested.emit(object_id)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not event.buttons() & ~Qt.MouseButton.LeftButton:
            super().mouseMoveEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() is Qt.MouseButton.LeftButton:
            super().mouseDoubleClickEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() is Qt.MouseButton.LeftButton:
            super().mouseReleaseEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        object_id, is_enter = self.tree.object_at(self.currentIndex()), event.text() in ("\r", "\n")
        if object_id and is_enter and event.modifiers() & _MODIFIER.ControlModifier:
            self._workspace.tab_requested.emit(object_id)
        elif object_id and is_enter and event.modifiers() & _MODIFIER.ShiftModifier:
            self._open_beside(object_id)
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() is QContextMenuEvent.Reason.Mouse
        index = self.indexAt(event.pos()) if by_mouse else self.currentIndex()
        object_id, workspace = self.tree.object_at(index), self._workspace
        menu = popup_menu(self)
        if object_id:
            add_command(menu, "Open in a new &tab\tCtrl+Enter", partial(workspace.tab_requested.emit, object_id))
            add_command(menu, "Open &beside\tShift+Enter", partial(self._open_beside, object_id))
            menu.addSeparator()
            if not self.selectionModel().isSelected(index):
                with self._quietly():  # The row is marked for as long as the menu is up.
                    self.selectionModel().select(index, _SELECT.ClearAndSelect)
                menu.aboutToHide.connect(self.follow_selection)
        for action in self.actions():
            caption = f"{action.text()}\t{action.shortcut().toString()}"
            add_command(menu, caption, partial(self._trigger, action, object_id)).setIcon(action.icon())
        menu.popup(event.globalPos() if by_mouse else self.viewport().mapToGlobal(self.visualRect(index).center()))

    def _open_beside(self, object_id: ObjectId) -> None:
        self._workspace.select_group(())
        self._workspace.show_beside(object_id)

    def _trigger(self, action: QAction, object_id: ObjectId | None) -> None:
        if object_id:
            self._workspace.select(object_id)
        action.trigger()

    @property
    def _heading(self) -> str:
        index = self.currentIndex()
        return self.tree.group_at(index).title if index.isValid() else ""

    @contextmanager
    def _quietly(self) -> Iterator[None]:
        """Within this block, the selected rows and the workspace's selection do not update each other."""
        was_following, self._following = self._following, True
        try:
            yield
        finally:
            self._following = was_following

    def _select_rows(self, near: str) -> None:
        selection = self._workspace.selection
        indexes = self.tree.indexes_of(self._workspace.group or [*filter(None, [selection])], near)
        rows = QItemSelection()
        for first, last in _runs(list(indexes.values())):
            rows.select(first, last)
        current = indexes.get(selection) if selection else None
        with self._quietly():
            self.setAutoScroll(False)
            self.selectionModel().setCurrentIndex(current or QModelIndex(), _SELECT.NoUpdate)
            self.selectionModel().select(rows, _SELECT.ClearAndSelect)
            self.setAutoScroll(True)

    def _tell_workspace(self) -> None:
        if self._following:
            return
        workspace, chosen = self._workspace, self._chosen()
        candidates = (self.tree.object_at(self.currentIndex()), workspace.selection, *chosen[:1])
        first = next((one for one in candidates if one in chosen), None)
        with self._quietly():
            if first and workspace.selection not in chosen:  # The selection must be in the group at every moment.
                workspace.select(first)
            workspace.select_group(chosen)
            if first:
                workspace.select(first)

    def _chosen(self) -> list[ObjectId]:
        selection, chosen = self.selectionModel().selection(), list[ObjectId]()
        for span in map(selection.at, range(selection.count())):
            if span.parent().isValid():
                chosen += self.tree.group_at(span.parent()).objects[span.top() : span.bottom() + 1]
        return list(filter(self._workspace.mod.get, dict.fromkeys(chosen)))  # A row may outlast its object briefly.

    def _is_in_view(self, index: QModelIndex) -> bool:
        return index.isValid() and self.viewport().rect().contains(self.visualRect(index).center())

    def _clicked(self, index: QModelIndex) -> None:
        if not index.parent().isValid():
            self.setExpanded(index, not self.isExpanded(index))

    def _note_open(self, is_open: bool, index: QModelIndex) -> None:
        if index.isValid() and not (self._following or self._all_open):
            (self._open.add if is_open else self._open.discard)(self.tree.group_at(index).title)


def _runs(indexes: Sequence[QModelIndex]) -> Iterator[tuple[QModelIndex, QModelIndex]]:
    """The first and the last of each run of adjacent rows. Qt is slow with a range for each of many rows."""
    start = 0
    for place, index in enumerate(indexes, 1):
        if place == len(indexes) or indexes[place] != index.siblingAtRow(index.row() + 1):
            yield indexes[start], index
            start = place
