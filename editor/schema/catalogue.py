"""The catalogue: every key that one engine reads, loaded from the tables in its profile's `keys` folders."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from editor.schema.homes import ART_HOMES, Home
from editor.schema.key_set import KeySet
from editor.schema.keys import Choices, Key, ValueType
from editor.schema.kinds import TECHNOS, Kind
from editor.schema.patterns import PLACEHOLDER

_HOMES = {home.value: home for home in Home}
_TYPES = {value_type.value: value_type for value_type in ValueType}
_IMPLIED_ENUMS = {ValueType.VERSES: "Armor", ValueType.LOCOMOTOR: "Locomotor", ValueType.PREREQUISITES: "Prerequisite"}
_SCOPE_ORDER = {
    "type": 0,
    "techno": 1,
    "object": 3,
}  # Name and Image lead the form, and what all objects share ends it.


class KeyFolder(NamedTuple):
    """The tables of one profile."""

    path: Path
    added_by: str  # The label of an extension. It is empty for a base game.


class Catalogue:
    """A table in a later folder adds rows to the same table of an earlier one, or replaces them.

    A row with the flag `unread` removes the row that it replaces.
    """

    def __init__(
        self,
        folders: Sequence[KeyFolder],
        scopes: Mapping[Kind, Sequence[str]],
        enums: Mapping[str, Choices],
        integer_flags: frozenset[str],
    ) -> None:
        self.enums = enums
        self._folders, self._scopes, self._integer_flags = tuple(folders), scopes, integer_flags
        self._key_sets: dict[Kind | str, KeySet] = {}
        self._keys = cache(self._read_keys)
        self.with_words = lru_cache(maxsize=4)(self._with_words)
        self.keys_named = lru_cache(maxsize=8192)(self._keys_named)

    def keys_of(self, kind: Kind, name: str = "") -> KeySet:
        """The keys of a kind. Global settings differ by section, so they need its name."""
        if keys := self._key_sets.get(kind):
            return keys
        place = name if kind is Kind.SETTINGS else kind
        if place not in self._key_sets:
            self._key_sets[place] = KeySet(self._keys(kind, name if kind is Kind.SETTINGS else ""))
        return self._key_sets[place]

    def key_sets(self) -> Iterator[KeySet]:
        yield from map(self.keys_of, self._scopes)
        yield from (self.keys_of(Kind.SETTINGS, name) for name in self.settings_sections)

    def keys_in(self, section: str, name: str, home: Home) -> list[Key]:
        """The keys that a line of a section may be. A few global sections take a key of any name."""
        if home is Home.RULES and section in self.open_sections:
            return list(filter(None, [self.keys_of(Kind.SETTINGS, section).get(name)]))
        return self.keys_named(name, home)

    @cached_property
    def open_sections(self) -> frozenset[str]:
        """The global sections whose keys the mod names itself."""
        return frozenset(name for name in self.settings_sections if self.keys_of(Kind.SETTINGS, name).takes_any_name)

    def is_reference(self, name: str) -> bool:
        """Whether any key of this name can name another section of rules or art."""
        keys = (*self.keys_named(name, Home.RULES), *self.keys_named(name, Home.ART))
        return name == "Image" or any(key.names_types for key in keys)

    def default_source(self, key: Key) -> tuple[str, str]:
        """The global section, if any, and the key that a derived default names. A key's own name can hold dots."""
        section, _, name = key.default[1:].partition(".")
        is_global = section in self.settings_sections and name in self.keys_of(Kind.SETTINGS, section)
        return (section, name) if is_global or (name and key.home is Home.SOUND) else ("", key.default[1:])

    @cached_property
    def settings_sections(self) -> tuple[str, ...]:
        names = {path.stem for folder in self._folders for path in (folder.path / "settings").glob("*.tsv")}
        return tuple(sorted(names, key=lambda name: (name != "General", name)))

    @cached_property
    def unread_keys(self) -> dict[str, str]:
        """Keys that real files hold and the engine never reads, each with a note."""
        return {row[0]: row[1] for folder in self._folders for row in _rows(folder.path / "unread.tsv")}

    @cached_property
    def word_sections(self) -> dict[str, str]:
        """The enum that a mod can add words to in each of these sections."""
        return {choices.section: enum for enum, choices in self.enums.items() if choices.section}

    def _with_words(self, added: tuple[tuple[str, tuple[str, ...]], ...]) -> Catalogue:
        """The same keys, with a mod's own words added to some enums."""
        extended = {enum: self.enums[enum].with_words(words) for enum, words in added if words}
        enums = {**self.enums, **extended}
        return Catalogue(self._folders, self._scopes, enums, self._integer_flags) if extended else self

    def _keys_named(self, name: str, home: Home) -> list[Key]:
        """The keys of this name in the files of a home, of any kind. Templates and unlisted sections have no kind."""
        homes = ART_HOMES if home in ART_HOMES else (home,)
        key_sets = (key_set for key_set in self.key_sets() if not key_set.takes_any_name)
        return [key for key_set in key_sets for each in homes if (key := key_set.get(name, each))]

    def _read_keys(self, kind: Kind, section: str) -> list[Key]:
        if kind is Kind.ART:
            shared = {key.name: key for unit in TECHNOS for key in self._keys(unit, "") if key.home is not Home.RULES}
            return [key._replace(home=Home.ART, when="", flags=frozenset()) for key in shared.values()]
        scopes = (f"settings/{section}",) if kind is Kind.SETTINGS else self._scopes.get(kind, ())
        tables = {scope: _table(self._folders, scope) for scope in scopes}
        narrowest: dict[tuple[str, Home], Key] = {}
        for table in tables.values():
            for key in table.values():
                _replace_row(narrowest, key)
        in_order = sorted(scopes, key=lambda scope: _SCOPE_ORDER.get(scope, 2))
        places = dict.fromkeys(place for scope in in_order for place in tables[scope])
        read = (key for place in places if "unread" not in (key := narrowest[place]).flags)
        return [each for key in read for each in self._completed(key)]

    def _completed(self, key: Key) -> list[Key]:
        """A key with its enum's words and its engine's flags. An enum in its name gives a key for each word."""
        if self._integer_flags and key.type is ValueType.INT:
            key = key._replace(flags=key.flags | self._integer_flags)
        if choices := self.enums.get(key.of or _IMPLIED_ENUMS.get(key.type, "")):
            key = key._replace(choices=choices)
        if "{" in key.name and (enum := next(filter(self.enums.__contains__, PLACEHOLDER.findall(key.name)), None)):
            return [key._replace(name=key.name.replace(f"{{{enum}}}", word)) for word in self.enums[enum].words]
        return [key]


@cache
def _table(folders: tuple[KeyFolder, ...], scope: str) -> Mapping[tuple[str, Home], Key]:
    table: dict[tuple[str, Home], Key] = {}
    for folder in folders:
        for key in _keys_in(folder.path / f"{scope}.tsv", folder.added_by):
            _replace_row(table, key)
    return table


def _replace_row(table: dict[tuple[str, Home], Key], key: Key) -> None:
    """A key that the engine read before still needs no further extension, and keeps its help unless it has its own."""
    if (replaced := table.get((key.name, key.home))) and "unread" not in replaced.flags:
        key = key._replace(help=key.help or replaced.help, added_by=key.added_by and replaced.added_by)
    table[key.name, key.home] = key


@cache
def _keys_in(table: Path, added_by: str) -> tuple[Key, ...]:
    return tuple(_key(row, added_by) for row in _rows(table))


def _rows(table: Path) -> list[list[str]]:
    return [line.split("\t") for line in table.read_text("utf-8").splitlines()[1:]] if table.exists() else []


def _key(row: list[str], added_by: str) -> Key:
    name, home, value_type, of, limit, default, unit, span, group, flags, when, help_text = row
    low, _, high = span.partition("..")
    return Key(
        name,
        _HOMES[home],
        _TYPES[value_type],
        of,
        int(limit) if limit else None,
        default,
        unit,
        (float(low), float(high)) if span else None,
        group,
        frozenset(flags.split()),
        when,
        help_text,
        added_by=added_by,
    )
