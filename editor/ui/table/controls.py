"""The small controls above the table: labelled lists, owners, targets and the filter."""

from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLabel, QLineEdit, QWidget

from editor.mod.model import GameObject, Mod
from editor.mod.type_index import ObjectId
from editor.schema.kinds import TECHNOS, Kind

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
        offer(self, [ANY_OWNER, *(house.name for house in mod.objects(Kind.HOUSE))])


class TargetBox(QComboBox):
    """Every unit and building. The long list is made only when the user opens it."""

    _mod: Mod

    def __init__(self) -> None:
        super().__init__()
        long_list(28, self)
        self._ids: list[ObjectId] = []

    @property
    def target(self) -> ObjectId | None:
        return self._ids[self.currentIndex()] if self._ids else None

    def follow(self, mod: Mod, wanted: ObjectId | None) -> None:
        """Select the wanted target in this mod, or else its first tank."""
        self._mod = mod
        tanks = (unit for unit in mod.objects(Kind.VEHICLE) if unit["Armor"] == "heavy" and unit["Turret"])
        target = (wanted and mod.get(wanted)) or next(tanks, None) or next(iter(self._candidates()), None)
        self._list([target] if target else [], target.id if target else None)
        if self.hasFocus():
            self._list_all()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._list_all()
        super().focusInEvent(event)

    def showPopup(self) -> None:
        self._list_all()
        self.view().setMinimumWidth(60 * self.fontMetrics().averageCharWidth())
        super().showPopup()

    def _candidates(self) -> list[GameObject]:
        return [unit for kind in TECHNOS for unit in self._mod.objects(kind) if unit.has_section]

    def _list_all(self) -> None:
        if len(self._ids) == 1:
            self._list(sorted(self._candidates(), key=lambda unit: unit.name.lower()), self.target)

    def _list(self, units: list[GameObject], chosen: ObjectId | None) -> None:
        self._ids = [unit.id for unit in units]
        self.clear()
        self.addItems([_caption(unit) for unit in units])
        self.setCurrentIndex(self._ids.index(chosen) if chosen in self._ids else 0)


def _caption(unit: GameObject) -> str:
    return " · ".join(filter(None, (unit.name, f"{unit['Strength']} {unit['Armor']}", unit.title)))


def filter_box(hint: str) -> QLineEdit:
    box = QLineEdit()
    box.setPlaceholderText(hint)
    box.setAccessibleName("Filter")
    box.setClearButtonEnabled(True)
    return box


def long_list(letters: int, box: QComboBox) -> QComboBox:
    """Give a box a fixed width, as Qt would otherwise measure every entry."""
    box.setMinimumContentsLength(letters)
    box.setMaxVisibleItems(20)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    return box
