"""The checks that concern one key of one object. The commands `get` and `set` print their messages."""

import re
from collections.abc import Iterator

from editor.checks.context import Context
from editor.checks.finding import Entry, Finding
from editor.checks.problem import Severity
from editor.checks.rules import files, keys, layers, lines, lists, references, repeats, units, values, warheads
from editor.mod.model import GameObject
from editor.schema.formatting import spell_value
from editor.schema.keys import Key, ValueType, unknown_key
from editor.schema.kinds import TECHNOS, Kind

_UNREAD_BLOCK = {files.BOM.code, repeats.REPEATED_SECTION.code, lists.TOO_LATE.code}
_NO_SECTION = {lists.LIST_CASE, lists.NO_SECTION, references.NAME_CASE, references.MISSING_WEAPON, units.NO_ART}


def remarks(obj: GameObject, key: Key) -> Iterator[str]:
    """Why the game's value of the key may not be the one that its file seems to give."""
    section, text = obj.section_name(key.home), obj.text(key)
    if obj.stray:
        yield f"Nothing lists or names [{obj.name}], so the game never reads it."
    for found in _findings(obj, key):
        if not found.check.under(obj.mod.profile):
            continue
        block = found.spot.block if found.spot.block and found.spot.block.name == section else None
        if found.check.code in _UNREAD_BLOCK:
            matters = block and key.name in block.values and found.severity is not Severity.NOTE
        elif text is None and found.check in _NO_SECTION:
            matters = re.search(rf"(?<![\w-]){re.escape(section)}(?![\w-])", found.message) is not None
        else:
            matters = (block is not None or found.object == obj.id) and (found.key or "").lower() == key.name.lower()
        if matters and found.check.severity is not Severity.NOTE:
            yield found.message
    if text is not None and obj[key] != obj.as_read(key):
        yield f"After reading {key.name}={text}, the game makes it {spell_value(key, obj[key])}."


def _findings(obj: GameObject, key: Key) -> Iterator[Finding]:
    """Only the checks of how text is read are run, because those of behaviour can need a simulation."""
    context, name = Context(obj.mod), obj.section_name(key.home)
    yield from files.check_files(context)
    for _, part in context.parts.values():
        if name in part.document.places:
            yield from repeats.check_section(context, part, name)
            for place in part.document.places[name]:
                yield from lines.check_block(context, part, part.document.blocks[place])
    for layer, section in obj.sections(key.home):
        for written, text in section.items():
            if written == key.name and key.is_known:
                yield from _check_entry(context, Entry(obj, key, text, layer))
            elif found := keys.wrong_case(Entry(obj, unknown_key(written, key.home), text, layer)):
                yield found
    if obj.kind.has_own_ini:
        return
    yield from lists.check_section(context, obj)
    yield from layers.check_layers(context, obj)
    if not obj.sections(key.home):
        yield from _check_names_of(context, obj)


def _check_entry(context: Context, entry: Entry) -> Iterator[Finding]:
    if not re.fullmatch(values.plain_pattern(entry.key), entry.text):
        yield from values.check_value(context, entry)
    if entry.key.type is ValueType.VERSES:
        yield from warheads.check_verses(context, entry)
    if references.names_something(entry.key):
        yield from references.check_names(context, entry)


def _check_names_of(context: Context, obj: GameObject) -> Iterator[Finding]:
    """Check the lines that should lead the game to an object's section: its list, its first user and its Image."""
    for name in obj.mod.profile.lists_read(obj.kind):
        if listing := obj.mod.object(Kind.LIST, name):
            yield from lists.check_list(context, listing)
    for user, key in obj.mod.users(obj)[:1]:
        for layer, section in user.sections(key.home):
            yield from _check_entry(context, Entry(user, key, section[key.name], layer)) if key.name in section else ()
    if obj.kind in TECHNOS and obj.has_section and context.has_art:
        yield from units.check_art(context, obj)
