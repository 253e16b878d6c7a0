"""A grid of cells whose IDs stay in view: sorting, selecting, copying and opening."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from PySide6.QtCore import QEvent, QItemSelectionModel, QLocale, QModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QAbstractItemView,
    QApplication,
    QHeaderView,
    QLineEdit,
    QTableView,
    QToolButton,
)

from editor.table.bulk_edit import Place
from editor.table.columns import Column
from editor.table.sheet import ID_TITLE
from editor.table.spreadsheet import as_text, grid_of
from editor.ui.actions import add_local_command
from editor.ui.item_views import selected_spans
from editor.ui.list_model import Index
from editor.ui.table.delegate import PADDING, CellDelegate
from editor.ui.table.model import GridModel
from editor.ui.workspace import Workspace

_SAMPLED_ROWS = 25  # For the width of a column.
_WIDEST = 26  # Letters.


def decimal_mark() -> str:
    """The decimal mark that the user's spreadsheet expects."""
    return "," if QLocale().decimalPoint() == "," else "."


class Grid(QTableView):
    said = Signal(str)

    def __init__(self, workspace: Workspace, name: str) -> None:
        super().__init__()
        self._workspace = workspace
        self._widths: dict[tuple[object, str], int] = {}  # By the kinds of the rows, and the title.
        self.cells = GridModel()
        self.cells.setParent(self)
        self.delegate = CellDelegate(workspace, self.cells, self)
        self.corner = QToolButton(self)
        self.setModel(self.cells)
        self.setItemDelegate(self.delegate)
        self.setAccessibleName(name)
        self.setCornerButtonEnabled(False)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self._arrange_headers()
        add_local_command(self, "&Open in the form", self.open_current, "Ctrl+Return")
        add_local_command(
            self, "&Sort by this column", lambda: self._sort(self.currentIndex().column()), "Ctrl+Shift+O"
        )
        add_local_command(
            self, "Select the co&lumn", lambda: self.selectColumn(self.currentIndex().column()), "Ctrl+Space"
        )
        add_local_command(self, "&Copy", lambda: self.copy(headed=False), QKeySequence.StandardKey.Copy)
        add_local_command(self, "Copy with &IDs and titles", lambda: self.copy(headed=True), "Ctrl+Shift+C")
        self.cells.modelReset.connect(self._was_reset)
        self.delegate.complained.connect(self.said)
        self.doubleClicked.connect(self._double_clicked)
        workspace.input_requested.connect(self._commit_editor)

    def event(self, event: QEvent) -> bool:
        """The grid's own shortcuts come before the window's, which Qt would otherwise find ambiguous and ignore."""
        if isinstance(event, QKeyEvent):
            keys = QKeySequence(event.keyCombination())
            action = next((action for action in self.actions() if action.shortcut() == keys), None)
            if action and self.hasFocus() and event.type() in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress):
                event.accept()
                if event.type() is QEvent.Type.KeyPress:
                    action.trigger()
                return True
        return super().event(event)

    def selected_places(self) -> list[Place]:
        """The selected cells, row by row."""
        spots = {
            (row, column)
            for span in selected_spans(self)
            for row in range(span.top(), span.bottom() + 1)
            for column in range(span.left(), span.right() + 1)
        }
        return [(self.cells.rows[row], self.cells.columns[column]) for row, column in sorted(spots)]

    def copy(self, *, headed: bool) -> None:
        """Copy the selected cells. Whole rows always go with their IDs, so that they can be pasted in any order."""
        places = self.selected_places()
        if not places:
            return
        chosen = {column for _, column in places}
        rows = list(dict.fromkeys(row for row, _ in places))
        columns = [column for column in self.cells.columns if column in chosen]
        if len(places) != len(rows) * len(columns):
            self.said.emit("Nothing was copied. Select the same columns in every row.")
            return
        headed = headed or len(columns) == len(self.cells.columns) > 1
        QApplication.clipboard().setText(
            as_text(grid_of(self.cells.sheet, rows, columns, decimal_mark(), headed=headed))
        )
        self.said.emit("Copied, with IDs and titles." if headed else "Copied.")

    def open_current(self) -> None:
        if self.currentIndex().isValid():
            obj, key = self.cells.subject(self.currentIndex())
            self._workspace.go_to(obj.id, key)

    def go_to_selection(self) -> None:
        """Put the cursor on the row of the object that is selected in the workspace, and leave chosen cells alone."""
        rows, one = self.cells.rows, self._workspace.selection
        if one in rows and not self.selectionModel().hasSelection():
            index = self.cells.index(rows.index(one), 0)
            self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.NoUpdate)

    def finish_editing(self) -> None:
        if field := self.delegate.field:
            self.commitData(field)
            self.closeEditor(field, QAbstractItemDelegate.EndEditHint.NoHint)

    @contextmanager
    def resuming_edit(self) -> Iterator[None]:
        """Listing the rows anew closes the open cell. It is opened again afterwards, with its text and its caret."""
        field, cells = self.delegate.field, self.cells
        line = self.window().focusWidget()
        if field is None or line not in field.inputs or not isinstance(line, QLineEdit):
            yield
            return
        row, title = cells.rows[self.currentIndex().row()], cells.columns[self.currentIndex().column()].title
        part, text, caret = field.inputs.index(line), line.text(), line.cursorPosition()
        yield
        titles = [column.title for column in cells.columns]
        if row in cells.rows and title in titles:
            self.setCurrentIndex(cells.index(cells.rows.index(row), titles.index(title)))
            self.edit(self.currentIndex())
            if (field := self.delegate.field) and isinstance(line := field.inputs[part], QLineEdit):
                line.setFocus()
                line.setText(text)
                line.setCursorPosition(caret)

    def edit(self, index: Index, *how: object) -> bool:  # type: ignore[override]
        """Open a cell, unless its row is of a kind that lacks the column's key."""
        if index.isValid() and self.cells.subject(index)[1] is None:
            return False
        return bool(super().edit(index, *how))

    def updateGeometries(self) -> None:
        super().updateGeometries()
        frame = self.frameWidth()
        self.corner.setGeometry(frame, frame, self.verticalHeader().width(), self.horizontalHeader().height())

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange):
            self.delegate.follow_palette()

    def _commit_editor(self) -> None:
        if field := self.delegate.field:
            field.submit()

    def _arrange_headers(self) -> None:
        across, down = self.horizontalHeader(), self.verticalHeader()
        down.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        down.setDefaultSectionSize(self.fontMetrics().height() + 8)
        down.setTextElideMode(Qt.TextElideMode.ElideRight)
        down.sectionDoubleClicked.connect(lambda row: self._workspace.go_to(self.cells.rows[row]) if row >= 0 else None)
        across.sectionPressed.disconnect()  # A click on a title sorts, and selects only afterwards.
        across.sectionEntered.disconnect()
        across.sectionClicked.connect(self._sort)
        across.sectionResized.connect(self._resized)
        across.setSortIndicatorShown(True)
        for header in (across, down):
            header.setHighlightSections(False)
        self.corner.setAutoRaise(True)
        self.corner.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.corner.setToolTip("Sort by ID")
        self.corner.clicked.connect(lambda: self._sort(None))

    def _sort(self, section: int | None) -> None:
        """Sort by a column, or by ID. The column is left selected, ready to be changed as a whole."""
        if section is not None and section < 0:
            return
        self.finish_editing()
        scrolled = self.horizontalScrollBar().value()
        self.cells.cycle_sort(ID_TITLE if section is None else self.cells.columns[section].title)
        self.scrollToTop()
        if section is not None:
            self.selectColumn(section)
        self.horizontalScrollBar().setValue(scrolled)

    def _was_reset(self) -> None:
        cells, metrics = self.cells, self.fontMetrics()
        longest_id = max((row.name for row in cells.sheet.objects), key=len, default="")[:_WIDEST].ljust(6, "W")
        sampled = map(cells.row_title, islice(cells.sheet.objects, _SAMPLED_ROWS))
        longest = max(sampled, key=len, default="")[:_WIDEST]
        self.verticalHeader().setFixedWidth(max(map(metrics.horizontalAdvance, (longest_id, longest))) + 4 * PADDING)
        for section, column in enumerate(cells.columns):
            self.setColumnWidth(
                section, self._widths.get((cells.sheet.kinds, column.title)) or self._fitting_width(column)
            )
        titles = [column.title for column in cells.columns]
        order = Qt.SortOrder.DescendingOrder if cells.descending else Qt.SortOrder.AscendingOrder
        self.horizontalHeader().setSortIndicator(
            titles.index(cells.sorted_by) if cells.sorted_by in titles else -1, order
        )
        self.corner.setText(ID_TITLE + (" ▴▾"[1 + cells.descending].rjust(2) if cells.sorted_by == ID_TITLE else ""))

    def _fitting_width(self, column: Column) -> int:
        metrics = self.fontMetrics()
        if column.target:
            texts = column.title, "≈loses 100%", self.cells.short_name_of(column.target)
            return max(map(metrics.horizontalAdvance, texts)) + 3 * PADDING
        sampled = () if column.is_numeric else self.cells.rows[:_SAMPLED_ROWS]
        longest = max((self.cells.sheet.cell(row, column).text for row in sampled), key=len, default="")
        text_width = metrics.horizontalAdvance(longest[:_WIDEST].ljust(5, "0")) + 2 * PADDING + 4
        return max(text_width, metrics.horizontalAdvance(column.title) + 4 * PADDING)

    def _resized(self, section: int, old: int, new: int) -> None:
        self._widths[self.cells.sheet.kinds, self.cells.columns[section].title] = new

    def _double_clicked(self, index: QModelIndex) -> None:
        obj, key = self.cells.subject(index)
        if key is None:
            self._workspace.go_to(obj.id)
