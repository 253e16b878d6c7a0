"""Commands that start from one object's row, and apply to the whole selection."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QApplication

from editor.mod.editing import existing, set_values
from editor.mod.model import GameObject, Mod
from editor.ui.form.field import Field
from editor.ui.tasks import wait_for
from editor.ui.workspace import Workspace
from editor.wording import counted


def edited_with(workspace: Workspace, obj: GameObject) -> list[GameObject]:
    """The object alone, or the multiple selection that it belongs to."""
    return [existing(workspace.mod, one) for one in (workspace.group if obj.id in workspace.group else [obj.id])]


def subject(objects: Sequence[GameObject]) -> str:
    return objects[0].name if len(objects) == 1 else counted(len(objects), "object")


def apply_with_progress(workspace: Workspace, label: str, operation: Callable[[Mod], Mod]) -> bool:
    """Commit an operation that can be slow on many objects, and say whether the mod changed."""
    before = workspace.mod

    def finished(mod: Mod) -> Mod:
        after = wait_for(QApplication.activeWindow(), f"{label}…", partial(operation, mod))
        return after if after and workspace.mod is mod else workspace.mod  # A file may be reloaded meanwhile.

    return workspace.apply(label, finished) and workspace.mod is not before


def reorder_with_numbers(workspace: Workspace, field: Field, text: str, order: list[int]) -> None:
    """Write a list such as DebrisTypes. Each name takes its number in DebrisMaximums along."""
    from editor.operations.parallel_lists import numbers_in_order

    objects, key = edited_with(workspace, field.obj), field.key
    values = [
        (obj.id, name, value)
        for obj in objects
        for name, value in ({key.name: text} | numbers_in_order(obj, key, order)).items()
    ]
    workspace.apply(f"{subject(objects)}: {key.name}={text}", lambda mod: set_values(mod, values, workspace.write_to))
