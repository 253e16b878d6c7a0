"""Paints the cells, and edits one with the form's own field."""

import math
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QAbstractItemModel, QEvent, QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QKeyEvent, QPainter, QPalette
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView, QWidget

from editor.errors import Refusal
from editor.mod.model import Mod
from editor.table.cells import Cell
from editor.ui.form.field import Field
from editor.ui.form.fields import cell_field_type
from editor.ui.form.number_field import NumberField
from editor.ui.list_model import Index
from editor.ui.shared_art import sharing_note
from editor.ui.style import muted
from editor.ui.table.model import GridModel
from editor.ui.workspace import Workspace

PADDING = 6
_SELECTED, _CURRENT = QStyle.StateFlag.State_Selected.value, QStyle.StateFlag.State_HasFocus.value
_LEFT = (Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter).value
_RIGHT = (Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter).value
_NO_FIGURE = "–"


class CellDelegate(QStyledItemDelegate):
    """Paints a cell in one call. Qt's own delegate would ask the model seven questions for each."""

    complained = Signal(str)

    def __init__(self, workspace: Workspace, model: GridModel, view: QTableView) -> None:
        super().__init__(view)
        self._workspace, self._model, self._view = workspace, model, view
        self._before: Mod | None = None  # These two mark the start and the end of the open field's keystrokes.
        self._after: Mod | None = None
        self.field: Field | None = None
        self.shade: Callable[[Cell], float] | None = None  # From 0 to 1.
        self.follow_palette()

    def follow_palette(self) -> None:
        palette = self._view.palette()
        palette.setCurrentColorGroup(QPalette.ColorGroup.Active)  # A selection stays clear while the bar has the focus.
        self._plain, self._italic = self._view.font(), QFont(self._view.font())
        self._italic.setItalic(True)
        self._metrics = QFontMetrics(self._plain)
        self._text, self._muted, self._accent = palette.text().color(), muted(), palette.highlight().color()
        self._selected_text, self._computed = palette.highlightedText().color(), _faded(self._text, 0.05)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model, box, state = self._model, option.rect, option.state.value  # type: ignore[attr-defined]
        column = model.columns[index.column()]
        cell = model.cell(index)
        ink = self._muted if cell.is_default or not cell.text else self._text
        if state & _SELECTED:
            painter.fillRect(box, self._accent)
            ink = self._selected_text
        elif self.shade and cell.number is not None:
            painter.fillRect(box, _faded(QColor("#f08a24"), 0.55 * self.shade(cell)))
        elif column.figure and not self.shade:
            painter.fillRect(box, self._computed)
        if state & _CURRENT:
            painter.setPen(ink)
            painter.drawRect(box.adjusted(1, 1, -2, -2))
        if text := cell.text or (_NO_FIGURE if column.figure else ""):
            box = box.adjusted(PADDING, 0, -PADDING, 0)
            painter.setPen(ink)
            painter.setFont(self._italic if cell.is_default else self._plain)
            text = self._metrics.elidedText(text[:200], Qt.TextElideMode.ElideRight, box.width())
            painter.drawText(box, _RIGHT if column.is_numeric else _LEFT, text)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        obj, key = self._model.subject(index)
        assert key  # The grid edits no other cells.
        self.field = field = cell_field_type(key)()
        self._before = self._after = self._workspace.mod
        field.setParent(parent)
        field.setAutoFillBackground(True)
        field.present(obj, key)
        field.typed.connect(partial(self._write, field))
        field.complained.connect(self.complained)
        self.complained.emit(sharing_note(obj, key))
        return field

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        assert isinstance(editor, Field)
        box, letter = self._view.visualRect(index), self._metrics.averageCharWidth()
        if isinstance(editor, NumberField):
            editor.line.setFixedWidth(box.width())
        else:
            box.setWidth(max(box.width(), letter * max(20, 9 * editor.columns)))
        if editor.lines > 1:
            box.setHeight(editor.sizeHint().height())
        room = self._view.viewport().rect()
        box.translate(min(0, room.right() - box.right()), min(0, room.bottom() - box.bottom()))
        editor.setGeometry(box)

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        assert isinstance(editor, Field)
        editor.present(self._model.subject(index)[0], editor.key)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        assert isinstance(editor, Field)
        editor.settle()

    def destroyEditor(self, editor: QWidget, index: Index) -> None:
        editor.blockSignals(True)
        if editor is self.field:
            self.field = self._before = self._after = None
            self._workspace.end_run()
        super().destroyEditor(editor, index)

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        """Each keystroke has been written, as in the form, so Escape must take them back."""
        if isinstance(event, QKeyEvent) and event.type() is QEvent.Type.KeyPress and event.key() == Qt.Key.Key_Escape:
            editor.blockSignals(True)
            if self._before and self._workspace.mod is self._after:
                self._workspace.commit("Cancelled edit", self._before, run=editor)
            self.complained.emit("")
        return super().eventFilter(editor, event)

    def _write(self, field: Field, text: str) -> None:
        if self._workspace.mod is not self._after:  # An undo or another view came between.
            self._before = self._workspace.mod
        try:
            self._workspace.set_value(field.obj.id, field.key, text, run=field)
        except Refusal as refusal:
            self.complained.emit(str(refusal))
        self._after = self._workspace.mod


def logarithmic_shade(palest: float, deepest: float, cell: Cell) -> float:
    """A cell's shade from 0 to 1. The scale is fixed, so that no cell has to be worked out before it is in view."""
    if cell.number is None or cell.number < 0:
        return 0
    return min(1, max(0, math.log(max(cell.number, 0.01) / palest) / math.log(deepest / palest)))


def _faded(colour: QColor, opacity: float) -> QColor:
    return QColor(colour.red(), colour.green(), colour.blue(), round(255 * opacity))
