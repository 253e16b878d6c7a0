"""An edit as a step of the undo history."""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import TYPE_CHECKING

from PySide6.QtGui import QUndoCommand, QUndoStack

from editor.mod.history import Edit
from editor.mod.model import Mod

if TYPE_CHECKING:
    from editor.storage.merging.documents import Clash
    from editor.storage.merging.mods import Versions
    from editor.storage.merging.reloads import Reload


class Step(QUndoCommand):
    def __init__(self, label: str, edit: Edit, replay: Callable[[Step, bool], None]) -> None:
        super().__init__(label)
        self.edit = edit
        self._replay = replay  # It is called with True to redo the step, and False to undo it.
        self._pushed = False
        self.versions: Versions | None = None  # The files before and after it, if another program has changed them.
        self.reloads: list[Reload] = []  # Those changes.

    def extend(self, stack: QUndoStack, label: str, edit: Edit) -> None:
        """Replace the latest step's edit as the user types on. The step is dropped if the edit has become empty.

        Qt's own merging would do, but PySide never frees a command that has been merged away.
        """
        self.edit = edit
        self.setText(label)
        if not edit.is_empty:
            stack.indexChanged.emit(stack.index())  # The history's view then reads the new label.
        else:
            self.setObsolete(True)
            stack.undo()

    def redo(self) -> None:
        if self._pushed:
            self._replay(self, True)
        self._pushed = True

    def undo(self) -> None:
        self._replay(self, False)

    def merge_into(self, mod: Mod, forward: bool) -> bool:
        """Adapt the step to any changes that another program has made. Return False if they leave it nothing to do."""
        if self.versions is None:
            return True
        from editor.storage.merging.mods import replayed

        versions = self.versions
        for reload in self.reloads:
            versions = reload.carry(versions)
        edit = Edit.between(mod, replayed(versions, mod).mod)
        self.edit = self.edit._replace(splices=(edit if forward else edit.inverted()).splices)
        self.versions, self.reloads = None, []
        return not self.edit.is_empty


def detach_steps(stack: QUndoStack, mod: Mod, saved: Mod, fresh: Mod, kept: Collection[Clash]) -> None:
    """The files have gone from `saved` to `fresh`, so each step of `mod` must be merged when it is next taken."""
    from editor.storage.merging.mods import versions_along
    from editor.storage.merging.reloads import Reload, followed_by

    steps = [step for step in map(stack.command, range(stack.count())) if isinstance(step, Step)]
    for forward, row in ((False, steps[: stack.index()][::-1]), (True, steps[stack.index() :])):
        row = [step for step in row if step.versions is None]
        edits = (step.edit if forward else step.edit.inverted() for step in row)
        for step, versions in zip(row, versions_along(mod, edits), strict=True):
            step.versions = versions
    reload, last_save = Reload(saved.files, saved.documents, fresh.files, fresh.documents, kept), stack.cleanIndex()
    for place, step in enumerate(steps):
        # The user chose the unsaved edits over the other program's, and not the steps on the far side of the save.
        is_unsaved = (place >= last_save) == (stack.index() > last_save)
        step.reloads = followed_by(step.reloads, reload if is_unsaved else reload._replace(kept=()))
