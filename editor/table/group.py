"""Several objects that one form shows: the keys that they share, where they differ, and edits of them all."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from editor.errors import Refusal
from editor.mod.adjustments import is_derived
from editor.mod.counterparts import counterpart, differ
from editor.mod.lookup import readers
from editor.mod.model import GameObject
from editor.schema.homes import Home
from editor.schema.keys import Key
from editor.table.arithmetic import Operation, plan_operation
from editor.table.bulk_edit import Plan
from editor.table.cells import key_cell
from editor.table.columns import Column
from editor.table.figures import Basis
from editor.table.sheet import Sheet


class Spread(NamedTuple):
    """The values that one key has among the objects."""

    holders: dict[str, list[GameObject]]  # By the text of the value, the most common first.
    differs: bool
    written: int  # How many of the objects have a line for it.


class Group:
    def __init__(self, objects: Sequence[GameObject]) -> None:
        self.objects = objects
        self._kinds = list({obj.keys: obj for obj in objects}.values())  # One object for each set of keys.
        self._spreads: dict[Key, Spread] = {}

    def shares(self, key: Key) -> bool:
        return all(counterpart(obj, key) for obj in self._kinds)

    def written_keys(self) -> list[Key]:
        """The keys that any of the objects has a line for."""
        keys: dict[tuple[str, Home], Key] = {}
        seen: dict[Home, set[str]] = {home: set() for home in Home}
        for obj in self.objects:
            for home in obj.homes:
                if not all(section.keys() <= seen[home] for _, section in obj.sections(home)):
                    for key in obj.written_keys(home):
                        seen[home].add(key.name)
                        keys.setdefault((key.name, key.home), counterpart(self.objects[0], key) or key)
        return list(keys.values())

    @cached_property
    def art_sharers(self) -> list[GameObject]:
        """The objects outside the group that an edit of its art would change."""
        mod, own = self.objects[0].mod, {obj.id for obj in self.objects}
        images = dict.fromkeys(obj.image for obj in self.objects)
        found = (other for image in images for other in readers(mod, image, Home.ART))
        return [other for other in found if other.id not in own and not other.stray]

    def spread(self, key: Key) -> Spread:
        """The values of a key that the objects share."""
        if key not in self._spreads:
            self._spreads[key] = self._read(key)
        return self._spreads[key]

    def plan(self, key: Key, operation: Operation, typed: str) -> Plan:
        """Plan an edit of every object. Raises Refusal if one of them cannot take it."""
        sheet = Sheet(self.objects[0].mod, (), Basis(0), self.objects)
        column = Column(key.name, key)
        plan = plan_operation(sheet, [(obj.id, column) for obj in self.objects], operation, typed)
        if plan.faults:
            raise Refusal(plan.faults[0])
        return plan

    def _read(self, key: Key) -> Spread:
        """Objects of a kind with the same text are read once, which keeps a large group quick."""
        own = {obj.keys: counterpart(obj, key) or key for obj in self._kinds}
        derived = {obj.keys for obj in self._kinds if is_derived(obj.kind, own[obj.keys])}
        alike: dict[object, list[GameObject]] = {}
        written = 0
        for obj in self.objects:
            text = obj.text(own[obj.keys])
            written += bool(text)
            alike.setdefault(text or (obj if obj.keys in derived else obj.keys), []).append(obj)
        holders: dict[str, list[GameObject]] = {}
        for objects in alike.values():
            holders.setdefault(key_cell(objects[0], own[objects[0].keys]).text, []).extend(objects)
        differs = any(differ(self.objects[0], objects[0], key) for objects in holders.values())
        return Spread(dict(sorted(holders.items(), key=lambda pair: -len(pair[1]))), differs, written)
