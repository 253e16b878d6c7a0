"""Converts between a file's raw lines and the text in the editor, without losing a byte.

A raw line here is what stands between two LFs, so it keeps the CR of a CRLF.
"""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import compress, count
from operator import ne

from editor.errors import Refusal
from editor.ini.document import Document
from editor.ini.editing import line_end
from editor.ini.lines import RAW
from editor.ini.section_editing import owned_lines

UNREADABLE = "\ufffd"
_SIGNS = {"\0": "␀", "\r": "␍"}
_FROM_SIGNS = str.maketrans({sign: character for character, sign in _SIGNS.items()})
# Bytes that the encoding has no character for, and characters at which Qt would start a new line.
_UNSHOWABLE = re.compile("[\0\r\u2028\u2029\ufdd0\ufdd1\ufeff\udc80-\udcff]")


def shown(raw: str, encoding: str) -> str:
    """One or more raw lines as the editor shows them. Every character stands for bytes of its own."""
    return _UNSHOWABLE.sub(lambda found: _SIGNS.get(found[0], UNREADABLE), _decoded(raw, encoding))


def retyped(document: Document, old: Sequence[str], typed: Sequence[str], caret: int, ending: str) -> list[str]:
    """The raw lines that show as `typed`, with as many as possible of the bytes of `old`.

    The first `caret` characters are known to be unchanged. A new line takes the `ending` CR, if that is one.
    """
    encoding = document.encoding
    before, after = shown("\n".join(old), encoding), "\n".join(typed)
    head, tail = common_ends(before, after, caret)
    first, column = before.count("\n", 0, head), head - before.rfind("\n", 0, head) - 1
    stop = len(before) - tail
    last, last_column = before.count("\n", 0, stop), stop - before.rfind("\n", 0, stop) - 1
    middle = after[head : len(after) - tail].split("\n")
    moved: dict[str, list[str]] = {}
    for line in reversed(old[first + 1 : last]):
        moved.setdefault(shown(line, encoding), []).append(line)
    whole = [moved[text].pop() if moved.get(text) else encoded(document, text) + ending for text in middle[1:-1]]
    opening = old[first][: raw_length(old[first], column, encoding)] + encoded(document, middle[0])
    closing = old[last][raw_length(old[last], last_column, encoding) :]
    if len(middle) == 1:
        lines = [opening + closing]
    else:
        own_ending = ending if first == last else "\r" * old[first].endswith("\r")
        lines = [opening + own_ending, *whole, encoded(document, middle[-1]) + closing]
    return [*old[:first], *lines, *old[last + 1 :]]


def common_ends(old: Sequence[str], new: Sequence[str], most_at_start: int | None = None) -> tuple[int, int]:
    """How many items the two share at their start, and then at their end."""
    shorter = min(len(old), len(new))
    head = min(next(compress(count(), map(ne, old, new)), shorter), shorter if most_at_start is None else most_at_start)
    return head, min(next(compress(count(), map(ne, reversed(old), reversed(new))), shorter), shorter - head)


def with_lines(document: Document, start: int, stop: int, lines: Sequence[str]) -> Document:
    """Put raw lines in place of those from `start` to before `stop`, counted from 0."""
    first, last = place_of(document, start), place_of(document, stop - 1)
    rows = "".join(block.text for block in document.blocks[first : last + 1]).split("\n")
    top = document.first_line(first) - 1
    rows[start - top : stop - top] = lines
    return document.rewritten(first, last + 1, "\n".join(rows))


def all_rows(document: Document) -> range:
    """The numbers from 0 of its lines. What follows the last line end counts as one, even if it is empty."""
    return range(document.first_lines[-1])


def with_last_line_ended(document: Document, stop: int, lines: list[str]) -> list[str]:
    """Give a line end to edited lines that stop at the end of the file. The original parser drops a line without."""
    if stop < document.first_lines[-1] or not lines[-1].strip():
        return lines
    return [*lines[:-1], lines[-1].removesuffix("\r") + ending_at(document, stop - 1), ""]


def ending_at(document: Document, line: int) -> str:
    place = place_of(document, line)
    return line_end(document, place, line + 1 - document.first_line(place)).removesuffix("\n")


def place_of(document: Document, line: int) -> int:
    """The block that holds a line, counted from 0."""
    return bisect_right(document.first_lines, line + 1, hi=len(document.blocks)) - 1


def section_lines(document: Document, place: int) -> tuple[int, list[str]]:
    """The number from 0 of a section's first line, and its lines down to the first of the next section."""
    above = document.blocks[place - 1].text.split("\n")[owned_lines(document, place)[0] : -1]
    own = document.blocks[place].text.split("\n")
    if place + 1 < len(document.blocks):
        own = own[: owned_lines(document, place + 1)[0]]
    return document.first_line(place) - 1 - len(above), above + own


def _decoded(raw: str, encoding: str) -> str:
    text = raw.replace("\r\n", "\n").removesuffix("\r")
    return text if text.isascii() else text.encode(RAW).decode(encoding, "surrogateescape")


def raw_length(raw: str, characters: int, encoding: str) -> int:
    """The bytes that the first characters of a line stand for."""
    return len(_decoded(raw, encoding)[:characters].encode(encoding, "surrogateescape"))


def encoded(document: Document, text: str) -> str:
    """The raw form of text from the editor. Raises Refusal."""
    if UNREADABLE in text:
        raise Refusal(
            f"{UNREADABLE} stands for a byte that the file's encoding has no character for. It cannot be typed."
        )
    return document.encode(text.translate(_FROM_SIGNS))
