"""The context menu of a row."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QMenu

from editor.schema.keys import CREATING
from editor.ui.form.row import Row
from editor.ui.form.shared_art import offer_own_copy, sharing_note
from editor.ui.style import plain_caption
from editor.ui.workspace import Workspace


def row_menu(workspace: Workspace, row: Row) -> QMenu:
    obj, key = row.field.obj, row.key
    menu = QMenu(row)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for target in {target.id: target for target in obj.follow_all(key)}.values():
        name = plain_caption(target.name)
        menu.addAction(f"Go to {name}", partial(workspace.select, target.id))
        if key.type in CREATING and target.has_section:
            menu.addAction(f"Make my own copy of {name}…", partial(_make_own_copy, workspace, row, target.name))
        menu.addSeparator()
    if sharing_note(obj, key):
        caption = f"Make my own copy of the art section {plain_caption(obj.image)}…"
        menu.addAction(caption, partial(offer_own_copy, workspace, row.window()))
        menu.addSeparator()
    if written := obj.setting(key).written:
        menu.addAction("Reset: remove this line", row.reset)
        menu.addAction("Show in the text", partial(workspace.line_requested.emit, written.file, written.line))
        menu.addSeparator()
    if isinstance(line := row.focusWidget(), QLineEdit):
        menu.addAction("Cut", line.cut).setEnabled(line.hasSelectedText())
        menu.addAction("Copy", line.copy).setEnabled(line.hasSelectedText())
        menu.addAction("Paste", line.paste)
    return menu


def _make_own_copy(workspace: Workspace, row: Row, name: str) -> None:
    from editor.ui.operations.dialogs import make_own_copy

    make_own_copy(workspace, row.window(), row.field.obj.id, row.key, name)
