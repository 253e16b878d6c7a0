"""From what a modder types to what the file gets, and from stored values back to text."""

import math
import re

from editor.errors import Refusal
from editor.ini.lines import BLANKS
from editor.schema.keys import DECIMALS, ITEM_TYPES, NAME_LISTS, NUMBERS, Key, ValueType
from editor.schema.numbers import COMMA_DECIMAL, WHOLE_DECIMAL, WHOLE_INTEGER, float32, read_float
from editor.schema.values import IGNORED, NO_TYPE, Reading, Value, read_value, written_shares
from editor.units import LEPTONS_PER_CELL, TICKS_PER_MINUTE


def as_written(key: Key, typed: str) -> str:
    """Typed text in the form that makes the game read what was meant: a decimal point, no spaces in a list."""
    typed = typed.strip(" \t")
    if key.type in NUMBERS:
        typed = typed.replace("−", "-")
    if key.type in DECIMALS and COMMA_DECIMAL.fullmatch(typed):
        return typed.replace(",", ".")
    if key.type in NAME_LISTS or key.type in ITEM_TYPES:
        return ",".join(item.strip(" \t") for item in typed.split(","))
    if key.type is ValueType.LOCOMOTOR:
        return key.choices.find(typed) or typed
    return typed


def require_readable(key: Key, text: str) -> None:
    """Refuse text that the game would ignore, or read as something else than it says."""
    if key.type in DECIMALS:
        if not WHOLE_DECIMAL.fullmatch(text) or not math.isfinite(read_float(text) or 0):
            raise Refusal(f"{key.name} takes a number, such as 0.75.")
    elif key.type in NUMBERS:
        if not WHOLE_INTEGER.fullmatch(text) or (text.lstrip("+-").isdigit() and abs(float(text)) >= 1 << 31):
            raise Refusal(f"{key.name} takes a whole number, up to 2147483647.")
    elif key.type is ValueType.ENUM:
        means_none = text.lower() in NO_TYPE and (key.choices.unknown or "none").lower() == "none"
        if not (means_none or key.choices.find(text.strip(BLANKS))):
            raise Refusal(f"The game does not know {text} as a value of {key.name}.")
    elif key.type is ValueType.VERSES:
        if len(written_shares(text, key)) < key.default.count(",") + 1:
            raise Refusal(f"{key.name} takes a percentage for each armour.")
    elif key.type in ITEM_TYPES:
        for item in text.removesuffix(",").split(","):
            require_readable(key._replace(name=f"Each item of {key.name}", type=ITEM_TYPES[key.type]), item)
    elif key.type in _EXAMPLES and read_value(key, text, Reading()) is IGNORED:
        raise Refusal(f"{key.name} takes {_EXAMPLES[key.type]}.")


def reads_as_prose(text: str) -> bool:
    """Whether a value has words with only spaces between them, which no number, name or list does."""
    return bool(re.search(r"[^\s,(]\s+[^\s,)%]", text))


def spell_number(number: float) -> str:
    """The shortest text that the engine reads as this number, with a point in every locale."""
    if not math.isfinite(number):
        return str(number)
    if number == int(number) and abs(number) < 1e10:
        return str(int(number))
    return next(text for digits in range(6, 18) if float32(float(text := f"{number:.{digits}g}")) == float32(number))


def typed_number(key: Key, value: float) -> float:
    """A stored number in the unit that it is typed in."""
    match key.type:
        case ValueType.DISTANCE:
            return value / LEPTONS_PER_CELL
        case ValueType.SPEED | ValueType.FINE_SPEED:
            return math.ceil(value * 100 / 256)
        case ValueType.RATE:
            return TICKS_PER_MINUTE // value if value else 0
        case ValueType.ANGLE:
            return math.copysign(math.ceil(abs(value) * 360 / 256), value)
    return value


def spell_value(key: Key, value: Value) -> str:
    """INI text for a stored value."""
    if value is None:
        return "" if key.default == "?" or key.type is ValueType.IMAGE else "none"
    if key.type is ValueType.BOOL:
        return "yes" if value else "no"
    if key.type in ITEM_TYPES:
        return ",".join(spell_value(key._replace(type=ITEM_TYPES[key.type]), item) for item in value)
    if key.type in NUMBERS:
        return spell_number(typed_number(key, value))
    if key.type is ValueType.VERSES:
        return ",".join(spell_share(share) for share in value)
    if key.type is ValueType.COLOURS:
        return ",".join("({},{},{})".format(*colour) for colour in value)
    if isinstance(value, tuple):
        return ",".join(item if isinstance(item, str) else spell_number(item) for item in value)
    return str(value)


def spell_share(share: float) -> str:
    """One entry of Verses. The engine drops the fraction of a percentage, so 12.5% is written 0.125."""
    percent = round(share * 100) if math.isfinite(share) else 0
    return f"{percent}%" if float32(percent / 100) == float32(share) else spell_number(share)


def with_item(text: str, index: int, item: str) -> str:
    """A list with one item changed. The others keep their spelling and spacing."""
    items = text.split(",")
    place = [place for place, old in enumerate(items) if old][index]
    old = items[place]
    items[place] = old.replace(old.strip(), item, 1)
    return ",".join(items)


def plain_value(key: Key, value: Value) -> object:
    """A stored value as JSON holds it."""
    if value is None:
        return None if key.default == "?" or key.type in NUMBERS else "none"
    if isinstance(value, tuple):
        return [plain_value(key, item) for item in value]
    if isinstance(value, float):
        return float(spell_number(value)) if math.isfinite(value) else str(value)
    return value


_EXAMPLES = {
    ValueType.BOOL: "yes or no",
    ValueType.POINT2: "two whole numbers, such as 10,20",
    ValueType.POINT3: "three whole numbers, such as 100,0,60",
    ValueType.VECTOR: "three numbers, such as 0,0,1.5",
    ValueType.COLOUR: "red, green and blue, such as 255,128,0",
    ValueType.LOCOMOTOR: "a locomotor's identifier in braces",
}
