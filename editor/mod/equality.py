"""Whether two values mean the same to the game."""

from editor.schema.keys import NUMBERS, STRINGS, Key, ValueType
from editor.schema.numbers import float32
from editor.schema.values import Value

# For these types, the same text gives the same value, whatever else the mod holds.
PLAIN_TYPES = NUMBERS | {ValueType.BOOL, ValueType.ENUM}
_EXACT_TYPES = STRINGS | {ValueType.TEXTS, ValueType.IMAGE}


def same_value(key: Key, first: Value, second: Value) -> bool:
    """Names are alike in any letter case. Decimals are alike to the engine's precision, so 80% is 0.8."""
    if isinstance(first, tuple) and isinstance(second, tuple):
        return len(first) == len(second) and all(same_value(key, *pair) for pair in zip(first, second, strict=True))
    if isinstance(first, float) and isinstance(second, float):
        return float32(first) == float32(second)
    if isinstance(first, str) and isinstance(second, str) and key.type not in _EXACT_TYPES:
        return first.lower() == second.lower()
    return bool(first == second)
