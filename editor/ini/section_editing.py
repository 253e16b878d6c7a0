"""Edits to whole sections. The comments directly above a header, and directly under the last key, are its own."""

from editor.ini.document import Document
from editor.ini.editing import ended, line_end, writable_name
from editor.ini.lines import HEADER, is_blank, is_comment, split_keeping_ends


def rename_section(document: Document, old: str, new: str, only: int | None = None) -> Document:
    """Rename every block of a section, or `only` the one at that place."""
    raw = writable_name(document, new)
    for place in [only] if only else document.places.get(old, []):
        text = document.blocks[place].text
        header = HEADER.match(text)
        assert header
        document = document.rewritten(place, place + 1, text[: header.start(1)] + raw + text[header.end(1) :])
    return document


def insert_section(document: Document, rows: list[str], below: str = "") -> Document:
    """Add raw lines under the section `below`, or else at the end, set off by blank lines."""
    beside = below in document.places
    place = document.places[below][-1] if beside else len(document.blocks) - 1
    lines = split_keeping_ends(document.blocks[place].text)
    stop = owned_lines(document, place)[1] if beside else len(lines)
    end = line_end(document, place, stop - 1)
    before, after = lines[:stop], lines[stop:]
    if before:
        before[-1] = ended(before[-1], end)
        before += [] if is_blank(before[-1]) else [end]
    if not is_blank(after[0]) if after else place + 1 < len(document.blocks):
        after.insert(0, end)
    return document.rewritten(place, place + 1, "".join([*before, *(row.rstrip("\r\n") + end for row in rows), *after]))


def own_rows(document: Document, place: int) -> tuple[list[str], list[str]]:
    """The raw lines that belong to a block: the comments above its header, and those from the header down."""
    start, stop = owned_lines(document, place)
    above, own = (split_keeping_ends(document.blocks[index].text) for index in (place - 1, place))
    return above[start:], own[:stop]


def remove_section(document: Document, name: str, count: int | None = None) -> Document:
    """Remove every block of a section, or the first `count` of them."""
    for place in reversed(document.places.get(name, [])[:count]):
        above, own = (split_keeping_ends(document.blocks[index].text) for index in (place - 1, place))
        start, stop = owned_lines(document, place)
        while stop < len(own) and is_blank(own[stop]) and (not start or is_blank(above[start - 1])):
            stop += 1
        document = document.rewritten(place - 1, place + 1, "".join(above[:start] + own[stop:]))
    return document


def owned_lines(document: Document, place: int) -> tuple[int, int]:
    """Where a section's own lines start in the block above it, and where they stop in its own block.

    Comments that touch both a key above and a header below could be either section's, so they are neither's.
    """
    above, own = document.blocks[place - 1], document.blocks[place]
    lines = split_keeping_ends(above.text)
    start = len(lines)
    while start and is_comment(lines[start - 1]):
        start -= 1
    if above.name is not None and start <= above.end_of_keys:
        start = len(lines)

    lines = split_keeping_ends(own.text)
    stop = own.end_of_keys
    while stop < len(lines) and is_comment(lines[stop]):
        stop += 1
    if stop == len(lines) and place + 1 < len(document.blocks):
        stop = own.end_of_keys
    return start, stop
