"""The text in which the browser's filter looks for each object: its ID and its titles."""

from collections.abc import Iterator

from PySide6.QtCore import QObject

from editor.mod.records import ObjectId
from editor.mod.strings import titles
from editor.schema.kinds import Kind
from editor.ui.timers import single_shot
from editor.ui.workspace import Change, Workspace


class SearchTexts(QObject):
    """A cache of the texts, in lower case."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._texts: dict[ObjectId, str] = {}
        self._kinds: Iterator[Kind] = iter(())
        self._idle = single_shot(self, self._read_a_kind)
        workspace.opened.connect(self._texts.clear)
        workspace.changed.connect(self._forget)

    def of(self, object_id: ObjectId) -> str:
        if (text := self._texts.get(object_id)) is None:
            obj = self._workspace.mod.get(object_id)
            text = self._texts[object_id] = "  ".join((object_id.name, *(titles(obj) if obj else ()))).lower()
        return text

    def read_ahead(self) -> None:
        """Read them all while the window is idle, so that the first keystroke in the filter does not have to."""
        self._kinds = iter(Kind)
        self._idle.start()

    def _read_a_kind(self) -> None:
        if kind := next(self._kinds, None):
            for name in self._workspace.mod.names(kind):
                self.of(ObjectId(kind, name))
            self._idle.start()

    def _forget(self, change: Change) -> None:
        if change.sections is None:
            self._texts.clear()
        for name in self._workspace.mod.references.with_heirs(change.sections or ()) if self._texts else ():
            for kind in Kind:
                self._texts.pop(ObjectId(kind, name), None)
