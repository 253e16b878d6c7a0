"""Every line of a mod that holds an object's ID, whether or not the game ends up reading it."""

from collections.abc import Collection, Iterator, Mapping
from enum import Enum, auto
from typing import NamedTuple

from editor.errors import Refusal
from editor.games.ai import ai_settings
from editor.games.file_roles import INCLUDE_SECTIONS
from editor.ini.sections import Line
from editor.mod.ai_fields import ROW_SECTIONS, Named, fields_of
from editor.mod.ai_texts import WRITTEN_LIKE_MAPS, ai_parts
from editor.mod.layers import PARENT_KEYS
from editor.mod.model import GameObject, Mod
from editor.mod.parts import Part
from editor.mod.records import ObjectId
from editor.schema.homes import Home
from editor.schema.keys import NAME_LISTS, NUMBERS, Key, ValueType
from editor.schema.kinds import TECHNOS, Kind
from editor.schema.values import ID_LIMIT

SIDES, POWERUPS = "Sides", "Powerups"

Place = tuple[str, str, str]  # A file, a section and a key.


class Use(Enum):
    ENTRY = auto()  # In the list of its kind.
    VALUE = auto()  # Of a key that refers to its kind.
    PARENT = auto()  # Another section inherits from its section.
    PLACEMENT = auto()  # A map places it, or an AI file or a map has it in a team or a trigger.
    GUESS = auto()  # It may mean the object: the catalogue lacks the key, or gives it another meaning.
    UNRELATED = auto()  # The same word as something else: a name, a picture, or an object of another kind.


class Reference(NamedTuple):
    use: Use
    part: Part
    section: str
    line: Line
    items: tuple[int, ...]  # Which of the value's comma-separated items. None of them, when the ID is the key.
    key: Key | None = None

    @property
    def label(self) -> str:
        return f"[{self.section}] {self.line.key}"

    @property
    def place(self) -> Place:
        return self.part.file.name, self.section, self.line.key


def references_to(obj: GameObject) -> list[Reference]:
    """The lines that name an object or may do so, in every file and in any letter case."""
    return [reference for reference in lines_holding(obj, obj.mod) if reference.use is not Use.UNRELATED]


def references_to_change(obj: GameObject, guesses: Collection[Place]) -> list[Reference]:
    """The lines that are known to name an object, and the `guesses` that the modder has confirmed."""
    if not obj.stray and ("," in obj.name or obj.name != obj.name.strip()):
        raise Refusal(f'The game makes "{obj.name}" of a stray comma or space in a value. Correct that value instead.')
    return [found for found in references_to(obj) if found.use is not Use.GUESS or found.place in guesses]


def lines_holding(obj: GameObject, mod: Mod) -> Iterator[Reference]:
    """The lines with an object's ID as their key or as an item of their value. `mod` may be a later state."""
    for home in dict.fromkeys((Home.RULES, Home.ART, Home.TILES, obj.home)):
        for part in mod.parts(home).values():
            yield from lines_in(obj, part, home)
    for part in ai_parts(mod).values():
        yield from lines_in(obj, part, is_ai=True)


def lines_in(obj: GameObject, part: Part, home: Home = Home.RULES, *, is_ai: bool = False) -> Iterator[Reference]:
    """Those of `lines_holding` that are in one file."""
    search = _Search(obj, has_teams=is_ai or part.file.role in WRITTEN_LIKE_MAPS)
    for section, line in _lines_with_text(part, obj.name):
        if reference := search.classify(part, section, line, home):
            yield reference


def with_items(text: str, items: tuple[int, ...], name: str) -> str:
    """A value with some items replaced. The others, and all spacing, keep their spelling."""
    return ",".join(
        item.replace(item.strip(), name, 1) if index in items else item for index, item in enumerate(text.split(","))
    )


def items_naming(key: Key, text: str, name: str) -> tuple[int, ...]:
    """The items of a value of this key that name an ID."""
    if key.type not in NAME_LISTS:
        return (
            (0,) if text[: key.limit][: ID_LIMIT if key.names_types else None].strip().lower() == name.lower() else ()
        )
    return () if key.choices.find(name) else _items(text, name)


def redirected(mod: Mod, key: Key, text: str, names: Mapping[ObjectId, str]) -> str:
    """A value that names each new ID in place of the old one."""
    if key.type is ValueType.IMAGE:
        return names.get(ObjectId(Kind.ART, text), text) if key.home is Home.RULES else text
    changes = [(items_naming(key, text, old.name), new) for old, new in names.items() if old.kind in key.targets]
    for items, new in changes:
        text = fitting(mod, key, text, items, new) if items else text
    return text


def fitting(mod: Mod, key: Key | None, text: str, items: tuple[int, ...], name: str) -> str:
    """A value with some items replaced by `name`. Raises Refusal if the game would cut it short."""
    new = with_items(text, items, name)
    limit = key and (mod.profile.list_limit if key.type in NAME_LISTS else key.limit)
    if key and limit and len(new) > max(limit, len(text)):
        raise Refusal(f"With {name} in it, {key.name} would pass the {limit} characters that the game keeps of it.")
    return new


class _Search:
    def __init__(self, obj: GameObject, *, has_teams: bool) -> None:
        self._mod, (self._kind, self._name), self._has_teams = obj.mod, obj.id, has_teams
        # A stray [Gun] beside the weapon GUN: the references are the weapon's.
        self._named = not (obj.stray and obj.mod.type((obj.kind,), obj.name))

    def classify(self, part: Part, section: str, line: Line, home: Home) -> Reference | None:
        known, held = self._mod.catalogue.keys_in(section, line.key, home), _items(line.value, self._name)
        is_key = line.key.lower() == self._name.lower()
        if is_key and section == SIDES and self._kind is Kind.SIDE and self._named and home is Home.RULES:
            return Reference(Use.ENTRY, part, section, line, ())
        use, items, key = self._use(section, line, home, held)
        if items:
            return Reference(use, part, section, line, items, key)
        if self._name.isdigit():  # The number of a list's entry, or `ROT=5`, is only a number.
            is_key, held = False, held if any(key.targets for key in known) else ()
        return Reference(Use.UNRELATED, part, section, line, held) if held or (is_key and not known) else None

    def _use(
        self, section: str, line: Line, home: Home, items: tuple[int, ...]
    ) -> tuple[Use, tuple[int, ...], Key | None]:
        """No items, if the line cannot mean the object."""
        kind = self._kind
        if line.key in PARENT_KEYS:
            exact = tuple(index for index in items if line.value.split(",")[index].strip() == self._name)
            return Use.PARENT, exact if home is kind.home else (), None
        if not self._named or section in INCLUDE_SECTIONS or self._names_a_model(section, line):
            return Use.VALUE, (), None
        if section == SIDES and home is Home.RULES:
            return Use.VALUE, items if kind is Kind.HOUSE else (), None
        if listed := self._mod.profile.kind_listed(section, home):
            return Use.ENTRY, items if listed is kind and "," not in line.value else (), None
        if section == POWERUPS and home is Home.RULES:
            return Use.VALUE, (1,) if kind is Kind.ANIM and 1 in items else (), None
        known = self._mod.catalogue.keys_in(section, line.key, home)
        if key := next((key for key in known if kind in key.targets), None):
            if key.type in NAME_LISTS or "," not in line.value:
                return Use.VALUE, items_naming(key, line.value, self._name), key
            return Use.GUESS, items, key  # An extension may read a list in a key that takes a single name here.
        if self._has_teams and not known:
            fields = fields_of(ai_settings(self._mod.profile), section, line.key, line.value)
            if fields or section in ROW_SECTIONS:
                meant = (one.item for one in fields if isinstance(one, Named) and self._is_found_by(one))
                return Use.PLACEMENT, tuple(item for item in meant if item in items), None
        # A key that takes a number, and holds a word, is another key: a building's SuperWeapons is not that of [IQ].
        unknown = not known or (all(key.type in NUMBERS for key in known) and not self._name.isdigit())
        return Use.GUESS, items if unknown or any(map(self._may_take, known)) else (), None

    def _is_found_by(self, field: Named) -> bool:
        """A soldier hides a vehicle of the same ID from a task force."""
        first = self._mod.type_index.find(field.kinds, self._name)
        return first.id.kind is self._kind if first else self._kind in field.kinds

    def _names_a_model(self, section: str, line: Line) -> bool:
        """A voxel turret's TurretAnim is the name of a file."""
        building = self._mod.object(Kind.BUILDING, section) if line.key == "TurretAnim" else None
        return bool(building and building["TurretAnimIsVoxel"])

    def _may_take(self, key: Key) -> bool:
        """Might a key for other kinds mean this object? An extension lets FreeUnit name an aircraft, for one."""
        if self._kind.has_own_ini or not key.names_types:
            return False
        other = self._mod.type(key.targets, self._name)
        if other is None:
            return True
        return not other.record.listed and {other.kind, self._kind} <= set(TECHNOS)


def _items(text: str, name: str) -> tuple[int, ...]:
    """In `A, B` the game does not find B, but the modder meant it."""
    folded = name.lower()
    items = text.lower().split(",")
    return tuple(index for index, item in enumerate(items) if folded in (item[:ID_LIMIT], item.strip()))


def _lines_with_text(part: Part, name: str) -> Iterator[tuple[str, Line]]:
    folded = name.lower()
    for place, block in enumerate(part.document.blocks):
        if block.name is not None and (folded in block.text.lower() or not name.isascii()):
            for offset, key, value in block.assignments():
                if folded in value.lower() or folded == key.lower():
                    yield block.name, Line(place, offset, key, value)
