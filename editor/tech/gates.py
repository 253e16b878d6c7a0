"""The tests that a type must pass to be on a house's sidebar, and the first that fails, in words."""

from collections.abc import Collection, Iterator
from enum import StrEnum
from typing import NamedTuple

from editor.mod.records import ObjectId
from editor.schema.kinds import Kind
from editor.tech.needs import FACTORIES, Need, Needs
from editor.tech.reading import EXCLUSIVE_FLAGS, STOLEN_TECH_FLAGS
from editor.units import HIGHEST_TECH_LEVEL
from editor.wording import listing

_DEFAULT_TECH_LEVEL = 255


class Gate(StrEnum):
    """In the order in which they are tried."""

    UNREGISTERED = "unregistered"
    TECH_LEVEL = "tech_level"
    STOLEN_TECH = "stolen_tech"
    REQUIRED_HOUSES = "required_houses"
    FORBIDDEN_HOUSES = "forbidden_houses"
    BUILD_LIMIT = "build_limit"
    NO_FACTORY = "no_factory"
    OWNER = "owner"
    PREREQUISITE = "prerequisite"
    NEGATIVE = "negative"


class Obstacle(NamedTuple):
    """A gate that fails. The sentence names no house, so that houses with the same obstacle can share it."""

    gate: Gate
    sentence: str
    object: ObjectId  # Whose key is at fault. It may be another object than the one that cannot be built.
    key: str | None
    missing: tuple[ObjectId, ...] = ()  # Owning any one of these would get past it.


def bans(needs: Needs, house: str, one: ObjectId, *, overridden: bool) -> Iterator[Obstacle]:
    """The gates before the factory, which no building opens but those of PrerequisiteOverride."""
    values, name = needs.types[one], one.name
    if not overridden:
        level = values.get("TechLevel", _DEFAULT_TECH_LEVEL)
        if "TechLevel" not in values:
            yield Obstacle(Gate.TECH_LEVEL, f"{name} has no TechLevel, and the default is 255.", one, "TechLevel")
        elif level == -1 or level > HIGHEST_TECH_LEVEL:
            fault = "which keeps it off the sidebar" if level == -1 else f"and a game goes up to {HIGHEST_TECH_LEVEL}"
            yield Obstacle(Gate.TECH_LEVEL, f"{name} has TechLevel={level}, {fault}.", one, "TechLevel")
    stolen = [] if overridden else [*filter(values.get, STOLEN_TECH_FLAGS)]
    if any(0 <= number <= 31 for number in values.get("Prerequisite.StolenTechs", ())):
        stolen.append("Prerequisite.StolenTechs")
    for key in stolen:
        yield Obstacle(Gate.STOLEN_TECH, f"{name} has {key}, so a spy must steal it first.", one, key)
    for key in ("RequiredHouses", "FactoryOwners")[overridden:]:
        if key in values and house not in values[key] and (values[key] or key == "RequiredHouses"):
            allowed = f"only {listing(values[key])}" if values[key] else "no house"
            yield Obstacle(Gate.REQUIRED_HOUSES, f"The {key} of {name} allows {allowed}.", one, key)
    for key in ("ForbiddenHouses", "FactoryOwners.Forbidden")[overridden:]:
        if house in values.get(key, ()):
            yield Obstacle(Gate.FORBIDDEN_HOUSES, f"The {key} of {name} shuts out {listing(values[key])}.", one, key)
    if values.get("BuildLimit") == 0:
        yield Obstacle(Gate.BUILD_LIMIT, f"{name} has BuildLimit=0.", one, "BuildLimit")


def is_foreign(needs: Needs, house: str, one: ObjectId) -> bool:
    """Whether it is a building that the house's yard refuses, whoever owns the yard's type."""
    data = needs.data
    is_picky = data.settings.yard_serves_one_house and not data.multi_mcv
    return is_picky and one.kind is Kind.BUILDING and house not in needs.owners(one)


def first_obstacle(needs: Needs, house: str, one: ObjectId, owned: Collection[ObjectId]) -> Obstacle | None:
    """What keeps a type off the sidebar of a house that owns these, and will sell what is in the way."""
    obstacle = next(_obstacles(needs, house, one, owned), None)
    unwanted = [each for each in needs.negatives(one) if each in owned]
    if obstacle is None and unwanted and any(_obstacles(needs, house, one, {*owned} - {*unwanted})):
        names = listing(each.name for each in unwanted)
        sentence = f"{one.name} needs {names}, which its Prerequisite.Negative forbids."
        return Obstacle(Gate.NEGATIVE, sentence, one, "Prerequisite.Negative")
    return obstacle


def _obstacles(needs: Needs, house: str, one: ObjectId, owned: Collection[ObjectId]) -> Iterator[Obstacle]:
    overridden = needs.override(one).is_met(owned)
    yield from bans(needs, house, one, overridden=overridden)
    factories = [factory for factory in needs.factories(one) if factory in owned]
    if not factories:
        yield _no_factory(needs, one, owned)
    elif is_foreign(needs, house, one) or not needs.factory(one).is_met(owned):
        yield _wrong_owner(needs, house, one, factories)
    elif not overridden:
        faults = [next(_list_faults(needs, one, key, owned), None) for key in needs.list_keys(one)]
        yield from filter(None, faults) if all(faults) else ()


def _no_factory(needs: Needs, one: ObjectId, owned: Collection[ObjectId]) -> Obstacle:
    word, values = FACTORIES[one.kind], needs.types[one]
    if not owned:
        sentence = "The house starts with nothing, as no BaseUnit has it in its Owner."
        return Obstacle(Gate.NO_FACTORY, sentence, ObjectId(Kind.SETTINGS, "General"), "BaseUnit")
    if suitable := needs.factory(one).members or tuple(needs.factories(one)):
        sentence = f"{one.name} is built at {_any_of(suitable)}, which the house cannot get."
        return Obstacle(Gate.NO_FACTORY, sentence, one, "BuiltAt" if values.get("BuiltAt") else "Owner", suitable)
    if values.get("BuiltAt"):
        return Obstacle(Gate.NO_FACTORY, f"Nothing in the BuiltAt of {one.name} can build it.", one, "BuiltAt")
    if factory := next(iter(needs.factories_by_word[word]), None):
        if key := next(filter(needs.types[factory].get, EXCLUSIVE_FLAGS), None):
            sentence = f"With {key}=yes, {factory.name} builds only what names it in BuiltAt."
            return Obstacle(Gate.NO_FACTORY, sentence, factory, key)
        return Obstacle(Gate.NO_FACTORY, f"No building with Factory={word} matches {one.name} in Naval.", one, "Naval")
    short = word.removesuffix("Type")
    if factory := next(iter(needs.factories_by_word.get(short, ())), None):
        sentence = f"{factory.name} has Factory={short}, which builds for the AI only. A player needs {word}."
        return Obstacle(Gate.NO_FACTORY, sentence, factory, "Factory")
    return Obstacle(Gate.NO_FACTORY, f"No building has Factory={word}.", one, None)


def _wrong_owner(needs: Needs, house: str, one: ObjectId, factories: list[ObjectId]) -> Obstacle:
    owners = listing(needs.owners(one))
    if not owners:
        sentence = f"{one.name} has no house in its Owner."
    elif is_foreign(needs, house, one):
        sentence = f"The Owner of {one.name} has only {owners}."
    else:
        sentence = f"The Owner of {one.name} is {owners}, so {_any_of(factories)} cannot build it."
    return Obstacle(Gate.OWNER, sentence, one, "Owner")


def _list_faults(needs: Needs, one: ObjectId, key: str, owned: Collection[ObjectId]) -> Iterator[Obstacle]:
    route = needs.listed(one, key)
    yield from (_unmet(needs, one, need) for need in route if not need.is_met(owned))
    if clashing := needs.clashing_upgrades(route):
        sentence = f"{one.name} needs the upgrades {listing(clashing)}, which cannot sit in one building together."
        yield Obstacle(Gate.PREREQUISITE, sentence, one, key)


def _unmet(needs: Needs, one: ObjectId, need: Need) -> Obstacle:
    group = needs.data.groups.get(need.entry)
    if group and not need.members:
        fault = "holds only upgrades, and they do not count in a group" if group.members else "is empty"
        sentence = f"{one.name} needs {need.entry}, a group that {fault}."
        return Obstacle(Gate.PREREQUISITE, sentence, group.section, group.key)
    wanted = f"{need.entry} ({_any_of(need.members)})" if group else need.entry
    sentence = f"{one.name} needs {wanted}, which the house cannot get."
    return Obstacle(Gate.PREREQUISITE, sentence, one, need.key, need.members)


def _any_of(members: Collection[ObjectId]) -> str:
    return listing(member.name for member in members).replace(" and ", " or ")
