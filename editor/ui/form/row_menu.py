"""The context menu of a row."""

from functools import partial

from PySide6.QtWidgets import QLineEdit, QMenu

from editor.mod.numbered_lists import NumberedList, numbered_list
from editor.schema.keys import CREATING, Key
from editor.ui.actions import popup_menu
from editor.ui.form import comment_commands
from editor.ui.form.chip_fields import ChipField
from editor.ui.form.comment_commands import COMMENT_KEYS, TOGGLE_KEYS
from editor.ui.form.group_edits import edited_with
from editor.ui.form.row import Row
from editor.ui.shared_art import offer_own_copy, sharing_note
from editor.ui.style import plain_caption
from editor.ui.workspace import Workspace


def row_menu(workspace: Workspace, row: Row) -> QMenu:
    obj, key = row.field.obj, row.key
    menu = popup_menu(row)
    if isinstance(row.field, ChipField):
        row.field.add_commands(menu)
    if target := row.field.followed:
        name = plain_caption(target.name)
        menu.addAction(f"Go to {name}", partial(workspace.select, target.id))
        if key.type in CREATING and target.has_section:
            menu.addAction(f"Make my own copy of {name}…", partial(_make_own_copy, workspace, row, target.name))
        menu.addSeparator()
    if sharing_note(obj, key):
        caption = f"Make my own copy of the art section {plain_caption(obj.image)}…"
        menu.addAction(caption, partial(offer_own_copy, workspace, row.window(), obj.id))
        menu.addSeparator()
    if entries := numbered_list(obj, key):
        for caption, order, place in (
            ("Add an entry after this one", entries.inserted(), entries.place + 1),
            ("Remove this entry", entries.removed(), min(entries.place, entries.length - 2)),
            ("Move this entry up", entries.moved(-1), entries.place - 1),
            ("Move this entry down", entries.moved(1), entries.place + 1),
        ):
            action = menu.addAction(caption, partial(_rearrange, workspace, entries, key, order, place))
            action.setEnabled(0 <= place < len(order) or not order)
        menu.addSeparator()
    if written := obj.setting(key).written:
        menu.addAction("Reset: remove this line", row.reset)
        menu.addAction("Show in the text", partial(workspace.line_requested.emit, written.file, written.line))
    add_line_commands(menu, workspace, row)
    menu.addSeparator()
    if isinstance(line := row.focusWidget(), QLineEdit):
        menu.addAction("Cut", line.cut).setEnabled(line.hasSelectedText())
        menu.addAction("Copy", line.copy).setEnabled(line.hasSelectedText())
        menu.addAction("Paste", line.paste)
    return menu


def add_line_commands(menu: QMenu, workspace: Workspace, row: Row) -> None:
    """Commenting, copying and pasting, which a row of one object and a row of several both offer."""
    from editor.operations.key_copying import set_keys
    from editor.ui.form.key_clipboard import copy_keys, paste_keys

    obj, key = row.field.obj, row.key
    if any(each.written(key) for each in edited_with(workspace, obj)):
        menu.addAction(f"Edit the comment…\t{COMMENT_KEYS}", partial(comment_commands.edit_comment, workspace, row))
        menu.addAction(f"Comment out\t{TOGGLE_KEYS}", partial(comment_commands.comment_out, workspace, obj, key))
    comment_commands.add_bring_back(menu, workspace, obj, key)
    menu.addSeparator()
    every = set_keys(obj)
    group = [other for other in every if (other.group, other.home is obj.home) == (key.group, key.home is obj.home)]
    for caption, keys in (
        ("Copy this key", [key] if key in every else []),
        (f"Copy the keys of {plain_caption(key.group)}", group),
        ("Copy all keys\tCtrl+Shift+C", every),
    ):
        menu.addAction(caption, partial(copy_keys, workspace, obj, keys)).setEnabled(bool(keys))
    menu.addAction("Paste keys…\tCtrl+Shift+V", partial(paste_keys, workspace, row.window(), obj))


def _rearrange(workspace: Workspace, entries: NumberedList, key: Key, order: list[int | None], place: int) -> None:
    """Reorder a numbered list, and focus the key that matches `key` in the entry at `place`."""
    obj = entries.obj
    shared = next(filter(None, (sharing_note(obj, changed) for changed in entries.changes(order))), None)
    if shared:
        workspace.noticed.emit(f"{shared} Make your own copy of the art section first.")
        return
    label = f"{obj.name}: rearrange the entries of {entries.count.name}"
    if workspace.apply(label, lambda _: entries.rearranged(order, workspace.write_to)) and order:
        workspace.select(obj.id, entries.key_at(key, place))


def _make_own_copy(workspace: Workspace, row: Row, name: str) -> None:
    from editor.ui.operations.clone_dialog import make_own_copy

    make_own_copy(workspace, row.window(), row.field.obj.id, row.key, name)
