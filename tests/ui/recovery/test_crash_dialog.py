import os
import subprocess
import sys
import threading

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMessageBox

from editor.folders import SAMPLE_MOD
from editor.storage.recovery import read_recovery
from editor.ui.recovery import crash_report
from editor.ui.recovery.crash_hooks import install_crash_dialog
from tests.ui.driving import click
from tests.ui.recovery.helpers import WHEEL, until, wheel

pytestmark = pytest.mark.qt_no_exception_capture


@pytest.fixture(autouse=True)
def hooks(monkeypatch):
    for module in (sys, threading):
        monkeypatch.setattr(module, "excepthook", module.excepthook)
    crash_report._reporter.cache_clear()
    install_crash_dialog()


def boxes():
    return [each for each in QApplication.topLevelWidgets() if isinstance(each, QMessageBox) and each.isVisible()]


def fail():
    raise ValueError("<b>unforeseen</b>")


@pytest.mark.parametrize("start", [lambda: QTimer.singleShot(0, fail), lambda: threading.Thread(target=fail).start()])
def test_a_storm_of_errors_shows_one_dialog_and_keeps_the_edits(qtbot, window, user_data, monkeypatch, start):
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    window.workspace.set_value(WHEEL, "Duration", "77")
    for _ in range(20):
        start()
    until(qtbot, boxes)
    assert b"Duration=77" in read_recovery(window.safeguards.autosave.path).files[0].edited.data
    (box,), (log,) = boxes(), user_data.glob("*.log")
    assert str(log) in box.text() and "a copy is kept" in box.text()
    assert "ValueError: <b>unforeseen</b>" in log.read_text("utf-8")
    click(box, "OK")
    QTimer.singleShot(0, lambda: 1 / 0)
    until(qtbot, lambda: "ZeroDivisionError" in log.read_text("utf-8"))
    qtbot.wait(50)
    assert not boxes() and wheel(window, "Duration") == "77"


def test_the_log_is_bounded(user_data):
    for _ in range(100):
        assert crash_report._log(ValueError("x" * 50_000))
    assert sum(path.stat().st_size for path in user_data.glob("*.log")) < 3 * crash_report.LOG_BYTES


def test_an_error_before_there_is_a_window_is_shown_too(qtbot, user_data):
    code = "from editor.ui.recovery.crash_hooks import *; install_crash_dialog(); 1 / 0"
    process = subprocess.Popen(
        [sys.executable, "-c", code], env=os.environ | {"PYTHONPATH": str(SAMPLE_MOD.parents[1])}
    )
    try:
        qtbot.waitUntil(lambda: any(user_data.glob("*.log")), timeout=60_000)
        with pytest.raises(subprocess.TimeoutExpired):  # It waits for the dialog to be closed.
            process.wait(1)
    finally:
        process.kill()
        process.wait()


def test_a_native_crash_leaves_its_stack_in_a_log(user_data):
    code = (
        "import os\nfrom editor.ui import app, main_window\n"
        "def die_in_qt(mod): os.abort()\n"
        "main_window.MainWindow = die_in_qt\napp.main()"
    )
    ended = subprocess.run([sys.executable, "-c", code], env=os.environ | {"PYTHONPATH": str(SAMPLE_MOD.parents[1])})
    assert ended.returncode and "die_in_qt" in (user_data / "crash.log").read_text()
