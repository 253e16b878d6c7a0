import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from editor.storage import file_stamps
from editor.storage.opening import open_mod
from editor.ui.main_window import MainWindow
from editor.ui.recovery import file_watcher


@pytest.fixture
def open_window(qtbot):
    """Opens the real window on a folder. Edits that a test leaves unsaved are dropped."""
    windows = []

    def open_on(path):
        window = MainWindow(open_mod(path))
        windows.append(window)
        window.resize(1366, 740)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return window

    yield open_on
    for window in windows:
        window.file_actions.may_leave = lambda: True
        window.close()
        window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def quick_watcher(monkeypatch):
    """Windows that open after this notice a change on the disk ten times as soon."""
    monkeypatch.setattr(file_watcher, "POLL_MS", file_watcher.POLL_MS // 10)
    monkeypatch.setattr(file_stamps, "HALF_WRITTEN_SECONDS", file_stamps.HALF_WRITTEN_SECONDS / 10)


@pytest.fixture
def window(open_window, sample):
    """The real window on a writable copy of the sample mod, which is in the folder `sample`."""
    return open_window(sample)
