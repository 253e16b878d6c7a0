"""The table's filter: words to look for, and comparisons such as `Cost > 800`. A row must meet them all."""

import operator
import re
from collections.abc import Callable, Sequence
from functools import partial

from editor.errors import Refusal
from editor.mod.records import ObjectId
from editor.mod.strings import titles
from editor.schema.formatting import spell_value
from editor.schema.keys import NAME_LISTS, ValueType
from editor.schema.numbers import DECIMAL
from editor.table.columns import Column
from editor.table.sheet import Sheet
from editor.table.validation import COMMA_OR_THOUSANDS, SWITCH_WORDS

_COMPARISON = re.compile(r'(<=|>=|!=|<>|==|[<>=])\s*("[^"]*"?|[^\s<>=!]*)')
_OPERATORS: dict[str, Callable[[float, float], bool]] = {
    **{"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge},
    **{"=": operator.eq, "==": operator.eq, "!=": operator.ne, "<>": operator.ne},
}
_NUMBER = re.compile(rf"({DECIMAL})(%?)")
_LONGEST_TITLE = 5  # In words.

_Test = Callable[[ObjectId], bool]


def filtered(sheet: Sheet, rows: Sequence[ObjectId], text: str, shown: Sequence[Column]) -> list[ObjectId]:
    """Words are looked for in the ID, the Name and the shown columns. A comparison may name any column."""
    tests: list[_Test] = []
    pieces = _COMPARISON.split(text)
    words = pieces.pop().split()
    for before, sign, wanted in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        column, others = _last_column(sheet, before.split(), sign)
        words += others
        if wanted := wanted.rstrip(",").strip('"'):  # Without it, the comparison is still being typed.
            tests.append(_comparison(sheet, column, sign, wanted))
    searched = [column for column in shown if not column.is_numeric]
    tests += [partial(_mentions, sheet, searched, word.lower()) for word in words if word.lower() not in ("and", ",")]
    for test in tests:
        rows = list(filter(test, rows))
    return list(rows)


def _last_column(sheet: Sheet, words: list[str], sign: str) -> tuple[Column, list[str]]:
    """The column whose title the words end with, and the words before it."""
    if not words:
        raise Refusal(f"Put a column before {sign}, as in Cost > 800.")
    for start in range(max(0, len(words) - _LONGEST_TITLE), len(words)):
        if column := sheet.column(" ".join(words[start:])):
            return column, words[:start]
    raise Refusal(f"These objects have no column {words[-1]}.")


def _comparison(sheet: Sheet, column: Column, sign: str, wanted: str) -> _Test:
    compare = _OPERATORS[sign]
    if not column.is_numeric:
        if compare not in (operator.eq, operator.ne):
            raise Refusal(f"{column.title} is not a number. Compare it with = or !=.")
        return lambda row: _is(sheet, row, column, wanted.lower()) == (compare is operator.eq)
    number = _NUMBER.fullmatch(wanted.replace(",", ".").replace("−", "-"))
    if number is None or COMMA_OR_THOUSANDS.fullmatch(wanted):
        raise Refusal(f"Compare {column.title} with a plain number, such as 1200 or 0.5.")
    limit = float(number[1]) / (100 if number[2] else 1)

    def holds(row: ObjectId) -> bool:
        value = sheet.cell(row, column).number
        # A figure is compared as it is shown, rounded.
        return value is not None and compare(round(value, column.decimal_places) if column.figure else value, limit)

    return holds


def _is(sheet: Sheet, row: ObjectId, column: Column, wanted: str) -> bool:
    """Is the value, as the game reads it, this one? Of a list, is this one of its items?"""
    obj, key = column.subject(sheet.objects[row])
    if key is None:
        return False
    read = spell_value(key, obj[key]).lower()
    if key.type is ValueType.BOOL:
        return read == SWITCH_WORDS.get(wanted)
    return wanted in (read, sheet.cell(row, column).text.lower(), *(read.split(",") if key.type in NAME_LISTS else ()))


def _mentions(sheet: Sheet, columns: Sequence[Column], word: str, row: ObjectId) -> bool:
    if word in row.name.lower() or any(word in title.lower() for title in titles(sheet.objects[row])):
        return True
    return any(word in sheet.cell(row, column).text.lower() for column in columns)
