"""The steps in which the engine makes its types: it reads a list, or gives each type of one kind its turn.

Each step records the sections that it read, so that after an edit the next `TypeIndex` repeats only a few of them.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Set
from typing import NamedTuple

from editor.ini.sections import NO_SECTION
from editor.mod.layers import Layer
from editor.schema.homes import Home
from editor.schema.key_set import KeySet
from editor.schema.keys import CREATING, Key
from editor.schema.kinds import Kind
from editor.schema.values import ID_LIMIT, Reading, cut, names_in

Moment = tuple[int, int]  # The numbers of a layer and of a turn in it.
Names = dict[str, str]  # IDs as they are spelt, by their lower case, in order.

_RULES, _ART, _IMAGE = Home.RULES, Home.ART, Home.IMAGE


class Roster:
    """The types of one kind so far. The lists are in the order of `names`."""

    def __init__(self) -> None:
        self.names: Names = {}
        self.made: list[Moment] = []
        self.first_layers: list[int] = []  # Only of those that have had a turn.
        self.listed: set[str] = set()
        self.images: dict[str, str] = {}

    def add(self, names: Names, now: Moment) -> None:
        known = self.names
        known |= {folded: name for folded, name in names.items() if folded not in known} if known else names
        self.made += [now] * (len(known) - len(self.made))

    def reach(self, layer: int) -> None:
        self.first_layers += [layer] * (len(self.names) - len(self.first_layers))

    def same_as(self, other: Roster) -> bool:
        return self._state() == other._state()

    def _state(self) -> tuple[object, ...]:
        return list(self.names.values()), self.made, self.first_layers, self.listed, self.images


class NamingLine(NamedTuple):
    """The line of a key that can name something."""

    key: Key
    text: str
    spellings: dict[str, list[str]]  # Each time that it names something, by the lower case.
    creates: list[tuple[Kind, str, str]]


class SectionNames:
    """What one section names, as one type reads it in one layer."""

    __slots__ = ("image", "kind", "layer", "lines", "section", "user")

    def __init__(self, kind: Kind, user: str, layer: int, section: Mapping[str, str], lines: list[NamingLine]) -> None:
        self.kind, self.user, self.layer, self.section, self.lines = kind, user, layer, section, lines
        self.image = ""

    def named(self) -> set[str]:
        return {folded for line in self.lines for folded in line.spellings}


class Texts(NamedTuple):
    """What the turns of one layer read. The map is always a layer, and has no text when none is open."""

    layer: int
    rules: Layer | None
    art: Layer
    in_rules: Reading
    in_art: Reading


class Turn:
    """The reading of these types' sections in one layer. Types of the same kind that they name are reached too."""

    def __init__(
        self, kind: Kind, keys: KeySet, names: list[str], roster: Roster, texts: Texts, earlier: Turn | None
    ) -> None:
        self.readings: dict[tuple[str, Home], SectionNames] = {}
        self.creates: dict[Kind, Names] = {}
        self.images = roster.images.copy()
        self.kind, self._keys, self._given = kind, keys, (names, roster.images)
        self._reached = list(names)
        self._read_all(roster.names, texts, earlier.readings if earlier else {})

    def still_holds(self, names: list[str], roster: Roster, in_rules: Set[str], in_art: Set[str]) -> bool:
        """Whether it would go the same way for these types, after edits to these sections."""
        if self._given != (names, roster.images):
            return False
        if self.kind.in_art:
            return _none_of(in_art, self._reached) and self._reaches_the_same(roster)
        untouched = _none_of(in_rules, self._reached) and _none_of(in_art, self.images.values())
        return untouched and self._reaches_the_same(roster)

    def _reaches_the_same(self, roster: Roster) -> bool:
        new = [name for folded, name in self.creates.get(self.kind, {}).items() if folded not in roster.names]
        return new == self._reached[len(self._given[0]) :]

    def _read_all(self, known: Names, texts: Texts, earlier: Mapping[tuple[str, Home], SectionNames]) -> None:
        kind, keys, reached, images = self.kind, self._keys, self._reached, self.images
        readings, creates = self.readings, self.creates
        by_text: dict[tuple[str, Home, str], NamingLine] = {}  # Most lines are the same in many sections.

        def read(user: str, home: Home, section: Mapping[str, str]) -> SectionNames:
            reading = earlier.get((user, home))
            if reading is None or reading.section is not section:
                how = texts.in_rules if home is _RULES else texts.in_art
                lines = [
                    by_text.get(place := (key.name, home, text)) or by_text.setdefault(place, _line(key, text, how))
                    for key, text in keys.references(section, home)
                ]
                reading = SectionNames(kind, user, texts.layer, section, lines)
                if "Image" in section:
                    reading.image = cut(section["Image"], ID_LIMIT, how.encoding)
            readings[user, home] = reading
            for line in reading.lines:
                for target, folded, name in line.creates:
                    if target not in creates:
                        creates[target] = {}
                    if folded not in creates[target]:
                        creates[target][folded] = name
                        if target is kind and folded not in known:
                            reached.append(name)
            return reading

        if kind.in_art:
            for name in reached:
                if section := texts.art.section(name):
                    read(name, _ART, section)
        elif texts.rules:
            has_image, in_layer = _IMAGE in keys.homes, texts.rules.names
            for name in reached:
                # Art is read while the rules section is, so a type with no rules section reads none.
                if name in in_layer and (section := texts.rules.section(name)):
                    image = read(name, _RULES, section).image or images.get(name) or name
                    if has_image and image != images.get(name):
                        images[name] = image
                        read(name, _IMAGE, texts.art.section(image))


def section_of(layer: Layer | None, name: str) -> Mapping[str, str]:
    return layer.section(name) if layer else NO_SECTION


def _line(key: Key, text: str, how: Reading) -> NamingLine:
    spellings: dict[str, list[str]] = {}
    for name in names_in(key, text, how):
        spellings.setdefault(name.lower(), []).append(name)
    created = spellings.items() if key.type in CREATING else ()
    return NamingLine(key, text, spellings, [(key.targets[0], folded, names[0]) for folded, names in created])


def _none_of(edited: Set[str], names: Iterable[str]) -> bool:
    return not edited or edited.isdisjoint(names)
