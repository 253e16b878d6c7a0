"""From a key press in the form to the repainted preview, in the real window, against the bare repaint."""

import os
import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from unittest.mock import patch

import pyqtgraph as pg
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor.folders import SAMPLE_MOD
from editor.mod.records import ObjectId
from editor.schema.kinds import Kind
from editor.simulation.scene_files import find_scene
from editor.storage.opening import open_mod
from editor.ui.preview.details import CHART, SWEEP
from editor.ui.preview.flight_page import GAME, SIDE, TOP
from tests.benchmarks.baselines import bare_repaint_ms
from tests.benchmarks.bench_window import opened
from tests.benchmarks.inputs import LARGE, LARGE_YR, at_hand
from tests.ui.driving import field, write

GOAL = 1.6
KEYSTROKES = 60
PAUSES_MS = (5, 70, 110)  # So that some keystrokes find the background work at full tilt.

# Label, object, key, the text before the digit that is typed, scene, view, chart.
SAMPLE_CASES = (
    ("voxel debris", (Kind.VOXEL_ANIM, "WHEEL"), "Elasticity", "0.7", "flat", SIDE, CHART),
    ("voxel debris at a cliff", (Kind.VOXEL_ANIM, "WHEEL"), "Elasticity", "0.7", "cliff", SIDE, CHART),
    ("voxel debris from above", (Kind.VOXEL_ANIM, "WHEEL"), "Elasticity", "0.7", "ramp", TOP, CHART),
    ("voxel debris, Game view", (Kind.VOXEL_ANIM, "WHEEL"), "Elasticity", "0.7", "flat", GAME, CHART),
    ("voxel debris with a sweep", (Kind.VOXEL_ANIM, "WHEEL"), "Elasticity", "0.7", "flat", SIDE, SWEEP),
    ("thrown animation", (Kind.ANIM, "CHUNK"), "Elasticity", "0.1", "flat", SIDE, CHART),
    ("meteor", (Kind.VOXEL_ANIM, "BOULDER"), "MaxXYVel", "3", "flat", SIDE, CHART),
    ("bouncing projectile", (Kind.PROJECTILE, "Skipper"), "Elasticity", "0.7", "miss", SIDE, CHART),
    ("scattering projectile", (Kind.WEAPON, "Howitzer"), "Range", "12.", "far", SIDE, CHART),
    ("splitting missile", (Kind.WEAPON, "Hailstorm"), "Speed", "3", "far", SIDE, CHART),
    ("railgun", (Kind.PARTICLE_SYSTEM, "RailTrail"), "SpiralRadius", "2", "flat", SIDE, CHART),
    ("missile at a moving target", (Kind.WEAPON, "Seeker"), "Speed", "3", "crossing", SIDE, CHART),
    ("animation", (Kind.ANIM, "BOOM"), "Rate", "45", None, GAME, CHART),
    ("a unit's destruction", (Kind.VEHICLE, "TANK"), "MaxDebris", "", None, GAME, CHART),
    ("Overview", (Kind.VEHICLE, "TANK"), "Cost", "80", None, None, None),
    ("flame", (Kind.PARTICLE, "Flame"), "Velocity", "3", "flat", SIDE, CHART),
    ("smoke, Game view", (Kind.PARTICLE, "Soot"), "Velocity", "9.", "flat", GAME, CHART),
    ("sparks", (Kind.PARTICLE, "Glint"), "XVelocity", "1", "flat", SIDE, CHART),
)


def measure() -> Iterator[tuple[str, float, float, float]]:
    pg.mkQApp()
    baseline = bare_repaint_ms()
    with tempfile.TemporaryDirectory() as data, patch.dict(os.environ, RICOCHET_DATA=data):
        yield from _measure_on(SAMPLE_MOD, SAMPLE_CASES, baseline)
        for folder in at_hand(LARGE, LARGE_YR):
            yield from _measure_on(folder, _cases_of(folder), baseline)


def _cases_of(folder: Path):
    mod = open_mod(folder)
    debris = max(mod.objects(Kind.VOXEL_ANIM), key=lambda piece: piece["Elasticity"])
    railguns = [weapon for weapon in mod.objects(Kind.WEAPON) if weapon["IsRailgun"]]
    shell = max(mod.objects(Kind.PROJECTILE), key=lambda projectile: len(mod.mentions(projectile)))
    tank = next(unit for unit in mod.objects(Kind.VEHICLE) if unit["Primary"] and unit["TechLevel"] > 0)
    yield f"debris, {folder.name}", debris.id, "Elasticity", "0.7", "flat", SIDE, CHART
    yield f"most used projectile, {folder.name}", shell.id, "Acceleration", "1", "flat", SIDE, CHART
    for railgun in railguns[:1]:
        yield f"railgun, {folder.name}", railgun.id, "AmbientDamage", "10", "flat", SIDE, CHART
    explosion = max(mod.objects(Kind.ANIM), key=lambda anim: len(mod.mentions(anim)))
    yield f"most used animation, {folder.name}", explosion.id, "Rate", "45", None, GAME, CHART
    cloud = max(mod.objects(Kind.PARTICLE), key=lambda particle: len(mod.mentions(particle)))
    yield f"most used particle, {folder.name}", cloud.id, "Velocity", "3", "flat", SIDE, CHART
    yield f"a unit's destruction, {folder.name}", tank.id, "MaxDebris", "", None, GAME, CHART
    yield f"Overview, {folder.name}", tank.id, "Strength", "40", None, None, None


def _measure_on(folder: Path, cases, baseline: float) -> Iterator[tuple[str, float, float, float]]:
    window = opened(folder)
    for label, object_id, key, stem, scene, view, chart in cases:
        window.preview.subjects.flight.clock.go_to(0)
        window.preview.controller.background.stop()
        window.activateWindow()
        QTest.qWaitForWindowActive(window)
        window.workspace.select(ObjectId(*object_id), key)
        controller, page = window.preview.controller, window.preview.subjects.flight
        if scene:
            controller.set_scene(find_scene(controller.subject.kind, scene))
        if view is not None:
            page.views.setCurrentIndex(view)
            page.details.tabs.setCurrentIndex(chart)
        page.clock.go_to(0)
        times = _type_digits(field(window, key), stem)
        yield f"Key press to preview, {label}", statistics.quantiles(times, n=20)[-1], baseline, GOAL
        window.workspace.undo_stack.setIndex(0)
    window.file_actions.may_leave = lambda: True
    window.close()


def _type_digits(line, stem: str) -> list[float]:
    """Each digit takes the place of the one before."""
    write(stem + "0")
    times = []
    for count in range(KEYSTROKES):
        _idle(PAUSES_MS[count % len(PAUSES_MS)])
        line.cursorBackward(True)
        start = time.perf_counter()
        write(str(1 + count % 9))
        QApplication.processEvents()
        times.append(1000 * (time.perf_counter() - start))
    return times


def _idle(milliseconds: int) -> None:
    """Unlike QTest.qWait, this lets the worker thread run."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()
