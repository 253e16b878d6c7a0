"""Plain shapes for what has no artwork: a scene's units, smudges, and pieces and animations whose files are missing."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from editor.parameters.animation import ASSUMED_PICTURES
from editor.simulation.scene import Unit
from editor.simulation.terrain import OBSTACLE_HEIGHT
from editor.ui.preview.game_view.ground import draw_box
from editor.units import LEPTONS_PER_CELL

SHADOW = QColor(0, 0, 0, 80)
OUTLINE = QColor("#20242a")
PIECE = QColor("#e8e4da")
BURST = QColor("#ffc94d")
LEAVES = QColor("#3c7a3a")
SCORCH = [(QColor(20, 16, 12, 45), radius) for radius in range(16, 3, -2)]
CRATER = [(QColor(60, 48, 32, 90), 16), (QColor("#7d6a48"), 13), (QColor("#463a28"), 10), (QColor("#2b231a"), 6)]


def draw_shadow(painter: QPainter, at: QPointF, radius: float) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(SHADOW)
    painter.drawEllipse(at, radius, radius / 2)


def draw_smudge(painter: QPainter, at: QPointF, is_crater: bool) -> None:
    """A scorch is soot that thins out towards its edge, and a crater is a hole with a rim of earth."""
    painter.setPen(Qt.PenStyle.NoPen)
    for colour, radius in CRATER if is_crater else SCORCH:
        painter.setBrush(colour)
        painter.drawEllipse(at, radius, radius / 2)


def draw_piece(painter: QPainter, at: QPointF, degrees: float) -> None:
    angles = (math.radians(degrees + corner) for corner in (0, 75, 140, 215, 290))
    painter.setPen(QPen(OUTLINE, 0.8))
    painter.setBrush(PIECE)
    painter.drawPolygon([at + QPointF(math.cos(angle), math.sin(angle)) * 3.5 for angle in angles])


def draw_burst(painter: QPainter, at: QPointF, frame: int) -> None:
    """A ring and its rays, spreading and fading over ASSUMED_PICTURES."""
    share = (frame % ASSUMED_PICTURES + 1) / ASSUMED_PICTURES
    colour = QColor(BURST)
    colour.setAlphaF(1 - 0.8 * share)
    painter.setPen(QPen(colour, 1.4, c=Qt.PenCapStyle.RoundCap))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    radius = 4 + 11 * share
    painter.drawEllipse(at, radius, radius / 2)
    for degrees in range(30, 151, 30):
        ray = QPointF(math.cos(math.radians(degrees)), -math.sin(math.radians(degrees))) * radius
        painter.drawLine(at + ray * 0.55, at + ray)


def draw_unit(unit: Unit, colour: QColor, painter: QPainter, feet: QPointF) -> None:
    x, y, z = unit.centre

    def box(east: float, south: float, floor: float, height: float, shift: float = 0) -> None:
        draw_box(painter, QRectF(x + shift - east / 2, y - south / 2, east, south), z + floor, height, colour)

    painter.setPen(QPen(OUTLINE, 0.5))
    painter.setBrush(colour)
    match unit.kind:
        case "vehicle":
            box(190, 130, 0, 55)
            box(90, 80, 55, 35)
        case "structure":
            box(unit.size[0] * LEPTONS_PER_CELL - 40, unit.size[1] * LEPTONS_PER_CELL - 40, 0, OBSTACLE_HEIGHT)
        case "aircraft":
            box(24, 110, 10, 10, -90)
            box(60, 230, 10, 12, 10)
            box(220, 46, 0, 36)
        case "infantry" if unit.prone:
            box(100, 40, 0, 22)
        case "infantry":
            painter.drawRoundedRect(QRectF(feet.x() - 2.5, feet.y() - 11, 5, 11), 2, 2)
            painter.drawEllipse(feet - QPointF(0, 13), 2.3, 2.3)
        case "tree":
            painter.drawRect(QRectF(feet.x() - 1.5, feet.y() - 8, 3, 8))
            painter.setBrush(LEAVES)
            painter.drawPolygon([feet + QPointF(-9, -7), feet + QPointF(9, -7), feet + QPointF(0, -32)])
        case "ground":
            painter.setPen(QPen(colour, 1.2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(feet, 8, 4)
            painter.drawEllipse(feet, 2, 1)
