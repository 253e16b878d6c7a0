"""A key as the catalogue declares it. Its widget, checks, references and table column follow from this."""

from enum import StrEnum
from typing import NamedTuple

from editor.schema.kinds import TECHNOS, Kind


class Home(StrEnum):
    """The section that a key is read from."""

    RULES = "rules"  # The object's own, in rules.
    ART = "art"  # The object's own, in art.
    IMAGE = "image"  # The art section that the object's Image names.


class ValueType(StrEnum):
    BOOL = "bool"
    INT = "int"
    FLOAT = "float"
    DISTANCE = "distance"
    SPEED = "speed"
    RATE = "rate"
    ANGLE = "angle"
    TEXT = "text"
    ENUM = "enum"
    ENUMS = "enums"
    POINT2 = "point2"
    POINT3 = "point3"
    VECTOR = "vector"
    COLOUR = "colour"
    COLOURS = "colours"
    VERSES = "verses"
    INTS = "ints"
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
DECIMALS = frozenset({ValueType.FLOAT, ValueType.DISTANCE})
NUMBERS = DECIMALS | {ValueType.INT, ValueType.SPEED, ValueType.RATE, ValueType.ANGLE}
CREATING = frozenset({ValueType.REF, ValueType.REFS})
NAME_LISTS = frozenset(
    {ValueType.REFS, ValueType.LOOKUPS, ValueType.OWNERS, ValueType.PREREQUISITES, ValueType.SOUNDS, ValueType.ENUMS}
)

_TARGETS = {kind.value: (kind,) for kind in Kind} | {"techno": TECHNOS}
_IMPLIED_TARGETS = {ValueType.OWNERS: (Kind.HOUSE,), ValueType.PREREQUISITES: (Kind.BUILDING,)}


class Key(NamedTuple):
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

    @property
    def targets(self) -> tuple[Kind, ...]:
        """The kinds of object that its value can name."""
        return _IMPLIED_TARGETS.get(self.type) or _TARGETS.get(self.of, ())

    @property
    def resets(self) -> bool:
        """Does it go back to its default when a later layer has the section without it?"""
        return "resets" in self.flags

    @property
    def is_known(self) -> bool:
        return "unknown" not in self.flags


def unknown_key(name: str, home: Home) -> Key:
    """A key that the catalogue lacks: plain text."""
    return Key(name, home, flags=frozenset({"unknown"}))
