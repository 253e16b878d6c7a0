"""A dialog that tries an operation as it is filled in, and says what would change."""

import html
from collections.abc import Callable

from PySide6.QtWidgets import QDialog, QFormLayout, QLineEdit, QTextBrowser, QWidget

from editor.checks.problem import Severity
from editor.errors import Incomplete, Refusal
from editor.mod.model import Mod
from editor.operations.outcome import Outcome
from editor.ui.dialog_buttons import DialogButtons
from editor.ui.layouts import vbox
from editor.ui.operations.other_maps_dialog import commit_with_maps
from editor.ui.style import plain_label, severity_colour
from editor.ui.timers import single_shot
from editor.ui.workspace import Workspace

_PAUSE_MS = 120  # An operation reads the whole mod again, which is too slow for every keystroke.


class OperationDialog(QDialog):
    """Fill `form`, have each input call `refresh_soon`, then call `run`."""

    def __init__(self, workspace: Workspace, parent: QWidget | None, title: str, action: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self._workspace, self._action = workspace, action
        self._operation: Callable[[Mod], Outcome] | None = None
        self._outcome: Outcome | None = None
        self._tried_on: Mod | None = None
        self._timer = single_shot(self, self._refresh, _PAUSE_MS)

        self.form = QFormLayout()
        self.form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.summary = QTextBrowser()
        self.summary.setAccessibleName("What will change")
        self.summary.setTabChangesFocus(True)
        buttons = DialogButtons(self, action)
        self.confirm, self._cancel = buttons.confirm, buttons.button(DialogButtons.StandardButton.Cancel)
        self.column = vbox(self.form, plain_label("What will change"), (self.summary, 2), buttons, parent=self)
        self.resize(600, 340)

    def add_id_field(self, label: str, text: str) -> QLineEdit:
        field = QLineEdit(text)
        field.setAccessibleName("ID")
        field.selectAll()
        field.textChanged.connect(self.refresh_soon)
        self.form.addRow(label, field)
        field.setFocus()
        return field

    def add_view(self, caption: str, view: QWidget) -> None:
        """Add a list or a tree between the form and the summary."""
        view.setAccessibleName(caption)
        self.column.insertWidget(1, plain_label(caption))
        self.column.insertWidget(2, view, 2)
        self.resize(640, 560)

    def refresh_soon(self) -> None:
        self.confirm.setEnabled(True)  # Enter must not have to wait: `accept` tries the operation itself.
        self._timer.start()

    def run(self, operation: Callable[[Mod], Outcome]) -> bool:
        """Show the dialog, and commit the operation unless it is cancelled."""
        self._operation = operation
        self._refresh()
        confirmed = bool(self.exec())
        if confirmed and self._outcome and self._outcome.id and self._workspace.mod.get(self._outcome.id):
            self._workspace.select(self._outcome.id)
        self.deleteLater()
        return confirmed

    def accept(self) -> None:
        seen = self._outcome.crashes if self._outcome else ()
        if self._timer.isActive() or self._tried_on is not self._workspace.mod:
            self._refresh()
        outcome = self._outcome
        if outcome and set(outcome.crashes) <= set(seen) and commit_with_maps(self._workspace, self, outcome):
            super().accept()

    def _refresh(self) -> None:
        assert self._operation
        self._timer.stop()
        self._tried_on = self._workspace.mod
        try:
            outcome = self._outcome = self._operation(self._tried_on)
        except Refusal as refusal:
            self._outcome = None
            lead = "" if isinstance(refusal, Incomplete) else "Not possible:"
            paragraphs = [_paragraph(str(refusal), lead, Severity.ERROR)]
        else:
            paragraphs = [_paragraph(text, "Crash:", Severity.CRASH) for text in outcome.crashes]
            paragraphs += [_paragraph(text, "Warning:", Severity.WARNING) for text in outcome.warnings]
            paragraphs += map(_paragraph, outcome.summary)
            paragraphs += [_paragraph(str(line), "Left alone:") for line in outcome.left_alone]
        self.summary.setHtml("".join(paragraphs))
        self.confirm.setEnabled(self._outcome is not None)
        crashes = self._outcome and self._outcome.crashes
        self.confirm.setText(f"{self._action} anyway" if crashes else self._action)
        (self._cancel if crashes else self.confirm).setDefault(True)


def _paragraph(text: str, lead: str = "", severity: Severity | None = None) -> str:
    colour = f' style="color: {severity_colour(severity).name()}"' if severity else ""
    mark = f"<b{colour}>{lead}</b> " if lead else ""
    return f'<p style="margin: 3px 2px">{mark}{html.escape(text)}</p>'
