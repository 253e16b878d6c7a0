"""The preview of a replacement: each line as it is and as it would be, with a tick."""

from collections.abc import Collection, Sequence
from typing import Any

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPalette, QTextCharFormat, QTextLayout
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from editor.checks.problem import Severity
from editor.text.replacing import Replacement, Spans
from editor.ui.item_views import make_list_of_rows, selected_rows
from editor.ui.list_model import Index, ListModel
from editor.ui.style import plain_tip, severity_colour, severity_icon, success_colour
from editor.ui.text.highlighting import format_range

_ROLE = Qt.ItemDataRole
_WHERE, _SECTION, _BEFORE, _AFTER = range(4)
_LEAD, _SHOWN = 24, 300  # Characters: before the first change, and in all.


class ReplacementModel(ListModel[Replacement]):
    ticked = Signal()

    def __init__(self) -> None:
        super().__init__(("Line", "Section", "Now", "After"))
        self._unticked: set[tuple[str, int]] = set()

    @property
    def chosen(self) -> list[Replacement]:
        return [one for one in self.items if (one.file, one.row) not in self._unticked]

    def show(self, items: Sequence[Replacement], unticked_files: Collection[str] | None) -> None:
        """With no `unticked_files`, each line keeps its tick."""
        if unticked_files is not None:
            self._unticked = {(one.file, one.row) for one in items if one.file in unticked_files}
        self.set_items(items)

    def is_ticked(self, row: int) -> bool:
        return (self.items[row].file, self.items[row].row) not in self._unticked

    def tick(self, rows: Sequence[int], on: bool) -> None:
        places = {(self.items[row].file, self.items[row].row) for row in rows}
        self._unticked = self._unticked - places if on else self._unticked | places
        if rows:
            self.dataChanged.emit(self.index(min(rows), _WHERE), self.index(max(rows), _AFTER))
        self.ticked.emit()

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags | Qt.ItemFlag.ItemIsUserCheckable if index.column() == _WHERE else flags

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> object:
        one, column = self.items[index.row()], index.column()
        texts = (f"{one.file}:{one.row + 1}", one.section, one.before[:1000], one.after[:1000])
        if role == _ROLE.AccessibleTextRole or (role == _ROLE.DisplayRole and column < _BEFORE):
            return texts[column]
        if role == _ROLE.ToolTipRole:
            return plain_tip(one.refusal or texts[column])
        if role == _ROLE.CheckStateRole and column == _WHERE:
            return Qt.CheckState.Checked if self.is_ticked(index.row()) else Qt.CheckState.Unchecked
        if role == _ROLE.DecorationRole and column == _WHERE and one.refusal:
            return severity_icon(Severity.ERROR)
        return None

    def setData(self, index: Index, value: object, role: int = _ROLE.EditRole) -> bool:
        self.tick([index.row()], Qt.CheckState(value) is Qt.CheckState.Checked)
        return True


class ReplacementList(QTableView):
    def __init__(self, ticks: ReplacementModel) -> None:
        super().__init__()
        self._ticks = ticks
        self.setModel(ticks)
        make_list_of_rows(self, "Lines to change")
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        header, painter = self.horizontalHeader(), _MarkedText(ticks, self)
        self.setColumnWidth(_WHERE, 190)
        self.setColumnWidth(_SECTION, 130)
        for column in (_BEFORE, _AFTER):
            header.setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)
            self.setItemDelegateForColumn(column, painter)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Space ticks all the selected lines, whichever column the focus is in."""
        if event.key() == Qt.Key.Key_Space and (current := self.currentIndex().row()) >= 0:
            self._ticks.tick(selected_rows(self) or [current], not self._ticks.is_ticked(current))
        else:
            super().keyPressEvent(event)


class _MarkedText(QStyledItemDelegate):
    """Strikes out what goes, and underlines what comes."""

    def __init__(self, ticks: ReplacementModel, view: QTableView) -> None:
        super().__init__(view)
        self._ticks, self._view = ticks, view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        one, is_new = self._ticks.items[index.row()], index.column() == _AFTER
        text, spans = (one.after, one.added) if is_new else (one.before, one.removed)
        if not self._ticks.is_ticked(index.row()):
            text, spans = one.before, []
        cut = one.removed[0][0] - _LEAD
        if cut > 1:
            text, spans = "…" + text[cut + 1 :], [(start - cut, end - cut) for start, end in spans[:_SHOWN]]
        text = text[:_SHOWN].replace("\n", "↵").replace("\t", " ")
        layout = QTextLayout(text, self._view.font())
        layout.setFormats(_marks(text, spans[:_SHOWN], is_new))
        layout.beginLayout()
        layout.createLine()
        layout.endLayout()
        cell: Any = option  # PySide's stubs lack its fields.
        is_selected = cell.state & QStyle.StateFlag.State_Selected
        painter.save()
        painter.setClipRect(cell.rect.adjusted(0, 0, -6, 0))
        painter.setPen(
            cell.palette.color(QPalette.ColorRole.HighlightedText if is_selected else QPalette.ColorRole.Text)
        )
        layout.draw(painter, QPointF(cell.rect.left() + 3, cell.rect.top() + 3))
        painter.restore()


def _marks(text: str, spans: Spans, is_new: bool) -> list[QTextLayout.FormatRange]:
    style, colour = QTextCharFormat(), QColor(success_colour() if is_new else severity_colour(Severity.ERROR))
    colour.setAlpha(70)
    style.setBackground(colour)
    style.setFontUnderline(is_new)
    style.setFontStrikeOut(not is_new)
    return [format_range(text, start, end, style) for start, end in spans]
