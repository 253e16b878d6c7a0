"""Checks text before it is written to many cells. It is strict, because the user does not see each cell change."""

import re

from editor.errors import Refusal
from editor.mod.model import GameObject
from editor.schema.formatting import as_written, require_readable
from editor.schema.keys import NAME_LISTS, Key, ValueType
from editor.schema.numbers import DECIMAL
from editor.schema.values import NO_TYPE

SWITCH_WORDS = dict.fromkeys(("yes", "y", "true", "1"), "yes") | dict.fromkeys(("no", "n", "false", "0"), "no")
COMMA_OR_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2},[0-9]{3}")  # 1,200 could be 1200 or 1.2.
_SHARE = re.compile(rf"\s*(?:[+-]?[0-9]+ ?%|{DECIMAL})\s*")
_WHOLE_NUMBERS = re.compile(r"\s*[+-]?[0-9]+\s*(,\s*[+-]?[0-9]+\s*)*,?")


def checked(obj: GameObject, key: Key, typed: str) -> str:
    """The text to write, or a Refusal if the game would not read it as it was meant."""
    text = as_written(key, typed)
    if not text:
        return text
    if key.type is ValueType.BOOL:
        if text.lower() not in SWITCH_WORDS:
            raise Refusal(f"{key.name} takes yes or no.")
        return SWITCH_WORDS[text.lower()]
    require_readable(key, text)
    if key.type is ValueType.VERSES and not all(_SHARE.fullmatch(item) for item in text.split(",") if item):
        raise Refusal(f"{key.name} takes whole percentages or plain factors, such as 75% or 0.125.")
    if key.type is ValueType.INTS and not _WHOLE_NUMBERS.fullmatch(text):
        raise Refusal(f"{key.name} takes whole numbers with commas between them.")
    tolerated = {"", *NO_TYPE, *map(str.strip, (obj.text(key) or "").lower().split(","))}
    for name in text.split(",") if key.type in NAME_LISTS else [text]:
        if name.lower() not in tolerated and not _exists(obj, key, name):
            raise Refusal(f"The mod has no {name} that {key.name} could name.")
    return text


def _exists(obj: GameObject, key: Key, name: str) -> bool:
    """A misspelt name would make the game create an empty type."""
    mod = obj.mod
    if key.type is ValueType.ENUMS:
        return name.lower() in map(str.lower, key.choices.words)
    if key.type is ValueType.PREREQUISITES and key.choices.find(name):
        return True
    return mod.spelling(key, name) is not None or any(mod.object(kind, name) for kind in key.targets)
