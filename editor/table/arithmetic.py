"""Set, add to or multiply many cells, or change their lists."""

import re
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal
from enum import StrEnum
from functools import partial

from editor.errors import Refusal
from editor.mod.model import GameObject
from editor.schema.formatting import require_readable, spell_number, spell_share
from editor.schema.keys import DECIMALS, NAME_LISTS, NUMBERS, Key, ValueType
from editor.table.bulk_edit import Place, Plan
from editor.table.cells import Cell
from editor.table.lists import with_names, without_names
from editor.table.sheet import Sheet
from editor.table.validation import COMMA_OR_THOUSANDS, checked
from editor.wording import counted

_AMOUNT = re.compile(r"[×x*]?\s*([+-]?(?:[0-9]{1,10}[.,]?[0-9]{0,10}|[.,][0-9]{1,10}))\s*(%?)")
_UNSET_AT_MINUS_ONE = (ValueType.SPEED, ValueType.RATE, ValueType.DISTANCE)


class Operation(StrEnum):
    SET = "Set to"
    ADD = "Add"
    MULTIPLY = "Multiply by"
    PERCENT = "Change by %"
    INCLUDE = "Add to the list"
    EXCLUDE = "Remove from the list"


def plan_operation(sheet: Sheet, places: Sequence[Place], operation: Operation, typed: str) -> Plan:
    """Plan the operation on these cells. Setting them to empty text resets them."""
    plan = Plan(sheet)
    if operation is Operation.SET:
        plan.add(places, lambda obj, key, cell: checked(obj, key, typed))
        return plan
    if operation is Operation.ADD and all(column.key and column.key.type in NAME_LISTS for _, column in places):
        operation = Operation.INCLUDE
    if operation in (Operation.INCLUDE, Operation.EXCLUDE):
        plan.add(places, partial(with_names if operation is Operation.INCLUDE else without_names, typed))
        return plan
    found = _AMOUNT.fullmatch(typed.strip().replace("−", "-"))
    if found is None or COMMA_OR_THOUSANDS.fullmatch(found[1]):
        raise Refusal(f"“{operation}” takes a plain number, such as 1200, -10 or 1.125.")
    amount = Decimal(found[1].replace(",", "."))
    is_share = bool(found[2]) or operation is Operation.PERCENT
    spared: list[str] = []
    plan.add(places, partial(_worked_out, operation, amount / 100 if is_share else amount, is_share, spared))
    if spared:
        plan.remarks.append(f"Left {counted(len(spared), 'cell')} at -1, which is a switch and not an amount.")
    return plan


def _worked_out(
    operation: Operation, amount: Decimal, is_share: bool, spared: list[str], obj: GameObject, key: Key, cell: Cell
) -> str | None:
    def result(number: float) -> Decimal:
        start = Decimal(repr(number))
        if operation is Operation.ADD:
            return start + amount
        return start * (1 + amount if operation is Operation.PERCENT else amount)

    if key.type is ValueType.VERSES:
        return _verses(obj, key, cell, [float(result(float(spell_number(share)))) for share in obj[key]])
    if key.type not in NUMBERS or cell.number is None:
        raise Refusal("It holds no number.")
    if cell.number == -1 and (key.default == "-1" or key.name == "TechLevel" or key.type in _UNSET_AT_MINUS_ONE):
        spared.append(obj.name)
        return None
    number = result(cell.number)
    if key.type not in DECIMALS:
        if is_share and operation is Operation.ADD:
            raise Refusal(f"To raise a whole number by a share of itself, choose “{Operation.PERCENT}”.")
        number = number.to_integral_value(ROUND_HALF_UP)
    if float(number) == cell.number:
        return None
    text = _in_the_style_of(cell.text, number) if key.type in DECIMALS else str(int(number))
    require_readable(key, text)
    return text


def _in_the_style_of(old: str, number: Decimal) -> str:
    text = spell_number(float(number * 100)) + "%" if "%" in old else spell_number(float(number))
    return text.removeprefix("0") if old.startswith(".") and text.startswith("0.") else text


def _verses(obj: GameObject, key: Key, cell: Cell, shares: list[float]) -> str | None:
    """Each armour's entry changes. Entries past the last armour, which other engines read, stay."""
    items = list(map(spell_share, shares))
    if items == list(map(spell_share, obj[key])):
        return None
    return checked(obj, key, ",".join(items + [item for item in cell.text.split(",") if item][len(items) :]))
