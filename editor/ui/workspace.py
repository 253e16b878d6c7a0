"""The open mod, its one undo history and the selection. Views listen to this, and never to each other."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoStack

from editor.checks.problem import Problem
from editor.errors import Refusal
from editor.games.file_roles import OPTIONAL_ROLES, ModFile, Role
from editor.ini.document import Document
from editor.ini.lines import is_blank, is_comment
from editor.mod import editing
from editor.mod.history import Edit
from editor.mod.model import GameObject, Mod
from editor.mod.origin import Options, Origin
from editor.mod.records import ObjectId
from editor.schema.keys import Key
from editor.storage import saving
from editor.storage.game_copies import with_game_copy
from editor.ui import preferences
from editor.ui.tasks import pause_jobs
from editor.ui.undo_steps import Step, detach_steps

if TYPE_CHECKING:
    from editor.storage.merging.documents import Clash


class Change(NamedTuple):
    sections: frozenset[str] | None  # The names of the sections whose text changed. None: anything may have.
    structure: bool  # Objects may have come or gone, or references changed.

    def touches(self, *sections: str) -> bool:
        return self.sections is None or self.structure or not self.sections.isdisjoint(sections)


EVERYTHING = Change(None, True)


class View(StrEnum):
    """What fills the main window."""

    OBJECTS = "Objects"
    TABLE = "Table"
    TECH_TREE = "Tech tree"
    COMPARE = "Compare"


class _Run(NamedTuple):
    """Edits in a row that make one undo step, such as the keystrokes in one field."""

    source: Hashable
    base: Mod
    step: Step


class Workspace(QObject):
    opened = Signal()  # Another mod was opened. `selected` follows.
    closed = Signal()  # The window is closing, and any unsaved edits were given up.
    changed = Signal(object)  # A Change.
    was_saved = Signal()  # `saved` has changed.
    selected = Signal(object)  # An ObjectId, or None.
    group_changed = Signal()  # `group` or `beside` has changed.
    view_changed = Signal()  # `view` has changed.
    key_requested = Signal(object)  # The form should show and focus this Key of the selection.
    tab_requested = Signal(object)  # This ObjectId should open in a tab of its own.
    key_focused = Signal(object, object)  # An ObjectId and a Key.
    line_requested = Signal(str, int)  # The text view should show this file at this line.
    input_requested = Signal()  # Before a save or a prompt: fields should submit any half-typed text.
    settled = Signal()  # Every field has done so, and a question about what was typed cannot wait any longer.
    run_ended = Signal()  # The user has finished with a field.
    problems_changed = Signal()
    game_speed_changed = Signal()
    noticed = Signal(str)  # A passing message for the user.

    def __init__(self, mod: Mod, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.mod = mod
        self.saved = mod  # As it is on disk.
        self.undo_stack = QUndoStack(self)
        self.view = View.OBJECTS
        self.selection: ObjectId | None = None
        self.group: tuple[ObjectId, ...] = ()  # Several objects that the form edits at once. The selection is one.
        self.beside: ObjectId | None = None  # The object whose form stands beside that of the selection.
        self.write_to = _opened_layer(mod)  # None sends each edit to the file whose value wins.
        self.problems: Sequence[Problem] = ()
        self._chosen_speed: int = preferences.recall("game_speed", 0)
        self.guards: list[Callable[[Edit], bool]] = []  # Each may veto an edit.
        self.is_typing = False  # Whether the edit that the guards are shown is one of a run, so that more may follow.
        self._created: dict[Path, tuple[ModFile, Document]] = {}  # The files that a save made, as they were before.
        self._by_object: dict[ObjectId | None, list[Problem]] = {}
        self._run: _Run | None = None
        self._unsaved: tuple[Mod, Mod, frozenset[str]] = (mod, mod, frozenset())

    def open(self, mod: Mod, selection: ObjectId | None = None) -> None:
        self._run, self.write_to, self.selection, self._created = None, _opened_layer(mod), None, {}
        self.mod = self.saved = mod
        self.group, self.beside = (), None
        self.undo_stack.clear()
        self.set_problems(())
        self.opened.emit()
        self.select(selection)

    def rebase(self, saved: Mod, edited: Mod, kept: Collection[Clash] = ()) -> None:
        """The files were read again. The history stays: a step is merged into the new text when it is next taken."""
        detach_steps(self.undo_stack, self.mod, self.saved, saved, kept)
        self._run, self.saved = None, saved
        self._show(edited.with_pending(self.mod.pending), EVERYTHING)
        self.was_saved.emit()

    def start_from(self, name: str, source: str, copy: Document) -> None:
        """Use the game's copy for a file that the mod lacks. This is not an edit."""
        self.rebase(with_game_copy(self.saved, name, source, copy), with_game_copy(self.mod, name, source, copy))

    def add_files(self, paths: Sequence[Path]) -> None:
        """Load files that no layer reads, so that they can be edited. This is not an edit. Raises Refusal."""
        from editor.storage.other_files import with_other_files

        self.input_requested.emit()
        self.take_files(with_other_files(self.saved, paths))

    def take_files(self, saved: Mod) -> None:
        """Load the files that `with_other_files` has added to the saved mod."""
        if saved is not self.saved:
            mod = Mod(saved.origin, {**saved.documents, **self.mod.documents}, self.mod.options, self.mod)
            self._run, self.saved = None, saved
            self._show(mod.with_pending(self.mod.pending), EVERYTHING)

    def move_to(self, copy: Mod) -> None:
        """Switch to a copy of the saved mod, and keep the edits and the history."""
        self.saved = Mod(copy.origin, self.saved.documents, copy.options)
        self.mod = Mod(copy.origin, self.mod.documents, copy.options).with_pending(self.mod.pending)
        selection, self.selection = self.selection, None
        self.opened.emit()
        self.select(selection)

    def set_options(self, options: Options, origin: Origin | None = None) -> None:
        """Read the same text another way, or with the other archives of `origin`. The history stays."""
        preferences.remember_options(self.mod.folder, options)
        self._run, self.saved = None, self.saved.with_options(options, origin)
        self._show(self.mod.with_options(options, origin), EVERYTHING)

    def set_write_to(self, file: str | None) -> None:
        self._run, self.write_to = None, file
        self.changed.emit(Change(frozenset(), False))

    @property
    def selected_object(self) -> GameObject | None:
        return self.mod.get(self.selection) if self.selection else None

    def select(self, object_id: ObjectId | None, key: Key | str | None = None) -> None:
        """A row or a link may outlast its object, so one that the mod lacks is ignored."""
        if is_other := object_id != self.selection or object_id is None:
            pause_jobs()
            self.input_requested.emit()  # What is being typed may remove the object.
        if object_id and self.mod.get(object_id) is None:
            return
        if is_other:
            self.end_run()
            self.selection = object_id
            if object_id not in self.group:
                self.select_group(())
            self.selected.emit(object_id)
        if key and (obj := self.selected_object):
            self.show_view(View.OBJECTS)
            self.key_requested.emit(obj.key(key))

    def go_to(self, object_id: ObjectId, key: Key | str | None = None) -> None:
        """Select an object and show its form, whichever view the user is in."""
        self.select(object_id, key)
        self.show_view(View.OBJECTS)

    def show_view(self, view: View) -> None:
        if view is not self.view:
            self.input_requested.emit()
            self.end_run()
            self.view = view
            self.view_changed.emit()

    def select_group(self, ids: Sequence[ObjectId]) -> None:
        """Have the form edit several objects at once. Fewer than two are no group."""
        present = tuple(filter(self.mod.get, ids))
        if (group := present if len(present) > 1 else ()) != self.group:
            self.input_requested.emit()
            self.end_run()
            self.group = group
            self.group_changed.emit()

    def show_beside(self, object_id: ObjectId | None) -> None:
        if object_id != self.beside and (object_id is None or self.mod.get(object_id)):
            self.input_requested.emit()
            self.beside = object_id
            self.group_changed.emit()

    def set_value(self, object_id: ObjectId, key: Key | str, text: str, run: Hashable = None) -> None:
        """Write a value, or reset it with no text. Calls in a row with the same `run` are one undo step.

        Raises Refusal for text that cannot be written.
        """
        pause_jobs()
        base = self._run.base if self._run and self._run.source == run else self.mod
        obj = editing.existing(base, object_id)
        key = obj.key(key)
        label = f"{obj.name}: {key.name}={text.strip()}" if text.strip() else f"{obj.name}: reset {key.name}"
        self.commit(label, editing.set_value(base, object_id, key, text, self.write_to), run)
        if reason := editing.hidden_by(obj, key, self.write_to):
            self.noticed.emit(f"The game will not see this edit: {reason}")

    def apply(self, label: str, operation: Callable[[Mod], Mod]) -> bool:
        """Commit what an operation makes of the mod. If it is refused, say why."""
        try:
            self.commit(label, operation(self.mod))
        except Refusal as refusal:
            self.noticed.emit(str(refusal))
            return False
        return True

    def commit(self, label: str, mod: Mod, run: Hashable = None) -> None:
        """Make `mod`, derived from the current one, current as an undo step. Every edit goes through here."""
        step = Edit.between(self.mod, mod)
        if step.is_empty:
            return
        self.is_typing = run is not None
        if not all(guard(step) for guard in self.guards):
            self.changed.emit(EVERYTHING)
            return
        label = label.replace("\n", " ")
        if self._run and self._run.source == run:
            whole = Edit.between(self._run.base, mod)
            self._run.step.extend(self.undo_stack, label, whole)
            self._run = self._run if whole.splices else None
        else:
            pushed = Step(label, step, self._replay)
            self.undo_stack.push(pushed)
            self._run = None if run is None else _Run(run, self.mod, pushed)
        self._show(mod, Change(step.sections, mod.structure is not self.mod.structure))

    def end_run(self) -> None:
        self._run = None
        self.run_ended.emit()

    def settle(self) -> None:
        """Have all half-typed text submitted, and any questions about it asked."""
        self.input_requested.emit()
        self.settled.emit()

    def drop_steps_from(self, index: int) -> None:
        """Undo the steps from `index` on, so that they cannot be redone."""
        stack = self.undo_stack
        index = min(index, stack.index())
        stack.setIndex(stack.count())  # Qt drops a step only as it is undone.
        while stack.index() > index:
            step = stack.command(stack.index() - 1)
            step.undo()
            step.setObsolete(True)
            stack.undo()

    @property
    def unsaved_files(self) -> list[str]:
        """The INI files that have changed, and then the pending files."""
        return [*saving.unsaved_files(self.mod, self.saved), *self.mod.pending]

    @property
    def unsaved_sections(self) -> frozenset[str]:
        if self._unsaved[:2] != (self.saved, self.mod):
            self._unsaved = (self.saved, self.mod, _changed_sections(Edit.between(self.saved, self.mod)))
        return self._unsaved[2]

    @property
    def undone_creations(self) -> list[str]:
        """The loose copies that a save made and that hold the game's own text again. The next save removes them."""
        changed = saving.unsaved_files(self.mod, self.saved)
        made = ((name, self._created.get(self.mod.files[name].path)) for name in changed)
        return [name for name, before in made if before and before[1].same_bytes(self.mod.documents[name])]

    def save(self, *, also: Sequence[str] = (), backup: bool = True) -> list[str]:
        """Write the changed files and return their names, or raise Refusal. `FileActions.save` adds the dialogs."""
        self.input_requested.emit()
        self.end_run()
        mod, undone = self.mod, self.undone_creations
        names = saving.save(mod, self.saved, also=also, remove=undone, backup=backup)
        for file in filter(None, map(mod.files.get, names)):
            if not file.loose:
                self._created.setdefault(file.path, (file, self.saved.documents[file.name]))
        if undone:
            files = {**mod.files, **{name: self._created.pop(mod.files[name].path)[0] for name in undone}}
            mod = Mod(mod.origin._replace(files=files), mod.documents, mod.options)
        self.saved = mod = mod.with_pending({})
        self.undo_stack.setClean()
        if mod is not self.mod:
            self._show(mod, EVERYTHING)
        self.was_saved.emit()
        return names

    def set_problems(self, problems: Sequence[Problem]) -> None:
        self.problems = problems
        self._by_object = {}
        for problem in sorted(problems, key=lambda problem: problem.severity.rank):
            self._by_object.setdefault(problem.object, []).append(problem)
        self.problems_changed.emit()

    def problems_of(self, object_id: ObjectId) -> Sequence[Problem]:
        """The problems of one object, the worst first."""
        return self._by_object.get(object_id, ())

    @property
    def game_speed(self) -> int:
        """The game speed that the user has chosen, or else the engine's default."""
        speeds = self.mod.profile.game_speeds
        return self._chosen_speed if self._chosen_speed in speeds.frames_per_second else speeds.default

    @property
    def frames_per_second(self) -> float:
        return self.mod.profile.game_speeds.frames_per_second[self.game_speed]

    def set_game_speed(self, game_speed: int) -> None:
        self._chosen_speed = game_speed
        preferences.remember("game_speed", game_speed)
        self.game_speed_changed.emit()

    def _replay(self, step: Step, forward: bool) -> None:
        pause_jobs()
        if not step.merge_into(self.mod, forward):
            self.noticed.emit(f'Another program has changed "{step.text()}" since, and its text stays.')
        edit = step.edit if forward else step.edit.inverted()
        self._run = None
        mod = edit.applied_to(self.mod)
        self._show(mod, Change(edit.sections, mod.structure is not self.mod.structure))

    def _show(self, mod: Mod, change: Change) -> None:
        if mod.pending != self.mod.pending:  # Any object may be drawn from such a file.
            change = EVERYTHING
        self.mod = mod
        if self.write_to and change.structure and self.write_to not in editing.writable_files(mod):
            self.write_to = _opened_layer(mod)
        gone = change.structure and self.selection is not None and self.selected_object is None
        if gone:
            self.selection = None
        self.changed.emit(change)
        if gone and self.selection is None:
            self.selected.emit(None)


def _opened_layer(mod: Mod) -> str | None:
    """The layer that the user has opened to work on: a game mode or a game option, or else the map."""
    mains = [layer.main for layer in mod.layers]
    opened = (file.name for file in mains if file.role in OPTIONAL_ROLES and file.path == mod.origin.opened)
    return next(opened, None) or next((file.name for file in mains if file.role is Role.MAP), None)


def _changed_sections(edit: Edit) -> frozenset[str]:
    """The sections that an edit changes. A blank line or heading added for the next section does not count."""
    names = set()
    for splice in edit.splices:
        touched = {*splice.removed} ^ {*splice.added}
        texts = Counter((block.name, _body(block.text)) for block in touched)
        names |= {name for (name, _), count in texts.items() if name and count % 2}
    return frozenset(names)


def _body(text: str) -> str:
    """A section's text without the blank lines and comments at its end, which may be the next section's."""
    lines = text.split("\n")
    while lines and (is_blank(lines[-1]) or is_comment(lines[-1])):
        lines.pop()
    return "\n".join(lines).rstrip()
