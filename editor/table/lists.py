"""Add names to the list in a cell, or remove them from it."""

from editor.errors import Refusal
from editor.mod.model import GameObject
from editor.schema.keys import NAME_LISTS, Key
from editor.schema.values import NO_TYPE
from editor.table.cells import Cell
from editor.table.validation import checked


def with_names(typed: str, obj: GameObject, key: Key, cell: Cell) -> str | None:
    """The list with these names at its end. None if it holds them already."""
    items = _items(key, cell.text)
    held = {item.lower() for item in items}
    added = {
        name.lower(): obj.mod.spelling(key, name) or name for name in _items(key, typed) if name.lower() not in held
    }
    return checked(obj, key, ",".join([*items, *added.values()])) if added else None


def without_names(typed: str, obj: GameObject, key: Key, cell: Cell) -> str | None:
    """The list without these names. None if it holds none of them."""
    items, unwanted = _items(key, cell.text), {name.lower() for name in _items(key, typed)}
    kept = [item for item in items if item.lower() not in unwanted]
    if kept == items:
        return None
    # Without its line, the key would go back to its default or to the list of an earlier file or a parent.
    return ",".join(kept) or "none"


def _items(key: Key, text: str) -> list[str]:
    if key.type not in NAME_LISTS:
        raise Refusal("It holds no list of names.")
    return [item for item in map(str.strip, text.split(",")) if item and item.lower() not in NO_TYPE]
