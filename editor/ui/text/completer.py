"""The list of completions under the caret. Tab takes the first; Enter takes one only once it has been picked."""

from collections.abc import Callable

from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QCompleter, QListView, QPlainTextEdit

from editor.ui.text.highlighting import qt_length

_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
Suggest = Callable[[str], tuple[str, list[str]]]


class Completer(QCompleter):
    def __init__(self, editor: QPlainTextEdit, suggest: Suggest) -> None:
        super().__init__(editor)
        self._editor, self._suggest = editor, suggest
        self._start = ""
        self.words = QStringListModel(self)
        self.list = QListView()
        self.list.setUniformItemSizes(True)
        self.setModel(self.words)
        self.setPopup(self.list)
        self.setWidget(editor)
        self.list.setFont(editor.font())
        self.activated[str].connect(self._insert)  # type: ignore[index]

    def takes(self, event: QKeyEvent) -> bool:
        """Handle a key that is meant for the list, and return whether it was."""
        if event.key() == Qt.Key.Key_Space and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.offer(asked=True)
            return True
        if not self.list.isVisible() or event.key() not in (*_ENTER, Qt.Key.Key_Tab, Qt.Key.Key_Escape):
            return False
        row = self.list.currentIndex().row()
        self.list.hide()
        if event.key() == Qt.Key.Key_Tab or (event.key() in _ENTER and row >= 0):
            self._insert(self.words.stringList()[max(row, 0)])
            return True
        return event.key() == Qt.Key.Key_Escape

    def offer(self, *, asked: bool = False) -> None:
        cursor = self._editor.textCursor()
        cursor.clearSelection()
        cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock, QTextCursor.MoveMode.KeepAnchor)
        typed = cursor.selectedText()
        self._start, words = self._suggest(typed)
        if not words or not (asked or self._start or typed.endswith("=")) or words == [self._start]:
            self.list.hide()
            return
        self.words.setStringList(words)
        box = self._editor.cursorRect().translated(self._editor.viewport().pos())
        box.translate(-self._editor.fontMetrics().horizontalAdvance(self._start), 0)
        box.setWidth(self._editor.fontMetrics().horizontalAdvance(max(words, key=len)) + 40)
        self.complete(box)

    def _insert(self, word: str) -> None:
        cursor = self._editor.textCursor()
        rest = cursor.block().text()[cursor.positionInBlock() :]
        cursor.setPosition(cursor.position() - qt_length(self._start), QTextCursor.MoveMode.KeepAnchor)
        cursor.insertText(word.removesuffix("=") if rest.lstrip().startswith("=") else word)
        if word.endswith("=") and not rest:
            self.offer()
