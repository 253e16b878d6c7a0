"""Makes popup menus, their entries, and commands whose keys work in one widget."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget


def popup_menu(parent: QWidget) -> QMenu:
    """A menu that is deleted when it closes."""
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu


def add_command(widget: QWidget, caption: str, command: Callable[[], object], checked: bool | None = None) -> QAction:
    """Add an action to a menu or another widget. With `checked`, it has a tick box."""
    action = widget.addAction(caption)
    action.setCheckable(checked is not None)
    action.setChecked(bool(checked))
    action.triggered.connect(lambda: command())
    return action


def add_local_command(
    widget: QWidget, caption: str, command: Callable[[], object], *shortcuts: str | QKeySequence.StandardKey
) -> QAction:
    """Add an action whose shortcuts work only while the widget has the focus."""
    action = add_command(widget, caption, command)
    action.setShortcuts([QKeySequence(keys) for keys in shortcuts])
    action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
    return action
