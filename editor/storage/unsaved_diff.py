"""The unsaved edits as a diff whose parts can be reverted one at a time."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate, pairwise
from typing import NamedTuple, TypeVar

from editor.games.file_roles import Role
from editor.ini import digest
from editor.ini.document import Document
from editor.ini.lines import is_blank
from editor.mod.model import Mod
from editor.storage.merging.order import Identity, unmoved
from editor.storage.merging.pieces import Piece, joined, pieces_of, recognised
from editor.storage.merging.rows import HEADER_KEY, Row, rows_of

Part = TypeVar("Part", Piece, Row)


class Hunk(NamedTuple):
    """`new` stands in the file at `start`, where `old` stood. Both are raw text."""

    file: str
    section: str | None
    key: str | None
    start: int
    old: str
    new: str
    whole: bool = False  # A section, or a block of comments, that has come or gone.
    line: int = 0
    pending_size: int | None = None  # Only the hunk of a pending file has one, and it has no text.

    @property
    def is_spacing(self) -> bool:
        return is_blank(self.old + self.new)


def hunks_between(saved: Mod, mod: Mod) -> list[Hunk]:
    """The differences between two states of a mod, ordered by file and line."""
    hunks = []
    for name, new in mod.documents.items():
        if not new.same_bytes(old := saved.documents[name]):
            found = _file_hunks(mod, name, old, new)
            if any(hunk.whole for hunk in found):  # Blank lines come and go with a section.
                found = [hunk for hunk in found if not hunk.is_spacing]
            hunks += _with_lines(found, new.text) or [Hunk(name, None, None, 0, "", "", line=1)]
    added = {name: len(data) for name, data in mod.pending.items() if name not in saved.pending}
    return hunks + [Hunk(name, None, None, 0, "", "", pending_size=size) for name, size in added.items()]


def reverted(saved: Mod, mod: Mod, hunks: Iterable[Hunk]) -> Mod:
    """Take back some of `hunks_between(saved, mod)`. With a file's last one, its saved bytes return exactly."""
    by_file: dict[str, list[Hunk]] = {}
    for hunk in hunks:
        by_file.setdefault(hunk.file, []).append(hunk)
    pending = {name: data for name, data in mod.pending.items() if not by_file.pop(name, None)}
    for name, chosen in by_file.items():
        old, new = saved.documents[name], mod.documents[name]
        text, texts, done = new.text, [], 0
        for hunk in sorted(chosen, key=lambda hunk: (hunk.start, bool(hunk.new))):
            texts += [text[done : hunk.start], hunk.old]
            done = hunk.start + len(hunk.new)
        new = new.rewritten(0, len(new.blocks), joined([*texts, text[done:]], "\r\n" if "\r\n" in text else "\n"))
        whole = any(hunk.whole for hunk in chosen)
        if all(whole and hunk.is_spacing for hunk in _file_hunks(mod, name, old, new)):
            mod = mod.with_documents({name: old})
        else:
            mod = mod.edited({name: new})
    return mod.with_pending(pending)


def _file_hunks(mod: Mod, file: str, old: Document, new: Document) -> list[Hunk]:
    before = pieces_of(old)
    after = recognised(before, pieces_of(new))
    hunks: list[Hunk] = []
    start = 0
    for was, now in _aligned(before, after):
        piece = now or was
        assert piece
        if was != now and not (piece.name == digest.SECTION and mod.files[file].role is Role.LANGRULE):
            if was and now:
                hunks += _row_hunks(file, start, was, now)
            else:
                hunks.append(
                    Hunk(file, piece.name, None, start, was.text if was else "", now.text if now else "", True)
                )
        start += len(now.text) if now else 0
    return hunks


def _row_hunks(file: str, start: int, old: Piece, new: Piece) -> list[Hunk]:
    """A key is a hunk of its own. Comment lines in a row make one, with a key that was commented out or back in."""
    before = rows_of(old)
    hunks: list[Hunk] = []
    touching = False
    for was, now in _aligned(before, rows_of(new, before)):
        removed, added = (row.text + row.end if row else "" for row in (was, now))
        if changed := not (was and now and was.text == now.text):
            key = next((row.key for row in (now, was) if row and row.key != HEADER_KEY), None)
            hunk = Hunk(file, new.name, key, start, removed, added)
            if touching and not (was and now) and _belong_together(hunks[-1], hunk):
                last = hunks.pop()
                hunk = last._replace(key=last.key or key, old=last.old + removed, new=last.new + added)
            hunks.append(hunk)
        touching = changed and not (was and now)
        start += len(added)
    return hunks


def _belong_together(first: Hunk, second: Hunk) -> bool:
    one_replaces_the_other = not first.new and not second.old
    return not (first.key or second.key) or (one_replaces_the_other and not (first.key and second.key))


def _aligned(
    before: Mapping[Identity, Part], after: Mapping[Identity, Part]
) -> Iterator[tuple[Part | None, Part | None]]:
    """Both versions side by side. What has moved is removed in one place and added in another."""
    same = unmoved(before, after)
    old = list(before)
    place = 0
    for identity, now in after.items():
        while place < len(old) and old[place] not in same:
            yield before[old[place]], None
            place += 1
        yield before[identity] if identity in same else None, now
        place += identity in same
    for identity in old[place:]:
        yield before[identity], None


def _with_lines(hunks: list[Hunk], text: str) -> list[Hunk]:
    """Give each hunk the number of its first line that is not blank."""
    starts = [0] + [hunk.start + hunk.new.rfind("\n", 0, len(hunk.new) - len(hunk.new.lstrip())) + 1 for hunk in hunks]
    lines = accumulate((text.count("\n", start, stop) for start, stop in pairwise(starts)), initial=1)
    return [hunk._replace(line=line) for hunk, line in zip(hunks, list(lines)[1:], strict=True)]
