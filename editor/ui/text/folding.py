"""Hides lines under a header. A folded line is shown again when the caret or an edit reaches it."""

from PySide6.QtGui import QTextBlock, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit


def is_folded(block: QTextBlock) -> bool:
    """Whether hidden lines follow this one."""
    following = block.next()
    return following.isValid() and not following.isVisible()


def next_shown(block: QTextBlock) -> QTextBlock:
    """The next line that is not hidden, found without going through those that are."""
    return block.document().findBlockByLineNumber(block.firstLineNumber() + 1) if is_folded(block) else block.next()


def fold(editor: QPlainTextEdit, rows: range) -> None:
    """Hide the lines under the first of `rows`. The last line of all stays, as text is added behind it."""
    header = editor.document().findBlockByNumber(rows.start)
    if editor.textCursor().blockNumber() in rows[1:]:
        editor.setTextCursor(QTextCursor(header))
    block = header
    for _ in range(rows.start + 1, min(rows.stop, editor.blockCount() - 1)):
        block = block.next()
        block.setVisible(False)
    _lay_out(editor, header, block)


def unfold(editor: QPlainTextEdit, first: int, last: int) -> None:
    """Show these lines, the rest of the fold that the first is in, and the fold that follows the last."""
    document = editor.document()
    if document.lineCount() == document.blockCount():  # Nothing is hidden.
        return
    top = document.findBlockByNumber(first)
    while top.isValid() and not top.isVisible():
        top = top.previous()
    block, number = top, top.blockNumber()
    while block.next().isValid() and (number < last or is_folded(block)):
        block, number = block.next(), number + 1
        block.setVisible(True)
    _lay_out(editor, top, block)


def _lay_out(editor: QPlainTextEdit, first: QTextBlock, last: QTextBlock) -> None:
    if first != last:
        editor.document().markContentsDirty(first.position(), last.position() + last.length() - first.position())
        editor.viewport().update()
