"""Catching the exceptions that nothing else does. Imported first of all, it loads nothing until one comes."""

import sys
import threading
from collections.abc import Callable
from types import TracebackType

# Each puts a window's unsaved edits in recovery, and says whether that worked.
rescues: set[Callable[[], bool]] = set()


def install_crash_dialog() -> None:
    sys.excepthook = _caught
    threading.excepthook = lambda caught: _caught(caught.exc_type, caught.exc_value, caught.exc_traceback)


def _caught(kind: type[BaseException], error: BaseException | None, traceback: TracebackType | None) -> None:
    if isinstance(error, Exception):
        from editor.ui.safety.crash_report import report

        report(error, rescues, fatal=sys._getframe().f_back is None)  # With no caller left, the program is ending.
