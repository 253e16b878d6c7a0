"""The dialogs New, Rename and Delete."""

from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QListWidget, QWidget

from editor.errors import Refusal
from editor.mod.model import GameObject, Mod
from editor.operations import creating, deleting, ids, renaming
from editor.operations.outcome import Outcome
from editor.operations.references import Place, Reference, Use, references_to
from editor.ui.operations.guess_list import GuessList
from editor.ui.operations.operation_dialog import OperationDialog
from editor.ui.style import plain_caption
from editor.ui.workspace import Workspace


def new_object(workspace: Workspace, parent: QWidget | None) -> None:
    workspace.input_requested.emit()
    dialog = OperationDialog(workspace, parent, "New object", "Create")
    templates = workspace.mod.profile.templates
    kinds = QComboBox()
    kinds.setMaxVisibleItems(len(templates))
    kinds.addItems([template.label for template in templates])
    selected = workspace.selection and workspace.selection.kind
    kinds.setCurrentIndex(next((index for index, template in enumerate(templates) if template.kind is selected), 0))
    dialog.form.addRow("&Kind:", kinds)

    def suggestion() -> str:
        template = templates[kinds.currentIndex()]
        return ids.suggest_id(workspace.mod, template.kind, "New" + template.label.title())

    def kind_changed() -> None:
        if not field.isModified():
            field.setText(suggestion())
        dialog.refresh_soon()

    field = dialog.add_id_field("&ID:", suggestion())
    kinds.currentIndexChanged.connect(kind_changed)
    dialog.run(lambda mod: creating.new_object(mod, templates[kinds.currentIndex()], _id(field), workspace.write_to))


def rename_object(workspace: Workspace, parent: QWidget | None) -> None:
    if obj := selected_object(workspace, "renamed"):
        dialog = OperationDialog(workspace, parent, f"Rename {obj.name}", "Rename")
        field = dialog.add_id_field("New &ID:", obj.name)
        guesses = _add_guesses(dialog, obj, references_to(obj))
        dialog.run(lambda mod: renaming.rename(mod, obj.id, _id(field), guesses=guesses()))


def delete_object(workspace: Workspace, parent: QWidget | None) -> None:
    obj = selected_object(workspace, "deleted")
    if obj is None:
        return
    dialog = OperationDialog(workspace, parent, f"Delete {obj.name}", "Delete")
    of_kind = [other.id for other in obj.mod.objects(obj.kind) if other.has_section or other.record.listed]
    others = sorted((other.name for other in of_kind if other != obj.id), key=str.lower)
    instead = QComboBox(dialog)
    instead.addItems(["Nothing", *others])
    instead.currentIndexChanged.connect(dialog.refresh_soon)
    uses = [reference for reference in references_to(obj) if reference.use is not Use.ENTRY]
    if uses:
        dialog.form.addRow("&Use instead:", instead)
    else:
        instead.hide()
    guesses = _add_guesses(dialog, obj, uses)
    if known := [use for use in uses if use.use is not Use.GUESS]:
        users = QListWidget()
        users.addItems([f"{use.label}={use.line.value}    ({use.part.file.name})" for use in known])
        dialog.add_view(f"What uses {obj.name}", users)
    section = deleting.own_art(obj)
    art = QCheckBox(f"Also delete its &art section, {plain_caption(section or '')}")
    art.toggled.connect(dialog.refresh_soon)
    if section:
        dialog.form.addRow(art)

    def deleted(mod: Mod) -> Outcome:
        replacement = instead.currentText() if instead.currentIndex() else None
        return deleting.delete(mod, obj.id, replacement, art=art.isChecked(), guesses=guesses())

    if dialog.run(deleted) and others:
        place = of_kind.index(obj.id) if obj.id in of_kind else 0
        neighbours = [*of_kind[place + 1 :], *of_kind[:place][::-1], *of_kind]
        workspace.select(next((other for other in neighbours if workspace.mod.get(other)), None))


def selected_object(workspace: Workspace, verb: str) -> GameObject | None:
    workspace.input_requested.emit()
    obj = workspace.selected_object
    try:
        if obj is None:
            raise Refusal("Select an object first.")
        ids.require_free_kind(obj.kind, verb)
    except Refusal as refusal:
        workspace.noticed.emit(str(refusal))
        return None
    return obj


def _add_guesses(dialog: OperationDialog, obj: GameObject, found: list[Reference]) -> Callable[[], set[Place]]:
    guesses = [reference for reference in found if reference.use is Use.GUESS]
    if not guesses:
        return set
    lines = GuessList(guesses)
    lines.itemChanged.connect(dialog.refresh_soon)
    dialog.add_view(f"Ricochet cannot tell whether these lines mean this {obj.kind.label}. Tick those that do.", lines)
    return lines.ticked


def _id(field: QLineEdit) -> str:
    return field.text().strip()
