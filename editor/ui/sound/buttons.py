"""Playing a sound at a click, the button that plays the selected sound, and those in a list of sounds."""

from collections import Counter
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QRect, Qt
from PySide6.QtGui import QMouseEvent, QPainter
from PySide6.QtWidgets import (
    QAbstractItemView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QToolButton,
    QToolTip,
    QWidget,
)

from editor.errors import Refusal
from editor.mod.model import Mod
from editor.schema.kinds import Kind
from editor.ui.icons import stroke_icon
from editor.ui.list_model import Index
from editor.ui.style import plain_tip
from editor.ui.workspace import Workspace

_BUTTON_WIDTH = 24
_turns: Counter[str] = Counter()  # How often each sound was asked for, so that its samples take turns.


def audition(mod: Mod, sound: str, asker: QWidget) -> None:
    """Play a sound in place of any other. If it cannot be played, a tip under `asker` says why."""
    from editor.ui.sound.output import output

    output().stop()
    try:
        output().play(mod, sound, _turns[sound])
    except Refusal as refusal:
        QToolTip.showText(asker.mapToGlobal(asker.rect().center()), plain_tip(str(refusal)), asker)
    _turns[sound] += 1


class PlayButton(QToolButton):
    """It shows only while a sound is selected."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.setText("Play")
        self.setToolTip("Play this sound. Each press takes its next sample")
        self.setIcon(stroke_icon("play"))
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.hide()
        self.clicked.connect(self._play)
        workspace.selected.connect(self._follow_selection)

    def _follow_selection(self) -> None:
        selection = self._workspace.selection
        self.setVisible(selection is not None and selection.kind is Kind.SOUND)

    def _play(self) -> None:
        self._workspace.input_requested.emit()
        if selection := self._workspace.selection:
            audition(self._workspace.mod, selection.name, self)


class PlayButtons(QStyledItemDelegate):
    """Ends each cell of a view's first column with a button, which calls `play` with the cell's text."""

    def __init__(self, view: QAbstractItemView, play: Callable[[str], None]) -> None:
        super().__init__(view)
        self._view, self._play = view, play
        view.setItemDelegateForColumn(0, self)
        view.viewport().installEventFilter(self)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        button = self._button(index)
        painter.fillRect(button, self._view.palette().base())  # The icon cannot be seen on a highlight.
        stroke_icon("play").paint(painter, button.adjusted(4, 0, -4, 0))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A click on a button must not also pick the row, which would close a popup."""
        if not isinstance(event, QMouseEvent) or event.button() != Qt.MouseButton.LeftButton:
            return False
        point = event.position().toPoint()
        index = self._view.indexAt(point)
        if index.column() != 0 or not self._button(index).contains(point):
            return False
        if event.type() == QEvent.Type.MouseButtonRelease:
            self._play(index.data().strip())
        return True

    def _button(self, index: Index) -> QRect:
        cell = self._view.visualRect(index)
        cell.setLeft(cell.right() - _BUTTON_WIDTH)
        return cell
