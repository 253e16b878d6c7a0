"""The reference graph of a mod: which objects name which, read which sections, and inherit from which."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from threading import get_ident
from typing import Generic, NamedTuple, Protocol, Self, TypeVar

from editor.mod.graphs import Cycles, reachable
from editor.mod.layers import Layer
from editor.mod.mentions import Mention
from editor.mod.records import ObjectId, Record
from editor.mod.type_index import TypeIndex
from editor.schema.homes import Home
from editor.schema.keys import SOUND_TYPES, Key
from editor.schema.kinds import Kind


class _Object(Protocol):
    """The part of `GameObject` that gives the graph its winning values."""

    id: ObjectId

    def all_keys(self) -> list[Key]: ...
    def key(self, key: Key | str) -> Key: ...
    def text(self, key: Key) -> str | None: ...
    def names(self, key: Key | str) -> tuple[str, ...]: ...
    def follow_all(self, key: Key | str) -> Sequence[Self]: ...


Object = TypeVar("Object", bound=_Object)
Object_co = TypeVar("Object_co", bound=_Object, covariant=True)

# The keys to follow: their names, a function that picks them for each object, or None for all of them.
Keys = tuple[str, ...] | Callable[[Object], Iterable[Key | str]] | None


class _Mod(Protocol[Object_co]):
    """The part of `Mod` that the graph is built on."""

    @property
    def type_index(self) -> TypeIndex: ...
    @property
    def stray_records(self) -> dict[Kind, dict[str, Record]]: ...
    def layers_of(self, home: Home) -> tuple[Layer, ...]: ...
    def get(self, object_id: ObjectId) -> Object_co | None: ...


class Reference(NamedTuple):
    id: ObjectId  # The object at the other end.
    key: Key


class ReferenceCache:
    """What the graph has worked out from one mod. It holds no reference to the mod, which would delay freeing that."""

    def __init__(self) -> None:
        self.names: dict[tuple[ObjectId, Key], frozenset[str]] = {}
        self.cycles: dict[object, dict[ObjectId, bool]] = {}


class References(Generic[Object]):
    def __init__(self, mod: _Mod[Object], cache: ReferenceCache) -> None:
        self._mod, self._cache = mod, cache

    def uses(self, user: ObjectId, keys: Keys[Object] = None) -> list[Reference]:
        """The objects that this one's winning values name."""
        if (obj := self._mod.get(user)) is None:
            return []
        chosen = map(obj.key, obj.all_keys() if keys is None else keys(obj) if callable(keys) else keys)
        naming = (key for key in chosen if key.targets and (key.default or obj.text(key)))
        return [Reference(target.id, key) for key in naming for target in obj.follow_all(key)]

    def used_by(self, target: ObjectId) -> list[Reference]:
        """The types that have a winning value which names this one."""
        if target.kind is Kind.SOUND:
            candidates: Iterable[Reference] = self._sound_keys_near(target.name)
        else:
            candidates = (Reference(mention.user, mention.key) for mention in self.mentions(target))
        return [user for user in dict.fromkeys(candidates) if target.name.lower() in self._names(*user)]

    def mentions(self, target: ObjectId) -> list[Mention]:
        """The values that name a type, overridden ones included."""
        found = self._mod.type_index.mentions.get(target.name.lower(), ())
        return [mention for mention in found if target.kind in mention.key.targets]

    def mentioners(self, name: str) -> list[ObjectId]:
        """The types that have this name in a reference, whether or not the value wins or the name finds anything."""
        return [mention.user for mention in self._mod.type_index.mentions.get(name.lower(), ())]

    def readers(self, section: str, *, in_art: bool) -> list[ObjectId]:
        """The types that read a section of exactly this name, or else the stray that stands for it."""
        if types := self._mod.type_index.readers(section, in_art=in_art):
            return types
        strays = self._mod.stray_records.items()
        return [records[section].id for kind, records in strays if section in records and kind.in_art == in_art]

    def sections(self) -> list[tuple[bool, str]]:
        """Every section that has readers, as whether it is in art and its name."""
        strays = [(kind.in_art, name) for kind, records in self._mod.stray_records.items() for name in records]
        types = [(art, name) for art in (False, True) for name in self._mod.type_index.sections(in_art=art)]
        return [*dict.fromkeys(types), *strays]

    def heirs(self, section: str, home: Home) -> list[str]:
        """The other sections that inherit from this one in some layer, directly or not."""
        found: dict[str, None] = {}
        for layer in self._mod.layers_of(home):
            found |= dict.fromkeys(reachable([section], layer.direct_heirs.get))
        return list(found)[1:]

    def with_heirs(self, sections: Iterable[str]) -> set[str]:
        """These sections, and their heirs in any file."""
        return {one for name in sections for home in Home for one in (name, *self.heirs(name, home))}

    def walk(self, start: ObjectId, keys: Keys[Object] = None) -> Iterator[ObjectId]:
        """Yields `start`, and then each object that these keys lead to, once, the nearest first."""
        return reachable([start], self._links(keys))

    def in_cycle(self, start: ObjectId, keys: Keys[Object]) -> bool:
        """Do these keys lead back to `start`? The answers are cached by `keys`, so do not pass a new lambda."""
        # A search relies on seeing only its own answers, so each thread has its own.
        return start in Cycles(self._links(keys), self._cache.cycles.setdefault((get_ident(), keys), {}))

    def _sound_keys_near(self, sound: str) -> Iterator[Reference]:
        """The keys whose text holds a sound's ID. To keep these in the type index would slow down every opening."""
        for home in (Home.RULES, Home.ART):
            for layer in self._mod.layers_of(home):
                for section in layer.sections_holding(sound):
                    names = [name for name, text in layer.section(section).items() if sound.lower() in text.lower()]
                    for user in filter(
                        None, map(self._mod.get, self._mod.type_index.readers(section, in_art=home is Home.ART))
                    ):
                        yield from (Reference(user.id, key) for key in map(user.key, names) if key.type in SOUND_TYPES)

    def _links(self, keys: Keys[Object]) -> Callable[[ObjectId], list[ObjectId]]:
        return lambda user: [target.id for target in self.uses(user, keys)]

    def _names(self, user: ObjectId, key: Key) -> frozenset[str]:
        """The IDs in a value, in lower case. They are cached, so that a long list is not read for each of its items."""
        if (user, key) not in self._cache.names:
            obj = self._mod.get(user)
            self._cache.names[user, key] = frozenset(map(str.lower, obj.names(key) if obj else ()))
        return self._cache.names[user, key]
