"""Import from another mod, and Compare's Bring over."""

from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from editor.mod.model import Mod
from editor.mod.records import ObjectId
from editor.operations.importing import Import, Standing
from editor.operations.outcome import Outcome
from editor.schema.kinds import Kind
from editor.ui.operations.import_picker import ImportPicker
from editor.ui.operations.import_tree import RENAME, TAKE, ImportTree
from editor.ui.operations.operation_dialog import OperationDialog
from editor.ui.tasks import wait_for
from editor.ui.workspace import Workspace


def import_from_another_mod(workspace: Workspace, parent: QWidget) -> None:
    workspace.input_requested.emit()
    picker = ImportPicker(workspace.mod, parent)
    if picker.exec() and picker.source:
        import_object(workspace, parent, picker.source, picker.chosen, "Import", replace=False)
    picker.deleteLater()


def import_object(
    workspace: Workspace,
    parent: QWidget,
    source: Mod,
    object_id: ObjectId,
    action: str = "Bring over",
    *,
    replace: bool = True,
) -> None:
    """`replace` says whether the dialog starts with Take theirs, where this mod has the object's ID."""
    workspace.input_requested.emit()
    mod = workspace.mod
    plan = wait_for(parent, f"Looking at {object_id.name}…", lambda: Import(mod, source, object_id))
    if plan is None:
        return
    dialog = OperationDialog(workspace, parent, f"{action} {object_id.name}", action)
    standing, free_id = plan.standings[object_id], plan.suggested[object_id]
    can_replace = standing in (Standing.SAME, Standing.DIFFERS)
    field = dialog.add_id_field("&ID in this mod:", object_id.name if replace and can_replace else free_id)
    if can_replace:
        box = _choice_box(field, object_id.name, free_id)
        dialog.form.insertRow(0, f"This mod &has {'the same' if standing is Standing.SAME else 'another'}:", box)
    tree = ImportTree(plan)
    tree.setParent(dialog)
    tree.setVisible(bool(plan.children))
    if plan.children:
        tree.chosen_changed.connect(dialog.refresh_soon)
        dialog.add_view("Tick what should come along. Click an ID to change it.", tree)
        QWidget.setTabOrder(field, tree)
        dialog.column.setStretchFactor(tree, 3)
        dialog.resize(860, 640)

    def name_own_art(name: str) -> None:
        art = ObjectId(Kind.ART, plan.root.image)
        if plan.standings.get(art) in (Standing.SAME, Standing.DIFFERS):
            tree.suggest(art, name.strip() if name.strip() != art.name else plan.suggested[art])

    def imported(now: Mod) -> Outcome:
        # Another program may change the files while the dialog is open.
        current = plan if now is mod else Import(now, source, object_id)
        return current.outcome(field.text().strip(), tree.names(), workspace.write_to)

    name_own_art(field.text())
    field.textChanged.connect(name_own_art)
    dialog.run(imported)


def _choice_box(field: QLineEdit, own_id: str, free_id: str) -> QComboBox:
    """The choice between Take theirs and Rename, kept in step with the ID's field. Cancel stands for Keep mine."""
    box = QComboBox()
    box.addItems([TAKE, RENAME])
    box.setCurrentText(TAKE if field.text() == own_id else RENAME)
    box.textActivated.connect(lambda choice: field.setText(own_id if choice == TAKE else free_id))
    field.textChanged.connect(lambda text: box.setCurrentText(TAKE if text.strip() == own_id else RENAME))
    return box
