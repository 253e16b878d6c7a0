"""The Ctrl+P popup: go to any object by its ID or its name."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QFrame, QLineEdit, QTreeWidget, QTreeWidgetItem, QWidget

from editor.mod.search import Directory, Entry
from editor.ui.item_views import make_flat
from editor.ui.keyboard import ArrowKeys
from editor.ui.layouts import vbox
from editor.ui.style import muted, plain_label
from editor.ui.workspace import Workspace

_SHOWN = 60


def go_to(workspace: Workspace, parent: QWidget) -> "GoTo":
    workspace.input_requested.emit()
    popup = GoTo(workspace, parent)
    window = parent.window()
    popup.move(window.mapToGlobal(QPoint((window.width() - popup.width()) // 2, 60)))
    popup.show()
    popup.query.setFocus()
    return popup


class GoTo(QFrame):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self._workspace = workspace
        self._directory = Directory(workspace.mod)
        self._entries: list[Entry] = []

        self.query = QLineEdit()
        self.query.setPlaceholderText("Go to an object: type its ID or its name")
        self.query.setAccessibleName("Go to")
        self.query.textChanged.connect(self._match)
        self.query.returnPressed.connect(self._go)
        self.matches = QTreeWidget()
        self.matches.setColumnCount(3)
        self.matches.setHeaderHidden(True)
        make_flat(self.matches, "Matches")
        self.matches.setFocusProxy(self.query)
        self.matches.setColumnWidth(0, 180)
        self.matches.setColumnWidth(1, 230)
        ArrowKeys(self.query, self.matches)
        self.matches.itemClicked.connect(self._go)
        self._nothing = plain_label("No object has such an ID or name.")
        vbox(self.query, self._nothing, self.matches, parent=self, margins=(6, 6, 6, 6))
        self.resize(620, 380)
        self._match("")

    def _match(self, query: str) -> None:
        self._entries = self._directory.matches(query, _SHOWN)
        self.matches.clear()
        quiet = muted()
        for (kind, name), title, in_game in self._entries:
            item = QTreeWidgetItem(self.matches, [name, title, kind.label if in_game else f"{kind.label}, not read"])
            item.setForeground(2, quiet)
        self.matches.setCurrentIndex(self.matches.model().index(0, 0))
        self._nothing.setVisible(not self._entries)

    def _go(self) -> None:
        if (row := self.matches.currentIndex().row()) >= 0:
            self.close()
            self._workspace.go_to(self._entries[row].id)
