"""The Game view: a preview as the player would see it, in isometric projection and with the mod's own artwork."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap, QTransform, QWheelEvent
from PySide6.QtWidgets import QWidget

from editor.previews.picture import Picture
from editor.previews.preview import Preview
from editor.simulation.scene import Scene
from editor.ui.preview.game_view.ground import draw_terrain, screen_point
from editor.ui.preview.game_view.renderer import Renderer
from editor.ui.preview.plot.base import PAUSE_MS
from editor.ui.timers import single_shot

ZOOMS = (0.1, 0.15, 0.25, 0.35, 0.5, 0.75, 1, 1.25, 1.5, 2, 2.5, 3, 4, 6)
LARGEST_FITTED_ZOOM = 3
OFF_THE_MAP = QColor("#14161a")
PAN_PIXELS = 40
PANS = {Qt.Key.Key_Left: (1, 0), Qt.Key.Key_Right: (-1, 0), Qt.Key.Key_Up: (0, 1), Qt.Key.Key_Down: (0, -1)}
ZOOM_KEYS = {Qt.Key.Key_Plus: 1, Qt.Key.Key_Equal: 1, Qt.Key.Key_Minus: -1}


class GameView(QWidget):
    """Frames the flight by itself until the user drags or zooms; a double click or 0 frames it again."""

    def __init__(self) -> None:
        super().__init__()
        self.setMinimumSize(160, 120)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.setAccessibleName("Game view")
        self.setAccessibleDescription("Drag or Shift with an arrow key to move, wheel or + and - to zoom, 0 to fit.")
        self.renderer: Renderer | None = None
        self.zoom: float = 1
        self._centre = QPointF()
        self._user_moved = False
        self._subject: object = None
        self._drag_start = QPointF()
        self._backdrop = QPixmap()
        self._backdrop_of: object = None
        self._pause = single_shot(self, lambda: self._aim(afresh=False), PAUSE_MS)

    def show_picture(self, preview: Preview, picture: Picture, highlighted: int) -> None:
        """Take a new picture, which appears with the next call of `show_frame`."""
        self.renderer = Renderer(preview, picture, highlighted)
        if (preview.obj.id, preview.scene) != self._subject:
            self._subject = preview.obj.id, preview.scene
            self.fit()
        else:
            self._pause.start()

    def clear(self) -> None:
        self.renderer = None

    def show_frame(self, frame: int, playing: bool = False) -> None:
        """The preview rests on frame 0, and there the whole flight is shown at once."""
        if self.renderer:
            self.renderer.go_to(frame if frame or playing else None)
        self.update()

    def fit(self) -> None:
        self._user_moved = False
        self._aim(afresh=True)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.renderer is None:
                painter.fillRect(self.rect(), OFF_THE_MAP)
                return
            painter.drawPixmap(0, 0, self._ground(self.renderer.scene))
            painter.save()
            painter.setTransform(self._camera())
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, self.zoom < 1)
            self.renderer.draw(painter)
            painter.restore()
            self._write_labels(painter, self.renderer)

    def resizeEvent(self, event: QEvent) -> None:
        self._aim(afresh=True)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._drag_start = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pan(event.position() - self._drag_start)
        self._drag_start = event.position()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._drag_start = event.position()
        self.fit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if turn := event.angleDelta().y():
            self._zoom_by(1 if turn > 0 else -1, event.position())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Arrow keys alone are left to step through the frames."""
        key = Qt.Key(event.key())
        if key in PANS and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._pan(QPointF(*PANS[key]) * PAN_PIXELS)
        elif key in ZOOM_KEYS:
            self._zoom_by(ZOOM_KEYS[key], QRectF(self.rect()).center())
        elif key is Qt.Key.Key_0:
            self.fit()
        else:
            super().keyPressEvent(event)

    @property
    def _cell_scale(self) -> float:
        return self.renderer.cell_scale if self.renderer else 1

    def _camera(self) -> QTransform:
        scale = self.zoom * self._cell_scale
        shift = (QRectF(self.rect()).center() - self._centre * scale).toPoint()
        return QTransform(scale, 0, 0, scale, shift.x(), shift.y())

    def _visible(self) -> QRectF:
        return self._camera().inverted()[0].mapRect(QRectF(self.rect()))

    def _aim(self, afresh: bool) -> None:
        """After an edit the camera stays put if it can, so that only the flight is seen to change."""
        if self.renderer and not self._user_moved:
            box = self.renderer.bounds()
            room = min(self.width() / box.width(), self.height() / box.height()) / self._cell_scale
            room = min(room, LARGEST_FITTED_ZOOM)
            zoom = max((each for each in ZOOMS if each <= room), default=ZOOMS[0])
            if afresh or zoom >= 2 * self.zoom or not self._visible().contains(box):
                fits = zoom <= room
                self.zoom, self._centre = zoom, box.center() if fits else screen_point(*self.renderer.scene.origin)
        self.update()

    def _pan(self, pixels: QPointF) -> None:
        self._centre -= pixels * (1 / self.zoom / self._cell_scale)
        self._user_moved = True
        self.update()

    def _zoom_by(self, steps: int, about: QPointF) -> None:
        offset, before = about - QRectF(self.rect()).center(), self.zoom
        self.zoom = ZOOMS[min(max(ZOOMS.index(before) + steps, 0), len(ZOOMS) - 1)]
        self._pan(offset * (1 - self.zoom / before))

    def _ground(self, scene: Scene) -> QPixmap:
        ratio = self.devicePixelRatioF()
        if (wanted := (scene.terrain, self._camera(), self.size(), ratio)) != self._backdrop_of:
            self._backdrop, self._backdrop_of = QPixmap(self.size() * ratio), wanted
            self._backdrop.setDevicePixelRatio(ratio)
            self._backdrop.fill(OFF_THE_MAP)
            with QPainter(self._backdrop) as painter:
                painter.setTransform(self._camera())
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, self.zoom < 1)
                draw_terrain(painter, scene.terrain, self._visible())
        return self._backdrop

    def _write_labels(self, painter: QPainter, renderer: Renderer) -> None:
        units, line = renderer.units, self.fontMetrics().height()
        for number, verdict in (item for item in renderer.picture.verdicts.items() if item[1].hit):
            feet = self._camera().map(screen_point(*units[number].centre))
            box = QRectF(feet.x() - 100, feet.y() + 9 * self.zoom, 200, line)
            _write(painter, box, Qt.AlignmentFlag.AlignHCenter, verdict.text)
        margins = QRectF(self.rect()).adjusted(8, 6, -8, -6)
        _write(painter, margins, Qt.AlignmentFlag.AlignTop, renderer.picture.notice)
        if missing := renderer.missing():
            _write(
                painter,
                margins,
                Qt.AlignmentFlag.AlignBottom,
                f"No artwork for {', '.join(missing)}: plain shapes stand in.",
            )


def _write(painter: QPainter, box: QRectF, alignment: Qt.AlignmentFlag, text: str) -> None:
    if text:
        flags = alignment | Qt.TextFlag.TextWordWrap
        painter.fillRect(painter.boundingRect(box, flags, text).adjusted(-4, -1, 4, 1), QColor(0, 0, 0, 150))
        painter.setPen(Qt.GlobalColor.white)
        painter.drawText(box, flags, text)
