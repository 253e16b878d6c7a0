import sys

from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QDialog, QLabel, QPushButton, QTreeWidget, QWidget

from editor import __version__
from editor.ui.about import show_about


def about(qtbot):
    parent = QWidget()
    qtbot.addWidget(parent)
    show_about(parent)
    return parent, parent.findChild(QDialog)


def test_about_names_the_version_and_the_licences(qtbot):
    _parent, dialog = about(qtbot)
    assert any(__version__ in label.text() for label in dialog.findChildren(QLabel))
    first = dialog.findChild(QTreeWidget).topLevelItem(0)
    assert (first.text(0), first.text(1)) == ("Qt, PySide6 and Shiboken6", "LGPL-3.0")
    assert len(dialog.findChildren(QPushButton)) == 1


def test_an_installed_copy_shows_its_licence_texts(qtbot, tmp_path, monkeypatch):
    (tmp_path / "licences").mkdir()
    opened = []
    monkeypatch.setattr(sys, "executable", str(tmp_path / "ricochet.exe"))
    monkeypatch.setattr(QDesktopServices, "openUrl", opened.append)
    _parent, dialog = about(qtbot)
    next(button for button in dialog.findChildren(QPushButton) if "Licence" in button.text()).click()
    assert [url.toLocalFile() for url in opened] == [(tmp_path / "licences").as_posix()]
