"""The browser: a filter over the tree of objects."""

from PySide6.QtCore import QModelIndex, QSize, QSortFilterProxyModel, Qt
from PySide6.QtGui import QShortcut, QShowEvent
from PySide6.QtWidgets import QFrame, QTreeView, QWidget

from editor.mod.type_index import ObjectId
from editor.schema.kinds import Kind
from editor.ui.browser.painting import RowPainter
from editor.ui.browser.tree import KINDS, ObjectTree
from editor.ui.keyboard import FocusRing, LineEdit
from editor.ui.layouts import vbox
from editor.ui.list_model import Index
from editor.ui.timers import single_shot
from editor.ui.workspace import EVERYTHING, Change, Workspace


class BrowserPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._expanded: set[Kind] = set()  # The groups that are open while there is no filter.
        self._following = False
        self._marked: frozenset[str] | None = None
        self.tree = ObjectTree(workspace.mod)
        self._matches = QSortFilterProxyModel(self)
        self._matches.setRecursiveFilteringEnabled(True)
        self._matches.setAutoAcceptChildRows(True)
        self._matches.setFilterCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self._matches.setSourceModel(self.tree)
        self.filter = LineEdit()
        self.filter.setPlaceholderText("Filter objects…")
        self.filter.setClearButtonEnabled(True)
        self.filter.setAccessibleName("Filter objects")
        self.view = QTreeView()
        self.view.setHeaderHidden(True)
        self.view.setUniformRowHeights(True)
        self.view.setIndentation(14)
        self.view.setAccessibleName("Objects")
        self.view.setFrameShape(QFrame.Shape.NoFrame)
        self.view.setEditTriggers(QTreeView.EditTrigger.NoEditTriggers)
        self.view.setExpandsOnDoubleClick(False)
        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.view.setModel(self._matches)
        FocusRing(self.view)
        painter = RowPainter(workspace, self._object_at, self.view)
        painter.count_of = self._count_of
        self.view.setItemDelegate(painter)
        vbox(self.filter, self.view, parent=self, margins=(4, 4, 0, 0), spacing=4)
        self._idle = single_shot(self, self._fill_one, 25)

        self.filter.textChanged.connect(self._filter)
        self.filter.returnPressed.connect(self._enter_tree)
        down = QShortcut(Qt.Key.Key_Down, self.filter, context=Qt.ShortcutContext.WidgetShortcut)
        down.activated.connect(self._enter_tree)
        self.view.expanded.connect(self._opened_group)
        self.view.collapsed.connect(self._closed_group)
        self.view.clicked.connect(self._clicked)
        self.view.selectionModel().currentChanged.connect(self._current_changed)
        workspace.opened.connect(self._opened)
        workspace.changed.connect(self._changed)
        workspace.selected.connect(self._show_selection)
        workspace.was_saved.connect(lambda: self._changed(Change(frozenset(), False)))
        for signal in (workspace.problems_changed, painter.cameos.loaded):
            signal.connect(self.view.viewport().update)
        self._opened()

    def sizeHint(self) -> QSize:
        return QSize(250, 400)

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self.view.setFocus()

    def _opened(self) -> None:
        self.filter.clear()
        self.view.collapseAll()
        self._expanded.clear()
        self._changed(EVERYTHING)
        self.view.setFocus()

    def _changed(self, change: Change) -> None:
        self.tree.mod = self._workspace.mod
        scrolled = self.view.verticalScrollBar().value()
        in_view = change.structure and self._is_in_view(self.view.currentIndex())
        self._following = True
        dropped = self.tree.follow(self._workspace.mod) if change.structure else []
        self._following = False
        self.tree.retitle(change.sections)
        if dropped:
            self._idle.start()
            self._lay_out_groups()
            self.view.doItemsLayout()
            self.view.verticalScrollBar().setValue(scrolled)
            if in_view:
                self._reveal(self.view.currentIndex())
        if change.sections is None or self._marked != self._workspace.unsaved_sections:  # Not on every keystroke.
            self._marked = self._workspace.unsaved_sections
            self.view.viewport().update()
        else:
            self.view.update(self.view.currentIndex())  # Its cameo may have changed.

    def _filter(self, text: str) -> None:
        while self.tree.unfilled:
            self._fill_one()
        self._following = True
        self.view.collapseAll()
        self._matches.setFilterFixedString(text.strip())
        self._matches.invalidate()
        self._following = False
        self._lay_out_groups()
        if not text:
            self._reveal(self.view.currentIndex())

    def _lay_out_groups(self) -> None:
        filtering = bool(self.filter.text().strip())
        for kind in KINDS:
            if filtering or kind in self._expanded:
                self.tree.fill(kind)
            if (index := self._matches.mapFromSource(self.tree.group(kind).index())).isValid():
                self.view.setRowHidden(index.row(), QModelIndex(), not self.tree.names[kind])
                self.view.setExpanded(index, filtering or kind in self._expanded)
        self._show_selection(reveal=False)

    def _show_selection(self, _: object = None, *, reveal: bool = True) -> None:
        selection = self._workspace.selection
        index = self._matches.mapFromSource(self.tree.index_of(selection)) if selection else QModelIndex()
        if index != self.view.currentIndex():
            self._following = True
            self.view.setAutoScroll(False)
            self.view.setCurrentIndex(index)
            self.view.setAutoScroll(True)
            self._following = False
            if reveal:
                self._reveal(index)

    def _reveal(self, index: QModelIndex) -> None:
        if index.isValid():
            self.view.expand(index.parent())
            if not self._is_in_view(index):
                self.view.scrollTo(index, QTreeView.ScrollHint.PositionAtCenter)

    def _is_in_view(self, index: QModelIndex) -> bool:
        return self.view.viewport().rect().contains(self.view.visualRect(index).center())

    def _current_changed(self, index: QModelIndex) -> None:
        if not self._following and (object_id := self._object_at(index)):
            self._workspace.select(object_id)

    def _enter_tree(self) -> None:
        if self.filter.text().strip():
            self.view.setCurrentIndex(self._best_match())
        self.view.setFocus()

    def _best_match(self) -> QModelIndex:
        wanted = self.filter.text().strip().lower()
        for kind, names in self.tree.names.items():
            if name := next((name for name in names if name.lower() == wanted), None):
                return self._matches.mapFromSource(self.tree.index_of(ObjectId(kind, name)))
        return self._matches.index(0, 0, self._matches.index(0, 0))

    def _clicked(self, index: QModelIndex) -> None:
        if not index.parent().isValid():
            self.view.setExpanded(index, not self.view.isExpanded(index))

    def _opened_group(self, index: QModelIndex) -> None:
        self.tree.fill(self._kind_at(index))
        if not self.filter.text().strip():
            self._expanded.add(self._kind_at(index))

    def _closed_group(self, index: QModelIndex) -> None:
        if not self._following and not self.filter.text().strip():
            self._expanded.discard(self._kind_at(index))

    def _fill_one(self) -> None:
        if self.tree.unfilled:
            self.tree.fill(self.tree.unfilled[0])
            self._idle.start()

    def _kind_at(self, index: Index) -> Kind:
        return KINDS[self._matches.mapToSource(index).row()]

    def _count_of(self, index: Index) -> int:
        return self._matches.rowCount(index) if self.filter.text() else len(self.tree.names[self._kind_at(index)])

    def _object_at(self, index: Index) -> ObjectId | None:
        return self.tree.object_at(self._matches.mapToSource(index))
