"""Applying a problem's fix. One that has side effects shows them first, and can be cancelled."""

from PySide6.QtWidgets import QWidget

from editor.checks.fix_outcome import fix_outcome
from editor.checks.problem import Problem
from editor.errors import Refusal
from editor.ui.operations.operation_dialog import OperationDialog
from editor.ui.operations.other_maps_dialog import commit_with_maps
from editor.ui.workspace import Workspace


def apply_fix(workspace: Workspace, parent: QWidget, problem: Problem) -> None:
    workspace.input_requested.emit()
    tried_on = workspace.mod
    try:
        outcome = fix_outcome(tried_on, problem)
    except Refusal as refusal:
        workspace.noticed.emit(str(refusal))
        return
    if outcome.warnings:
        dialog = OperationDialog(workspace, parent, "This fix has side effects", "Fix")
        dialog.run(lambda mod: outcome if mod is tried_on else fix_outcome(mod, problem))
    else:
        commit_with_maps(workspace, parent, outcome)
