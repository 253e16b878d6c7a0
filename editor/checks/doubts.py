"""Why the game's value of one key may not be the one that its file seems to give. The checks go much further."""

from collections.abc import Iterable, Iterator

from editor.errors import Refusal
from editor.ini.hash_order import LINE_LIMIT
from editor.ini.sections import all_lines, read_section
from editor.mod.model import GameObject
from editor.schema.formatting import require_readable, spell_value
from editor.schema.keys import NAME_LISTS, Home, Key, ValueType
from editor.schema.numbers import leading_decimal, leading_integer
from editor.schema.values import NO_TYPE

_NAMES = NAME_LISTS | {ValueType.REF, ValueType.LOOKUP, ValueType.SOUND}


def doubts(obj: GameObject, key: Key) -> Iterator[str]:
    if obj.stray:
        yield f"Nothing lists or names [{obj.name}], so the game never reads it."
    yield from _lost_to_retail(obj, key)
    text = obj.text(key)
    yield from _passed_over(obj, key) if text is None else _misread(obj, key, text)


def _passed_over(obj: GameObject, key: Key) -> Iterator[str]:
    section, layers = obj.section_name(key.home), obj.layers(key.home)
    for layer in obj.mod.layers if key.home is Home.RULES else (obj.mod.art,):
        if layer in layers:
            for name in () if layer.section(section) else _look_alikes(section, layer.names):
                yield f"The game reads [{section}], spelt exactly so, and not [{name}]."
            for name in _look_alikes(key.name, layer.section(section)):
                yield f"The game reads {key.name}, spelt exactly so, and not {name!r}."
        elif key.name in layer.section(section) and key.home is Home.RULES:
            yield f"{obj.name} does not exist yet when the game reads [{section}] in {layer.main.name}."
        elif key.name in layer.section(section):
            yield f"The game reads no rules section for {obj.name}, and so none of its art."
    if opener := obj.setting(key).reset_by:
        yield f"{opener.main.name} has [{section}] without {key.name}, which resets it."


def _lost_to_retail(obj: GameObject, key: Key) -> Iterator[str]:
    section = obj.section_name(key.home)
    for file, document, syntax in (part for layer in obj.layers(key.home) for part in layer.parts):
        if syntax.hashed:
            lines = [line for line in all_lines(document, section) if line.key == key.name and line.value]
            read = read_section(document, section, syntax).get(key.name)
            if lines and read is None:
                causes = "a repeated section, a byte order mark just before the header, or no line end after it"
                yield f"This engine misses {key.name} at {file.name}:{lines[-1].number(document)}, due to {causes}."
            elif read and all(line.value != read for line in lines):
                yield f"This engine reads only the first {LINE_LIMIT} bytes of the line of {key.name} in {file.name}."


def _misread(obj: GameObject, key: Key, text: str) -> Iterator[str]:
    try:
        require_readable(key, text)
    except Refusal as refusal:
        yield f"The game does not read {key.name}={text} as it is written. {refusal}"
    read, final = obj.as_read(key), obj[key]
    if key.type is ValueType.REF and "," in text:
        yield f"The game reads {key.name}={text} as one name, commas and all."
    elif _loses_something(obj, key, text):
        yield f"The game reads {key.name}={text} as {spell_value(key, read) or 'an empty list'}."
    if final != read:
        yield f"After reading {key.name}={text}, the game makes it {spell_value(key, final)}."


def _loses_something(obj: GameObject, key: Key, text: str) -> bool:
    if key.type in _NAMES:
        meant = {name.strip().lower() for name in text.split(",")} - {"", *NO_TYPE}
        return not meant <= {name.lower() for name in obj.names(key)}
    if key.type is ValueType.VERSES:
        return any("%" in item and leading_decimal(item) != leading_integer(item) for item in text.split(","))
    return key.type in (ValueType.TEXT, ValueType.IMAGE) and obj.as_read(key) != text


def _look_alikes(name: str, others: Iterable[str]) -> list[str]:
    return [other for other in others if other != name and other.strip().lower() == name.lower()]
