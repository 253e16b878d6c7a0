"""The scrolling list of rows. Only those in view have widgets, so a form of 300 keys opens as fast as one of 10."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QFocusEvent, QFont, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QWidget

from editor.schema.keys import Key
from editor.ui.form.field import Field
from editor.ui.form.outline import Entry
from editor.ui.form.row import BUTTON, MARGIN, Row, RowSource
from editor.ui.style import faint, muted
from editor.ui.workspace import Workspace

_OUT_OF_VIEW = -10_000


class Edges(NamedTuple):
    """Where the parts of a row begin."""

    fields: int
    gutter: int  # The gap between two objects that stand side by side.
    beside: int


class _Place(NamedTuple):
    column: int
    entry: Key


class Sheet(QAbstractScrollArea):
    """One column, or two side by side. It scrolls by whole entries, so those out of view are never measured."""

    menu_requested = Signal(object)
    arranged = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName("Keys")
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.viewport().setAutoFillBackground(False)
        self._workspace = workspace
        self._sources: Sequence[RowSource] = ()
        self.entries: list[Entry] = []
        self.empty_text = ""
        self.rows: dict[Key, Row] = {}
        self.beside_rows: dict[Key, Row] = {}
        self._columns = (self.rows, self.beside_rows)
        self._spare: defaultdict[tuple[type[Row], type[Field]], list[Row]] = defaultdict(list)
        self._released: set[Row] = set()  # They are hidden last, as most are used again at once.
        self._origin = workspace.mod.origin
        self._headings: list[tuple[QRect, str]] = []
        self._bands: list[QRect] = []  # Behind the rows that differ.
        self._blanks: list[tuple[QRect, str]] = []  # The text that stands in for a row, where an object lacks the key.
        self._name_width = 0
        self._arranging = False

    def show_entries(self, sources: Sequence[RowSource], entries: list[Entry], *, from_top: bool = False) -> None:
        if not self.is_showing(sources):
            focused = self.focused_row
            for place, row in self._every_row():
                if row is focused or place.column >= len(sources):
                    self._release(place)
                else:
                    row.release()  # It stays with its key, which the next object is likely to have too.
        if entries != self.entries:
            names = sorted((entry.name for entry in entries if isinstance(entry, Key)), key=len)[-4:]
            self._name_width = max(map(self.fontMetrics().horizontalAdvance, names), default=0)
        self._sources, self.entries = sources, entries
        self._arrange(0 if from_top else self.verticalScrollBar().value(), refresh=True)
        if self._origin is not self._workspace.mod.origin:  # A spare row would keep the last mod in memory.
            self._origin = self._workspace.mod.origin
            while self._spare:
                for row in self._spare.popitem()[1]:
                    row.deleteLater()

    def show_typed(self, sources: Sequence[RowSource], row: Row) -> None:
        """Refresh only the row that is being typed in."""
        self._sources = sources
        height = row.wanted_height
        sources[row in self.beside_rows.values()].present(row, row.key)
        row.update()
        if row.wanted_height != height:
            self._arrange(self.verticalScrollBar().value())

    def make_spare_rows(self, row_type: type[Row], field_type: type[Field], count: int) -> None:
        """Have at least this many rows ready for use."""
        while len(spare := self._spare[row_type, field_type]) < count:
            row = row_type(self._workspace, field_type(), self.viewport())
            row.menu_requested.connect(self.menu_requested)
            row.resized.connect(lambda: self._arrange(self.verticalScrollBar().value()))
            row.hide()
            row.ensurePolished()
            spare.append(row)

    def is_showing(self, sources: Sequence[RowSource]) -> bool:
        return [source.identity for source in sources] == [source.identity for source in self._sources]

    def entry_of(self, row: Row) -> Key:
        """The entry at which a row stands. Beside an object of another kind, that need not be the row's own key."""
        return next(place.entry for place, other in self._every_row() if other is row)

    def edges(self) -> Edges:
        width = self.viewport().width()
        if len(self._sources) < 2:
            return Edges(MARGIN + max(min(self._name_width + 12, width * 9 // 20), width // 4), width, width)
        fields = MARGIN + max(width // 5, 130)
        gutter = (fields + width) // 2 - BUTTON
        return Edges(fields, gutter, gutter + 2 * BUTTON - 2)

    @property
    def focused_row(self) -> Row | None:
        widget = self.window().focusWidget()
        if not (widget and self.viewport().isAncestorOf(widget)):
            return None
        return next((row for column in self._columns for row in column.values() if row.isAncestorOf(widget)), None)

    def focus_key(self, key: Key, *, last_input: bool = False) -> None:
        index, first = self.entries.index(key), self.verticalScrollBar().value()
        if index <= first:
            self._arrange(index - isinstance(self.entries[index - 1], str))
        elif not self._is_whole(key):
            first = max(first, index - self.viewport().height() // self._heading_height)
            while first < index and not self._is_whole(key):
                first += 1
                self._arrange(first)
        self._inputs(key)[-1 if last_input else 0].setFocus(Qt.FocusReason.TabFocusReason)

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
            key = self.entry_of(row)
            inputs, keys = self._inputs(key), [entry for entry in self.entries if isinstance(entry, Key)]
            if widget in inputs and 0 <= (place := inputs.index(widget) + step) < len(inputs):
                inputs[place].setFocus(Qt.FocusReason.TabFocusReason)
                return True
            if 0 <= (place := keys.index(key) + step) < len(keys):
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
            tint = self.palette().highlight().color()
            tint.setAlpha(36)
            for box in self._bands:
                painter.fillRect(box, tint)
            painter.setPen(muted())
            for box, text in self._blanks:
                painter.drawText(box, Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter, text)
            font = self.font()
            font.setWeight(QFont.Weight.DemiBold)
            painter.setFont(font)
            for box, heading in self._headings:
                painter.setPen(self.palette().windowText().color())
                drawn = painter.drawText(box, Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignBottom, heading)
                painter.setPen(faint(70))
                painter.drawLine(drawn.right() + 8, drawn.center().y() + 1, box.right(), drawn.center().y() + 1)

    @property
    def _heading_height(self) -> int:
        return self.fontMetrics().height() + 9

    def _every_row(self) -> Iterator[tuple[_Place, Row]]:
        """Each row with its place. The caller may release rows while it iterates."""
        for number, column in enumerate(self._columns):
            yield from [(_Place(number, entry), row) for entry, row in column.items()]

    def _inputs(self, entry: Key) -> list[QWidget]:
        return [widget for column in self._columns if entry in column for widget in column[entry].field.inputs]

    def _is_whole(self, entry: Key) -> bool:
        rows = [column[entry] for column in self._columns if entry in column]
        return bool(rows) and all(self.viewport().rect().contains(row.geometry()) for row in rows)

    def _arrange(self, first: int, *, refresh: bool = False) -> None:
        if self._arranging:
            return
        self._arranging = True
        try:
            first = max(0, min(first, len(self.entries) - 1))
            lost_focus = self._free_rows(first, refresh)
            fitting = self._place_rows(first)
            while self._released:
                self._released.pop().hide()
            reached_end = first + fitting == len(self.entries)
            bar = self.verticalScrollBar()
            bar.setRange(0, first if reached_end else max(first + 1, len(self.entries) - fitting))
            bar.setPageStep(max(1, fitting))
            bar.setValue(first)
        finally:
            self._arranging = False
        if lost_focus and (row := self._columns[lost_focus.column].get(lost_focus.entry)):
            row.field.setFocus(Qt.FocusReason.TabFocusReason)
        self.viewport().update()
        self.arranged.emit()

    def _free_rows(self, first: int, refresh: bool) -> _Place | None:
        """Release the rows that are out of view, and with `refresh` update the others.

        The focused row stays, to keep its caret, unless its value needs another kind of field. Then its place is
        returned, so that the new row can take the focus.
        """
        focused, lost_focus = self.focused_row, None
        near = set(self.entries[first : first + self.viewport().height() // self._heading_height + 2])
        for place, row in self._every_row():
            if place.entry not in near and not (row is focused and place.entry in self.entries):
                self._release(place)
            elif refresh:
                source = self._sources[place.column]
                key = source.key_for(place.entry)
                if key and (row.is_typing or source.types(key) == (type(row), type(row.field))):
                    source.present(row, key)
                else:
                    lost_focus = place if row is focused else lost_focus
                    self._release(place)
        return lost_focus

    def _place_rows(self, first: int) -> int:
        """Lay out the entries from `first` on, and return how many are wholly in view."""
        width, height, edges = self.viewport().width(), self.viewport().height(), self.edges()
        top, fitting, placed = 0, 0, set()
        self._headings, self._bands, self._blanks = [], [], []
        for entry in self.entries[first:]:
            if top >= height:
                break
            if isinstance(entry, str):
                self._headings.append((QRect(MARGIN, top, width - 2 * MARGIN, self._heading_height - 2), entry))
                top += self._heading_height
            else:
                placed.add(entry)
                top += self._place_entry(entry, top, width, edges)
            fitting += top <= height
        for column in self._columns:
            for key in column.keys() - placed:
                column[key].move(0, _OUT_OF_VIEW)
        return fitting

    def _place_entry(self, entry: Key, top: int, width: int, edges: Edges) -> int:
        """Lay out a key's row in each column, and return the height that it takes."""
        height, differs, line = 0, False, self._heading_height
        for number, source in enumerate(self._sources):
            if row := self._columns[number].get(entry) or self._acquire_row(_Place(number, entry)):
                if number:
                    row.place(edges.beside, top, width - edges.beside, 0)
                else:
                    row.place(0, top, min(width, edges.gutter + MARGIN - 4), edges.fields - MARGIN)
                height, differs = max(height, row.height()), row.differs
            else:
                left = edges.beside + 5 if number else edges.fields
                self._blanks.append((QRect(left, top, width, line), f"no key of {source.obj.kind.plural.lower()}"))
                if not number:
                    self._blanks.append((QRect(MARGIN, top, edges.fields - MARGIN - 6, line), entry.name))
        if differs:
            self._bands.append(QRect(0, top + 1, width, height - 1))
        return height

    def _acquire_row(self, place: _Place) -> Row | None:
        source = self._sources[place.column]
        if (key := source.key_for(place.entry)) is None:
            return None
        row_type, field_type = source.types(key)
        self.make_spare_rows(row_type, field_type, 1)
        row = self._spare[row_type, field_type].pop()
        self._released.discard(row)
        source.present(row, key)
        self._columns[place.column][place.entry] = row
        return row

    def _release(self, place: _Place) -> None:
        focused, row = self.focused_row, self._columns[place.column].pop(place.entry)
        if row is focused:
            row.field.fill()  # Half-typed text must not be handed in for an object that may have gone.
            self.setFocus()
        row.release()
        self._released.add(row)
        self._spare[type(row), type(row.field)].append(row)
