"""The picture area of the artwork viewer."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QIcon, QImage, QMouseEvent, QPainter, QPaintEvent, QRadialGradient
from PySide6.QtWidgets import QSizePolicy, QWidget

from editor.artwork.building import BODY, Part
from editor.artwork.loading import Figure, Sprite
from editor.assets.model import CAMERA_TILT
from editor.ui.art.drawing import GROUND, Pose, draw_figure, draw_whole, fit
from editor.ui.style import faint, muted

MARGIN = 12
LARGEST_SPRITE_ZOOM = 4
LARGEST_FIGURE_ZOOM = 10
FARTHEST = 400  # Pixels of the game. Whatever lies farther from the anchor is left out of the picture.
DEGREES_PER_PIXEL = 0.8
TILTS = (math.radians(-30), math.radians(89))
ICON_SIDE = 64


class ArtCanvas(QWidget):
    """Shows one frame of a sprite with its parts, or a model that dragging turns, or else a message."""

    dragged = Signal(int)  # To a new angle, in degrees.

    def __init__(self) -> None:
        super().__init__()
        self.setMinimumSize(120, 90)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setAccessibleName("Artwork")
        self.artwork: Sprite | Figure | None = None
        self.position = 0  # A sprite's frame, or a model's angle.
        self.parts: list[Part] = []
        self.frames: dict[str, int] = {}  # Of the parts that play, by their keys.
        self.facing: int | None = 0  # The angle of the gun. None hides what turns with it.
        self.opacity = 1.0
        self.tilt = CAMERA_TILT
        self.cameos: list[QImage] = []  # The usual one, then that of a veteran.
        self.message = ""
        self.icon: QIcon | None = None  # It stands above the message.
        self._drag_start = (QPointF(), 0, CAMERA_TILT)

    def paintEvent(self, event: QPaintEvent) -> None:
        room = QRectF(self.rect()).adjusted(MARGIN, MARGIN, -MARGIN, -MARGIN)
        with QPainter(self) as painter:
            if self.artwork is None:
                self._paint_message(painter, room)
            else:
                self._paint_artwork(painter, self.artwork, room)
            for cameo in self.cameos:
                painter.drawImage(room.topLeft(), cameo)
                room.setTop(room.top() + cameo.height() + MARGIN / 2)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._drag_start = (event.position(), self.position, self.tilt)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if isinstance(self.artwork, Figure):
            start, angle, tilt = self._drag_start
            moved = (event.position() - start) * DEGREES_PER_PIXEL
            self.tilt = min(max(tilt + math.radians(moved.y()), TILTS[0]), TILTS[1])
            self.dragged.emit(round(angle + moved.x()) % 360)
            self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.tilt = CAMERA_TILT
        self.mousePressEvent(event)
        self.update()

    def _paint_message(self, painter: QPainter, room: QRectF) -> None:
        painter.fillRect(self.rect(), faint(20))
        if self.icon:
            box = QRectF(room.center().x() - ICON_SIDE / 2, room.center().y() - 0.7 * ICON_SIDE, ICON_SIDE, ICON_SIDE)
            self.icon.paint(painter, box.toRect(), mode=QIcon.Mode.Disabled)
            room = room.adjusted(0, ICON_SIDE, 0, 0)
            painter.setPen(muted())
        painter.drawText(room, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self.message)

    def _paint_artwork(self, painter: QPainter, artwork: Sprite | Figure, room: QRectF) -> None:
        light = QRadialGradient(room.center(), max(room.width(), room.height()) * 0.7)
        light.setColorAt(0, GROUND.lighter(125))
        light.setColorAt(1, GROUND.darker(130))
        painter.fillRect(self.rect(), light)
        painter.save()
        painter.setOpacity(self.opacity)
        self._draw(painter, artwork, room)
        painter.restore()

    def _draw(self, painter: QPainter, artwork: Sprite | Figure, room: QRectF) -> None:
        if isinstance(artwork, Sprite):
            self._draw_whole(painter, artwork, self._box_around(artwork), room)
        else:
            radius = artwork.model.radius
            fit(painter, QRectF(-radius, -radius, 2 * radius, 2 * radius), room, LARGEST_FIGURE_ZOOM, whole=False)
            draw_figure(painter, artwork, Pose(self.position, tilt=self.tilt), QPointF(), about_middle=True)

    @property
    def _tilt(self) -> float:
        return self.tilt if isinstance(self.artwork, Figure) else CAMERA_TILT

    def _parts_with(self, artwork: Sprite | Figure) -> list[Part]:
        return [Part(BODY, artwork), *(part for part in self.parts if max(map(abs, part.pixels)) < FARTHEST)]

    def _draw_whole(
        self, painter: QPainter, artwork: Sprite | Figure, box: QRectF, room: QRectF, occasional: str | None = None
    ) -> None:
        """Draw the body and its parts. Of those that show only now and then, only `occasional` is drawn."""
        is_sprite = isinstance(artwork, Sprite)
        fit(painter, box, room, LARGEST_SPRITE_ZOOM if is_sprite else LARGEST_FIGURE_ZOOM, whole=is_sprite)
        parts = [part for part in self._parts_with(artwork) if not part.is_occasional or part.key == occasional]
        parts = [part for part in parts if self.facing is not None or not part.turning]
        pose = Pose(self.facing or 0, tilt=self._tilt)
        draw_whole(painter, parts, {**self.frames, BODY: self.position}, pose, QPointF())

    def _box_around(self, artwork: Sprite | Figure) -> QRectF:
        """The box that holds the object at every facing, so that turning does not change the zoom."""
        box = QRectF()
        for part in self._parts_with(artwork):
            if isinstance(part.artwork, Sprite):
                box |= QRectF(*part.artwork.bounds).translated(*part.pixels)
            else:
                model = part.artwork.model
                reach, up = model.radius + math.hypot(*model.middle[:2]), model.middle[2] * math.cos(self._tilt)
                box |= QRectF(-reach, -reach - up, 2 * reach, 2 * reach).translated(*part.pixels)
        return box
