"""The few small icons of the window, drawn so that they are sharp at any scale and suit any palette."""

from functools import cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPainterPath, QPen, QPixmap

_SIZE = 64
_GREY = "#7d848d"  # Over 3 to 1 against both a light and a dark window, so no icon needs to follow the palette.
# Strokes on a grid of 16 by 16.
_SPEAKER: list[tuple[float, float]] = [(1.5, 6), (4, 6), (7.5, 3), (7.5, 13), (4, 10), (1.5, 10), (1.5, 6)]
_STROKES: dict[str, list[list[tuple[float, float]]]] = {
    "down": [[(4.5, 6.5), (8, 10), (11.5, 6.5)]],
    "follow": [[(3, 8), (13, 8)], [(9, 4), (13, 8), (9, 12)]],
    "back": [[(13, 8), (3, 8)], [(7, 4), (3, 8), (7, 12)]],
    "reset": [[(3.2, 3), (3.2, 6.4), (6.6, 6.4)]],
    "more": [[(3, 4), (7, 8), (3, 12)], [(9, 4), (13, 8), (9, 12)]],
    "play": [[(5, 3.5), (12, 8), (5, 12.5), (5, 3.5)]],
    "sound": [_SPEAKER, [(10.5, 6), (11.2, 8), (10.5, 10)], [(13, 4), (14.2, 8), (13, 12)]],
    "muted": [_SPEAKER, [(10.5, 6), (14.5, 10)], [(14.5, 6), (10.5, 10)]],
    "close": [[(4.5, 4.5), (11.5, 11.5)], [(11.5, 4.5), (4.5, 11.5)]],
}


def swatch(colour: QColor) -> QIcon:
    pixmap = QPixmap(_SIZE, _SIZE)
    pixmap.fill(colour)
    return QIcon(pixmap)


@cache
def stroke_icon(name: str) -> QIcon:
    path = QPainterPath()
    for first, *rest in _STROKES[name]:
        path.moveTo(*first)
        for point in rest:
            path.lineTo(QPointF(*point))
    if name == "reset":
        path.arcMoveTo(3.5, 3.5, 9.4, 9.4, 155)
        path.arcTo(3.5, 3.5, 9.4, 9.4, 155, -310)
    pixmap = QPixmap(_SIZE, _SIZE)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(_SIZE / 16, _SIZE / 16)
        painter.setPen(QPen(QColor(_GREY), 1.5, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin))
        painter.drawPath(path)
    return QIcon(pixmap)
