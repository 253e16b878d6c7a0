"""From a spreadsheet's cells to an edit. A cell that comes back as it went out is left alone, defaults included."""

from collections.abc import Iterator, Sequence
from functools import partial

from editor.errors import Refusal
from editor.mod.equality import same_value
from editor.mod.model import GameObject
from editor.mod.records import ObjectId
from editor.schema.keys import DECIMALS, NUMBERS, Key, ValueType
from editor.schema.values import Reading, read_value
from editor.table.bulk_edit import Place, Plan
from editor.table.cells import Cell, read_number
from editor.table.columns import Column
from editor.table.sheet import ID_TITLE, Sheet
from editor.table.spreadsheet import exported, plain_number, read_grid, unguarded
from editor.table.validation import checked
from editor.wording import counted


def plan_paste(
    sheet: Sheet, rows: Sequence[ObjectId], columns: Sequence[Column], selected: Sequence[Place], text: str, mark: str
) -> Plan:
    """`rows` and `columns` are those shown, and `mark` is the user's decimal mark.

    Cells under a row of titles that starts with ID find their places by name. One cell fills the selection.
    Any other block starts at the selection's top left corner.
    """
    grid, plan = read_grid(text), Plan(sheet)
    if not grid:
        raise Refusal("The clipboard holds no cells.")
    if grid[0][0].upper() == ID_TITLE and len(grid[0]) > 1:
        placed = list(_by_name(plan, grid))
    elif not selected:
        raise Refusal(f"Select the cell to paste at, or copy a block whose first row starts with {ID_TITLE}.")
    elif len(grid) == len(grid[0]) == 1:
        placed = [(place, grid[0][0]) for place in selected]
    else:
        top = min(map({row: place for place, row in enumerate(rows)}.__getitem__, (row for row, _ in selected)))
        left = min(map(columns.index, {column for _, column in selected}))
        placed = list(_by_position(grid, rows[top:], columns[left:]))
    for place, pasted in placed:
        plan.add([place], partial(_pasted, pasted, mark))
    return plan


def _by_position(
    grid: list[list[str]], rows: Sequence[ObjectId], columns: Sequence[Column]
) -> Iterator[tuple[Place, str]]:
    width = max(place + 1 for texts in grid for place, text in enumerate(texts) if text)
    if len(grid) > len(rows) or width > len(columns):
        size = f"{counted(len(grid), 'row')} and {counted(width, 'column')}"
        room = f"{counted(len(rows), 'row')} and {counted(len(columns), 'column')}"
        raise Refusal(f"Nothing was changed. The clipboard has {size}, but from this cell on there are {room}.")
    for row, texts in zip(rows, grid, strict=False):
        yield from (((row, column), text) for column, text in zip(columns, texts, strict=False))


def _by_name(plan: Plan, grid: list[list[str]]) -> Iterator[tuple[Place, str]]:
    sheet = plan.sheet
    columns = [sheet.column(title) for title in grid[0][1:]]
    plan.faults += [
        f"{title}: these objects have no such column."
        for title, column in zip(grid[0][1:], columns, strict=True)
        if title and column is None
    ]
    by_name: dict[str, list[ObjectId]] = {}
    for row in sheet.objects:
        by_name.setdefault(row.name.lower(), []).append(row)
    for number, (name, *texts) in enumerate(grid[1:], start=2):
        alike = by_name.get(name.lower(), [])
        found = [row for row in alike if row.name == name] or alike
        if len(found) == 1:
            yield from (((found[0], column), text) for column, text in zip(columns, texts, strict=False) if column)
        elif name or any(texts):
            reason = "several objects here have this ID" if found else "no object here has this ID"
            plan.faults.append(f"{name or f'Row {number}'}: {reason}.")


def _pasted(pasted: str, mark: str, obj: GameObject, key: Key, cell: Cell) -> str | None:
    # Excel does not quote a cell that is itself in quotes, so those are lost on the way back.
    if unguarded(exported(cell, mark)) in (pasted, f'"{pasted}"'):
        return None
    if pasted and key.type in NUMBERS:
        text = checked(obj, key, plain_number(pasted, mark, whole=key.type not in DECIMALS))
        return None if read_number(key, text) == cell.number else text
    text = checked(obj, key, pasted)
    is_respelt = text and key.type in (ValueType.BOOL, ValueType.VERSES, ValueType.ENUM)
    return None if is_respelt and same_value(key, read_value(key, text, Reading()), obj.as_read(key)) else text
