"""The text view's commands on lines and folds, as actions with their shortcuts."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction

from editor.text import line_commands
from editor.ui.actions import add_local_command
from editor.ui.text import folding
from editor.ui.text.editor import Editor
from editor.ui.text.excerpt import Excerpt
from editor.ui.timers import single_shot

_LINES_AT_ONCE = 1000
_Command = tuple[str, Callable[[], None], *tuple[str, ...]]  # A caption, what it does and its shortcuts.


class Commands(QObject):
    def __init__(self, editor: Editor, excerpt: Excerpt, explain: Callable[[], None]) -> None:
        super().__init__(editor)
        self._editor, self._excerpt = editor, excerpt
        self._steps: Iterator[None] = iter(())  # What is left of folding or unfolding a whole file.
        self._timer = single_shot(self, self._go_on)
        self.actions: list[QAction] = []  # For a menu, with separators.

        def on_lines(caption: str, command: line_commands.Command, *keys: str) -> _Command:
            return caption, partial(excerpt.rewrite, caption.replace("&", ""), command), *keys

        self._add_group(
            on_lines("Toggle co&mment", line_commands.toggle_comment, "Ctrl+/"),
            on_lines("Move lines &up", line_commands.move_up, "Alt+Up", "Ctrl+Shift+Up"),
            on_lines("Move lines do&wn", line_commands.move_down, "Alt+Down", "Ctrl+Shift+Down"),
            on_lines("Dupl&icate lines", line_commands.copy_down, "Shift+Alt+Down"),
            on_lines("Duplicate lines a&bove", line_commands.copy_up, "Shift+Alt+Up"),
            on_lines("Delete &lines", line_commands.delete, "Ctrl+Shift+L"),
        )
        self._add_group(
            ("&Fold the section", lambda: self._fold(editor.textCursor().blockNumber()), "Ctrl+Shift+["),
            ("U&nfold the section", lambda: self._unfold(editor.textCursor().blockNumber()), "Ctrl+Shift+]"),
            ("Fold all", partial(self._start, self._fold), "Alt+0"),
            ("Unfold all", partial(self._start, self._unfold), "Alt+Shift+0"),
        )
        self._add_group(("&Help for this word", explain, "Ctrl+I"))
        self.set_enabled(False)
        editor.gutter.fold_clicked.connect(self._toggle_fold)
        editor.text_shown.connect(self._timer.stop)

    @property
    def busy(self) -> bool:
        return self._timer.isActive()

    def set_enabled(self, enabled: bool) -> None:
        for action in self.actions:
            action.setEnabled(enabled)

    def _add_group(self, *commands: _Command) -> None:
        """Add a separator, and actions whose keys work while the text has the focus."""
        self.actions.append(separator := QAction(self))
        separator.setSeparator(True)
        for caption, run, *keys in commands:
            self.actions.append(action := add_local_command(self._editor, caption, run, *keys))
            action.setShortcutVisibleInContextMenu(True)

    def _toggle_fold(self, row: int) -> None:
        is_folded = folding.is_folded(self._editor.document().findBlockByNumber(row))
        (self._unfold if is_folded else self._fold)(row)

    def _fold(self, row: int) -> None:
        if rows := self._excerpt.section_rows(row):
            with self._editor.quietly():
                folding.fold(self._editor, rows)

    def _unfold(self, row: int) -> None:
        self._editor.unfold(row, row)

    def _start(self, change: Callable[[int], None]) -> None:
        self._steps = self._for_every_section(change)
        self._go_on()

    def _go_on(self) -> None:
        for _ in self._steps:
            self._timer.start()
            break

    def _for_every_section(self, change: Callable[[int], None]) -> Iterator[None]:
        while self._excerpt.loading and self._editor.isVisible():
            yield
        row = pause_at = 0
        while (row := self._excerpt.next_header(row)) < self._editor.blockCount():
            change(row)
            if (row := row + 1) > pause_at + _LINES_AT_ONCE:
                pause_at = row
                yield
        self._editor.centerCursor()
