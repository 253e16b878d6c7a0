"""What each type needs before it can be bought, and what it brings with it. None of this depends on the house."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cached_property
from typing import NamedTuple

from editor.mod.records import ObjectId
from editor.schema.kinds import Kind
from editor.tech.reading import EXCLUSIVE_FLAGS, GIVING_KEYS, MOST_LISTS, SUPERWEAPON_KEYS, TechData

FACTORIES = {
    Kind.VEHICLE: "UnitType",
    Kind.INFANTRY: "InfantryType",
    Kind.AIRCRAFT: "AircraftType",
    Kind.BUILDING: "BuildingType",
}


class Need(NamedTuple):
    """Owning any one of the members meets it, so nothing meets a need that has none."""

    members: tuple[ObjectId, ...]
    key: str  # The key that asks for it.
    entry: str = ""  # The building or the group, as that key names it.

    def is_met(self, owned: Collection[ObjectId]) -> bool:
        return any(map(owned.__contains__, self.members))


Route = tuple[Need, ...]  # Every one of them must be met.


class Needs:
    def __init__(self, data: TechData) -> None:
        self.data = data
        self.types = data.types
        self._factories: dict[object, Need] = {}
        self._entries: dict[tuple[str, str], Need] = {}
        self._routes: dict[tuple[ObjectId, bool], list[Route]] = {}

    def owners(self, one: ObjectId) -> tuple[str, ...]:
        values = self.types[one]
        return self.data.houses if values.get("DoubleOwned") else values.get("Owner", ())

    def factories(self, one: ObjectId) -> list[ObjectId]:
        """The buildings that suit a type, whoever owns them."""
        values = self.types[one]
        minds_naval = one.kind is Kind.VEHICLE or not self.data.settings.only_vehicles_are_naval
        naval, built_at = one.kind is Kind.VEHICLE and bool(values.get("Naval")), values.get("BuiltAt")
        return [
            factory
            for factory in self.factories_by_word[FACTORIES[one.kind]]
            if (not minds_naval or bool(self.types[factory].get("Naval")) == naval)
            and (factory.name in built_at if built_at else not any(map(self.types[factory].get, EXCLUSIVE_FLAGS)))
        ]

    def factory(self, one: ObjectId) -> Need:
        """The suitable factories that share a house with its Owner. The player's own house plays no part."""
        values, owners = self.types[one], self.owners(one)
        alike = one.kind, owners, values.get("Naval"), values.get("BuiltAt")
        if alike not in self._factories:
            sharing = (each for each in self.factories(one) if not set(owners).isdisjoint(self.owners(each)))
            self._factories[alike] = Need(tuple(sharing), "Owner")
        return self._factories[alike]

    def list_keys(self, one: ObjectId) -> list[str]:
        """The keys of its lists of prerequisites. Any one whole list is enough."""
        values = self.types[one]
        first = "Prerequisite.List0" if "Prerequisite.List0" in values else "Prerequisite"
        count = min(values.get("Prerequisite.Lists", 0), MOST_LISTS)
        return [first, *(f"Prerequisite.List{number + 1}" for number in range(count))]

    def listed(self, one: ObjectId, key: str) -> Route:
        """The entries of one of its lists."""
        return tuple([self._entry(key, entry) for entry in self.types[one].get(key, ())])

    def clashing_upgrades(self, route: Route) -> list[str]:
        """The upgrades of a list, if they must sit in one building and cannot."""
        upgrades = [] if self.data.settings.upgrades_count_anywhere else self.upgrades_in(route)
        if len(upgrades) < 2:
            return []
        host, *others = {self.host(upgrade).members for upgrade in upgrades}
        fit = host and not others and self.types[host[0]]["Upgrades"] >= len(upgrades)
        return [] if fit else [upgrade.name for upgrade in upgrades]

    def upgrades_in(self, route: Route) -> list[ObjectId]:
        return list(dict.fromkeys(member for need in route for member in need.members if member in self.upgrades))

    def override(self, one: ObjectId) -> Need:
        needs = self.listed(one, "PrerequisiteOverride")
        members = [member for need in needs for member in need.members]
        if not self.data.settings.groups_can_override:
            named = {need.entry for need in needs}
            members = [member for member in members if member.name in named and member not in self.upgrades]
        return Need(tuple(members), "PrerequisiteOverride")

    def negatives(self, one: ObjectId) -> list[ObjectId]:
        return [member for need in self.listed(one, "Prerequisite.Negative") for member in need.members]

    def host(self, upgrade: ObjectId) -> Need:
        """An upgrade can be bought without this, but is owned only with it."""
        name = self.types[upgrade]["PowersUpBuilding"]
        host = ObjectId(Kind.BUILDING, name)
        has_room = self.types.get(host, {}).get("Upgrades", 0) >= 1
        return Need((host,) if has_room else (), "PowersUpBuilding", name)

    def routes(self, one: ObjectId, *, only_by_override: bool) -> list[Route]:
        """The ways to buy a type. Each starts with the factory."""
        if (one, only_by_override) not in self._routes:
            lists = [] if only_by_override else [self.listed(one, key) for key in self.list_keys(one)]
            lists = [each for each in lists if not self.clashing_upgrades(each)]
            if "PrerequisiteOverride" in self.types[one]:
                lists.append((self.override(one),))
            routes = [(self.factory(one), *each) for each in lists]
            if unwanted := self.negatives(one):  # They can be sold, so they only cannot be relied on.
                routes = [tuple(_without(need, unwanted) for need in route) for route in routes]
            self._routes[one, only_by_override] = routes
        return self._routes[one, only_by_override]

    @cached_property
    def upgrades(self) -> set[ObjectId]:
        return {one for one, values in self.types.items() if values.get("PowersUpBuilding")}

    @cached_property
    def gifts(self) -> dict[ObjectId, list[tuple[ObjectId, str]]]:
        """What owning a type gives for nothing and past every gate, each with the key that gives it."""
        giving = {*GIVING_KEYS, *SUPERWEAPON_KEYS}
        return {one: list(self._gifts(one)) for one, values in self.types.items() if not giving.isdisjoint(values)}

    @cached_property
    def givers(self) -> dict[ObjectId, list[Need]]:
        givers = defaultdict(list)
        for giver, gifts in self.gifts.items():
            for gift, key in gifts:
                givers[gift].append(Need((giver,), key))
        return dict(givers)

    @cached_property
    def factories_by_word(self) -> dict[str, list[ObjectId]]:
        """The buildings by their value of Factory. Each word of FACTORIES is there, even if no building has it."""
        found: dict[str, list[ObjectId]] = {word: [] for word in FACTORIES.values()}
        for one, values in self.types.items():
            if "Factory" in values:
                found.setdefault(values["Factory"], []).append(one)
        return found

    def _gifts(self, one: ObjectId) -> Iterator[tuple[ObjectId, str]]:
        values = self.types[one]
        is_building = one.kind is Kind.BUILDING
        for key in ("UndeploysInto", "FreeUnit") if is_building else ("DeploysInto",) * (one.kind is Kind.VEHICLE):
            if (gift := ObjectId(Kind.VEHICLE if is_building else Kind.BUILDING, values.get(key, ""))) in self.types:
                yield gift, key
        for key in filter(values.get, SUPERWEAPON_KEYS):
            for weapon in values[key] if isinstance(values[key], tuple) else (values[key],):
                yield from ((gift, key) for gift in self.data.deliveries.get(weapon, ()))

    def _entry(self, key: str, entry: str) -> Need:
        if (key, entry) not in self._entries:
            self._entries[key, entry] = Need(self._members(entry), key, entry)
        return self._entries[key, entry]

    def _members(self, entry: str) -> tuple[ObjectId, ...]:
        settings, group = self.data.settings, self.data.groups.get(entry)
        building = self._buildings.get(entry.lower())
        if group is None or (building and settings.building_hides_group):
            return (building,) if building else ()
        return tuple(one for one in group.members if settings.upgrades_count_anywhere or one not in self.upgrades)

    @cached_property
    def _buildings(self) -> dict[str, ObjectId]:
        return {one.name.lower(): one for one in self.types if one.kind is Kind.BUILDING}


def _without(need: Need, unwanted: Collection[ObjectId]) -> Need:
    return need._replace(members=tuple(member for member in need.members if member not in unwanted))
