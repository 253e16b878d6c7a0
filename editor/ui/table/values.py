"""The page of values: the grid, and the bar that changes many cells at once."""

from collections.abc import Callable, Sequence

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QComboBox, QPushButton

from editor.errors import Refusal
from editor.mod.model import Mod
from editor.mod.records import ObjectId
from editor.table.arithmetic import Operation, plan_operation
from editor.table.bulk_edit import Plan
from editor.table.columns import Column
from editor.table.pasting import plan_paste
from editor.table.sheet import Sheet
from editor.ui.actions import add_local_command
from editor.ui.form.field import LineInput
from editor.ui.item_views import selected_spans
from editor.ui.layouts import hbox
from editor.ui.messages import tell
from editor.ui.style import plain_label
from editor.ui.table.grid import Grid, decimal_mark
from editor.ui.table.page import Page
from editor.ui.tasks import wait_for
from editor.ui.workspace import Workspace
from editor.wording import counted

_EXAMPLES = {
    **{Operation.SET: "a value", Operation.ADD: "50", Operation.MULTIPLY: "1.1", Operation.PERCENT: "10 or -25"},
    **dict.fromkeys((Operation.INCLUDE, Operation.EXCLUDE), "a name, or several"),
}


class ValuesPage(Page):
    grid: Grid

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.grid = Grid(workspace, "Values")
        self.chosen = plain_label()
        self.operation = QComboBox()
        self.operation.setAccessibleName("What to do with the selected cells")
        self.operation.addItems(list(Operation))
        self.amount = LineInput()
        self.amount.setAccessibleName("Value or amount")
        self.amount.setFixedWidth(22 * self.fontMetrics().averageCharWidth())
        self.apply = QPushButton("&Apply")
        self.column.addWidget(self.grid, 1)
        self.column.addLayout(hbox(self.operation, self.amount, self.apply, (self.chosen, 1)))

        add_local_command(self.grid, "&Paste", self._paste, QKeySequence.StandardKey.Paste)
        add_local_command(self.grid, "&Reset to the default", lambda: self._operate(Operation.SET, ""), "Del")
        add_local_command(self.grid, "Set, add or &multiply…", self.operation.setFocus, "Ctrl+M")
        self.grid.selectionModel().selectionChanged.connect(self._show_readiness)
        self.grid.cells.modelReset.connect(self._show_readiness)
        self.operation.currentTextChanged.connect(self._show_readiness)
        self.amount.textChanged.connect(self._show_readiness)
        self.amount.returnPressed.connect(self.apply.click)
        self.apply.clicked.connect(lambda: self._operate(Operation(self.operation.currentText()), self.amount.text()))

    def show_rows(self, sheet: Sheet, rows: Sequence[ObjectId], columns: Sequence[Column]) -> None:
        self.grid.cells.show(sheet, rows, columns)

    def follow(self, sheet: Sheet) -> None:
        self.grid.cells.follow(sheet)
        if (field := self.grid.delegate.field) and (obj := sheet.mod.get(field.obj.id)):
            field.present(obj, field.key)

    def _show_readiness(self) -> None:
        count = sum(span.width() * span.height() for span in selected_spans(self.grid))
        hint = "Select cells, or click a column's title, to change many at once."
        self.chosen.setText(f"to {counted(count, 'selected cell')}" if count else hint)
        self.amount.setPlaceholderText(_EXAMPLES[Operation(self.operation.currentText())])
        self.apply.setEnabled(bool(count and self.amount.text().strip()))

    def _operate(self, operation: Operation, typed: str) -> None:
        self.grid.finish_editing()
        if places := self.grid.selected_places():
            titles = ", ".join(list(dict.fromkeys(column.title for _, column in places if column.key))[:3])
            action = (
                f"change by {typed.rstrip(' %')}%" if operation is Operation.PERCENT else f"{operation.lower()} {typed}"
            )
            label = f"{titles}: {action if typed else 'reset'} ({counted(len(places), 'cell')})"
            self._carry_out(label, lambda: plan_operation(self.grid.cells.sheet, places, operation, typed))

    def _paste(self) -> None:
        cells, places, text = self.grid.cells, self.grid.selected_places(), QApplication.clipboard().text()
        self._carry_out(
            "Paste cells", lambda: plan_paste(cells.sheet, cells.rows, cells.columns, places, text, decimal_mark())
        )

    def _carry_out(self, label: str, make_plan: Callable[[], Plan]) -> None:
        workspace, before = self._workspace, self._workspace.mod

        def work() -> tuple[Plan, Mod]:
            plan = make_plan()
            return plan, plan.carried_out(workspace.write_to)

        try:
            done = wait_for(self, "Changing the cells…", work)
        except Refusal as refusal:
            tell(self, str(refusal))
            return
        if done is None or workspace.mod is not before:  # Cancelled, or reloaded meanwhile.
            self.grid.said.emit("Nothing was changed.")
            return
        plan, edited = done
        workspace.commit(label, edited)
        is_vetoed = workspace.mod is not edited and edited is not plan.sheet.mod
        self.grid.said.emit("Nothing was changed." if is_vetoed else plan.outcome(workspace.write_to))
