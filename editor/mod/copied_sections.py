"""Inheritance that copies lines before the game reads them: the CnCNet client's `BaseSection`, and `[A]:[B]`."""

from collections.abc import Sequence
from functools import cached_property

from editor.games.file_roles import CLIENT_INHERITS
from editor.ini.document import Document
from editor.ini.sections import Line, colon_parent, entry_key, last_lines, lines_read
from editor.mod.parts import Part, Source

KeyLines = dict[str, tuple[Source, ...]]  # For each key, the lines that set it. The one that wins is first.


class ClientMerge:
    """A layer's sections as the client writes them. It rewrites each file, over its base files, by itself."""

    def __init__(self, parts: Sequence[Part]) -> None:
        self._files: list[list[Part]] = []
        for part in parts:
            if self._files and self._files[-1][-1].file.name == part.file.based_on:
                self._files[-1].append(part)
            else:
                self._files.append([part])
        self._expanded: dict[tuple[int, str], KeyLines] = {}

    def changes(self, name: str, holders: Sequence[Part]) -> bool:
        """Whether the section may differ from the files that hold it, merged key by key."""
        for _, document, syntax in holders:
            for place in document.places.get(name, ()) if syntax.empty_clears else ():
                if CLIENT_INHERITS in document.blocks[place].values or document.blocks[place].may_clear:
                    return True
        return False

    def lines(self, name: str) -> KeyLines:
        merged: KeyLines = {}
        for index in range(len(self._files)):
            merged = _overlaid(merged, {key: lines for key, lines in self._expand(index, name).items() if lines})
        return merged

    def _expand(self, index: int, name: str) -> KeyLines:
        """A section of one file with its parent's keys. A key that has been cleared has no lines."""
        parts, heirs, parent = self._files[index], {}, name
        while parent and parent not in heirs and (index, parent) not in self._expanded:
            own = heirs[parent] = _over_bases(parts, parent)
            named = own.get(CLIENT_INHERITS) if parts[-1].file.preprocessed else None
            parent = named[0].text if named else ""
        lines = self._expanded.get((index, parent), {})
        for heir, own in reversed(heirs.items()):
            overriding = {key: mine and mine + lines.get(key, ())[:1] for key, mine in own.items()}
            lines = self._expanded[index, heir] = overriding | {key: lines[key][:1] for key in lines if key not in own}
        return lines


class ColonMerge:
    """A layer's sections where the header `[A]:[B]` copies into A the lines of B that have been parsed so far."""

    def __init__(self, parts: Sequence[Part]) -> None:
        self._parts = parts

    def changes(self, name: str, holders: Sequence[Part]) -> bool:
        for _, document, _ in holders:
            for place in document.places.get(name, ()):
                if colon_parent(document.blocks[place]):
                    return True
        return False

    def lines(self, name: str) -> KeyLines:
        return self._parsed(name, (len(self._parts), 0), self._copies)

    @cached_property
    def _copies(self) -> dict[tuple[int, int], KeyLines]:
        """What each such header copies, by the numbers of its part and its block."""
        copies: dict[tuple[int, int], KeyLines] = {}
        for index, part in enumerate(self._parts):
            for place, block in enumerate(part.document.blocks):
                if parent := colon_parent(block):
                    so_far = self._parsed(parent, (index, place), copies)
                    copies[index, place] = {key: lines[:1] for key, lines in so_far.items()}
        return copies

    def _parsed(self, name: str, before: tuple[int, int], copies: dict[tuple[int, int], KeyLines]) -> KeyLines:
        merged: KeyLines = {}
        for index, (file, document, syntax) in enumerate(self._parts):
            for place in (place for place in document.places.get(name, ()) if (index, place) < before):
                own: KeyLines = {
                    entry_key(key, value, syntax): (Source(file.name, name, document, Line(place, offset, key, value)),)
                    for offset, key, value in document.blocks[place].assignments()
                    if value
                }
                merged = _overlaid(_overlaid(merged, copies.get((index, place), {})), own)
        return merged


def clears_other_keys(old: Document, new: Document) -> bool:
    """Whether an edit adds or removes a line with an empty value."""

    def cleared(document: Document, start: int, stop: int) -> list[tuple[str | None, str]]:
        blocks = (block for block in document.blocks[start:stop] if block.may_clear)
        return [(block.name, key) for block in blocks for _, key, value in block.assignments() if not value]

    start, stop, new_stop = old.differing_range(new)
    return cleared(old, start, stop) != cleared(new, start, new_stop)


def _over_bases(parts: Sequence[Part], name: str) -> KeyLines:
    merged: KeyLines = {}
    for file, document, syntax in parts:
        for key, line in (
            last_lines(document, name) if syntax.empty_clears else lines_read(document, name, syntax)
        ).items():
            merged[key] = (Source(file.name, name, document, line), *merged.get(key, ())) if line.value else ()
    return merged


def _overlaid(under: KeyLines, over: KeyLines) -> KeyLines:
    return under | {key: lines + under.get(key, ()) for key, lines in over.items()}
