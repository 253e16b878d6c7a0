"""Fields that name sounds. Each has a play button, and so has each of its choices."""

from itertools import count

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QAbstractItemView, QLineEdit

from editor.schema.values import NO_TYPE
from editor.ui.form.name_fields import NameListField, PickingField
from editor.ui.icons import stroke_icon
from editor.ui.sound.buttons import PlayButtons, audition


class SoundField(PickingField):
    def __init__(self) -> None:
        super().__init__()
        self._turns = count()
        self.play = QAction(stroke_icon("play"), "Play (Ctrl+Space)", self)
        self.play.setShortcut(QKeySequence("Ctrl+Space"))
        self.play.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.play.triggered.connect(self._play_next)
        self.line.addAction(self.play, QLineEdit.ActionPosition.TrailingPosition)

    def prepare_list(self, view: QAbstractItemView) -> None:
        PlayButtons(view, lambda sound: audition(self.obj.mod, sound, view))

    def follow_value(self) -> None:
        self.play.setVisible(bool(self._sounds))

    @property
    def _sounds(self) -> list[str]:
        """The sounds as they are written, even unlisted ones, so that playing such a one can say why it is silent."""
        names = map(str.strip, self.items or self.obj.names(self.key))
        return [name for name in names if name and name.lower() not in NO_TYPE]

    def _play_next(self) -> None:
        self.submit()
        if sounds := self._sounds:
            audition(self.obj.mod, sounds[next(self._turns) % len(sounds)], self.line)


class SoundListField(SoundField, NameListField):
    """Each click plays the next sound of the list."""
