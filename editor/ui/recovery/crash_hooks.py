"""Hooks for uncaught exceptions and native crashes. This module is imported first, and loads Qt only on an error."""

import faulthandler
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from types import TracebackType

from editor.folders import LOG_BYTES, user_data

# Each puts a window's unsaved edits in recovery, and says whether that worked.
rescues: set[Callable[[], bool]] = set()


def install_crash_dialog() -> None:
    sys.excepthook = _caught
    threading.excepthook = lambda caught: _caught(caught.exc_type, caught.exc_value, caught.exc_traceback)


def log_native_crashes() -> None:
    """Have the stack of each thread written to `crash.log` if the process dies inside Qt or Python itself."""
    path = user_data() / "crash.log"
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        is_full = path.exists() and path.stat().st_size > LOG_BYTES
        faulthandler.enable(path.open("w" if is_full else "a"))


def _caught(kind: type[BaseException], error: BaseException | None, traceback: TracebackType | None) -> None:
    if isinstance(error, Exception):
        from editor.ui.recovery.crash_report import report

        report(error, rescues, fatal=sys._getframe().f_back is None)  # With no caller left, the program is ending.
