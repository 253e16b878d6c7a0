"""Following an object from one mod to the next, whether a dialog, an undo or an edit of the text renamed it."""

from editor.mod.model import Mod
from editor.mod.records import ObjectId


def followed(object_id: ObjectId, before: Mod, after: Mod) -> ObjectId | None:
    """The ID that an object has in `after`, or None if it was deleted.

    It counts as renamed if it is the only one of its kind to have gone, and exactly one has come.
    """
    if obj := after.get(object_id):
        return obj.id
    old, new = (set(mod.names(object_id.kind)) for mod in (before, after))
    if old - new == {object_id.name} and len(come := new - old) == 1:
        return ObjectId(object_id.kind, come.pop())
    return None
