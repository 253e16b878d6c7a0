"""Which side a house is on."""

from collections.abc import Iterable

from editor.mod.model import GameObject, Mod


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
