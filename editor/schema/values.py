"""How the engine reads each type of value.

Stored forms: distances in leptons, speeds in 0..255, rates in ticks, Verses as fractions, points and lists as tuples,
a reference as the ID as first spelt, and None for no reference or no enum value.
"""

import re
from collections.abc import Callable
from functools import cache
from typing import Any, Final, NamedTuple

from editor.ini.encoding import WESTERN
from editor.ini.lines import BLANKS
from editor.schema import numbers
from editor.schema.keys import ITEM_TYPES, NAME_LISTS, STRINGS, Key, ValueType

Value = Any
IGNORED: Final = object()

ID_LIMIT = 24
REGISTRY_LIMIT = 31
REFERENCE_LIMIT = 127
NO_TYPE = ("none", "<none>")
_TAKE_NONE_AS_A_NAME = ("AttachedParticleSystem", "HoldsWhat", "NextParticle")

_INTEGER = r"\s*([+-]?[0-9]+)\s*"
_DECIMAL = rf"\s*({numbers.DECIMAL})\s*"
_POINT2, _POINT3 = (re.compile(",".join([_INTEGER] * count), re.ASCII) for count in (2, 3))
_VECTOR = re.compile(",".join([_DECIMAL] * 3), re.ASCII)
_GUID = re.compile(r"\{[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\}", re.IGNORECASE)
_READING_FLAGS = frozenset({"double", "named", "needs_digits"})
_NAMES = frozenset({ValueType.REF, ValueType.LOOKUP, ValueType.SOUND})
_BOOLEANS = dict.fromkeys("YyTt1", True) | dict.fromkeys("NnFf0", False)


class Reading(NamedTuple):
    """What a value's meaning depends on besides its text."""

    find: Callable[[Key, str], str | None] = lambda key, name: name  # The known spelling of a name, if it exists.
    list_limit: int | None = None
    encoding: str = WESTERN
    houses: Callable[[], list[str]] = list


def read_value(key: Key, text: str, reading: Reading) -> Value:
    """The stored value of `text`, or IGNORED when the engine keeps the current one."""
    if simple := _SIMPLE.get(key.type):
        value = simple(text) if key.flags.isdisjoint(_READING_FLAGS) else _read_flagged(key, text)
        return IGNORED if value is None else value
    if key.type in NAME_LISTS:
        return _read_list(key, text, reading)
    if key.type in _NAMES:
        return _read_name(key, text, reading)
    if key.type is ValueType.VERSES:
        count = len(key.choices.words)
        return (*written_shares(text, key), *[1.0] * count)[:count]
    if key.type in ITEM_TYPES:
        item_key = key._replace(type=ITEM_TYPES[key.type], limit=None)
        items = (read_value(item_key, item.strip(BLANKS), reading) for item in _items(cut(text, key.limit)))
        return tuple(item for item in items if item is not IGNORED)
    if key.type is ValueType.ENUM:
        return key.choices.find(text.strip(BLANKS)) or key.choices.unknown
    return cut(text, key.limit, reading.encoding)


def written_shares(text: str, key: Key) -> list[float]:
    """The items of Verses, however many there are."""
    read = numbers.read_double_share if "double" in key.flags else numbers.read_share
    return [read(item) for item in _items(cut(text, key.limit))]


@cache
def written_default(key: Key) -> Value:
    """The stored form of a default that is plain INI text. None when it is unknown, or no value."""
    if key.default == "?":
        return None
    if not key.default:
        return () if key.type in _SEQUENCES else "" if key.type in STRINGS else None
    if key.type is ValueType.FLOAT:
        return float(key.default)  # Built-in defaults are doubles: they never pass through the parser.
    value = read_value(key, key.default, Reading())
    return None if value is IGNORED else value


def names_in(key: Key, text: str, reading: Reading) -> list[str]:
    """The IDs that a value mentions. Items of a list are not trimmed, so `A, B` names " B"."""
    empty = ("<none>",) if key.name in _TAKE_NONE_AS_A_NAME else NO_TYPE
    longest = ID_LIMIT if key.names_types else None
    encoding = reading.encoding
    if key.type not in NAME_LISTS:
        name = cut(text, key.limit or REFERENCE_LIMIT, encoding)
        return [clipped(name, longest, encoding)] if name and name.lower() not in empty else []
    items = cut(text, key.limit or reading.list_limit, encoding).split(",")
    return [clipped(item, longest, encoding) for item in items if item and item.lower() not in empty]


def cut(text: str, limit: int | None, encoding: str = WESTERN) -> str:
    """A string as the engine reads it into a buffer of `limit` bytes."""
    return clipped(text, limit, encoding).strip(BLANKS)


def clipped(text: str, limit: int | None, encoding: str) -> str:
    if limit is None or text.isascii():
        return text[:limit]
    data = text.encode(encoding, "replace")
    return text if len(data) <= limit else data[:limit].decode(encoding, "ignore")


def _read_flagged(key: Key, text: str) -> Value:
    if "double" in key.flags:
        return numbers.read_double_share(text)
    if "named" in key.flags:
        return key.choices.find(text) or _SIMPLE[key.type](text)
    return numbers.read_checked_integer(text, decimal_dollar="decimal_dollar" in key.flags)


def _read_name(key: Key, text: str, reading: Reading) -> Value:
    names = names_in(key, text, reading)
    found = reading.find(key, names[0]) if names else None
    if found is None and (key.type is ValueType.SOUND or key.name == "AttachedParticleSystem"):
        return IGNORED
    return found


def _read_list(key: Key, text: str, reading: Reading) -> tuple[str, ...]:
    names = names_in(key, text, reading)
    if key.type is ValueType.ENUMS:
        written = {name.lower() for name in names}
        return tuple(word for word in key.choices.words if word.lower() in written)
    found = [key.choices.find(name) or reading.find(key, name) for name in names]
    if key.type is ValueType.OWNERS:
        return tuple(filter(set(found).__contains__, reading.houses()))
    return tuple(name for name in found if name is not None)


def _items(text: str) -> list[str]:
    return [item for item in text.split(",") if item]


def _point(pattern: re.Pattern[str], text: str) -> tuple[int, ...] | None:
    found = pattern.match(text)
    return tuple(map(numbers.leading_integer, found.groups())) if found else None


def _read_vector(text: str) -> tuple[float, ...] | None:
    found = _VECTOR.match(text)
    return tuple(numbers.float32(float(part)) for part in found.groups()) if found else None


def _read_colour(text: str) -> tuple[int, ...] | None:
    parts = _point(_POINT3, text)
    return tuple(part % 256 for part in parts) if parts else None


def _read_colours(text: str) -> tuple[tuple[int, ...], ...]:
    parts = [numbers.leading_integer(item.lstrip(BLANKS + "(")) % 256 for item in _items(text)]
    return tuple(tuple(parts[start : start + 3]) for start in range(0, len(parts) - 2, 3))


_SIMPLE: dict[ValueType, Callable[[str], Value]] = {
    ValueType.BOOL: lambda text: _BOOLEANS.get(text[:1]),
    ValueType.INT: numbers.read_integer,
    ValueType.FLOAT: numbers.read_float,
    ValueType.DISTANCE: numbers.read_distance,
    ValueType.SPEED: numbers.read_speed,
    ValueType.FINE_SPEED: lambda text: numbers.stored_speed(numbers.read_float(text)),
    ValueType.RATE: numbers.read_rate,
    ValueType.ANGLE: numbers.read_angle,
    ValueType.POINT2: lambda text: _point(_POINT2, text),
    ValueType.POINT3: lambda text: _point(_POINT3, text),
    ValueType.VECTOR: _read_vector,
    ValueType.COLOUR: _read_colour,
    ValueType.COLOURS: _read_colours,
    ValueType.INTS: lambda text: tuple(map(numbers.leading_integer, _items(text))),
    ValueType.LOCOMOTOR: lambda text: text if _GUID.fullmatch(text) else None,
}
_SEQUENCES = NAME_LISTS | {ValueType.INTS, ValueType.COLOURS, *ITEM_TYPES}
