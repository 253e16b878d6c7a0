"""The commands for a row's comment, and for commenting its key out and back in."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QInputDialog, QMenu

from editor.mod import comments
from editor.mod.editing import existing
from editor.mod.model import GameObject, Mod
from editor.mod.parts import Source
from editor.schema.formatting import spell_value
from editor.schema.keys import Key
from editor.ui.actions import popup_menu
from editor.ui.form.group_edits import apply_with_progress, edited_with, subject
from editor.ui.form.row import Row
from editor.ui.style import plain_caption
from editor.ui.workspace import Workspace

TOGGLE_KEYS, COMMENT_KEYS = "Ctrl+/", "Shift+F2"


def edit_comment(workspace: Workspace, row: Row) -> None:
    row.field.settle()
    obj, key = existing(workspace.mod, row.field.obj.id), row.key
    if (written := obj.written(key)) is None:
        workspace.noticed.emit(f"{key.name} has no line that could take a comment. Give it a value first.")
        return
    label = f"Comment on this line of {written.file}:"
    comment, accepted = QInputDialog.getText(
        row.window(), f"[{written.section}] {key.name}", label, text=written.comment
    )
    if accepted:
        edit = partial(comments.set_comment, key=key, comment=comment, file=workspace.write_to)
        _apply(workspace, obj, key, "comment on", lambda each: edit(each) if each.written(key) else each.mod)


def toggle_comment(workspace: Workspace, row: Row) -> None:
    """Comment the key out, or bring it back. Where it has several lines to bring back, a menu asks which."""
    row.field.settle()
    obj, key = existing(workspace.mod, row.field.obj.id), row.key
    lines = comments.commented_lines(obj, key)
    if not lines or _counts_after(obj, key, lines[0]):
        comment_out(workspace, obj, key)
    elif len(lines) == 1:
        bring_back(workspace, obj, key, lines[0])
    else:
        menu = popup_menu(row)
        add_bring_back(menu, workspace, obj, key)
        menu.popup(row.field.mapToGlobal(row.field.rect().bottomLeft()))
        menu.setActiveAction(menu.actions()[0])


def add_bring_back(menu: QMenu, workspace: Workspace, obj: GameObject, key: Key) -> None:
    for line in comments.commented_lines(obj, key):
        caption = plain_caption(f"Bring back {key.name}={line.text[:40]} in {line.file}")
        menu.addAction(caption, partial(bring_back, workspace, obj, key, line))


def comment_out(workspace: Workspace, obj: GameObject, key: Key) -> None:
    def edit(each: GameObject) -> Mod:
        written = each.written(key)
        is_own = written is not None and written.section == each.section_name(key.home)
        return comments.comment_out(each, key, workspace.write_to) if is_own or not workspace.group else each.mod

    if _apply(workspace, obj, key, "comment out", edit):
        _report(workspace, obj, key)


def bring_back(workspace: Workspace, obj: GameObject, key: Key, line: Source) -> None:
    """Uncomment a line. Each other object of a group gets back its line of the same value, or else its latest."""

    def edit(each: GameObject) -> Mod:
        lines = comments.commented_lines(each, key)
        same = [other for other in lines if (other.file, other.text) == (line.file, line.text)]
        if not same and (not lines or _counts_after(each, key, lines[0])):
            return each.mod
        return comments.comment_in(each, key, (same or lines)[0], workspace.write_to)

    if _apply(workspace, obj, key, "bring back", edit):
        _report(workspace, obj, key)


def _counts_after(obj: GameObject, key: Key, commented: Source) -> bool:
    """Whether the object has a line of its own for the key, in the file of a commented line or in a later one."""
    written = obj.written(key)
    if written is None or written.section != commented.section:
        return False
    files = [part.file.name for layer in obj.possible_layers(key.home) for part in layer.parts]
    return files.index(written.file) >= files.index(commented.file)


def _apply(workspace: Workspace, obj: GameObject, key: Key, what: str, edit: Callable[[GameObject], Mod]) -> bool:
    """Edit the object, or every object of its group, in one step. A shared section is edited once."""
    objects = edited_with(workspace, obj)

    def edit_all(mod: Mod) -> Mod:
        for each in {(each.possible_layers(key.home), each.section_name(key.home)): each for each in objects}.values():
            mod = edit(existing(mod, each.id))
        return mod

    return apply_with_progress(workspace, f"{subject(objects)}: {what} {key.name}", edit_all)


def _report(workspace: Workspace, before: GameObject, key: Key) -> None:
    """Say what the game reads. A layer's section that loses its last key stops resetting other keys too."""
    if not workspace.group and (after := workspace.mod.get(before.id)):
        others = [other for other in after.keys if other.resets and other != key and after[other] != before[other]]
        workspace.noticed.emit(" ".join(_reading(after, each) for each in (key, *others)))


def _reading(obj: GameObject, key: Key) -> str:
    if written := obj.written(key):
        return f"The game reads {key.name}={written.text} from {written.file}."
    default = spell_value(key, obj[key]) if key.is_known else ""
    return f"{key.name} has its default{default and ', '}{default}."
