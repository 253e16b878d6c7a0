"""The words that can follow what has been typed on a line: keys, references and the engine's own words."""

import re

from editor.mod.lookup import readers_in
from editor.mod.model import GameObject, Mod
from editor.schema.homes import ART_HOMES, Home
from editor.schema.keys import Key, ValueType
from editor.schema.kinds import Kind

_MOST = 200
_KEY = re.compile(r"\s*+([^=;\[\s]*)")
_VALUE = re.compile(r"([^=;\[]++)=(?:[^;]*,)?\s*+([^;,]*+)")


def completions(mod: Mod, file: str, section: str, typed: str) -> tuple[str, list[str]]:
    """The start of a word that ends the line so far, and the words to put in its place."""
    if found := _KEY.fullmatch(typed):
        start, words = found[1], [f"{name}=" for name in _keys(mod, file, section)]
    elif not (found := _VALUE.fullmatch(typed)):
        return "", []
    elif kind := mod.profile.kind_listed(section, mod.home_of(file)):
        start, words = found[2], [obj.name for obj in (*mod.objects(kind), *mod.strays(kind)) if _unlisted(obj)]
    else:
        key = _keys(mod, file, section).get(found[1].strip())
        start, words = found[2], _values(mod, key, found[2].lower()) if key else []
    folded = start.lower()
    return start, sorted({word for word in words if word.lower().startswith(folded)}, key=str.lower)[:_MOST]


def _keys(mod: Mod, file: str, section: str) -> dict[str, Key]:
    homes = ART_HOMES if (home := mod.home_of(file)) is Home.ART else (home,)
    return {key.name: key for obj in readers_in(mod, file, section) for key in obj.all_keys() if key.home in homes}


def _unlisted(obj: GameObject) -> bool:
    return not obj.record.listed and obj.has_section


def _values(mod: Mod, key: Key, start: str) -> list[str]:
    match key.type:
        case ValueType.BOOL:
            return ["yes", "no"]
        case ValueType.ENUM | ValueType.ENUMS:
            return list(key.choices.words)
        case ValueType.LOCOMOTOR:
            return [identifier for _, identifier in key.choices.aliases]
        case ValueType.IMAGE:
            return list(mod.art.names)
    if key.of == "colour":
        return mod.colours
    objects = [obj for kind in key.targets for obj in (*mod.objects(kind), *_unused(mod, kind))]
    # A half-typed reference makes an empty type of that name, which is no use as a suggestion.
    names = [
        obj.name for obj in objects if obj.name.lower().startswith(start) and (obj.record.listed or obj.has_section)
    ]
    return names + list(key.choices.words)


def _unused(mod: Mod, kind: Kind) -> list[GameObject]:
    """The unused sections that the game would read as soon as a key names them."""
    return mod.strays(kind) if kind in (Kind.WEAPON, Kind.PROJECTILE, Kind.WARHEAD, Kind.SEQUENCE) else []
