"""A note in the middle of a list, shown while the list has no rows."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractItemView, QLabel

from editor.ui.layouts import vbox


class EmptyNote(QLabel):
    """Make it after the view has been given its model."""

    def __init__(self, view: QAbstractItemView, text: str = "") -> None:
        super().__init__(text)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        self._model = view.model()
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        vbox(self, parent=view.viewport(), margins=(40, 10, 40, 10))
        for signal in (self._model.modelReset, self._model.rowsInserted, self._model.rowsRemoved):
            signal.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        self.setVisible(self._model.rowCount() == 0)
