"""The sentence under the chart: what happens now, and what happened with the saved values."""

import re

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFont, QResizeEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QFrame, QPlainTextEdit

from editor.parameters.physics import physics_words
from editor.ui.preview.controller import PreviewController
from editor.ui.preview.sweep import Sweep
from editor.ui.style import muted

LINES, MOST_LINES = 4, 9
MARGIN = 8
WORKING = "Working out the odds…"
_BEFORE_UNIT = re.compile(r"(?<=[0-9]) (?=s\b)")
_BETWEEN_SENTENCES = re.compile(r"(?<=\.) ")


class Outcome(QPlainTextEdit):
    """It grows to hold its text, but shrinks only for another subject, so the picture does not jump as one types."""

    def __init__(self, controller: PreviewController, sweep: Sweep) -> None:
        super().__init__()
        self._controller, self._sweep = controller, sweep
        self._shown: list[tuple[str, bool]] = []
        self.setAccessibleName("Outcome")
        self.setReadOnly(True)
        self.setUndoRedoEnabled(False)
        self.setTabChangesFocus(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(MARGIN)
        self._lines = 0
        self._set_lines(LINES)
        controller.subject_replaced.connect(lambda: self._set_lines(LINES))
        for signal in (controller.refreshed, controller.odds_arrived, sweep.changed):
            signal.connect(self._refresh)

    def _paragraphs(self) -> list[tuple[str, bool]]:
        """The paragraphs to show, each with whether it is drawn muted."""
        now, ghost, sweep = self._controller.now, self._controller.ghost, self._sweep
        if now is None:
            return []
        sentence = now.sentence
        note = sweep.note if sweep.wanted and sweep.values and sweep.note else ""
        before = _unshared(ghost.sentence, sentence) if ghost and sentence else ""
        asides = [now.odds.basis, "" if before else now.odds.remarks] if now.odds else []
        asides.append(physics_words(self._controller.workspace.mod.profile))
        paragraphs = [
            (note, False),
            (f"Now: {sentence}" if before else sentence, False),
            ("" if sentence else WORKING, True),
            (before and f"As saved: {before}", True),
            (" ".join(filter(None, asides)), True),
        ]
        return [paragraph for paragraph in paragraphs if paragraph[0]]

    def _refresh(self) -> None:
        if (paragraphs := self._paragraphs()) != self._shown:
            self._shown = paragraphs
            self._write()
        self._grow()

    def _grow(self) -> None:
        if self.isVisible():
            blocks = map(self.document().findBlockByNumber, range(self.blockCount()))
            height = sum(self.blockBoundingRect(block).height() for block in blocks)
            self._set_lines(max(self._lines, min(round(height / self.fontMetrics().lineSpacing()), MOST_LINES)))

    def _set_lines(self, lines: int) -> None:
        if lines != self._lines:
            self._lines = lines
            self.setFixedHeight(lines * (self.fontMetrics().lineSpacing() + 1) + 2 * MARGIN + 4)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._grow()

    def _write(self) -> None:
        plain, aside = QTextCharFormat(), QTextCharFormat()
        plain.setFontWeight(QFont.Weight.Medium)
        aside.setForeground(muted())
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.removeSelectedText()
        for number, (text, is_aside) in enumerate(self._shown):
            unbroken = _BEFORE_UNIT.sub("\N{NO-BREAK SPACE}", text)
            cursor.insertText("\n" * bool(number) + unbroken, aside if is_aside else plain)
        cursor.endEditBlock()
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self._write()


def _unshared(saved: str, now: str) -> str:
    """The sentences about the saved values that no longer hold."""
    held = _BETWEEN_SENTENCES.split(now)
    return " ".join(sentence for sentence in _BETWEEN_SENTENCES.split(saved) if sentence not in held)
