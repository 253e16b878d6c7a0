"""Runs the garbage collector on a timer, so that it never runs during a keystroke or off the UI thread."""

import gc

from pyqtgraph.util.garbage_collector import GarbageCollector
from PySide6.QtCore import QTimer

from editor.ui.workspace import Workspace

UNTIL_A_MOD_IS_READ_MS = 3000


def collect_between_events(workspace: Workspace) -> GarbageCollector:
    """Start collecting on a timer. The caller must keep the returned collector."""

    # A mod's text and the program itself stay, and looking through them again would take a tenth of a second.
    gc.freeze()
    QTimer.singleShot(UNTIL_A_MOD_IS_READ_MS, workspace, gc.freeze)
    workspace.opened.connect(lambda: QTimer.singleShot(UNTIL_A_MOD_IS_READ_MS, workspace, _free_the_last_mod))
    return GarbageCollector(interval=1.0)


def _free_the_last_mod() -> None:
    gc.unfreeze()
    gc.collect()
    gc.freeze()
