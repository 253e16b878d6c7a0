"""Whether a name in a value stands for something that the mod has."""

from editor.mod.model import Mod
from editor.schema.keys import Key, ValueType
from editor.schema.values import NO_TYPE


def is_known_name(mod: Mod, key: Key, name: str) -> bool:
    """A misspelt reference makes the game create an empty type, so a type counts only with a section or a listing."""
    if name.lower() in NO_TYPE or key.choices.find(name):
        return True
    if key.type is ValueType.ENUMS:
        return False
    if not key.names_types:
        return mod.spelling(key, name) is not None
    found = (mod.object(kind, name) for kind in key.targets)
    return any(obj and (obj.has_section or obj.record.listed) for obj in found)
