"""The scene view with mouse editing: dragging units, painting the ground, adding or removing units, picking a path."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QMenu

from editor.simulation.scene import BYSTANDER_KINDS, Point, Scene, Unit, UnitKind, moved_to, standing_at, within_bounds
from editor.simulation.scene_editing import painted, stroke_of, with_bystander, with_target
from editor.simulation.terrain import Cell
from editor.ui.actions import add_command, popup_menu
from editor.ui.preview.clock import Clock
from editor.ui.preview.controller import PreviewController
from editor.ui.preview.plot.ground import cell_box
from editor.ui.preview.plot.readouts import describe_unit
from editor.ui.preview.plot.scene_view import SceneView
from editor.ui.preview.scene_editor.target_menu import add_target_menus
from editor.ui.style import plain_caption
from editor.units import LEPTONS_PER_CELL

GRIP_PIXELS = 13
SNAP_PIXELS = 8
FIGURE_MIDDLE = QPointF(0, -7)
FOUNDATIONS = ((1, 1), (2, 2), (3, 2), (3, 3), (4, 3))

Grip = str | int  # What can be dragged: "origin", "muzzle" or an index into `Scene.units`.


class SceneEditor(SceneView):
    def __init__(self, controller: PreviewController, clock: Clock) -> None:
        super().__init__(controller, clock)
        self.ramp = 1
        self._undo_stack: list[Scene] = []
        self._before, self._muzzle_before = controller.scene, controller.muzzle
        self._pressed_at = QPointF()
        self._drag: Callable[[QPointF], Scene] | None = None
        self._last_cell = (0, 0)
        controller.subject_replaced.connect(self._reset)

    def _reset(self) -> None:
        self._undo_stack.clear()
        self._drag, self.dragging = None, False

    def edit_scene(self, scene: Scene) -> None:
        self._undo_stack.append(self.controller.scene)
        self.controller.set_scene(scene, edited=True)

    def undo(self) -> None:
        if self._undo_stack:
            self.controller.set_scene(self._undo_stack.pop(), edited=True)

    def add_unit(self, kind: UnitKind, pointer: QPointF | None = None) -> None:
        """Add a bystander. Without a pointer it goes half-way to the target, ready to be dragged."""
        scene = self.controller.scene
        x, y = ((start + end) / 2 for start, end in zip(scene.origin[:2], scene.target.centre[:2], strict=True))
        x, y = self._ground_under(pointer) if pointer else (x, y)
        self.edit_scene(with_bystander(scene, kind, x, y))

    def pixel_of(self, grip: Grip) -> QPointF:
        scene = self.controller.scene
        places = {"origin": scene.origin, "muzzle": self.controller.muzzle}
        point = scene.units[grip].centre if isinstance(grip, int) else places[grip]
        middle = QPointF() if self.projection.top or grip == "muzzle" else FIGURE_MIDDLE
        return self.shown.pixel(*self.projection.project_one(point)) + middle

    def _grip_at(self, pointer: QPointF) -> Grip | None:
        scene, fires = self.controller.scene, self.controller.fires
        grips: list[Grip] = ["origin", *(["muzzle", *range(len(scene.units))] if fires else [])]
        distances = {grip: (self.pixel_of(grip) - pointer).manhattanLength() for grip in grips}
        nearest = min(grips, key=distances.__getitem__)
        if distances[nearest] <= GRIP_PIXELS:
            return nearest
        for index, unit in enumerate(scene.units if fires and self.projection.top else ()):
            box = cell_box(self.shown, self.projection, *unit.cell, unit.size)
            if unit.kind == "structure" and box.contains(pointer):
                return index
        return None

    def _ground_under(self, pointer: QPointF) -> tuple[float, float]:
        x, y = self.projection.on_ground(*self.shown.place(pointer))
        return float(x), float(y)

    def _cell_under(self, pointer: QPointF) -> Cell:
        x, y, _ = within_bounds(*self._ground_under(pointer), 0)
        return x // LEPTONS_PER_CELL, y // LEPTONS_PER_CELL

    def _painted(self, stroke: dict[str, int], pointer: QPointF) -> Scene:
        start, self._last_cell = self._last_cell, self._cell_under(pointer)
        return painted(self.controller.scene, stroke, start, self._last_cell)

    def _moved(self, grip: Grip, pointer: QPointF) -> Scene:
        scene = self._before
        if isinstance(grip, int):
            unit = scene.units[grip]
            position = self._dragged_point(unit.position, pointer, floats=unit.kind == "aircraft")
            return scene.with_unit(grip, replace(unit, position=position))
        if grip == "muzzle":
            return scene.with_muzzle(self._dragged_point(self._muzzle_before, pointer, floats=True))
        return scene.with_origin(self._dragged_point(scene.origin, pointer, floats=True))

    def _dragged_point(self, point: Point, pointer: QPointF, floats: bool) -> Point:
        """From the side, a point takes the nearer of ground and deck; one that `floats` may leave both."""
        terrain, (x, y), (from_x, from_y) = self._before.terrain, *map(self._ground_under, (pointer, self._pressed_at))
        x, y, z = moved_to(point, point[0] + x - from_x, point[1] + y - from_y, terrain, terrain)
        if self.projection.top:
            return x, y, z
        lift = self._pressed_at.y() - pointer.y()
        wanted = point[2] + lift / self.shown.scale[1]
        ground, deck = (standing_at(terrain, x, y, on_deck)[2] for on_deck in (False, True))
        floor = min(ground, deck, key=lambda height: abs(height - wanted))
        snaps = not floats or wanted < ground or abs(floor - wanted) * self.shown.scale[1] < SNAP_PIXELS
        return within_bounds(x, y, floor if snaps else wanted)

    def describe(self, pointer: QPointF) -> str:
        grip = None if self.painting else self._grip_at(pointer)
        hand = Qt.CursorShape.ArrowCursor if grip is None else Qt.CursorShape.OpenHandCursor
        self.viewport().setCursor(Qt.CursorShape.CrossCursor if self.painting else hand)
        if isinstance(grip, int) and (now := self.controller.now):
            return describe_unit(self.controller.scene.units[grip], grip == 0, now.picture.verdicts.get(grip))
        name = "muzzle" if grip == "muzzle" else "firer" if self.controller.fires else "thrower"
        return f"Drag to move the {name}." if grip else super().describe(pointer)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        pointer = self._pressed_at = event.position()
        self._before, self._muzzle_before = self.controller.scene, self.controller.muzzle
        if event.button() == Qt.MouseButton.RightButton:
            return
        if event.button() == Qt.MouseButton.LeftButton and self.shown.rect.contains(pointer):
            if self.brush and self.painting:
                self._last_cell = self._cell_under(pointer)
                stroke = stroke_of(self.brush, self._before.terrain, self._last_cell, self.ramp)
                self._drag = partial(self._painted, stroke)
            elif (grip := self._grip_at(pointer)) is not None:
                self._drag = partial(self._moved, grip)
        if self._drag:
            self.dragging = True
            self.hold_still()
            self._drag_to(pointer)
        else:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._drag:
            self._drag_to(event.position())
        else:
            super().mouseMoveEvent(event)

    def _drag_to(self, pointer: QPointF) -> None:
        if self._drag and (scene := self._drag(pointer)) != self.controller.scene:
            self.controller.set_scene(replace(scene, launch=None), edited=True)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._drag:
            self._drag, self.dragging = None, False
            if self._before != self.controller.scene:
                self._undo_stack.append(self._before)
            self.refresh()
            return
        super().mouseReleaseEvent(event)
        clicked = (event.position() - self._pressed_at).manhattanLength() < QApplication.startDragDistance()
        if clicked and event.button() == Qt.MouseButton.LeftButton and (found := self.point_at(event.position())):
            self.controller.highlight(found[0])

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.painting:
            self.mousePressEvent(event)
        else:
            self.fit()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu, pointer = popup_menu(self), QPointF(event.pos())
        if isinstance(grip := self._grip_at(pointer), int):
            self._offer_unit(menu, grip)
        else:
            for kind in BYSTANDER_KINDS if self.controller.fires else ():
                menu.addAction(f"Add {kind} here", partial(self.add_unit, kind, pointer))
            menu.addSeparator()
            menu.addActions(self.actions())
        self.read_out("")
        menu.popup(event.globalPos())

    def _offer_unit(self, menu: QMenu, index: int) -> None:
        scene = self.controller.scene
        unit = scene.units[index]

        def offer(where: QMenu, text: str, changed: Unit, checked: bool) -> None:
            add_command(where, text, partial(self.edit_scene, scene.with_unit(index, changed)), checked)

        if index == 0:
            add_target_menus(menu, self.controller, self.edit_scene)
        kinds = menu.addMenu("Kind")
        for kind in BYSTANDER_KINDS:
            fresh = with_bystander(replace(scene, bystanders=()), kind, *unit.position[:2]).bystanders[0]
            offer(kinds, kind.capitalize(), fresh, kind == unit.kind)
        if unit.kind == "ground":
            return
        armours = menu.addMenu("Armour")
        for armor in self.controller.workspace.mod.catalogue.enums["Armor"].words:
            offer(armours, plain_caption(armor.capitalize()), replace(unit, armor=armor, name=""), armor == unit.armor)
        if unit.kind == "structure":
            sizes = menu.addMenu("Foundation")
            for size in FOUNDATIONS:
                offer(sizes, f"{size[0]} × {size[1]}", replace(unit, size=size), size == unit.size)
        if unit.kind == "infantry":
            offer(menu, "Prone", replace(unit, prone=not unit.prone), unit.prone)
        if index:
            menu.addAction("Make this the target", partial(self.edit_scene, with_target(scene, index)))
        menu.addAction("Remove" if index else "Aim at the ground", partial(self.edit_scene, scene.without_unit(index)))
