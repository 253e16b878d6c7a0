"""What many checks need to know about a whole mod. Each fact is worked out once, when first asked for."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cache, cached_property, partial
from typing import Any, TypeVar

from editor.checks.finding import Finding, Spot
from editor.checks.suggestions import Suggester
from editor.games.file_roles import CLIENT_INHERITS, SOUND_ROLES
from editor.ini.document import Block
from editor.mod.graphs import Cycles, reachable
from editor.mod.layers import PARENT_KEYS, Layer
from editor.mod.model import GameObject, Mod
from editor.mod.parts import Part
from editor.mod.records import ObjectId
from editor.schema.key_set import KeySet
from editor.schema.kinds import TECHNOS, Kind
from editor.tech.model import tech_of

_ALWAYS_IN_PLAY = (Kind.SETTINGS, Kind.SUPERWEAPON, Kind.HOUSE, Kind.SIDE, Kind.DIFFICULTY, Kind.LAND, Kind.MISSION)
_PLACED_BY_MAPS = (*TECHNOS, Kind.TERRAIN, Kind.OVERLAY, Kind.SMUDGE, Kind.TIBERIUM, Kind.THEATER)
_NEED_NO_USER = frozenset({*_ALWAYS_IN_PLAY, *_PLACED_BY_MAPS, Kind.LIST})
_FOLLOW_FROM_OUTLINE = ("has_rules", "has_art", "is_whole", "parents", "unexpanded_heirs", "_spellings")

Answer = TypeVar("Answer")
Fact = Callable[[Mod], object]


class Context:
    def __init__(self, mod: Mod, earlier: Context | None = None) -> None:
        """If the `earlier` context's mod has the same structure, what follows from that is reused."""
        self.mod = mod
        self.good_references: set[tuple[str, str, str, Layer]] = set()
        # The lines that need no check whichever object has them, for each table of keys and each layer.
        self.settled_lines = defaultdict[Hashable, set[tuple[str, str]]](set)
        self.asked: set[Fact] = set()  # The facts that checks have asked for since the checker last emptied this.
        self.asked_if_used: set[ObjectId] = earlier.asked_if_used if earlier else set()
        self._facts: dict[Fact, Any] = {}
        self._key_sets: dict[tuple[bool, str], set[KeySet]] = {}
        self._unset: dict[tuple[str, str], bool] = {}
        self._first_lines: dict[str, dict[Block, int]] = {}
        self._suggesters: dict[Hashable, Suggester] = {}
        self._last_suggesters: dict[Hashable, tuple[list[str], Suggester]] = earlier._last_suggesters if earlier else {}
        self._used: dict[ObjectId, bool] = {}
        if earlier and earlier.mod.structure is mod.structure:
            self._suggesters, self._used = earlier._suggesters, earlier._used
            self.keep_outline(earlier)

    def keep_outline(self, earlier: Context) -> None:
        """Reuse what follows from the files, sections, parents and houses, which are the same in `earlier`."""
        vars(self).update({name: fact for name, fact in vars(earlier).items() if name in _FOLLOW_FROM_OUTLINE})

    def fact(self, work_out: Callable[[Mod], Answer]) -> Answer:
        """The cached result of a module-level function that may read the whole mod.

        A check that asks is run again whenever an edit changes the result. So the result must be plain data that
        compares with `==` and holds no mod.
        """
        self.asked.add(work_out)
        if work_out not in self._facts:
            self._facts[work_out] = work_out(self.mod)
        answer: Answer = self._facts[work_out]
        return answer

    def depend_on(self, *kinds: Kind) -> None:
        """Have the check run again when a type or a stray of these kinds comes, goes or moves."""
        self.asked.update(map(_names_fact, kinds))

    @cached_property
    def parts(self) -> dict[str, tuple[Layer, Part]]:
        """The files that the game reads, by name."""
        layers = (*self.mod.layers, self.mod.art, *self.mod.sound_layers)
        return {part.file.name: (layer, part) for layer in layers for part in layer.parts}

    @cached_property
    def has_rules(self) -> bool:
        return bool(self.mod.layers[0].names)

    @cached_property
    def has_art(self) -> bool:
        return any(part.document.places for part in self.mod.art.parts if part.file == self.mod.art.main)

    @cached_property
    def has_game(self) -> bool:
        return self.mod.archives.game_present

    @cached_property
    def has_sounds(self) -> bool:
        return bool(self.mod.sounds)

    @cached_property
    def is_whole(self) -> bool:
        """Are these all of a game's rules, and not a few sections of them?"""
        return self.mod.settings("General").has_section and bool(self.mod.type_index.records[Kind.HOUSE])

    def is_unset(self, section: str, key: str) -> bool:
        """Is a global key empty for certain? A few sections of rules that omit it say nothing of it."""
        if (section, key) not in self._unset:
            settings = self.mod.settings(section)
            self._unset[section, key] = not settings[key] and (self.is_whole or bool(settings.text(key)))
        return self._unset[section, key]

    def has_file_of(self, kind: Kind) -> bool:
        return self.has_art if kind.in_art else self.has_rules

    def readers(self, section: str, *, in_art: bool) -> list[ObjectId]:
        """The graph's readers, and a building that takes its Foundation from the art section of its own ID."""
        found = self.mod.references.readers(section, in_art=in_art)
        building = self.mod.type_index.records[Kind.BUILDING].get(section.lower()) if in_art else None
        if building and building.id.name == section and building.image not in ("", section):
            return [*found, building.id]
        return found

    def key_sets(self, section: str, *, in_art: bool) -> set[KeySet]:
        """The keys of each kind of object that reads a section."""
        if (place := (in_art, section)) not in self._key_sets:
            self._key_sets[place] = {self.mod.catalogue.keys_of(*one) for one in self.readers(section, in_art=in_art)}
        return self._key_sets[place]

    def readers_in(self, file: str, section: str | None) -> list[ObjectId]:
        layer = self.parts[file][0] if file in self.parts else None
        if layer is None or section is None or layer.main.role in SOUND_ROLES:
            return []
        return self.readers(section, in_art=layer is self.mod.art)

    @cached_property
    def parents(self) -> set[str]:
        """The sections that others inherit from, or did before the CnCNet client expanded them."""
        blocks = [block.values for _, part in self.parts.values() for block in part.document.blocks]
        named = [values[key] for key in PARENT_KEYS for values in blocks if key in values]
        return {name.strip() for names in named for name in names.split(",")}

    @cached_property
    def unexpanded_heirs(self) -> dict[str, list[str]]:
        """The sections whose BaseSection names each parent, in files that the CnCNet client does not expand."""
        heirs: dict[str, list[str]] = {}
        for layer, part in self.parts.values():
            for block in () if layer.is_preprocessed else part.document.blocks:
                if block.name and (parent := block.values.get(CLIENT_INHERITS)):
                    heirs.setdefault(parent, []).append(block.name)
        return heirs

    @cached_property
    def inheritance_cycles(self) -> dict[Layer, Cycles[str]]:
        return {layer: Cycles(layer.parents) for layer, _ in self.parts.values()}

    def line_of(self, spot: Spot) -> int | None:
        """None if the spot's block has been edited away."""
        file, block, offset = spot
        if block is None:
            return 1
        if file not in self._first_lines:
            document = self.mod.documents[file]
            self._first_lines[file] = dict(zip(document.blocks[::-1], document.first_lines[-2::-1], strict=True))
        first = self._first_lines[file].get(block)
        return first and first + offset

    def other_spelling(self, name: str, *, in_art: bool, unread: bool = False) -> str | None:
        """A section that differs from this name only in letter case. With `unread`, only one that no type reads."""
        found = self._spellings[in_art].get(name.lower())
        if found is None or found == name:
            return None
        readers = map(self.mod.get, self.readers(found, in_art=in_art)) if unread else ()
        return None if any(reader and not reader.stray for reader in readers) else found

    def suggester(self, topic: Hashable, names: Callable[[], Iterable[str]], *kinds: Kind) -> Suggester:
        """A suggester that is cached by topic, as a mod can have thousands of typos among thousands of names.

        If the names are those of types or strays, give their kinds.
        """
        self.depend_on(*kinds)
        if topic not in self._suggesters:
            current, last = list(names()), self._last_suggesters.get(topic)
            if last is None or last[0] != current:
                last = self._last_suggesters[topic] = current, Suggester(current)
            self._suggesters[topic] = last[1]
        return self._suggesters[topic]

    def types(self, kind: Kind) -> Suggester:
        """The IDs of the game's types of one kind."""
        return self.suggester(kind, lambda: _names(kind, self.mod)[0], kind)

    def strays(self, kind: Kind) -> Suggester:
        return self.suggester(("stray", kind), lambda: self.mod.stray_records[kind], kind)

    @property
    def factories(self) -> dict[str, set[str]]:
        """For each value of Factory, the houses that own such a building."""
        return self.fact(_factories)

    def is_used(self, obj: GameObject) -> bool:
        """Does a chain of references lead to it from something that is always in play, or that a map can place?"""
        if obj.stray:
            return False
        self.asked_if_used.add(obj.id)
        known, references, uses = self._used, self.mod.references, defaultdict[ObjectId, list[ObjectId]](list)

        def users(target: ObjectId) -> list[ObjectId]:
            is_settled = target in known or target.kind in _NEED_NO_USER
            found = [] if is_settled else [user.id for user in references.used_by(target)]
            for user in found:
                uses[user].append(target)
            return found

        # Every object on the way gets its answer too, so that a long chain is walked only once.
        above = list(reachable([obj.id], users))
        in_play = [one for one in above if known.get(one, one.kind in _NEED_NO_USER)]
        known |= dict.fromkeys(above, False) | dict.fromkeys(reachable(in_play, uses.get), True)
        return known[obj.id]

    @cached_property
    def _spellings(self) -> tuple[dict[str, str], dict[str, str]]:
        in_rules = {name.lower(): name for layer in self.mod.layers for name in layer.names}
        return in_rules, {name.lower(): name for name in self.mod.art.names}


KeyChecks = dict[str, Callable[[Context, GameObject, str], Iterator[Finding]]]  # The check for each key's name.


@cache
def _names_fact(kind: Kind) -> Fact:
    return partial(_names, kind)


def _names(kind: Kind, mod: Mod) -> tuple[list[str], list[str]]:
    """The IDs of a kind's types, and those of its strays."""
    return [one.id.name for one in mod.type_index.records[kind].values()], list(mod.stray_records[kind])


def _factories(mod: Mod) -> dict[str, set[str]]:
    needs = tech_of(mod).trees.needs
    return {
        word: {house for one in buildings for house in needs.types[one].get("Owner", ())}
        for word, buildings in needs.factories_by_word.items()
        if buildings
    }
