"""An INI file as an immutable sequence of blocks, whose texts joined are the file."""

from __future__ import annotations

import codecs
from collections.abc import Sequence
from itertools import accumulate, compress, count
from operator import is_not

from editor.errors import Refusal
from editor.ini.encoding import ENCODINGS, propose_encoding
from editor.ini.limits import require_limits
from editor.ini.lines import EMPTY_VALUE, HEADER, LATER_HEADER, RAW, assignments, ordinary_pairs, visible_lines


def decode(raw: str, encoding: str) -> str:
    return raw if raw.isascii() else raw.encode(RAW).decode(encoding, "replace")


class Block:
    """A header line and everything down to the next one. The lines above the first header are a block with no name."""

    __slots__ = ("_assignments", "_longest_line", "_may_clear", "_repeats", "_values", "encoding", "name", "text")

    def __init__(self, name: str | None, text: str, encoding: str) -> None:
        self.name = name
        self.text = text
        self.encoding = encoding
        self._assignments: list[tuple[int, str, str]] | None = None
        self._values: dict[str, str] | None = None
        self._repeats = False
        self._longest_line = 0
        self._may_clear: bool | None = None

    def assignments(self, line_limit: int | None = None) -> list[tuple[int, str, str]]:
        """The offset from the header, the key and the value of each assignment, empty ones included."""
        if line_limit and self.longest_line > line_limit:
            return self._read_assignments(line_limit)
        if self._assignments is None:
            self._assignments = self._read_assignments(None)
        return self._assignments

    def _read_assignments(self, line_limit: int | None) -> list[tuple[int, str, str]]:
        if self.name is None:
            return []
        lines = visible_lines(self.text)
        found = assignments([line[:line_limit] for line in lines] if line_limit else lines)
        if self.text.isascii():
            return found
        return [(offset, decode(key, self.encoding), decode(value, self.encoding)) for offset, key, value in found]

    @property
    def values(self) -> dict[str, str]:
        """The keys that have a value. Of a repeated key this has the last value, but not at the last place."""
        if self._values is None:
            values = dict(pairs := ordinary_pairs(self.text))
            if "" in values or self.name is None:
                values = dict(pairs := [(key, value) for _, key, value in self.assignments() if value])
            self._repeats = len(values) < len(pairs)
            self._values = values
        return self._values

    @property
    def repeats_a_key(self) -> bool:
        return bool(self.values) and self._repeats

    @property
    def end_of_keys(self) -> int:
        """The offset of the line below its last assignment, or below its header if it has none."""
        return 1 + max((offset for offset, _, _ in self.assignments()), default=0)

    @property
    def longest_line(self) -> int:
        self._longest_line = self._longest_line or max(map(len, self.text.split("\n")))
        return self._longest_line

    @property
    def may_clear(self) -> bool:
        """Whether it may have a key with an empty value. This is far quicker than finding one."""
        if self._may_clear is None:
            self._may_clear = bool(EMPTY_VALUE.search(self.text))
        return self._may_clear

    def line(self, offset: int) -> str:
        """One line, decoded for display."""
        return decode(visible_lines(self.text)[offset], self.encoding)


def split_blocks(text: str, encoding: str) -> list[Block]:
    """The blocks of a raw text. The first has no name, and may be empty."""
    blocks = []
    name, start = None, 0
    for header in LATER_HEADER.finditer("\n" + text):
        blocks.append(Block(name, text[start : header.start()], encoding))
        name, start = decode(header[1].replace("\r", ""), encoding), header.start()
    blocks.append(Block(name, text[start:], encoding))
    return blocks


class Document:
    """An edit makes a new document that shares every untouched block with the old one."""

    __slots__ = ("_first_lines", "_room", "blocks", "bom", "encoding", "places")

    def __init__(
        self, blocks: Sequence[Block], encoding: str, bom: bool, places: dict[str, list[int]] | None = None
    ) -> None:
        self.blocks = tuple(blocks)
        self.encoding = encoding
        self.bom = bom
        self.places = _index(blocks) if places is None else places
        self._first_lines: list[int] | None = None
        self._room = 0  # The bytes of new blocks that it is known to have room for, within every limit.

    @classmethod
    def parse(cls, data: bytes, encoding: str | None = None, name: str = "The file") -> Document:
        """Raises Refusal for a file that is past a limit, and calls it `name`."""
        room = require_limits(data, f"{name} holds")
        encoding = encoding or propose_encoding(data)
        text = data.removeprefix(codecs.BOM_UTF8).decode(RAW)
        document = cls(split_blocks(text, encoding), encoding, data.startswith(codecs.BOM_UTF8))
        document._room = room
        return document

    def require_limits(self, before: Document, name: str) -> None:
        """Refuse an edit of `before` that is past a limit. The whole file is measured only when the room runs out."""
        start, before_stop, stop = before.differing_range(self)
        self._room = before._room - _size(self.blocks[start:stop])
        if self._room <= 0:
            self._room = require_limits(self.data, f"With this edit {name} would hold")
            before._room = self._room - _size(before.blocks[start:before_stop])  # The next keystroke edits it again.

    @property
    def text(self) -> str:
        """The raw text, without a byte order mark."""
        return "".join([block.text for block in self.blocks])

    @property
    def data(self) -> bytes:
        return (codecs.BOM_UTF8 if self.bom else b"") + self.text.encode(RAW)

    def same_bytes(self, other: Document) -> bool:
        return self is other or (self.bom == other.bom and self.text == other.text)

    def differing_range(self, other: Document) -> tuple[int, int, int]:
        """`start, stop, other_stop`: outside these the two documents have the very same blocks."""
        shorter = min(len(self.blocks), len(other.blocks))
        start = next(compress(count(), map(is_not, self.blocks, other.blocks)), shorter)
        tail = next(compress(count(), map(is_not, reversed(self.blocks), reversed(other.blocks))), shorter)
        tail = min(tail, shorter - start)
        return start, len(self.blocks) - tail, len(other.blocks) - tail

    @property
    def order_sensitive(self) -> list[str]:
        """The sections whose reading can depend on the others: repeated ones, and one behind a byte order mark."""
        first = [block.name for block in self.blocks[1:3] if self.bom and block.name]
        if len(self.places) == len(self.blocks) - 1:
            return first
        return first + [name for name, places in self.places.items() if len(places) > 1]

    def first_line(self, place: int) -> int:
        """The number, from 1, of the first line of a block."""
        return self.first_lines[place]

    @property
    def first_lines(self) -> list[int]:
        """`first_line` of each block, and of the end of the file."""
        if self._first_lines is None:
            self._first_lines = list(accumulate(_line_counts(self.blocks), initial=1))
        return self._first_lines

    def decode(self, raw: str) -> str:
        return decode(raw, self.encoding)

    def encode(self, text: str) -> str:
        """The raw form of typed text. A character that the encoding lacks is refused."""
        try:
            return text.encode(self.encoding).decode(RAW)
        except UnicodeEncodeError as error:
            name = ENCODINGS.get(self.encoding, self.encoding)
            letter = text[error.start]
            raise Refusal(f"The file's encoding, {name}, has no {letter!r}. Choose another encoding.") from None

    def spliced(self, start: int, stop: int, blocks: Sequence[Block]) -> Document:
        """Put whole blocks in place of `blocks[start:stop]`."""
        added = tuple(map(self._adopted, blocks))
        same_names = [block.name for block in added] == [block.name for block in self.blocks[start:stop]]
        row = self.blocks[:start] + added + self.blocks[stop:]
        document = Document(row, self.encoding, self.bom, self.places if same_names else None)
        if self._first_lines and _line_counts(added) == _line_counts(self.blocks[start:stop]):
            document._first_lines = self._first_lines
        return document

    def rewritten(self, start: int, stop: int, text: str) -> Document:
        """Put any raw text in place of `blocks[start:stop]`. It may add, join or remove headers."""
        if stop < len(self.blocks) and text and not text.endswith("\n"):
            text += self.blocks[stop].text
            stop += 1
        if start and not (HEADER.match(text) and self.blocks[start - 1].text[-1:] in ("\n", "")):
            start -= 1
            text = self.blocks[start].text + text
        untouched = {block.text: block for block in self.blocks[start:stop]}
        blocks = [untouched.pop(block.text, block) for block in split_blocks(text, self.encoding)]
        return self.spliced(start, stop, blocks[1:] if start else blocks)

    def _adopted(self, block: Block) -> Block:
        """The undo history may hold blocks from before a change of encoding."""
        return block if block.encoding == self.encoding else split_blocks(block.text, self.encoding)[-1]


def _size(blocks: Sequence[Block]) -> int:
    return sum(len(block.text) for block in blocks)


def _line_counts(blocks: Sequence[Block]) -> list[int]:
    return [block.text.count("\n") for block in blocks]


def _index(blocks: Sequence[Block]) -> dict[str, list[int]]:
    places: dict[str, list[int]] = {}
    for place, block in enumerate(blocks):
        if block.name is not None:
            places.setdefault(block.name, []).append(place)
    return places
