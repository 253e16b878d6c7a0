"""The dialog that picks the table's columns and their order."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QListWidget, QListWidgetItem, QVBoxLayout, QWidget

from editor.table.columns import Column
from editor.ui.style import is_dark, muted, plain_label, plain_tip
from editor.ui.table.controls import filter_box

_TITLE = Qt.ItemDataRole.UserRole
_Button = QDialogButtonBox.StandardButton


class ColumnChooser(QDialog):
    def __init__(
        self, columns: Mapping[str, Column], shown: Sequence[str], starting: Sequence[str], parent: QWidget
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Columns")
        self._columns = columns
        self.search = filter_box("Find a key or a group…")
        self.list = QListWidget()
        self.list.setAccessibleName("Columns")
        self.list.setUniformItemSizes(True)
        if is_dark():  # Qt outlines a check box in a darker shade of this colour, which would not show.
            palette = self.list.palette()
            palette.setColor(QPalette.ColorRole.Window, muted())
            self.list.setPalette(palette)
        self.list.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.about = plain_label("Tick the columns to show. Drag one to move it.", wrap=True)
        self.about.setFixedHeight(3 * self.fontMetrics().lineSpacing())
        self.about.setAlignment(Qt.AlignmentFlag.AlignTop)
        buttons = QDialogButtonBox(_Button.Ok | _Button.Cancel | _Button.RestoreDefaults)
        layout = QVBoxLayout(self)
        for widget in (self.search, self.list, self.about, buttons):
            layout.addWidget(widget)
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
