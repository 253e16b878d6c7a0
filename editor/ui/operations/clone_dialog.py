"""Clone, and Make my own copy."""

from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from editor.errors import Refusal
from editor.mod.editing import existing
from editor.mod.model import GameObject
from editor.mod.records import ObjectId
from editor.mod.sounds import SAMPLES
from editor.operations import cloning, ids
from editor.operations.children import children_of, suggest_children
from editor.operations.consequences import Names
from editor.schema.keys import Key
from editor.schema.kinds import Kind
from editor.ui.operations.children_tree import ChildrenTree
from editor.ui.operations.dialogs import selected_object
from editor.ui.operations.operation_dialog import OperationDialog
from editor.ui.workspace import Workspace

_COPY_FILES = "Copy the art &files too, under the new name"


def clone_object(workspace: Workspace, parent: QWidget | None) -> None:
    if obj := selected_object(workspace, "cloned"):
        dialog = OperationDialog(workspace, parent, f"Clone {obj.name}", "Clone")
        field, children, files = _add_copy_fields(dialog, obj)
        dialog.run(
            lambda mod: cloning.clone(
                mod, obj.id, field.text().strip(), children(), file=workspace.write_to, files=files()
            )
        )


def make_own_copy(workspace: Workspace, parent: QWidget | None, user_id: ObjectId, key: Key | str, name: str) -> None:
    workspace.input_requested.emit()
    try:
        user = existing(workspace.mod, user_id)
        shared = cloning.shared_by(user, user.key(key), name)
    except Refusal as refusal:
        workspace.noticed.emit(str(refusal))
        return
    dialog = OperationDialog(workspace, parent, f"A copy of {shared.name} for {user.name}", "Make copy")
    field, children, files = _add_copy_fields(dialog, shared)
    dialog.run(
        lambda mod: cloning.make_own_copy(mod, user_id, key, name, field.text().strip(), children(), files=files())
    )


def add_files_box(dialog: OperationDialog, obj: GameObject) -> QCheckBox:
    """A building can share its pictures, so it gets copies only when asked."""
    box = QCheckBox(_COPY_FILES)
    box.setChecked(obj.kind is not Kind.BUILDING)
    box.toggled.connect(dialog.refresh_soon)
    dialog.form.addRow("", box)
    return box


def _add_copy_fields(
    dialog: OperationDialog, obj: GameObject
) -> tuple[QLineEdit, Callable[[], Names], Callable[[], bool]]:
    """Returns the ID's field, and functions that give the ticked children and whether to copy art files."""
    field = dialog.add_id_field("&ID of the copy:", ids.suggest_id(obj.mod, obj.kind, obj.name))
    children = children_of(obj)
    if not children:
        # A sound that cannot name its samples needs a copy of the one that is named like it.
        return field, dict, lambda: obj.kind is Kind.SOUND and SAMPLES not in obj.keys
    tree = ChildrenTree(obj, children, suggest_children(obj, field.text()))
    box = add_files_box(dialog, obj)

    def offer_files() -> None:
        """While the art is shared no files are copied, so the box shows no tick."""
        if (has_art := any(child.kind is Kind.ART for child in tree.names())) != box.isEnabled():
            box.setEnabled(has_art)
            box.setText(_COPY_FILES if has_art else f"{_COPY_FILES} (first tick the art section below)")
            box.setChecked(has_art and obj.kind is not Kind.BUILDING)

    offer_files()
    dialog.form.setRowVisible(box, any(child.id.kind is Kind.ART for child in children))
    tree.chosen_changed.connect(offer_files)
    tree.chosen_changed.connect(dialog.refresh_soon)
    field.textChanged.connect(lambda name: tree.suggest(ObjectId(Kind.ART, obj.image), name.strip()))
    dialog.add_view("Tick what the copy should have for itself. A change to the rest affects both.", tree)
    QWidget.setTabOrder(field, tree)
    return field, tree.names, box.isChecked
