"""The preview's colours, for a light or a dark palette."""

from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette, QPen

from editor.previews.picture import Ink
from editor.ui.style import muted

_LIGHT_AND_DARK = {
    "main": ("#1565c0", "#6cb6ff"),
    "second": ("#8e3fb5", "#d2a8ff"),
    "good": ("#1a7f37", "#56d364"),
    "warning": ("#b35c00", "#f0a83c"),
    "bad": ("#cf222e", "#ff7b72"),
    "earth": ("#e6dcc3", "#3d382c"),
    "highland": ("#a88f5c", "#8c7d55"),
    "turf": ("#8a7a4f", "#9c8f68"),
    "water": ("#7fbfe8", "#28618c"),
    "stone": ("#8b929b", "#7d858f"),
    "heat": ("#f26b1d", "#ff8a3d"),
}


class Theme:
    """Its colours and pens are shared, so copy one before changing it."""

    def __init__(self, palette: QPalette) -> None:
        paper, text = palette.color(QPalette.ColorRole.Base), palette.color(QPalette.ColorRole.Text)
        self.dark = paper.lightness() < text.lightness()
        self._colours = {name: QColor(pair[self.dark]) for name, pair in _LIGHT_AND_DARK.items()}
        self._colours |= {
            "paper": paper,
            "text": text,
            "muted": muted(),
            "grid": blend(paper, text, 0.08),
            "sky": blend(paper, self._colours["main"], 0.1),
        }
        self.colour, self.pen = lru_cache(512)(self._colour), lru_cache(512)(self._pen)

    def _pen(self, ink: Ink | str, width: float, opacity: float, dashed: bool) -> QPen:
        pen = QPen(self.colour(ink, opacity), width, Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine)
        # Only hairlines take Qt's fast route, which matters for a hundred paths on a scaled screen.
        pen.setCosmetic(width <= 1 and not dashed)
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        return pen

    def _colour(self, ink: Ink | str, opacity: float = 1.0) -> QColor:
        colour = QColor(self._colours[ink]) if isinstance(ink, str) else QColor(*ink)
        colour.setAlphaF(opacity)
        return colour


def blend(first: QColor, second: QColor, share: float) -> QColor:
    pairs = (first.red(), second.red()), (first.green(), second.green()), (first.blue(), second.blue())
    red, green, blue = (round(start + share * (end - start)) for start, end in pairs)
    return QColor(red, green, blue)
