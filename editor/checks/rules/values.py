"""Values that the engine reads as something else than they say, or not at all."""

import math
import re
from collections.abc import Callable, Iterator
from operator import attrgetter

from editor.checks.context import Context
from editor.checks.finding import Check, Entry, Finding, shortened
from editor.checks.fixes import replace_item, rewrite
from editor.checks.problem import Severity
from editor.checks.rules.lines import has_look_alike
from editor.checks.suggestions import did_you_mean, nearest
from editor.games.quirks import Quirk
from editor.schema.formatting import as_written, spell_number, spell_value
from editor.schema.keys import CREATING, DECIMALS, ITEM_TYPES, NAME_LISTS, NUMBERS, STRINGS, Key, ValueType
from editor.schema.numbers import (
    COMMA_DECIMAL,
    WHOLE_DECIMAL,
    WHOLE_INTEGER,
    leading_integer,
    read_checked_integer,
    read_float,
    read_integer,
)
from editor.schema.values import ID_LIMIT, IGNORED, NO_TYPE, REFERENCE_LIMIT, Reading, cut, read_value

_list_limit = attrgetter("list_limit")

DECIMAL_COMMA = Check("decimal-comma", Severity.WARNING, "`0,75` reads as 0.")
NOT_A_NUMBER = Check("not-a-number", Severity.WARNING, "A number key holds no number.")
MISREAD_NUMBER = Check("misread-number", Severity.WARNING, "Text after a number, or a number too large to store.")
FRACTION = Check("fraction-dropped", Severity.WARNING, "A fraction is dropped. A note unless that leaves 0.")
BOOLEAN = Check("unreadable-boolean", Severity.WARNING, "Only the first letter counts: `on` and `off` are ignored.")
UNKNOWN_WORD = Check("unknown-word", Severity.WARNING, "A word is not among the choices of its key, such as `Armor`.")
SHORT_VECTOR = Check(
    "short-vector", Severity.CRASH, "A vector has too few numbers.", at_load=True, needs=Quirk.SHORT_VECTOR_CRASHES
)
BAD_POINT = Check("unreadable-point", Severity.WARNING, "A point or a colour has too few numbers, or is malformed.")
BAD_COLOUR = Check("colour-out-of-range", Severity.WARNING, "A part of a colour is missing, or wraps round at 256.")
BAD_LOCOMOTOR = Check("unreadable-locomotor", Severity.WARNING, "`Locomotor` is not an identifier in braces.")
TOO_LONG = Check("value-too-long", Severity.WARNING, "A name is cut to the engine's limit.")
LONG_LIST = Check("list-too-long", Severity.WARNING, "A list of names is cut at the engine's limit.", needs=_list_limit)
SPACE_IN_LIST = Check("space-in-list", Severity.WARNING, '`A, B` names " B", with the space.')

_INTEGER, _PART = r"[+-]?[0-9]{1,9}", r"(?:1?[0-9]{1,2}|2[0-4][0-9]|25[0-5])"
_PLAIN_DECIMAL = r"[+-]?(?:[0-9]{1,6}(?:\.[0-9]*)?|\.[0-9]+)"
_COLOUR = rf"{_PART}, ?{_PART}, ?{_PART}"
_PLAIN = {
    ValueType.BOOL: "(?i)yes|no|true|false|[01]",
    **dict.fromkeys(NUMBERS, _INTEGER),
    ValueType.FLOAT: _PLAIN_DECIMAL + "%?",
    **dict.fromkeys((ValueType.DISTANCE, ValueType.FINE_SPEED), _PLAIN_DECIMAL),
    ValueType.POINT2: rf"{_INTEGER}, ?{_INTEGER}",
    ValueType.POINT3: rf"{_INTEGER}, ?{_INTEGER}, ?{_INTEGER}",
    ValueType.VECTOR: rf"{_PLAIN_DECIMAL}, ?{_PLAIN_DECIMAL}, ?{_PLAIN_DECIMAL}",
    ValueType.COLOUR: _COLOUR,
    ValueType.COLOURS: rf"\({_COLOUR}\)(?:,\({_COLOUR}\))*",
    ValueType.INTS: rf"{_INTEGER}(?:, ?{_INTEGER})*,?",
}
_FREE_TEXT = frozenset({*STRINGS, *ITEM_TYPES})
_HARMLESS_END = re.compile(r"^([+-]?[0-9]+)(?:\.0*)?%?$")  # 5.0 and 5% are both read as 5, as they are meant.
_BOOLEAN_WORDS = {"on": "yes", "off": "no", "enabled": "yes", "disabled": "no"}


def plain_pattern(key: Key) -> str:
    """A pattern that matches the common values, which need no further check."""
    if key.type is ValueType.ENUM:
        return "|".join(map(re.escape, key.choices.words))
    if key.type is ValueType.LOCOMOTOR:
        return "(?i)" + "|".join(re.escape(identifier) for _, identifier in key.choices.aliases)
    if key.type in NAME_LISTS:
        return "(?!)" if key.type is ValueType.ENUMS else rf"[!-~]{{1,{REFERENCE_LIMIT}}}"
    return _PLAIN.get(key.type) or rf"[ -~]{{1,{key.limit or (9999 if key.type in _FREE_TEXT else ID_LIMIT)}}}"


def check_value(context: Context, entry: Entry) -> Iterator[Finding]:
    if "//" in entry.text or (has_look_alike(entry.text) and entry.key.type not in STRINGS):
        return  # The checks in `lines` report these more exactly.
    if entry.key.type in NAME_LISTS:
        yield from _check_list(context, entry)
    elif found := _CHECKS.get(entry.key.type, _check_length)(context, entry):
        yield found


def _check_number(context: Context, entry: Entry) -> Finding | None:
    text, decimal = entry.text.strip(), entry.key.type in DECIMALS
    read = read_float(text) if decimal else read_integer(entry.text)
    if "needs_digits" in entry.key.flags:
        read = read_checked_integer(entry.text, decimal_dollar="decimal_dollar" in entry.key.flags)
    reads = f"{entry} reads as {spell_number(read or 0)}"
    if decimal and COMMA_DECIMAL.fullmatch(text):
        return DECIMAL_COMMA.at(entry, f"{reads}: decimals take a point.", rewrite(entry, text.replace(",", ".")))
    if read is None:
        result = _fate_of_bad_numbers(context) if decimal else "the game ignores it"
        return NOT_A_NUMBER.at(entry, f"{entry} is not a number, so {result}.")
    if decimal:
        if not WHOLE_DECIMAL.fullmatch(text.lower().removesuffix("f")):
            return MISREAD_NUMBER.at(entry, f"{reads}: the number ends at the first other character.")
        if entry.key.type is ValueType.DISTANCE and "%" in text:
            return MISREAD_NUMBER.at(entry, f"{reads} cells: a % divides by 100.")
        return None if math.isfinite(read) else MISREAD_NUMBER.at(entry, f"{entry} is too large to store.")
    return _check_integer(entry, int(read), reads)


def _fate_of_bad_numbers(context: Context) -> str:
    profile = context.mod.profile
    engine = profile.engine_with(Quirk.BAD_NUMBERS_STORE_GARBAGE)
    if engine is profile:
        return "the game stores garbage"
    return "the game ignores it" + (f", and {engine.label} stores garbage" if engine else "")


def _check_integer(entry: Entry, read: int, reads: str) -> Finding | None:
    text = entry.text.strip()
    if text != entry.text and read_integer(entry.text) != read_integer(text):
        return MISREAD_NUMBER.at(entry, f"{reads}: the spaces round it hide its h from the game.")
    if read != read_integer(text):
        return MISREAD_NUMBER.at(entry, f"{reads} in this engine.")
    if WHOLE_INTEGER.fullmatch(_HARMLESS_END.sub(r"\1", text)):
        wrapped = text.lstrip("+-").isdigit() and text.lstrip("+-0") != str(abs(read)).lstrip("0")
        return MISREAD_NUMBER.at(entry, f"{reads}: it is too large to store.") if wrapped else None
    if re.fullmatch(r"[+-]?[0-9]*\.[0-9]+%?", text):
        severity = Severity.NOTE if read else None
        return FRACTION.at(entry, f"{reads}: it takes a whole number.", severity=severity)
    if not re.match(r"[+-]?[0-9]", text):
        return NOT_A_NUMBER.at(entry, f"{reads}: it takes a whole number.")
    cause = "a value that ends in h is hexadecimal" if text[-1] in "hH" else "it ends at the first other character"
    return MISREAD_NUMBER.at(entry, f"The game does not read {entry} as written, but as {read}: {cause}.")


def _check_integers(context: Context, entry: Entry) -> Finding | None:
    items = [item.strip() for item in entry.text.split(",") if item]
    odd = next((item for item in items if not re.fullmatch(_INTEGER + "%?", item)), None)
    if odd is None:
        return None
    return MISREAD_NUMBER.at(entry, f'"{shortened(odd)}" in {entry.key.name} reads as {leading_integer(odd)}.')


def _check_boolean(context: Context, entry: Entry) -> Finding | None:
    word, read = entry.text.strip().lower(), read_value(entry.key, entry.text, Reading())
    if read is IGNORED:
        fix = rewrite(entry, _BOOLEAN_WORDS[word]) if word in _BOOLEAN_WORDS else None
        return BOOLEAN.at(entry, f"The game ignores {entry}. Write yes or no.", fix)
    if word in ("y", "n", "t", "f", "yes", "no", "true", "false"):
        return None
    meant = "yes" if read else "no"
    severity = Severity.NOTE if word.startswith(("ye", "no", "tr", "fa")) else None  # Any other word may be a name.
    return BOOLEAN.at(entry, f"{entry} reads as {meant}, by its first letter.", rewrite(entry, meant), severity)


def _check_word(context: Context, entry: Entry) -> Finding | None:
    choices, word = entry.key.choices, entry.text.strip()
    if choices.find(word) or (word.lower() in NO_TYPE and choices.unknown is None):
        return None
    meant = nearest(word, choices.words, likeness=0.7)
    result = f"reads it as {choices.unknown}" if choices.unknown else f"leaves {entry.key.name} without a value"
    message = f"The game does not know {entry}, and {result}." + did_you_mean(meant)
    return UNKNOWN_WORD.at(entry, message, rewrite(entry, meant) if meant else None)


def _check_point(context: Context, entry: Entry) -> Finding | None:
    key, text = entry.key, entry.text.strip()
    count = 2 if key.type is ValueType.POINT2 else 3
    profile = context.mod.profile
    garbage = profile.engine_with(Quirk.BAD_NUMBERS_STORE_GARBAGE)
    if read_value(key, text, Reading()) is IGNORED:
        padded = text.rstrip(", ") + ",0" * (count - 1 - text.rstrip(", ").count(","))
        fix = None if read_value(key, padded, Reading()) is IGNORED else rewrite(entry, padded)
        needs = f"{entry} is not {count} {'' if key.type is ValueType.VECTOR else 'whole '}numbers between commas"
        if key.type is ValueType.VECTOR and fix and (check := SHORT_VECTOR.under(profile)):
            return check.at(entry, f"{needs}, so {check.game} crashes as it loads.", fix)
        return BAD_POINT.at(entry, f"{needs}, so {_fate_of_bad_numbers(context)}.", fix)
    if garbage and key.type is not ValueType.VECTOR and re.search(r"\s,", ",".join(text.split(",")[:count])):
        message = f"With a space before a comma, {profile.mention(garbage)} stores garbage for the rest of {entry}."
        return BAD_POINT.at(entry, message, rewrite(entry, ",".join(map(str.rstrip, text.split(",")))))
    return _check_colour_parts(entry, text.split(",")[:count]) if key.type is ValueType.COLOUR else None


def _check_colours(context: Context, entry: Entry) -> Finding | None:
    parts = [part for part in entry.text.split(",") if part]
    if len(parts) % 3 or any(group.count(",") != 2 for group in re.findall(r"\(([^()]*)\)", entry.text)):
        message = f"The game reads {entry.key.name} in threes, so a missing number shifts every later colour."
        return BAD_COLOUR.at(entry, message)
    return _check_colour_parts(entry, parts)


def _check_colour_parts(entry: Entry, parts: list[str]) -> Finding | None:
    numbers = [leading_integer(part.lstrip(" \t(")) for part in parts]
    odd = next((number for number in numbers if not 0 <= number <= 255), None)
    if odd is None:
        return None
    clamped = re.sub(r"-?[0-9]+", lambda part: str(max(0, min(leading_integer(part[0]), 255))), entry.text)
    message = f"The parts of a colour run from 0 to 255, so {odd} in {entry.key.name} reads as {odd % 256}."
    return BAD_COLOUR.at(entry, message, rewrite(entry, clamped, "Keep within 0 to 255"))


def _check_locomotor(context: Context, entry: Entry) -> Finding | None:
    if read_value(entry.key, entry.text.strip(), Reading()) is not IGNORED:
        return None
    choices = entry.key.choices
    meant = choices.find(entry.text.strip()) or nearest(entry.text, dict(choices.aliases).values(), likeness=0.9)
    message = f"The game ignores {entry}, which is not an identifier in braces. Without one a unit teleports."
    return BAD_LOCOMOTOR.at(entry, message, rewrite(entry, meant, "Write the identifier") if meant else None)


def _check_length(context: Context, entry: Entry) -> Finding | None:
    key, text = entry.key, entry.text.strip()
    limit = key.limit if key.type in (*_FREE_TEXT, ValueType.IMAGE) else min(key.limit or ID_LIMIT, ID_LIMIT)
    kept = cut(text, limit, entry.layer.encoding)
    if kept == text or key.type in (ValueType.VERSES, ValueType.SOUND):
        return None
    message = f"The game keeps only {limit} bytes of {key.name}, and so reads it as {kept}."
    return TOO_LONG.at(entry, message, severity=Severity.NOTE if key.name in ("Name", "Suffix") else None)


def _check_list(context: Context, entry: Entry) -> Iterator[Finding]:
    key, text, mod = entry.key, entry.text.strip(), context.mod
    items = [item for item in text.split(",") if item]
    if spaced := next((item for item in items if item != item.strip()), None):
        message = f'The game does not trim the items of a list, so {key.name} names "{spaced[:30]}".'
        if entry.wins and key.type not in CREATING:
            message += f" It reads the list as {shortened(spell_value(key, entry.obj.as_read(key))) or 'empty'}."
        yield SPACE_IN_LIST.at(entry, message, rewrite(entry, as_written(key, text), "Remove the spaces"))
    engine = None if key.limit else mod.profile.engine_with(_list_limit)
    if engine and len(text) > (limit := _list_limit(engine)):
        lost = shortened(text[text.rfind(",", 0, limit + 1) + 1 :])
        message = f"{key.name} loses {lost}, as {mod.profile.mention(engine)} cuts it at {limit} bytes."
        yield LONG_LIST.at(entry, message)
    for item in items if key.type is ValueType.ENUMS else ():
        if item.strip().lower() not in map(str.lower, key.choices.words) and item.lower() not in NO_TYPE:
            meant = nearest(item, key.choices.words, likeness=0.7)
            message = f"The game does not know {shortened(item)} in {key.name}, and drops it." + did_you_mean(meant)
            yield UNKNOWN_WORD.at(entry, message, replace_item(entry, item, meant) if meant else None)


_CHECKS: dict[ValueType, Callable[[Context, Entry], Finding | None]] = {
    **dict.fromkeys(NUMBERS, _check_number),
    **dict.fromkeys((ValueType.POINT2, ValueType.POINT3, ValueType.VECTOR, ValueType.COLOUR), _check_point),
    ValueType.BOOL: _check_boolean,
    ValueType.ENUM: _check_word,
    ValueType.INTS: _check_integers,
    ValueType.COLOURS: _check_colours,
    ValueType.LOCOMOTOR: _check_locomotor,
}
