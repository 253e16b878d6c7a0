"""Where one line of an AI file or a map refers to a type, by its ID or by its number."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from editor.games.ai import AiSettings
from editor.schema.kinds import Kind

TASK_FORCES, SCRIPTS, TEAMS, AI_TRIGGERS = "TaskForces", "ScriptTypes", "TeamTypes", "AITriggerTypes"
EVENTS, ACTIONS, TRIGGERS, HOUSES = "Events", "Actions", "Triggers", "Houses"
PLACED = {"Units": Kind.VEHICLE, "Infantry": Kind.INFANTRY, "Aircraft": Kind.AIRCRAFT, "Structures": Kind.BUILDING}
SCENERY = {"Terrain": Kind.TERRAIN, "Smudge": Kind.SMUDGE}
ROW_SECTIONS = (AI_TRIGGERS, EVENTS, ACTIONS, TRIGGERS, *PLACED, *SCENERY)  # Each line of these stands for itself.
HOUSE_KEYS = ("House", "Player", "Allies", "Country")
ACTS_LIKE = "ActsLike"

_HOUSE, _BUILDING = (Kind.HOUSE,), (Kind.BUILDING,)
_MEMBERS = (Kind.INFANTRY, Kind.VEHICLE, Kind.AIRCRAFT)  # In the order in which the game tries them.
_TECHNOS = (*_MEMBERS, Kind.BUILDING)
_UPGRADES = (12, 13, 14)
_SIDE_ITEM, _DIFFICULTY_ITEMS = 12, (15, 16, 17)
_ACTION_ITEMS = 8
_EVENT_FORM_WITH_ID = 2
_MODE_UNIT = 65536
_SCRIPT_LINES = 50
_NO_NAME = re.compile(r"<?none>?|<all>|spawn[1-8]|<player @ [a-h]>|-\d+|", re.IGNORECASE)
_INTEGER = re.compile(r"\s*-?[0-9]{1,10}\s*")


class Named(NamedTuple):
    """An item of a value that is an ID. It means the type of the first of `kinds` that has one."""

    item: int
    kinds: tuple[Kind, ...]
    name: str
    if_unknown: str  # What the game then does. Empty if that is not known, or if the item is not read.


class Numbered(NamedTuple):
    """An item of a value that is a type's place among those of its kind."""

    item: int
    kind: Kind
    number: int
    added: int = 0  # The item is the number plus this.
    off: tuple[tuple[int, int], ...] = ()  # The items and their values with which the line does without a type.
    crashes: bool = False  # On a number beyond the list.


Field = Named | Numbered


def fields_of(game: AiSettings, section: str, key: str, value: str) -> list[Field]:
    """A script, a task force or a base is told by the shape of its line, so one that no list has counts too."""
    return [
        field
        for field in _fields(game, section, key, value.split(","))
        if (not _NO_NAME.fullmatch(field.name) if isinstance(field, Named) else _is_type(game, field))
    ]


def integer(items: Sequence[str], item: int) -> int:
    """An item as a number, or -1 if it is none."""
    return int(items[item]) if item < len(items) and _INTEGER.fullmatch(items[item]) else -1


def _is_type(game: AiSettings, field: Numbered) -> bool:
    return field.number >= 0 and not (field.kind is Kind.HOUSE and field.number in game.start_positions)


def _named(items: list[str], item: int, kinds: tuple[Kind, ...], if_unknown: str = "") -> Named:
    return Named(item, kinds, items[item].strip() if item < len(items) else "", if_unknown)


def _fields(game: AiSettings, section: str, key: str, items: list[str]) -> Iterator[Field]:
    if section == AI_TRIGGERS:
        yield _named(items, 2, _HOUSE)
        yield _named(items, 5, _TECHNOS, "counts none of it" if integer(items, 4) in game.counting_conditions else "")
        off = tuple((item, 0) for item in (_SIDE_ITEM, *_DIFFICULTY_ITEMS) if item < len(items))
        yield Numbered(_SIDE_ITEM, Kind.SIDE, integer(items, _SIDE_ITEM) - 1, 1, off)
    elif section in PLACED:
        yield _named(items, 0, _HOUSE, "does not place what it owns")
        yield _named(items, 1, (PLACED[section],), "does not place it")
        for item in _UPGRADES if PLACED[section] is Kind.BUILDING else ():
            yield _named(items, item, _BUILDING, "leaves the upgrade out")
    elif section in SCENERY:
        yield _named(items, 0, (SCENERY[section],))
    elif section == TRIGGERS:
        yield _named(items, 0, _HOUSE, "deletes the trigger")
    elif section == HOUSES:
        yield _named(items, 0, _HOUSE)
    elif section == EVENTS:
        yield from _events(game, items)
    elif section == ACTIONS:
        yield from _actions(game, items)
    elif key in HOUSE_KEYS:
        if_unknown = "makes a house of it, for which no trigger action can raise the team" if key == "House" else ""
        yield from (_named(items, item, _HOUSE, if_unknown) for item in range(len(items)))
    elif key == ACTS_LIKE:
        yield Numbered(0, Kind.HOUSE, integer(items, 0))
    elif key.isdigit() and len(items) == 2 and _INTEGER.fullmatch(items[0]):
        if not _INTEGER.fullmatch(items[1]):
            yield _named(items, 1, _MEMBERS, "drops it from the task force")
        elif (kind := game.script_actions.get(action := int(items[0]))) and 0 <= integer([key], 0) < _SCRIPT_LINES:
            argument = int(items[1])
            number = argument % _MODE_UNIT if argument > 0 and action in game.packing_script_actions else argument
            yield Numbered(1, kind, number, argument - number, ((0, game.idle_script_action), (1, 0)))
    elif key.isdigit() and len(items) == 3 and min(integer(items, 1), integer(items, 2)) >= 0 > integer(items, 0):
        yield _named(items, 0, _BUILDING, "builds a base defence there instead")


def _events(game: AiSettings, items: list[str]) -> Iterator[Field]:
    start = 1
    for _ in range(min(integer(items, 0), len(items))):
        event, has_id = integer(items, start), integer(items, start + 1) == _EVENT_FORM_WITH_ID
        if has_id and event in game.naming_events:
            yield _named(items, start + 3, _TECHNOS, "finds none of it")
        elif kind := game.events.get(event):
            yield Numbered(start + 2, kind, integer(items, start + 2), off=((start, 0), (start + 2, 0)))
        start += 4 if has_id and game.naming_events else 3


def _actions(game: AiSettings, items: list[str]) -> Iterator[Field]:
    for start in range(1, len(items), _ACTION_ITEMS)[: max(integer(items, 0), 0)]:
        if (action := integer(items, start)) in game.naming_actions:
            yield _named(items, start + 2, _TECHNOS, "finds none of it")
        elif kind := game.actions.get(action):
            off = ((start, 0), (start + 2, 0))
            yield Numbered(start + 2, kind, integer(items, start + 2), 0, off, action in game.crashing_actions)
