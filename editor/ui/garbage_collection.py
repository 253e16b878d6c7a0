"""Runs the garbage collector on a timer, so that it never runs during a keystroke or off the UI thread.

pyqtgraph has such a collector, but importing it would add a quarter to every start that draws no chart.
"""

import gc
from itertools import takewhile
from operator import gt

from PySide6.QtCore import QTimer

from editor.ui.workspace import Workspace

UNTIL_A_MOD_IS_READ_MS = 3000
_EVERY_MS = 1000


def collect_between_events(workspace: Workspace) -> None:
    gc.disable()
    # A mod's text and the program itself stay, and looking through them again would take a tenth of a second.
    gc.freeze()
    QTimer.singleShot(UNTIL_A_MOD_IS_READ_MS, workspace, gc.freeze)
    workspace.opened.connect(lambda: QTimer.singleShot(UNTIL_A_MOD_IS_READ_MS, workspace, _free_the_last_mod))
    timer = QTimer(workspace)
    timer.timeout.connect(_collect_what_is_due)
    timer.start(_EVERY_MS)


def _collect_what_is_due() -> None:
    if generations := sum(takewhile(bool, map(gt, gc.get_count(), gc.get_threshold()))):
        gc.collect(generations - 1)


def _free_the_last_mod() -> None:
    gc.unfreeze()
    gc.collect()
    gc.freeze()
