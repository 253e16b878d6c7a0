"""The three-way merge of one file. Only two different values for one key, or an edit to a removed section, clash."""

import codecs
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from editor.errors import Refusal
from editor.ini import digest, editing
from editor.ini.document import Document
from editor.ini.lines import BLANKS, RAW
from editor.ini.sections import all_lines, read_section
from editor.storage.merging.order import merged_order
from editor.storage.merging.pieces import END, TOP, Piece, joined, pieces_of, recognised
from editor.storage.merging.rows import APPEND_KEY, HEADER_KEY, Row, is_entry, rows_of
from editor.storage.rereading import is_reencoded, with_data


class Clash(NamedTuple):
    file: str
    section: str
    key: str | None  # None when it is about the section itself.
    mine: str | None  # None when that side has removed it.
    theirs: str | None

    @property
    def place(self) -> tuple[str, str, str | None]:
        return self.file, self.section, self.key


KeepMine = Callable[[Clash], bool]
EDITED = "edited"


def merged_document(file: str, base: Document, mine: Document, theirs: Document, keep_mine: KeepMine) -> Document:
    """Apply the changes of `mine` to `theirs`. `keep_mine` decides each clash, and may be asked about one twice."""
    if mine.same_bytes(base) or mine.same_bytes(theirs):
        return theirs
    if theirs.same_bytes(base):
        return with_data(theirs, mine.data)
    return _Merge(file, *_in_encoding_of(theirs, base, mine), theirs, keep_mine).result()


class _Merge:
    def __init__(self, file: str, base: Document, mine: Document, theirs: Document, keep_mine: KeepMine) -> None:
        self._file, self._keep_mine = file, keep_mine
        self._base, self._mine, self._theirs = base, mine, theirs
        self._end = editing.line_end(theirs, len(theirs.blocks) - 1, theirs.blocks[-1].text.count("\n"))
        self._same_ends = ("\r\n" in base.text) == ("\r\n" in theirs.text)

    def result(self) -> Document:
        base = pieces_of(self._base)
        mine, theirs = (recognised(base, pieces_of(side)) for side in (self._mine, self._theirs))
        order = [TOP, *(each for each in merged_order(base, mine, theirs) if each not in (TOP, END)), END]
        texts = [self._piece(base.get(each), mine.get(each), theirs.get(each)) for each in order]
        bom = codecs.BOM_UTF8 if self._theirs.bom else b""
        merged = with_data(self._theirs, bom + joined(texts, self._end).encode(RAW))
        for name in dict.fromkeys(piece.name for each, piece in mine.items() if piece != base.get(each)):
            if name is not None and name in self._theirs.places and name in merged.places:
                merged = self._renumbered(self._with_values_settled(merged, name), name)
        return merged

    def _piece(self, base: Piece | None, mine: Piece | None, theirs: Piece | None) -> str:
        if mine in (base, theirs):
            return theirs.text if theirs else ""
        if theirs == base:
            return mine.text if mine else ""
        if base and not (mine and theirs):
            return self._removed_by_one(base, mine, theirs)
        old = rows_of(base)
        my, their = rows_of(mine, old), rows_of(theirs, old)
        name = next((piece.name for piece in (base, mine) if piece), None) or ""
        order = merged_order(old, my, their)
        rows = [row for each in order if (row := self._row(name, old.get(each), my.get(each), their.get(each)))]
        # A key follows its neighbour, which may be a comment that the other side has moved above the header.
        header = next((place for place, row in enumerate(rows) if row.key == HEADER_KEY), 0)
        rows[: header + 1] = sorted(rows[: header + 1], key=lambda row: row.key not in (None, HEADER_KEY))
        return joined([row.text + row.end for row in rows], self._end)

    def _removed_by_one(self, base: Piece, mine: Piece | None, theirs: Piece | None) -> str:
        kept = mine or theirs
        assert kept
        if kept.text.split() == base.text.split():
            return ""
        if base.name is None:
            return kept.text
        wins = self._keep_mine(Clash(self._file, base.name, None, mine and EDITED, theirs and EDITED))
        return kept.text if wins == bool(mine) else ""

    def _row(self, section: str, base: Row | None, mine: Row | None, theirs: Row | None) -> Row | None:
        old, my, their = (row and row.text for row in (base, mine, theirs))
        if my in (old, their):
            # The original parser drops a last line that has no line end, so an edit gives it one.
            return theirs._replace(end=self._end) if theirs and mine and mine.end and not theirs.end else theirs
        if mine and not (self._same_ends and mine.end):
            mine = mine._replace(end=self._end)
        if their == old:
            return mine
        kept = mine or theirs
        assert kept
        if kept.key is None:
            return kept if mine and theirs else None
        old, my, their = (row and row.value for row in (base, mine, theirs))
        take_mine = their == old or (my not in (old, their) and self._mine_wins(section, kept.key, my, their))
        if mine and theirs:
            return _blended(base, mine, theirs, take_mine)
        if base and kept.value == base.value:  # Only its comment or its number is new.
            comment = kept.text[len(kept.text.partition(";")[0]) :]
            return Row(comment, kept.end) if comment and comment not in base.text else None
        return mine if take_mine else theirs

    def _mine_wins(self, section: str, key: str, mine: str | None, theirs: str | None) -> bool:
        if section == digest.SECTION:
            return False  # It is worked out anew.
        decode = self._theirs.decode
        named = None if key == HEADER_KEY else decode(key)
        return self._keep_mine(Clash(self._file, section, named, mine and decode(mine), theirs and decode(theirs)))

    def _with_values_settled(self, merged: Document, name: str) -> Document:
        """Where a key or a section is repeated, lines that merge cleanly may still give the game the wrong value."""
        sides = (self._base, self._mine, self._theirs)
        if name == digest.SECTION or not any(_has_repeats(side, name) for side in (*sides, merged)):
            return merged
        base, mine, theirs = (read_section(side, name) for side in sides)
        for key in {**base, **mine}:
            old, my, their = base.get(key), mine.get(key), theirs.get(key)
            if my != old and not is_entry(name, key):
                clash = Clash(self._file, name, key, my, their)
                wanted = my if their in (old, my) or self._keep_mine(clash) else their
                if read_section(merged, name).get(key) != wanted:
                    with suppress(Refusal):
                        merged = (
                            editing.set_value(merged, name, key, wanted)
                            if wanted
                            else editing.remove_key(merged, name, key)
                        )
        return merged

    def _renumbered(self, merged: Document, name: str) -> Document:
        """Renumber my entry where both sides used the same number, or the game would see only one of them."""
        mine, theirs = (
            {(line.key, line.value) for line in all_lines(side, name)} for side in (self._mine, self._theirs)
        )
        entries = [line for line in all_lines(merged, name) if is_entry(name, line.key) and line.key != APPEND_KEY]
        taken = {line.key for line in entries if (line.key, line.value) not in mine}
        seen = Counter(line.key for line in entries)
        number = max((int(line.key) for line in entries if len(line.key) < 10), default=0)
        for line in entries:
            if line.key in taken and (line.key, line.value) not in theirs and seen[line.key] > 1:
                number += 1
                merged = editing.set_key(merged, line, str(number))
        return merged


def _blended(base: Row | None, mine: Row, theirs: Row, take_my_value: bool) -> Row:
    """Merge one line, whose value and comment may each have changed. If both sides changed the comment, keep both."""
    before, _, after = base.parts if base else ("", "", "")
    (my_before, my_value, my_after), (their_before, their_value, their_after) = mine.parts, theirs.parts
    if my_after in (after, their_after) or (their_after != after and not my_after.strip(BLANKS)):
        after = their_after
    elif their_after == after or not their_after.strip(BLANKS):
        after = my_after
    else:
        after = f"{their_after} {my_after.lstrip(BLANKS)}"
    before = my_before if base and their_before == before else their_before
    return mine._replace(text=before + (my_value if take_my_value else their_value) + after)


def _has_repeats(document: Document, name: str) -> bool:
    places = document.places.get(name, [])
    return len(places) > 1 or any(document.blocks[place].repeats_a_key for place in places)


def _in_encoding_of(theirs: Document, base: Document, mine: Document) -> tuple[Document, Document]:
    if is_reencoded(base, theirs):
        with suppress(UnicodeError):
            old, my = (side.text.encode(RAW).decode(mine.encoding).encode(theirs.encoding) for side in (base, mine))
            return Document.parse(old, theirs.encoding), Document.parse(my, theirs.encoding)
    return base, mine
