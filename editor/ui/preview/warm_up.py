"""Imports what the previews need while the window is idle. Done all at once, that would stall the first flight."""

from collections.abc import Iterator
from importlib import import_module

from PySide6 import QtCore, QtGui, QtWidgets
from PySide6.QtCore import QObject, QTimer

AFTER_START_MS, BETWEEN_STEPS_MS = 1000, 30
_MODULES = (
    "pyqtgraph",
    *(f"editor.ui.preview.{name}" for name in ("flight_page", "game_view.view", "film_strip")),
    *(f"editor.previews.{name}_shapes" for name in ("projectile", "debris", "railgun", "particle")),
    *(f"editor.previews.{name}_outcome" for name in ("shot", "railgun", "particle")),
    *("editor.parameters.death", "editor.simulation.debris.report", "editor.ui.art.thumbnail", "numpy.ma", "numpy.fft"),
)


def warm_up(parent: QObject) -> None:
    steps = _steps()

    def take_step() -> None:
        if next(steps, None):
            QTimer.singleShot(BETWEEN_STEPS_MS, parent, take_step)

    QTimer.singleShot(AFTER_START_MS, parent, take_step)


def _steps() -> Iterator[object]:
    for module in (QtCore, QtGui, QtWidgets):
        # PySide makes each class on first use. pyqtgraph asks for them all, which takes half of its time.
        yield [getattr(module, name) for name in dir(module)]
    yield from map(import_module, _MODULES)
