"""The cheapest way to an object. Branches share buildings, so each group's cheapest member need not be on it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from editor.mod.records import ObjectId
from editor.schema.kinds import Kind
from editor.tech.needs import Need, Route
from editor.tech.tree import HouseTree

MOST_TRIES = 1500
BOUGHT, AT_START = "", "BaseUnit"


class Step(NamedTuple):
    object: ObjectId
    cost: int = 0  # Its written Cost, or 0 if it is not bought.
    given_by: str = BOUGHT  # The key through which it comes for nothing, such as DeploysInto.


class Way(NamedTuple):
    steps: tuple[Step, ...]  # In the order of building, from the base unit on. The object's own purchase is not one.
    is_cheapest: bool  # False if the search stopped short, so that a cheaper way may exist.
    has_equal: bool  # Other buildings would do at the same cost.

    @property
    def cost(self) -> int:
        return sum(step.cost for step in self.steps)

    @property
    def order(self) -> tuple[Step, ...]:
        """The steps to show, which start at the construction yard and not at the vehicle that unpacks into it."""
        return self.steps[self.steps[0].object.kind is not Kind.BUILDING :]

    @property
    def buildings(self) -> list[ObjectId]:
        return [step.object for step in self.steps if step.object.kind is Kind.BUILDING]


class _State(NamedTuple):
    cost: int
    to_do: tuple[Need | Step, ...]  # A step comes after the needs that it waits for.
    done: dict[ObjectId, Step]


def cheapest_way(tree: HouseTree, target: ObjectId, cost_of: Callable[[ObjectId], int]) -> Way:
    """Search backwards from a buildable type, depth first. Only what is done can meet a need, so no way has a cycle.

    The earliest tier is tried first, which finds some way without turning back, however soon the search must stop.
    """
    places, options = tree.places, dict[Need, list[tuple[Step, Route]]]()

    def latest(route: Route) -> int:
        return max((min(places.get(one, len(places)) for one in need.members) for need in route), default=-1)

    def usable(routes: list[Route]) -> list[Route]:
        """Needs that leave no choice come first, since what they bring often meets the others."""
        met = (route for route in routes if all(need.is_met(places) for need in route))
        return [tuple(sorted(route, key=lambda need: sum(one in places for one in need.members))) for route in met]

    def ways_to_get(one: ObjectId) -> Iterator[tuple[Step, Route]]:
        if one == tree.base_unit:
            yield Step(one, 0, AT_START), ()
            return
        for giver in tree.needs.givers.get(one, ()):
            yield from ((Step(one, 0, giver.key), route) for route in usable([(giver,)]))
        host = (tree.needs.host(one),) if one in tree.needs.upgrades else ()
        for route in usable([route + host for route in tree.routes.get(one, ())]):
            yield Step(one, max(0, cost_of(one))), route

    stack = [_State(0, route, {}) for route in sorted(usable(tree.routes[target]), key=latest, reverse=True)]
    best: list[_State] = []
    tries = 0
    while stack and (tries < MOST_TRIES or not best):
        cost, to_do, done = state = stack.pop()
        if best and cost > best[0].cost:
            continue
        tries, done = tries + 1, dict(done)
        for place, task in enumerate(to_do):
            if isinstance(task, Step):
                done[task.object] = task
            elif done.keys().isdisjoint(task.members):
                if task not in options:
                    found = [option for one in task.members if one in places for option in ways_to_get(one)]
                    options[task] = sorted(found, key=lambda option: (latest(option[1]), option[0].cost))[::-1]
                rest = to_do[place + 1 :]
                begun = {each.object for each in rest if isinstance(each, Step)}
                stack += [
                    _State(cost + step.cost, (*route, step, *rest), done)
                    for step, route in options[task]
                    if step.object not in begun
                ]
                break
        else:
            best = [*(best if best and best[0].cost == cost else ()), state._replace(done=done)]
    # What is free can be in a way without being needed, and then a smaller way at the same cost lacks it.
    fewest, *others = sorted(best, key=lambda each: (len(_buildings(each)), len(each.done)))
    has_equal = any(not _buildings(fewest) <= _buildings(other) for other in others)
    return Way(tuple(fewest.done.values()), all(each.cost > fewest.cost for each in stack), has_equal)


def _buildings(state: _State) -> set[ObjectId]:
    return {one for one in state.done if one.kind is Kind.BUILDING}
