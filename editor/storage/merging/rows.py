"""The lines of a piece, each with an identity that outlasts a change of its value."""

from functools import cache
from typing import NamedTuple

from editor.games.detection import engine_profiles
from editor.ini.lines import BLANKS, HEADER, assignments, is_blank, split_keeping_ends, value_span, visible_lines
from editor.storage.merging.order import Identity, numbered
from editor.storage.merging.pieces import Piece

HEADER_KEY = "["
APPEND_KEY = "+"  # Where an engine reads `+=` lines, each is an entry of its own.


class Row(NamedTuple):
    """One line of raw text. A header counts as an assignment of the section's name."""

    text: str  # Without its line end.
    end: str
    key: str | None = None
    value: str = ""

    @property
    def parts(self) -> tuple[str, str, str]:
        """What stands before the value, the value, and what stands after it."""
        header = HEADER.match(self.text)
        start, stop = header.span(1) if header else value_span(self.text)
        return self.text[:start], self.text[start:stop], self.text[stop:]


Rows = dict[Identity, Row]


def is_entry(section: str | None, key: str | None) -> bool:
    """In a list the key only has to be unused, so an entry is known by its value."""
    is_list = section is not None and (section in _lists() or section.endswith("Types"))
    return key == APPEND_KEY or (is_list and key is not None and key.isascii() and key.isdigit())


@cache
def _lists() -> frozenset[str]:
    """The lists of every engine, since a file is merged whoever reads it."""
    return frozenset().union(*(profile.list_sections for profile in engine_profiles()))


def rows_of(piece: Piece | None, base: Rows | None = None) -> Rows:
    """Split a piece into rows. An entry with a new value under the same number keeps its identity from `base`."""
    if piece is None:
        return {}
    rows = [_row(line, piece.name is not None) for line in split_keeping_ends(piece.text)]
    names = [
        ("entry", row.value) if is_entry(piece.name, row.key) else row.key or ("text", row.text.strip(BLANKS))
        for row in rows
    ]
    for place in reversed(range(len(rows) - 1)):
        if is_blank(rows[place].text):
            names[place] = ("blank above", "" if is_blank(rows[place + 1].text) else str(names[place + 1]))
    found = dict(zip(numbered(names), rows, strict=True))
    if not base:
        return found
    gone = {row.key: old for old, row in base.items() if old not in found and row.key not in (None, APPEND_KEY)}
    return {new if new in base else gone.pop(row.key or "", new): row for new, row in found.items()}


def _row(line: str, in_section: bool) -> Row:
    text = line.rstrip("\r\n")
    end = line[len(text) :]
    if header := HEADER.match(text):
        return Row(text, end, HEADER_KEY, header[1])
    found = next(iter(assignments(["", *visible_lines(text)])), None) if in_section else None
    return Row(text, end, *found[1:]) if found else Row(text, end)
