"""Selecting, filtering, undoing and the other everyday moves in the real window, each up to its repaint.

The window has been left alone for three seconds first, so it has done what it does when idle.
"""

import gc
import statistics
import tempfile
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import psutil
import pyqtgraph as pg
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor.folders import SAMPLE_MOD
from editor.schema.kinds import Kind
from editor.storage.opening import open_mod
from editor.ui.garbage_collection import collect_between_events
from editor.ui.main_window import MainWindow
from editor.ui.warm_up import AFTER_START_MS, warm_up
from tests.benchmarks.baselines import bare_repaint_ms
from tests.benchmarks.inputs import LARGE, LARGE_YR, at_hand, multiplied
from tests.ui.driving import field, press, write
from tests.ui.journeys import wait_until

GOAL = 3
BLOCKING_MS = 100
MEMORY_MB = 300


def timed(move):
    start = time.perf_counter()
    move()
    QApplication.processEvents()
    return 1000 * (time.perf_counter() - start)


def slow_end(moves):
    """The 95th percentile."""
    return statistics.quantiles([timed(move) for move in moves], n=20, method="inclusive")[-1]


def opened(folder):
    window = MainWindow(open_mod(folder))
    window.resize(1366, 740)
    window.show()
    window.activateWindow()
    collect_between_events(window.workspace)
    warm_up(window)  # As the program does. The pause is long enough for all of its steps.
    QTest.qWait(3 * AFTER_START_MS)
    wait_until(lambda: hasattr(window, "checks") and not window.checks.busy and not window.browser.busy)
    return window


def measure():
    pg.mkQApp()
    baseline = bare_repaint_ms()  # Before any window of ours, which would slow it.
    for folder in at_hand(LARGE, LARGE_YR) or [SAMPLE_MOD]:
        with window_on(folder) as window:
            yield from ((f"{label}, {folder.name}", time, baseline, GOAL) for label, time in everyday(window))
            if folder in (LARGE, SAMPLE_MOD):
                yield from memory(window, folder.name)
    with tempfile.TemporaryDirectory() as scratch:
        times = {}
        for copies in (1, 10):
            with window_on(multiplied(copies, Path(scratch, str(copies)))) as window:
                times[copies] = dict(everyday(window))
    yield from (
        (f"{label}: ten times the mod against once", time, times[1][label], 10) for label, time in times[10].items()
    )


@contextmanager
def window_on(folder):
    window = opened(folder)
    yield window
    window.file_actions.may_leave = lambda: True
    window.close()


def everyday(window):
    workspace, mod = window.workspace, window.workspace.mod
    spread = [obj.id for kind in Kind for obj in mod.objects(kind)[:: len(mod.objects(kind)) // 6 + 1]]
    building = max(mod.objects(Kind.BUILDING), key=lambda obj: len(obj.written_keys(obj.home))).id
    largest = [building, mod.settings("General").id] * 10
    yield "Select any object", slow_end(partial(workspace.select, each) for each in spread)
    yield ("Select the largest forms", slow_end(partial(workspace.select, each) for each in largest))
    rival, first, *vehicles = (obj.id for obj in mod.objects(Kind.VEHICLE)[:42])
    workspace.show_beside(rival)
    timed(partial(workspace.select, first))  # Opening the second column has its own row, in `editing`.
    yield "Select a vehicle beside another", slow_end(partial(workspace.select, each) for each in vehicles)
    workspace.show_beside(None)
    groups = (vehicles[-count:] for count in range(2, 22))
    yield "Add a vehicle to the selection", slow_end(partial(workspace.select_group, each) for each in groups)
    workspace.select(largest[-1])

    typing = [*(partial(write, letter) for letter in "are"), *[partial(press, "Backspace")] * 3] * 4
    for keys, what in (("Ctrl+F", "keys"), ("Ctrl+L", "objects")):
        press(keys)
        yield f"Filter {what}, a keystroke", slow_end(typing)

    undoing = [partial(press, "Ctrl+Z"), partial(press, "Ctrl+Y")] * 10
    workspace.select(building, "Cost")
    write("1234")
    yield "Undo a number", slow_end(undoing)
    workspace.set_value(building, "Primary", mod.objects(Kind.WEAPON)[-1].name)
    yield "Undo a reference", slow_end(undoing)


def memory(window, name):
    def megabytes():
        gc.collect()
        return psutil.Process().memory_info().rss / 2**20

    def type_digits(count):
        for index in range(count):
            line.cursorBackward(True)
            write(str(1 + index % 9))

    window.workspace.select(window.workspace.mod.objects(Kind.VOXEL_ANIM)[0].id)
    line = field(window, "Elasticity")
    write("0.50")
    type_digits(500)
    before = megabytes()
    type_digits(10_000)
    yield f"Memory in MB against its limit, {name}", megabytes(), MEMORY_MB, 1
    yield "Memory in MB after 10,000 keystrokes, against before", megabytes(), before, 1.02
