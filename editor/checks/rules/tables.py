"""Sections whose lines have a form of their own: [Colors], [Powerups] and [Tiberiums]."""

import re
from collections.abc import Iterator

from editor.checks.context import Context
from editor.checks.finding import Check, Entry, Finding, shortened
from editor.checks.fixes import rename_key, rewrite
from editor.checks.problem import Severity
from editor.checks.rules import values
from editor.checks.suggestions import did_you_mean, nearest
from editor.games.quirks import Quirk
from editor.mod.model import COLOUR_LIST, GameObject
from editor.schema.homes import Home
from editor.schema.keys import Key, ValueType
from editor.schema.kinds import Kind
from editor.schema.numbers import DECIMAL, leading_integer
from editor.schema.values import NO_TYPE

POWERUP = Check("misread-powerup", Severity.WARNING, "A line of `[Powerups]` has a wrong share, animation or number.")
SLOT = Check("tiberium-slot-taken", Severity.WARNING, "A key of `[Tiberiums]` is a slot that another name has filled.")


def check_table(context: Context, table: GameObject) -> Iterator[Finding]:
    if table.name == COLOUR_LIST:
        for entry in _entries(table, ValueType.COLOUR):
            yield from values.check_value(context, entry)
    elif table.name == "Powerups":
        rewards = (entry for entry in _entries(table) if entry.key.name in table.keys)
        yield from filter(None, (_check_powerup(context, entry) for entry in rewards))
    elif table.name == context.mod.profile.list_name(Kind.TIBERIUM):
        yield from _check_slots(table)


def _entries(table: GameObject, value_type: ValueType = ValueType.TEXT) -> Iterator[Entry]:
    for layer, section in table.sections(Home.RULES):
        for name, text in section.items():
            yield Entry(table, Key(name, Home.RULES, value_type), text, layer)


def _check_powerup(context: Context, entry: Entry) -> Finding | None:
    """Unlike those of other lists, these items are trimmed."""
    items = [item.strip() for item in entry.text.split(",") if item]
    place = 3 if context.mod.profile.has(Quirk.POWERUPS_HAVE_WATER_FLAG) else 2
    (share, anim, *_), (number, extra, *_) = [*items, "", ""], [*items[place:], "", ""]
    if not re.fullmatch(r"[0-9]+%?", share):
        return POWERUP.at(entry, f"{entry} must start with a whole share. It reads as {leading_integer(share)}.")
    if number and not re.fullmatch(rf"{DECIMAL} ?%?", number):
        return POWERUP.at(entry, f'Item {place + 1} of {entry.key.name} is a number, not "{shortened(number)}".')
    if re.fullmatch(r"[0-9]+", number) and re.fullmatch(r"[0-9]+%?", extra):
        message = f"{number},{extra} in {entry.key.name} reads as {number}: decimals take a point."
        return POWERUP.at(entry, message, rewrite(entry, ",".join([*items[:place], f"{number}.{extra}"])))
    mod = context.mod
    context.depend_on(Kind.ANIM)
    if not anim or anim.lower() in NO_TYPE or not context.is_whole or mod.type((Kind.ANIM,), anim):
        return None
    meant = nearest(anim, (known.name for known in mod.objects(Kind.ANIM)))
    message = f"{shortened(anim)} is not in [Animations], so the {entry.key.name} crate shows nothing."
    fix = rewrite(entry, ",".join([share, meant, *items[2:]])) if meant else None
    return POWERUP.at(entry, message + did_you_mean(meant), fix)


def _check_slots(table: GameObject) -> Iterator[Finding]:
    """A key below the number of Tiberiums so far means that one, whatever name follows. Any other adds a new one."""
    entries, slots = list(_entries(table)), list[str]()
    highest = max((leading_integer(entry.key.name) for entry in entries), default=0)
    for entry in entries:
        slot, name = leading_integer(entry.key.name), entry.text.strip()
        if slot >= len(slots):
            slots.append(name)
        elif slot >= 0 and name.lower() != slots[slot].lower():
            message = f"Slot {slot} already holds {slots[slot]}, so the game never makes {shortened(name)}."
            # Higher up in the list, a new Tiberium would take the slot of the next.
            fix = rename_key(entry, str(max(len(slots), highest + 1))) if entry is entries[-1] else None
            yield SLOT.at(entry, message, fix)
