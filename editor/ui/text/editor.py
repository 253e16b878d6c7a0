"""The editing widget: line numbers, problem marks, and colours for the lines in view only."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from PySide6.QtCore import QEvent, QMimeData, QRect, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QFontDatabase,
    QHelpEvent,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextBlock,
    QTextCursor,
    QTextFormat,
)
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QToolTip, QWidget

from editor.checks.problem import Problem
from editor.ui.style import is_dark, muted, plain_tip, severity_icon
from editor.ui.text.completer import Completer, Suggest
from editor.ui.text.highlighting import formats_of

_KEYS = QKeySequence.StandardKey
_COMMAND = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
_UNCOLOURED = -1


class Editor(QPlainTextEdit):
    typed = Signal(int, int, list, int)  # The first line, the count of old lines, the new lines, the column.
    pausing = Signal()  # The focus is leaving, or a command may follow.

    def __init__(self, suggest: Suggest) -> None:
        super().__init__()
        self.setAccessibleName("Text")
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        font.setFamilies(["Consolas", "DejaVu Sans Mono", font.family()])
        font.setPointSizeF(self.font().pointSizeF())
        self.setFont(font)
        self.setTabStopDistance(8 * self.fontMetrics().horizontalAdvance(" "))
        self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.setTabChangesFocus(True)
        self.setUndoRedoEnabled(False)  # The window has the one history.
        self.first_number = 1
        self.problems: Mapping[int, Sequence[Problem]] = {}
        self.completer = Completer(self, suggest)
        self.gutter = _Gutter(self)
        self._quiet = False
        self._line_count = 1
        self._change: tuple[int, int] | None = None
        self.document().contentsChange.connect(self._note_change)
        self.document().contentsChanged.connect(self._report_change)
        self.updateRequest.connect(self._update_gutter)
        self.cursorPositionChanged.connect(self._mark_current_line)

    @property
    def line_number(self) -> int:
        return self.first_number + self.textCursor().blockNumber()

    def show_text(self, text: str, first_number: int, last_number: int) -> None:
        self.first_number = first_number
        with self._quietly():
            self.setPlainText(text)
        width = self.fontMetrics().horizontalAdvance("0" * (len(str(last_number)) + 2)) + self.fontMetrics().height()
        self.setViewportMargins(width, 0, 0, 0)
        self._place_gutter()
        self._mark_current_line()

    def replace_lines(self, first: int, count: int, text: str) -> QTextCursor:
        """Change at least one line, without reporting it as typed. The cursor that is returned ends the new text."""
        cursor = QTextCursor(self.document().findBlockByNumber(first))
        last = self.document().findBlockByNumber(first + count - 1)
        cursor.setPosition(last.position() + last.length() - 1, QTextCursor.MoveMode.KeepAnchor)
        with self._quietly():
            cursor.insertText(text)
        self.document().findBlockByNumber(first).setUserState(_UNCOLOURED)
        cursor.block().setUserState(_UNCOLOURED)
        return cursor

    def add_lines(self, above: str, below: str) -> None:
        """Add lines above and below, each with its line break. The caret and the view stay on their lines."""
        caret, top, added = self.textCursor(), self.verticalScrollBar().value(), above.count("\n")
        anchor, position, size = caret.anchor(), caret.position(), self.document().characterCount()
        sideways = self.horizontalScrollBar().value()
        cursor = QTextCursor(self.document())
        self.first_number -= added
        with self._quietly():
            cursor.insertText(above)
            shift = self.document().characterCount() - size
            self.document().firstBlock().setUserState(_UNCOLOURED)
            cursor.movePosition(QTextCursor.MoveOperation.End)
            cursor.insertText(below)
        caret.setPosition(anchor + shift)
        caret.setPosition(position + shift, QTextCursor.MoveMode.KeepAnchor)
        self.setTextCursor(caret)
        self.verticalScrollBar().setValue(top + added)
        self.horizontalScrollBar().setValue(sideways)

    def go_to_line(self, number: int) -> None:
        index = max(0, min(number - self.first_number, self.blockCount() - 1))
        self.setTextCursor(QTextCursor(self.document().findBlockByNumber(index)))
        self.centerCursor()

    def lines_in_view(self) -> Iterator[tuple[QTextBlock, QRect]]:
        block = self.firstVisibleBlock()
        box = self.blockBoundingGeometry(block).translated(self.contentOffset())
        while block.isValid() and box.top() <= self.viewport().height():
            box.setHeight(self.blockBoundingRect(block).height())
            yield block, box.toRect()
            box.moveTop(box.bottom())
            block = block.next()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            if event.modifiers() & _COMMAND or Qt.Key.Key_F1 <= event.key() <= Qt.Key.Key_F12:
                self.pausing.emit()
            if event.matches(_KEYS.Undo) or event.matches(_KEYS.Redo):
                self.completer.list.hide()
                event.ignore()
                return True
        return super().event(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab leaves the text, unless it has a completion to take."""
        return not self.completer.list.isVisible() and super().focusNextPrevChild(forward)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.completer.takes(event):
            event.accept()
        elif event.matches(_KEYS.InsertLineSeparator):
            self.insertPlainText("\n")
        else:
            was_open, before = self.completer.list.isVisible(), self.textCursor().position()
            super().keyPressEvent(event)
            writes = event.text().isprintable() and event.text() and not event.modifiers() & _COMMAND
            if (writes and not self.isReadOnly()) or (was_open and event.key() == Qt.Key.Key_Backspace):
                self.completer.offer()
            elif self.textCursor().position() != before:
                self.completer.list.hide()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if not self.completer.list.isVisible():
            self.pausing.emit()
        super().focusOutEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = self.createStandardContextMenu()
        for action in menu.actions():
            action.setVisible(action.objectName() not in ("edit-undo", "edit-redo"))
        menu.exec(event.globalPos())
        menu.deleteLater()

    def createMimeDataFromSelection(self) -> QMimeData:
        """Qt's own plain text would turn no-break spaces into spaces."""
        data = QMimeData()
        data.setText(self.textCursor().selectedText().replace("\u2029", "\n"))
        return data

    def paintEvent(self, event: QPaintEvent) -> None:
        dark = is_dark()
        for block in [block for block, _ in self.lines_in_view() if block.userState() != dark]:
            with self._quietly():
                block.setUserState(dark)
                block.layout().setFormats(formats_of(block.text(), dark))
                self.document().markContentsDirty(block.position(), block.length())
        super().paintEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place_gutter()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self._mark_current_line()

    @contextmanager
    def _quietly(self) -> Iterator[None]:
        was_quiet, self._quiet = self._quiet, True
        yield
        self._quiet, self._line_count = was_quiet, self.blockCount()

    def _note_change(self, position: int, removed: int, added: int) -> None:
        self._change = None if self._quiet else (position, added)

    def _report_change(self) -> None:
        """Emit `typed`. This waits for `contentsChanged`, since a refusal may not change the text any earlier."""
        if self._change is None:
            return
        (position, added), self._change = self._change, None
        document, lines = self.document(), []
        first = block = document.findBlock(position)
        while block.isValid() and block.position() <= position + added:
            block.setUserState(_UNCOLOURED)
            lines.append(block.text())
            block = block.next()
        replaced, self._line_count = len(lines) + self._line_count - self.blockCount(), self.blockCount()
        self.typed.emit(first.blockNumber(), replaced, lines, position - first.position())

    def _place_gutter(self) -> None:
        box = self.contentsRect()
        self.gutter.setGeometry(box.left(), box.top(), self.viewportMargins().left(), self.viewport().height())

    def _update_gutter(self, area: QRect, scrolled: int) -> None:
        self.gutter.update(self.gutter.rect() if scrolled else QRect(0, area.y(), self.gutter.width(), area.height()))

    def _mark_current_line(self) -> None:
        colour = self.palette().highlight().color()
        colour.setAlpha(30)
        line: Any = QTextEdit.ExtraSelection()  # PySide's stubs lack its fields.
        line.format.setBackground(colour)
        line.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
        cursor = self.textCursor()
        cursor.clearSelection()
        line.cursor = cursor
        self.setExtraSelections([line])


class _Gutter(QWidget):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self._editor = editor

    def paintEvent(self, event: QPaintEvent) -> None:
        editor, size = self._editor, self.fontMetrics().height()
        right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignTop
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), self.palette().window())
            painter.setPen(muted())
            for block, box in editor.lines_in_view():
                if box.top() > event.rect().bottom():
                    break
                if box.bottom() >= event.rect().top():
                    number = editor.first_number + block.blockNumber()
                    painter.drawText(QRect(0, box.top(), self.width() - 6, size), right, str(number))
                    for problem in editor.problems.get(number, ())[:1]:
                        severity_icon(problem.severity).paint(painter, QRect(2, box.top() + 1, size - 2, size - 2))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            number = self._editor.first_number + self._editor.cursorForPosition(event.pos()).blockNumber()
            messages = "\n".join(problem.message for problem in self._editor.problems.get(number, ()))
            QToolTip.showText(event.globalPos(), plain_tip(messages), self)
            return True
        return super().event(event)
