"""The catalogue: every key that the engine reads, loaded from the tables in `resources/keys`."""

from collections.abc import Iterable, Iterator
from functools import cache

from editor.folders import RESOURCES
from editor.schema.keys import Home, Key, ValueType
from editor.schema.kinds import TECHNOS, Kind

FOLDER = RESOURCES / "keys"

_HOMES = {home.value: home for home in Home}
_TYPES = {value_type.value: value_type for value_type in ValueType}


class KeySet:
    """The keys of one kind of object, in the order of its form."""

    def __init__(self, keys: Iterable[Key]) -> None:
        self.all = tuple(keys)
        self.at = {home: {key.name: key for key in self.all if key.home is home} for home in Home}
        self.naming = {home: {name: key for name, key in self.at[home].items() if key.targets} for home in Home}
        self._by_name = self.at[Home.IMAGE] | self.at[Home.ART] | self.at[Home.RULES]

    def __iter__(self) -> Iterator[Key]:
        return iter(self.all)

    def __contains__(self, name: str) -> bool:
        return name in self._by_name

    def get(self, name: str) -> Key | None:
        """The key of this name. Where rules and art both have one, that of rules."""
        return self._by_name.get(name)


def keys_of(kind: Kind, name: str = "") -> KeySet:
    """The keys of a kind. Global settings differ by section, so they need its name."""
    return _key_set(kind, name if kind is Kind.SETTINGS else "")


@cache
def settings_sections() -> tuple[str, ...]:
    return tuple(
        sorted((path.stem for path in (FOLDER / "settings").glob("*.tsv")), key=lambda name: (name != "General", name))
    )


@cache
def naming_keys() -> frozenset[str]:
    """The name of every key whose value can name another section."""
    key_sets = [*map(keys_of, Kind), *(keys_of(Kind.SETTINGS, name) for name in settings_sections())]
    return frozenset({"Image"}.union(*(keys for key_set in key_sets for keys in key_set.naming.values())))


@cache
def unread_keys() -> dict[str, str]:
    """Keys that real files hold and the engine never reads, each with a note."""
    return {row[0]: row[1] for row in _rows("unread")}


@cache
def _key_set(kind: Kind, section: str) -> KeySet:
    if kind is Kind.ART:
        shared = {key.name: key for unit in TECHNOS for key in keys_of(unit) if key.home is not Home.RULES}
        return KeySet(key._replace(home=Home.ART, when="", flags=frozenset()) for key in shared.values())
    scopes = (f"settings/{section}",) if section else kind.scopes
    keys = {(key.name, key.home): key for scope in scopes for key in _scope(scope)}
    # Name and Image lead; then what units share; what all objects share comes last.
    order = sorted(scopes, key=lambda scope: {"type": 0, "techno": 1, "object": 3}.get(scope, 2))
    return KeySet({(key.name, key.home): keys[key.name, key.home] for scope in order for key in _scope(scope)}.values())


@cache
def _scope(name: str) -> tuple[Key, ...]:
    return tuple(map(_key, _rows(name)))


def _rows(name: str) -> list[list[str]]:
    return [line.split("\t") for line in (FOLDER / f"{name}.tsv").read_text("utf-8").splitlines()[1:]]


def _key(row: list[str]) -> Key:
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
    )
