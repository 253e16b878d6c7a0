"""Import from another mod."""

from PySide6.QtWidgets import QWidget

from editor.mod.model import Mod
from editor.mod.type_index import ObjectId
from editor.operations import cloning
from editor.ui.operations.operation_dialog import OperationDialog
from editor.ui.workspace import Workspace


def import_object(workspace: Workspace, parent: QWidget | None, source: Mod, object_id: ObjectId) -> None:
    workspace.input_requested.emit()
    dialog = OperationDialog(workspace, parent, f"Bring over {object_id.name}", "Bring over")
    field = dialog.add_id_field("&ID in this mod:", object_id.name)
    dialog.resize(640, 560)  # It lists every child that comes along.
    dialog.run(lambda mod: cloning.bring_over(mod, source, object_id, field.text().strip()))
