"""Commands that start from one object's row, and apply to the whole selection."""

from collections.abc import Sequence

from editor.mod.editing import existing, set_values
from editor.mod.model import GameObject
from editor.ui.form.field import Field
from editor.ui.workspace import Workspace
from editor.wording import counted


def edited_with(workspace: Workspace, obj: GameObject) -> list[GameObject]:
    """The object alone, or the multiple selection that it belongs to."""
    return [existing(workspace.mod, one) for one in (workspace.group if obj.id in workspace.group else [obj.id])]


def subject(objects: Sequence[GameObject]) -> str:
    return objects[0].name if len(objects) == 1 else counted(len(objects), "object")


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
