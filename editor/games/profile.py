"""A game as one engine reads it. Each profile is a folder of `resources/games`, and may extend another."""

from __future__ import annotations

import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from editor.assets.archives import ArchiveOrder
from editor.folders import RESOURCES
from editor.games.file_roles import INCLUDE_SECTIONS, Role
from editor.games.physics import GameSpeeds, Physics
from editor.games.quirks import Quirk
from editor.games.templates import Template, read_templates
from editor.ini.sections import Syntax
from editor.schema.catalogue import Catalogue, KeyFolder
from editor.schema.homes import Home
from editor.schema.keys import Choices
from editor.schema.kinds import Kind

FOLDER = RESOURCES / "games"


class ReadingOrder(NamedTuple):
    """The order in which the engine works through each layer of the rules."""

    lists: tuple[Kind, ...]
    sections: tuple[Kind, ...]
    late_settings: tuple[str, ...]  # The other global sections are read between the lists and the types' sections.


@dataclass(frozen=True, eq=False, repr=False)
class Profile:
    """The TOML files of `resources/games/ts` explain each field."""

    name: str
    label: str
    syntax: Syntax
    list_limit: int | None
    includes: tuple[str, ...]
    fills_from: tuple[str, ...]
    inherits: bool
    files: Mapping[Role, tuple[str, ...]]
    unread_files: frozenset[Role]
    archives: ArchiveOrder
    lists: Mapping[Kind, tuple[str, ...]]
    unread_lists: frozenset[str]
    fixed_sections: Mapping[Kind, tuple[str, ...]]
    order: ReadingOrder
    catalogue: Catalogue
    needed_houses: tuple[str, ...]
    weapon_slots: tuple[str, ...]
    parallel_lists: Mapping[str, str]
    templates: tuple[Template, ...]
    name_keys: tuple[str, ...]
    physics: Physics
    game_speeds: GameSpeeds
    quirks: frozenset[Quirk]
    settings: Mapping[str, Any]  # The merged TOML files, for the tables that have a module of their own.
    folders: tuple[Path, ...]  # Its own folder, after those of the profiles that it extends.

    def __repr__(self) -> str:
        return f"<profile {self.name}>"

    @cached_property
    def alternatives(self) -> tuple[Profile, ...]:
        return tuple(map(load_profile, self.settings["alternatives"]))

    @property
    def is_guess(self) -> bool:
        """Whether nothing tells the mod's engine, so that any of the `alternatives` may run it too."""
        return bool(self.settings["alternatives"])

    def has(self, quirk: Quirk) -> bool:
        return quirk in self.quirks

    def engine_with(self, trait: Trait) -> Profile | None:
        """This profile if it has the trait, or else the first of its alternatives that does."""
        test = trait if callable(trait) else lambda profile: profile.has(trait)
        return next(filter(test, (self, *self.alternatives)), None)

    def mention(self, engine: Profile) -> str:
        """What a message about a mod of this profile calls an engine."""
        return "the game" if engine is self else engine.label

    def list_name(self, kind: Kind) -> str | None:
        """The section that lists the types of a kind, whether or not this engine reads it."""
        return next(reversed(self.lists.get(kind, ())), None)

    def lists_read(self, kind: Kind) -> list[str]:
        return [name for name in self.lists.get(kind, ()) if name not in self.unread_lists]

    def kind_listed(self, section: str, home: Home) -> Kind | None:
        """The kind that a section lists, in the files of a home."""
        return next((kind for kind, names in self.lists.items() if section in names and kind.list_home is home), None)

    @cached_property
    def listed_kinds(self) -> dict[str, Kind]:
        """The kind that each list of rules or art holds, by the list's name."""
        return {name: kind for kind, names in self.lists.items() if not kind.has_own_ini for name in names}

    @cached_property
    def list_sections(self) -> frozenset[str]:
        """The sections whose lines are entries of a list, and not keys of an object."""
        return frozenset({*chain(*self.lists.values()), *INCLUDE_SECTIONS, "Colors", "Movies"})


Trait = Quirk | Callable[[Profile], object]  # What only some engines have: a quirk, or a test of the profile.


def has_original_parser(profile: Profile) -> bool:
    return profile.syntax.hashed


@cache
def load_profile(name: str) -> Profile:
    folders, data = _with_bases(name)
    kinds = {Kind(kind): traits for kind, traits in data["kinds"].items()}
    quirks = frozenset(Quirk(quirk) for quirk, on in data["quirks"].items() if on)
    enums = {enum: _choices(choices) for enum, choices in data["enums"].items()}
    order, speeds = data["order"], data["game_speeds"]
    return Profile(
        name=name,
        label=data["label"],
        syntax=Syntax(**data["syntax"]),
        list_limit=data["list_limit"] or None,
        includes=data["includes"],
        fills_from=data["fills_from"],
        inherits=data["inherits"],
        files={Role(role): names for role, names in data["files"].items() if names},
        unread_files=frozenset(map(Role, data["unread_files"])),
        archives=ArchiveOrder(**data["archives"]),
        lists={kind: traits.get("lists", ()) for kind, traits in kinds.items()},
        unread_lists=frozenset(data["unread_lists"]),
        fixed_sections={kind: traits["sections"] for kind, traits in kinds.items() if "sections" in traits},
        order=ReadingOrder(
            tuple(map(Kind, order["lists"])), tuple(map(Kind, order["sections"])), order["late_settings"]
        ),
        catalogue=Catalogue(
            folders,
            {kind: traits["scopes"] for kind, traits in kinds.items()},
            enums,
            frozenset(data.get("integer_flags", ())),
        ),
        needed_houses=data["needed_houses"],
        weapon_slots=data["weapon_slots"],
        parallel_lists=data["parallel_lists"],
        templates=read_templates(data["templates"]),
        name_keys=data["name_keys"],
        physics=Physics(**data["physics"]),
        game_speeds=GameSpeeds(dict(enumerate(speeds["frames_per_second"], 1)), speeds["default"]),
        quirks=quirks,
        settings=data,
        folders=tuple(keys.path.parent for keys in folders),
    )


def engine_label(name: str) -> str:
    """The label of an engine's profile, without the cost of loading that."""
    return str(_settings_in(FOLDER / name / "profile.toml")["label"])


@cache
def _settings_in(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text("utf-8"))


@cache
def _with_bases(name: str) -> tuple[tuple[KeyFolder, ...], dict[str, Any]]:
    """The key folders of a profile and of those that it extends, the furthest first, and their merged settings."""
    folder = FOLDER / name
    own: dict[str, Any] = {}
    for path in folder.glob("*.toml"):
        settings = _settings_in(path)
        own |= {"enums": settings} if path.stem == "enums" else settings
    folders, base = _with_bases(own["extends"]) if "extends" in own else ((), {})
    added_by = "" if own.get("base_game") or not base else own.get("label", base["label"])
    return (*folders, KeyFolder(folder / "keys", added_by)), _merged(base, own)


def _choices(settings: dict[str, Any]) -> Choices:
    numbers = tuple((int(number), name) for number, name in settings.get("numbers", {}).items())
    return Choices(**settings)._replace(aliases=tuple(settings.get("aliases", {}).items()), numbers=numbers)


def _merged(base: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    """Tables merge key by key, and any other value replaces the base's. Lists become tuples."""
    merged = dict(base)
    for key, value in own.items():
        if isinstance(value, dict):
            merged[key] = _merged(base.get(key) or {}, value)
        else:
            merged[key] = tuple(value) if isinstance(value, list) else value
    return merged
