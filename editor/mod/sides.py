"""Which side a house is on."""

from collections.abc import Iterable

from editor.games.quirks import Quirk
from editor.mod.model import GameObject, Mod
from editor.mod.strings import shown_title
from editor.schema.kinds import Kind

_OLD_IDS = ("GDI", "Nod", "ThirdSide")


def listed_sides(mod: Mod) -> dict[str, list[str]]:
    """The sides under which [Sides] lists each house, by the house's name in lower case."""
    lines = {side: text for layer in mod.layers for side, text in layer.section("Sides").items()}
    found: dict[str, list[str]] = {}
    for side, text in lines.items():
        for house in text.lower().split(","):
            found.setdefault(house, []).append(side)
    return found


def sides_by_house(mod: Mod, houses: Iterable[GameObject]) -> dict[str, str]:
    """[Sides] wins over a house's own Side, which in the stock rules puts Nod with GDI."""
    listed = listed_sides(mod)
    return {house.name: listed.get(house.name.lower(), [house["Side"] or house.name])[0] for house in houses}


def side_title(mod: Mod, side: str) -> str:
    """What players call a side, or nothing if the mod does not say.

    Where its ID is a leftover, a lone house lends its name, and several lend the Suffix that they share.
    """
    if side not in _OLD_IDS or not mod.profile.has(Quirk.SIDES_KEEP_OLD_IDS):
        return side
    listed = (mod.object(Kind.HOUSE, house) for house, sides in listed_sides(mod).items() if sides[0] == side)
    houses = [house for house in listed if house]
    names = {house.text("Suffix") if houses[1:] else shown_title(house) or house.name for house in houses}
    return (names.pop() or "") if len(names) == 1 else ""
