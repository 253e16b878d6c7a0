"""The sentence under the chart: what happens now, and what happened with the saved values."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFont, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QFrame, QPlainTextEdit

from editor.ui.preview.study import Study
from editor.ui.preview.sweep import Sweep
from editor.ui.preview.theme import Theme

LINES = 5
WORKING = "Working out the odds…"


class Outcome(QPlainTextEdit):
    """Of a fixed height, so that the picture does not jump with the length of a sentence."""

    def __init__(self, study: Study, sweep: Sweep) -> None:
        super().__init__()
        self._study, self._sweep = study, sweep
        self._shown: list[tuple[str, bool]] = []
        self.setAccessibleName("Outcome")
        self.setReadOnly(True)
        self.setUndoRedoEnabled(False)
        self.setTabChangesFocus(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFixedHeight(LINES * self.fontMetrics().lineSpacing() + 12)
        for signal in (study.refreshed, study.odds_arrived, sweep.changed):
            signal.connect(self._refresh)

    def _paragraphs(self) -> list[tuple[str, bool]]:
        """Each with whether it is an aside."""
        now, ghost, sweep = self._study.now, self._study.ghost, self._sweep
        if now is None:
            return []
        sentence = now.sentence
        note = sweep.note if sweep.wanted and sweep.values and sweep.note else ""
        before = ghost.sentence if ghost and ghost.sentence != sentence else ""
        paragraphs = [
            (note, False),
            (f"Now: {sentence}" if before and sentence else sentence, False),
            ("" if sentence else WORKING, True),
            (before and f"As saved: {before}", True),
            (f"{now.odds.basis} {'' if before else now.odds.remarks}".strip() if now.odds else "", True),
        ]
        return [paragraph for paragraph in paragraphs if paragraph[0]]

    def _refresh(self) -> None:
        if (paragraphs := self._paragraphs()) != self._shown:
            self._shown = paragraphs
            self._write()

    def _write(self) -> None:
        plain, aside = QTextCharFormat(), QTextCharFormat()
        plain.setFontWeight(QFont.Weight.Medium)
        aside.setForeground(Theme(self.palette()).colour("muted"))
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.removeSelectedText()
        for number, (text, is_aside) in enumerate(self._shown):
            cursor.insertText("\n" * bool(number) + text, aside if is_aside else plain)
        cursor.endEditBlock()
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self._write()
