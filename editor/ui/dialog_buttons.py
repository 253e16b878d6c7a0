"""The row of buttons at the foot of a dialog."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QDialog, QDialogButtonBox


class DialogButtons(QDialogButtonBox):
    """Cancel, and the button `confirm`, which accepts the dialog."""

    def __init__(self, dialog: QDialog, caption: str = "OK") -> None:
        super().__init__(QDialogButtonBox.StandardButton.Cancel)
        self.confirm = self.addButton(caption, QDialogButtonBox.ButtonRole.AcceptRole)
        self.accepted.connect(dialog.accept)
        self.rejected.connect(dialog.reject)

    def add_tick_buttons(self, tick_all: Callable[[bool], None]) -> None:
        for caption, on in (("Tick &all", True), ("Tick &none", False)):
            button = self.addButton(caption, QDialogButtonBox.ButtonRole.ResetRole)
            button.setAutoDefault(False)
            button.clicked.connect(partial(tick_all, on))
