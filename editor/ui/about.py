"""The About dialog: the version, and the software by others that Ricochet is made with."""

import sys
import tomllib
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QIcon
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QGridLayout, QLabel, QTreeWidget, QTreeWidgetItem, QWidget

from editor import __version__
from editor.folders import RESOURCES
from editor.games.detection import GAMES


def show_about(parent: QWidget) -> None:
    dialog = QDialog(parent)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setWindowTitle("About Ricochet")
    icon = QLabel()
    icon.setPixmap(QIcon(str(RESOURCES / "icon.png")).pixmap(72))
    heading = QLabel(
        f"<h2>Ricochet {__version__}</h2>An editor for the rules and art files of {GAMES}.<br>"
        "It is not affiliated with or endorsed by Electronic Arts."
    )
    layout = QGridLayout(dialog)
    layout.setSpacing(12)
    layout.setColumnStretch(1, 1)
    layout.addWidget(icon, 0, 0)
    layout.addWidget(heading, 0, 1)
    layout.addWidget(_bundled_list(), 1, 0, 1, 2)
    layout.addWidget(_buttons(dialog), 2, 0, 1, 2)
    dialog.resize(520, 500)
    dialog.open()


def _bundled_list() -> QTreeWidget:
    table = QTreeWidget()
    table.setAccessibleName("Bundled software")
    table.setHeaderLabels(["Bundled in the installer", "Licence"])
    table.setRootIsDecorated(False)
    for part in tomllib.loads((RESOURCES / "bundled.toml").read_text(encoding="utf-8")).values():
        table.addTopLevelItem(QTreeWidgetItem([part["name"], part["licence"]]))
    table.setColumnWidth(0, table.sizeHintForColumn(0) + 24)
    return table


def _buttons(dialog: QDialog) -> QDialogButtonBox:
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    buttons.rejected.connect(dialog.reject)
    # Only the installer and the portable zip bundle anything.
    texts = Path(sys.executable).with_name("licences")
    if texts.is_dir():
        show = buttons.addButton("&Licence texts", QDialogButtonBox.ButtonRole.ActionRole)
        show.setAutoDefault(False)
        show.clicked.connect(lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(texts)))
    return buttons
