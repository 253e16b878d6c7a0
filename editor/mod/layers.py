"""A layer: one text as the engine holds it. Includes and inheritance can merge it from several files."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain, compress
from operator import is_not

from editor.games.file_roles import CLIENT_INHERITS, INHERITS, ModFile
from editor.games.profile import Profile
from editor.ini.sections import NO_SECTION, Line, colon_parent, lines_read, plain_line, read_section
from editor.mod.copied_sections import ClientMerge, ColonMerge, KeyLines
from editor.mod.graphs import depth_first, reachable
from editor.mod.parts import Part, Source

PARENT_KEYS = (INHERITS, CLIENT_INHERITS)
_EXACT_PARENTS_LIMIT = 255


_PartLines = tuple[tuple[Part, dict[str, Line]], ...]  # Parts, each with its lines of one section.


class Layer:
    """Its parts are in the order of merging: a later one overwrites an earlier one key by key."""

    def __init__(self, main: ModFile, parts: Sequence[Part], profile: Profile) -> None:
        self.main = main
        self.parts = tuple(parts)
        self.main_part = next(part for part in parts if part.file == main)
        self.encoding = self.main_part.document.encoding
        self.is_preprocessed = any(part.file.preprocessed for part in parts)
        self._profile = profile
        self._heirs: set[str] = set()  # The sections that have been found to inherit.
        self._sections: dict[str, Mapping[str, str]] = {}
        self._loaded: dict[str, Mapping[str, str]] = {}
        self._copies: dict[str, KeyLines | None] = {}
        self._parents: dict[str, list[str]] = {}
        self._keys: dict[str, dict[str, str]] = {}
        self._lines: dict[str, dict[str, _PartLines]] = {}

    def edited(self, parts: Sequence[Part]) -> Layer:
        """The same files with other text. What was cached about the untouched sections is kept."""
        layer = Layer(self.main, parts, self._profile)
        layer._sections, layer._parents = self._sections.copy(), self._parents.copy()
        heirs = self._heirs.copy()
        stale: set[str] = set()
        for old, new in zip(self.parts, parts, strict=True):
            if old.document is not new.document:
                start, stop, new_stop = old.document.differing_range(new.document)
                touched = {*old.document.blocks[start:stop]} ^ {*new.document.blocks[start:new_stop]}
                stale.update(name for block in touched if block.name for name in (block.name, block.name.strip()))
                stale.update(old.document.order_sensitive, new.document.order_sensitive)
        same_headers = all(
            old.document.places is new.document.places for old, new in zip(self.parts, parts, strict=True)
        )
        if same_headers:
            layer.names, layer._holders = self.names, self._holders
        # While every section keeps its parents, only the heirs of the edited ones are stale, and not every heir.
        if same_headers and (heirs or "direct_heirs" in vars(self)):
            stale = set(reachable(stale, self.direct_heirs.get))
            if not self.inherits or all(layer._read_parents(name) == self.parents(name) for name in stale):
                layer.direct_heirs = self.direct_heirs
                layer._heirs, heirs = layer._heirs | heirs, set()
        for name in stale | heirs:
            layer._sections.pop(name, None)
            layer._parents.pop(name, None)
        return layer

    def changed_since(self, earlier: Layer) -> set[str]:
        """The names that only one of the two has, and the sections read from `earlier` that differ here."""
        if earlier is self:
            return set()
        read = earlier._sections.copy()
        unshared = compress(read, map(is_not, read.values(), map(self._sections.get, read)))
        changed = {name for name in unshared if list(read[name].items()) != list(self.section(name).items())}
        return changed if earlier.names is self.names else changed | {*earlier.names} ^ {*self.names}

    @property
    def inherits(self) -> bool:
        return self._profile.inherits or self._profile.syntax.colon_parents or self.is_preprocessed

    @cached_property
    def names(self) -> Collection[str]:
        """The name of every header, in order."""
        trimmed = self.parts[0].syntax.trims_names
        return {name.strip() if trimmed else name: None for part in self.parts for name in part.document.places}

    def section(self, name: str) -> Mapping[str, str]:
        """Every key that a look-up in this section finds, inherited ones included. Empty if there is no section."""
        if (values := self._sections.get(name)) is not None:
            return values
        if INHERITS not in (values := self._as_loaded(name)):
            return self._sections.setdefault(name, values)
        # The furthest ancestors come first, so that a long line of heirs is walked only once.
        for heir in reversed([name, *depth_first(name, self._looked_up, self._sections)]):
            if heir not in self._sections:
                self._sections[heir] = self._with_inherited(heir)
        return self._sections[name]

    def own_section(self, name: str) -> Mapping[str, str]:
        """The keys that the section's own lines give it."""
        if (copied := self._copied(name)) is not None:
            own = {key: [line for line in lines if line.section == name] for key, lines in copied.items()}
            return {key: lines[0].at.value for key, lines in own.items() if lines}
        return self._merged(name)

    def _merged(self, name: str) -> Mapping[str, str]:
        """The section of each file, merged key by key."""
        if len(parts := self.parts_with(name)) == 1:
            return read_section(parts[0].document, name, parts[0].syntax)
        found = [values for part in parts if (values := read_section(part.document, name, part.syntax))]
        if len(found) > 1:
            return {key: value for values in found for key, value in values.items()}
        return found[0] if found else NO_SECTION

    def parts_with(self, name: str) -> Sequence[Part]:
        """The parts that may have a header of this name, so that a look-up need not try every included file."""
        if len(self.parts) == 1:
            return self.parts
        return list(map(self.parts.__getitem__, self._holders.get(name.strip(), ())))

    @cached_property
    def _holders(self) -> dict[str, list[int]]:
        holders: dict[str, list[int]] = {}
        for index, part in enumerate(self.parts if len(self.parts) > 1 else ()):
            for name in set(map(str.strip, part.document.places)):
                holders.setdefault(name, []).append(index)
        return holders

    def parents(self, name: str) -> list[str]:
        """The sections that this one names to inherit from."""
        if name not in self._parents:
            self._parents[name] = self._read_parents(name)
        return self._parents[name]

    def _read_parents(self, name: str) -> list[str]:
        if name in self._profile.listed_kinds:
            return []
        named = [self.own_section(name).get(CLIENT_INHERITS)] if self.is_preprocessed else []
        for part in self.parts_with(name):
            places = part.document.places.get(name, ()) if part.syntax.colon_parents else ()
            named += [colon_parent(part.document.blocks[place]) for place in places]
        return [*filter(None, named), *self._looked_up(name)]

    def ancestors(self, name: str) -> Iterator[str]:
        return depth_first(name, self.parents)

    def sources(self, name: str, key: str) -> list[Source]:
        """The lines that set a key in this layer. The one that wins is first."""
        return list(self._sources(name, key)) if key in self.section(name) else []

    def source(self, name: str, key: str) -> Source:
        """The line that wins, for a key that the section has."""
        if key not in self._as_loaded(name):
            name = next(parent for parent in depth_first(name, self._looked_up) if key in self._as_loaded(parent))
        file, document, syntax = self.parts[self._holders.get(name.strip(), [0])[-1]]
        if self._copied(name) is None and (line := plain_line(document, name, key, syntax)):
            return Source(file.name, name, document, line)
        return next(self._sources(name, key))

    def _sources(self, name: str, key: str) -> Iterator[Source]:
        for section in chain([name], depth_first(name, self._looked_up)):
            if (copied := self._copied(section)) is not None:
                yield from copied.get(key, ())
                continue
            for part, lines in self._lines_of(section).get(key, ()):
                yield Source(part.file.name, section, part.document, lines[key])

    def key_of(self, name: str, value: str) -> str | None:
        """The first key that has this value in a section, such as the number of an ID in a list."""
        if name not in self._keys:
            self._keys[name] = {text: key for key, text in reversed(list(self.section(name).items()))}
        return self._keys[name].get(value)

    def sections_holding(self, word: str) -> list[str]:
        """The sections that have a word somewhere in their values, in any letter case."""
        folded = word.lower()
        return [name for name, text in self._joined_values.items() if folded in text]

    @cached_property
    def _joined_values(self) -> dict[str, str]:
        return {name: ",".join(self.section(name).values()).lower() for name in self.names}

    def part(self, file: str | None) -> Part | None:
        return next((part for part in self.parts if part.file.name == file), None)

    def holder(self, name: str) -> Part | None:
        """The first file with a header of this name. A base file is the last resort."""
        holders = (part for part in self.parts_with(name) if name in part.document.places)
        return min(holders, key=lambda part: part.file.name in self._based, default=None)

    def own_part(self, part: Part) -> Part:
        """The mod's own file that takes the changes to a part: the part itself, unless it is a base file."""
        later = self.parts[self.parts.index(part) :]
        return next((other for other in later if other.file.name not in self._based), part)

    @cached_property
    def direct_heirs(self) -> dict[str, list[str]]:
        """The sections that name each parent."""
        index: dict[str, list[str]] = {}
        for name in self.names if self.inherits else ():
            for parent in self.parents(name):
                index.setdefault(parent, []).append(name)
        return index

    @cached_property
    def _based(self) -> set[str | None]:
        return {part.file.based_on for part in self.parts}

    @cached_property
    def _merge(self) -> ClientMerge | ColonMerge | None:
        if any(part.syntax.empty_clears for part in self.parts):
            return ClientMerge(self.parts)
        return ColonMerge(self.parts) if self._profile.syntax.colon_parents else None

    def _copied(self, name: str) -> KeyLines | None:
        """The lines of a section, if it is more than its files merged key by key."""
        if self._merge and name not in self._copies:
            changes = self._merge.changes(name, self.parts_with(name))
            self._copies[name] = self._merge.lines(name) if changes else None
        return self._copies.get(name)

    def _as_loaded(self, name: str) -> Mapping[str, str]:
        """The section in the game's memory, where `$Inherits` is still an ordinary key."""
        if name in self._loaded:
            return self._loaded[name]
        if (copied := self._copied(name)) is None:
            return self._loaded.setdefault(name, self._merged(name))
        if CLIENT_INHERITS in copied or isinstance(self._merge, ColonMerge):
            self._heirs.add(name)
        return self._loaded.setdefault(name, {key: lines[0].at.value for key, lines in copied.items()})

    def _looked_up(self, name: str) -> list[str]:
        """The parents in which the game looks for a key that the section lacks."""
        reads = self._profile.inherits and name not in self._profile.listed_kinds
        if not (written := self._as_loaded(name).get(INHERITS) if reads else None):
            return []
        if self._profile.syntax.exact_parents:
            return list(filter(None, written[:_EXACT_PARENTS_LIMIT].split(",")))
        return list(filter(None, map(str.strip, written.split(","))))

    def _with_inherited(self, name: str) -> Mapping[str, str]:
        values = self._as_loaded(name)
        for parent in depth_first(name, self._looked_up, self._sections) if INHERITS in values else ():
            self._heirs.add(name)  # Before `_sections` has it, as `edited` on another thread copies that first.
            values = {**(self._sections.get(parent) or self._as_loaded(parent)), **values}
        return values

    def _lines_of(self, name: str) -> dict[str, _PartLines]:
        """For each key of a section, the parts that set it, the latest first."""
        if name not in self._lines:
            by_key: dict[str, _PartLines] = {}
            for part in reversed(self.parts_with(name)):
                lines = lines_read(part.document, name, part.syntax)
                here = ((part, lines),)
                by_key |= dict.fromkeys(lines, here) | {key: by_key[key] + here for key in by_key.keys() & lines.keys()}
            self._lines[name] = by_key
        return self._lines[name]
