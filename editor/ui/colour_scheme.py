"""Light or dark. By default the window follows the system."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from editor.ui import preferences
from editor.ui.style import is_dark

SCHEMES = ("As the system", "Light", "Dark")
_QT_SCHEMES = dict(zip(SCHEMES, (Qt.ColorScheme.Unknown, Qt.ColorScheme.Light, Qt.ColorScheme.Dark), strict=True))
_ROLE = QPalette.ColorRole
_COLOURS = {  # Light, dark. Every colour of text has a contrast of 4.5 to 1 with what it stands on.
    (_ROLE.Window,): ("#f1f3f6", "#2c2f35"),
    (_ROLE.Button,): ("#f4f6f8", "#33373e"),
    (_ROLE.Base, _ROLE.ToolTipBase): ("#ffffff", "#1e2024"),
    (_ROLE.AlternateBase,): ("#e9f0fa", "#262d39"),
    (_ROLE.WindowText, _ROLE.Text, _ROLE.ButtonText, _ROLE.ToolTipText): ("#1c2026", "#e6e8eb"),
    (_ROLE.PlaceholderText,): ("#69717d", "#969da8"),
    (_ROLE.Highlight, _ROLE.Accent): ("#2a70cc", "#2f6fc0"),
    (_ROLE.HighlightedText,): ("#ffffff", "#ffffff"),
    (_ROLE.Link, _ROLE.LinkVisited): ("#1a66c2", "#8ab4f8"),
}
_OUTLINED = ("QTreeWidget", "QListWidget", "ReplacementList", "QMenu", "QCheckBox", "QRadioButton", "QLineEdit")
_DISABLED_TEXT = ("#a0a6af", "#747a84")


def follow_scheme() -> None:
    """Apply the user's choice, now and whenever the system's scheme changes."""

    def apply() -> None:
        apply_scheme(preferences.recall("colours", SCHEMES[0]))

    apply()
    QApplication.styleHints().colorSchemeChanged.connect(apply, Qt.ConnectionType.QueuedConnection)


def choose_scheme(scheme: str) -> None:
    preferences.remember("colours", scheme)
    apply_scheme(scheme)


def apply_scheme(scheme: str) -> None:
    """Switch to light or dark. A native style keeps its own colours, and Fusion gets Ricochet's."""
    QApplication.setPalette(QPalette())
    QApplication.styleHints().setColorScheme(_QT_SCHEMES.get(scheme, Qt.ColorScheme.Unknown))
    dark = scheme == "Dark" or (scheme != "Light" and is_dark())
    if dark != is_dark():  # A desktop with no colour schemes, or a style that ignores them.
        QApplication.setStyle("Fusion")
    if QApplication.style().name() == "fusion":
        QApplication.setPalette(palette := _palette(dark))
        if dark:  # Fusion draws outlines darker than Window, which hides the edges of tick boxes, fields and menus.
            palette.setColor(_ROLE.Window, QColor("#9096a0"))
            for widgets in _OUTLINED:
                QApplication.setPalette(palette, widgets)  # type: ignore[arg-type]


def _palette(dark: bool) -> QPalette:
    colours = {role: QColor(pair[dark]) for roles, pair in _COLOURS.items() for role in roles}
    palette = QPalette(colours[_ROLE.Button], colours[_ROLE.Window])  # This works out the shades of the bevels.
    for role, colour in colours.items():
        palette.setColor(role, colour)
    for role in (_ROLE.WindowText, _ROLE.Text, _ROLE.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(_DISABLED_TEXT[dark]))
    palette.setColor(QPalette.ColorGroup.Disabled, _ROLE.Light, colours[_ROLE.Base])  # Disabled text is etched in it.
    return palette
