"""The usual settings of lists and tables, and what is selected in them."""

from PySide6.QtCore import QItemSelectionRange, Qt
from PySide6.QtWidgets import QAbstractItemView, QTableView, QTreeView


def make_flat(view: QTreeView, name: str) -> None:
    """Make a tree view a plain list with columns."""
    view.setAccessibleName(name)
    view.setRootIsDecorated(False)
    view.setUniformRowHeights(True)


def make_list_of_rows(view: QTableView, name: str, padding: int = 6) -> None:
    """Make a table view look and select like a list. With many rows, it is much quicker than a tree view."""
    view.setAccessibleName(name)
    view.setShowGrid(False)
    view.setWordWrap(False)
    view.setTabKeyNavigation(False)
    view.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
    view.verticalHeader().hide()
    view.verticalHeader().setDefaultSectionSize(view.fontMetrics().height() + padding)
    view.horizontalHeader().setHighlightSections(False)
    view.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)


def selected_spans(view: QAbstractItemView) -> list[QItemSelectionRange]:
    """The selected ranges. Listing the selected indexes instead would ask the model about each cell."""
    selection = view.selectionModel().selection()
    return [selection.at(index) for index in range(selection.count())]


def selected_rows(view: QAbstractItemView) -> list[int]:
    return sorted({row for span in selected_spans(view) for row in range(span.top(), span.bottom() + 1)})
