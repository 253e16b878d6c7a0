"""An unexpected exception: a log entry, the edits put in recovery, and one dialog."""

import platform
import threading
import time
import traceback
from collections import Counter
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import cache
from pathlib import Path

from PySide6.QtCore import QObject, Qt, QUrl, Signal, qVersion
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication, QMessageBox

from editor import __version__
from editor.folders import LOG_BYTES, user_data

LOGGED_REPEATS = 3
QUIET_SECONDS = 30.0  # After the dialog, further errors are only logged.
_LONGEST_ENTRY = 20_000

Rescues = Collection[Callable[[], bool]]
_one_at_a_time = threading.RLock()


def log_path() -> Path:
    return user_data() / "ricochet.log"


def report(error: Exception, rescues: Rescues, *, fatal: bool) -> None:
    """Log an error, write the recovery data and tell the user. Any thread may call this."""
    with _one_at_a_time:
        reporter = _reporter()
        frames = traceback.walk_tb(error.__traceback__)
        fault = (type(error), *((frame.f_code, line) for frame, line in frames))
        reporter.seen[fault] += 1
        count = reporter.seen[fault]
        logged = count <= LOGGED_REPEATS and _log(error)
    summary = f"{type(error).__name__}: {error}"[:300]
    if fatal:
        for rescue in list(rescues):
            _attempt(rescue)
        reporter.tell(summary, logged, "Ricochet has met an error and has to close.").exec()
    elif count <= LOGGED_REPEATS and (application := QApplication.instance()):
        if reporter.thread() is not application.thread():
            reporter.moveToThread(application.thread())
        reporter.caught.emit(summary, logged, count == 1, rescues)


class _Reporter(QObject):
    caught = Signal(str, bool, bool, object)

    def __init__(self) -> None:
        super().__init__()
        self.seen: Counter[object] = Counter()
        self._box: QMessageBox | None = None
        self._quiet_until = 0.0
        # Queued, as the error may have come in the middle of painting.
        self.caught.connect(self._respond, Qt.ConnectionType.QueuedConnection)

    def tell(self, summary: str, logged: bool, lead: str) -> QMessageBox:
        self._application = QApplication.instance() or QApplication([])
        log = f"The details are in {log_path()}" if logged else f"The log {log_path()} could not be written."
        box = self._box = QMessageBox(QMessageBox.Icon.Critical, "Ricochet", "")
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setText(f"{lead}\n\n{summary}\n\n{log}")
        box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Ok))
        box.setEscapeButton(QMessageBox.StandardButton.Ok)
        if logged:
            show = box.addButton("Open the log", QMessageBox.ButtonRole.ActionRole)
            show.clicked.connect(lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(log_path())))
        box.finished.connect(self._start_quiet_period)
        return box

    def _respond(self, summary: str, logged: bool, is_new: bool, rescues: Rescues) -> None:
        rescued = [_attempt(rescue) for rescue in list(rescues)]
        if is_new and time.monotonic() >= self._quiet_until and not (self._box and self._box.isVisible()):
            edits = "Your edits are still open" + (", and a copy is kept." if all(rescued) else ": save them now.")
            self.tell(summary, logged, f"Ricochet has met an unexpected error. {edits}").show()

    def _start_quiet_period(self) -> None:
        self._quiet_until = time.monotonic() + QUIET_SECONDS


@cache
def _reporter() -> _Reporter:
    return _Reporter()


def _attempt(rescue: Callable[[], bool]) -> bool:
    try:
        return rescue()
    except Exception as error:
        _log(error)
        return False


def _log(error: Exception) -> bool:
    versions = f"Ricochet {__version__}, Python {platform.python_version()}, Qt {qVersion()}, {platform.platform()}"
    trace = "".join(traceback.format_exception(error))[-_LONGEST_ENTRY:]
    with suppress(OSError):
        path = log_path()
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > LOG_BYTES:
            with suppress(OSError):  # A viewer may hold it.
                path.replace(path.with_suffix(".old.log"))
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')}  {versions}\n{trace}\n")
        return True
    return False
