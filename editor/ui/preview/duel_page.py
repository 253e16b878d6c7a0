"""The page on which the selected unit fights a chosen opponent."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QComboBox, QGridLayout, QLabel, QSizePolicy

from editor.mod.model import GameObject, Mod
from editor.mod.records import ObjectId
from editor.mod.strings import shown_title
from editor.schema.keys import Key
from editor.schema.kinds import TECHNOS, Kind
from editor.ui import preferences
from editor.ui.layouts import vbox
from editor.ui.preview.controller import PreviewController
from editor.ui.preview.page import Page
from editor.ui.style import bold_font, plain_label, small_font
from editor.ui.unit_box import UnitBox, stored_unit

if TYPE_CHECKING:
    from editor.simulation.combat.duel import Duel


class DuelPage(Page):
    title = "Duel"

    def __init__(self, controller: PreviewController) -> None:
        from editor.simulation.combat.fighter import Rank
        from editor.ui.preview.plot.duel_chart import DuelChart

        super().__init__(controller)
        self._pair: tuple[ObjectId, ObjectId] | None = None
        self._saved: tuple[object, Duel | str | None] = None, None
        self.unit, self.opponent, self.ranks = plain_label(), UnitBox(16), (QComboBox(), QComboBox())
        self.chart = DuelChart()
        self.sentence, self.notes = plain_label(wrap=True), plain_label(wrap=True)
        self.unit.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.sentence.setFont(bold_font())
        self.notes.setFont(small_font())
        self.opponent.setAccessibleName("Opponent")
        against = QLabel("against")
        against.setBuddy(self.opponent)
        bar = QGridLayout()
        bar.addWidget(self.unit, 0, 0, 1, 2)
        bar.addWidget(against, 1, 0)
        bar.addWidget(self.opponent, 1, 1)
        bar.setColumnStretch(1, 1)
        for row, (box, name) in enumerate(zip(self.ranks, ("Its rank", "The opponent's rank"), strict=True)):
            box.setAccessibleName(name)
            box.addItems([rank.capitalize() for rank in Rank])
            box.activated.connect(lambda: self._show(at_once=True))
            bar.addWidget(box, row, 2)
        vbox(bar, self.sentence, (self.chart, 1), self.notes, parent=self, margins=(8, 6, 8, 6), spacing=8).addStretch()
        self.opponent.activated.connect(self._choose_opponent)

    @staticmethod
    def is_offered(controller: PreviewController) -> bool:
        unit = _duellist(controller)
        if unit is None or unit.kind is Kind.AIRCRAFT:
            return False
        return any(unit.text(slot) for slot in ("Primary", "Secondary", "Weapon1"))

    @staticmethod
    def explains(controller: PreviewController, owner: ObjectId, key: Key) -> bool:
        return owner.kind in TECHNOS and key.group in ("Basics", "Veterancy")

    def refresh(self) -> None:
        from editor.parameters.fighter import usual_rival

        mod, unit, before = self.controller.workspace.mod, _duellist(self.controller), self._pair
        if unit is None:
            return
        wanted = stored_unit(preferences.recall_for(mod.folder, "duel_opponent", []))
        if wanted is None and before and before[0] == unit.id:
            wanted = before[1]  # The rival stays while the Cost that picked it is being typed.
        opponent = (wanted and mod.get(wanted)) or usual_rival(unit)
        self._pair = unit.id, opponent.id
        self.opponent.follow(mod, opponent)
        self._show(at_once=self._pair != before)

    def _choose_opponent(self) -> None:
        preferences.remember_for(self.controller.workspace.mod.folder, "duel_opponent", self.opponent.chosen or [])
        self.refresh()

    def _show(self, at_once: bool) -> None:
        from editor.simulation.combat.credits import INSTEAD
        from editor.simulation.combat.words import LEFT_OUT, doubt_words, outcome_words, setting_words

        workspace = self.controller.workspace
        units = [unit for one in self._pair or () if (unit := workspace.mod.get(one))]
        result = self._fought_in(workspace.mod)
        if result is None:
            return
        names = [shown_title(unit) or unit.name for unit in units]
        self.unit.setText(" · ".join(dict.fromkeys((units[0].name, names[0]))))
        if names[0] == names[1]:
            names[1] = f"the other {names[1]}"
        setting = workspace.saved, self._pair, [box.currentIndex() for box in self.ranks]
        if setting != self._saved[0]:
            self._saved = setting, result if workspace.saved is workspace.mod else self._fought_in(workspace.saved)
        if isinstance(result, str):
            self.sentence.setText(f"This duel has no result. {result}")
            self.notes.setText(f"{INSTEAD} Such a fight is also left out of “Beats” and “Loses to”.")
            self.chart.hide()
            return
        self.chart.show()
        self.chart.show_duel(result, self._saved[1], names, workspace.frames_per_second, at_once)
        self.sentence.setText(outcome_words(result, names, workspace.frames_per_second))
        self.notes.setText(" ".join(filter(None, (setting_words(result, names), doubt_words(result), LEFT_OUT))))

    def _fought_in(self, mod: Mod) -> "Duel | str | None":
        """None if the mod lacks one of the two."""
        from editor.parameters.fighter import fighter_of
        from editor.simulation.combat.duel import duel
        from editor.simulation.combat.fighter import Rank

        sides = [(mod.get(one), box.currentIndex()) for one, box in zip(self._pair or (), self.ranks, strict=False)]
        fighters = [fighter_of(unit, list(Rank)[rank]) for unit, rank in sides if unit]
        return duel(*fighters) if len(fighters) == len(self.ranks) else None


def _duellist(controller: PreviewController) -> GameObject | None:
    """The selected unit, or the one from which the user came to its weapon."""
    selection = controller.workspace.selection
    if selection and selection.kind in TECHNOS:
        return controller.workspace.mod.get(selection)
    return controller.carrier if selection and selection.kind is Kind.WEAPON else None
