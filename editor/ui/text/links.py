"""Help on hover, and following a reference by Ctrl+click or F12."""

from html import escape

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent
from PySide6.QtWidgets import QToolTip

from editor.ini.lines import is_blank
from editor.mod.model import Mod
from editor.text.lines import shown
from editor.text.places import Place
from editor.text.words import Word, word_at
from editor.ui.style import muted_html, plain_tip
from editor.ui.text.editor import Editor, Spot
from editor.ui.text.excerpt import Excerpt
from editor.ui.workspace import Workspace

_LINES_QUOTED, _LONGEST_QUOTED = 10, 60


class Links(QObject):
    followed = Signal(object)  # A Word that leads somewhere.
    said = Signal(str)

    def __init__(self, workspace: Workspace, editor: Editor, excerpt: Excerpt) -> None:
        super().__init__(editor)
        self._workspace, self._editor, self._excerpt = workspace, editor, excerpt
        self._pressed = False  # Whether the button that followed a link is still down.
        editor.viewport().setMouseTracking(True)
        editor.viewport().installEventFilter(self)

    def follow(self) -> None:
        """Go to what the word at the caret names. On a key, that is the first thing that its value names."""
        self._excerpt.submit()
        spot = self._editor.selected_spots()[0]
        line = self._editor.line_at(spot.row).partition(";")[0]
        value = len(line) - len(line.partition("=")[2].lstrip())
        word = self._word(spot._replace(column=max(spot.column, value)) if "=" in line else spot)
        if word and word.place:
            self.followed.emit(word)
        else:
            self.said.emit(f"No file has a section [{word.title}]." if word and word.obj else "This names no section.")

    def explain(self) -> None:
        """Show the help for the word at the caret."""
        self._excerpt.submit()
        corner = self._editor.viewport().mapToGlobal(self._editor.cursorRect().bottomLeft())
        tip = self._tip(self._editor.selected_spots()[0]) or plain_tip("Ricochet knows nothing about this word.")
        QToolTip.showText(corner, tip, self._editor)

    def eventFilter(self, viewport: QObject, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            spot = self._editor.spot_at(event.pos())
            QToolTip.showText(event.globalPos(), self._tip(spot) if spot else "", self._editor)
            return True
        if event.type() == QEvent.Type.Leave:
            self._editor.underline(None)
        if not isinstance(event, QMouseEvent):
            return False
        held = event.modifiers() == Qt.KeyboardModifier.ControlModifier
        link = self._link_at(event.position().toPoint()) if held else None
        self._editor.underline(link)
        if link and event.type() == QEvent.Type.MouseButtonPress and event.button() == Qt.MouseButton.LeftButton:
            self._editor.underline(None)
            self._editor.setTextCursor(self._editor.cursorForPosition(event.position().toPoint()))
            self._pressed = True
            self.follow()
            return True
        if event.type() == QEvent.Type.MouseButtonRelease or not event.buttons():
            self._pressed = False
        return self._pressed  # A move with the button still down would select in the new text.

    def _link_at(self, point: QPoint) -> tuple[Spot, Spot] | None:
        if (spot := self._editor.spot_at(point)) and (word := self._word(spot)) and word.place:
            return Spot(spot.row, word.start), Spot(spot.row, word.end)
        return None

    def _word(self, spot: Spot) -> Word | None:
        excerpt, line = self._excerpt, self._editor.line_at(spot.row)
        return word_at(self._workspace.mod, excerpt.file, excerpt.section_at(spot.row), line, spot.column)

    def _tip(self, spot: Spot) -> str:
        problems = self._editor.gutter.problems.get(spot.row + 1, ())[:3]
        parts = [plain_tip(f"{problem.severity.capitalize()}: {problem.message}") for problem in problems]
        if word := self._word(spot):
            parts.append(f"<p><b>{escape(word.title)}</b><br>{plain_tip(word.about).removeprefix('<p>')}")
            if place := word.place:
                hint = muted_html(f"Ctrl+click or F12 goes there, in {place.file}.")
                parts.append(f"<pre>{escape(_quoted(self._workspace.mod, place))}</pre>{hint}")
        return "".join(parts)


def _quoted(mod: Mod, place: Place) -> str:
    """The first lines of a section or a file, cut short."""
    top, rows = place.lines(mod)
    rows = [row for row in rows[place.header_line(mod) - 1 - top :][:200] if not is_blank(row)]
    lines = [shown(row, mod.documents[place.file].encoding) for row in rows[:_LINES_QUOTED]]
    cut = [line[:_LONGEST_QUOTED] + "…" * (len(line) > _LONGEST_QUOTED) for line in lines]
    return "\n".join(cut + ["…"] * (len(rows) > _LINES_QUOTED))
