"""The menus that make the target one of the mod's units, and give it a course."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QMenu

from editor.mod.model import GameObject
from editor.previews.projectile import ProjectilePreview
from editor.previews.projectile_target import KINDS, kind_of, top_speed
from editor.previews.words import cells
from editor.simulation.scene import COURSES, MOBILE_KINDS, Scene, Unit
from editor.simulation.scene_editing import with_bystander
from editor.ui.actions import add_command
from editor.ui.preview.controller import PreviewController
from editor.ui.style import plain_caption


class TargetMenu(QMenu):
    """It lists the mod's units afresh each time that it opens."""

    def __init__(self, controller: PreviewController, edit: Callable[[Scene], None], parent: QMenu) -> None:
        super().__init__("Target", parent)
        self._controller, self._edit = controller, edit
        self.aboutToShow.connect(self._fill)
        parent.aboutToShow.connect(self._follow)

    def _follow(self) -> None:
        self.menuAction().setVisible(self._controller.fires)

    def _fill(self) -> None:
        for child in self.children():
            if isinstance(child, QMenu):
                child.deleteLater()
        self.clear()
        add_target_menus(self, self._controller, self._edit)


def add_target_menus(menu: QMenu, controller: PreviewController, edit: Callable[[Scene], None]) -> None:
    scene, workspace = controller.scene, controller.workspace
    target = scene.target

    def offer(where: QMenu, text: str, changed: Unit, checked: bool) -> None:
        add_command(
            where, plain_caption(text), partial(edit, replace(scene.with_unit(0, changed), launch=None)), checked
        )

    if isinstance(controller.preview, ProjectilePreview):  # A beam takes no time, so a course changes nothing.
        courses = menu.addMenu("Course")
        courses.setEnabled(target.kind in MOBILE_KINDS)
        offer(courses, "Stands still", replace(target, course=None), target.course is None)
        for course, name in COURSES.items():
            text = f"{name.capitalize()}\t{_seen_by_firer(scene, course)}"
            offer(courses, text, replace(target, course=course), course == target.course)
    units = menu.addMenu("Unit")
    for name, kind in KINDS.items():
        listed = units.addMenu(name.capitalize())
        listed.setStyleSheet("QMenu { menu-scrollable: 1; }")
        for unit in sorted(workspace.mod.objects(kind), key=lambda unit: unit.name.lower()):
            pace = top_speed(unit)
            figure = "" if pace is None else f"\t{cells(pace * workspace.frames_per_second)} a second"
            offer(listed, unit.name + figure, _as_unit(scene, unit), unit.name.lower() == target.name.lower())
        listed.setEnabled(not listed.isEmpty())


def _seen_by_firer(scene: Scene, course: int) -> str:
    (x, y, _), (target_x, target_y, _) = scene.origin, scene.target.centre
    eighths = round((course - math.degrees(math.atan2(target_x - x, y - target_y))) / 45) % 8
    return {0: "away", 2: "across", 4: "towards the firer", 6: "across"}.get(eighths, "")


def _as_unit(scene: Scene, unit: GameObject) -> Unit:
    """The target keeps its place and its course, but takes off or lands if the unit needs that."""
    target, kind = scene.target, kind_of(unit)
    if kind != target.kind:
        fresh = with_bystander(replace(scene, bystanders=()), kind, *target.centre[:2]).bystanders[0]
        target = replace(fresh, course=target.course)
    return replace(target, name=unit.name, armor=unit["Armor"], speed=None)
