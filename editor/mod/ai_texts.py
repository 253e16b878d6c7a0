"""The AI files and the maps of a mod, and the types that their teams, scripts, triggers and placed objects use."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

from editor.games.ai import ai_settings
from editor.games.file_roles import AI_ROLES, MAP_ROLES, OPTIONAL_ROLES, ModFile, Role
from editor.games.profile import Profile
from editor.ini.document import Block
from editor.mod.ai_fields import (
    AI_TRIGGERS,
    HOUSES,
    ROW_SECTIONS,
    SCRIPTS,
    TASK_FORCES,
    TEAMS,
    Named,
    Numbered,
    fields_of,
)
from editor.mod.includes import Merging
from editor.mod.layers import Layer
from editor.mod.model import GameObject, Mod
from editor.mod.parts import Part
from editor.mod.records import ObjectId
from editor.schema.kinds import Kind

WRITTEN_LIKE_MAPS = (*MAP_ROLES, *OPTIONAL_ROLES)  # A game mode or a game option can hold teams and triggers too.
_LISTS = (TASK_FORCES, SCRIPTS, TEAMS, HOUSES)
_MOST_KEPT = 16

_Key = tuple[str, str]  # A section, and a key of it.


@dataclass(frozen=True)
class AiText:
    """What the game reads of an AI file or a map, apart from rules. Two are equal if they have the same blocks."""

    file: str
    profile: Profile
    blocks: tuple[Block, ...]
    lists: Mapping[str, Sequence[str]] = field(compare=False)
    sections: Mapping[str, Mapping[str, str]] = field(compare=False)

    @cached_property
    def fields(self) -> dict[Named | Numbered, list[_Key]]:
        """Each distinct reference, with the lines that have it."""
        game, teams = ai_settings(self.profile), set(self.lists[TEAMS])
        found: dict[Named | Numbered, list[_Key]] = {}
        known: dict[tuple[str, str], list[Named | Numbered]] = {}
        for name, section in self.sections.items():
            # A team has some thirty keys, and most of an AI file is teams.
            for line in [("House", section.get("House", ""))] if name in teams else section.items():
                if name in ROW_SECTIONS or (fields := known.get(line)) is None:
                    fields = known[line] = fields_of(game, name, *line)
                for one in fields:
                    found.setdefault(one, []).append((name, line[0]))
        return found

    @cached_property
    def by_target(self) -> dict[str | tuple[Kind, int], list[Named | Numbered]]:
        """The references by their ID in lower case, or by their kind and number."""
        found: dict[str | tuple[Kind, int], list[Named | Numbered]] = {}
        for one in self.fields:
            found.setdefault(one.name.lower() if isinstance(one, Named) else (one.kind, one.number), []).append(one)
        return found

    @cached_property
    def swaps(self) -> list[_Key]:
        """The script lines that turn one truck into the other."""
        starts = tuple(f"{action}," for action in ai_settings(self.profile).swapping_script_actions)
        scripts = ((name, self.sections.get(name, {})) for name in self.lists[SCRIPTS])
        return [(name, key) for name, script in scripts for key, value in script.items() if value.startswith(starts)]


class AiUse(NamedTuple):
    """A line of an AI file or a map that refers to a type."""

    layer: Layer
    section: str
    key: str

    @property
    def label(self) -> str:
        """The name that its author gave to the team, the script or the trigger, or else its section, and its file."""
        values = self.layer.section(self.section)
        name = values[self.key].partition(",")[0] if self.section == AI_TRIGGERS else values.get("Name")
        return f"{name or f'[{self.section}]'} ({self.layer.main.name})"

    @property
    def place(self) -> tuple[str, int]:
        """The file and the line's number."""
        source = self.layer.source(self.section, self.key)
        return source.file, source.line


def layer_of(mod: Mod, file: ModFile) -> Layer:
    """A file with all that it includes, whether or not it is switched on."""
    if layer := next((layer for layer in mod.layers if layer.main == file), None):
        return layer
    parts = Merging(mod.files, mod.documents, mod.origin.includes, mod.profile).parts([file])
    return (_kept_layer if file.role in AI_ROLES else Layer)(file, parts, mod.profile)


def has_ai_file(mod: Mod) -> bool:
    return any(file.role in AI_ROLES for file in mod.files.values())


def ai_parts(mod: Mod) -> dict[str, Part]:
    """Every AI file by name, with those that are included or switched off."""
    layers = (layer_of(mod, file) for file in mod.files.values() if file.role in AI_ROLES)
    return {part.file.name: part for layer in layers for part in layer.parts}


def ai_layers(mod: Mod) -> list[Layer]:
    """The AI files, the game mode, the map and the game options that are switched on, in the order of reading."""
    roles = AI_ROLES if mod.options.firestorm else (Role.AI,)
    layers = [layer_of(mod, file) for role in roles for file in mod.files.values() if file.role is role]
    return layers + [layer for layer in mod.layers if layer.main.role in WRITTEN_LIKE_MAPS]


def ai_texts(mod: Mod) -> tuple[AiText, ...]:
    """The text of each of `ai_layers`."""
    return tuple(_text(layer, mod.profile) for layer in ai_layers(mod))


def ai_uses(obj: GameObject) -> list[AiUse]:
    """The lines of the AI files and the open map that mean an object: each trigger, and the first of a section."""
    mod, folded = obj.mod, obj.name.lower()
    records = mod.type_index.records[obj.kind]
    if records.get(folded) is not obj.record or not (layers := ai_layers(mod)):
        return []
    number = list(records).index(folded)
    found: dict[tuple[Layer, str, str], AiUse] = {}
    for layer in layers:
        text = _text(layer, mod.profile)
        for one in (*text.by_target.get(folded, ()), *text.by_target.get((obj.kind, number), ())):
            if isinstance(one, Numbered) or mod.type_index.find(one.kinds, one.name) is obj.record:
                for section, key in text.fields[one]:
                    found.setdefault(
                        (layer, section, key if section == AI_TRIGGERS else ""), AiUse(layer, section, key)
                    )
    return list(found.values())


def used_by_ai(mod: Mod) -> frozenset[ObjectId]:
    """The types that the AI files or the open map refer to."""
    return frozenset(_targets(mod))


def _targets(mod: Mod) -> Iterator[ObjectId]:
    index, in_order = mod.type_index, {}
    for text in ai_texts(mod):
        for one in text.fields:
            if isinstance(one, Numbered):
                if one.kind not in in_order:
                    in_order[one.kind] = list(index.records[one.kind].values())
                yield from (record.id for record in in_order[one.kind][one.number : one.number + 1])
            elif record := index.find(one.kinds, one.name):
                yield record.id


@lru_cache(maxsize=4)
def _kept_layer(file: ModFile, parts: tuple[Part, ...], profile: Profile) -> Layer:
    return Layer(file, parts, profile)


@lru_cache(maxsize=_MOST_KEPT)
def _text(layer: Layer, profile: Profile) -> AiText:
    lists = {name: list(layer.section(name).values()) for name in _LISTS}
    names = dict.fromkeys([*ROW_SECTIONS, *(name for listed in lists.values() for name in listed)])
    sections = {name: section for name in names if (section := layer.section(name))}
    # An edit to the rules in a map leaves these blocks alone, and so gives an equal text.
    read = {*_LISTS, *names}
    read.update(parent for name in (sections if layer.inherits else ()) for parent in layer.ancestors(name))
    blocks = tuple(block for part in layer.parts for block in part.document.blocks if block.name in read)
    return _first_equal(AiText(layer.main.name, profile, blocks, lists, sections))


@lru_cache(maxsize=_MOST_KEPT)
def _first_equal(text: AiText) -> AiText:
    """An equal text that has been seen before has its references worked out already."""
    return text
