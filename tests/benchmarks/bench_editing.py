"""The window's longest pause in the larger edits: of a group, a paste, an import, and a rename that reaches maps."""

import shutil
import tempfile
import time
from functools import partial
from itertools import pairwise
from pathlib import Path

import pyqtgraph as pg
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor.mod.ai_texts import ai_uses
from editor.schema.kinds import Kind
from editor.storage.opening import open_mod
from editor.ui.operations.import_dialog import import_object
from tests.benchmarks.bench_window import BLOCKING_MS, window_on
from tests.benchmarks.inputs import CORPUS, LARGE, LARGE_YR, STOCK, at_hand
from tests.ui.driving import activate, click, field, in_next_dialog, named, press, write

MAPS = 200
MISSION = CORPUS / "cncnet-ts" / "fsgdi01.map"
POST = "Cost=1234\nStrength=567\nArmor=wood\nSight=7\nPoints=12\n"


def longest_pause(move):
    """The longest time in which the window took no events, during the move and just after it."""
    beats, timer = [time.perf_counter()], QTimer(interval=1)
    timer.timeout.connect(lambda: beats.append(time.perf_counter()))
    timer.start()
    move()
    QTest.qWait(300)
    return 1000 * max(later - earlier for earlier, later in pairwise(beats))


def measure():
    pg.mkQApp()
    for folder in at_hand(LARGE, LARGE_YR):
        with window_on(folder) as window:
            yield from paused(group_edits(window), folder.name)
    for folder in at_hand(LARGE_YR):
        with window_on(folder) as window:
            yield from paused(importing(window, open_mod(folder)), folder.name)
    for folder in at_hand(STOCK):
        with tempfile.TemporaryDirectory() as scratch, window_on(with_maps(folder, Path(scratch))) as window:
            yield from paused(renaming(window), folder.name)


def paused(moves, where):
    return ((f"Pause: {label}, {where}", longest_pause(move), BLOCKING_MS, 1) for label, move in moves)


def group_edits(window):
    workspace = window.workspace
    buildings = [obj.id for obj in workspace.mod.objects(Kind.BUILDING)]
    workspace.select(buildings[0])
    yield f"select {len(buildings)} buildings", partial(workspace.select_group, buildings)
    field(window, "Strength")
    write("321")
    yield "set their Strength", partial(press, "Return")
    assert workspace.mod.get(buildings[-1])["Strength"] == 321
    yield "undo that", workspace.undo_stack.undo
    QApplication.clipboard().setText(POST)
    in_next_dialog(lambda dialog: dialog.accept())
    yield "paste five keys on them", partial(press, "Ctrl+Shift+V")
    assert workspace.mod.get(buildings[-1])["Cost"] == 1234
    activate(window)
    workspace.select_group(())
    yield "open a building beside another", partial(workspace.show_beside, buildings[1])
    workspace.show_beside(None)

    tank = next(obj for obj in workspace.mod.objects(Kind.VEHICLE) if obj["Primary"])
    line = tank.written("Primary")
    workspace.select(tank.id)
    workspace.line_requested.emit(line.file, line.line)
    QTest.qWait(1000)
    yield "the first F12 in the text", partial(press, "F12")
    assert workspace.selection.kind is Kind.WEAPON


def importing(window, source):
    def fill(dialog):
        QTest.qWait(100)
        named(dialog, "ID").setText("GUEST")
        QTest.qWait(500)
        click(dialog, "Import")

    in_next_dialog(fill)
    tank = source.object(Kind.VEHICLE, "HTNK").id
    yield (
        "import HTNK from a copy of the mod",
        partial(import_object, window.workspace, window, source, tank, "Import", replace=False),
    )
    assert window.workspace.selection.name == "GUEST"


def with_maps(folder, scratch):
    """A copy of the mod with many copies of one mission, each of which places a Titan."""
    copy = shutil.copytree(folder, scratch / "mod", copy_function=shutil.copyfile)
    copy.chmod(0o700)
    for number in range(MAPS):
        (copy / f"{number}.map").write_bytes(MISSION.read_bytes() + b"\r\n[MMCH]\r\nCost=1\r\n")
    return copy


def renaming(window):
    def fill(dialog):
        def mend():
            if (asking := QApplication.activeModalWidget()) and asking.windowTitle().startswith("Rename MMCH to"):
                click(asking, "Mend the ticked maps")

        timer = QTimer(interval=100, timeout=mend)
        timer.start()
        named(dialog, "ID").setText("TITAN")
        QTest.qWait(500)
        click(dialog, "Rename")

    workspace = window.workspace
    workspace.select(workspace.mod.object(Kind.VEHICLE, "MMCH").id)
    assert ai_uses(workspace.selected_object)
    activate(window)
    in_next_dialog(fill)
    yield f"rename a unit in the AI files and {MAPS} maps", partial(press, "F2")
    assert len(workspace.unsaved_files) > MAPS
    yield "undo that", workspace.undo_stack.undo
