"""Prepares what forms and previews need while the window is idle. Done all at once, that would stall a selection."""

from collections.abc import Iterator
from importlib import import_module

from PySide6 import QtCore, QtGui, QtWidgets
from PySide6.QtCore import QTimer

from editor.previews.registry import PREVIEWS
from editor.simulation.scene_files import built_in_scene, scene_names
from editor.ui.form.chip_fields import ChipField
from editor.ui.form.choice_fields import SwitchField
from editor.ui.form.name_fields import AnimationField, PickingField
from editor.ui.form.number_field import NumberField, SliderField
from editor.ui.form.row import Row
from editor.ui.panel_window import PanelWindow

AFTER_START_MS, BETWEEN_STEPS_MS = 1000, 30
_MODULES = (
    "pyqtgraph",
    *(f"editor.ui.preview.{name}" for name in ("flight_page", "game_view.view", "film_strip")),
    *(f"editor.previews.{name}_shapes" for name in ("projectile", "debris", "railgun", "particle")),
    *(f"editor.previews.{name}_outcome" for name in ("shot", "railgun", "particle")),
    *("editor.parameters.death", "editor.simulation.debris.report", "editor.ui.art.thumbnail"),
    *("numpy.ma", "numpy.fft", "numpy.random"),
)
_SPARE_ROWS = {SwitchField: 10, NumberField: 6, SliderField: 6, PickingField: 3, AnimationField: 3, ChipField: 3}


def warm_up(window: PanelWindow) -> None:
    steps = _steps(window)

    def take_step() -> None:
        if next(steps, None) is not None:
            QTimer.singleShot(BETWEEN_STEPS_MS, window, take_step)

    QTimer.singleShot(AFTER_START_MS, window, take_step)


def _steps(window: PanelWindow) -> Iterator[object]:
    for module in (QtCore, QtGui, QtWidgets):
        # PySide makes each class on first use. pyqtgraph asks for them all, which takes half of its time.
        yield [getattr(module, name) for name in dir(module)]
    yield from map(import_module, _MODULES)
    for preview in PREVIEWS:
        yield [built_in_scene(preview.name, name) for name in scene_names(preview.name)]
    yield window.preview.subjects.flight
    yield window.preview.subjects.flight.game
    for field_type, count in _SPARE_ROWS.items():
        window.form.sheet.make_spare_rows(Row, field_type, count)
        yield field_type
