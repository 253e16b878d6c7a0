"""The toolbar: going back and forward, the switch between the views, saving and running, and how the mod is read."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QToolBar, QWidget

from editor.ui.icons import ICON_BESIDE_WORDS
from editor.ui.layouts import hbox
from editor.ui.tab_bar import TabButton
from editor.ui.workspace import View, Workspace


class Toolbar(QToolBar):
    """`actions` are the commands of the menus, by name. Each view has the command of its own name."""

    def __init__(self, workspace: Workspace, actions: Mapping[str, QAction], layer_bar: QWidget) -> None:
        super().__init__("Toolbar")
        self.setObjectName("Toolbar")
        self.setMovable(False)
        self.setIconSize(ICON_BESIDE_WORDS)
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.toggleViewAction().setVisible(False)
        actions["Save and run"].setIconText("Run")
        for name in ("Back", "Forward"):
            actions[name].setPriority(QAction.Priority.LowPriority)  # This leaves only the icon.
        self.addActions([actions[name] for name in ("Back", "Forward", "Go to")])
        self.addSeparator()
        switch, row = QActionGroup(self), QWidget()
        buttons = hbox(parent=row, margins=(4, 0, 4, 0), spacing=0)
        for view in View:
            switch.addAction(actions[view]).setCheckable(True)
            buttons.addWidget(button := TabButton())
            button.setDefaultAction(actions[view])
        self.addWidget(row)
        self.addSeparator()
        self.addActions([actions[name] for name in ("Save", "Save and run")])
        self.addWidget(layer_bar)
        actions[workspace.view].setChecked(True)
        workspace.view_changed.connect(lambda: actions[workspace.view].setChecked(True))
