"""What each engine's parser makes of a document: repeats, long lines, a byte order mark and the last line."""

import re
from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import NamedTuple

from editor.ini import hash_order
from editor.ini.document import Block, Document, decode
from editor.ini.lines import BLANKS

NO_SECTION: Mapping[str, str] = MappingProxyType({})
_LONGEST_SEARCHED = 20_000  # Searching a longer block once for each of its keys would take too long.
_COLON_PARENT = re.compile(r"[^\]]*\]:\[([^\]\n]+)\]")


class Syntax(NamedTuple):
    """How a parser differs from the plain one, which joins repeated sections and takes the last of a repeated key."""

    hashed: bool = False  # The original parser. It finds names by their hash, cuts long lines and drops an unended one.
    trims_names: bool = False  # A section's name is trimmed.
    appends: bool = False  # Each `+=` line is an entry of its own.
    colon_parents: bool = False  # `[A]:[B]` copies the keys of B into A.
    exact_parents: bool = False  # The names in `$Inherits` are not trimmed.
    includes_once: bool = False  # A file that has been included already is passed over.
    queues_includes: bool = False  # The files that an included file lists wait behind those listed before.
    empty_clears: bool = False  # `Key=` replaces an earlier value with none, and a repeated key keeps its place.


PLAIN = Syntax()
HASHED = Syntax(hashed=True)
CLIENT = Syntax(empty_clears=True)  # The CnCNet client's.


class Line(NamedTuple):
    """An assignment: `offset` lines below the header of the block at `place`."""

    place: int
    offset: int
    key: str
    value: str

    def number(self, document: Document) -> int:
        return document.first_line(self.place) + self.offset


def read_section(document: Document, name: str, syntax: Syntax = PLAIN) -> Mapping[str, str]:
    """A section's keys and values in the engine's order. An empty section does not exist for the engine."""
    places = section_places(document, name, syntax)
    if not places:
        return NO_SECTION
    if _reads_plainly(document, places, syntax):
        return document.blocks[places[0]].values
    return {key: line.value for key, line in lines_read(document, name, syntax).items()}


def plain_line(document: Document, name: str, key: str, syntax: Syntax) -> Line | None:
    """A key's line, if a search of the text can tell it. That is far quicker than `lines_read`."""
    places = section_places(document, name, syntax)
    if not places or len((block := document.blocks[places[0]]).text) > _LONGEST_SEARCHED:
        return None
    if key not in block.values or key != key.strip(BLANKS) or not _reads_plainly(document, places, syntax):
        return None
    above, found, _ = block.text.partition(f"\n{key}={block.values[key]}")
    return Line(places[0], above.count("\n") + 1, key, block.values[key]) if found else None


def lines_read(document: Document, name: str, syntax: Syntax = PLAIN) -> dict[str, Line]:
    """The line that the engine takes for each key of a section."""
    if syntax.hashed:
        return _hashed_lines(document, name)
    if syntax.empty_clears:
        return {key: line for key, line in last_lines(document, name).items() if line.value}
    found: dict[str, Line] = {}
    for line in all_lines(document, name, syntax):
        if line.value:
            key = entry_key(line.key, line.value, syntax)
            found.pop(key, None)  # A repeated key moves to the end.
            found[key] = line
    return found


def last_lines(document: Document, name: str) -> dict[str, Line]:
    """The last line of each key of a section, even if its value is empty."""
    return {line.key: line for line in all_lines(document, name)}


def empty_lines(document: Document, name: str, syntax: Syntax) -> list[Line]:
    """The assignments of a section that have no value."""
    if not any(document.blocks[place].may_clear for place in section_places(document, name, syntax)):
        return []
    return [line for line in all_lines(document, name, syntax) if not line.value]


def colon_parent(block: Block) -> str | None:
    """The B of the header `[A]:[B]`."""
    found = block.name is not None and _COLON_PARENT.match(block.text)
    return decode(found[1], block.encoding) if found else None


def entry_key(key: str, value: str, syntax: Syntax) -> str:
    """The key that a line goes by. Where the syntax appends, `+=TANK` is an entry of its own, called `+TANK`."""
    return key + value if key == "+" and syntax.appends else key


def all_lines(document: Document, name: str, syntax: Syntax = PLAIN) -> list[Line]:
    """Every assignment under every header of this name, repeats and empty values included."""
    places = section_places(document, name, syntax)
    return [Line(place, *assignment) for place in places for assignment in document.blocks[place].assignments()]


def section_places(document: Document, name: str, syntax: Syntax = PLAIN) -> list[int]:
    places = document.places.get(name, [])
    if syntax.trims_names and (padded := _padded_names(document).get(name)):
        return sorted(places + padded)
    return places


def hashed_place(document: Document, name: str) -> int | None:
    """The one block of a section that the original parser sees."""
    places = [place for place in document.places.get(name, ()) if _hashed_keeps(document, place)]
    if len(places) > 1:
        return _hashed_places(document)[name]
    return places[0] if places else None


def _reads_plainly(document: Document, places: list[int], syntax: Syntax) -> bool:
    """Whether a section is one block, whose `values` are just what the parser reads."""
    block = document.blocks[places[0]]
    if len(places) > 1 or block.repeats_a_key:
        return False
    if syntax.empty_clears:
        return not block.may_clear
    if not syntax.hashed:
        return not syntax.appends or "+" not in block.values
    return (
        block.longest_line <= hash_order.LINE_LIMIT
        and block.text.endswith("\n")
        and not _lost_to_bom(document, places[0])
    )


def _hashed_lines(document: Document, name: str) -> dict[str, Line]:
    place = hashed_place(document, name)
    if place is None:
        return {}
    lines = _hashed_block(document, place)
    keys = [line.key for line in lines]
    if len(set(keys)) == len(keys):
        return dict(zip(keys, lines, strict=True))
    return {key: lines[position] for key, position in hash_order.winners(keys, document.encoding).items()}


def _hashed_block(document: Document, place: int) -> list[Line]:
    block = document.blocks[place]
    ended = block.text.count("\n")  # A last line without a line end is dropped.
    found = block.assignments(hash_order.LINE_LIMIT)
    return [Line(place, offset, key, value) for offset, key, value in found if value and offset < ended]


def _hashed_keeps(document: Document, place: int) -> bool:
    block = document.blocks[place]
    has_keys = block.values if block.text.endswith("\n") else _hashed_block(document, place)
    return bool(has_keys) and not _lost_to_bom(document, place)


def _lost_to_bom(document: Document, place: int) -> bool:
    return document.bom and place == 1 and not document.blocks[0].text


@lru_cache(maxsize=8)
def _hashed_places(document: Document) -> dict[str, int]:
    kept = [place for place in range(len(document.blocks)) if _hashed_keeps(document, place)]
    found = hash_order.winners([document.blocks[place].name or "" for place in kept], document.encoding)
    return {name: kept[position] for name, position in found.items()}


@lru_cache(maxsize=16)
def _padded_names(document: Document) -> dict[str, list[int]]:
    padded: dict[str, list[int]] = {}
    for name, places in document.places.items():
        if name != name.strip():
            padded.setdefault(name.strip(), []).extend(places)
    return padded
