"""Giving keys the values that they have in the other mod."""

from collections.abc import Sequence

from editor.compare.difference import Difference, Status, ValueChange
from editor.errors import Refusal
from editor.mod.editing import existing, set_values
from editor.mod.equality import same_value
from editor.mod.model import Mod
from editor.schema.formatting import as_written, spell_value


def can_take_back(difference: Difference, change: ValueChange) -> bool:
    """A place in a list is no value, and an object that only one mod has comes or goes whole."""
    return difference.status is Status.CHANGED and not change.note


def take_back(mod: Mod, changes: Sequence[ValueChange], file: str | None = None) -> Mod:
    """A key that the other mod does not write loses its lines. Where that is not enough, its default is written."""
    mod = set_values(mod, [(change.reader, change.key, _old_text(change)) for change in changes], file)
    unwritten = [change for change in changes if change.old.text is None]
    while left := [change for change in unwritten if _still_differs(mod, change)]:
        stripped = set_values(mod, [(change.reader, change.key, "") for change in left], file)
        if stripped is mod:  # The value is inherited, or comes from a file other than `file`.
            return set_values(mod, [(change.reader, change.key, _default(change)) for change in left], file)
        mod = stripped
    return mod


def _old_text(change: ValueChange) -> str:
    """An edit would mend text such as `0,5` or `GDI, Nod`, so there it is given what the game made of that text."""
    text = change.old.text or ""
    return text if as_written(change.key, text) == text else spell_value(change.key, change.old.value) or ","


def _still_differs(mod: Mod, change: ValueChange) -> bool:
    obj = existing(mod, change.reader)
    return obj.text(change.key) is not None and not same_value(change.key, obj[change.key], change.old.value)


def _default(change: ValueChange) -> str:
    text = spell_value(change.key, change.old.value) if change.key.is_known else ""
    if not text:
        raise Refusal(f"{change.reader.name} gets {change.key.name} from another section or file. Remove it there.")
    return text
