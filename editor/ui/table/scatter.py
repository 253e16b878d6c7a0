"""The page that plots any two columns against each other. A click on a dot opens its object."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QComboBox, QHBoxLayout

from editor.mod.records import ObjectId
from editor.table.columns import Column
from editor.table.sheet import Sheet
from editor.ui.combo_boxes import long_list, set_choices
from editor.ui.preview.plot.base import Plot
from editor.ui.preview.plot.canvas import Canvas, Extent
from editor.ui.style import plain_label
from editor.ui.table.controls import add_labelled
from editor.ui.table.page import Page
from editor.ui.workspace import Workspace

_REACH = 10  # Pixels.
_MOST_NAMES = 200
_FARTHEST = 1e11  # The view goes no further.
_STEPS = {Qt.Key.Key_Right: 1, Qt.Key.Key_Up: 1, Qt.Key.Key_Left: -1, Qt.Key.Key_Down: -1}


class Scatter(Plot):
    chosen = Signal(object)  # An ObjectId.

    def __init__(self) -> None:
        super().__init__("Scatter plot")
        self.rows: list[ObjectId] = []
        self.places = np.empty((2, 0))
        self.marked: ObjectId | None = None
        self._captions: list[str] = []
        self._pressed = QPointF()
        self.box.setMouseEnabled(True, True)
        self.up.setWidth(self.fontMetrics().horizontalAdvance("−0000000"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.add_layer(self._paint, kept=True)

    def show_dots(self, dots: Sequence[tuple[float, float, ObjectId, str]], *, refit: bool) -> None:
        """Each dot is its place, its object and its caption."""
        dots = sorted(dots)
        self.rows, self._captions = [dot[2] for dot in dots], [dot[3] for dot in dots]
        self.places = np.array([dot[:2] for dot in dots], float).reshape(-1, 2).T.clip(-_FARTHEST, _FARTHEST)
        self.frame(Extent(*_span(self.places[0].tolist()), *_span(self.places[1].tolist())), at_once=refit)
        self.redraw()

    def mark(self, row: ObjectId | None) -> None:
        self.marked = row
        self.redraw()

    def describe(self, pointer: QPointF) -> str:
        near = self._near(pointer)
        return "\n".join([self._captions[dot] for dot in near[:6]] + [f"and {len(near) - 6} more"] * (len(near) > 6))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = event.position()
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """Where dots lie on each other, each click opens the next."""
        super().mouseReleaseEvent(event)
        near = [self.rows[dot] for dot in self._near(event.position())]
        if near and (event.position() - self._pressed).manhattanLength() < _REACH / 2:
            self.chosen.emit(near[(near.index(self.marked) + 1) % len(near) if self.marked in near else 0])

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self._near(event.position()):
            self.fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = _STEPS.get(Qt.Key(event.key()))
        if step and self.rows:
            dot = (self.rows.index(self.marked) + step) % len(self.rows) if self.marked in self.rows else 0
            self.chosen.emit(self.rows[dot])
            self.read_out(self._captions[dot], self.shown.pixel(*self.places[:, dot]))
        else:
            event.ignore()

    def _near(self, pointer: QPointF) -> list[int]:
        """The nearest dot within reach, and any that it hides."""
        x, y = self.shown.pixels(*self.places)
        distances = np.hypot(x - pointer.x(), y - pointer.y())
        nearest = distances.min(initial=np.inf)
        return np.flatnonzero(distances <= nearest + 0.5).tolist() if nearest <= _REACH else []

    def _paint(self, canvas: Canvas) -> None:
        self.paint_grid(canvas)
        if not self.rows:
            canvas.notice("None of these objects has a number in both columns.", "muted")
        canvas.dots(self.places[0], self.places[1], "main", 8, 0.75)
        spots = [QPointF(x, y) for x, y in zip(*canvas.pixels(*self.places), strict=True)]
        seen = {row: spot for row, spot in zip(self.rows, spots, strict=True) if canvas.rect.contains(spot)}
        named = dict(seen) if len(seen) <= _MOST_NAMES else {}
        if self.marked in seen:
            canvas.symbol(seen[self.marked], "ring", "bad", 11)
            named = {self.marked: seen[self.marked]} | named
        taken: list[QRectF] = [QRectF(spot.x() - 3, spot.y() - 3, 6, 6) for spot in named.values()]
        for row, spot in named.items():
            box = QRectF(spot.x() + 7, spot.y() - 6, canvas.text_width(row.name) + 4, 12)
            if row == self.marked or not any(map(box.intersects, taken)):
                taken.append(box)
                is_marked = row == self.marked
                canvas.text(spot + QPointF(7, 0), row.name, "text" if is_marked else "muted", (0, 0.5), is_marked)


def _span(numbers: list[float]) -> tuple[float, float]:
    low, high = min([0, *numbers]), max([0, *numbers])
    room = (high - low) or 1
    return low - 0.03 * room, high + 0.08 * room


class ScatterPage(Page):
    _sheet: Sheet

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._rows: Sequence[ObjectId] = ()
        self.plot = Scatter()
        self.across, self.up = long_list(QComboBox(), "Across", 18), long_list(QComboBox(), "Up", 18)
        self.count = plain_label()
        bar = QHBoxLayout()
        add_labelled(bar, "&Up:", self.up)
        add_labelled(bar, "&Across:", self.across)
        bar.addStretch()
        bar.addWidget(self.count)
        self.column.addLayout(bar)
        self.column.addWidget(self.plot, 1)
        self.plot.chosen.connect(workspace.go_to)
        workspace.selected.connect(self._mark)
        for box in (self.across, self.up):
            box.activated.connect(lambda: self._plot(refit=True))

    def show_rows(self, sheet: Sheet, rows: Sequence[ObjectId], columns: Sequence[Column]) -> None:
        """The table's columns are offered first."""
        self._sheet, self._rows = sheet, rows
        others = sorted(sheet.known.values(), key=lambda column: (not column.figure, column.title.lower()))
        titles = list({column.title: None for column in (*columns, *others) if column.is_numeric})
        across = next((title for title in ("Cost", "Range") if title in titles), "".join(titles[:1]))
        set_choices(self.across, titles, across)
        set_choices(self.up, titles, next((title for title in titles if title != across), across))
        self._plot(refit=True)

    def follow(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._plot(refit=False)

    def _mark(self) -> None:
        if self.isVisible():
            self.plot.mark(self._workspace.selection)

    def _plot(self, *, refit: bool) -> None:
        sheet, dots = self._sheet, []
        across, up = sheet.column(self.across.currentText()), sheet.column(self.up.currentText())
        for row in self._rows if across and up else ():
            assert across and up
            x, y = sheet.cell(row, across), sheet.cell(row, up)
            if x.number is not None and y.number is not None:
                name = " · ".join(filter(None, (row.name, sheet.objects[row].title)))
                dots.append((x.number, y.number, row, f"{name}: {across.title} {x.text}, {up.title} {y.text}"))
        self.plot.marked = self._workspace.selection
        self.plot.show_dots(dots, refit=refit)
        left_out = f" {len(self._rows) - len(dots):,} have no figure." if len(dots) < len(self._rows) else ""
        self.count.setText(f"Click a dot to open it. Wheel zooms; double-click fits.{left_out}")
