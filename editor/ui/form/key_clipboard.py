"""Copying keys to the clipboard as INI text, and pasting such text on objects."""

from collections.abc import Sequence

from PySide6.QtWidgets import QApplication, QWidget

from editor.mod.model import GameObject
from editor.operations.key_copying import as_text, set_keys
from editor.schema.keys import Key
from editor.ui.form.group_edits import edited_with
from editor.ui.form.paste_dialog import paste_text
from editor.ui.workspace import Workspace
from editor.wording import counted


def copy_keys(workspace: Workspace, obj: GameObject | None = None, keys: Sequence[Key] | None = None) -> None:
    """Copy some keys of an object. By default these are all that the selected object sets."""
    workspace.input_requested.emit()
    if obj := workspace.mod.get(obj.id) if obj else workspace.selected_object:
        keys = set_keys(obj) if keys is None else keys
        if keys:
            QApplication.clipboard().setText(as_text(obj, keys))
        workspace.noticed.emit(f"Copied {counted(len(keys), 'key')} of {obj.name}.")


def paste_keys(workspace: Workspace, parent: QWidget, obj: GameObject | None = None) -> None:
    """Paste on an object, by default the selected one, and on the rest of its group."""
    workspace.input_requested.emit()
    if obj := obj or workspace.selected_object:
        paste_text(workspace, parent, QApplication.clipboard().text(), edited_with(workspace, obj))
