"""A drop-down list of every unit and building."""

from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QComboBox

from editor.mod.model import GameObject, Mod
from editor.mod.records import ObjectId
from editor.mod.strings import shown_title
from editor.schema.kinds import TECHNOS
from editor.ui.combo_boxes import long_list, set_choices


class UnitBox(QComboBox):
    """It lists only the chosen unit until it gets the focus or opens, since making the whole list is slow."""

    _mod: Mod

    def __init__(self, letters: int) -> None:
        super().__init__()
        long_list(self, "Unit", letters)
        self._ids: list[ObjectId] = []

    @property
    def chosen(self) -> ObjectId | None:
        return self._ids[self.currentIndex()] if self._ids else None

    def follow(self, mod: Mod, unit: GameObject | None) -> None:
        self._mod = mod
        self._list([unit] if unit else [], unit.id if unit else None)
        if self.hasFocus():
            self._list_all()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._list_all()
        super().focusInEvent(event)

    def showPopup(self) -> None:
        self._list_all()
        self.view().setMinimumWidth(60 * self.fontMetrics().averageCharWidth())
        super().showPopup()

    def _list_all(self) -> None:
        if len(self._ids) == 1:
            units = [unit for kind in TECHNOS for unit in self._mod.objects(kind) if unit.has_section]
            self._list(sorted(units, key=lambda unit: unit.name.lower()), self.chosen)

    def _list(self, units: list[GameObject], chosen: ObjectId | None) -> None:
        self._ids = [unit.id for unit in units]
        set_choices(self, list(map(_caption, units)))
        self.setCurrentIndex(self._ids.index(chosen) if chosen in self._ids else 0)


def stored_unit(stored: list[object]) -> ObjectId | None:
    """The unit that a preference names, as a kind and an ID."""
    return next((ObjectId(kind, str(stored[-1])) for kind in TECHNOS if kind in stored), None)


def _caption(unit: GameObject) -> str:
    return " · ".join(filter(None, (unit.name, shown_title(unit), f"{unit['Strength']} {unit['Armor']}")))
