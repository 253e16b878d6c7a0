"""The result of an operation: the new mod, and the sentences that describe it before it is applied."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from editor.ini.document import Document
from editor.mod.lookup import readers
from editor.mod.model import GameObject, Mod
from editor.mod.parts import Part
from editor.mod.records import ObjectId
from editor.operations.left_alone import LeftAlone


class IdChange(NamedTuple):
    """An object that is renamed or deleted."""

    old: GameObject
    new: str | None  # The ID that takes over from it.
    follow: Callable[[Part], Document]  # Makes the same change in a map that is not open. It may raise Refusal.


class Outcome(NamedTuple):
    mod: Mod
    id: ObjectId | None  # The object to select afterwards.
    label: str  # For the undo history.
    summary: tuple[str, ...]  # One sentence for each thing that changes.
    warnings: tuple[str, ...] = ()
    crashes: tuple[str, ...] = ()
    left_alone: tuple[LeftAlone, ...] = ()  # The lines that still hold an ID which is gone.
    id_change: IdChange | None = None

    @property
    def successors(self) -> Mapping[ObjectId, str]:
        """The ID that takes over from one that is gone."""
        return {self.id_change.old.id: self.id_change.new} if self.id_change and self.id_change.new else {}


def as_found(mod: Mod, object_id: ObjectId) -> ObjectId | None:
    """The ID that a section goes by. Until something lists or names it, its kind is only a guess."""
    found = [mod.get(object_id), *readers(mod, object_id.name, object_id.kind.home)]
    return next((obj.id for obj in found if obj), None)
