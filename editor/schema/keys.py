"""A key as the catalogue declares it. Its widget, checks, references and table column follow from this.

| Flag | Meaning |
|---|---|
| `main`, `column` | The short form shows the key; the table starts with it |
| `resets` | A later layer that has the section without the key restores its default |
| `truncates` | A later layer that has the section without the key cuts its value to a whole number |
| `zero_keeps` | A written 0 keeps the value of the layer before |
| `unread` | This engine does not read a key of the profile that it extends |
| `double` | A share is kept as a double, and a percentage is rounded toward zero |
| `needs_digits` | An integer with no digits is ignored, where the original game reads 0 |
| `decimal_dollar` | `$10` is ten, where the original game reads sixteen |
| `named` | A locomotor may be given by its name |
"""

from enum import StrEnum
from functools import cached_property, lru_cache
from typing import NamedTuple

from editor.schema.homes import Home
from editor.schema.kinds import TECHNOS, Kind


class ValueType(StrEnum):
    BOOL = "bool"
    INT = "int"
    FLOAT = "float"
    DISTANCE = "distance"
    SPEED = "speed"
    FINE_SPEED = "fine_speed"  # A speed that may have decimals.
    RATE = "rate"
    ANGLE = "angle"
    TEXT = "text"
    FILENAME = "filename"
    CSF = "csf"  # A label of the string tables.
    ENUM = "enum"
    ENUMS = "enums"
    POINT2 = "point2"
    POINT3 = "point3"
    VECTOR = "vector"
    COLOUR = "colour"
    COLOURS = "colours"
    VERSES = "verses"
    INTS = "ints"
    FLOATS = "floats"
    BOOLS = "bools"
    TEXTS = "texts"
    LOCOMOTOR = "locomotor"
    REF = "ref"
    REFS = "refs"
    LOOKUP = "lookup"
    LOOKUPS = "lookups"
    OWNERS = "owners"
    PREREQUISITES = "prerequisites"
    SOUND = "sound"
    SOUNDS = "sounds"
    IMAGE = "image"


NO_EFFECT = "No effect"  # The group of the keys that the engine reads and never uses.
DECIMALS = frozenset({ValueType.FLOAT, ValueType.DISTANCE, ValueType.FINE_SPEED})
NUMBERS = DECIMALS | {ValueType.INT, ValueType.SPEED, ValueType.RATE, ValueType.ANGLE}
STRINGS = frozenset({ValueType.TEXT, ValueType.FILENAME, ValueType.CSF})
ITEM_TYPES = {ValueType.FLOATS: ValueType.FLOAT, ValueType.BOOLS: ValueType.BOOL, ValueType.TEXTS: ValueType.TEXT}
CREATING = frozenset({ValueType.REF, ValueType.REFS})
SOUND_TYPES = frozenset({ValueType.SOUND, ValueType.SOUNDS})
NAME_LISTS = frozenset(
    {ValueType.REFS, ValueType.LOOKUPS, ValueType.OWNERS, ValueType.PREREQUISITES, ValueType.SOUNDS, ValueType.ENUMS}
)

_TARGETS = {kind.value: (kind,) for kind in Kind} | {"techno": TECHNOS}
_IMPLIED_TARGETS = {
    ValueType.OWNERS: (Kind.HOUSE,),
    ValueType.PREREQUISITES: (Kind.BUILDING,),
    **dict.fromkeys(SOUND_TYPES, (Kind.SOUND,)),
}


class Choices(NamedTuple):
    """The words that a key can take. `resources/games/ts/enums.toml` explains each field."""

    words: tuple[str, ...] = ()
    unknown: str | None = None
    aliases: tuple[tuple[str, str], ...] = ()
    exact_case: bool = False
    open_ended: bool = False
    section: str = ""
    by_key: bool = False
    numbers: tuple[tuple[int, str], ...] = ()
    positions_in: str = ""

    @property
    def are_numbers(self) -> bool:
        return bool(self.numbers or self.positions_in)

    def find(self, text: str) -> str | None:
        """The word that a text stands for."""
        return _words_by_text(self).get(text if self.exact_case else text.lower(), text if self.open_ended else None)

    def with_words(self, words: tuple[str, ...]) -> "Choices":
        """A word that is there already keeps its first spelling."""
        spellings: dict[str, str] = {}
        for word in (*self.words, *words):
            spellings.setdefault(word if self.exact_case else word.lower(), word)
        return self._replace(words=tuple(spellings.values()))


@lru_cache(maxsize=256)
def _words_by_text(choices: Choices) -> dict[str, str]:
    pairs = (*choices.aliases, *((word, word) for word in choices.words))
    return {text if choices.exact_case else text.lower(): word for text, word in reversed(pairs)}


class _KeyFields(NamedTuple):
    name: str
    home: Home
    type: ValueType = ValueType.TEXT
    of: str = ""  # The kind that it refers to, or the name of its enum.
    limit: int | None = None  # Bytes that the engine keeps.
    default: str = ""  # INI text; `?` when unknown; `=id` or `=OtherKey` when derived.
    unit: str = ""
    range: tuple[float, float] | None = None
    group: str = "Other keys"
    flags: frozenset[str] = frozenset()
    when: str = ""  # The condition under which it has any effect.
    help: str = ""
    choices: Choices = Choices()  # Its enum's words. For Verses the armours, and for a prerequisite the groups.
    added_by: str = ""  # The label of the extension that it needs. It is empty for a key of the base game.
    family: str = ""  # The pattern that a numbered key comes from, such as `Weapon{1..WeaponCount}`.
    number: int | None = None  # The first number in the name of such a key.


class Key(_KeyFields):
    """It is a subclass because a plain named tuple cannot cache its properties, which every read of a value uses."""

    def __hash__(self) -> int:
        return hash(self.name)

    @cached_property
    def targets(self) -> tuple[Kind, ...]:
        """The kinds of object that its value can name."""
        return _IMPLIED_TARGETS.get(self.type) or _TARGETS.get(self.of, ())

    @cached_property
    def names_types(self) -> bool:
        """Whether its `targets` are types of rules or art, whose mentions the type index keeps."""
        return bool(self.targets) and not self.targets[0].has_own_ini

    @cached_property
    def resets(self) -> bool:
        """Whether it goes back to its default when a later layer has the section without it."""
        return "resets" in self.flags

    @cached_property
    def truncates(self) -> bool:
        """Whether it loses its fraction when a later layer has the section without it."""
        return "truncates" in self.flags

    @cached_property
    def is_known(self) -> bool:
        return "unknown" not in self.flags


@lru_cache(maxsize=1024)
def unknown_key(name: str, home: Home) -> Key:
    """A key that the catalogue lacks: plain text."""
    return Key(name, home, flags=frozenset({"unknown"}))
