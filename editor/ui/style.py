"""Colours, marks and plain labels that every view shares. All follow the palette, light or dark."""

import html
from functools import cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QIcon, QPainter, QPalette, QPixmap, QPolygonF
from PySide6.QtWidgets import QApplication, QLabel

from editor.checks.problem import Severity

_SEVERITY_COLOURS = {  # Light, dark.
    Severity.CRASH: ("#c5221f", "#ff8a80"),
    Severity.ERROR: ("#c5221f", "#ff8a80"),
    Severity.WARNING: ("#9a5b00", "#ffc65c"),
    Severity.NOTE: ("#1a66c2", "#8ab4f8"),
}
_SEVERITY_SIGNS = {Severity.CRASH: "×", Severity.ERROR: "!", Severity.WARNING: "!", Severity.NOTE: "i"}


def is_dark() -> bool:
    return QApplication.palette().color(QPalette.ColorRole.Window).lightness() < 128


def muted() -> QColor:
    """The colour of defaults, units and comments. It is fainter than text, and still readable."""
    return QColor("#a9b0ba" if is_dark() else "#565e6a")


def muted_html(text: str) -> str:
    """Plain text as rich text in the muted colour."""
    return f'<span style="color: {muted().name()}">{html.escape(text)}</span>'


def link_html(address: object, text: str) -> str:
    """Plain text as a link. Its colour is written out, since Qt's rich text does not follow the palette."""
    colour = QApplication.palette().link().color().name()
    return f'<a href="{html.escape(str(address))}" style="color: {colour}">{html.escape(text)}</a>'


def faint(alpha: int) -> QColor:
    """The muted colour, partly transparent, for rules and tints."""
    colour = muted()
    colour.setAlpha(alpha)
    return colour


def selected_text_colour() -> QColor:
    """The native Windows styles tint a selected row lightly, and keep the text's colour."""
    palette = QApplication.palette()
    return (palette.text() if QApplication.style().name().startswith("windows") else palette.highlightedText()).color()


def success_colour() -> QColor:
    return QColor("#7bd88f" if is_dark() else "#17753a")


def small_font() -> QFont:
    font = QApplication.font()
    font.setPointSizeF(font.pointSizeF() * 0.9)
    return font


def bold_font() -> QFont:
    font = QApplication.font()
    font.setBold(True)
    return font


def severity_colour(severity: Severity) -> QColor:
    return QColor(_SEVERITY_COLOURS[severity][is_dark()])


def severity_icon(severity: Severity) -> QIcon:
    """Each severity has a shape of its own as well as a colour."""
    return _severity_icon(severity, is_dark())


def plain_label(text: str = "", *, wrap: bool = False) -> QLabel:
    """A label that never takes a mod's text for markup."""
    label = QLabel()
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setWordWrap(wrap)
    label.setText(text)
    return label


def plain_tip(text: str) -> str:
    """A tooltip that shows its text as it is. Qt guesses the format of tooltips, so this escapes it."""
    return "<p>" + html.escape(text).replace("\n", "<br>") + "</p>" if text else ""


def plain_caption(text: str) -> str:
    """Text for a menu or a button, where & would mark a shortcut."""
    return text.replace("&", "&&")


@cache
def _severity_icon(severity: Severity, dark: bool) -> QIcon:
    pixmap = QPixmap(48, 48)
    pixmap.fill(Qt.GlobalColor.transparent)
    box = QRectF(4, 4, 40, 40)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(_SEVERITY_COLOURS[severity][dark]))
        if severity is Severity.WARNING:
            box = QRectF(1, 4, 46, 40)
            painter.drawPolygon(QPolygonF([box.bottomLeft(), box.bottomRight(), QPointF(box.center().x(), box.top())]))
            box.setTop(14)
        else:
            radius = 6 if severity is Severity.CRASH else 20
            painter.drawRoundedRect(box, radius, radius)
        font = QFont()
        font.setBold(True)
        font.setPixelSize(int(box.height() * 0.85))
        painter.setFont(font)
        painter.setPen(QColor("black" if dark else "white"))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, _SEVERITY_SIGNS[severity])
    return QIcon(pixmap)
