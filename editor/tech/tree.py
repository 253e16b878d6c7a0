"""Everything that a house can ever build in a skirmish, starting from its base unit."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property

from editor.mod.graphs import reachable
from editor.mod.records import ObjectId
from editor.schema.kinds import Kind
from editor.tech.gates import Gate, Obstacle, bans, first_obstacle, is_foreign
from editor.tech.needs import FACTORIES, Needs, Route

_LONGEST_EXPLANATION = 8


class HouseTree:
    """`captured` are types that the house is taken to have besides its base unit."""

    def __init__(self, needs: Needs, house: str, captured: Collection[ObjectId] = ()) -> None:
        self.needs, self.house = needs, house
        self.base_unit = self._base_unit()
        self.routes = {one: routes for one in needs.types if (routes := self._routes(one))}
        self.owned: dict[ObjectId, int] = dict.fromkeys(captured, 0)  # All that it can get, in order, with the tier.
        self.buildable: dict[ObjectId, int] = {}  # All that it can buy, with the tier at which it first can.
        self._grow()

    def obstacles(self, one: ObjectId) -> list[Obstacle]:
        """Why it cannot be built, then why what it lacks cannot be had, and so on. Empty if it can be built."""
        if one not in self.needs.types:
            sentence = f"{one.name} is in no list of buildings, vehicles, infantry or aircraft, so the game ignores it."
            return [Obstacle(Gate.UNREGISTERED, sentence, one, None)]
        found, seen = list[Obstacle](), [one]
        obstacle = first_obstacle(self.needs, self.house, one, self.owned)
        while obstacle and len(found) < _LONGEST_EXPLANATION:
            found.append(obstacle)
            if not obstacle.missing:
                break
            # Of a group, the member that is meant for this house says the most.
            lacking = max(obstacle.missing, key=self._nearness)
            if lacking in seen:
                circle = " → ".join(each.name for each in (*seen[seen.index(lacking) :], lacking))
                found[-1] = obstacle._replace(sentence=f"{obstacle.sentence} They wait for each other: {circle}.")
                break
            seen.append(lacking)
            obstacle = self._why_lacking(lacking)
        return found

    def sidebar(self, buildings: Iterable[ObjectId]) -> list[ObjectId]:
        """What the house is offered while it owns exactly these."""
        needs, owned = self.needs, set(buildings)
        owned -= {upgrade for upgrade in owned & needs.upgrades if not needs.host(upgrade).is_met(owned)}
        return [one for one in self.routes if self._can_buy(one, owned) and owned.isdisjoint(needs.negatives(one))]

    @cached_property
    def places(self) -> dict[ObjectId, int]:
        """The order in which it gets things. Each can be had from what comes before it."""
        return {one: place for place, one in enumerate(self.owned)}

    def _base_unit(self) -> ObjectId | None:
        """Rules that name no BaseUnit at all are for campaigns, or are a part of a mod. There a yard stands in."""
        needs, data = self.needs, self.needs.data
        if not data.base_units:
            yards = needs.factories_by_word[FACTORIES[Kind.BUILDING]]
            return next((yard for yard in yards if self.house in needs.owners(yard)), None)
        units = [ObjectId(Kind.VEHICLE, name) for name in (*data.swapped_in, *data.base_units)]
        own = [unit for unit in units if self.house in data.types.get(unit, {}).get("Owner", ())]
        fallback = units[len(data.swapped_in) :] if data.settings.falls_back_on_first_base_unit else []
        return next(filter(data.types.__contains__, own + fallback), None)

    def _routes(self, one: ObjectId) -> list[Route]:
        needs, values = self.needs, self.needs.types[one]
        can_override = "PrerequisiteOverride" in values
        if (not can_override and values.get("TechLevel", -1) == -1) or is_foreign(needs, self.house, one):
            return []
        is_banned = any(bans(needs, self.house, one, overridden=False))
        if is_banned and (not can_override or any(bans(needs, self.house, one, overridden=True))):
            return []
        return needs.routes(one, only_by_override=is_banned)

    def _can_buy(self, one: ObjectId, owned: Collection[ObjectId]) -> bool:
        return any(all(need.is_met(owned) for need in route) for route in self.routes[one])

    def _grow(self) -> None:
        """A type is tried again only when something arrives that it was last found to lack."""
        needs, owned = self.needs, self.owned
        waiting = defaultdict[ObjectId, list[ObjectId]](list)

        def is_open(one: ObjectId, route: Route) -> bool:
            for need in route:
                if owned.keys().isdisjoint(need.members):
                    for member in need.members:
                        waiting[member].append(one)
                    return False
            return True

        def new_gifts(giver: ObjectId) -> list[ObjectId]:
            return [gift for gift, _ in needs.gifts.get(giver, ()) if gift not in owned]

        tier, arrivals, to_try = 0, [self.base_unit] if self.base_unit else [], list(self.routes)
        while arrivals:
            for one in list(reachable(arrivals, new_gifts)):
                owned[one] = tier
                to_try += waiting.pop(one, ())
            tier, arrivals = tier + 1, []
            for one in dict.fromkeys(to_try):
                if one in self.buildable or any(is_open(one, route) for route in self.routes[one]):
                    self.buildable.setdefault(one, tier)
                    if one not in owned and (one not in needs.upgrades or is_open(one, (needs.host(one),))):
                        arrivals.append(one)
            to_try = []

    def _nearness(self, one: ObjectId) -> tuple[bool, bool, int]:
        unmet = (sum(not need.is_met(self.owned) for need in route) for route in self.routes.get(one, ()))
        return self.house in self.needs.owners(one), one in self.routes, -min(unmet, default=0)

    def _why_lacking(self, one: ObjectId) -> Obstacle:
        obstacle = first_obstacle(self.needs, self.house, one, self.owned)
        if obstacle is None:
            host = self.needs.host(one)
            fault = "the house cannot get" if host.members else "has no room for one"
            sentence = f"{one.name} is an upgrade for {host.entry}, which {fault}."
            return Obstacle(Gate.PREREQUISITE, sentence, one, host.key, host.members)
        if obstacle.gate is Gate.TECH_LEVEL and one in self.needs.givers:
            (giver, *_), key, _ = self.needs.givers[one][0]
            sentence = f"{one.name} comes from the {key} of {giver.name}, which the house cannot get."
            return Obstacle(Gate.PREREQUISITE, sentence, giver, key)
        return obstacle
