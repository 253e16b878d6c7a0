"""Finding things in a mod: objects by ID or name, and lines by what they hold."""

import re
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from editor.ini.document import Block, decode
from editor.ini.lines import BLANKS, visible_lines
from editor.mod.lookup import readers_in
from editor.mod.model import GameObject, Mod
from editor.mod.records import ObjectId
from editor.mod.strings import titles
from editor.schema.homes import ART_HOMES, Home
from editor.schema.keys import Key
from editor.schema.kinds import Kind

_BETWEEN_TITLES = " · "


class Entry(NamedTuple):
    id: ObjectId
    title: str
    in_game: bool  # False for a section that nothing reads, and for a name that has no section.


class Directory:
    """Every object of a mod, ready to be matched against typed text."""

    def __init__(self, mod: Mod) -> None:
        self._rows: list[tuple[str, str, Entry]] = []
        for obj in (obj for kind in Kind for obj in (*mod.objects(kind), *mod.strays(kind))):
            title = _BETWEEN_TITLES.join(titles(obj))
            entry = Entry(obj.id, title, not obj.stray and (obj.record.listed or obj.has_section))
            self._rows.append((obj.name.lower(), title.casefold(), entry))

    def matches(self, query: str, limit: int) -> list[Entry]:
        """The best first: the whole ID or name, its start, the start of a word, any part, then letters of the ID."""
        query = query.strip().strip("[]").casefold()
        words = query.split()
        if not words:
            return [entry for _, _, entry in self._rows[:limit]]
        scattered = re.compile("".join(f"[^{letter}]*+{letter}" for letter in map(re.escape, "".join(words))))
        ranked = []
        for order, (name, title, entry) in enumerate(self._rows):
            if query in name or query in title:
                rank = min(_rank(query, name), *(_rank(query, one) + 1 for one in title.split(_BETWEEN_TITLES)))
            elif len(words) > 1 and all(word in f"{name} {title} {entry.id.kind.label.lower()}" for word in words):
                rank = 8
            elif scattered.match(name):
                rank = 9
            else:
                continue
            ranked.append((rank, not entry.in_game, len(name) if query in name else 0, order))
        return [self._rows[order][2] for *_, order in sorted(ranked)[:limit]]


def _rank(query: str, text: str) -> int:
    if text.startswith(query):
        return 0 if text == query else 2
    return 4 if f" {query}" in text or f"_{query}" in text else 6 if query in text else 8


class Scope(StrEnum):
    ANYWHERE = "Anywhere"
    KEYS = "Keys"
    VALUES = "Values"
    COMMENTS = "Comments"


class Hit(NamedTuple):
    file: str
    line: int
    section: str
    key: str  # Empty unless the line is an assignment.
    text: str


def search(mod: Mod, query: str, scope: Scope = Scope.ANYWHERE) -> Iterator[Hit]:
    """The lines that hold a text, in any letter case. `Key=value` finds its key however the line is spaced."""
    key, equals, value = (part.strip() for part in query.casefold().partition("="))
    wanted = query.strip().casefold()
    if not wanted:
        return
    for file, document in mod.documents.items():
        for place, block in enumerate(document.blocks):
            text = document.decode(block.text).casefold()
            if key in text and value in text:
                for offset, line in _lines(block, text, key or value):
                    code, _, comment = line.partition(";")
                    name, is_assignment, written = (part.strip(BLANKS) for part in code.partition("="))
                    held = {Scope.KEYS: name if is_assignment else "", Scope.VALUES: written, Scope.COMMENTS: comment}
                    assigns = equals and scope is not Scope.COMMENTS and is_assignment
                    if wanted in held.get(scope, line).casefold() or (
                        assigns and name.casefold().endswith(key) and value in written.casefold()
                    ):
                        found_key = name if is_assignment and offset and block.name is not None else ""
                        number = document.first_line(place) + offset
                        yield Hit(file, number, block.name or "", found_key, " ".join(line.split()))


def field_of(mod: Mod, hit: Hit) -> tuple[GameObject, Key] | None:
    """The field of a form that shows this very line, if there is one."""
    for obj in readers_in(mod, hit.file, hit.section) if hit.key else ():
        for home in ART_HOMES if mod.home_of(hit.file) is Home.ART else (obj.home,):
            key = obj.keys.get(hit.key, home) or (obj.key(hit.key) if home is obj.home else None)
            line = key and key.home is home and obj.setting(key).written
            if key and line and (line.file, line.line) == (hit.file, hit.line):
                return obj, key
    return None


def _lines(block: Block, folded: str, needle: str) -> Iterator[tuple[int, str]]:
    lines = visible_lines(decode(block.text, block.encoding))
    return ((offset, lines[offset]) for offset, line in enumerate(folded.split("\n")) if needle in line)
