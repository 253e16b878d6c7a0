"""The line icons of resources/icons. Each is read when first painted, and takes its colour from the palette."""

from functools import cache

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QIconEngine, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication, QToolButton

from editor.folders import RESOURCES
from editor.schema.kinds import Kind
from editor.ui.style import muted, selected_text_colour

ICONS = RESOURCES / "icons"
ICON_SIZE = 16
ICON_BESIDE_WORDS = QSize(22, ICON_SIZE)  # A tool button leaves no room of its own round an icon.


@cache
def stroke_icon(name: str) -> QIcon:
    return QIcon(_Engine(name))


def kind_icon(kind: Kind) -> QIcon:
    return stroke_icon(icon_name(kind))


def icon_name(kind: Kind) -> str:
    return f"kinds/{kind}"


def draw_icon(painter: QPainter, name: str, left: int, top: int, colour: QColor) -> None:
    """Draw an icon at its usual size. For the rows of a list, this is several times quicker than a QIcon."""
    side = round(ICON_SIZE * painter.device().devicePixelRatio())
    painter.drawPixmap(left, top, ICON_SIZE, ICON_SIZE, _rendered(name, side, side, colour.name()))


def icon_button(icon: str, name: str) -> QToolButton:
    """A flat button with no words. `name` is its tooltip, and what a screen reader says."""
    button = QToolButton()
    button.setAutoRaise(True)
    button.setIcon(stroke_icon(icon))
    button.setAccessibleName(name)
    button.setToolTip(name)
    return button


def swatch(colour: QColor) -> QIcon:
    pixmap = QPixmap(64, 64)
    pixmap.fill(colour)
    return QIcon(pixmap)


class _Engine(QIconEngine):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._name = name

    def clone(self) -> QIconEngine:
        return _Engine(self._name)

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        return _rendered(self._name, size.width(), size.height(), _colour(mode, state).name())

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        painter.drawPixmap(rect, self.pixmap(rect.size() * painter.device().devicePixelRatio(), mode, state))


def _colour(mode: QIcon.Mode, state: QIcon.State) -> QColor:
    if mode is QIcon.Mode.Disabled:
        return QApplication.palette().color(QPalette.ColorGroup.Disabled, QPalette.ColorRole.Text)
    if mode is QIcon.Mode.Selected:
        return selected_text_colour()
    if mode is QIcon.Mode.Active:
        return QApplication.palette().text().color()
    return QApplication.palette().link().color() if state is QIcon.State.On else muted()


@cache
def _rendered(name: str, width: int, height: int, colour: str) -> QPixmap:
    side = min(width, height)
    drawing = (ICONS / f"{name}.svg").read_bytes().replace(b"currentColor", colour.encode())
    pixmap = QPixmap(width, height)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(drawing).render(painter, QRectF((width - side) // 2, (height - side) // 2, side, side))
    return pixmap
