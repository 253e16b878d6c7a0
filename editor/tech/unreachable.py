"""The types that are meant to be built, and that no house can ever get."""

from editor.mod.model import Mod
from editor.mod.records import ObjectId
from editor.schema.kinds import Kind
from editor.tech.gates import Gate, Obstacle, bans
from editor.tech.model import tech_of
from editor.tech.needs import Needs
from editor.tech.tree import HouseTree
from editor.units import HIGHEST_TECH_LEVEL

Unreachable = dict[ObjectId, tuple[str, list[Obstacle]]]  # Each with a house that it is meant for, and what stops that.


def unreachable_types(mod: Mod) -> Unreachable:
    tech = tech_of(mod)
    houses = tuple(tech.houses)
    if houses not in tech.trees.unreachable:
        tech.trees.unreachable[houses] = _find(tech.trees.needs, [tech.trees.of(house) for house in houses])
    return tech.trees.unreachable[houses]


def _find(needs: Needs, trees: list[HouseTree]) -> Unreachable:
    # A house that starts with no factory gets its base in some way that the rules do not tell, such as from a map.
    trees = [tree for tree in trees if any(needs.types[one].get("Factory") for one in tree.owned)]
    reached = {one for tree in trees for one in (*tree.owned, *tree.buildable)}
    left = [one for one in needs.types if one not in reached]
    meant = {one: houses for one in left if (houses := [tree.house for tree in trees if _is_meant(needs, tree, one)])}
    if not meant:
        return {}
    # A building that is kept off every sidebar can be captured, so what waits for it does so on purpose.
    captured = [one for one in left if one.kind is Kind.BUILDING and one not in meant]
    lucky = {tree.house: HouseTree(needs, tree.house, captured) for tree in trees}
    found = {}
    for one, houses in meant.items():
        if not any(one in tree.buildable or one in tree.owned for tree in lucky.values()):
            obstacles = lucky[houses[0]].obstacles(one)
            if obstacles[0].gate in (Gate.NO_FACTORY, Gate.OWNER, Gate.PREREQUISITE, Gate.NEGATIVE):
                found[one] = houses[0], obstacles
    return found


def _is_meant(needs: Needs, tree: HouseTree, one: ObjectId) -> bool:
    """A deployed form copies its vehicle's keys, which says nothing of whether it is meant for the sidebar."""
    values = needs.types[one]
    return (
        0 <= values.get("TechLevel", -1) <= HIGHEST_TECH_LEVEL
        and tree.house in needs.owners(one)
        and not values.get("UndeploysInto")
        and not any(bans(needs, tree.house, one, overridden=False))
    )
