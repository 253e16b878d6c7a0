"""Waiting for a long piece of work without freezing the window."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QProgressDialog, QWidget

Result = TypeVar("Result")

_UNNOTICED_SECONDS = 0.05
_PROGRESS_AFTER_MS = 500
_LOOK_EVERY_MS = 5


def wait_for(parent: QWidget, doing: str, work: Callable[[], Result]) -> Result | None:
    """What `work` gives or raises; None if the user cancels. It runs in a thread, so it must change nothing."""
    future: Future[Result] = Future()
    threading.Thread(target=_fulfil, args=(future, work), daemon=True).start()
    if not wait([future], _UNNOTICED_SECONDS).done:
        loop = QEventLoop()
        look = QTimer(loop)
        look.timeout.connect(lambda: loop.quit() if future.done() else None)
        look.start(_LOOK_EVERY_MS)
        QTimer.singleShot(_PROGRESS_AFTER_MS, loop, loop.quit)
        loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        if not future.done():
            dialog = QProgressDialog(doing, "Cancel", 0, 0, parent)
            dialog.setWindowTitle("Ricochet")
            dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
            dialog.canceled.connect(loop.quit)
            dialog.show()
            loop.exec()
            dialog.hide()
            dialog.deleteLater()
        look.stop()
        look.timeout.disconnect()  # Qt would hold the slot for ever, and through it the result.
    return future.result() if future.done() else None


def _fulfil(future: Future[Result], work: Callable[[], Result]) -> None:
    try:
        future.set_result(work())
    except Exception as error:
        future.set_exception(error)
