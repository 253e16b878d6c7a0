"""The page of matchups: every attacker among the rows against every target of a kind."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QHBoxLayout, QLineEdit, QSizePolicy

from editor.cancellation import Checkpoint
from editor.errors import Refusal
from editor.mod.records import ObjectId
from editor.schema.kinds import TECHNOS, Kind
from editor.table.columns import FIGHTS, FIGURE_HELP, ROW_SETS, Column, Figure
from editor.table.filters import filtered
from editor.table.sheet import Sheet
from editor.ui.combo_boxes import set_choices
from editor.ui.style import plain_label
from editor.ui.table.controls import OwnerBox, add_labelled
from editor.ui.table.delegate import logarithmic_shade
from editor.ui.table.grid import Grid
from editor.ui.table.page import Page
from editor.ui.tasks import Background
from editor.ui.workspace import Workspace

# The figures at which a cell is palest and deepest. Deeper is always deadlier.
_SCALES = {
    **{Figure.SHOTS: (100, 1), Figure.SECONDS: (200, 2), Figure.DAMAGE: (5, 500), Figure.DPS: (2, 200)},
    **{Figure.DUEL: (5, 100), Figure.CREDITS: (1, 4)},
}
_HINT = "Rows fire at columns. More colour is deadlier. Point at a dash for the reason."
_CELLS_BETWEEN_CHECKS = 25


class MatchupPage(Page):
    grid: Grid
    _sheet: Sheet

    def __init__(self, row_filter: QLineEdit, workspace: Workspace) -> None:
        super().__init__()
        self._filter = row_filter
        self._rows: Sequence[ObjectId] = ()
        self._shown: Sequence[Column] = ()
        self.background = Background(self)
        self.grid = Grid(workspace, "Matchups")
        self.figure, self.targets, self.owner = QComboBox(), QComboBox(), OwnerBox()
        self.filters_columns, self.hint = QCheckBox("F&ilter the columns too"), plain_label()
        self.filters_columns.setChecked(True)
        self.figure.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.targets.addItems([name for name, kinds in ROW_SETS.items() if set(kinds) <= set(TECHNOS)])
        bar = QHBoxLayout()
        add_labelled(bar, "Fig&ure:", self.figure)
        add_labelled(bar, "&Against:", self.targets)
        bar.addWidget(self.owner)
        bar.addWidget(self.filters_columns)
        bar.addStretch()
        self.column.addLayout(bar)
        self.column.addWidget(self.grid, 1)
        self.column.addWidget(self.hint)
        for signal in (
            self.figure.activated,
            self.targets.activated,
            self.owner.activated,
            self.filters_columns.toggled,
        ):
            signal.connect(lambda: self.show_rows(self._sheet, self._rows, self._shown))

    def show_rows(self, sheet: Sheet, rows: Sequence[ObjectId], columns: Sequence[Column]) -> None:
        self._sheet, self._rows, self._shown = sheet, rows, columns
        are_units = Kind.WEAPON not in sheet.kinds
        self.owner.follow(sheet.mod)
        self.filters_columns.setEnabled(are_units)
        set_choices(self.figure, [figure.value for figure in _SCALES if are_units or figure not in FIGHTS])
        figure = Figure(self.figure.currentText())
        self.hint.setText(f"Each row against each column. {FIGURE_HELP[figure]}" if figure in FIGHTS else _HINT)
        attackers = [row for row in rows if sheet.figures.is_armed(sheet.objects[row])]
        targets = [Column(target.name, figure=figure, target=target) for target in self._targets(figure)]
        self.grid.delegate.shade = partial(logarithmic_shade, *_SCALES[figure])
        self.grid.cells.show(sheet, attackers, targets)
        self._fight()

    def follow(self, sheet: Sheet) -> None:
        if sheet.mod.structure is self._sheet.mod.structure and sheet.basis == self._sheet.basis:
            self._sheet = sheet
            self.grid.cells.follow(sheet)
            self._fight()
        else:
            self.show_rows(sheet, self._rows, self._shown)

    def showEvent(self, event: QShowEvent) -> None:
        if self.grid.cells.waiting:
            self._fight()

    def hideEvent(self, event: QHideEvent) -> None:
        self.background.stop()

    def _targets(self, figure: Figure) -> list[ObjectId]:
        """The objects of the columns. The filter is ignored if it is invalid for them, or if none of them meets it."""
        sheet = Sheet(self._sheet.mod, ROW_SETS[self.targets.currentText()], self._sheet.basis)
        targets = [one for one, unit in sheet.objects.items() if not unit.stray]
        if figure in FIGHTS:
            targets = [one for one in targets if sheet.figures.is_armed(sheet.objects[one])]
        if self.owner.house:
            targets = sheet.owned_by(targets, self.owner.house)
        if self.filters_columns.isEnabled() and self.filters_columns.isChecked():
            with suppress(Refusal):
                return filtered(sheet, targets, self._filter.text(), self._shown) or targets
        return targets

    def _fight(self) -> None:
        """Duels are slow, so they are fought row by row in the background. Any other figure is read when painted."""
        cells = self.grid.cells
        self.background.cancel()
        cells.waiting = set(cells.rows) if self.figure.currentText() in FIGHTS else set()
        for row in cells.rows if cells.waiting else ():
            self.background.run(partial(_fill_row, cells.sheet, row, cells.columns), self._show_row)

    def _show_row(self, row: ObjectId) -> None:
        self.grid.cells.waiting.discard(row)
        if 0 <= self.grid.rowViewportPosition(self.grid.cells.rows.index(row)) < self.grid.viewport().height():
            self.grid.viewport().update()


def _fill_row(sheet: Sheet, row: ObjectId, columns: Sequence[Column], checkpoint: Checkpoint) -> ObjectId:
    for number, column in enumerate(columns):
        if number % _CELLS_BETWEEN_CHECKS == 0:
            checkpoint()
        sheet.cell(row, column)
    return row
