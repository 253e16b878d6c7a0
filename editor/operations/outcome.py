"""The result of an operation: the new mod, and the sentences that describe it before it is applied."""

from typing import NamedTuple

from editor.mod.lookup import readers
from editor.mod.model import Mod
from editor.mod.type_index import ObjectId
from editor.operations.left_alone import LeftAlone


class Outcome(NamedTuple):
    mod: Mod
    id: ObjectId | None  # The object to select afterwards.
    label: str  # For the undo history.
    summary: tuple[str, ...]  # One sentence for each thing that changes.
    warnings: tuple[str, ...] = ()
    crashes: tuple[str, ...] = ()
    left_alone: tuple[LeftAlone, ...] = ()  # The lines that still hold an ID which is gone.


def as_found(mod: Mod, object_id: ObjectId) -> ObjectId | None:
    """The ID that a section goes by. Until something lists or names it, its kind is only a guess."""
    found = [mod.get(object_id), *readers(mod, object_id.name, in_art=object_id.kind.in_art)]
    return next((obj.id for obj in found if obj), None)
