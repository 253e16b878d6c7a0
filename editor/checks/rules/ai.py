"""The AI files and the open map: what their teams, scripts, triggers and placed objects refer to."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from editor.checks.context import Context
from editor.checks.finding import Check, Finding, Spot, header_in, shortened, spot_of
from editor.checks.problem import Severity
from editor.checks.suggestions import did_you_mean
from editor.games.ai import ai_settings
from editor.mod.ai_fields import AI_TRIGGERS, HOUSES, SCRIPTS, TASK_FORCES, TEAMS, Named, Numbered
from editor.mod.ai_texts import AiText, ai_layers, ai_texts, has_ai_file, used_by_ai
from editor.mod.layers import Layer
from editor.mod.model import GameObject, Mod
from editor.mod.records import ObjectId
from editor.schema.kinds import Kind
from editor.schema.values import NO_TYPE
from editor.wording import counted

UNKNOWN_TYPE = Check("ai-unknown-type", Severity.WARNING, "A team, a trigger or a placed object names no type.")
UNKNOWN_PART = Check("ai-unknown-part", Severity.WARNING, "A team, a task force or a script is not in its list.")
BARE_TEAM = Check("ai-bare-team", Severity.CRASH, "A team has no `TaskForce` or no `Script`.")
BEYOND_LIST = Check("ai-number-beyond-list", Severity.CRASH, "A script or a trigger has a number that no type has.")
NO_TRUCK = Check("ai-missing-truck", Severity.CRASH, "A script swaps TRUCKA and TRUCKB, and one is missing.")
SHORT_ROW = Check("short-aircraft-row", Severity.CRASH, "A line of a map's `[Aircraft]` has fewer than six fields.")
TEAM_SETTING = Check("ai-team-setting", Severity.CRASH, "`TeamDelays` or the like has fewer than three entries.")

_TEAM_PARTS = {"TaskForce": TASK_FORCES, "Script": SCRIPTS}
_TEAM_ITEMS = (1, 14)
_AIRCRAFT, _AIRCRAFT_ITEMS = "Aircraft", 6
_DIFFICULTIES = 3
_EFFECTS = (Kind.WEAPON, Kind.ANIM, Kind.VOXEL_ANIM, Kind.PARTICLE_SYSTEM)


class _Inputs(NamedTuple):
    """All that these checks read. They run again only when an edit changes it."""

    texts: tuple[AiText, ...]
    unknown: frozenset[Named | Numbered]
    missing_trucks: tuple[str, ...]


def check_ai(context: Context) -> Iterator[Finding]:
    texts, unknown, missing_trucks = context.fact(_inputs)
    layers = ai_layers(context.mod)
    listed = {
        name: {one.lower() for text in texts for one in text.lists[name]} for name in (TASK_FORCES, SCRIPTS, TEAMS)
    }
    for layer, text in zip(layers, texts, strict=True):
        for field in [field for field in text.fields if field in unknown] if context.is_whole else ():
            yield _unknown(context, layer, field, text.fields[field])
        if has_ai_file(context.mod):  # Otherwise a map may well mean a part of the game's own AI file.
            yield from _unlisted_parts(layer, text, listed)
        for line in text.swaps if len(missing_trucks) == 1 else ():
            message = f"This loads or unloads a truck, so the game crashes without the vehicle {missing_trucks[0]}."
            yield _at(NO_TRUCK, layer, line, message)
        for key, row in text.sections.get(_AIRCRAFT, {}).items():
            if (count := row.count(",") + 1) < _AIRCRAFT_ITEMS:
                message = f"This aircraft has {counted(count, 'field')}. With fewer than six the game crashes."
                yield _at(SHORT_ROW, layer, (_AIRCRAFT, key), message)
    yield from _bare_teams(layers, texts, sees_every_team=has_ai_file(context.mod))


def check_team_settings(context: Context, settings: GameObject) -> Iterator[Finding]:
    for key in ai_settings(context.mod.profile).team_settings if settings.name == "General" else ():
        count = len(settings[key] or ())
        if count < _DIFFICULTIES and (count or (context.is_whole and context.fact(_has_ai_triggers))):
            fault = f"has only {counted(count, 'value')}" if count else "is unset"
            message = f"{key} {fault}. It needs one for each of the three difficulties, or the game may crash."
            yield TEAM_SETTING.on(settings, key, message)


def in_play(mod: Mod) -> frozenset[ObjectId]:
    """The types that the AI files and the open map refer to, and all that their weapons and effects lead to."""
    used = used_by_ai(mod)
    effects = (one for one in used if one.kind in _EFFECTS)
    return used.union(*map(mod.references.walk, effects))


def _has_ai_triggers(mod: Mod) -> bool:
    return any(AI_TRIGGERS in text.sections for text in ai_texts(mod))


def _inputs(mod: Mod) -> _Inputs:
    texts, index = ai_texts(mod), mod.type_index
    if not texts:
        return _Inputs((), frozenset(), ())
    houses = {name.lower() for text in texts for name in text.lists[HOUSES]}
    houses.update(house.title.lower() for house in mod.objects(Kind.HOUSE))

    def is_unknown(field: Named | Numbered) -> bool:
        if isinstance(field, Numbered):  # Which houses and sides there are is settled only as a game starts.
            return field.kind not in (Kind.HOUSE, Kind.SIDE) and field.number >= len(index.records[field.kind])
        is_house = Kind.HOUSE in field.kinds and field.name.lower() in houses
        return bool(field.if_unknown) and not is_house and not index.find(field.kinds, field.name)

    trucks = ai_settings(mod.profile).swapped_vehicles
    return _Inputs(
        texts,
        frozenset(field for text in texts for field in text.fields if is_unknown(field)),
        tuple(name for name in trucks if not index.find((Kind.VEHICLE,), name)),
    )


def _at(check: Check, layer: Layer, line: tuple[str, str], message: str, severity: Severity | None = None) -> Finding:
    return check.in_text(spot_of(layer.source(*line)), message, None, severity, line[1])


def _unknown(context: Context, layer: Layer, field: Named | Numbered, lines: Sequence[tuple[str, str]]) -> Finding:
    """A map can place one missing type hundreds of times, so there is one finding for all of its lines."""
    more = f" The same goes for {counted(len(lines) - 1, 'more line')} of this file." if lines[1:] else ""
    if isinstance(field, Numbered):
        result = "crashes" if field.crashes else "finds none"
        message = f"No {field.kind.label} has the number {field.number}, so the game {result}.{more}"
        return _at(BEYOND_LIST, layer, lines[0], message, None if field.crashes else Severity.WARNING)
    several = "unit or building" if Kind.BUILDING in field.kinds else "unit"
    what = several if field.kinds[1:] else field.kinds[0].label
    meant = next(filter(None, (context.types(kind).nearest(field.name) for kind in field.kinds)), None)
    message = f"There is no {what} {shortened(field.name)}, so the game {field.if_unknown}.{more}"
    return _at(UNKNOWN_TYPE, layer, lines[0], message + did_you_mean(meant))


def _unlisted_parts(layer: Layer, text: AiText, listed: Mapping[str, set[str]]) -> Iterator[Finding]:
    for team in text.lists[TEAMS]:
        for key, registry in _TEAM_PARTS.items():
            name = text.sections.get(team, {}).get(key, "none")
            if name.lower() not in listed[registry] and name.lower() not in NO_TYPE:
                message = f"{shortened(name)} is not in [{registry}], so the game gives the team an empty one."
                yield _at(UNKNOWN_PART, layer, (team, key), message)
    for key, row in text.sections.get(AI_TRIGGERS, {}).items():
        for name in _teams_of(row):
            if name.lower() not in listed[TEAMS]:
                message = f"{shortened(name)} is not in [{TEAMS}], so this trigger cannot raise it."
                yield _at(UNKNOWN_PART, layer, (AI_TRIGGERS, key), message)


def _teams_of(trigger: str) -> list[str]:
    items = trigger.split(",")
    return [name for item in _TEAM_ITEMS if item < len(items) and (name := items[item].strip()).lower() not in NO_TYPE]


def _bare_teams(layers: Sequence[Layer], texts: Sequence[AiText], *, sees_every_team: bool) -> Iterator[Finding]:
    """A later file that lists a team again changes only the keys that it has."""
    teams: dict[str, list[tuple[Layer, str, Mapping[str, str]]]] = {}
    for layer, text in zip(layers, texts, strict=True):
        for name in text.lists[TEAMS]:
            teams.setdefault(name.lower(), []).append((layer, name, text.sections.get(name, {})))
    for readings in teams.values():
        for key in _TEAM_PARTS:
            setting = [reading for reading in readings if key in reading[2]]
            layer, name, section = (setting or readings)[-1]
            # The game's own AI file may have the rest of one of its teams, whose IDs end alike.
            if section.get(key, "none").lower() not in NO_TYPE or (not sees_every_team and name.endswith("-G")):
                continue
            message = f"The team {shortened(section.get('Name', name))} has no {key}, so the game crashes on it."
            if setting:
                yield _at(BARE_TEAM, layer, (name, key), message)
            elif section:
                yield BARE_TEAM.in_text(header_in(layer, name) or Spot(layer.main.name), message, key=key)
            elif key == "TaskForce":
                message = f"The team {shortened(name)} has no section, so the game crashes if anything uses it."
                yield _at(BARE_TEAM, layer, (TEAMS, layer.key_of(TEAMS, name) or ""), message, Severity.WARNING)
