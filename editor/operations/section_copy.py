"""The text of a section's copy: its own lines and comments, with each key once, in the encoding of its new file."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from editor.errors import Refusal
from editor.ini import editing
from editor.ini.document import Document, split_blocks
from editor.ini.lines import split_keeping_ends
from editor.ini.section_editing import insert_section, own_rows, rename_section
from editor.ini.sections import last_lines, lines_read
from editor.mod.layers import PARENT_KEYS, Layer
from editor.mod.model import GameObject
from editor.mod.parts import Part, Source
from editor.operations.draft import Draft

_COLON_PARENT = re.compile(r"(?<=\]):\[[^\]]*\]")


class Piece(NamedTuple):
    """One section to write: `lines` are the assignments that count, and `target` is the file that gets them."""

    section: str
    lines: Sequence[Source]
    target: Part
    inherits: bool = True


def pieces_in_place(section: str, parts: Mapping[str, Part]) -> list[Piece]:
    """A copy beside the original, in each file that has it. A base file's lines go to the file that is based on it."""
    found: list[Piece] = []
    bases = {part.file.based_on for part in parts.values()}
    for part in (part for file, part in parts.items() if file not in bases):
        lines = _lines_over_base(section, part, parts)
        if lines or (section in part.document.places and not found):
            found.append(Piece(section, list(lines.values()), part))
    return found


def _lines_over_base(section: str, part: Part, parts: Mapping[str, Part]) -> dict[str, Source]:
    """The lines that count in a file and its base files. In a client's file, an empty value counts: it clears a key."""
    file, document, syntax = part
    lines = last_lines(document, section) if syntax.empty_clears else lines_read(document, section, syntax)
    others = {name: other for name, other in parts.items() if name != file.name}
    below = _lines_over_base(section, others[file.based_on], others) if file.based_on in others else {}
    return below | {key: Source(file.name, section, document, line) for key, line in lines.items()}


def flattened(obj: GameObject, target: Part) -> Piece:
    """One section with the lines that win across an object's layers, includes and parents."""
    settings = [obj.setting(key) for key in obj.written_keys(obj.home) if key.name not in PARENT_KEYS]
    lines = [line for setting in settings if (line := setting.source or setting.written)]
    return Piece(obj.name, lines, target, inherits=False)


def flattened_art(art: Layer, section: str, target: Part) -> Piece:
    lines = [art.sources(section, key)[0] for key in art.section(section) if key not in PARENT_KEYS]
    return Piece(section, lines, target, inherits=False)


def write_piece(draft: Draft, piece: Piece, name: str, values: Mapping[str, str]) -> None:
    """Add the copy under `name`, with some `values` changed or added."""
    file = piece.target.file.name
    document = draft.documents[file]
    rows = [_transcoded(draft, row, home, document) for home, row in _rows(piece)]
    text = "".join(row.rstrip("\r\n") + "\n" for row in rows if row)
    copy = Document(split_blocks(text, document.encoding), document.encoding, bom=False)
    copy = rename_section(copy, copy.blocks[1].name or "", name)
    for key, value in values.items():
        copy = editing.set_value(copy, name, key, value)
    draft.documents[file] = insert_section(document, split_keeping_ends(copy.text), below=piece.section)


def _rows(piece: Piece) -> list[tuple[Document, str]]:
    """The block with most of the lines gives the layout. A line that loses leaves only its comment."""
    blocks = [(line.document, line.at.place) for line in piece.lines if line.section == piece.section]
    blocks = blocks or [(piece.target.document, place) for place in piece.target.document.places.get(piece.section, [])]
    if not blocks:
        return [(piece.target.document, "[]"), *map(_row_of, piece.lines)]
    home, place = max(dict.fromkeys(blocks), key=blocks.count)
    above, rows = own_rows(home, place)
    kept = {line.at.offset for line in piece.lines if (line.document, line.at.place) == (home, place)}
    others = {line.at.key: line for line in piece.lines if (line.document, line.at.place) != (home, place)}
    assignments = home.blocks[place].assignments()
    found = [(home, row) for row in rows]
    if not piece.inherits:
        found[0] = home, _COLON_PARENT.sub("", rows[0], count=1)
    for offset, key, value in assignments:
        if value and offset not in kept:
            found[offset] = (
                _row_of(others.pop(key)) if key in others else (home, "".join(rows[offset].partition(";")[1:]))
            )
    end = 1 + max((offset for offset, _, _ in assignments), default=0)
    return [*((home, row) for row in above), *found[:end], *map(_row_of, others.values()), *found[end:]]


def _row_of(line: Source) -> tuple[Document, str]:
    return line.document, split_keeping_ends(line.document.blocks[line.at.place].text)[line.at.offset]


def _transcoded(draft: Draft, row: str, home: Document, target: Document) -> str:
    if home.encoding == target.encoding or row.isascii():
        return row
    code, semicolon, comment = home.decode(row).partition(";")
    try:
        raw = target.encode(code)
    except Refusal as refusal:
        raise Refusal(f"{code.strip()} cannot be copied. {refusal}") from None
    try:
        return raw + target.encode(semicolon + comment)
    except Refusal:
        draft.warnings.append("Comments with letters that this mod's encoding lacks are left out.")
        return raw.rstrip()
