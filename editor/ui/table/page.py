"""The base class of the table's pages."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from editor.mod.records import ObjectId
from editor.table.columns import Column
from editor.table.sheet import Sheet
from editor.ui.layouts import vbox
from editor.ui.table.grid import Grid


class Page(QWidget):
    grid: Grid | None = None

    def __init__(self) -> None:
        super().__init__()
        self.column = vbox(parent=self, margins=(0, 0, 0, 0))

    def show_rows(self, sheet: Sheet, rows: Sequence[ObjectId], columns: Sequence[Column]) -> None:
        """Start afresh, with the rows that pass the filter and the columns that the user has chosen."""
        raise NotImplementedError

    def follow(self, sheet: Sheet) -> None:
        """Show the same rows after an edit."""
        raise NotImplementedError
