"""The cells of some objects in one mod. Each is read when it is first asked for."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from editor.mod.model import GameObject, Mod
from editor.mod.records import ObjectId
from editor.parameters.fighter import is_meant_to_be_built
from editor.parameters.firer import carriers
from editor.schema.kinds import TECHNOS, Kind
from editor.table.cells import Cell, key_cell
from editor.table.columns import Column, known_columns, row_objects, starting_titles, written_columns
from editor.table.figures import Basis, Figures

ID_TITLE = "ID"
MEANT_TO_BE_BUILT = "Meant to be built"


class Sheet:
    def __init__(self, mod: Mod, kinds: tuple[Kind, ...], basis: Basis, only: Sequence[GameObject] = ()) -> None:
        """The rows are the objects of these kinds, or else `only` the given ones."""
        self.mod, self.kinds, self.basis = mod, kinds, basis
        self.objects = {obj.id: obj for obj in only or row_objects(mod, kinds)}
        self.figures = Figures(mod, basis)
        self._cells: dict[tuple[object, ...], dict[ObjectId, Cell]] = {}

    @cached_property
    def known(self) -> dict[str, Column]:
        return known_columns(self.mod, self.kinds)

    @cached_property
    def columns(self) -> dict[str, Column]:
        """Every column that could be shown, by title."""
        written = written_columns([*self.objects.values()])
        return self.known | {title: column for title, column in written.items() if title not in self.known}

    @cached_property
    def starting_titles(self) -> list[str]:
        return starting_titles(self.mod, self.kinds, self.objects.values())

    def column(self, title: str) -> Column | None:
        """Letter case counts only where it tells two columns apart."""
        alike = (column for other, column in self.columns.items() if other.lower() == title.lower())
        return self.known.get(title) or self.columns.get(title) or next(alike, None)

    def cell(self, row: ObjectId, column: Column) -> Cell:
        cells = self._cells.setdefault((column.title, column.figure, column.target), {})
        if row not in cells:
            obj, key = column.subject(self.objects[row])
            if column.figure:
                cells[row] = self.figures.cell(obj, column)
            else:
                cells[row] = key_cell(obj, key) if key else Cell(note=f"{obj.name} has no key {column.title}.")
        return cells[row]

    def in_order(self, rows: Iterable[ObjectId], column: Column | None, descending: bool) -> list[ObjectId]:
        """Sort by a column, or else by ID. Empty cells come last either way."""
        if column is None:
            return sorted(rows, key=lambda row: row.name.lower(), reverse=descending)
        cells = {row: self.cell(row, column) for row in rows}
        if column.is_numeric:
            numbers = {row: cell.number for row, cell in cells.items() if cell.number is not None}
            filled = sorted(numbers, key=numbers.__getitem__, reverse=descending)
        else:
            texts = {row: cell.text.lower() for row, cell in cells.items() if cell.text}
            filled = sorted(texts, key=texts.__getitem__, reverse=descending)
        return list(dict.fromkeys([*filled, *cells]))

    def owned_by(self, rows: Sequence[ObjectId], owner: str) -> list[ObjectId]:
        """`owner` is a house, or MEANT_TO_BE_BUILT for those of any player."""
        passes = is_meant_to_be_built if owner == MEANT_TO_BE_BUILT else lambda unit: owner in unit["Owner"]
        return [row for row in rows if any(map(passes, _units_of(self.objects[row])))]


def _units_of(obj: GameObject) -> list[GameObject]:
    """A unit itself, or those that fire a weapon, or its projectile or warhead."""
    if obj.kind in TECHNOS:
        return [obj]
    weapons = [obj] if obj.kind is Kind.WEAPON else [user for user, _ in obj.mod.users(obj) if user.kind is Kind.WEAPON]
    return [unit for weapon in weapons for unit in carriers(weapon)]


def has_owners(kinds: Sequence[Kind]) -> bool:
    return all(kind in (*TECHNOS, Kind.WEAPON, Kind.PROJECTILE, Kind.WARHEAD) for kind in kinds)
