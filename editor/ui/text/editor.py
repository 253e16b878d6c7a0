"""The editing widget. It colours only the lines in view."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from PySide6.QtCore import QEvent, QMimeData, QPoint, QRect, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QFontDatabase,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextBlock,
    QTextCursor,
    QTextFormat,
)
from PySide6.QtWidgets import QMenu, QPlainTextEdit, QTextEdit

from editor.ui.style import is_dark, muted
from editor.ui.text import folding
from editor.ui.text.completer import Completer, Suggest
from editor.ui.text.gutter import Gutter
from editor.ui.text.highlighting import formats_of, qt_length
from editor.wording import counted

_KEYS = QKeySequence.StandardKey
_COMMAND = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
_UNCOLOURED = -1


class Spot(NamedTuple):
    """A place in the file, counted from 0 in lines and in characters."""

    row: int
    column: int


class Editor(QPlainTextEdit):
    typed = Signal(int, int, list, int)  # The first line, the count of old lines, the new lines, the column.
    pausing = Signal()  # The focus is leaving, or a command may follow.
    text_shown = Signal()  # All of the text was replaced.
    menu_opening = Signal(QMenu)  # More commands can be added to the context menu.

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
        self.completer = Completer(self, suggest)
        self.gutter = Gutter(self, self.lines_in_view)
        self._link: tuple[Spot, Spot] | None = None
        self._quiet = False
        self._line_count = 1
        self._change: tuple[int, int] | None = None
        self.document().contentsChange.connect(self._note_change)
        self.document().contentsChanged.connect(self._report_change)
        self.updateRequest.connect(self._update_gutter)
        self.cursorPositionChanged.connect(self._show_caret)

    @property
    def line_number(self) -> int:
        return self.gutter.first_number + self.textCursor().blockNumber()

    def show_text(self, text: str, first_number: int, last_number: int) -> None:
        self.gutter.first_number = first_number
        with self.quietly():
            self.setPlainText(text)
        self.setViewportMargins(self.gutter.width_for(last_number), 0, 0, 0)
        self._place_gutter()
        self._mark_current_line()
        self.text_shown.emit()

    def replace_lines(self, first: int, count: int, text: str) -> QTextCursor:
        """Change at least one line, without reporting it as typed. The cursor that is returned ends the new text."""
        self.unfold(first, first + count - 1)
        cursor = QTextCursor(self.document().findBlockByNumber(first))
        last = self.document().findBlockByNumber(first + count - 1)
        cursor.setPosition(last.position() + last.length() - 1, QTextCursor.MoveMode.KeepAnchor)
        with self.quietly():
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
        self.gutter.first_number -= added
        with self.quietly():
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
        index = max(0, min(number - self.gutter.first_number, self.blockCount() - 1))
        self.setTextCursor(QTextCursor(self.document().findBlockByNumber(index)))
        self.centerCursor()

    def lines_in_view(self) -> Iterator[tuple[QTextBlock, QRect]]:
        block = self.firstVisibleBlock()
        box = self.blockBoundingGeometry(block).translated(self.contentOffset())
        while block.isValid() and box.top() <= self.viewport().height():
            box.setHeight(self.blockBoundingRect(block).height())
            yield block, box.toRect()
            box.moveTop(box.bottom())
            block = folding.next_shown(block)

    def line_at(self, row: int) -> str:
        return self._block_at(row).text()

    def spot_at(self, point: QPoint) -> Spot | None:
        """The place under a point of the viewport, unless that is beyond the text."""
        cursor = self.cursorForPosition(point)
        reach = self.fontMetrics().averageCharWidth()
        return (
            self._spot(cursor.position())
            if self.cursorRect(cursor).adjusted(-reach, 0, reach, 0).contains(point)
            else None
        )

    def selected_spots(self) -> tuple[Spot, Spot]:
        cursor = self.textCursor()
        return self._spot(cursor.selectionStart()), self._spot(cursor.selectionEnd())

    def selected_rows(self) -> range:
        """The lines of the file that the selection touches. One that it only reaches the start of does not count."""
        start, end = self.selected_spots()
        return range(start.row, end.row + (end.column > 0 or end.row == start.row))

    def select(self, anchor: Spot, caret: Spot) -> None:
        self.setTextCursor(self._cursor(anchor, caret))

    def underline(self, link: tuple[Spot, Spot] | None) -> None:
        if link != self._link:
            self._link = link
            self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if link else Qt.CursorShape.IBeamCursor)
            self._mark_current_line()

    def unfold(self, first: int, last: int) -> None:
        with self.quietly():
            folding.unfold(self, first, last)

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
        self.pausing.emit()
        clicked, cursor = self.cursorForPosition(event.pos()), self.textCursor()
        is_outside = not cursor.selectionStart() <= clicked.position() <= cursor.selectionEnd()
        if event.reason() == QContextMenuEvent.Reason.Mouse and is_outside:
            self.setTextCursor(clicked)
        menu = self.createStandardContextMenu()
        for action in menu.actions():
            action.setVisible(action.objectName() not in ("edit-undo", "edit-redo"))
        self.menu_opening.emit(menu)
        menu.exec(event.globalPos())
        menu.deleteLater()

    def createMimeDataFromSelection(self) -> QMimeData:
        """Copy the text exactly, since Qt would turn no-break spaces into spaces."""
        data = QMimeData()
        data.setText(self.textCursor().selectedText().replace("\u2029", "\n"))
        return data

    def paintEvent(self, event: QPaintEvent) -> None:
        dark = is_dark()
        for block in [block for block, _ in self.lines_in_view() if block.userState() != dark]:
            with self.quietly():
                block.setUserState(dark)
                block.layout().setFormats(formats_of(block.text(), dark))
                self.document().markContentsDirty(block.position(), block.length())
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            painter.setPen(muted())
            for block, box in self.lines_in_view():
                if folding.is_folded(block):
                    hidden = folding.next_shown(block).blockNumber() - block.blockNumber() - 1
                    box.setLeft(box.left() + int(block.layout().lineAt(0).naturalTextRect().right()))
                    painter.drawText(box, Qt.TextFlag.TextDontClip, f"  … {counted(hidden, 'line')}")

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place_gutter()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self._mark_current_line()

    @contextmanager
    def quietly(self) -> Iterator[None]:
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
        self.unfold(first.blockNumber(), first.blockNumber() + len(lines) - 1)
        self.typed.emit(first.blockNumber(), replaced, lines, position - first.position())

    def _place_gutter(self) -> None:
        box = self.contentsRect()
        self.gutter.setGeometry(box.left(), box.top(), self.viewportMargins().left(), self.viewport().height())

    def _update_gutter(self, area: QRect, scrolled: int) -> None:
        self.gutter.update(self.gutter.rect() if scrolled else QRect(0, area.y(), self.gutter.width(), area.height()))

    def _block_at(self, row: int) -> QTextBlock:
        index = row + 1 - self.gutter.first_number
        return self.document().findBlockByNumber(max(0, min(index, self.blockCount() - 1)))

    def _spot(self, position: int) -> Spot:
        block = self.document().findBlock(position)
        before = block.text().encode("utf-16-le", "surrogatepass")[: 2 * (position - block.position())]
        return Spot(self.gutter.first_number - 1 + block.blockNumber(), len(before.decode("utf-16-le", "replace")))

    def _cursor(self, anchor: Spot, caret: Spot) -> QTextCursor:
        cursor = QTextCursor(self.document())
        for spot, mode in ((anchor, QTextCursor.MoveMode.MoveAnchor), (caret, QTextCursor.MoveMode.KeepAnchor)):
            block = self._block_at(spot.row)
            cursor.setPosition(block.position() + qt_length(block.text()[: spot.column]), mode)
        return cursor

    def _show_caret(self) -> None:
        if not (block := self.textCursor().block()).isVisible() and self._change is None:
            self.unfold(block.blockNumber(), block.blockNumber())
            self.ensureCursorVisible()
        self._mark_current_line()

    def _mark_current_line(self) -> None:
        colour = self.palette().highlight().color()
        colour.setAlpha(30)
        line: Any = QTextEdit.ExtraSelection()  # PySide's stubs lack its fields.
        line.format.setBackground(colour)
        line.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
        cursor = self.textCursor()
        cursor.clearSelection()
        line.cursor = cursor
        link: Any = QTextEdit.ExtraSelection()
        if self._link:
            link.cursor = self._cursor(*self._link)
            link.format.setForeground(self.palette().link())
            link.format.setFontUnderline(True)
        self.setExtraSelections([line, link] if self._link else [line])
