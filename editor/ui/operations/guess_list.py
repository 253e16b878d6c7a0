"""A list of lines that may or may not refer to an object. The ticked ones are changed."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from editor.operations.references import Place, Reference
from editor.ui.style import muted


class GuessList(QTreeWidget):
    """The lines are grouped by key, so that one tick takes every line of a key."""

    def __init__(self, guesses: list[Reference]) -> None:
        super().__init__()
        self.setColumnCount(2)
        self.setHeaderHidden(True)
        self.setUniformRowHeights(True)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self._items: dict[Place, QTreeWidgetItem] = {}
        groups: dict[str, QTreeWidgetItem] = {}
        for place, guess in {guess.place: guess for guess in guesses}.items():
            file, section, key = place
            group = f"[{section}]" if key.isdigit() else key
            if group not in groups:
                groups[group] = QTreeWidgetItem(self, [group])
                groups[group].setFlags(groups[group].flags() | Qt.ItemFlag.ItemIsAutoTristate)
            item = self._items[place] = QTreeWidgetItem(groups[group], [f"{guess.label}={guess.line.value}", file])
            item.setCheckState(0, Qt.CheckState.Unchecked)
            item.setForeground(1, muted())
        self.expandAll()

    def ticked(self) -> set[Place]:
        return {place for place, item in self._items.items() if item.checkState(0) is Qt.CheckState.Checked}
