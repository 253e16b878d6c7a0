import pytest
from PySide6.QtWidgets import QFileDialog

from tests.ui.recovery.helpers import WHEEL, guarded


@pytest.fixture
def window(window, qtbot):
    window.workspace.select(WHEEL)
    return guarded(qtbot, window)


@pytest.fixture
def elsewhere(tmp_path, monkeypatch):
    """An empty folder, which the user picks in the system's folder dialog."""
    folder = tmp_path / "elsewhere"
    folder.mkdir()
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(folder))
    return folder
