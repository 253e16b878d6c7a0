"""The field for a label of the string tables."""

from PySide6.QtWidgets import QSizePolicy

from editor.mod.model import GameObject
from editor.mod.strings import strings_of
from editor.schema.keys import Key
from editor.ui.form.field import TextField
from editor.ui.style import plain_label, plain_tip

_LONGEST_TEXT = 1000


class LabelField(TextField):
    """Shows the text that players see beside the label."""

    def __init__(self) -> None:
        super().__init__()
        self.meaning = plain_label()
        self.meaning.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.row.addWidget(self.meaning, 1)

    def present(self, obj: GameObject, key: Key) -> None:
        super().present(obj, key)
        strings = strings_of(obj.mod)
        text = (strings.text(obj[key] or "") or "")[:_LONGEST_TEXT]
        self.meaning.setText(text and f"“{text}”")
        self.meaning.setToolTip(plain_tip(text))
        self.meaning.setVisible(bool(text or strings.texts))  # The input keeps its width while a label is typed.
