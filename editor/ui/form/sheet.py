"""The scrolling list of rows. Only those in view have widgets, so a form of 300 keys opens as fast as one of 10."""

from collections import defaultdict

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QFocusEvent, QFont, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QWidget

from editor.mod.model import GameObject
from editor.schema.keys import Key
from editor.ui.form.field import Field
from editor.ui.form.fields import field_type
from editor.ui.form.outline import Entry
from editor.ui.form.row import MARGIN, Row
from editor.ui.style import muted
from editor.ui.workspace import Workspace

_OUT_OF_VIEW = -10_000


class Sheet(QAbstractScrollArea):
    """It scrolls by whole entries, so it never needs the height of one that is out of view."""

    menu_requested = Signal(object)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName("Keys")
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.viewport().setAutoFillBackground(False)
        self._workspace = workspace
        self._obj: GameObject | None = None
        self.entries: list[Entry] = []
        self.empty_text = ""
        self.rows: dict[Key, Row] = {}
        self._spare: defaultdict[type[Field], list[Row]] = defaultdict(list)
        self._origin = workspace.mod.origin
        self._headings: list[tuple[QRect, str]] = []
        self._name_width = 0
        self._arranging = False

    def show_entries(self, obj: GameObject | None, entries: list[Entry], *, from_top: bool = False) -> None:
        if obj is None or self._obj is None or obj.id != self._obj.id:
            for key in list(self.rows):
                self._release(key)
        if entries != self.entries:
            names = sorted((entry.name for entry in entries if isinstance(entry, Key)), key=len)[-4:]
            self._name_width = max(map(self.fontMetrics().horizontalAdvance, names), default=0)
        self._obj, self.entries = obj, entries
        self._arrange(0 if from_top else self.verticalScrollBar().value(), refresh=True)
        if self._origin is not self._workspace.mod.origin:  # A spare row would keep the last mod in memory.
            self._origin = self._workspace.mod.origin
            while self._spare:
                for row in self._spare.popitem()[1]:
                    row.deleteLater()

    @property
    def focused_row(self) -> Row | None:
        widget = self.window().focusWidget()
        return next((row for row in self.rows.values() if widget and row.isAncestorOf(widget)), None)

    def focus_key(self, key: Key, *, last_input: bool = False) -> None:
        index, first = self.entries.index(key), self.verticalScrollBar().value()
        if index <= first:
            self._arrange(index - isinstance(self.entries[index - 1], str))
        elif not self._is_whole(key):
            first = max(first, index - self.viewport().height() // self._heading_height)
            while first < index and not self._is_whole(key):
                first += 1
                self._arrange(first)
        self.rows[key].field.inputs[-1 if last_input else 0].setFocus(Qt.FocusReason.TabFocusReason)

    def focus_first(self) -> None:
        shown = self.entries[self.verticalScrollBar().value() :]
        if key := next((entry for entry in shown if isinstance(entry, Key)), None):
            self.focus_key(key)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() == Qt.FocusReason.TabFocusReason:
            self.focus_first()
        elif event.reason() == Qt.FocusReason.BacktabFocusReason and self.entries:
            self.focus_key([entry for entry in self.entries if isinstance(entry, Key)][-1], last_input=True)

    def focusNextPrevChild(self, forward: bool) -> bool:
        row, widget, step = self.focused_row, self.window().focusWidget(), 1 if forward else -1
        if row:
            inputs, keys = row.field.inputs, [entry for entry in self.entries if isinstance(entry, Key)]
            if widget in inputs and 0 <= (place := inputs.index(widget) + step) < len(inputs):
                inputs[place].setFocus(Qt.FocusReason.TabFocusReason)
                return True
            if 0 <= (place := keys.index(row.key) + step) < len(keys):
                self.focus_key(keys[place], last_input=not forward)
                return True
        self.setFocus()
        return QWidget.focusNextPrevChild(self, forward)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self._arrange(self.verticalScrollBar().value())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange(self.verticalScrollBar().value())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            if not self.entries:
                painter.setPen(muted())
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect().adjusted(30, 0, -30, 0), flags, self.empty_text)
            font = self.font()
            font.setWeight(QFont.Weight.DemiBold)
            painter.setFont(font)
            for box, heading in self._headings:
                painter.setPen(self.palette().windowText().color())
                drawn = painter.drawText(box, Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignBottom, heading)
                rule = muted()
                rule.setAlpha(70)
                painter.setPen(rule)
                painter.drawLine(drawn.right() + 8, drawn.center().y() + 1, box.right(), drawn.center().y() + 1)

    @property
    def _heading_height(self) -> int:
        return self.fontMetrics().height() + 11

    def _is_whole(self, key: Key) -> bool:
        return key in self.rows and self.viewport().rect().contains(self.rows[key].geometry())

    def _arrange(self, first: int, *, refresh: bool = False) -> None:
        if self._arranging:
            return
        self._arranging = True
        try:
            first = max(0, min(first, len(self.entries) - 1))
            self._free_rows(first, refresh)
            fitting = self._place_rows(first)
            reached_end = first + fitting == len(self.entries)
            bar = self.verticalScrollBar()
            bar.setRange(0, first if reached_end else max(first + 1, len(self.entries) - fitting))
            bar.setPageStep(max(1, fitting))
            bar.setValue(first)
        finally:
            self._arranging = False
        self.viewport().update()

    def _free_rows(self, first: int, refresh: bool) -> None:
        """The focused row keeps its widget when it scrolls away, and so its caret."""
        focused = self.focused_row
        near = set(self.entries[first : first + self.viewport().height() // self._heading_height + 2])
        for key, row in list(self.rows.items()):
            if key not in near and not (row is focused and key in self.entries):
                self._release(key)
            elif refresh and self._obj:
                row.present(self._obj, key)

    def _place_rows(self, first: int) -> int:
        """Returns how many entries are wholly in view."""
        width, height = self.viewport().width(), self.viewport().height()
        label_width = max(min(self._name_width + 12, width * 9 // 20), width // 4)
        top, fitting, placed, self._headings = 0, 0, set(), []
        for entry in self.entries[first:]:
            if top >= height:
                break
            if isinstance(entry, str):
                self._headings.append((QRect(MARGIN, top, width - 2 * MARGIN, self._heading_height - 4), entry))
                top += self._heading_height
            else:
                row = self.rows.get(entry) or self._acquire_row(entry)
                row.place(top, width, label_width)
                placed.add(entry)
                top += row.height()
            fitting += top <= height
        for key in self.rows.keys() - placed:
            self.rows[key].move(0, _OUT_OF_VIEW)
        return fitting

    def _acquire_row(self, key: Key) -> Row:
        assert self._obj
        wanted = field_type(key)
        if self._spare[wanted]:
            row = self._spare[wanted].pop()
        else:
            row = Row(self._workspace, wanted(), self.viewport())
            row.menu_requested.connect(self.menu_requested)
            row.resized.connect(lambda: self._arrange(self.verticalScrollBar().value()))
        row.present(self._obj, key)
        self.rows[key] = row
        return row

    def _release(self, key: Key) -> None:
        focused, row = self.focused_row, self.rows.pop(key)
        if row is focused:
            row.field.fill()  # Half-typed text must not be handed in for an object that may have gone.
            self.setFocus()
        row.release()
        self._spare[type(row.field)].append(row)
