"""Every line of a mod that names an object, whether or not the game ends up reading it."""

from collections.abc import Iterator, Mapping
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from editor.errors import Refusal
from editor.ini.sections import Line
from editor.mod.census import ObjectId
from editor.mod.engines import INCLUDE_SECTIONS, RA2_REGISTRIES
from editor.mod.files import Role
from editor.mod.layers import PARENT_KEYS, Part
from editor.mod.model import Mod
from editor.mod.objects import GameObject
from editor.mod.operations.draft import parts_of
from editor.schema.catalogue import keys_of, settings_sections
from editor.schema.keys import NAME_LISTS, Home, Key, ValueType
from editor.schema.kinds import REGISTRIES, TECHNOS, Kind
from editor.schema.values import ID_LIMIT
from editor.schema.words import PREREQUISITE_GROUPS

SIDES, POWERUPS = "Sides", "Powerups"
_LISTED = REGISTRIES | {registry: kind for kind, registry in RA2_REGISTRIES.items()}

_PLACED_ON_MAPS = (*TECHNOS, Kind.TERRAIN, Kind.SMUDGE, Kind.HOUSE)
# An unknown key with one of these words in it names a file, a sound or a text, even if an object has that ID too.
_NOT_OBJECTS = ("image", "name", "cameo", "sound", "voice", "palette", "description", "pcx", "shape")


class Use(Enum):
    ENTRY = auto()  # In the list of its kind.
    VALUE = auto()  # Of a key that refers to its kind.
    PARENT = auto()  # Another section inherits from its section.
    PLACEMENT = auto()  # A map places it, or has it in a team or a trigger.
    GUESS = auto()  # A key that the catalogue lacks holds its ID.


class Reference(NamedTuple):
    use: Use
    part: Part
    section: str
    line: Line
    items: tuple[int, ...]  # Which of the value's comma-separated items. None of them, for a side's own entry.
    key: Key | None = None

    @property
    def label(self) -> str:
        return f"[{self.section}] {self.line.key}"


def references_to(obj: GameObject) -> list[Reference]:
    """In every file, in any letter case. What names an object of another kind by the same ID is left out."""
    search = _Search(obj)
    found = []
    for in_art in (False, True):
        for part in parts_of(obj.mod, in_art=in_art).values():
            for section, line in _lines_holding(part, obj.name):
                if reference := search.classify(part, section, line, in_art):
                    found.append(reference)
    return found


def with_items(text: str, items: tuple[int, ...], name: str) -> str:
    """A value with some items replaced. The others, and all spacing, keep their spelling."""
    return ",".join(
        item.replace(item.strip(), name, 1) if index in items else item for index, item in enumerate(text.split(","))
    )


def items_naming(key: Key, text: str, name: str) -> tuple[int, ...]:
    """The items of a value of this key that name an ID."""
    if key.type not in NAME_LISTS:
        return (0,) if text[: key.limit][:ID_LIMIT].strip().lower() == name.lower() else ()
    return () if key.type is ValueType.PREREQUISITES and name.upper() in PREREQUISITE_GROUPS else _items(text, name)


def redirected(mod: Mod, key: Key, text: str, names: Mapping[ObjectId, str]) -> str:
    """A value that names each new ID in place of the old one."""
    if key.type is ValueType.IMAGE:
        return names.get(ObjectId(Kind.ART, text), text) if key.home is Home.RULES else text
    changes = [(items_naming(key, text, old.name), new) for old, new in names.items() if old.kind in key.targets]
    for items, new in changes:
        text = fitting(mod, key, text, items, new) if items else text
    return text


def fitting(mod: Mod, key: Key | None, text: str, items: tuple[int, ...], name: str) -> str:
    """As `with_items`, but refuses a value that the game would cut short."""
    new = with_items(text, items, name)
    limit = key and (mod.dialect.list_limit if key.type in NAME_LISTS else key.limit)
    if key and limit and len(new) > max(limit, len(text)):
        raise Refusal(f"With {name} in it, {key.name} would pass the {limit} characters that the game keeps of it.")
    return new


@cache
def keys_by_name(in_art: bool) -> dict[str, list[Key]]:
    """Each name that a key has in art or in rules. Templates and unlisted sections have no kind to go by."""
    key_sets = [*map(keys_of, Kind), *(keys_of(Kind.SETTINGS, name) for name in settings_sections())]
    found: dict[str, list[Key]] = {}
    for key in (key for key_set in key_sets for key in key_set if (key.home is not Home.RULES) == in_art):
        found.setdefault(key.name, []).append(key)
    return found


class _Search:
    def __init__(self, obj: GameObject) -> None:
        self._kind, self._name = obj.id
        folded, mod = obj.name.lower(), obj.mod
        namesakes = {kind for kind, records in mod.census.records.items() if folded in records}
        # A stray [Gun] beside the weapon GUN: the references are the weapon's.
        self._named = not (obj.stray and obj.kind in namesakes)
        self._unique = namesakes <= {obj.kind} and folded not in mod.sounds and not folded.isdigit()

    def classify(self, part: Part, section: str, line: Line, in_art: bool) -> Reference | None:
        use, items, key = self._use(part, section, line, in_art)
        own_entry = use is Use.ENTRY and self._kind is Kind.SIDE and line.key.lower() == self._name.lower()
        return Reference(use, part, section, line, items, key) if items or own_entry else None

    def _use(self, part: Part, section: str, line: Line, in_art: bool) -> tuple[Use, tuple[int, ...], Key | None]:
        kind, items = self._kind, _items(line.value, self._name)
        if line.key in PARENT_KEYS:
            exact = tuple(index for index in items if line.value.split(",")[index].strip() == self._name)
            return Use.PARENT, exact if in_art == kind.in_art else (), None
        if not self._named or section in INCLUDE_SECTIONS:
            return Use.VALUE, (), None
        if section == SIDES and not in_art:
            return Use.ENTRY if kind is Kind.SIDE else Use.VALUE, items if kind is Kind.HOUSE else (), None
        if section in _LISTED and not in_art:
            return Use.ENTRY, items if _LISTED[section] is kind and "," not in line.value else (), None
        if section == POWERUPS and not in_art:
            return Use.VALUE, (1,) if kind is Kind.ANIM and 1 in items else (), None
        known = keys_by_name(in_art).get(line.key, [])
        if key := next((key for key in known if kind in key.targets), None):
            return Use.VALUE, items_naming(key, line.value, self._name), key
        if not known and part.file.role in (Role.MAP, Role.MAP_INI) and kind in _PLACED_ON_MAPS:
            return Use.PLACEMENT, items, None
        may_refer = any(key.targets for key in known) or not (known or _names_no_object(line.key))
        return Use.GUESS, items if self._unique and may_refer else (), None


def _names_no_object(key: str) -> bool:
    return any(word in key.lower() for word in _NOT_OBJECTS)


def _items(text: str, name: str) -> tuple[int, ...]:
    """In `A, B` the game does not find B, but the modder meant it."""
    folded = name.lower()
    items = text.lower().split(",")
    return tuple(index for index, item in enumerate(items) if folded in (item[:ID_LIMIT], item.strip()))


def _lines_holding(part: Part, name: str) -> Iterator[tuple[str, Line]]:
    folded = name.lower()
    for place, block in enumerate(part.document.blocks):
        if block.name is not None and (folded in block.text.lower() or not name.isascii()):
            for offset, key, value in block.assignments():
                if folded in value.lower() or folded == key.lower():
                    yield block.name, Line(place, offset, key, value)
