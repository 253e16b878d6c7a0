"""The small controls above the table: labelled lists, and the list of owners."""

from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLabel, QWidget

from editor.mod.model import Mod
from editor.schema.kinds import Kind
from editor.table.sheet import MEANT_TO_BE_BUILT
from editor.ui.combo_boxes import set_choices

ANY_OWNER = "Any owner"


def add_labelled(bar: QHBoxLayout, text: str, widget: QWidget) -> QLabel:
    label = QLabel(text)
    label.setBuddy(widget)
    widget.setAccessibleName(text.replace("&", "").rstrip(":"))
    bar.addWidget(label)
    bar.addWidget(widget)
    return label


class OwnerBox(QComboBox):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Owner")
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)

    @property
    def house(self) -> str | None:
        return self.currentText() if self.currentIndex() > 0 and self.isEnabled() else None

    def follow(self, mod: Mod) -> None:
        set_choices(self, [ANY_OWNER, MEANT_TO_BE_BUILT, *(house.name for house in mod.objects(Kind.HOUSE))])
