"""Who else reads an object's art section, and the dialog that gives the object a copy for itself."""

from PySide6.QtWidgets import QWidget

from editor.mod.lookup import readers
from editor.mod.model import GameObject
from editor.mod.records import ObjectId
from editor.schema.homes import Home
from editor.schema.keys import Key
from editor.ui.workspace import Workspace
from editor.wording import listing

OFFER = "Make my own copy…"


def sharers(obj: GameObject) -> list[GameObject]:
    """The other objects that read the art section which this one's Image names."""
    if not (Home.IMAGE in obj.keys.homes and obj.layers(Home.IMAGE)):
        return []
    return [other for other in readers(obj.mod, obj.image, Home.ART) if other.id != obj.id and not other.stray]


def sharing_note(obj: GameObject, key: Key) -> str:
    """A note that names the other objects which an edit of this key would change. It is empty if there are none."""
    others = sharers(obj) if key.home is Home.IMAGE else []
    return f"Shared: an edit here changes {listing(other.name for other in others)} too." if others else ""


def offer_own_copy(workspace: Workspace, parent: QWidget, object_id: ObjectId | None = None) -> None:
    """Offer an object, by default the selected one, its own copy of its art section."""
    from editor.operations.own_art import make_own_art, suggest_name
    from editor.ui.operations.clone_dialog import add_files_box
    from editor.ui.operations.operation_dialog import OperationDialog

    workspace.input_requested.emit()
    if obj := workspace.mod.get(object_id) if object_id else workspace.selected_object:
        dialog = OperationDialog(
            workspace, parent, f"A copy of the art section {obj.image} for {obj.name}", "Make copy"
        )
        field = dialog.add_id_field("&Name of the copy:", suggest_name(obj))
        box = add_files_box(dialog, obj)
        dialog.run(
            lambda mod: make_own_art(mod, obj.id, field.text().strip(), workspace.write_to, files=box.isChecked())
        )
