"""Runs slow work off the UI thread. `Background` calls back with each result, and `wait_for` returns one."""

import sys
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import partial
from threading import Event, Thread
from typing import TypeVar

from PySide6.QtCore import QEventLoop, QObject, Qt, Signal
from PySide6.QtWidgets import QProgressDialog, QWidget

from editor.cancellation import Checkpoint
from editor.ui.timers import single_shot

HEAD_START_MS = 40  # A busy thread doubles the time that a paint takes, so jobs wait until the window has painted.
_UNNOTICED_SECONDS = 0.02
_PROGRESS_AFTER_MS = 500

_Result = TypeVar("_Result")
_Job = Callable[[Checkpoint], Callable[[], None]]  # It returns the call that delivers its result.

# Each of a paint's many calls into Python waits this long for a busy thread. The default is five times as much.
sys.setswitchinterval(0.001)


class _Notifier(QObject):
    job_ended = Signal()
    paused_until = 0.0


_notifier = _Notifier()  # It is shared and never deleted, so a thread cannot signal an object that is being destroyed.


class _Cancelled(Exception):
    pass


class _Worker:
    """The thread of a `Background`. It is no QObject, so it can be stopped while its owner is being destroyed."""

    def __init__(self, name: str) -> None:
        self._pool = ThreadPoolExecutor(1, name)
        self._name, self._cancelled = name, Event()

    def submit(self, job: _Job) -> Future[Callable[[], None]]:
        future = self._pool.submit(job, partial(_raise_if_set, self._cancelled))
        future.add_done_callback(lambda _: _notifier.job_ended.emit())
        return future

    def cancel(self) -> None:
        self._cancelled.set()
        self._cancelled = Event()

    def stop(self) -> None:
        self.cancel()
        self._pool.shutdown(cancel_futures=True)
        self._pool = ThreadPoolExecutor(1, self._name)  # It starts no thread until there is work.


def pause_jobs() -> None:
    """Hold every job at its next checkpoint, for as long as the window needs to answer the user and paint."""
    _notifier.paused_until = time.monotonic() + HEAD_START_MS / 1000


def _raise_if_set(cancelled: Event) -> None:
    time.sleep(0)  # Lets the UI thread have the interpreter.
    if cancelled.wait(_notifier.paused_until - time.monotonic()):
        raise _Cancelled


class Background(QObject):
    """Runs jobs in order, and passes each result or exception to the UI thread unless `cancel` came first."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._worker = worker = _Worker(type(parent).__name__.lower())
        self._waiting: list[_Job] = []
        self._running: deque[Future[Callable[[], None]]] = deque()
        self._head_start = single_shot(self, self._submit, HEAD_START_MS)
        _notifier.job_ended.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self.destroyed.connect(lambda: worker.stop())

    @property
    def busy(self) -> bool:
        return bool(self._waiting or self._running)

    def run(self, job: Callable[[Checkpoint], _Result], done: Callable[[_Result], None]) -> None:
        self._waiting.append(lambda checkpoint: partial(done, job(checkpoint)))
        if not self._head_start.isActive():
            self._head_start.start()

    def cancel(self) -> None:
        self._head_start.stop()
        self._worker.cancel()
        self._waiting.clear()
        while self._running:
            self._running.pop().cancel()

    def stop(self) -> None:
        """Cancel, and wait for the thread to end."""
        self.cancel()
        self._worker.stop()

    def _submit(self) -> None:
        self._running.extend(map(self._worker.submit, self._waiting))
        self._waiting.clear()

    def _deliver(self) -> None:
        while self._running and self._running[0].done():
            self._running.popleft().result()()


def wait_for(parent: QWidget, doing: str, work: Callable[[], _Result]) -> _Result | None:
    """Return what `work` returns, or None if the user cancels. It runs in a thread, so it must change nothing."""
    future: Future[_Result] = Future()
    # Cancelled work runs to its end, and only a daemon thread lets the program exit before that.
    Thread(target=_fulfil, args=(future, work), daemon=True).start()
    if not wait([future], _UNNOTICED_SECONDS).done:
        loop = QEventLoop()
        _notifier.job_ended.connect(loop.quit, Qt.ConnectionType.QueuedConnection)
        delay = single_shot(loop, loop.quit)
        delay.start(_PROGRESS_AFTER_MS)
        while delay.isActive() and not future.done():
            loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        if not future.done():
            dialog = QProgressDialog(doing, "Cancel", 0, 0, parent)
            dialog.setWindowTitle("Ricochet")
            dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
            dialog.canceled.connect(loop.quit)
            dialog.rejected.connect(loop.quit)
            dialog.show()
            while dialog.isVisible() and not future.done():
                loop.exec()
            dialog.hide()
            dialog.deleteLater()
    return future.result() if future.done() else None


def wait_for_job(parent: QWidget, doing: str, job: Callable[[Checkpoint], _Result]) -> _Result | None:
    """As `wait_for`, but a cancelled job stops at its next checkpoint."""
    cancelled = Event()
    result = wait_for(parent, doing, partial(job, partial(_raise_if_set, cancelled)))
    cancelled.set()
    return result


def _fulfil(future: Future[_Result], work: Callable[[], _Result]) -> None:
    try:
        future.set_result(work())
    except Exception as error:
        future.set_exception(error)
    _notifier.job_ended.emit()
