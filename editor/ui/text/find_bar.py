"""The Find box of the text view, with its three switches."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QToolButton, QWidget

from editor.errors import Refusal
from editor.ini.document import Document
from editor.text.patterns import LONGEST, Query, Search
from editor.ui.keyboard import LineEdit
from editor.ui.layouts import hbox
from editor.ui.tasks import wait_for
from editor.ui.text.editor import Editor, Spot
from editor.ui.text.excerpt import Excerpt

_SWITCHES = (("Aa", "Match case", "Alt+C"), ("W", "Whole word", "Alt+W"), (".*", "Regular expression", "Alt+R"))


class FindBar(QWidget):
    said = Signal(str)
    missed = Signal(str)  # The text that was not found.

    def __init__(self, editor: Editor, excerpt: Excerpt, view: QWidget) -> None:
        super().__init__()
        self._editor, self._excerpt = editor, excerpt
        self.box = LineEdit()
        self.box.setPlaceholderText("Find (Ctrl+F)")
        self.box.setClearButtonEnabled(True)
        self.box.setMaxLength(LONGEST)
        self.box.setAccessibleName("Find")
        self.box.textEdited.connect(lambda: self.find_next(again=False))
        self.box.returnPressed.connect(self.find_next)
        self.switches = [self._switch(*switch) for switch in _SWITCHES]
        hbox((self.box, 1), *self.switches, parent=self, margins=(0, 0, 0, 0), spacing=1)
        for keys, where, action in (
            ("F3", view, self.find_next),
            ("Shift+F3", view, partial(self.find_next, backward=True)),
            ("Shift+Return", self.box, partial(self.find_next, backward=True)),
            ("Escape", self.box, editor.setFocus),
        ):
            shortcut = QShortcut(QKeySequence(keys), where, context=Qt.ShortcutContext.WidgetWithChildrenShortcut)
            shortcut.activated.connect(action)

    def find_next(self, *, again: bool = True, backward: bool = False) -> None:
        """Search from the caret, and wrap around at the end."""
        excerpt, query = self._excerpt, Query(self.box.text(), *(switch.isChecked() for switch in self.switches))
        self.said.emit("")
        if not query.text:
            return
        start, end = self._editor.selected_spots()
        document = excerpt.document
        work = partial(_next_match, document, excerpt.span, query, (start, end if again else None), backward)
        try:
            found = wait_for(self, "Searching…", work)
        except Refusal as refusal:
            self.said.emit(str(refusal))
            return
        if found == ():
            self.missed.emit(query.text)
        elif found and excerpt.document is document:
            excerpt.select(*found)

    def _switch(self, caption: str, name: str, keys: str) -> QToolButton:
        button = QToolButton()
        button.setText(caption)
        button.setCheckable(True)
        button.setAutoRaise(True)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.setAccessibleName(name)
        button.setToolTip(f"{name} ({keys})")
        button.setShortcut(QKeySequence(keys))
        button.toggled.connect(lambda: self.find_next(again=False))
        return button


def _next_match(
    document: Document, span: range, query: Query, selected: tuple[Spot, Spot | None], backward: bool
) -> tuple[Spot, Spot] | tuple[()]:
    """The match after or before the selection. With no end to the selection, one at its start will do."""
    search, (start, end) = Search(query), selected
    ahead = range(span.start, start.row + 1) if backward else range(start.row, span.stop)
    for rows in (ahead, span):
        for line in search.lines(document, rows, backward=backward):
            for match in reversed(line.matches) if backward else line.matches:
                found = Spot(line.row, match.start()), Spot(line.row, match.end())
                if rows is span or (found[0] < start if backward else found[0] >= (end or start) and found != selected):
                    return found
    return ()
