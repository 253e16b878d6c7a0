"""A layer: one text as the engine holds it. Includes and inheritance can merge it from several files."""

from __future__ import annotations

import re
from collections.abc import Collection, Container, Iterator, Mapping, Sequence
from enum import Enum
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from editor.games.file_roles import INHERITS, ModFile, Role
from editor.games.profile import Profile
from editor.ini.document import Document
from editor.ini.lines import BLANKS, comment_of
from editor.ini.sections import NO_SECTION, PLAIN, Line, Syntax, lines_read, read_section

CLIENT_INHERITS = "BaseSection"
PARENT_KEYS = (INHERITS, CLIENT_INHERITS)
_INCLUDE_DEPTH_LIMIT = 64
_COLON_PARENT = re.compile(r"[^\]]*\]:\[([^\]]+)\]")


class IncludeFault(Enum):
    MISSING = "does not exist"
    OUTSIDE = "is outside the game folder"
    UNREADABLE = "cannot be read as an INI file"
    CYCLE = "includes this file in turn"


class BrokenInclude(NamedTuple):
    file: str
    section: str
    key: str
    target: str
    fault: IncludeFault


class Source(NamedTuple):
    """One line that gives a key a value."""

    file: str
    section: str  # Another object's, when the value is inherited.
    document: Document
    at: Line

    @property
    def text(self) -> str:
        return self.at.value.strip(BLANKS)

    @property
    def line(self) -> int:
        return self.at.number(self.document)

    @property
    def comment(self) -> str:
        return comment_of(self.document.blocks[self.at.place].line(self.at.offset))


class Part(NamedTuple):
    file: ModFile
    document: Document
    syntax: Syntax


_PartLines = tuple[tuple[Part, dict[str, Line]], ...]  # Parts, each with its lines of one section.


class Layer:
    """Its parts are in the order of merging: a later one overwrites an earlier one key by key."""

    def __init__(self, main: ModFile, parts: Sequence[Part], profile: Profile) -> None:
        self.main = main
        self.parts = tuple(parts)
        self.encoding = next(part.document.encoding for part in parts if part.file == main)
        self._parent_keys = (INHERITS,) * profile.inherits + (CLIENT_INHERITS,) * main.preprocessed
        self._profile = profile
        self._heirs: set[str] = set()  # The sections that have been found to inherit.
        self._sections: dict[str, Mapping[str, str]] = {}
        self._keys: dict[str, dict[str, str]] = {}
        self._lines: dict[str, dict[str, _PartLines]] = {}

    def edited(self, parts: Sequence[Part]) -> Layer:
        """The same files with other text. What was cached about the untouched sections is kept."""
        layer = Layer(self.main, parts, self._profile)
        layer._sections = self._sections.copy()
        stale = self._heirs.copy()
        for old, new in zip(self.parts, parts, strict=True):
            if old.document is not new.document:
                start, stop, new_stop = old.document.differing_range(new.document)
                touched = {*old.document.blocks[start:stop]} ^ {*new.document.blocks[start:new_stop]}
                stale.update(name for block in touched if block.name for name in (block.name, block.name.strip()))
                stale.update(old.document.order_sensitive, new.document.order_sensitive)
        if all(old.document.places is new.document.places for old, new in zip(self.parts, parts, strict=True)):
            layer.names, layer._holders = self.names, self._holders
        for name in stale:
            layer._sections.pop(name, None)
        return layer

    @property
    def inherits(self) -> bool:
        return bool(self._parent_keys)

    @cached_property
    def names(self) -> Collection[str]:
        """The name of every header, in order."""
        trimmed = self.parts[0].syntax.trims_names
        return {name.strip() if trimmed else name: None for part in self.parts for name in part.document.places}

    def section(self, name: str) -> Mapping[str, str]:
        """Every key that a look-up in this section finds, inherited ones included. Empty if there is no section."""
        values = self._sections.get(name)
        if values is None and not self._parent_keys:
            values = self._sections[name] = self.own_section(name)
        elif values is None:
            # The furthest ancestors come first, so that a long line of heirs is walked only once.
            for heir in reversed([name, *self.ancestors(name, self._sections)]):
                if heir not in self._sections:
                    self._sections[heir] = self._with_inherited(heir)
            values = self._sections[name]
        return values

    def own_section(self, name: str) -> Mapping[str, str]:
        if len(self.parts) == 1:
            return read_section(self.parts[0].document, name, self.parts[0].syntax)
        found = [values for part in self.parts_with(name) if (values := read_section(part.document, name, part.syntax))]
        if len(found) > 1:
            return {key: value for values in found for key, value in values.items()}
        return found[0] if found else NO_SECTION

    def parts_with(self, name: str) -> Sequence[Part]:
        """The parts that may have a header of this name, so that a look-up need not try every included file."""
        if len(self.parts) == 1:
            return self.parts
        return [self.parts[index] for index in self._holders.get(name.strip(), ())]

    @cached_property
    def _holders(self) -> dict[str, list[int]]:
        holders: dict[str, list[int]] = {}
        for index, part in enumerate(self.parts if len(self.parts) > 1 else ()):
            for name in set(map(str.strip, part.document.places)):
                holders.setdefault(name, []).append(index)
        return holders

    def parents(self, name: str) -> list[str]:
        """The sections that this one names to inherit from."""
        if name in self._profile.listed_kinds:
            return []
        values = self.own_section(name)
        named = [parent.strip() for key in self._parent_keys for parent in values.get(key, "").split(",")]
        for part in self.parts_with(name):
            for place in part.document.places.get(name, ()) if part.syntax.colon_parents else ():
                if colon := _COLON_PARENT.match(part.document.blocks[place].text):
                    named.append(colon[1])
        return [parent for parent in named if parent]

    def ancestors(self, name: str, not_past: Container[str] = ()) -> Iterator[str]:
        """Left to right and depth first, each once, so that a cycle ends."""
        seen, stack = {name}, self.parents(name)[::-1]
        while stack:
            if (parent := stack.pop()) not in seen:
                seen.add(parent)
                yield parent
                stack += () if parent in not_past else self.parents(parent)[::-1]

    def sources(self, name: str, key: str) -> list[Source]:
        """The lines that set a key in this layer. The one that wins is first."""
        return list(self._sources(name, key)) if key in self.section(name) else []

    def source(self, name: str, key: str) -> Source:
        """The line that wins, for a key that the section has."""
        return next(self._sources(name, key))

    def _sources(self, name: str, key: str) -> Iterator[Source]:
        for section in chain([name], self.ancestors(name) if self._parent_keys else ()):
            for part, lines in self._lines_of(section).get(key, ()):
                yield Source(part.file.name, section, part.document, lines[key])

    def key_of(self, name: str, value: str) -> str | None:
        """The first key that has this value in a section, such as the number of an ID in a list."""
        if name not in self._keys:
            self._keys[name] = {text: key for key, text in reversed(list(self.section(name).items()))}
        return self._keys[name].get(value)

    def part(self, file: str | None) -> Part | None:
        return next((part for part in self.parts if part.file.name == file), None)

    def holder(self, name: str) -> Part | None:
        """The first file with a header of this name."""
        return next((part for part in self.parts_with(name) if name in part.document.places), None)

    def _with_inherited(self, name: str) -> Mapping[str, str]:
        values = self.own_section(name)
        for parent in self.ancestors(name, self._sections):
            self._heirs.add(name)  # Before `_sections` has it, as `edited` on another thread copies that first.
            values = {**(self._sections.get(parent) or self.own_section(parent)), **values}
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


class Merging:
    """Expands files into the parts of a layer, following their includes."""

    def __init__(
        self,
        files: Mapping[str, ModFile],
        documents: Mapping[str, Document],
        includes: Mapping[str, str | IncludeFault],
        profile: Profile,
    ) -> None:
        self._files, self._documents, self._includes, self._profile = files, documents, includes, profile
        self.broken: list[BrokenInclude] = []

    def parts(self, mains: Sequence[ModFile]) -> tuple[Part, ...]:
        expanded: dict[str, list[str]] = {}
        return tuple(self._part(name) for main in mains for name in self._expand(main.name, (), expanded))

    def _part(self, name: str) -> Part:
        file, syntax = self._files[name], self._profile.syntax
        # Even the original parser merges these files into the loaded data line by line.
        if syntax.hashed and file.role in (Role.ARTFS, Role.SOUND01):
            syntax = PLAIN
        return Part(file, self._documents[name], syntax)

    def _expand(self, name: str, above: tuple[str, ...], expanded: dict[str, list[str]]) -> list[str]:
        if name not in expanded:
            trail = (*above, name)
            before = self._listed(trail, self._profile.fills_from)[::-1]
            after = self._listed(trail, self._profile.includes)
            order = [file for listed in before for file in self._expand(listed, trail, expanded)]
            order += [name, *(file for listed in after for file in self._expand(listed, trail, expanded))]
            expanded[name] = list(dict.fromkeys(reversed(order)))[::-1]  # Read twice, a file counts the last time.
        return expanded[name]

    def _listed(self, trail: tuple[str, ...], sections: tuple[str, ...]) -> list[str]:
        name, listed = trail[-1], []
        for section in sections:
            for key, target in read_section(self._documents[name], section, self._profile.syntax).items():
                found = self._includes.get(target.lower(), IncludeFault.MISSING)
                if found in trail or len(trail) > _INCLUDE_DEPTH_LIMIT:
                    found = IncludeFault.CYCLE
                if isinstance(found, IncludeFault):
                    self.broken.append(BrokenInclude(name, section, key, target, found))
                else:
                    listed.append(found)
        return listed
