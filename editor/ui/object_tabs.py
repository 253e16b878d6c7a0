"""The tabs of the open objects. Each new selection reuses one, the passing tab, until that is edited or kept."""

from functools import partial

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QContextMenuEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QMenu, QSizePolicy, QTabBar

from editor.mod.records import ObjectId
from editor.mod.renames import followed
from editor.mod.strings import titles
from editor.schema.kinds import Kind
from editor.ui import preferences
from editor.ui.actions import popup_menu
from editor.ui.icons import icon_button, kind_icon
from editor.ui.style import plain_caption, plain_tip
from editor.ui.tab_bar import ICON_ROOM, PADDING, TabBar
from editor.ui.workspace import Change, Workspace

_BUTTON, _PASSING_LETTERS = 16, 13
_RIGHT = QTabBar.ButtonPosition.RightSide


class ObjectTabs(TabBar):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__("Open objects")
        self.setMovable(True)
        self.setUsesScrollButtons(True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._workspace = workspace
        self._mod = workspace.mod  # The one in which `ids` are valid.
        self._is_loaded = self._following = False
        self.ids: list[ObjectId] = []
        self.passing: ObjectId | None = None

        self.currentChanged.connect(self._picked)
        self.tabMoved.connect(lambda old, new: self.ids.insert(new, self.ids.pop(old)))
        self.tabBarDoubleClicked.connect(self.keep)
        workspace.opened.connect(self._opened)
        workspace.closed.connect(self._remember)
        workspace.selected.connect(self._selected)
        workspace.changed.connect(self._changed)
        workspace.tab_requested.connect(self.open)

    def open(self, object_id: ObjectId) -> None:
        """Show an object in a tab of its own."""
        if self._workspace.mod.get(object_id) is None:  # A row of the list may outlast its object briefly.
            return
        if object_id not in self.ids:
            self._insert(self.currentIndex() + 1, object_id)
        self._workspace.select_group(())
        self._workspace.go_to(object_id)
        self.keep()

    def keep(self) -> None:
        """Make the current tab stay open."""
        if self.passing and self.passing == self._workspace.selection:
            self._keep_passing()

    def close_current(self) -> None:
        if self._workspace.selection in self.ids:
            self.close_tabs([self.ids[self.currentIndex()]])

    def close_tabs(self, closed: list[ObjectId]) -> None:
        workspace, before = self._workspace, self._workspace.mod
        workspace.input_requested.emit()  # What is being typed may rename or remove an object.
        closed = [new for old in closed if (new := followed(old, before, workspace.mod)) and new in self.ids]
        if workspace.beside in closed:
            workspace.show_beside(None)
        if workspace.selection in closed:
            place = self.currentIndex()
            nearest = (*self.ids[place:], *reversed(self.ids[:place]))
            workspace.select_group(())
            workspace.select(next((other for other in nearest if other not in closed), None))
        for object_id in closed:
            self._remove(object_id)

    def step(self, direction: int) -> None:
        if self.ids:
            self.setCurrentIndex((self.currentIndex() + direction) % self.count())

    def menu_for(self, object_id: ObjectId) -> QMenu:
        workspace, menu = self._workspace, popup_menu(self)
        others = [other for other in self.ids if other != object_id]
        if object_id == self.passing:
            menu.addAction("&Keep open", self._keep_passing)
        if workspace.selection and object_id != workspace.selection:
            caption = f"Show &beside {plain_caption(workspace.selection.name)}"
            menu.addAction(caption, partial(self._show_beside, object_id))
        elif others:
            choices = menu.addMenu("Show &beside it")
            for other in others:
                choices.addAction(plain_caption(other.name), partial(self._show_beside, other))
        menu.addSeparator()
        menu.addAction("&Close", partial(self.close_tabs, [object_id]))
        menu.addAction("Close the &others", partial(self.close_tabs, others)).setEnabled(bool(others))
        return menu

    def tabSizeHint(self, index: int) -> QSize:
        """The passing tab has a fixed width, so that the tabs stand still as the selection moves."""
        size = super().tabSizeHint(index)
        words = 0 if self.tabText(index) else _PASSING_LETTERS * self.fontMetrics().averageCharWidth()
        return size + QSize(ICON_ROOM + words + _BUTTON + 4, 0)

    def paint_label(self, painter: QPainter, index: int, box: QRect) -> None:
        object_id, font = self.ids[index], self.font()
        box.setWidth(box.width() - _BUTTON - PADDING)
        if button := self.tabButton(index, _RIGHT):  # It moves with a tab that is dragged.
            box.moveRight(button.x() - 1)
        font.setItalic(object_id == self.passing)
        painter.setFont(font)
        name = painter.fontMetrics().elidedText(object_id.name, Qt.TextElideMode.ElideRight, box.width() - ICON_ROOM)
        self.draw_label(painter, box, kind_icon(object_id.kind), plain_caption(name))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if event.button() == Qt.MouseButton.MiddleButton and (index := self.tabAt(event.position().toPoint())) >= 0:
            self.close_tabs([self.ids[index]])

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        if (index := self.tabAt(event.pos()) if by_mouse else self.currentIndex()) >= 0:
            self.menu_for(self.ids[index]).popup(event.globalPos())

    def _show_beside(self, object_id: ObjectId) -> None:
        self._workspace.select_group(())
        self._workspace.show_beside(object_id)

    def _picked(self, index: int) -> None:
        if not self._following and index >= 0 and (object_id := self.ids[index]) != self._workspace.selection:
            self._workspace.select_group(())
            self._workspace.select(object_id)

    def _selected(self, object_id: ObjectId | None) -> None:
        self._follow_mod()
        if object_id is None:
            return
        if object_id not in self.ids:
            old, self.passing = self.passing, object_id
            if old:
                self._set(self.ids.index(old), object_id)
            else:
                self._insert(self.currentIndex() + 1, object_id)
        self.setCurrentIndex(self.ids.index(object_id))

    def _changed(self, change: Change) -> None:
        if change.structure:
            self._follow_mod()
        self._mod = self._workspace.mod
        obj = self._mod.get(self.passing) if self.passing and change.sections else None
        if obj and change.sections and not change.sections.isdisjoint((obj.record.section, obj.image)):
            self._keep_passing()

    def _follow_mod(self) -> None:
        """Rename or close whatever shows an object that has been renamed or deleted."""
        workspace, before = self._workspace, self._mod
        self._mod = after = workspace.mod
        if before.structure is after.structure:
            return
        for old in list(self.ids):
            if (new := followed(old, before, after)) is None or (new != old and new in self.ids):
                self._remove(old)
            elif new != old:
                self.passing = None if self.passing == old else self.passing
                self._set(self.ids.index(old), new)
        workspace.show_beside(workspace.beside and followed(workspace.beside, before, after))
        workspace.select_group([new for old in workspace.group if (new := followed(old, before, after))])

    def _opened(self) -> None:
        workspace = self._workspace
        self._remember()
        self._mod, self._is_loaded = workspace.mod, True
        if workspace.mod is not workspace.saved:  # The mod has moved to a copy, with its edits.
            return
        for object_id in list(self.ids):
            self._remove(object_id)
        stored = [entry for entry in preferences.recall_for(workspace.mod.folder, "tabs", []) if len(entry) == 2]
        found = (self._mod.object(kind, name) for word, name in stored for kind in Kind if kind == word)
        for object_id in dict.fromkeys(obj.id for obj in found if obj):
            self._insert(self.count(), object_id)

    def _remember(self) -> None:
        kept = [list(object_id) for object_id in self.ids if object_id != self.passing]
        if self._is_loaded and kept != preferences.recall_for(self._mod.folder, "tabs", []):
            preferences.remember_for(self._mod.folder, "tabs", kept)

    def _keep_passing(self) -> None:
        if object_id := self.passing:
            self.passing = None
            self._set(self.ids.index(object_id), object_id)

    def _insert(self, index: int, object_id: ObjectId) -> None:
        button = icon_button("close", "Close the tab")
        button.setFixedSize(_BUTTON, _BUTTON)
        button.setIconSize(QSize(12, 12))
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.setToolTip("Close (Ctrl+W)")
        button.clicked.connect(lambda: self.close_tabs([self.ids[self.tabAt(button.geometry().center())]]))
        self._following = True
        self.ids.insert(index, object_id)
        self.setTabButton(self.insertTab(index, ""), _RIGHT, button)
        self._following = False
        self._set(index, object_id)

    def _set(self, index: int, object_id: ObjectId) -> None:
        self.ids[index] = object_id
        obj, passes = self._mod.get(object_id), object_id == self.passing
        if (caption := "" if passes else plain_caption(object_id.name)) != self.tabText(index):
            self.setTabText(index, caption)
        about = " · ".join((object_id.name, *(titles(obj) if obj else ()), object_id.kind.label))
        self.setAccessibleTabName(index, about)
        self.setTabToolTip(index, plain_tip(about + "\nDouble-click to keep this tab open." * passes))
        self.update()

    def _remove(self, object_id: ObjectId) -> None:
        index = self.ids.index(object_id)
        self.passing = None if self.passing == object_id else self.passing
        self._following = True
        del self.ids[index]
        self.removeTab(index)
        self._following = False
