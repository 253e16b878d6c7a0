"""Keys and sections that a file has more than once. The original parser reads any one, and others the last."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from editor.checks.context import Context
from editor.checks.finding import Check, Finding, Spot, shortened, spot_in
from editor.checks.problem import Fix, Severity
from editor.games.profile import has_original_parser
from editor.games.sound import SOUND_LIST
from editor.ini import editing
from editor.ini.comments import comment_out
from editor.ini.document import Document
from editor.ini.lines import split_keeping_ends
from editor.ini.section_editing import owned_lines
from editor.ini.sections import HASHED, Line, Syntax, hashed_place, lines_read
from editor.mod.model import Mod
from editor.mod.parts import Part
from editor.operations.repeated_sections import commented_out
from editor.schema.kinds import Kind

REPEATED_KEY = Check("repeated-key", Severity.WARNING, "A section sets a key twice. A note if the values agree.")
LOST_ENTRY = Check("lost-list-entry", Severity.WARNING, "Two entries of a list share a number, so one is lost.")
REPEATED_SECTION = Check("repeated-section", Severity.WARNING, "A header stands twice. Some engines read one block.")

_PLAIN_NUMBER = re.compile(r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)")
_MAY_CHANGE = " Adding or removing any other {} can change which."


class _Section(NamedTuple):
    part: Part
    name: str
    numbered: bool  # It is a list whose keys mean nothing.
    hashing_engine: str | None  # The label of an alternative engine that has the original parser.


def check_section(context: Context, part: Part, name: str) -> Iterator[Finding]:
    document, profile = part.document, context.mod.profile
    places = document.places[name]
    if len(places) == 1 and not document.blocks[places[0]].repeats_a_key:
        return
    numbered = name == SOUND_LIST or profile.listed_kinds.get(name) not in (None, Kind.SIDE, Kind.TIBERIUM)
    other = next((engine.label for engine in profile.alternatives if has_original_parser(engine)), None)
    section = _Section(part, name, numbered, other)
    filled = [place for place in places if document.blocks[place].values]
    if len(filled) > 1:
        yield from _repeated_section(section, filled)
    if not (repeats := _repeats(document, name, part.syntax)):
        return
    read = lines_read(document, name, part.syntax)
    read_by_other = lines_read(document, name, HASHED) if other else {}
    for key, lines in repeats.items():
        if winner := read.get(key):
            losers = (line for line in lines if line != winner)
            yield from (_repeated_key(section, line, winner, read_by_other.get(key, winner)) for line in losers)


def _repeats(document: Document, name: str, syntax: Syntax) -> dict[str, list[Line]]:
    only = hashed_place(document, name) if syntax.hashed else None
    blocks = {place: document.blocks[place].assignments() for place in ([only] if only else document.places[name])}
    counts = Counter(key for found in blocks.values() for _, key, value in found if value)
    by_key: dict[str, list[Line]] = {}
    for place, found in blocks.items():
        for offset, key, value in found:
            if value and counts[key] > 1 and not (syntax.appends and key == "+"):
                by_key.setdefault(key, []).append(Line(place, offset, key, value))
    return by_key


def _repeated_key(section: _Section, line: Line, winner: Line, other_winner: Line) -> Finding:
    part, name = section.part, section.name
    spot, key, value = spot_in(part, line), shortened(line.key), shortened(line.value)
    merge = Fix("Keep the one that is read", partial(_edit, part, lambda: _merged_keys(section, part.document)))
    if _say_the_same(line.value, winner.value):
        return REPEATED_KEY.in_text(spot, f"{key}={value} stands twice in [{name}].", merge, Severity.NOTE, line.key)
    may_change = _MAY_CHANGE.format("key") if part.syntax.hashed else ""
    if section.numbered:
        message = f"{value} shares the key {key} with {shortened(winner.value)}, so this entry of [{name}] is lost."
        fix = Fix("Move it to the end of the list", partial(_edit, part, lambda: _relisted(section, line.value)))
        return LOST_ENTRY.in_text(spot, message + may_change, fix, key=line.key)
    message = f"[{name}] sets {key} twice. The game reads {shortened(winner.value)}, not {value}." + may_change
    if other_winner.value != winner.value:
        message += f" {section.hashing_engine} reads {shortened(other_winner.value)}."
    return REPEATED_KEY.in_text(spot, message, merge, key=line.key)


def _say_the_same(one: str, other: str) -> bool:
    """Whether two values are the same text, or the same number, as 0 and 0.0 are."""
    are_numbers = _PLAIN_NUMBER.fullmatch(one) and _PLAIN_NUMBER.fullmatch(other)
    return one == other or bool(are_numbers and float(one) == float(other))


def _repeated_section(section: _Section, places: list[int]) -> Iterator[Finding]:
    part, name, document, severity = section.part, section.name, section.part.document, None
    if part.syntax.hashed:
        kept = hashed_place(document, name)
        message = f"[{name}] stands more than once, and the game reads another block, not this one."
        message += _MAY_CHANGE.format("section")
        fix = Fix("Comment out the blocks that are not read", partial(_edit, part, lambda: _only_read_blocks(document)))
    else:
        kept, message = places[0], f"[{name}] stands more than once in this file."
        if section.hashing_engine:
            message += f" The game joins the blocks, but {section.hashing_engine} reads only one of them."
        elif part.syntax.appends:
            message += " The game probably reads only one of the blocks."
        else:
            message, severity = f"{message} The game joins the blocks.", Severity.NOTE
        fix = Fix("Join the blocks", partial(_edit, part, lambda: _joined(section)))
    for place in places:
        if place != kept:
            yield REPEATED_SECTION.in_text(Spot(part.file.name, document.blocks[place]), message, fix, severity)


def _edit(part: Part, change: Callable[[], Document], mod: Mod) -> Mod:
    return mod.edited({part.file.name: change()})


def _merged_keys(section: _Section, document: Document) -> Document:
    """Merge all of a section's repeats at once, as one line fewer can change which the original parser reads."""
    name, syntax = section.name, section.part.syntax
    read = lines_read(document, name, syntax)
    losers: list[Line] = []
    for key, lines in _repeats(document, name, syntax).items():
        kept = read.get(key, lines[-1])
        if syntax.hashed and section.numbered:  # The winner takes the first one's place in the list.
            document, kept = editing.set_line(document, lines[0], kept.value), lines[0]
        losers += [line for line in lines if line != kept]
    return comment_out(document, losers)


def _relisted(section: _Section, lost: str) -> Document:
    """Move this lost entry, and any others, to the end of the list, where they shift no other type's number."""
    part, name = section.part, section.name
    lines = [line for lines in _repeats(part.document, name, part.syntax).values() for line in lines]
    document = _merged_keys(section, part.document)
    listed = {line.value for line in lines_read(document, name, part.syntax).values()}
    for value in dict.fromkeys([lost, *(line.value for line in lines)]):
        if value not in listed:
            document = editing.append_entry(document, name, value, part.syntax)
    return document


def _only_read_blocks(document: Document) -> Document:
    """Comment out all of a file's unread blocks at once, as one block fewer can change which is read."""
    repeated = {name: places for name, places in document.places.items() if len(places) > 1}
    unread = [place for name, places in repeated.items() for place in places if place != hashed_place(document, name)]
    return commented_out(document, unread)


def _joined(section: _Section) -> Document:
    """Move the keys of the later blocks, with the comments among them, to the end of the first."""
    document = section.part.document
    first, *later = document.places[section.name]
    end, moved = editing.line_end(document, first), list[str]()
    for place in reversed(later):
        rows, (_, stop) = split_keeping_ends(document.blocks[place].text), owned_lines(document, place)
        _, semicolon, comment = rows[0].partition(";")
        moved[:0] = [editing.ended(row, end) for row in [semicolon + comment, *rows[1:stop]] if row]
        document = document.rewritten(place, place + 1, "".join(rows[stop:]))
    rows = split_keeping_ends(document.blocks[first].text)
    after = document.blocks[first].end_of_keys
    document = document.rewritten(first, first + 1, "".join([*rows[:after], *moved, *rows[after:]]))
    return _merged_keys(section, document)
