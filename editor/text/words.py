"""What a word in the text means: the key that it is, or the object, section or file that it names."""

import re
from typing import NamedTuple

from editor.games.file_roles import AI_ROLES, INCLUDE_SECTIONS, Role
from editor.ini.lines import HEADER
from editor.mod.layers import PARENT_KEYS
from editor.mod.lookup import key_in, readers_in
from editor.mod.model import GameObject, Mod
from editor.mod.strings import titles
from editor.schema.homes import ART_HOMES, Home
from editor.schema.keys import Key, ValueType
from editor.schema.kinds import Kind
from editor.text.places import Place, places_of
from editor.wording import listing

_ITEM = re.compile(r"[^,\s](?:[^,]*[^,\s])?")
_PARENT = re.compile(r"\s*:\s*\[([^\]]+)\]")
_TEXT_ONLY = (*AI_ROLES, Role.MAP, Role.MAP_INI, Role.OTHER)


class Word(NamedTuple):
    start: int
    end: int
    title: str
    about: str
    place: Place | None = None  # Where it leads.
    obj: GameObject | None = None


def word_at(mod: Mod, file: str, section: str, line: str, column: int) -> Word | None:
    """The word that a column of a line touches, if anything is known about it."""
    home = mod.home_of(file)
    if header := HEADER.match(line):
        if (parent := _PARENT.match(line, header.end())) and parent.start(1) <= column <= parent.end(1):
            return _section(mod, parent, 1, [file, *mod.parts(home)])
        found = readers_in(mod, file, section) if column <= header.end() else []
        return Word(*header.span(1), section, _about_section(found[0])) if found else None
    code = line.partition(";")[0]
    name, equals, _ = code.partition("=")
    if not equals or column > len(code):
        return None
    key = _key(mod, file, section, name.strip(), home)
    if column <= len(name):
        return Word(0, len(name), key.name, _about_key(key)) if key else None
    item = next((item for item in _ITEM.finditer(code, len(name) + 1) if item.start() <= column <= item.end()), None)
    return item and _named(mod, file, section, key or name.strip(), item, home)


def _key(mod: Mod, file: str, section: str, name: str, home: Home) -> Key | None:
    found = key_in(mod, file, section, name)
    return found[1] if found and found[1].is_known and (found[1].home in ART_HOMES) == (home is Home.ART) else None


def _named(mod: Mod, file: str, section: str, key: Key | str, item: re.Match[str], home: Home) -> Word | None:
    if section in INCLUDE_SECTIONS:
        included = mod.origin.includes.get(item[0].lower())
        if isinstance(included, str) and included in mod.files:
            return Word(*item.span(), included, "An included file.", Place(included))
        return None
    if (key.name if isinstance(key, Key) else key) in PARENT_KEYS:
        return _section(mod, item, 0, [file, *mod.parts(home)])
    if isinstance(key, Key):
        if key.type is ValueType.IMAGE:
            return _section(mod, item, 0, list(mod.parts(Home.ART)))
        return _object(mod, item, key.targets)
    if kind := mod.profile.kind_listed(section, home):
        return _object(mod, item, (kind,)) or _section(mod, item, 0, [file])
    # The catalogue does not say what this line names, as in a team or a trigger, so any exact ID will do.
    ai = [name for name, other in mod.files.items() if other.role in AI_ROLES and mod.files[file].role in _TEXT_ONLY]
    return _section(mod, item, 0, [file, *ai] if mod.files[file].role in _TEXT_ONLY else []) or (
        _object(mod, item, tuple(Kind)) or _section(mod, item, 0, [file])
    )


def _object(mod: Mod, item: re.Match[str], kinds: tuple[Kind, ...]) -> Word | None:
    obj = mod.type(kinds, item[0]) or next(filter(None, (mod.object(kind, item[0]) for kind in kinds)), None)
    if obj is None:
        return None
    place = next(iter(places_of(obj)), None)
    about = " · ".join((*titles(obj), obj.kind.label)) + ("" if place else "\nNo file has a section for it.")
    return Word(*item.span(), obj.name, about, place, obj)


def _section(mod: Mod, item: re.Match[str], group: int, files: list[str]) -> Word | None:
    """The section of this name in the first of the files that has one. A name in another letter case comes second."""
    name, folded = item[group], item[group].lower()
    exact = (Place(file, name) for file in files if name in mod.documents[file].places)
    alike = (Place(file, other) for file in files for other in mod.documents[file].places if other.lower() == folded)
    place = next(exact, None) or next(alike, None)
    return place and Word(*item.span(group), name, f"A section of {place.file}", place)


def _about_key(key: Key) -> str:
    default = "" if key.default in ("", "?") or key.default.startswith("=") else f"Default: {key.default}."
    choices = f"One of: {', '.join(key.choices.words[:30])}." if key.type is ValueType.ENUM else ""
    facts = " ".join(filter(None, (default, choices, key.added_by and f"Needs {key.added_by}.")))
    return "\n".join(filter(None, (key.help or "Ricochet has no help for this key.", facts)))


def _about_section(obj: GameObject) -> str:
    users = listing(user.name for user, _ in obj.mod.users(obj))
    used = "Nothing lists or names it, so the game never reads it." if obj.stray else users and f"Used by {users}."
    return "\n".join(filter(None, (" · ".join((*titles(obj), obj.kind.label)), used)))
