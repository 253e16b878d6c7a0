"""Which objects the list shows, and under which headings."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from editor.mod.layers import Layer
from editor.mod.model import Mod
from editor.mod.records import ObjectId
from editor.schema.kinds import Kind

NO_FILE = "Without a section"
_KEPT_IN_ORDER = (Kind.SETTINGS, Kind.DIFFICULTY, Kind.HOUSE, Kind.SIDE, Kind.TIBERIUM)


class Grouping(StrEnum):
    KIND = "By kind"
    SIDE = "By side"
    FILE = "By file"


class Subset(StrEnum):
    ALL = "All"
    BUILDABLE = "Buildable"
    CHANGED = "Changed"
    PROBLEMS = "With problems"


class Group(NamedTuple):
    title: str
    kinds: Sequence[Kind]
    objects: Sequence[ObjectId]


class KindListing:
    """The objects of one kind. It is kept for as long as they stay the same, so that most edits need no sorting."""

    def __init__(self, kind: Kind, names: list[str], unused: list[str]) -> None:
        self.kind, self.names, self.unused = kind, names, unused

    @cached_property
    def objects(self) -> list[ObjectId]:
        """By ID, with unused objects last. The game's own order would change with every edit to a reference."""
        names = self.names
        if self.kind not in _KEPT_IN_ORDER:
            names = sorted(sorted(names, key=str.lower), key=set(self.unused).__contains__)
        return [ObjectId(self.kind, name) for name in names]


def listings_of(mod: Mod, before: Mapping[Kind, KindListing]) -> dict[Kind, KindListing]:
    listings = {}
    for kind in Kind:
        names, unused, old = mod.names(kind), list(mod.stray_records[kind]), before.get(kind)
        is_same = old and old.names == names and old.unused == unused
        listings[kind] = old if old and is_same else KindListing(kind, names, unused)
    return listings


def by_kind(objects: Mapping[Kind, Sequence[ObjectId]]) -> list[Group]:
    return [Group(kind.plural, (kind,), found) for kind, found in objects.items() if found]


def by_side(objects: Mapping[Kind, Sequence[ObjectId]], sides: Mapping[str, set[ObjectId]]) -> list[Group]:
    """List an object under each side that has it, or else under its kind."""
    taken = set[ObjectId]().union(*sides.values())
    kinds = {one.kind for one in taken}
    sided = [one for kind, found in objects.items() if kind in kinds for one in found]
    rest = objects.keys() & kinds
    others = {**objects, **{kind: [one for one in objects[kind] if one not in taken] for kind in rest}}
    return [*_mixed({side: [one for one in sided if one in own] for side, own in sides.items()}), *by_kind(others)]


def by_file(objects: Mapping[Kind, Sequence[ObjectId]], mod: Mod) -> list[Group]:
    """An object is under each file that has its own section."""
    files: dict[str, list[ObjectId]] = {}
    holders = defaultdict[tuple[Layer, str], list[str]](list)
    for layer in mod.all_layers:
        for part in layer.parts:
            if part.file.name not in files:
                files[part.file.name] = []
                for name in set(map(str.strip, part.document.places)):
                    holders[layer, name].append(part.file.name)
    files[NO_FILE] = []
    for obj in filter(None, map(mod.get, chain(*objects.values()))):
        own = [file for layer in obj.possible_layers(obj.home) for file in holders.get((layer, obj.record.section), ())]
        for file in own or (NO_FILE,):
            files[file].append(obj.id)
    return list(_mixed(files))


def _mixed(headed: Mapping[str, Sequence[ObjectId]]) -> Iterator[Group]:
    for title, objects in headed.items():
        if objects:
            yield Group(title, tuple({one.kind: None for one in objects}), objects)
