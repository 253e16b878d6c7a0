"""The Search panel: keys, values and comments across every file of the mod."""

from itertools import islice

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QTreeView, QWidget

from editor.mod.search import Hit, Scope, field_of, search
from editor.ui.item_views import make_flat
from editor.ui.layouts import hbox, vbox
from editor.ui.list_model import Index, ListModel
from editor.ui.style import muted, plain_label, plain_tip
from editor.ui.timers import single_shot
from editor.ui.workspace import Workspace
from editor.wording import counted

MOST_HITS = 2000
_TYPING_PAUSE_MS = 60
_EDITING_PAUSE_MS = 400
_COLUMNS = ("Section", "Line", "Where")


class SearchPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._stale = False
        self._timer = single_shot(self, self._search)

        self.query = QLineEdit()
        self.query.setPlaceholderText("Search the mod, such as Crusher, Armor=heavy or a word of a comment")
        self.query.setAccessibleName("Search")
        self.query.setClearButtonEnabled(True)
        self.query.textChanged.connect(lambda: self._timer.start(_TYPING_PAUSE_MS))
        self.query.returnPressed.connect(self._go_to_next)
        self.scope = QComboBox()
        self.scope.setAccessibleName("Search in")
        self.scope.addItems(list(Scope))
        self.scope.currentIndexChanged.connect(self._search)
        self.count = plain_label()
        self.count.setMinimumWidth(150)
        self.hits = _Hits(_COLUMNS, self)
        self.results = QTreeView()
        make_flat(self.results, "Search results")
        self.results.setHeaderHidden(True)
        self.results.setModel(self.hits)
        self.results.header().setStretchLastSection(False)
        self.results.header().setSectionResizeMode(1, self.results.header().ResizeMode.Stretch)
        self.results.setColumnWidth(0, 170)
        self.results.setColumnWidth(2, 190)
        self.results.clicked.connect(self._go)
        self.results.activated.connect(self._go)
        down = QShortcut(QKeySequence(Qt.Key.Key_Down), self.query, context=Qt.ShortcutContext.WidgetShortcut)
        down.activated.connect(self.results.setFocus)

        self.setFocusProxy(self.query)
        row = hbox((self.query, 1), self.scope, self.count)
        vbox(row, self.results, parent=self, margins=(4, 0, 4, 0), spacing=3)
        workspace.opened.connect(self._mod_changed)
        workspace.changed.connect(self._mod_changed)

    def showEvent(self, event: QShowEvent) -> None:
        if self._stale:
            self._search()

    def _mod_changed(self) -> None:
        self._stale = bool(self.query.text())
        if self._stale and self.isVisible():
            self._timer.start(_EDITING_PAUSE_MS)

    def _search(self) -> None:
        self._timer.stop()
        row, scrolled = self.results.currentIndex().row(), self.results.verticalScrollBar().value()
        query = self.query.text()
        found = list(islice(search(self._workspace.mod, query, Scope(self.scope.currentText())), MOST_HITS + 1))
        self.hits.set_items(found[:MOST_HITS])
        if self._stale:  # The same search after an edit keeps its place.
            self.results.setCurrentIndex(self.hits.index(min(row, len(self.hits.items) - 1), 0))
            self.results.verticalScrollBar().setValue(scrolled)
        self._stale = False
        words = f"The first {MOST_HITS:,} lines" if len(found) > MOST_HITS else counted(len(found), "line")
        self.count.setText((words if found else "Nothing found") if query.strip() else "")

    def _go_to_next(self) -> None:
        if self._timer.isActive():
            self._search()
        if self.hits.items:
            row = (self.results.currentIndex().row() + 1) % len(self.hits.items)
            self.results.setCurrentIndex(self.hits.index(row, 0))
            self._go(self.results.currentIndex())

    def _go(self, index: QModelIndex) -> None:
        hit, mod = self.hits.items[index.row()], self._workspace.mod
        if hit.file not in mod.documents:
            return
        if field := field_of(mod, hit):
            self._workspace.select(field[0].id, field[1])
        else:
            self._workspace.line_requested.emit(hit.file, hit.line)


class _Hits(ListModel[Hit]):
    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        hit = self.items[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            return (hit.section, hit.text[:300], f"{hit.file}:{hit.line}")[index.column()]
        if role == Qt.ItemDataRole.ToolTipRole:
            return plain_tip(hit.text[:1000])
        return muted() if role == Qt.ItemDataRole.ForegroundRole and index.column() == 2 else None
