"""The scene editor's tools."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu, QToolButton

from editor.simulation.ramps import RAMPS
from editor.simulation.scene import BYSTANDER_KINDS, UnitKind
from editor.ui.preview.button_bar import ButtonBar
from editor.ui.preview.scene_editor.view import SceneEditor

_AGAIN = " Start on one to remove it."
BRUSHES = {
    None: ("Move", "Drag the thrower, the muzzle and the units. Right-click a unit to change or remove it."),
    "raise": ("Raise", "Raise the ground by a level. A step of two levels is a cliff."),
    "lower": ("Lower", "Lower the ground by a level."),
    "ramp": ("Ramp", "Paint ramps; the arrow lists the shapes." + _AGAIN),
    "water": ("Water", "Paint water. Start on water to dry it."),
    "bridge": ("Bridge", "Paint a high bridge." + _AGAIN),
    "wall": ("Wall", "Paint a concrete wall." + _AGAIN),
    "building": ("Building", "Paint cells that a building fills." + _AGAIN),
    "cliff": ("Cliff", "Mark a destroyable cliff, which a railgun may collapse." + _AGAIN),
    "clear": ("Clear", "Back to flat, dry ground."),
}


class SceneTools(ButtonBar):
    brush_selected = Signal()  # Painting needs the top view.

    def __init__(self, editor: SceneEditor) -> None:
        super().__init__("Scene tools")
        self._editor = editor
        self.setFont(editor.small_font)
        group = QActionGroup(self)
        self._brushes: dict[str | None, QAction] = {}
        for brush, (name, tip) in BRUSHES.items():
            action = self._brushes[brush] = group.addAction(self.addAction(name, partial(self.select_brush, brush)))
            action.setCheckable(True)
            action.setToolTip(tip)
        shapes = self._menu_on(self._brushes["ramp"], QToolButton.ToolButtonPopupMode.MenuButtonPopup)
        for description in dict.fromkeys(ramp.description for ramp in RAMPS[1:]):
            number = [ramp.description for ramp in RAMPS].index(description)
            shapes.addAction(description.capitalize(), partial(self._select_ramp, number))
        self._add = self.addAction("Add")
        units = self._menu_on(self._add, QToolButton.ToolButtonPopupMode.InstantPopup)
        for kind in BYSTANDER_KINDS:
            units.addAction(kind.capitalize(), partial(self._add_unit, kind))
        self.addAction("Undo", editor.undo).setToolTip("Take back the last change to the scene.")
        editor.controller.subject_replaced.connect(self._follow)
        self._follow()
        self.select_brush(None)

    def _menu_on(self, action: QAction, mode: QToolButton.ToolButtonPopupMode) -> QMenu:
        menu, button = QMenu(self), self.widgetForAction(action)
        action.setMenu(menu)
        if isinstance(button, QToolButton):
            button.setPopupMode(mode)
        return menu

    def select_brush(self, brush: str | None) -> None:
        self._editor.set_brush(brush)
        self._brushes[brush].setChecked(True)
        if brush:
            self.brush_selected.emit()

    def _select_ramp(self, number: int) -> None:
        self._editor.ramp = number
        self.select_brush("ramp")

    def _add_unit(self, kind: UnitKind) -> None:
        self._editor.add_unit(kind)
        self.select_brush(None)

    def _follow(self) -> None:
        self._add.setVisible(self._editor.controller.fires)
