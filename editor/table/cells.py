"""What one cell of the table holds."""

import math
from typing import NamedTuple

from editor.mod.model import GameObject
from editor.schema.formatting import spell_number, spell_value, typed_number
from editor.schema.keys import DECIMALS, NUMBERS, Key, ValueType
from editor.schema.numbers import read_float, read_integer


class Cell(NamedTuple):
    text: str = ""
    number: float | None = None  # In the unit that it is typed in.
    is_default: bool = False
    note: str = ""  # Why there is no figure.


def key_cell(obj: GameObject, key: Key) -> Cell:
    """The text as it is written, or else the default."""
    written = obj.text(key)
    if not written:
        text = spell_value(key, obj[key]) if key.is_known else ""
        return Cell(text, read_number(key, text) if text else None, is_default=True)
    if key.type is ValueType.BOOL:  # Files mix yes, true and 1.
        return Cell(spell_value(key, obj.as_read(key)))
    number = read_number(key, written)
    if number is None and key.type in NUMBERS and (kept := obj[key]) is not None and math.isfinite(kept):
        number = typed_number(key, kept)  # The game ignores this text.
    return Cell(written, number)


def read_number(key: Key, text: str) -> float | None:
    """The number that the game takes from a text, without the noise of its single precision."""
    if key.type not in NUMBERS or text == "none":
        return None
    if key.type not in DECIMALS:
        return read_integer(text)
    number = read_float(text)
    return float(spell_number(number)) if number is not None and math.isfinite(number) else None
