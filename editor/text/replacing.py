"""Works out what a replacement makes of each line, and applies the chosen ones. All other bytes stay."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

import regex

from editor.cancellation import Checkpoint
from editor.errors import Refusal
from editor.ini.document import Document
from editor.ini.limits import require_size
from editor.mod.model import Mod
from editor.text.lines import encoded, ending_at, place_of, raw_length, with_last_line_ended
from editor.text.patterns import FoundLine, Query, Search

MOST_LINES = 100_000
Spans = list[tuple[int, int]]
_Template = list[str | int]  # Text, and the numbers of groups.
_TOKEN = regex.compile(
    r"[$\\](?P<group>\d\d?)|(?:\$\{(?P<group>\w+)\}|\\g<(?P<group>\w+)>)|\$[$&]|\\.?|.", regex.DOTALL
)
_ESCAPES: dict[str, str | int] = {"$$": "$", "$&": 0, r"\$": "$", r"\\": "\\", r"\t": "\t", r"\n": "\n"}


class Replacement(NamedTuple):
    """One line that would change."""

    file: str
    row: int  # From 0.
    section: str
    before: str
    removed: Spans
    after: str
    added: Spans
    raw: str  # The new line, or several.
    refusal: str  # Why it cannot be written, if it cannot.


def replacements(
    mod: Mod, spans: Mapping[str, range], query: Query, text: str, checkpoint: Checkpoint = lambda: None
) -> list[Replacement]:
    """The lines among `spans`, by file, in which `query` finds something. Raises Refusal."""
    search = Search(query, checkpoint)
    template: _Template = _template(text, search.pattern) if query.is_regex else [text]
    found: list[Replacement] = []
    size = 0
    for file, span in spans.items():
        for line in search.lines(mod.documents[file], span):
            size += sum(len(_piece(part, match)) for match in line.matches for part in template)
            require_size(size, "The new text would hold")
            if len(found) == MOST_LINES:
                raise Refusal(f"More than {MOST_LINES:,} lines match. Narrow the search, or take one file at a time.")
            found.append(_replacement(file, mod.documents[file], line, template))
    return found


def replaced(mod: Mod, chosen: Iterable[Replacement]) -> Mod:
    """Apply some of the `replacements` of this very mod, in their order. Raises Refusal."""
    by_file = groupby(chosen, lambda one: one.file)
    return mod.edited({file: _rewritten(mod.documents[file], list(lines)) for file, lines in by_file})


def _rewritten(document: Document, chosen: Sequence[Replacement]) -> Document:
    rows = document.text.split("\n")
    for one in chosen:
        if one.refusal:
            raise Refusal(f"{one.file}, line {one.row + 1}: {one.refusal}")
        rows[one.row] = "\n".join(with_last_line_ended(document, one.row + 1, [one.raw]))
    return document.rewritten(0, len(document.blocks), "\n".join(rows))


def _template(text: str, pattern: regex.Pattern[str]) -> _Template:
    """Read both VS Code's `$1` and Notepad++'s `\\1`."""
    parts: _Template = []
    for token in _TOKEN.finditer(text.replace(r"\r\n", r"\n")):
        if name := token["group"]:
            number = int(name) if name.isdecimal() else pattern.groupindex.get(name)
            if number is None or number > pattern.groups:
                raise Refusal(f"The regular expression has no group {name}. To put a digit after $1, write ${{1}}0.")
            parts.append(number)
        elif token[0].startswith("\\") and token[0] not in _ESCAPES:
            raise Refusal(f"{token[0]} means nothing in a replacement. Write \\\\ for a backslash.")
        elif isinstance(part := _ESCAPES.get(token[0], token[0]), str) and parts and isinstance(parts[-1], str):
            parts[-1] += part
        else:
            parts.append(part)
    return parts


def _piece(part: str | int, match: regex.Match[str]) -> str:
    return part if isinstance(part, str) else match[part] or ""


def _replacement(file: str, document: Document, line: FoundLine, template: _Template) -> Replacement:
    after, added, done = "", [], 0
    for match in line.matches:
        after += line.text[done : match.start()]
        new = "".join(_piece(part, match) for part in template)
        added.append((len(after), len(after) + len(new)))
        after, done = after + new, match.end()
    after += line.text[done:]
    try:
        raw, refusal = _new_raw(document, line, template), ""
    except Refusal as error:
        raw, refusal = line.raw, str(error)
    section = document.blocks[place_of(document, line.row)].name or ""
    removed = [match.span() for match in line.matches]
    return Replacement(file, line.row, section, line.text, removed, after, added, raw, refusal)


def _new_raw(document: Document, line: FoundLine, template: _Template) -> str:
    """Groups are copied as bytes, so that those which the encoding has no character for survive in them too."""

    def offset(characters: int) -> int:
        return characters if line.raw.isascii() else raw_length(line.raw, characters, document.encoding)

    pieces, done = [], 0
    for match in line.matches:
        pieces.append(line.raw[done : offset(match.start())])
        for part in template:
            if isinstance(part, int):
                pieces.append(line.raw[offset(match.start(part)) : offset(match.end(part))])
            else:
                line_end = ending_at(document, line.row) + "\n" if "\n" in part else "\n"
                pieces.append(encoded(document, part).replace("\n", line_end))
        done = offset(match.end())
    return "".join(pieces) + line.raw[done:]
