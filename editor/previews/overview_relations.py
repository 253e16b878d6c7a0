"""How an object stands to the rest of the mod: its fights, its unlocking and its users. This is the slow part."""

from collections import defaultdict
from collections.abc import Iterator
from weakref import WeakKeyDictionary

from editor.cancellation import Checkpoint
from editor.mod.model import GameObject, Mod
from editor.mod.records import ObjectId
from editor.parameters.fighter import fighter_of, opponents
from editor.previews.overview import Fact, Link, link_to, listed
from editor.schema.kinds import TECHNOS, Kind
from editor.simulation.combat.credits import INSTEAD, standing
from editor.simulation.combat.duel import Arena
from editor.simulation.combat.fighter import Fighter
from editor.tech.cheapest import BOUGHT
from editor.tech.gates import Gate
from editor.tech.model import tech_of
from editor.tech.words import gift_sentence, title_of
from editor.wording import listing

MOST_GROUPS = 4

Relations = dict[str, list[Fact]]
"""Lines by their heading."""

_fighters = WeakKeyDictionary[Mod, dict[ObjectId, Fighter]]()


def relations_of(obj: GameObject, checkpoint: Checkpoint) -> Relations:
    if obj.kind in TECHNOS:
        found = {
            "For equal credits, by estimate": _fights(obj, checkpoint),
            "How it is unlocked": _unlocking(obj, checkpoint),
        }
    elif obj.kind is Kind.HOUSE and obj.name in tech_of(obj.mod).houses:
        found = {"It can build": _arsenal(obj, checkpoint)}
    else:
        found = {"Used by": _users(obj)}
    return {heading: facts for heading, lines in found.items() if (facts := list(lines))}


def _fights(unit: GameObject, checkpoint: Checkpoint) -> Iterator[Fact]:
    fighter, known, links = fighter_of(unit), _fighters.setdefault(unit.mod, {}), {}
    if not any(fighter.guns):
        return
    for other in opponents(unit.mod):
        checkpoint()
        links[other.name] = link_to(other)
        if other.id not in known:
            known[other.id] = fighter_of(other)
    beats, loses_to, unknown = standing(fighter, known.values(), checkpoint)
    for label, rivals in (("Beats", beats), ("Loses to", loses_to)):
        if rivals:
            yield Fact(label, listed([links[rival.fighter.name] for rival in rivals]))
    if unknown and isinstance(reason := Arena().attacks(fighter, fighter), str):
        yield Fact("No estimate", (f"{reason} {INSTEAD}",))
    elif unknown:
        yield Fact("No estimate", listed([links[other.name] for other in unknown]))


def _unlocking(unit: GameObject, checkpoint: Checkpoint) -> Iterator[Fact]:
    """Houses with the same way share a line. With no way, the reason is that of an owner who comes closest."""
    mod, tech = unit.mod, tech_of(unit.mod)
    ways, reasons = defaultdict[tuple[str | Link, ...], list[str]](list), []
    for house in tech.houses:
        checkpoint()
        way, obstacles = tech.verdict(unit.id, house)
        if way:
            steps = [Link(title_of(mod, step.object), step.object) for step in way.steps if step.given_by == BOUGHT]
            ways[tuple(part for step in steps for part in (" → ", step))[1:] or ("No building is needed",)].append(
                house
            )
        elif gift := gift_sentence(tech, unit.id, house):
            ways[gift.removesuffix("."),].append(house)
        else:
            closeness = house in unit.names("Owner"), list(Gate).index(obstacles[0].gate)
            reasons.append((closeness, " ".join(each.sentence for each in obstacles)))
    for parts, houses in list(ways.items())[:MOST_GROUPS]:
        if len(houses) <= 2:
            yield Fact(", ".join(houses), parts)
        else:
            yield Fact(f"{len(houses)} houses", (*parts, f", for {listing(houses)}"))
    if len(ways) > MOST_GROUPS:
        yield Fact("Others", ("The Build tab has every house.",))
    if reasons and not ways:
        yield Fact("Never", (max(reasons, key=lambda reason: reason[0])[1],))


def _arsenal(house: GameObject, checkpoint: Checkpoint) -> Iterator[Fact]:
    """What the fewest other houses can build comes first."""
    tech, trees = tech_of(house.mod), {}
    for name in tech.houses:
        checkpoint()
        trees[name] = tech.trees.of(name).buildable
    for kind in TECHNOS:
        built = [obj for obj in house.mod.objects(kind) if obj.id in trees[house.name]]
        built.sort(key=lambda obj: sum(obj.id in buildable for buildable in trees.values()))
        if built:
            yield Fact(kind.plural, listed([link_to(obj) for obj in built]))


def _users(obj: GameObject) -> Iterator[Fact]:
    users = {user.id: user for user, _ in obj.mod.users(obj)}.values()
    for kind in Kind:
        if links := [link_to(user) for user in users if user.kind is kind]:
            yield Fact(kind.plural, listed(links))
