"""Where to ask what a mod's houses can build: `tech_of(mod).verdict(object_id, house)`."""

from __future__ import annotations

from threading import Lock
from typing import NamedTuple
from weakref import WeakKeyDictionary

from editor.mod.model import Mod
from editor.mod.records import ObjectId
from editor.schema.kinds import Kind
from editor.tech.cheapest import Way, cheapest_way
from editor.tech.gates import Obstacle
from editor.tech.needs import Needs
from editor.tech.reading import Reader, TechData
from editor.tech.tree import HouseTree


class Verdict(NamedTuple):
    """Either a way or obstacles."""

    way: Way | None
    obstacles: tuple[Obstacle, ...]  # The first gate that fails, then why what it lacks cannot be had, and so on.


class Trees:
    """The trees of the houses, made when first asked for. Mods that differ in no key of building share one."""

    def __init__(self, data: TechData) -> None:
        self.needs = Needs(data)
        self._trees: dict[str, HouseTree] = {}
        self.ways: dict[tuple[str, ObjectId], tuple[dict[ObjectId, int], Way]] = {}  # With the costs that each read.
        self.unreachable: dict[tuple[str, ...], dict[ObjectId, tuple[str, list[Obstacle]]]] = {}  # By the houses.

    def of(self, house: str) -> HouseTree:
        if house not in self._trees:
            self._trees[house] = HouseTree(self.needs, house)
        return self._trees[house]


class Tech(NamedTuple):
    mod: Mod
    trees: Trees

    @property
    def houses(self) -> list[str]:
        """Those that a player can pick, or all if the rules mark none."""
        houses = self.mod.objects(Kind.HOUSE)
        return [house.name for house in [house for house in houses if house["Multiplay"]] or houses]

    def builders(self, one: ObjectId) -> list[str]:
        """The `houses` that can build it. This needs no search."""
        return [house for house in self.houses if one in self.trees.of(house).buildable]

    def verdict(self, one: ObjectId, house: str) -> Verdict:
        tree = self.trees.of(house)
        if one not in tree.buildable:
            return Verdict(None, tuple(tree.obstacles(one)))
        costs, way = self.trees.ways.get((house, one), ({}, None))
        if way is None or any(self._cost(each) != cost for each, cost in costs.items()):
            costs = {}
            way = cheapest_way(tree, one, lambda each: costs.setdefault(each, self._cost(each)))
            self.trees.ways[house, one] = costs, way
        return Verdict(way, ())

    def _cost(self, one: ObjectId) -> int:
        obj = self.mod.get(one)
        return obj["Cost"] if obj else 0


class _Memory:
    """What is kept from one edit of a mod to the next. It holds no mod."""

    def __init__(self) -> None:
        self._reader, self._lock = Reader(), Lock()
        self._by_mod = WeakKeyDictionary[Mod, Trees]()
        self._latest: Trees | None = None  # The mod before an edit is gone by the time that the next one asks.

    def trees(self, mod: Mod) -> Trees:
        with self._lock:
            if mod not in self._by_mod:
                data = self._reader.read(mod)
                if self._latest is None or self._latest.needs.data != data:
                    self._latest = Trees(data)
                self._by_mod[mod] = self._latest
            return self._by_mod[mod]


def tech_of(mod: Mod) -> Tech:
    """Cheap to call again, and after an edit that cannot change what is built."""
    kept = mod.structure.kept
    memory: _Memory = kept.get(_Memory) or kept.setdefault(_Memory, _Memory())
    return Tech(mod, memory.trees(mod))
