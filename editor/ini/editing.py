"""Edits to the keys of a document. Each changes the bytes that it needs and no others."""

from collections.abc import Callable, Iterable

from editor.errors import Refusal
from editor.ini.document import Block, Document
from editor.ini.lines import BLANKS, is_blank, split_keeping_ends, value_span
from editor.ini.sections import PLAIN, Line, Syntax, all_lines, colon_parent, entry_key, hashed_place, section_places

_FORBIDDEN = {";": "a semicolon, which starts a comment", "\n": "a line break", "\r": "a line break", "\0": "a NUL"}


def set_value(document: Document, section: str, key: str, value: str, syntax: Syntax = PLAIN) -> Document:
    """Make every engine read `value` for the key, adding the key and the section if need be."""
    raw = _writable(document, value.strip(BLANKS), "value")
    lines = lines_of(document, section, entry_key(key, value.strip(BLANKS), syntax), syntax)
    appended = any(line.key != key for line in lines)
    lines = [line for line in lines if line.value or syntax.empty_clears] or lines[-1:]
    document = _with_value(document, lines, raw)
    if not appended and (
        not lines or _place_read(document, section, syntax) not in {None, *(line.place for line in lines)}
    ):
        return add_line(document, section, key, value, syntax)
    return document


def clear_key(document: Document, section: str, key: str, syntax: Syntax) -> Document:
    """Write `Key=`, for a syntax in which that takes away an earlier value."""
    document = set_value(document, section, key, "none", syntax)
    return _with_value(document, lines_of(document, section, key, syntax), "")


def set_line(document: Document, line: Line, value: str) -> Document:
    """Change the value of one line, and of none of its repeats."""
    return _with_value(document, [line], _writable(document, value.strip(BLANKS), "value"))


def set_key(document: Document, line: Line, key: str) -> Document:
    """Change the key of one line."""
    old, new = document.encode(line.key), document.encode(key)
    return with_rows(document, [line], lambda _, row: row.replace(old, new, 1))


def add_line(document: Document, section: str, key: str, value: str, syntax: Syntax = PLAIN) -> Document:
    """Add an assignment after the last one of the block that the game reads."""
    if "=" in key or key.startswith("[") or key != key.strip(BLANKS):
        raise Refusal("A key cannot hold = or begin with [, and cannot begin or end with a space.")
    text = f"{_writable(document, key, 'key')}={_writable(document, value.strip(BLANKS), 'value')}"
    if not section_places(document, section, syntax):
        document = add_section(document, section)
    places = section_places(document, section, syntax)
    seen = _place_read(document, section, syntax) or places[-1]
    last = next((place for place in reversed(places) if document.blocks[place].values), seen)
    # An engine that joins the blocks of a list numbers its types by line, so it needs the entry at the very end too.
    ends_list = not syntax.hashed and (key.isdigit() or key == "+")
    for place in {seen, last} if ends_list else {seen}:
        block = document.blocks[place]
        lines = split_keeping_ends(block.text)
        after = block.end_of_keys - 1
        end = line_end(document, place, after)
        lines[after : after + 1] = [ended(lines[after], end), text + end]
        document = document.rewritten(place, place + 1, "".join(lines))
    return document


def remove_lines(document: Document, lines: list[Line]) -> Document:
    """Remove assignments. A comment that shared a line with one stays, on a line of its own."""
    return with_rows(document, lines, lambda line, row: "".join(row.partition(";")[1:]))


def remove_key(document: Document, section: str, key: str, syntax: Syntax = PLAIN) -> Document:
    return remove_lines(document, lines_of(document, section, key, syntax))


def append_entry(document: Document, section: str, value: str, syntax: Syntax = PLAIN) -> Document:
    """Add to the end of a list, under an unused key. Line order, not the key, is the entry's number in the game."""
    keys = [line.key for line in all_lines(document, section, syntax)]
    if syntax.appends and "+" in keys:
        return add_line(document, section, "+", value, syntax)
    numbers = [int(key) for key in keys if key.isascii() and key.isdigit() and len(key) < 10]
    return add_line(document, section, str(max(numbers, default=-1) + 1), value, syntax)


def add_section(document: Document, name: str) -> Document:
    """Add a header at the end of the file, one blank line below what is there."""
    header = f"[{writable_name(document, name)}]"
    place = len(document.blocks) - 1
    lines = split_keeping_ends(document.blocks[place].text)
    end = line_end(document, place, len(lines) - 1)
    if lines:
        lines[-1] = ended(lines[-1], end)
        lines += [] if is_blank(lines[-1]) else [end]
    return document.rewritten(place, place + 1, "".join([*lines, header, end]))


def line_end(document: Document, place: int, offset: int = 0) -> str:
    """The line end of a line, or of the nearest one above that has any. The game's own files use CRLF."""
    text = "".join(split_keeping_ends(document.blocks[place].text)[: offset + 1])
    if "\n" not in text and place:
        text = document.blocks[place - 1].text
    last = text.rfind("\n")
    return "\n" if last >= 0 and text[last - 1 : last] != "\r" else "\r\n"


def ended(line: str, end: str) -> str:
    """The line with a line end, because the original parser drops a last line that has none."""
    return line if line.endswith("\n") else line + end


def writable_name(document: Document, name: str) -> str:
    raw = _writable(document, name, "section's name")
    if "]" in raw:
        raise Refusal("A section's name cannot hold ].")
    return raw


def _place_read(document: Document, section: str, syntax: Syntax) -> int | None:
    """The block in which a line counts on every engine. A parent's keys replace those that stand above its header."""
    places = document.places.get(section, ()) if syntax.colon_parents else ()
    copying = (place for place in reversed(places) if colon_parent(document.blocks[place]))
    return next(copying, None) or hashed_place(document, section)


def lines_of(document: Document, section: str, key: str, syntax: Syntax) -> list[Line]:
    return [line for line in all_lines(document, section, syntax) if entry_key(line.key, line.value, syntax) == key]


def _with_value(document: Document, lines: list[Line], raw: str) -> Document:
    def changed(line: Line, row: str) -> str:
        if row.lstrip(BLANKS).startswith("[") and "]" in raw:
            raise Refusal("This value would turn its line into a header.")
        start, stop = value_span(row)
        end = "" if row.endswith("\n") else line_end(document, line.place, line.offset)
        return row[:start] + raw + row[stop:] + end

    return with_rows(document, lines, changed)


def with_rows(document: Document, lines: Iterable[Line], changed: Callable[[Line, str], str]) -> Document:
    """Change any number of assignments in one pass. None of them may become a header."""
    rows: dict[int, list[str]] = {}
    for line in set(lines):
        if line.place not in rows:
            rows[line.place] = split_keeping_ends(document.blocks[line.place].text)
        rows[line.place][line.offset] = changed(line, rows[line.place][line.offset])
    start, stop = min(rows, default=0), max(rows, default=0) + 1
    blocks = list(document.blocks[start:stop])
    for place, block_rows in rows.items():
        if (text := "".join(block_rows)) != (block := document.blocks[place]).text:
            blocks[place - start] = Block(block.name, text, document.encoding)
    return document.spliced(start, stop, blocks) if rows else document


def _writable(document: Document, text: str, what: str) -> str:
    if not text:
        raise Refusal(f"A {what} cannot be empty.")
    for character, name in _FORBIDDEN.items():
        if character in text:
            raise Refusal(f"A {what} cannot hold {name}.")
    return document.encode(text)
