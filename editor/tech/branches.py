"""A house's tree as it is drawn: each building that leads to something, with what it is the last step to."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from editor.mod.graphs import reachable
from editor.mod.records import ObjectId
from editor.schema.kinds import Kind
from editor.tech.needs import Route
from editor.tech.tree import HouseTree

KIND_ORDER = (Kind.BUILDING, Kind.INFANTRY, Kind.VEHICLE, Kind.AIRCRAFT)


class Branch(NamedTuple):
    head: ObjectId
    tier: int
    parents: tuple[ObjectId, ...]  # The heads that it needs, without those that another of them needs anyway.
    leaves: tuple[ObjectId, ...]


def branches(tree: HouseTree, is_wanted: Callable[[ObjectId], bool] = lambda one: True) -> list[Branch]:
    """The branches that hold or lead to a wanted type, each after its parents. Of several ways, the earliest counts."""
    places = tree.places
    first = {one: _first_needs(tree, one) for one in places}
    bought = {one: _earliest(tree, tree.routes[one]) for one in tree.buildable}
    needed = {need for needs in bought.values() for need in needs}
    # A base unit that only unpacks is shown where it can be bought, and not at the start.
    all_heads = {*reachable(needed, first.get)} - ({tree.base_unit} - needed)
    wanted = set(filter(is_wanted, {*bought, *all_heads}))
    starts = (need for one in wanted for need in ([one] if one in all_heads else bought[one]))
    heads = all_heads.intersection(reachable(starts, first.get))
    tiers: dict[ObjectId, int] = {}
    above: dict[ObjectId, set[ObjectId]] = {}
    for head in filter(heads.__contains__, places):
        needs = [need for need in first[head] if need in heads]
        tiers[head] = max((tiers[need] + 1 for need in needs), default=0)
        above[head] = {*needs}.union(*(above[need] for need in needs))
    leaves: dict[ObjectId, list[ObjectId]] = {head: [] for head in tiers}
    for one in sorted((bought.keys() & wanted) - heads, key=lambda one: _order(tree, one)):
        if needs := [need for need in bought[one] if need in heads]:
            leaves[max(needs, key=lambda need: (tiers[need], places[need]))].append(one)
    return [
        Branch(head, tier, _nearest([need for need in first[head] if need in heads], above), tuple(leaves[head]))
        for head, tier in tiers.items()
    ]


def _order(tree: HouseTree, one: ObjectId) -> tuple[int, int, str]:
    return KIND_ORDER.index(one.kind), tree.needs.types[one].get("TechLevel", 0), one.name


def _nearest(needs: list[ObjectId], above: dict[ObjectId, set[ObjectId]]) -> tuple[ObjectId, ...]:
    return tuple(need for need in needs if not any(need in above[other] for other in needs))


def _first_needs(tree: HouseTree, one: ObjectId) -> list[ObjectId]:
    """What the house owns that first lets it have this, bought or free."""
    if one == tree.base_unit:
        return []
    host = (tree.needs.host(one),) if one in tree.needs.upgrades else ()
    gifts: list[Route] = [(giver,) for giver in tree.needs.givers.get(one, ())]
    return _earliest(tree, [route + host for route in tree.routes.get(one, ())] + gifts)


def _earliest(tree: HouseTree, routes: Iterable[Route]) -> list[ObjectId]:
    places = tree.places
    choices = [
        [min(filter(places.__contains__, need.members), key=places.__getitem__) for need in route]
        for route in routes
        if all(need.is_met(places) for need in route)
    ]
    return list(dict.fromkeys(min(choices, key=lambda choice: max(map(places.__getitem__, choice)))))
