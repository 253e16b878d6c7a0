"""Light or dark. By default the window follows the system."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from editor.ui import preferences
from editor.ui.style import is_dark

SCHEMES = ("As the system", "Light", "Dark")
_QT_SCHEMES = dict(zip(SCHEMES, (Qt.ColorScheme.Unknown, Qt.ColorScheme.Light, Qt.ColorScheme.Dark), strict=True))


def choose_scheme(scheme: str) -> None:
    preferences.remember("colours", scheme)
    apply_scheme(scheme)


def apply_scheme(scheme: str) -> None:
    QApplication.setPalette(QPalette())
    QApplication.styleHints().setColorScheme(_QT_SCHEMES.get(scheme, Qt.ColorScheme.Unknown))
    if scheme == "Dark" and not is_dark():  # A desktop with no colour schemes, or a style that ignores them.
        QApplication.setStyle("Fusion")
        QApplication.setPalette(palette := _dark_palette())
        # Fusion draws outlines darker than Window, which hides tick boxes and a menu's edge on a dark list.
        palette.setColor(QPalette.ColorRole.Window, QColor("#9096a0"))
        for widgets in ("QTreeWidget", "QListWidget", "QMenu"):
            QApplication.setPalette(palette, widgets)  # type: ignore[arg-type]


def _dark_palette() -> QPalette:
    palette = QPalette(QColor("#45494f"), QColor("#35383d"))
    role = QPalette.ColorRole
    colours = {
        role.Base: "#1e1f22",
        role.AlternateBase: "#2b2d31",
        role.Highlight: "#2f6fc0",
        role.HighlightedText: "#ffffff",
        role.Link: "#8ab4f8",
        role.PlaceholderText: "#9096a0",
        role.ToolTipBase: "#34373c",
        role.ToolTipText: "#e6e8eb",
    }
    for part, colour in colours.items():
        palette.setColor(part, QColor(colour))
    for part in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(part, QColor("#e6e8eb"))
        palette.setColor(QPalette.ColorGroup.Disabled, part, QColor("#858a92"))
    return palette
