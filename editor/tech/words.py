"""A way through the tech tree, in a modder's words."""

from itertools import islice

from editor.mod.model import Mod
from editor.mod.records import ObjectId
from editor.mod.strings import shown_title
from editor.tech.cheapest import AT_START, BOUGHT, Step, Way
from editor.tech.model import Tech
from editor.wording import counted, listing

_GIFTS = {AT_START: "at the start", "DeploysInto": "deployed", "UndeploysInto": "undeployed", "FreeUnit": "free"}


def title_of(mod: Mod, one: ObjectId) -> str:
    """Its name, or else its ID."""
    obj = mod.get(one)
    return (obj and shown_title(obj)) or one.name


def labelled(mod: Mod, one: ObjectId) -> str:
    """Such as `Titan (MMCH)`."""
    return one.name if (title := title_of(mod, one)) == one.name else f"{title} ({one.name})"


def how_got(step: Step) -> str:
    return counted(step.cost, "credit") if step.given_by == BOUGHT else _GIFTS.get(step.given_by, "delivered")


def way_sentence(mod: Mod, way: Way) -> str:
    """Such as `After Power Plant → Barracks, which cost 600 credits.`"""
    bought = [title_of(mod, step.object) for step in way.steps if step.given_by == BOUGHT]
    verb = "cost" if bought[1:] else "costs"
    return f"After {' → '.join(bought)}, which {verb} {counted(way.cost, 'credit')}." if bought else "From the start."


def gift_sentence(tech: Tech, one: ObjectId, house: str) -> str:
    """How a house gets something without building it. Empty if it does not."""
    tree = tech.trees.of(house)
    if one == tree.base_unit:
        return "The house starts with it."
    earlier = set(islice(tree.owned, tree.places.get(one, 0)))  # What it deploys into gives nothing by undeploying.
    givers = (giver for giver in tree.needs.givers.get(one, ()) if giver.is_met(earlier))
    return next((f"The house gets it through the {each.key} of {each.members[0].name}." for each in givers), "")


def remarks(tech: Tech, one: ObjectId, way: Way) -> list[str]:
    """What else a player must know to follow the way."""
    needs, said = tech.trees.needs, []
    if not needs.data.base_units:
        said.append(f"The rules name no BaseUnit, so the house is taken to start with {way.steps[0].object.name}.")
    if not way.is_cheapest:
        said.append("There are too many choices to try them all, so a cheaper way may exist.")
    elif way.has_equal:
        said.append("Another way costs the same.")
    upgrades = [each.name for each in way.buildings if each in needs.upgrades and each != one]
    if upgrades and not needs.data.settings.upgrades_count_anywhere:
        said.append(f"An upgrade ({listing(upgrades)}) counts only while it sits in the house's newest building.")
    if unwanted := [each.name for each in needs.negatives(one) if each in way.buildings]:
        said.append(f"Sell {listing(unwanted)} first, because of Prerequisite.Negative.")
    if one in needs.upgrades:
        said.append(f"It is an upgrade for {needs.host(one).entry}.")
    return said
