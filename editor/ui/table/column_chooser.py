"""The dialog that picks the table's columns and their order."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QListWidget, QListWidgetItem, QWidget

from editor.table.columns import Column
from editor.ui.keyboard import FilterEdit
from editor.ui.layouts import vbox
from editor.ui.style import plain_label, plain_tip

_TITLE = Qt.ItemDataRole.UserRole
_Button = QDialogButtonBox.StandardButton


class ColumnChooser(QDialog):
    def __init__(
        self, columns: Mapping[str, Column], shown: Sequence[str], starting: Sequence[str], parent: QWidget
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Columns")
        self._columns = columns
        self.search = FilterEdit("Filter", "Find a key or a group…")
        self.list = QListWidget()
        self.list.setAccessibleName("Columns")
        self.list.setUniformItemSizes(True)
        self.list.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.about = plain_label("Tick the columns to show. Drag one to move it.", wrap=True)
        self.about.setFixedHeight(3 * self.fontMetrics().lineSpacing())
        self.about.setAlignment(Qt.AlignmentFlag.AlignTop)
        buttons = QDialogButtonBox(_Button.Ok | _Button.Cancel | _Button.RestoreDefaults)
        vbox(self.search, self.list, self.about, buttons, parent=self)
        self.resize(440, 540)
        self._fill(shown)
        self.search.textChanged.connect(self._narrow)
        self.list.currentItemChanged.connect(self._explain)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        buttons.button(_Button.RestoreDefaults).clicked.connect(lambda: self._fill(starting))

    @property
    def titles(self) -> list[str]:
        return [item.data(_TITLE) for item in self._items if item.checkState() is Qt.CheckState.Checked]

    @property
    def _items(self) -> list[QListWidgetItem]:
        return [self.list.item(row) for row in range(self.list.count())]

    def _fill(self, shown: Sequence[str]) -> None:
        self.list.clear()
        self.search.clear()
        figures = [title for title, column in self._columns.items() if column.figure]
        for title in dict.fromkeys([*shown, *figures, *self._columns]):
            column = self._columns[title]
            item = QListWidgetItem(f"{title}   ·   {column.group}", self.list)
            item.setData(_TITLE, title)
            item.setToolTip(plain_tip(column.help))
            item.setCheckState(Qt.CheckState.Checked if title in shown else Qt.CheckState.Unchecked)

    def _narrow(self, text: str) -> None:
        for item in self._items:
            item.setHidden(not all(word in item.text().lower() for word in text.lower().split()))

    def _explain(self, item: QListWidgetItem | None) -> None:
        if item:
            self.about.setText(self._columns[item.data(_TITLE)].help)
