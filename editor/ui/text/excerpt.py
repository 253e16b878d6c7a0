"""Keeps a range of a file's lines in step between the editor and the mod."""

from bisect import bisect_left

from PySide6.QtCore import QObject, Signal

from editor.errors import Refusal
from editor.ini.document import Document
from editor.text.line_commands import Command
from editor.text.lines import (
    common_ends,
    ending_at,
    place_of,
    retyped,
    section_lines,
    shown,
    with_last_line_ended,
    with_lines,
)
from editor.ui.text.editor import Editor, Spot
from editor.ui.timers import single_shot
from editor.ui.workspace import Workspace

_LINES_AT_ONCE = 1500  # Qt takes too long over a large file in one go.
_LARGE_MOD = 600  # Sections.
_PAUSE_MS = 300


class Excerpt(QObject):
    refused = Signal(str)
    headers_typed = Signal()

    def __init__(self, workspace: Workspace, editor: Editor) -> None:
        super().__init__(editor)
        self._workspace, self._editor = workspace, editor
        self.file = ""
        self.document = Document.parse(b"")  # With what has been typed, even if the mod does not have that yet.
        self.committing = False
        self._start = 0
        self._lines = [""]
        self._above: list[str] = []  # Lines that are still to be loaded.
        self._below: list[str] = []
        self._run, self._run_line, self._label = object(), -1, ""
        self._held_on: Document | None = None
        self._loader = single_shot(self, self.load_more)
        self._pause = single_shot(self, self.submit, _PAUSE_MS)
        editor.typed.connect(self._typed)
        editor.pausing.connect(self.submit)
        workspace.input_requested.connect(self.submit)

    @property
    def loading(self) -> bool:
        return bool(self._above or self._below)

    @property
    def is_current(self) -> bool:
        """Whether the editor shows the mod's file, apart from typing that is not committed yet."""
        return self._workspace.mod.documents.get(self.file) is (self._held_on or self.document)

    @property
    def section(self) -> str:
        """The name of the section that the caret is in."""
        return self.section_at(self._editor.line_number - 1)

    @property
    def span(self) -> range:
        """The lines of the file that the excerpt covers, counted from 0, whether or not they are loaded yet."""
        return range(self._start - len(self._above), self._start + len(self._lines) + len(self._below))

    def section_at(self, row: int) -> str:
        return self.document.blocks[place_of(self.document, row)].name or ""

    def section_rows(self, row: int) -> range | None:
        """The editor's rows from the header above one of them, down to the comments that head the next section."""
        place = place_of(self.document, self._start + row)
        header = self.document.first_line(place) - 1 - self._start
        if not place or header < 0:
            return None
        top, lines = section_lines(self.document, place)
        return range(header, top + len(lines) - self._start)

    def next_header(self, row: int) -> int:
        """The editor's first row from this one on that is a header, or else a number past its last."""
        starts = self.document.first_lines
        place = bisect_left(starts, self._start + row + 1, 1, len(starts) - 1)
        return starts[place] - 1 - self._start if place < len(starts) - 1 else len(self._lines)

    def select(self, anchor: Spot, caret: Spot) -> None:
        """Select text, which may not be loaded yet."""
        if self.loading and not 0 <= caret.row - self._start < len(self._lines):
            self._load(self.span.start, [*self._above, *self._lines, *self._below], caret.row + 1)
        self._editor.select(anchor, caret)

    def rewrite(self, label: str, command: Command) -> None:
        """Run a command on the selected lines, as an undo step of its own."""
        self.submit()
        editor, top, document = self._editor, self.span.start, self.document
        (start, end), rows = editor.selected_spots(), editor.selected_rows()
        shown_lines = [*self._above, *self._lines, *self._below]
        lines = with_last_line_ended(document, self.span.stop, shown_lines)
        # What follows the file's last line end is no line, and stays last.
        movable = lines[:-1] if self.span.stop == document.first_lines[-1] else lines
        chosen = range(rows.start - top, min(rows.stop - top, len(movable)))
        rewrite = command(movable, chosen) if chosen else None
        if rewrite is None or rewrite.lines == lines[rewrite.replaced.start : rewrite.replaced.stop]:
            return
        first, stop = rewrite.replaced.start, rewrite.replaced.stop
        rest = (lines if stop >= len(shown_lines) else shown_lines)[stop:]
        lines = [*lines[:first], *rewrite.lines, *rest] or [ending_at(document, top)]
        try:
            changed = with_lines(document, top, self.span.stop, lines)
            changed.require_limits(document, self.file)
        except Refusal as refusal:
            self.refused.emit(str(refusal))
            return
        is_backward = editor.textCursor().position() < editor.textCursor().anchor()
        lengths = [len(editor.line_at(spot.row)) for spot in (start, end)]
        self._display(top, lines, changed)
        spots = [
            _carried(spot, rewrite.shift, length - len(editor.line_at(spot.row + rewrite.shift)))
            for spot, length in zip((start, end), lengths, strict=True)
        ]
        self.select(*(spots[::-1] if is_backward else spots) if rewrite.lines else [Spot(start.row, 0)] * 2)
        self._held_on, self._run, self._run_line = document, object(), -1
        self._label = f"{label} in {self.section or self.file}"
        self.submit()

    def show(self, file: str, start: int, lines: list[str], number: int) -> None:
        """Show raw `lines`, the first of which is line `start` from 0, with the caret on line `number` from 1."""
        self._adopt(file)
        self._load(start, lines, number)

    def update(self, start: int, lines: list[str]) -> None:
        """Refresh the lines after an edit elsewhere, or an undo. The caret goes to what changed."""
        self._display(start, lines, self._workspace.mod.documents[self.file])
        self._adopt(self.file)

    def reload(self, start: int, lines: list[str]) -> None:
        """Refresh the lines after another program changed them. The caret stays on its line and column."""
        old, editor = [*self._above, *self._lines, *self._below], self._editor
        cursor = editor.textCursor()
        row, column = len(self._above) + cursor.blockNumber(), cursor.positionInBlock()
        moved = row + len(lines) - len(old) if row >= len(old) - common_ends(old, lines)[1] else row
        alike = [place for place, line in enumerate(lines) if line.rstrip("\r") == old[row].rstrip("\r")]
        row = min(alike, key=lambda place: abs(place - moved), default=min(moved, len(lines) - 1))
        self.update(start, lines)
        if not 0 <= row - len(self._above) < len(self._lines):
            self.show(self.file, start, lines, start + row + 1)
        block = editor.document().findBlockByNumber(row - len(self._above))
        cursor = editor.textCursor()
        cursor.setPosition(block.position() + min(column, block.length() - 1))
        editor.setTextCursor(cursor)

    def load_more(self) -> None:
        if self.loading and self._editor.isVisible():
            above, below = self._above[-_LINES_AT_ONCE:], self._below[:_LINES_AT_ONCE]
            del self._above[-_LINES_AT_ONCE:], self._below[:_LINES_AT_ONCE]
            self._start, self._lines = self._start - len(above), above + self._lines + below
            self._editor.add_lines(self._shown([*above, ""]), self._shown(["", *below]))
            self._loader.start()

    def submit(self) -> None:
        """Commit what has been typed."""
        if self._commit():
            self._follow(self._workspace.mod.documents[self.file])

    def _load(self, start: int, lines: list[str], number: int) -> None:
        middle = max(0, min(number - 1 - start, len(lines) - 1))
        first, stop = max(0, middle - _LINES_AT_ONCE // 2), middle + _LINES_AT_ONCE // 2
        self._above, self._lines, self._below = lines[:first], lines[first:stop], lines[stop:]
        self._start = start + first
        self._editor.show_text(self._shown(self._lines), self._start + 1, start + len(lines))
        self._editor.go_to_line(number)
        self._loader.start()

    def _display(self, start: int, lines: list[str], document: Document) -> None:
        """Show the lines of another version of the file, changing as little as possible in the editor."""
        editor, same_encoding = self._editor, document.encoding == self.document.encoding
        self.document, (head, tail) = document, common_ends(self._lines, lines)
        if self.loading or not same_encoding or max(len(lines), len(self._lines)) - head - tail > _LINES_AT_ONCE:
            self._load(start, lines, editor.line_number)
            return
        self._start, editor.gutter.first_number = start, start + 1
        if lines != self._lines:
            self._replace(lines, head, tail)
        editor.gutter.update()

    def _commit(self) -> bool:
        self._pause.stop()
        if self._held_on is None or not self.is_current:
            return False
        same_headers = self._held_on.places == self.document.places
        self._held_on, self.committing = None, True
        try:
            self._workspace.commit(self._label, self._workspace.mod.edited({self.file: self.document}), self._run)
            if not same_headers:
                self.headers_typed.emit()
        finally:
            self.committing = False
        return True

    def _adopt(self, file: str) -> None:
        self.file, self.document, self._held_on = file, self._workspace.mod.documents[file], None
        self._run_line = -1

    def _typed(self, first: int, count: int, typed: list[str], column: int) -> None:
        document, number, old = self.document, self._start + first, self._lines[first : first + count]
        ending = ending_at(document, number)
        try:
            new = retyped(document, old, typed, column, ending)
            with_lines(document, number, number + count, new).require_limits(document, self.file)
        except Refusal as refusal:
            cursor = self._editor.replace_lines(first, len(typed), self._shown(old))
            cursor.setPosition(self._editor.document().findBlockByNumber(first).position() + column)
            self._editor.setTextCursor(cursor)
            self.refused.emit(str(refusal))
            return
        if new == old:
            return
        if self._run_line not in range(number, number + count):  # Typing on another line is another undo step.
            self._commit()
            self._run, self._label = object(), f"Type in {self.section or self.file}"
        self._run_line = number + len(new) - 1
        self._held_on = self._workspace.mod.documents[self.file]
        if (ended := with_last_line_ended(document, number + count, new)) is not new:
            new = ended
            self._editor.add_lines("", "\n")
        self._lines[first : first + count] = new
        self.document = with_lines(document, number, number + count, new)
        if self._held_on.places != self.document.places or self._is_slow(new[-1]):  # A half-typed header can wait too.
            self._pause.start()
        else:
            self.submit()

    def _is_slow(self, line: str) -> bool:
        """Whether committing this line would make every view go through a large mod, and so should wait for a pause."""
        mod = self._workspace.mod
        large = sum(len(document.blocks) for document in mod.documents.values()) > _LARGE_MOD
        return large and (
            "=" not in line or mod.with_documents({self.file: self.document}).structure is not mod.structure
        )

    def _follow(self, committed: Document) -> None:
        """Show the committed text where it differs from what was typed, as after a new [Digest] or a vetoed edit."""
        if committed is self.document or committed.same_bytes(self.document):
            self.document = committed
            return
        lines, before = committed.text.split("\n"), self.document.text.count("\n") + 1
        start, stop = self.span.start, self.span.stop
        caret, run_line = self._editor.textCursor().position(), self._run_line
        self.update(start, lines[start : max(start + 1, stop + len(lines) - before)] or [""])
        cursor, self._run_line = self._editor.textCursor(), run_line
        cursor.setPosition(min(caret, self._editor.document().characterCount() - 1))
        self._editor.setTextCursor(cursor)

    def _replace(self, lines: list[str], head: int, tail: int) -> None:
        if head + tail == min(len(lines), len(self._lines)):  # Lines only came or went, so take a neighbour along.
            head, tail = (head - 1, tail) if head else (head, tail - 1)
        old, new = (self._shown(some[head : len(some) - tail]) for some in (self._lines, lines))
        cursor = self._editor.replace_lines(head, len(self._lines) - head - tail, new)
        self._lines = lines
        cursor.movePosition(cursor.MoveOperation.PreviousCharacter, n=min(common_ends(old, new)[1], 200))
        self._editor.setTextCursor(cursor)

    def _shown(self, lines: list[str]) -> str:
        return shown("\n".join(lines), self.document.encoding)


def _carried(spot: Spot, shift: int, lost: int) -> Spot:
    """Where a spot is once its line has moved down, and has lost characters at its start."""
    return Spot(spot.row + shift, spot.column and max(0, spot.column - lost))
