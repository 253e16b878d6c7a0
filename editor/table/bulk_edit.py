"""An edit of many cells: gathered and checked first, and then made whole or not at all."""

from collections.abc import Callable, Iterable

from editor.errors import Refusal
from editor.mod.editing import hidden_by, set_value, set_values
from editor.mod.layers import Layer
from editor.mod.model import GameObject, Mod
from editor.mod.records import ObjectId
from editor.schema.keys import Key
from editor.table.cells import Cell
from editor.table.columns import Column
from editor.table.sheet import Sheet
from editor.wording import counted

FAULTS_SHOWN = 12

Place = tuple[ObjectId, Column]
Rewrite = Callable[[GameObject, Key, Cell], str | None]  # Gives the new text: empty resets, and None keeps it.


class Plan:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.faults: list[str] = []
        self.remarks: list[str] = []
        # By the line that is written.
        self._edits: dict[tuple[tuple[Layer, ...], str, str], tuple[GameObject, Key, str]] = {}
        self._passed_over = self._shared = self._editable = 0

    def add(self, places: Iterable[Place], rewrite: Rewrite) -> None:
        for row, column in places:
            obj, key = column.subject(self.sheet.objects[row])
            if key is None:
                self._passed_over += 1
                continue
            self._editable += 1
            cell = self.sheet.cell(row, column)
            try:
                text = rewrite(obj, key, cell)
                if text is not None and text != ("" if cell.is_default else cell.text):
                    self._keep(obj, key, text)
            except Refusal as refusal:
                self.faults.append(f"{obj.name}, {column.title}: {refusal}")

    def carried_out(self, file: str | None) -> Mod:
        """The mod with every edit made. A Refusal names the bad cells."""
        if not self.faults and not self._editable:
            raise Refusal("None of these cells can be edited. Computed columns follow from the others.")
        edits = [(obj.id, key, text) for obj, key, text in self._edits.values()]
        if not self.faults:
            try:
                return set_values(self.sheet.mod, edits, file)
            except Refusal:
                self._find_unwritable(file)
        more = [f"…and {len(self.faults) - FAULTS_SHOWN:,} more."] if len(self.faults) > FAULTS_SHOWN else []
        raise Refusal("\n".join(["Nothing was changed.", "", *self.faults[:FAULTS_SHOWN], *more]))

    def outcome(self, file: str | None) -> str:
        """What was done, in a sentence or two."""
        sentences = [f"Changed {counted(len(self._edits), 'value')}." if self._edits else "No value changed."]
        if self._shared:
            sentences.append("Cells that share an art section or a weapon were changed once.")
        if self._passed_over:
            sentences.append(f"Passed over {counted(self._passed_over, 'cell')} with nothing to edit.")
        reasons = [reason for obj, key, _ in self._edits.values() if (reason := hidden_by(obj, key, file))]
        if reasons:
            sentences.append(f"The game will not see {len(reasons):,} of them: {reasons[0]}")
        return " ".join(sentences + self.remarks)

    def _keep(self, obj: GameObject, key: Key, text: str) -> None:
        section = obj.section_name(key.home)
        line = obj.possible_layers(key.home), section, key.name
        is_repeated = line in self._edits
        other, _, other_text = self._edits.setdefault(line, (obj, key, text))
        if other_text != text:
            sharer = "Another row" if other.id == obj.id else other.name
            raise Refusal(f"{sharer} shares [{section}], and is given {other_text or 'no value'} instead.")
        self._shared += is_repeated

    def _find_unwritable(self, file: str | None) -> None:
        for obj, key, text in self._edits.values():
            try:
                set_value(self.sheet.mod, obj.id, key, text, file)
            except Refusal as refusal:
                self.faults.append(f"{obj.name}, {key.name}: {refusal}")
