"""The toolbar: going back and forward, the switch between the views, saving, and how the mod is read."""

from collections.abc import Mapping

from PySide6.QtCore import QSize
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QToolBar, QWidget

from editor.ui.workspace import View, Workspace


class Toolbar(QToolBar):
    """`actions` are the commands of the menus, by name. Each view has the command of its own name."""

    def __init__(self, workspace: Workspace, actions: Mapping[str, QAction], layer_bar: QWidget) -> None:
        super().__init__("Toolbar")
        self.setObjectName("Toolbar")
        self.setMovable(False)
        self.setIconSize(QSize(16, 16))
        self.toggleViewAction().setVisible(False)
        for names in (("Back", "Forward", "Go to"), View, ("Save",)):
            self.addActions([actions[name] for name in names])
            self.addSeparator()
        self.addWidget(layer_bar)
        switch = QActionGroup(self)
        for view in View:
            switch.addAction(actions[view]).setCheckable(True)
        actions[workspace.view].setChecked(True)
        workspace.view_changed.connect(lambda: actions[workspace.view].setChecked(True))
