"""What the type index knows of each type."""

from typing import NamedTuple

from editor.mod.turns import Moment
from editor.schema.kinds import Kind

NEVER = 99


class ObjectId(NamedTuple):
    kind: Kind
    name: str


class Record:
    """One type. It never changes, and the next index shares it unless an edit has made a difference to it."""

    __slots__ = ("first_layer", "id", "image", "listed", "made", "section", "stray")

    def __init__(
        self,
        object_id: ObjectId,
        made: Moment = (0, -1),
        first_layer: int = NEVER,
        stray: bool = False,
        listed: bool = False,
        image: str = "",
        section: str = "",
    ) -> None:
        self.id = object_id
        self.first_layer = first_layer  # The first of the layers that it reads.
        self.made = made  # The moment from which a look-up finds it.
        self.listed = listed
        self.stray = stray  # Not a type at all: a section that nothing lists or names.
        self.image = image
        self.section = section or object_id.name


Records = dict[Kind, dict[str, Record]]


def differing_records(one: Records, other: Records) -> list[Record]:
    """The records that only one of the two has. A type that has changed is there twice."""
    changed = (kind for kind in Kind if one[kind] is not other[kind])
    return [record for kind in changed for record in {*one[kind].values()} ^ {*other[kind].values()}]
