"""Which checks run on what. A new family of checks is wired in here, and nowhere else.

The checks of an object may read its own sections, whatever it refers to, who refers to it, the global settings and
the `Context`. Any other object's values must come through `Context.fact`, and so must those of its owners and its
prerequisites. A check that looks for a type by other means than a reference must call `Context.depend_on`.
`stale_jobs` relies on this to tell which results an edit leaves alone.
"""

import re
from collections.abc import Callable, Iterator
from enum import Enum, auto
from functools import cache, lru_cache
from itertools import filterfalse
from typing import NamedTuple

from editor.artwork.files import DRAWN_KINDS
from editor.checks.context import Context, KeyChecks
from editor.checks.finding import Entry, Finding
from editor.checks.problem import Severity
from editor.checks.rules import (
    ai,
    animations,
    armament,
    artwork,
    blasts,
    building_art,
    buildings,
    client_files,
    debris,
    files,
    idle_keys,
    inheritance,
    keys,
    labels,
    layers,
    lines,
    lists,
    memberships,
    movement,
    particles,
    projectiles,
    railguns,
    references,
    repeats,
    settings,
    tables,
    units,
    unreachable,
    values,
    warheads,
    weapons,
)
from editor.games.leftovers import is_leftover
from editor.games.quirks import Quirk
from editor.mod.model import GameObject
from editor.mod.records import ObjectId
from editor.schema.homes import Home
from editor.schema.key_set import KeySet
from editor.schema.keys import Key, ValueType, unknown_key
from editor.schema.kinds import Kind

FAMILIES = {
    files: "Files and includes",
    lines: "Lines",
    repeats: "Repeats",
    inheritance: "Inheritance",
    client_files: "The CnCNet client's files",
    keys: "Keys",
    values: "Values",
    references: "References",
    lists: "Lists and sections",
    memberships: "What lists hold",
    tables: "Colours, crates and Tiberiums",
    layers: "Layers",
    idle_keys: "Idle keys",
    weapons: "Weapons",
    projectiles: "Projectiles",
    warheads: "Warheads",
    blasts: "Blasts",
    railguns: "Railguns",
    particles: "Particles",
    debris: "Animations and debris",
    animations: "How an animation plays",
    units: "Units and buildings",
    armament: "Units with their weapons",
    movement: "Movement and transport",
    buildings: "Buildings",
    unreachable: "The tech tree",
    building_art: "The art of buildings",
    settings: "Global settings",
    ai: "AI files and maps",
    artwork: "Pictures and models",
    labels: "String tables",
}
NOT_IN_USE = " Nothing uses it yet."
_IN_STOCK = "As in the stock game: "
_INFERRED = " This is inferred from the earlier game whose code it shares."

_BY_KIND: dict[Kind, tuple[Callable[[Context, GameObject], Iterator[Finding]], ...]] = {
    **dict.fromkeys((Kind.INFANTRY, Kind.BUILDING), (units.check_unit, armament.check_spawner)),
    Kind.VEHICLE: (units.check_unit, armament.check_spawner, armament.check_turret_keys),
    Kind.AIRCRAFT: (units.check_unit, armament.check_spawner, armament.check_aircraft),
    Kind.WEAPON: (weapons.check_weapon, railguns.check_railgun, particles.check_weapon),
    Kind.PROJECTILE: (projectiles.check_projectile,),
    Kind.WARHEAD: (warheads.check_warhead, blasts.check_modifiers),
    Kind.VOXEL_ANIM: (debris.check_debris,),
    Kind.ANIM: (debris.check_animation,),
    Kind.PARTICLE_SYSTEM: (particles.check_system,),
    Kind.PARTICLE: (particles.check_particle,),
    Kind.SETTINGS: (animations.check_deaths, settings.check_settings, ai.check_team_settings, tables.check_table),
    Kind.LIST: (lists.check_list, memberships.check_list, tables.check_table),
}
# These run only for an object that writes the key and whose engine reads it, so they cost the others nothing.
_BY_KEY: dict[Kind, KeyChecks] = {
    **dict.fromkeys((Kind.VEHICLE, Kind.INFANTRY, Kind.AIRCRAFT), armament.BY_KEY | movement.BY_KEY),
    Kind.BUILDING: armament.BY_KEY | buildings.BY_KEY | building_art.BY_KEY,
    Kind.PROJECTILE: {"SpawnDelay": movement.check_trailer},
    Kind.WARHEAD: blasts.BY_KEY,
    Kind.ANIM: animations.BY_KEY,
    Kind.HOUSE: {"Side": memberships.check_side},
}
# Crashes that are known only of Tiberian Sun. For a later game, their messages say that they are inferred.
_KNOWN_OF_ONE_GAME = frozenset(
    check.code
    for check in (
        *(weapons.ZERO_BURST, weapons.NO_SYSTEM, values.SHORT_VECTOR, *particles.CRASHES),
        *(particles.JAM, particles.CYCLE),
        *(debris.UPWARD, debris.TUMBLE, debris.NO_RUNNING, debris.NO_SPLASH, projectiles.NO_MODEL),
        *(units.NO_MAXIMUMS, units.NO_METAL, units.BAD_LOCOMOTOR),
        *(settings.SHAKE, settings.REPAIR_RATE, settings.REPAIR_BAY),
    )
)
_WITHOUT_FIXED_KEYS = (Kind.LIST, Kind.OTHER, Kind.ART)


class Text(NamedTuple):
    """The text of one section of one file. None is the lines above the first header."""

    file: str
    section: str | None


class Standalone(Enum):
    """A job on the whole mod that is too slow to run after every edit."""

    AI = auto()  # It runs again when a fact that it asked for changes.
    OVERLAYS = auto()  # It runs again when an overlay or a Tiberium is edited.


Job = ObjectId | Text | Standalone | None  # None is the mod as a whole.


class _LineChecks(NamedTuple):
    """Which checks a line of this key needs."""

    key: Key
    is_plain: Callable[[str], object]
    check_names: Callable[[Context, Entry], Iterator[Finding]] | None
    may_be_idle: bool


def all_jobs(context: Context) -> list[Job]:
    texts = [Text(file, name) for file, (_, part) in context.parts.items() for name in (None, *part.document.places)]
    types, strays = context.mod.type_index.records, context.mod.stray_records
    objects = (record.id for kind in Kind for of in (types, strays) for record in of[kind].values())
    return [None, *Standalone, *texts, *objects]


def run_job(context: Context, job: Job) -> Iterator[Finding]:
    """The findings of those checks that hold for the mod's profile."""
    profile = context.mod.profile
    for finding in _check_text(context, job) if isinstance(job, Text) else _findings(context, job):
        check, severity, message, spot, key, *_ = finding
        if check.needs and not check.under(profile):
            continue
        if severity is Severity.WARNING and is_leftover(
            profile, check.code, spot.block.name if spot.block else None, key, message
        ):
            yield finding._replace(severity=Severity.NOTE, message=_IN_STOCK + message)
        elif check.code in _KNOWN_OF_ONE_GAME and profile.has(Quirk.CRASHES_ARE_INFERRED):
            yield finding._replace(message=message + _INFERRED)
        else:
            yield finding


def _findings(context: Context, job: ObjectId | Standalone | None) -> Iterator[Finding]:
    if job is None:
        yield from files.check_files(context)
        yield from labels.check_tables(context)
        yield from settings.check_whole_rules(context)
    elif job is Standalone.AI:
        yield from ai.check_ai(context)
    elif job is Standalone.OVERLAYS:
        yield from settings.check_overlays(context.mod)
    elif obj := context.mod.get(job):
        for finding in _check_object(context, obj):
            yield _adjust_severity(context, obj, finding)
        yield from lists.check_section(context, obj)


def _check_text(context: Context, text: Text) -> Iterator[Finding]:
    if text.file not in context.parts:
        return
    layer, part = context.parts[text.file]
    name, document, may_inherit = text.section, part.document, False
    for place in (0,) if name is None else document.places.get(name, ()):
        yield from lines.check_block(context, part, document.blocks[place])
        may_inherit |= inheritance.may_inherit(document.blocks[place])
    if name is not None and name in document.places:
        yield from repeats.check_section(context, part, name)
        if may_inherit or name == client_files.SYSTEM_SECTION:
            yield from inheritance.check_section(context, layer, part, name)
            yield from client_files.check_section(context, layer, part, name)


def _check_object(context: Context, obj: GameObject) -> Iterator[Finding]:
    if obj.kind not in _WITHOUT_FIXED_KEYS:
        yield from _check_entries(context, obj)
    for check in _BY_KIND.get(obj.kind, ()):
        yield from check(context, obj)
    if by_key := _BY_KEY.get(obj.kind):
        sections = [section for home in _homes(obj.keys, obj.home) for _, section in obj.sections(home)]
        for name in sorted({name for section in sections for name in by_key.keys() & section.keys()}):
            yield from by_key[name](context, obj, name) if name in obj.keys else ()
    if len(context.mod.layers) > 1 and not obj.kind.in_art:
        yield from layers.check_layers(context, obj)
    if context.has_game and obj.kind in DRAWN_KINDS:
        yield from artwork.check_artwork(context, obj)


def _check_entries(context: Context, obj: GameObject) -> Iterator[Finding]:
    """This loop runs for every line of a mod, so it does as little as it can for a plain one."""
    reasons: dict[tuple[str, str], str | None] = {}
    for home in (obj.home,) if obj.stray else _homes(obj.keys, obj.home):
        table = _table(obj.kind, obj.keys, home)
        for layer, section in obj.sections(home):
            settled = context.settled_lines[table, layer]
            for name, text in filterfalse(settled.__contains__, section.items()):
                if (known := table(name)) is None:
                    takes_few = home is Home.ART and not obj.kind.in_art  # A building takes only a few keys from there.
                    if takes_few or keys.key_in(obj.keys, name, home is not Home.RULES):
                        settled.add((name, text))
                    else:
                        yield from keys.check_unknown(context, Entry(obj, unknown_key(name, home), text, layer))
                    continue
                key, is_plain, check_names, may_be_idle = known
                may_be_idle = may_be_idle and text != key.default
                if check_names and (name, obj.kind, text, layer) in context.good_references:
                    check_names = None
                if not is_plain(text):
                    yield from values.check_value(context, Entry(obj, key, text, layer))
                elif not (check_names or may_be_idle):
                    settled.add((name, text))
                if check_names:
                    yield from check_names(context, Entry(obj, key, text, layer))
                if may_be_idle:
                    yield from idle_keys.check_effect(Entry(obj, key, text, layer), reasons)


@cache
def _homes(key_set: KeySet, own: Home) -> list[Home]:
    return [home for home in Home if home is own or home in key_set.homes]


@lru_cache(maxsize=128)
def _table(kind: Kind, key_set: KeySet, home: Home) -> Callable[[str], _LineChecks | None]:
    @lru_cache(maxsize=4096)
    def known(name: str) -> _LineChecks | None:
        if (key := key_set.get(name, home)) is None:
            return None
        check_names = references.check_names if references.names_something(key) else None
        return _LineChecks(
            key,
            re.compile(values.plain_pattern(key)).fullmatch,
            labels.check_label if key.type is ValueType.CSF else check_names,
            idle_keys.may_be_idle(kind, key),
        )

    return known


def _adjust_severity(context: Context, obj: GameObject, finding: Finding) -> Finding:
    """What nothing uses cannot crash the game, and a mistake in a section that it never reads does no harm."""
    if finding.severity is Severity.NOTE:
        return finding
    if finding.severity is Severity.WARNING:
        return finding._replace(severity=Severity.NOTE) if obj.stray and context.has_rules else finding
    if (finding.check.at_load and not obj.stray) or context.is_used(obj) or obj.id in context.fact(ai.in_play):
        return finding
    return finding._replace(severity=Severity.WARNING, message=finding.message + NOT_IN_USE * context.has_rules)
