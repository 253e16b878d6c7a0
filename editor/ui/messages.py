"""Questions and messages. Their text is always plain, as it may quote a mod."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

_ROLE = QMessageBox.ButtonRole


def tell(parent: QWidget | None, text: str, *, good: bool = False) -> None:
    box = _box(parent, text, QMessageBox.Icon.Information if good else QMessageBox.Icon.Warning)
    box.exec()
    box.deleteLater()


def ask(parent: QWidget | None, text: str, *answers: str) -> str | None:
    """Ask a question, and return the chosen answer or None for Cancel. The first answer is the default."""
    box = _box(parent, text, QMessageBox.Icon.Question)
    buttons = [box.addButton(answer, _ROLE.AcceptRole) for answer in answers]
    box.setEscapeButton(box.addButton(QMessageBox.StandardButton.Cancel))
    box.setDefaultButton(buttons[0])
    box.exec()
    box.deleteLater()
    return next(
        (answer for answer, button in zip(answers, buttons, strict=True) if button is box.clickedButton()), None
    )


def _box(parent: QWidget | None, text: str, icon: QMessageBox.Icon) -> QMessageBox:
    box = QMessageBox(parent)
    box.setIcon(icon)
    box.setWindowTitle("Ricochet")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    return box
