"""Lists of names as chips. Their line of text appears only while a name is added, or the list is edited as text."""

import re
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QMenu, QToolButton

from editor.mod.known_names import is_known_name
from editor.mod.model import GameObject
from editor.schema.keys import Key
from editor.schema.values import NO_TYPE
from editor.ui.form.chips import Chips
from editor.ui.form.choice_fields import SetField
from editor.ui.form.name_fields import NameListField
from editor.ui.form.sound_fields import SoundListField
from editor.ui.sound.buttons import audition
from editor.ui.style import plain_caption

_NARROWEST_LINE, _BUTTON = 150, 22


class ChipField(NameListField):
    reordered = Signal(str, list)  # For a list whose names have numbers in another key: its text, and the old places.

    def __init__(self) -> None:
        super().__init__()
        self._before: list[str] | None = None  # While a name is being added, the names that it follows.
        self.chips = Chips(self, lambda name: is_known_name(self.obj.mod, self.key, name), self._describe)
        self.chips.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.row.removeWidget(self.line)
        self.inputs.clear()
        self.add_input(self.chips)
        self.line.hide()
        self.line.raise_()
        self.line.installEventFilter(self)
        self.chips.addAction(self.button)
        self.chips.rearranged.connect(self._rearrange)
        self.chips.followed.connect(self._follow)
        self.chips.add_requested.connect(self._add)
        self.chips.text_requested.connect(self.edit_text)
        self.chips.pasted.connect(self._paste)

    def present(self, obj: GameObject, key: Key) -> None:
        is_other = not hasattr(self, "obj") or (self.obj.id, self.key) != (obj.id, key)
        super().present(obj, key)
        if self.line.isHidden():  # Another edit may have made a name known.
            self._show_chips()
        if is_other:
            self.chips.rewind()

    def name_inputs(self) -> None:
        super().name_inputs()
        self.line.setAccessibleName(self.key.name)

    def fill(self) -> None:
        super().fill()
        self._before = None
        if not self.line.isHidden():
            self.chips.show()
            if self.window().focusWidget() is self.line:
                self.chips.setFocus()
            self.line.hide()
        self._show_chips()

    def fit(self, width: int) -> None:
        self.chips.fit(width)
        self.input_rows = self.chips.rows

    @property
    def followed(self) -> GameObject | None:
        name = self._current
        return self._named(name) if name else super().followed

    def is_ready(self, text: str) -> bool:
        return self._before is None and super().is_ready(text)

    def completed(self, text: str) -> str:
        if self._before is None:
            return text
        added = [name for name in text.split(",") if name.strip()]
        return ",".join([*self._before, *added]) if added else self.written

    def offer(self, typed: str) -> None:
        """Submit the list. If another key holds a number for each name, added names get theirs too."""
        names, kept = typed.split(","), self._kept()
        is_longer = bool(typed) and names != kept and names[: len(kept)] == kept
        if is_longer and self._has_numbers and not self.chips.isHidden():
            self.reordered.emit(typed, list(range(len(self.chips.names) + len(names) - len(kept))))
        else:
            super().offer(typed)

    def pick(self) -> None:
        if self.line.isHidden():
            self._add("")
        else:
            super().pick()

    def edit_text(self, typed: str = "") -> None:
        """Show the whole list as text, or what was typed in its place. An empty list takes that as a new chip."""
        if typed and not self.chips.names:
            self._add(typed)
            return
        self._open_line(None)
        self.chips.hide()
        if typed:
            self.line.selectAll()
            self.line.insert(typed)

    def add_commands(self, menu: QMenu) -> None:
        chips = self.chips
        if name := self._current:
            menu.addAction(f"Remove {plain_caption(name)}\tDel", partial(chips.remove, chips.current))
            for caption, step in (("Move it earlier\tCtrl+Left", -1), ("Move it later\tCtrl+Right", 1)):
                action = menu.addAction(caption, partial(chips.move_current, chips.current + step))
                action.setEnabled(0 <= chips.current + step < len(chips.names))
        if self.line.isHidden():
            menu.addAction("Edit the list as text\tEnter", self.edit_text)
            menu.addSeparator()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if not self.line.isHidden():
            self._place_line()

    def eventFilter(self, line: QObject, event: QEvent) -> bool:
        """Escape gives up the name that is being added."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() == Qt.Key.Key_Escape:
            self.fill()
            return True
        return False

    @property
    def _current(self) -> str:
        chips = self.chips
        return chips.names[chips.current] if chips.current < len(chips.names) and self.line.isHidden() else ""

    @property
    def _has_numbers(self) -> bool:
        return self.key.name in self.obj.mod.profile.parallel_lists

    def _named(self, name: str) -> GameObject | None:
        return next(filter(None, (self.obj.mod.object(kind, name) for kind in self.key.targets)), None)

    def _describe(self, name: str) -> str:
        if not is_known_name(self.obj.mod, self.key, name):
            spaces = " The game takes the space as part of the name." if name != name.strip() else ""
            return f"The mod has no “{name}”.{spaces}"
        target = self._named(name)
        return f"{target.title or target.name}: double-click to go to it." if target else name

    def _show_chips(self) -> None:
        default = "" if self.written else self.line.placeholderText()
        # A placeholder may also be a word such as "unknown", which is no list.
        shown = self.items or (default.split(",") if default == ",".join(self.obj[self.key] or ()) else [])
        self.chips.placeholder = default or "none"
        self.chips.show_names([name for name in shown if name], is_default=not self.written)

    def _open_line(self, before: list[str] | None) -> None:
        self._before = before
        self._place_line()
        self.line.show()
        self.line.setFocus()
        self.line.end(False)

    def _place_line(self) -> None:
        box = self.rect()
        box.setHeight(min(box.height(), self.fontMetrics().height() + 8))
        if self._before is not None:
            button = self.chips.box(len(self.chips.names))
            box.moveTop(max(0, button.top() - 3))
            box.setLeft(max(0, min(button.left(), box.width() - _NARROWEST_LINE)))
        self.line.setGeometry(box)

    def _kept(self) -> list[str]:
        return [name for name in self.chips.names if name.strip().lower() not in NO_TYPE]

    def _add(self, typed: str) -> None:
        self.chips.go_to(len(self.chips.names))
        self.line.show_text("", "Add…")
        self._open_line(self._kept())
        if typed:
            self.line.insert(typed)
        else:
            self.pick()

    def _rearrange(self, order: list[int]) -> None:
        names = [self.chips.names[place] for place in order]
        if names and self._has_numbers:
            self.reordered.emit(",".join(names), order)
        else:
            self.choose_items(names)

    def _paste(self, text: str) -> None:
        """Add pasted names, which may stand on lines of their own, or come with their key and a comment."""
        values = [line.partition(";")[0].rpartition("=")[2] for line in text.splitlines()]
        names = [name.strip() for name in re.split(r"[,\t]", ",".join(values)) if name.strip()]
        if names:
            self.choose_items(names if self.chips.all_selected else [*self._kept(), *names])

    def _follow(self) -> None:
        self.follow_requested.emit()


class SetChipField(ChipField, SetField):
    def pick(self) -> None:
        self.settle()
        SetField.pick(self)

    def _add(self, typed: str) -> None:
        if typed:
            super()._add(typed)
        else:
            self.pick()


class SoundChipField(ChipField, SoundListField):
    """A double click plays a chip's sound."""

    def __init__(self) -> None:
        super().__init__()
        self.chips.addAction(self.play)
        self._play_button = QToolButton()
        self._play_button.setAutoRaise(True)
        self._play_button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._play_button.setFixedSize(_BUTTON, _BUTTON)
        self._play_button.setDefaultAction(self.play)
        self._play_button.setAccessibleName("Play")
        self.row.addWidget(self._play_button, 0, Qt.AlignmentFlag.AlignTop)
        self._play_button.stackUnder(self.line)  # The line has a play button of its own.

    def fit(self, width: int) -> None:
        self._play_button.setVisible(self.play.isVisible())
        super().fit(width - (_BUTTON + self.row.spacing()) * self.play.isVisible())

    def _follow(self) -> None:
        audition(self.obj.mod, self._current.strip(), self.chips)
