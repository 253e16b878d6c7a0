"""When Python frees its cycles: on a timer, and so never in a keystroke, nor in a thread that may not touch widgets."""

import gc

from pyqtgraph.util.garbage_collector import GarbageCollector
from PySide6.QtCore import QTimer

from editor.ui.workspace import Workspace

_UNTIL_A_MOD_IS_READ_MS = 3000


def collect_between_events(workspace: Workspace) -> GarbageCollector:
    """It works for as long as the result is kept."""

    def exempt_soon() -> None:
        # A mod's text and the program itself stay, and looking through them again would take a tenth of a second.
        QTimer.singleShot(_UNTIL_A_MOD_IS_READ_MS, workspace, gc.freeze)

    gc.freeze()
    exempt_soon()
    workspace.opened.connect(exempt_soon)
    return GarbageCollector(interval=1.0)
