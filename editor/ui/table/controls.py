"""The small controls above the table: labelled lists, owners and the filter."""

from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLabel, QLineEdit, QWidget

from editor.mod.model import Mod
from editor.schema.kinds import Kind
from editor.table.sheet import MEANT_TO_BE_BUILT
from editor.ui.keyboard import FilterEdit

ANY_OWNER = "Any owner"


def add_labelled(bar: QHBoxLayout, text: str, widget: QWidget) -> QLabel:
    label = QLabel(text)
    label.setBuddy(widget)
    widget.setAccessibleName(text.replace("&", "").rstrip(":"))
    bar.addWidget(label)
    bar.addWidget(widget)
    return label


def offer(box: QComboBox, choices: list[str], otherwise: str = "") -> None:
    """Give a list new choices, and keep the chosen one if it is among them."""
    if choices != [box.itemText(index) for index in range(box.count())]:
        chosen = box.currentText() if box.currentText() in choices else otherwise
        box.clear()
        box.addItems(choices)
        box.setCurrentText(chosen)


class OwnerBox(QComboBox):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Owner")
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)

    @property
    def house(self) -> str | None:
        return self.currentText() if self.currentIndex() > 0 and self.isEnabled() else None

    def follow(self, mod: Mod) -> None:
        offer(self, [ANY_OWNER, MEANT_TO_BE_BUILT, *(house.name for house in mod.objects(Kind.HOUSE))])


def filter_box(hint: str) -> QLineEdit:
    box = FilterEdit()
    box.setPlaceholderText(hint)
    box.setAccessibleName("Filter")
    return box
