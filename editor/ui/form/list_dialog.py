"""Putting an ordered list together from what the mod has."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QGridLayout,
    QLabel,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QPushButton,
    QWidget,
)

from editor.ui.layouts import vbox

_NAME = Qt.ItemDataRole.UserRole


class ListDialog(QDialog):
    def __init__(self, key: str, items: list[str], choices: dict[str, str], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(key)
        self._offered, self._chosen = QListWidget(), QListWidget()
        self._offered.setAccessibleName("Available")
        self._chosen.setAccessibleName("In the list")
        self._chosen.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self._chosen.addItems(items)
        for name, title in choices.items():
            QListWidgetItem(f"{name}   {title}", self._offered).setData(_NAME, name)
        self._offered.itemDoubleClicked.connect(self._add)
        self._chosen.itemDoubleClicked.connect(self._remove)

        search = QLineEdit()
        search.setPlaceholderText("Filter…")
        search.textChanged.connect(self._filter)
        middle = vbox()
        middle.addStretch()
        moves: dict[str, Callable[[], None]] = {
            "&Add": self._add,
            "&Remove": self._remove,
            "Move &up": lambda: self._move(-1),
            "Move &down": lambda: self._move(1),
        }
        for caption, move in moves.items():
            button = QPushButton(caption)
            button.setAutoDefault(False)
            button.clicked.connect(move)
            middle.addWidget(button)
        middle.addStretch()
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)

        grid = QGridLayout(self)
        grid.addWidget(search, 0, 0)
        grid.addWidget(QLabel("In the list, in order"), 0, 2)
        grid.addWidget(self._offered, 1, 0)
        grid.addLayout(middle, 1, 1)
        grid.addWidget(self._chosen, 1, 2)
        grid.addWidget(buttons, 2, 0, 1, 3)
        self.resize(640, 400)
        search.setFocus()

    @property
    def items(self) -> list[str]:
        return [self._chosen.item(row).text() for row in range(self._chosen.count())]

    def _filter(self, text: str) -> None:
        offered = [self._offered.item(row) for row in range(self._offered.count())]
        for item in offered:
            item.setHidden(text.lower() not in item.text().lower())
        self._offered.setCurrentRow(next((row for row, item in enumerate(offered) if not item.isHidden()), -1))

    def _add(self) -> None:
        if item := self._offered.currentItem():
            self._chosen.addItem(item.data(_NAME))
            self._chosen.setCurrentRow(self._chosen.count() - 1)

    def _remove(self) -> None:
        self._chosen.takeItem(self._chosen.currentRow())

    def _move(self, by: int) -> None:
        row = self._chosen.currentRow()
        if row >= 0 and 0 <= row + by < self._chosen.count():
            self._chosen.insertItem(row + by, self._chosen.takeItem(row))
            self._chosen.setCurrentRow(row + by)
