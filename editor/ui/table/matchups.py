"""The page of matchups: every attacker among the rows against every target of a kind."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QComboBox, QHBoxLayout

from editor.mod.type_index import ObjectId
from editor.schema.kinds import TECHNOS
from editor.table.columns import ROW_SETS, Column, Figure, row_objects
from editor.table.sheet import Sheet, is_owned_by
from editor.ui.style import plain_label
from editor.ui.table.controls import OwnerBox, add_labelled
from editor.ui.table.delegate import logarithmic_shade
from editor.ui.table.grid import Grid
from editor.ui.table.page import Page
from editor.ui.workspace import Workspace

# The figures at which a cell is palest and deepest. Deeper is always deadlier.
_SCALES = {Figure.SHOTS: (100, 1), Figure.SECONDS: (200, 2), Figure.DAMAGE: (5, 500), Figure.DPS: (2, 200)}


class MatchupPage(Page):
    grid: Grid
    _sheet: Sheet

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._rows: Sequence[ObjectId] = ()
        self.grid = Grid(workspace, "Matchups")
        self.figure, self.targets, self.owner = QComboBox(), QComboBox(), OwnerBox()
        self.figure.addItems(list(_SCALES))
        self.targets.addItems([name for name, kinds in ROW_SETS.items() if set(kinds) <= set(TECHNOS)])
        bar = QHBoxLayout()
        add_labelled(bar, "Fi&gure:", self.figure)
        add_labelled(bar, "&Against:", self.targets)
        bar.addWidget(self.owner)
        bar.addStretch()
        bar.addWidget(plain_label("Rows fire at columns. More colour is deadlier. Point at a dash for the reason."))
        self.column.addLayout(bar)
        self.column.addWidget(self.grid, 1)
        for box in (self.figure, self.targets, self.owner):
            box.activated.connect(lambda: self.show_rows(self._sheet, self._rows, ()))

    def show_rows(self, sheet: Sheet, rows: Sequence[ObjectId], columns: Sequence[Column]) -> None:
        self._sheet, self._rows = sheet, rows
        self.owner.follow(sheet.mod)
        figure, house = Figure(self.figure.currentText()), self.owner.house
        units = row_objects(sheet.mod, ROW_SETS[self.targets.currentText()])
        targets = [unit for unit in units if not unit.stray and (house is None or is_owned_by(unit, house))]
        attackers = [row for row in rows if sheet.figures.weapon(sheet.objects[row])]
        self.grid.painter.shade = partial(logarithmic_shade, *_SCALES[figure])
        self.grid.cells.show(sheet, attackers, [Column(unit.name, figure=figure, target=unit.id) for unit in targets])

    def follow(self, sheet: Sheet) -> None:
        if sheet.mod.structure is self._sheet.mod.structure and sheet.basis == self._sheet.basis:
            self._sheet = sheet
            self.grid.cells.follow(sheet)
        else:
            self.show_rows(sheet, self._rows, ())
