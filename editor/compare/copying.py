"""Copying a value from one object to another of the same mod."""

from editor.compare.difference import ABSENT, Side, ValueChange
from editor.compare.revert import take_back
from editor.errors import Refusal
from editor.mod.counterparts import counterpart, differ
from editor.mod.editing import existing, set_value
from editor.mod.model import GameObject, Mod
from editor.schema.formatting import spell_value
from editor.schema.keys import Key


def copy_value(source: GameObject, target: GameObject, key: Key, file: str | None) -> Mod:
    """Give `target` the value that `source` has. A default is written out only where a reset would not give it."""
    theirs, ours = counterpart(source, key), counterpart(target, key)
    if ours is None or theirs is None:
        raise Refusal(f"The game does not read {key.name} for {(source if ours else target).name}.")
    change = ValueChange(target.id, ours, Side(source[theirs], source.text(theirs) or None), ABSENT)
    mod = take_back(target.mod, [change], file)
    if not source.text(theirs) and differ(existing(mod, source.id), existing(mod, target.id), key):
        return set_value(mod, target.id, ours, spell_value(theirs, source[theirs]), file)
    return mod
