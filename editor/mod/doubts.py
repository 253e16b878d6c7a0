"""Why the game's value of one key may not be the one that its file seems to give. The checks go much further."""

from collections.abc import Iterable, Iterator

from editor.errors import Refusal
from editor.mod.objects import GameObject
from editor.schema.keys import NAME_LISTS, Key
from editor.schema.spelling import require_readable, spell_value
from editor.schema.values import Reading, names_in


def doubts(obj: GameObject, key: Key) -> Iterator[str]:
    section, text = obj.section_name(key.home), obj.text(key)
    if obj.stray:
        yield f"Nothing lists or names [{obj.name}], so the game never reads it."
    if text is None:
        for layer in obj.layers(key.home):
            if not layer.section(section):
                for name in _look_alikes(section, layer.names):
                    yield f"The game reads [{section}], spelt exactly so, and not [{name}]."
            for name in _look_alikes(key.name, layer.section(section)):
                yield f"The game reads {key.name}, spelt exactly so, and not {name!r}."
        return
    try:
        require_readable(key, text)
    except Refusal as refusal:
        yield f"The game does not read {key.name}={text} as it is written. {refusal}"
    if key.type in NAME_LISTS:
        meant = {name.strip().lower() for name in names_in(key, text, Reading())}
        if not meant <= {name.lower() for name in obj[key]}:
            yield f"The game reads {key.name}={text} as {spell_value(key, obj[key]) or 'an empty list'}."


def _look_alikes(name: str, others: Iterable[str]) -> list[str]:
    return [other for other in others if other != name and other.strip().lower() == name.lower()]
