"""Writes the keys of a mark while it is dragged."""

from editor.errors import Refusal
from editor.mod import editing
from editor.mod.records import ObjectId
from editor.parameters.marks import Mark
from editor.ui.workspace import Workspace


class MarkDrag:
    """One drag, which is one undo step. A mark that is put back where it was leaves the text as it was."""

    def __init__(self, workspace: Workspace, owner: ObjectId, mark: Mark) -> None:
        self._workspace, self._owner, self._mark = workspace, owner, mark
        workspace.input_requested.emit()
        workspace.end_run()
        self._before = self._latest = workspace.mod

    def write(self, values: tuple[int, ...]) -> None:
        workspace, mod = self._workspace, self._before
        if workspace.mod is not self._latest:  # An undo or another program has changed the mod, and that must stay.
            return
        was, texts = self._mark.texts(self._mark.values), self._mark.texts(values)
        try:
            obj = editing.existing(mod, self._owner)
            for key in (obj.key(name) for name in texts if texts[name] != was[name]):
                mod = editing.set_value(mod, obj.id, key, texts[key.name], workspace.write_to)
                if reason := editing.hidden_by(obj, key, workspace.write_to):
                    workspace.noticed.emit(f"The game will not see this edit: {reason}")
            workspace.commit(f"{obj.name}: {', '.join(map('='.join, texts.items()))}", mod, run=self)
        except Refusal as refusal:
            workspace.noticed.emit(str(refusal))
        self._latest = workspace.mod

    def finish(self) -> None:
        self._workspace.end_run()
