"""The keys of one kind of object, found by their exact name or by a pattern."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import filterfalse

from editor.schema.homes import MAIN_HOMES, Home
from editor.schema.keys import Key
from editor.schema.patterns import KeyPattern


class KeySet:
    """Iterating gives the keys that have an exact name, in the order of the form."""

    def __init__(self, keys: Iterable[Key]) -> None:
        exact: list[Key] = []
        self._patterns: dict[KeyPattern, int] = {}  # With the number of exact keys that come before each.
        for key in keys:
            if "{" in key.name:
                self._patterns[KeyPattern(key)] = len(exact)
            else:
                exact.append(key)
        self._exact = tuple(exact)
        self._at: dict[Home, dict[str, Key]] = {home: {} for home in Home}
        for key in self._exact:
            self._at[key.home][key.name] = key
        self._naming = {home: {key.name: key for key in self.of_home(home) if key.names_types} for home in Home}
        self._plain = {home: self._at[home].keys() - self._naming[home] for home in Home}
        self._anywhere = {name: key for home in reversed(Home) for name, key in self._at[home].items()}
        self._has_naming_patterns = any(pattern.key.names_types for pattern in self._patterns)
        self.takes_any_name = any(pattern.key.name == "{name}" for pattern in self._patterns)
        self._matched = lru_cache(maxsize=4096)(self._match)
        self.homes = frozenset(key.home for key in (*exact, *(pattern.key for pattern in self._patterns)))

    def __iter__(self) -> Iterator[Key]:
        return iter(self._exact)

    def __contains__(self, name: str) -> bool:
        return self.get(name) is not None

    def get(self, name: str, home: Home | None = None) -> Key | None:
        """The key of this name. Where rules and art both have one and no `home` is given, it is that of rules."""
        key = (self._at[home] if home else self._anywhere).get(name)
        return key if key or not self._patterns else self._matched(name, home)

    def require(self, name: str, home: Home) -> Key:
        """A key that the catalogue is known to have."""
        return self._at[home][name]

    def of_home(self, home: Home) -> Iterable[Key]:
        return self._at[home].values()

    def expanded(self, value_of: Callable[[str], object], written: Iterable[str]) -> list[Key]:
        """Every key, with each pattern's keys in its place. `value_of` gives the keys that end a range of numbers."""
        members: dict[KeyPattern, dict[str, Key]] = {pattern: {} for pattern in self._patterns}
        for name in written if members else ():
            if name not in self._anywhere and (key := self._matched(name, None)):
                members[next(pattern for pattern in members if pattern.match(name))][name] = key
        keys = list(self._exact)
        for pattern, place in reversed(self._patterns.items()):
            listed = {key.name: key for key in pattern.members(value_of) if key.name not in self._anywhere}
            keys[place:place] = (listed | members[pattern]).values()
        return keys

    def references(self, section: Mapping[str, str], home: Home) -> list[tuple[Key, str]]:
        """The keys of a section whose values name types of rules or art, each with its text."""
        naming, plain = self._naming[home], self._plain[home]
        if not self._has_naming_patterns:
            return [(naming[name], text) for name, text in section.items() if name in naming]
        others = filterfalse(plain.__contains__, section)
        return [(key, section[name]) for name in others if (key := self.get(name, home)) and key.names_types]

    def _match(self, name: str, home: Home | None) -> Key | None:
        homes = (home,) if home else MAIN_HOMES
        found = (pattern.match(name) for each in homes for pattern in self._patterns if pattern.key.home is each)
        return next(filter(None, found), None)
