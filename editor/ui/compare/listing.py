"""The list of differences: a row for each section, and under a changed one a row for each value."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont
from PySide6.QtWidgets import QApplication

from editor.compare.difference import Difference, Status, ValueChange
from editor.compare.revert import can_take_back
from editor.mod.records import ObjectId
from editor.operations.ids import FIXED_KINDS
from editor.ui.list_model import Index, ListModel
from editor.ui.preview.plot.theme import Theme, blend
from editor.ui.style import muted, plain_tip
from editor.wording import counted

NAME, THERE, HERE, ACTION = range(4)
TAKE_BACK, TAKE_ALL_BACK, BRING_OVER = "Take back", "Take all back", "Bring over…"
_SIGNS = {Status.ADDED: "+ ", Status.REMOVED: "− ", Status.CHANGED: ""}
_STATUS_COLOURS = {Status.ADDED: "good", Status.REMOVED: "bad", Status.CHANGED: "text"}
_KEYS_IN_A_TIP = 30
_Role = Qt.ItemDataRole
_DISPLAY, _TIP, _FONT = int(_Role.DisplayRole), int(_Role.ToolTipRole), int(_Role.FontRole)
_FOREGROUND, _BACKGROUND = int(_Role.ForegroundRole), int(_Role.BackgroundRole)


class Entry(NamedTuple):
    difference: Difference
    change: ValueChange | None = None  # None on the section's own row.

    @property
    def takeable(self) -> list[ValueChange]:
        changes = [self.change] if self.change else self.difference.values
        return [change for change in changes if can_take_back(self.difference, change)]

    @property
    def object(self) -> ObjectId:
        """The object that the row is about. For a row of a list, that is the listed type."""
        if self.change and self.change.note:
            return ObjectId(self.change.key.targets[0], self.change.key.name)
        return self.difference.object

    @property
    def is_gone(self) -> bool:
        if self.change and self.change.note:
            return self.change.new.text is None
        return self.difference.status is Status.REMOVED

    @property
    def can_be_brought(self) -> bool:
        """Whether the object can be brought over. Shared art cannot, so its values are taken back instead."""
        difference = self.difference
        is_replaceable = difference.status is Status.CHANGED and not difference.is_borrowed_art
        is_there = not (self.change and self.change.note) and not difference.old_section
        return (self.is_gone or (is_replaceable and is_there)) and self.object.kind not in FIXED_KINDS

    @property
    def action(self) -> str:
        """What one click in its last column does."""
        if self.takeable:
            return TAKE_BACK if self.change else TAKE_ALL_BACK
        return BRING_OVER if self.is_gone and self.can_be_brought else ""


def narrowed(found: Sequence[Difference], text: str) -> list[Difference]:
    """The sections that mention every word. Where only some keys do, just those keys."""
    words, kept = text.lower().split(), []
    for difference in found:
        kind = difference.object.kind
        heading = f"{difference.caption} {difference.old_section} {kind.label} {kind.plural}".lower()
        missing = [word for word in words if word not in heading and word != difference.status]
        if not missing:
            kept.append(difference)
        elif difference.status is Status.CHANGED:
            values = [each for each in difference.values if all(word in each.key.name.lower() for word in missing)]
            kept += [difference._replace(values=tuple(values))] if values else []
    return kept


class DifferenceModel(ListModel[Entry]):
    def __init__(self) -> None:
        super().__init__([""] * 4)
        self.follow_palette()

    def follow_palette(self) -> None:
        self._theme = Theme(QApplication.palette())
        self._band = blend(self._theme.colour("paper"), self._theme.colour("text"), 0.07)
        self._bold, self._italic, self._link = QFont(), QFont(), QFont()
        self._bold.setBold(True)
        self._italic.setItalic(True)
        self._link.setUnderline(True)

    def show(self, found: Sequence[Difference], other: str) -> None:
        self.titles = ("Object or key", other, "This mod, now", "")
        rows = ((each, each.values if each.status is Status.CHANGED else ()) for each in found)
        self.set_items([Entry(difference, change) for difference, values in rows for change in (None, *values)])

    def data(self, index: Index, role: int = _DISPLAY) -> str | QColor | QFont | None:
        entry, column = self.items[index.row()], index.column()
        if role == _DISPLAY:
            return entry.action if column == ACTION else _texts(entry)[column]
        if role == _BACKGROUND:
            return None if entry.change else self._band
        if role == _TIP:
            return plain_tip(_tip(entry, column))
        if role not in (_FOREGROUND, _FONT):
            return None
        colour, font = self._style(entry, column)
        return colour if role == _FOREGROUND else font

    def _style(self, entry: Entry, column: int) -> tuple[QColor | None, QFont | None]:
        if column == ACTION:
            return self._theme.colour("main"), self._link
        if entry.change is None:
            return self._theme.colour(_STATUS_COLOURS[entry.difference.status]), self._bold if column == NAME else None
        is_default = column != NAME and (entry.change.old if column == THERE else entry.change.new).text is None
        return (muted(), self._italic) if is_default else (None, None)


def _texts(entry: Entry) -> tuple[str, str, str]:
    difference, change = entry
    if change and change.note:
        there, here = (f"number {side.text}" if side.text else "(not listed)" for side in (change.old, change.new))
        return f"      {change.key.name}", there, f"{here}: {change.note}"
    if change:
        return f"      {change.key.name}", change.words(change.old), change.words(change.new)
    heading = f"{_SIGNS[difference.status]}{difference.caption} · {difference.object.kind.label}"
    size = counted(len(difference.values), "key") if difference.values else "no section"
    if difference.old_section:
        return heading, difference.old_section, f"renamed to {difference.section}"
    if difference.status is Status.CHANGED:
        return heading, "", ""
    return (heading, "", f"added, with {size}") if difference.status is Status.ADDED else (heading, size, "removed")


def _tip(entry: Entry, column: int) -> str:
    difference, change = entry
    if column == ACTION:
        return ""
    if change:
        return change.key.help if column == NAME else _texts(entry)[column]
    if difference.status is Status.CHANGED or column == NAME:
        return _texts(entry)[NAME]
    lines = [f"{each.key.name}={each.new.text or each.old.text}" for each in difference.values]
    return "\n".join(lines[:_KEYS_IN_A_TIP] + ["…"] * (len(lines) > _KEYS_IN_A_TIP))
