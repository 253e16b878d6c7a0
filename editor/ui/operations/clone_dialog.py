"""Clone, and Make my own copy."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QWidget

from editor.errors import Refusal
from editor.mod.editing import existing
from editor.mod.model import GameObject
from editor.mod.type_index import ObjectId
from editor.operations import cloning, ids
from editor.operations.children import children_of
from editor.operations.consequences import Names
from editor.schema.keys import Key
from editor.ui.operations.children_tree import ChildrenTree
from editor.ui.operations.dialogs import selected_object
from editor.ui.operations.operation_dialog import OperationDialog
from editor.ui.workspace import Workspace


def clone_object(workspace: Workspace, parent: QWidget | None) -> None:
    if obj := selected_object(workspace, "cloned"):
        dialog = OperationDialog(workspace, parent, f"Clone {obj.name}", "Clone")
        field, children = _add_copy_fields(dialog, obj)
        dialog.run(lambda mod: cloning.clone(mod, obj.id, field.text().strip(), children(), file=workspace.write_to))


def make_own_copy(workspace: Workspace, parent: QWidget | None, user_id: ObjectId, key: Key | str, name: str) -> None:
    workspace.input_requested.emit()
    try:
        user = existing(workspace.mod, user_id)
        shared = cloning.shared_by(user, user.key(key), name)
    except Refusal as refusal:
        workspace.noticed.emit(str(refusal))
        return
    dialog = OperationDialog(workspace, parent, f"A copy of {shared.name} for {user.name}", "Make copy")
    field, children = _add_copy_fields(dialog, shared)
    dialog.run(lambda mod: cloning.make_own_copy(mod, user_id, key, name, field.text().strip(), children()))


def _add_copy_fields(dialog: OperationDialog, obj: GameObject) -> tuple[QLineEdit, Callable[[], Names]]:
    field = dialog.add_id_field("&ID of the copy:", ids.suggest_id(obj.mod, obj.kind, obj.name))
    children = children_of(obj)
    if not children:
        return field, dict
    tree = ChildrenTree(obj, children, field.text())
    tree.chosen_changed.connect(dialog.refresh_soon)
    field.textChanged.connect(tree.set_clone_name)
    dialog.add_view("Tick what the copy should have for itself. A change to the rest affects both.", tree)
    QWidget.setTabOrder(field, tree)
    return field, tree.names
