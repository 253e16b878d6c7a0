"""What each side has, and what can be built at all. It takes every house's tech tree, so it is found in a thread."""

from typing import NamedTuple

from editor.cancellation import Checkpoint
from editor.mod.model import Mod
from editor.mod.records import ObjectId
from editor.mod.sides import side_title, sides_by_house
from editor.schema.kinds import TECHNOS, Kind
from editor.tech.model import tech_of


class Sides(NamedTuple):
    objects: dict[str, set[ObjectId]]  # By the side's name.
    buildable: set[ObjectId]


def sides_of(mod: Mod, checkpoint: Checkpoint) -> Sides:
    """A side has what its houses can get. Owner decides for the rest, since it often names houses that never can."""
    tech, sides = tech_of(mod), Sides({}, set())
    side_of = sides_by_house(mod, mod.objects(Kind.HOUSE))
    for house in tech.houses:
        checkpoint()
        tree = tech.trees.of(house)
        sides.buildable.update(tree.buildable)
        sides.objects.setdefault(side_of[house], set()).update(tree.owned, tree.buildable)
    taken = set[ObjectId]().union(*sides.objects.values())
    for obj in (obj for kind in TECHNOS for obj in mod.objects(kind) if obj.id not in taken):
        checkpoint()
        for house in side_of.keys() & obj["Owner"]:
            sides.objects.setdefault(side_of[house], set()).add(obj.id)
    in_order: dict[str, set[ObjectId]] = {}
    for side in dict.fromkeys(side for side in side_of.values() if side in sides.objects):
        title = side_title(mod, side)
        in_order[title if title and title not in in_order else f"[{side}]"] = sides.objects[side]
    return sides._replace(objects=in_order)
