"""Keys and sections that a file has more than once. OpenTS takes the last, and retail any one of them."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial

from editor.checks.context import Context
from editor.checks.finding import Check, Finding, Spot, shortened, spot_in
from editor.checks.fixes import commented, with_rows
from editor.checks.problem import Fix, Severity
from editor.games.profile import Profile
from editor.ini import editing
from editor.ini.document import Document
from editor.ini.lines import split_keeping_ends
from editor.ini.section_editing import owned_lines
from editor.ini.sections import HASHED, Line, Syntax, hashed_place, lines_read
from editor.mod.layers import Part
from editor.mod.model import Mod
from editor.mod.structure import SOUND_LIST
from editor.schema.kinds import Kind

REPEATED_KEY = Check("repeated-key", Severity.WARNING, "A section sets a key twice. A note if the values agree.")
LOST_ENTRY = Check("lost-list-entry", Severity.WARNING, "Two entries of a list share a number, so one is lost.")
REPEATED_SECTION = Check("repeated-section", Severity.WARNING, "A file has a header twice. Retail reads one block.")

_MAY_FLIP = " Adding or removing any other {} can change which."


def check_section(context: Context, part: Part, name: str) -> Iterator[Finding]:
    document, profile = part.document, context.mod.profile
    places = document.places[name]
    if len(places) == 1 and not document.blocks[places[0]].repeats_a_key:
        return
    filled = [place for place in places if document.blocks[place].values]
    if len(filled) > 1:
        yield from _repeated_section(context, part, name, filled)
    if not (repeats := _repeats(document, name, part.syntax)):
        return
    read = lines_read(document, name, part.syntax)
    on_retail = {} if not context.mod.profile.is_guess else lines_read(document, name, HASHED)
    for key, lines in repeats.items():
        if winner := read.get(key):
            losers = (line for line in lines if line != winner)
            yield from (_repeated_key(profile, part, name, line, winner, on_retail.get(key, winner)) for line in losers)


def _is_numbered(profile: Profile, name: str) -> bool:
    """Whether a section is a list whose keys mean nothing."""
    return name == SOUND_LIST or profile.listed_kinds.get(name) not in (None, Kind.SIDE, Kind.TIBERIUM)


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


def _repeated_key(profile: Profile, part: Part, name: str, line: Line, winner: Line, on_retail: Line) -> Finding:
    spot, key, value = spot_in(part, line), shortened(line.key), shortened(line.value)
    merge = Fix(
        "Keep the one that is read",
        partial(_edit, part, lambda: _merged_keys(profile, part.document, name, part.syntax)),
    )
    if line.value == winner.value:
        return REPEATED_KEY.in_text(spot, f"{key}={value} stands twice in [{name}].", merge, Severity.NOTE, line.key)
    if part.syntax.appends:
        message = f"[{name}] has both {key}={value} and {key}={shortened(winner.value)}. The game reads only one."
        return REPEATED_KEY.in_text(spot, message, merge, key=line.key)
    flips = _MAY_FLIP.format("key") if part.syntax.hashed else ""
    if _is_numbered(profile, name):
        message = f"{value} shares the key {key} with {shortened(winner.value)}, so this entry of [{name}] is lost."
        fix = Fix(
            "Move it to the end of the list", partial(_edit, part, lambda: _relisted(profile, part, name, line.value))
        )
        return LOST_ENTRY.in_text(spot, message + flips, fix, key=line.key)
    message = f"[{name}] sets {key} twice. The game reads {shortened(winner.value)}, not {value}." + flips
    if on_retail.value != winner.value:
        message += f" Retail reads {shortened(on_retail.value)}."
    return REPEATED_KEY.in_text(spot, message, merge, key=line.key)


def _repeated_section(context: Context, part: Part, name: str, places: list[int]) -> Iterator[Finding]:
    document, profile, severity = part.document, context.mod.profile, REPEATED_SECTION.severity
    if part.syntax.hashed:
        kept = hashed_place(document, name)
        message = f"[{name}] stands more than once, and the game reads another block, not this one."
        message += _MAY_FLIP.format("section")
        fix = Fix("Comment out the blocks that are not read", partial(_edit, part, lambda: _only_read_blocks(document)))
    else:
        kept, message = places[0], f"[{name}] stands more than once in this file."
        if not part.syntax.appends:
            message += " OpenTS and newer Vinifera join the blocks, but the retail game reads only one of them."
            severity = Severity.NOTE if not context.mod.profile.is_guess else severity
        fix = Fix("Join the blocks", partial(_edit, part, lambda: _joined(profile, document, name, part.syntax)))
    for place in places:
        if place != kept:
            yield REPEATED_SECTION.in_text(Spot(part.file.name, document.blocks[place]), message, fix, severity)


def _edit(part: Part, change: Callable[[], Document], mod: Mod) -> Mod:
    return mod.edited({part.file.name: change()})


def _merged_keys(profile: Profile, document: Document, name: str, syntax: Syntax) -> Document:
    """All of a section's repeats at once, as under retail one line fewer can change which of the others is read."""
    read = lines_read(document, name, syntax)
    losers: dict[int, dict[int, Callable[[str], str]]] = {}
    for key, lines in _repeats(document, name, syntax).items():
        kept = read.get(key, lines[-1])
        if syntax.hashed and _is_numbered(profile, name):  # The winner takes the first one's place in the list.
            document, kept = editing.set_line(document, lines[0], kept.value), lines[0]
        for line in lines:
            if line != kept:
                losers.setdefault(line.place, {})[line.offset] = commented
    for place, changes in losers.items():
        document = with_rows(document, place, changes)
    return document


def _relisted(profile: Profile, part: Part, name: str, lost: str) -> Document:
    """At the end of the list it shifts no other type's number. Any other lost entries go along."""
    lines = [line for lines in _repeats(part.document, name, part.syntax).values() for line in lines]
    document = _merged_keys(profile, part.document, name, part.syntax)
    listed = {line.value for line in lines_read(document, name, part.syntax).values()}
    for value in dict.fromkeys([lost, *(line.value for line in lines)]):
        if value not in listed:
            document = editing.append_entry(document, name, value, part.syntax)
    return document


def _only_read_blocks(document: Document) -> Document:
    """All of the file's repeated sections at once, as one block fewer can change which of the others is read."""
    repeated = {name: places for name, places in document.places.items() if len(places) > 1}
    unread = [place for name, places in repeated.items() for place in places if place != hashed_place(document, name)]
    for place in sorted(unread, reverse=True):
        offsets = [0, *(offset for offset, _, _ in document.blocks[place].assignments())]
        document = with_rows(document, place, dict.fromkeys(offsets, commented))
    return document


def _joined(profile: Profile, document: Document, name: str, syntax: Syntax) -> Document:
    """Move the keys of the later blocks, with the comments among them, to the end of the first."""
    first, *later = document.places[name]
    end, moved = editing.line_end(document, first), list[str]()
    for place in reversed(later):
        rows, (_, stop) = split_keeping_ends(document.blocks[place].text), owned_lines(document, place)
        _, semicolon, comment = rows[0].partition(";")
        moved[:0] = [editing.ended(row, end) for row in [semicolon + comment, *rows[1:stop]] if row]
        document = document.rewritten(place, place + 1, "".join(rows[stop:]))
    rows = split_keeping_ends(document.blocks[first].text)
    after = max((offset for offset, _, _ in document.blocks[first].assignments()), default=0) + 1
    document = document.rewritten(first, first + 1, "".join([*rows[:after], *moved, *rows[after:]]))
    return _merged_keys(profile, document, name, syntax)
