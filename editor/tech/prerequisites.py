"""Adding an entry to a list of prerequisites, and taking one out. The other entries stay as they are written."""

from editor.errors import Refusal
from editor.mod import editing
from editor.mod.model import Mod
from editor.mod.records import ObjectId
from editor.schema.values import NO_TYPE


def with_prerequisite(mod: Mod, one: ObjectId, key: str, entry: str, file: str | None = None) -> Mod:
    if _has(mod, one, key, entry):
        raise Refusal(f"{entry} is already in the {key} of {one.name}.")
    edited = editing.set_value(mod, one, key, ",".join([*_items(mod, one, key, but=entry), entry]), file)
    if not _has(edited, one, key, entry):
        reason = _hidden(mod, one, key, file) or "it is no building or group, or the list is too long."
        raise Refusal(f"The game would not find {entry} in the {key} of {one.name}: {reason}")
    return edited


def without_prerequisite(mod: Mod, one: ObjectId, key: str, entry: str, file: str | None = None) -> Mod:
    if reason := _hidden(mod, one, key, file):
        raise Refusal(f"The game would not see this edit: {reason}")
    # With no line at all, a parent's or an earlier layer's list would come back.
    return editing.set_value(mod, one, key, ",".join(_items(mod, one, key, but=entry)) or NO_TYPE[0], file)


def _items(mod: Mod, one: ObjectId, key: str, *, but: str) -> list[str]:
    items = (editing.existing(mod, one).text(key) or "").split(",")
    return [item for item in items if item.strip().lower() not in ("", but.lower(), *NO_TYPE)]


def _has(mod: Mod, one: ObjectId, key: str, entry: str) -> bool:
    return entry.lower() in map(str.lower, editing.existing(mod, one).names(key))


def _hidden(mod: Mod, one: ObjectId, key: str, file: str | None) -> str | None:
    obj = editing.existing(mod, one)
    return editing.hidden_by(obj, obj.key(key), file)
