"""The same key in two objects, which may be of different kinds."""

from editor.mod.equality import same_value
from editor.mod.model import GameObject
from editor.schema.formatting import spell_value
from editor.schema.homes import MAIN_HOMES
from editor.schema.keys import NAME_LISTS, Key


def counterpart(obj: GameObject, key: Key) -> Key | None:
    """The object's own key of this name. None if the game reads no such key for it."""
    if key.home is not obj.home and (obj.kind.has_own_ini or key.home not in MAIN_HOMES):
        return None  # It has no section in that file.
    return obj.keys.get(key.name, key.home) or (None if key.is_known else key)


def differ(first: GameObject, second: GameObject, key: Key) -> bool:
    """Whether two objects have different values. Spelling does not count, nor whether a value is the default."""
    ours, theirs = counterpart(first, key), counterpart(second, key)
    if ours is None or theirs is None:
        return bool(first.text(key) or second.text(key))
    one, other = _text(first, ours), _text(second, theirs)
    if one == other:
        return False
    if key.type in NAME_LISTS:  # The game drops the names that it does not know, but the user would miss them.
        return one.lower() != other.lower()
    return not same_value(key, first.as_read(ours), second.as_read(theirs))


def _text(obj: GameObject, key: Key) -> str:
    return obj.text(key) or (spell_value(key, obj[key]) if key.is_known else "")
