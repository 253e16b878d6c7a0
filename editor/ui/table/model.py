"""Some rows and columns of a sheet, in the order that the user has sorted them."""

from collections.abc import Sequence

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt

from editor.mod.model import GameObject
from editor.mod.records import ObjectId
from editor.mod.strings import shown_title
from editor.schema.formatting import spell_value
from editor.schema.homes import Home
from editor.schema.keys import Key
from editor.table.cells import Cell
from editor.table.columns import Column
from editor.table.sheet import ID_TITLE, Sheet
from editor.ui.form.units import unit_words
from editor.ui.list_model import Index
from editor.ui.shared_art import sharing_note
from editor.ui.style import plain_tip

# Qt asks for every role of every cell, and looking up an enum's member is slow.
_DISPLAY, _TIP = int(Qt.ItemDataRole.DisplayRole), int(Qt.ItemDataRole.ToolTipRole)
_ACROSS = Qt.Orientation.Horizontal
_READ_ONLY = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE = _READ_ONLY | Qt.ItemFlag.ItemIsEditable
_ROOT = QModelIndex()
_SHORT_NAME = 14  # Letters.
_WAITING = Cell("…", is_default=True, note="It is being worked out.")


class GridModel(QAbstractTableModel):
    sheet: Sheet

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[ObjectId] = []
        self.columns: list[Column] = []
        self.sorted_by: str | None = None  # A title. None is the order of the game's own list.
        self.descending = False
        self.waiting: set[ObjectId] = set()  # The rows that are still being worked out in the background.
        self._names: dict[ObjectId, str] = {}
        self._unsorted: Sequence[ObjectId] = ()

    def show(self, sheet: Sheet, rows: Sequence[ObjectId], columns: Sequence[Column]) -> None:
        self.beginResetModel()
        self.sheet, self._unsorted, self.columns = sheet, rows, list(columns)
        self._names.clear()
        column = next((column for column in columns if column.title == self.sorted_by), None)
        if column or self.sorted_by == ID_TITLE:
            self.rows = sheet.in_order(rows, column, self.descending)
        else:
            self.rows, self.sorted_by = list(rows), None
        self.endResetModel()

    def follow(self, sheet: Sheet) -> None:
        """Update the rows after an edit. They stay in place, so that none jumps away while it is being typed in."""
        self.sheet = sheet
        self._names.clear()
        if self.rows and self.columns:
            self.headerDataChanged.emit(Qt.Orientation.Vertical, 0, len(self.rows) - 1)
            self.dataChanged.emit(self.index(0, 0), self.index(len(self.rows) - 1, len(self.columns) - 1))

    def cycle_sort(self, title: str) -> None:
        """Sort ascending, then descending, then in the game's order again."""
        again = title == self.sorted_by
        self.sorted_by = None if again and self.descending else title
        self.descending = again and not self.descending
        self.show(self.sheet, self._unsorted, self.columns)

    def cell(self, index: Index) -> Cell:
        row = self.rows[index.row()]
        return _WAITING if row in self.waiting else self.sheet.cell(row, self.columns[index.column()])

    def subject(self, index: Index) -> tuple[GameObject, Key | None]:
        return self.columns[index.column()].subject(self.sheet.objects[self.rows[index.row()]])

    def name_of(self, one: ObjectId) -> str:
        """What an object is called, unless that is only its ID."""
        if one not in self._names:
            obj = self.sheet.mod.get(one)
            name = shown_title(obj) if obj else ""
            self._names[one] = "" if name == one.name else name
        return self._names[one]

    def short_name_of(self, one: ObjectId) -> str:
        name = self.name_of(one)
        return name if len(name) <= _SHORT_NAME else name[: _SHORT_NAME - 1] + "…"

    def row_title(self, row: ObjectId) -> str:
        return f"{row.name} · {name}" if (name := self.name_of(row)) else row.name

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.columns)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _EDITABLE if self.columns and self.columns[index.column()].key else _READ_ONLY

    def data(self, index: Index, role: int = _DISPLAY) -> str | None:
        if role == _DISPLAY:
            return self.cell(index).text
        return plain_tip(self._about(index)) if role == _TIP else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> str | None:
        if role == _DISPLAY:
            if orientation is not _ACROSS:
                return self.row_title(self.rows[section])
            column = self.columns[section]
            return f"{column.title}\n{self.short_name_of(column.target)}" if column.target else column.title
        if role != _TIP:
            return None
        if orientation is _ACROSS:
            column = self.columns[section]
            target = column.target and self.sheet.mod.get(column.target)
            about = f"{shown_title(target)}\nStrength {target['Strength']}, {target['Armor']} armour" if target else ""
            return plain_tip(about.strip() or column.help)
        obj = self.sheet.objects[self.rows[section]]
        unused = "Nothing lists or names it, so the game never reads it." if obj.stray else ""
        return plain_tip("\n".join(filter(None, (shown_title(obj) or obj.name, unused, "Double-click to open it."))))

    def _about(self, index: Index) -> str:
        cell, (obj, key) = self.cell(index), self.subject(index)
        if key is None:
            return cell.note
        setting = obj.setting(key)
        lines = [f"{cell.text} {unit_words(obj, key, self.sheet.basis.frames_per_second)}".strip()]
        if setting.value != obj.as_read(key):
            lines.append(f"The game uses {spell_value(key, setting.value)} instead.")
        place = f"{setting.written.file}, line {setting.written.line}" if setting.written else "The default"
        if obj.id != self.rows[index.row()]:
            lines.append(f"It is a key of the weapon {obj.name}, so a change reaches every unit that fires it.")
        lines.append(place + (f", in the art section [{obj.image}]" if key.home is Home.IMAGE else ""))
        return "\n".join(filter(None, (*lines, sharing_note(obj, key))))
