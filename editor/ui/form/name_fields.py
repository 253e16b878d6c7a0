"""Fields that name other things, with completion: one reference, or an ordered list of them."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QModelIndex, QStringListModel, Qt, QTimer
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QAbstractItemView, QCompleter, QLineEdit

from editor.mod.model import GameObject
from editor.mod.strings import shown_title
from editor.schema.keys import Key, ValueType
from editor.schema.kinds import Kind
from editor.schema.values import NO_TYPE
from editor.ui.form.field import TextField
from editor.ui.icons import stroke_icon
from editor.ui.timers import single_shot

if TYPE_CHECKING:
    from editor.ui.art.thumbnail import AnimationThumbnail

_BEFORE_TITLE = "   ·   "
_EMPTY_LIST = ","
_AFTER_THE_PAINT_MS = 100  # The form should not wait for the code that reads pictures.
_MOST_ROWS, _ROW_SPACING = 14, 2
_WIDEST_LIST, _BESIDE_A_NAME = 420, 56  # The room beside a name is for the scroll bar and a play button.


def add_choose_button(line: QLineEdit) -> QAction:
    button = QAction(stroke_icon("down"), "Choose (Alt+Down)", line)
    button.setShortcuts([QKeySequence("Alt+Down"), QKeySequence("F4")])
    button.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
    line.addAction(button, QLineEdit.ActionPosition.TrailingPosition)
    return button


class PickingField(TextField):
    """A name is written as soon as it is one that exists, so that half a name never makes a new type."""

    takes_a_list = False

    def __init__(self) -> None:
        super().__init__()
        self._completer: QCompleter | None = None
        self._choices: tuple[object, set[str]] = (None, set())
        self._captions: list[str] = []
        self.button = add_choose_button(self.line)
        self.button.triggered.connect(self._pressed)
        self.line.textEdited.connect(self._suggest)

    def choices(self) -> dict[str, str]:
        """The title of each name that can be typed."""
        mod, key = self.obj.mod, self.key
        if key.type is ValueType.IMAGE or key.of == "colour":
            return dict.fromkeys(mod.colours if key.of else sorted(mod.art.names, key=str.lower), "")
        objects = [obj for kind in key.targets for obj in (*mod.objects(kind), *mod.strays(kind))]
        usable = [obj for obj in objects if obj.has_section or obj.record.listed]
        groups = dict.fromkeys(key.choices.words, "any of the group")
        return groups | {obj.name: shown_title(obj) for obj in sorted(usable, key=lambda obj: obj.name.lower())}

    @property
    def items(self) -> list[str]:
        return [item for item in self.written.split(",") if item]

    def choose_items(self, items: list[str]) -> None:
        """Write a list. An empty one still needs a line if another list would show without it."""
        lines, section = self.obj.setting(self.key).lines, self.obj.section_name(self.key.home)
        overrides = len(lines) > 1 or self.obj.default(self.key) or any(line.section != section for line in lines)
        self.choose(",".join(items) or (_EMPTY_LIST if overrides else ""))

    @property
    def default(self) -> str:
        return super().default or "none"

    def is_ready(self, text: str) -> bool:
        known = self._known()
        return all(name.strip().lower() in known for name in (text.split(",") if self.takes_a_list else [text]))

    def pick(self) -> None:
        self._complete("")

    def take_completion(self, text: str) -> None:
        self.offer(self.completed(text))
        self.finished.emit()
        self.fill()

    def highlighted(self, name: str) -> None:
        """Called when the user highlights a name among the choices."""

    def prepare_list(self, view: QAbstractItemView) -> None:
        """Called once for each list that shows the choices."""

    def _pressed(self) -> None:
        if not self.line.hasFocus():
            self.setFocus()
        self.pick()

    def _known(self) -> set[str]:
        """The valid names in lower case. They are cached until the user leaves the field."""
        if self._completer is None:
            self._completer = QCompleter(self)
            self._completer.setWidget(self.line)
            self._completer.setFilterMode(Qt.MatchFlag.MatchContains)
            self._completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
            self._completer.setMaxVisibleItems(_MOST_ROWS)
            self._completer.setWrapAround(False)  # Else Down on the last name leaves the half that was typed.
            self._completer.popup().setProperty("spacing", _ROW_SPACING)
            self.prepare_list(self._completer.popup())
            self._completer.setModel(QStringListModel(self._completer))
            self._completer.activated[QModelIndex].connect(self._picked)  # type: ignore[index]
            self._completer.highlighted.connect(lambda text: self.highlighted(text.partition(_BEFORE_TITLE)[0]))
        if self._choices[0] != self.key:
            choices = self.choices()
            self._captions = [name + (title and _BEFORE_TITLE + title) for name, title in choices.items()]
            self._choices = (self.key, {*map(str.lower, choices), *NO_TYPE})
        return self._choices[1]

    def settle(self) -> None:
        if self._completer and (popup := self._completer.popup()).isVisible() and popup.currentIndex().isValid():
            return  # Enter reaches the line before it picks the highlighted name, and half a name must not be written.
        super().settle()
        self._choices = (None, set())

    def _suggest(self, text: str) -> None:
        typed = (text.rpartition(",")[2] if self.takes_a_list else text).strip()
        if typed and self.line.cursorPosition() == len(text) and not self.is_ready(typed):
            self._complete(typed)
        elif self._completer:
            self._completer.popup().hide()

    def _complete(self, typed: str) -> None:
        """Names that begin with what is typed come before those that merely hold it."""
        self._known()
        assert self._completer
        model, start = self._completer.model(), typed.lower()
        assert isinstance(model, QStringListModel)
        model.setStringList(sorted(self._captions, key=lambda caption: not caption.lower().startswith(start)))
        self._completer.setCompletionPrefix(typed)
        # Qt would make the list as narrow as the line, and leave the spacing of its rows out of its height.
        popup, rows = self._completer.popup(), min(self._completer.completionCount(), _MOST_ROWS)
        longest = max((caption for caption in self._captions if start in caption.lower()), key=len, default="")
        width = min(popup.fontMetrics().horizontalAdvance(longest) + _BESIDE_A_NAME, _WIDEST_LIST)
        popup.setMinimumSize(width, rows * (popup.sizeHintForRow(0) + 2 * _ROW_SPACING) + 2 * popup.frameWidth())
        self._completer.complete()
        if typed:  # Enter then takes a whole name. Esc keeps the typed one.
            popup.setCurrentIndex(self._completer.completionModel().index(0, 0))

    def _picked(self, index: QModelIndex) -> None:
        before, comma, _ = self.line.text().rpartition(",") if self.takes_a_list else ("", "", "")
        self.take_completion(before + comma + index.data().partition(_BEFORE_TITLE)[0])


class AnimationField(PickingField):
    """Shows the animation that it names, or the one that is highlighted among the choices."""

    def __init__(self) -> None:
        super().__init__()
        self._thumbnail: AnimationThumbnail | None = None
        self._later = single_shot(self, self._add_thumbnail, _AFTER_THE_PAINT_MS)

    def present(self, obj: GameObject, key: Key) -> None:
        super().present(obj, key)
        self._show(obj.follow(key))

    def highlighted(self, name: str) -> None:
        self._show(self.obj.mod.object(Kind.ANIM, name))

    def _show(self, animation: GameObject | None) -> None:
        if self._thumbnail:
            self._thumbnail.show_animation(animation)
        elif animation:
            QTimer.singleShot(0, self, self._later.start)  # At start-up, the paint is still a long way off.

    def _add_thumbnail(self) -> None:
        from editor.ui.art.thumbnail import AnimationThumbnail

        self._thumbnail = AnimationThumbnail()
        self.row.addWidget(self._thumbnail)
        self._show(self.obj.follow(self.key))


class NameListField(PickingField):
    takes_a_list = True

    def pick(self) -> None:
        """The chosen name is added to the list."""
        if (text := self.line.text().rstrip(", ")) and text.lower() not in NO_TYPE:
            self.line.setText(text + ",")
        super().pick()
