"""The comment at the end of an assignment, and assignments that are commented out."""

import re
from functools import lru_cache
from typing import NamedTuple

from editor.errors import Refusal
from editor.ini.document import Block, Document, decode
from editor.ini.editing import ended, line_end, with_rows
from editor.ini.lines import BLANKS, commented, visible_lines
from editor.ini.sections import Line

_COMMENTED = re.compile(r"[ \t]*;+([; \t]*)([^\s;=\[]+)[ \t]*=([^;]*)")
_COMMENTED_HEADER = re.compile(r"[ \t]*;[; \t]*\[[^\]]+\][ \t]*(?:;|$)")


class Commented(NamedTuple):
    """A comment that has the form of an assignment."""

    offset: int
    value: str
    spaced: bool  # A space follows the semicolon, as it does in prose.


@lru_cache(maxsize=64)
def commented_assignments(block: Block) -> dict[str, list[Commented]]:
    """By key. Those under a header that is itself commented out belong to that section, and are passed over."""
    found: dict[str, list[Commented]] = {}
    is_own = True
    for offset, line in enumerate(visible_lines(block.text) if ";" in block.text else ()):
        if ";" not in line:
            is_own = is_own or "=" in line
        elif _COMMENTED_HEADER.match(line):
            is_own = False
        elif is_own and (match := _COMMENTED.match(line)) and (value := match[3].strip(BLANKS)):
            assignment = Commented(offset, decode(value, block.encoding), bool(match[1]))
            found.setdefault(decode(match[2], block.encoding), []).append(assignment)
    return found


def set_comment(document: Document, line: Line, comment: str) -> Document:
    """Write the comment of an assignment, with the spacing of the old one. No text removes it."""
    if re.search(r"[\r\n\0]", comment):
        raise Refusal("A comment cannot hold a line break.")
    raw = document.encode(comment.strip(BLANKS))

    def changed(line: Line, row: str) -> str:
        body = row.rstrip("\r\n")
        code, semicolon, old = body.partition(";")
        if raw == old.strip(BLANKS):
            return row
        if code.lstrip(BLANKS).startswith("[") and "]" in raw:
            raise Refusal("This comment would turn its line into a header.")
        lead = f"{code};{old[: _indent(old)]}" if semicolon else f"{code.rstrip(BLANKS)} ; "
        return _ended(document, line, (lead + raw if raw else code.rstrip(BLANKS)) + row[len(body) :])

    return with_rows(document, [line], changed)


def comment_out(document: Document, lines: list[Line]) -> Document:
    return with_rows(document, lines, lambda _, row: commented(row))


def comment_in(document: Document, line: Line) -> Document:
    """Make a commented assignment count again."""

    def changed(line: Line, row: str) -> str:
        return _ended(document, line, row[: _indent(row)] + row.lstrip(BLANKS + ";"))

    return with_rows(document, [line], changed)


def _indent(text: str) -> int:
    return len(text) - len(text.lstrip(BLANKS))


def _ended(document: Document, line: Line, row: str) -> str:
    return ended(row, line_end(document, line.place, line.offset))
