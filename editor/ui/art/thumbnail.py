"""A small playing picture of the animation that a field names."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QEnterEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from editor.artwork.loading import Sprite, artwork_or_none
from editor.mod.model import GameObject
from editor.parameters.animation import animation_of
from editor.simulation.animation import Reel, reel_of
from editor.ui.art.drawing import GROUND, draw_sprite, fit

SIZE = (30, 24)
LONGEST_SHOWING = 60  # Game frames.


class AnimationThumbnail(QWidget):
    """Plays once when it is given another animation, and for as long as it is pointed at. Hidden without artwork."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setFixedSize(*SIZE)
        self._shown: tuple[Sprite, Reel] | None = None
        self._age = 0
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._advance)
        self.hide()

    def show_animation(self, anim: GameObject | None) -> None:
        sprite = artwork_or_none(anim)
        shown = (sprite, reel_of(animation_of(anim))) if anim and isinstance(sprite, Sprite) else None
        if shown == self._shown:
            return
        self._shown, self._age = shown, 0
        self._timer.stop()
        if anim and shown:
            self.setAccessibleName(f"Picture of {anim.name}")
            self._timer.start(round(1000 / anim.mod.profile.game_speeds.usual_rate))
        self.setVisible(shown is not None)
        self.update()

    def enterEvent(self, event: QEnterEvent) -> None:
        self._timer.start()

    def hideEvent(self, event: QEvent) -> None:
        self._timer.stop()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._shown is None:
            return
        sprite, reel = self._shown
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(GROUND)
            painter.drawRoundedRect(self.rect(), 3, 3)
            fit(painter, QRectF(*sprite.bounds), QRectF(self.rect()).adjusted(1, 1, -1, -1), largest=1)
            frame = reel.frame_at(self._age) if self._timer.isActive() else reel.still_frame
            draw_sprite(painter, sprite, frame, QPointF())

    def _advance(self) -> None:
        self._age += 1
        once_through = self._shown is None or self._age >= min(self._shown[1].length, LONGEST_SHOWING)
        if once_through and not self.underMouse():
            self._age = 0
            self._timer.stop()
        self.update()
