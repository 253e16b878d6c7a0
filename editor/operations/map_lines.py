"""Where the lines of a map name an object: what it places, and its teams and triggers."""

from collections.abc import Mapping

from editor.ini.sections import Line
from editor.schema.kinds import TECHNOS, Kind

Columns = Mapping[int, tuple[Kind, ...]]

_HOUSE, _BUILDING = (Kind.HOUSE,), (Kind.BUILDING,)
_SECTIONS: Mapping[str, Columns] = {
    "Units": {0: _HOUSE, 1: (Kind.VEHICLE,)},
    "Infantry": {0: _HOUSE, 1: (Kind.INFANTRY,)},
    "Aircraft": {0: _HOUSE, 1: (Kind.AIRCRAFT,)},
    "Structures": {0: _HOUSE} | dict.fromkeys((1, 12, 13, 14), _BUILDING),  # The last three are its upgrades.
    "Terrain": {0: (Kind.TERRAIN,)},
    "Smudge": {0: (Kind.SMUDGE,)},
    "Triggers": {0: _HOUSE},
    "AITriggerTypes": {2: _HOUSE, 5: TECHNOS},
}
_HOUSE_KEYS = ("House", "Player", "Allies")


def map_columns(section: str, line: Line) -> Columns:
    """The kinds that each comma-separated item can name. Empty for a line that is not one of a map's own."""
    if section in _SECTIONS:
        return _SECTIONS[section]
    numbers = [item.strip().isdigit() for item in line.value.split(",")]
    if line.key in _HOUSE_KEYS:
        return dict.fromkeys(range(len(numbers)), _HOUSE)
    if line.key.isdigit() and numbers == [True, False]:  # A task force has `count,type`.
        return {1: TECHNOS}
    if line.key.isdigit() and numbers == [False, True, True]:  # A house's base has `type,x,y`.
        return {0: _BUILDING}
    return {}
