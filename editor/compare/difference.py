"""The results of a comparison."""

from enum import StrEnum
from typing import NamedTuple

from editor.mod.records import ObjectId
from editor.schema.formatting import spell_value
from editor.schema.keys import Key
from editor.schema.values import Value


class Status(StrEnum):
    ADDED = "added"
    REMOVED = "removed"
    CHANGED = "changed"


class Side(NamedTuple):
    """A value in one of the two mods."""

    value: Value  # As the game stores it.
    text: str | None  # None where it is not written.


ABSENT = Side(None, None)


class ValueChange(NamedTuple):
    reader: ObjectId  # The object through which an edit reaches this key.
    key: Key  # In a list, it is named after the type, and the value is the type's number.
    old: Side
    new: Side
    note: str = ""

    def words(self, side: Side) -> str:
        if side.text is not None:
            return side.text
        default = "" if side.value is None else spell_value(self.key, side.value)
        return f"{default} (default)" if default else "(not set)"


class Difference(NamedTuple):
    """One section that was added, removed or changed."""

    object: ObjectId  # For a unit's art section, the first unit that uses it.
    section: str
    in_art: bool
    title: str
    status: Status
    values: tuple[ValueChange, ...]
    old_section: str = ""  # Its ID in the old mod, if it was renamed.

    @property
    def is_borrowed_art(self) -> bool:
        """Is this the art section that the object's Image names, rather than the object's own section?"""
        return self.in_art and not self.object.kind.in_art

    @property
    def caption(self) -> str:
        name = f"{self.section} art" if self.is_borrowed_art else self.section
        return f"{self.title} ({name})" if self.title and self.title != name else name
