"""The preview's colours, for a light or a dark palette."""

from PySide6.QtGui import QColor, QPalette

from editor.previews.picture import Ink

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
    def __init__(self, palette: QPalette) -> None:
        paper, text = palette.color(QPalette.ColorRole.Base), palette.color(QPalette.ColorRole.Text)
        self.dark = paper.lightness() < text.lightness()
        self._colours = {name: QColor(pair[self.dark]) for name, pair in _LIGHT_AND_DARK.items()}
        self._colours |= {
            "paper": paper,
            "text": text,
            "muted": blend(paper, text, 0.6),
            "grid": blend(paper, text, 0.08),
            "sky": blend(paper, self._colours["main"], 0.1),
        }

    def colour(self, ink: Ink | str, opacity: float = 1.0) -> QColor:
        colour = QColor(self._colours[ink]) if isinstance(ink, str) else QColor(*ink)
        colour.setAlphaF(opacity)
        return colour


def blend(first: QColor, second: QColor, share: float) -> QColor:
    pairs = (first.red(), second.red()), (first.green(), second.green()), (first.blue(), second.blue())
    red, green, blue = (round(start + share * (end - start)) for start, end in pairs)
    return QColor(red, green, blue)
