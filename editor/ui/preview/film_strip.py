"""An animation's pictures in a row, with Start, End, LoopStart and LoopEnd as handles that write their keys."""

import math

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from editor.artwork.loading import Sprite, artwork_or_none
from editor.errors import Refusal
from editor.previews.animation import AnimationPreview
from editor.simulation.playback import Playback
from editor.ui.art.drawing import GROUND, draw_sprite, fit
from editor.ui.preview.clock import Clock
from editor.ui.preview.controller import PreviewController
from editor.ui.preview.plot.theme import Theme

PAIRS = (("Start", "End"), ("LoopStart", "LoopEnd"))  # Above the pictures, and below them.
HANDLES = (*PAIRS[0], *PAIRS[1])
MARGIN, FILM_HEIGHT, LEAST_PICTURE_WIDTH = 6, 44, 24
MOST_EMPTY_PLACES = 500
HELP = "Drag a handle to set its key. The up and down arrow keys choose a handle, and left and right move it."
_MOVES = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
_CHOICES = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class FilmStrip(QWidget):
    def __init__(self, controller: PreviewController, clock: Clock) -> None:
        super().__init__()
        self._controller, self._clock = controller, clock
        self._preview: AnimationPreview | None = None
        self._playback = Playback()
        self._sprite: Sprite | None = None
        self._places = 1
        self._chosen = HANDLES[0]
        self._drag: tuple[float, int, str] | None = None  # Where it began, with the handle's value and text then.
        self._film, self._film_of = QPixmap(), object()
        self._flag_height = self.fontMetrics().height() + 2
        self.setFixedHeight(FILM_HEIGHT + 2 * self._flag_height + 8)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setAccessibleName("Film strip")
        self.setToolTip(HELP)
        controller.refreshed.connect(self.refresh)
        clock.moved.connect(self.update)

    def refresh(self) -> None:
        now, obj = self._controller.now, self._controller.obj
        self._preview = now.preview if now and isinstance(now.preview, AnimationPreview) else None
        self.setVisible(self._preview is not None)
        if self._preview and obj:
            self._playback = self._preview.inputs.types[obj.name].playback
            self._sprite = artwork if isinstance(artwork := artwork_or_none(obj), Sprite) else None
            if self._drag is None:  # The scale holds still under the pointer.
                count = self._playback.pictures or 1
                self._places = min(max(count, *map(self._place, HANDLES)), count + MOST_EMPTY_PLACES)
            self.setAccessibleDescription(f"{self._chosen}={self._value(self._chosen)}. {HELP}")
            self.update()

    def _value(self, key: str) -> int:
        playback = self._playback
        values = playback.start, playback.stages, playback.loop_start, playback.loop_limit
        return values[HANDLES.index(key)]

    def _place(self, key: str) -> int:
        """The picture that a handle stands just before. Only End counts from Start."""
        return self._value(key) + (self._playback.start if key == "End" else 0)

    @property
    def picture_width(self) -> float:
        return max(self.width() - 2 * MARGIN, 1) / self._places

    def _x(self, place: int) -> float:
        return MARGIN + min(max(place, 0), self._places) * self.picture_width

    def _span(self, first: int, last: int) -> QRectF:
        return QRectF(self._x(first), self._flag_height + 4, self._x(last) - self._x(first), FILM_HEIGHT)

    def flags(self) -> dict[str, QRectF]:
        """The label of each handle. Those of a pair make room for each other."""
        boxes = {}
        for pair, top in zip(PAIRS, (2, self._flag_height + FILM_HEIGHT + 6), strict=True):
            first, last = (self.fontMetrics().horizontalAdvance(self._caption(key)) + 12 for key in pair)
            left, right = (self._x(self._place(key)) for key in pair)
            right = min(max(right, left + first + last + 2), self.width() - MARGIN)
            boxes[pair[0]] = QRectF(min(left, right - first - last - 2), top, first, self._flag_height)
            boxes[pair[1]] = QRectF(right - last, top, last, self._flag_height)
        return boxes

    def _caption(self, key: str) -> str:
        return f"{key} {self._value(key)}"

    def _handle_at(self, pointer: QPointF) -> str | None:
        return next((key for key, box in self.flags().items() if box.adjusted(-3, -6, 3, 6).contains(pointer)), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        key, obj = self._handle_at(event.position()), self._controller.obj
        if key and obj and event.button() is Qt.MouseButton.LeftButton:
            self._chosen, self._drag = key, (event.position().x(), self._value(key), obj.text(key) or "")
            self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._drag is None:
            over = self._handle_at(event.position())
            self.setCursor(Qt.CursorShape.SizeHorCursor if over else Qt.CursorShape.ArrowCursor)
            return
        x, before, text = self._drag
        moved = round((event.position().x() - x) / self.picture_width)
        value = self._allowed(before + moved) if moved else before
        if value != self._value(self._chosen):
            self._write(text if value == before else str(value))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._drag = None
        self._controller.workspace.end_run()
        self.refresh()

    def event(self, event: QEvent) -> bool:
        """Claim the arrow keys, which would otherwise step through the frames."""
        is_arrow = isinstance(event, QKeyEvent) and event.key() in _MOVES | _CHOICES
        if is_arrow and event.type() is QEvent.Type.ShortcutOverride:
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in _CHOICES and self._drag is None:
            self._chosen = HANDLES[(HANDLES.index(self._chosen) + _CHOICES[key]) % len(HANDLES)]
            self.refresh()
        elif key not in _MOVES:
            super().keyPressEvent(event)
        elif (value := self._allowed(self._value(self._chosen) + _MOVES[key])) != self._value(self._chosen):
            self._write(str(value))

    def _allowed(self, value: int) -> int:
        """The nearest value that keeps the handle on the strip. An End or a LoopEnd of 0 would mean the whole file."""
        is_end = self._chosen.endswith("End")
        offset = self._place(self._chosen) - self._value(self._chosen)
        return max(min(value, self._places - offset - (not is_end)), int(is_end))

    def _write(self, text: str) -> None:
        workspace, obj = self._controller.workspace, self._controller.obj
        try:
            if obj:
                workspace.set_value(obj.id, self._chosen, text, run=(self, obj.id, self._chosen))
        except Refusal as refusal:
            workspace.noticed.emit(str(refusal))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._preview is None:
            return
        theme, life, frame = Theme(self.palette()), self._preview.life, self._clock.frame
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._pictures(theme))
            for first, last in ((0, self._place("Start")), (self._place("End"), self._places)):
                painter.fillRect(self._span(first, last), theme.colour("paper", 0.55))
            for shown in life.shown[frame - 1 : frame] if frame else ():
                if shown.name == self._preview.obj.name and shown.picture is not None:
                    painter.setPen(Qt.GlobalColor.white)
                    painter.drawRect(self._span(shown.picture, shown.picture + 1).adjusted(1, 1, -2, -2))
            for key, box in self.flags().items():
                self._paint_handle(painter, theme, key, box)

    def _paint_handle(self, painter: QPainter, theme: Theme, key: str, box: QRectF) -> None:
        is_loop, film = key in PAIRS[1], self._span(0, self._places)
        colour = theme.colour("main" if not is_loop else "second" if self._playback.passes > 1 else "muted")
        post = QRectF(self._x(self._place(key)) - 1, 0, 2, 0)
        post.setTop(film.center().y() if is_loop else box.top())
        post.setBottom(box.bottom() if is_loop else film.center().y())
        painter.fillRect(post, colour)
        painter.fillRect(box, colour)
        painter.setPen(theme.colour("paper"))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, self._caption(key))
        if self.hasFocus() and key == self._chosen:
            painter.drawRect(box.adjusted(1, 1, -2, -2))

    def _pictures(self, theme: Theme) -> QPixmap:
        """The strip of pictures, cached. Where there is no room for them all, one stands for several."""
        ratio, sprite, count = self.devicePixelRatioF(), self._sprite, self._playback.pictures or 0
        if (wanted := (sprite, count, self._places, self.size(), ratio, theme.dark)) != self._film_of:
            self._film, self._film_of = QPixmap(self.size() * ratio), wanted
            self._film.setDevicePixelRatio(ratio)
            self._film.fill(Qt.GlobalColor.transparent)
            stride = math.ceil(LEAST_PICTURE_WIDTH / self.picture_width)
            with QPainter(self._film) as painter:
                for place in range(0, self._places, stride):
                    box = self._span(place, place + stride).adjusted(0, 0, -1, 0)
                    painter.fillRect(box, GROUND if sprite and place < count else theme.colour("grid"))
                    painter.save()
                    if sprite and place < count:
                        painter.setClipRect(box)
                        fit(painter, QRectF(*sprite.bounds), box, largest=2)
                        draw_sprite(painter, sprite, place, QPointF())
                    else:
                        painter.setPen(theme.colour("muted"))
                        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, str(place))
                    painter.restore()
        return self._film
