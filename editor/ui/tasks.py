"""Slow work off the UI thread: begun once the window has painted, and dropped at the next keystroke."""

import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from threading import Event
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer

from editor.previews.preview import Checkpoint

HEAD_START_MS = 40  # A busy worker doubles the time that a paint takes, so the paint goes first.
POLL_MS = 15

_Answer = TypeVar("_Answer")
_Delivery = Callable[[], None]


class _Cancelled(Exception):
    pass


class _Worker:
    """The half that knows nothing of Qt, and so can be stopped while its owner is being destroyed."""

    def __init__(self) -> None:
        self.thread = ThreadPoolExecutor(1, "preview")
        self.unwanted = Event()

    def submit(self, work: Callable[[Checkpoint], _Delivery]) -> Future[_Delivery]:
        checkpoint = partial(_pass_or_raise, self.unwanted)

        def run() -> _Delivery:
            checkpoint()
            return work(checkpoint)

        return self.thread.submit(run)

    def cancel(self) -> None:
        self.unwanted.set()
        self.unwanted = Event()

    def stop(self) -> None:
        self.cancel()
        self.thread.shutdown(cancel_futures=True)
        self.thread = ThreadPoolExecutor(1, "preview")  # It starts no thread until there is work.


def _pass_or_raise(unwanted: Event) -> None:
    if unwanted.is_set():
        raise _Cancelled
    time.sleep(0)  # Lets the UI thread have the interpreter.


class Background(QObject):
    """Runs jobs in order, and hands each answer to the UI thread unless `cancel` came first."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._worker = worker = _Worker()
        self._waiting: list[Callable[[Checkpoint], _Delivery]] = []
        self._running: deque[Future[_Delivery]] = deque()
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._attend)
        self.destroyed.connect(lambda: worker.stop())

    @property
    def busy(self) -> bool:
        return bool(self._waiting or self._running)

    def run(self, job: Callable[[Checkpoint], _Answer], done: Callable[[_Answer], None]) -> None:
        self._waiting.append(lambda checkpoint: partial(done, job(checkpoint)))
        if not self._timer.isActive():
            self._timer.start(HEAD_START_MS)

    def cancel(self) -> None:
        self._timer.stop()
        self._worker.cancel()
        self._waiting.clear()
        self._running.clear()

    def stop(self) -> None:
        """Cancel, and wait for the thread to end."""
        self.cancel()
        self._worker.stop()

    def _attend(self) -> None:
        self._running.extend(map(self._worker.submit, self._waiting))
        self._waiting.clear()
        self._timer.start(POLL_MS)
        while self._running and self._running[0].done():
            self._running.popleft().result()()
        if not self.busy:
            self._timer.stop()
