"""Finding plain text or a regular expression in a file, line by line, as the text view shows it."""

import math
import time
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import regex

from editor.cancellation import Checkpoint
from editor.errors import Refusal
from editor.ini.document import Document
from editor.text.lines import place_of, shown

LONGEST = 1000  # Characters of what is typed to find or to put in its place.
MOST_REPEATS = 100_000
LINE_SECONDS = 0.25
SEARCH_SECONDS = 2.0
_CHECK_EVERY_SECONDS = 0.01
_WORD_EDGE = r"(?:(?<!\w)|(?!\w))"
_COUNT = regex.compile(r"(\))?\s*\{\s*(\d+)")
_TOO_SLOW = "This regular expression takes too long, so it was stopped. Avoid a repeat inside a repeat, as in (a+)+."


class Query(NamedTuple):
    text: str
    match_case: bool = False
    whole_word: bool = False
    is_regex: bool = False


class FoundLine(NamedTuple):
    row: int  # From 0.
    raw: str
    text: str
    matches: list[regex.Match[str]]


class Search:
    """One run of a query. It raises Refusal for a faulty regular expression, and for one that takes too long.

    The `regex` library is used because, unlike `re`, it can be stopped, and lets other threads run meanwhile.
    """

    def __init__(self, query: Query, checkpoint: Checkpoint = lambda: None) -> None:
        self.query, self._checkpoint = query, checkpoint
        self._bare = self.pattern = _compiled(query.text if query.is_regex else regex.escape(query.text), query)
        if query.whole_word:
            self.pattern = _compiled(f"{_WORD_EDGE}(?:{self._bare.pattern}){_WORD_EDGE}", query)
        self._spent, self._checked = 0.0, time.monotonic()

    def lines(self, document: Document, span: range, *, backward: bool = False) -> Iterator[FoundLine]:
        """The lines among `span`, counted from 0, that hold a match."""
        places = range(place_of(document, span.start), place_of(document, span.stop - 1) + 1) if span else range(0)
        for place in reversed(places) if backward else places:
            raw = document.blocks[place].text
            text = shown(raw, document.encoding)
            self._pause()
            if raw and (self.query.is_regex or self._bare.search(text)):
                top = document.first_line(place) - 1
                rows = list(enumerate(zip(raw.removesuffix("\n").split("\n"), text.split("\n"), strict=False), top))
                for row, (raw_line, line) in reversed(rows) if backward else rows:
                    if row in span and (matches := self._matches(line)):
                        yield FoundLine(row, raw_line, line, matches)

    def _matches(self, line: str) -> list[regex.Match[str]]:
        began = time.thread_time()
        try:
            found = list(self.pattern.finditer(line, timeout=LINE_SECONDS, concurrent=self.query.is_regex))
        except (TimeoutError, MemoryError):
            raise Refusal(_TOO_SLOW) from None
        self._spent += time.thread_time() - began
        if self.query.is_regex and self._spent > SEARCH_SECONDS:
            raise Refusal(_TOO_SLOW)
        self._pause()
        # `.*` would match again, with no characters, at the end of the line.
        return found and [found[0], *(match for before, match in pairwise(found) if match.end() > before.end())]

    def _pause(self) -> None:
        if time.monotonic() - self._checked > _CHECK_EVERY_SECONDS:
            self._checkpoint()
            self._checked = time.monotonic()


def _compiled(source: str, query: Query) -> regex.Pattern[str]:
    # The library writes out each counted repeat as it compiles, which no timeout covers.
    counts = [(closes, int(digits[:9]) or 1) for closes, digits in _COUNT.findall(source)] if query.is_regex else []
    of_groups = math.prod(count for closes, count in counts if closes)
    if of_groups * max((count for closes, count in counts if not closes), default=1) > MOST_REPEATS:
        raise Refusal(f"This regular expression repeats something more than {MOST_REPEATS:,} times.")
    try:
        return regex.compile(source, 0 if query.match_case else regex.IGNORECASE, cache_pattern=False)
    except (regex.error, RecursionError, ValueError, KeyError) as error:
        raise Refusal(f"This is not a valid regular expression: {error}.") from None
