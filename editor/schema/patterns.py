"""Families of keys that one row of the catalogue stands for, such as `Weapon{1..WeaponCount}`.

| In a key's name | Matches |
|---|---|
| `{1..3}`, `{0..}` | A number in that range, which may be open |
| `{1..WeaponCount}`, `{0..NumberOfDocks-1}` | Any number from the first, with an effect up to that key's value |
| `{Armor}` | Each word of that enum. The catalogue turns these into keys with exact names |
| `{house}` | Any text |

In a default, `{n}` stands for the key's own number.
"""

import re
from collections.abc import Callable
from functools import cached_property
from itertools import product

from editor.schema.keys import Key

PLACEHOLDER = re.compile(r"\{([^}]*)\}")
_RANGE = re.compile(r"([0-9]+)\.\.(?:([0-9]+)|([A-Za-z.]+)(-1)?)?")
_MOST_LISTED = 128  # Whatever count is typed, a form lists no more of one family than this.


class KeyPattern:
    def __init__(self, key: Key) -> None:
        self.key = key
        self._members: dict[tuple[range, ...], list[Key]] = {}
        parts = PLACEHOLDER.split(key.name)
        self._texts = parts[::2]
        self._ranges = [_RANGE.fullmatch(placeholder) for placeholder in parts[1::2]]

    @cached_property
    def _name(self) -> re.Pattern[str]:
        """Compiling is slow, and most patterns never meet a name that starts and ends as they do."""
        groups = ["(0|[1-9][0-9]{0,8})" if span else "(.+)" for span in self._ranges]
        return re.compile(
            "".join(re.escape(text) + group for text, group in zip(self._texts, [*groups, ""], strict=True))
        )

    def match(self, name: str) -> Key | None:
        found = name.startswith(self._texts[0]) and name.endswith(self._texts[-1]) and self._name.fullmatch(name)
        if not found:
            return None
        terms, numbers = [], []
        for span, text in zip(self._ranges, found.groups(), strict=True):
            if span and not int(span[1]) <= int(text) <= int(span[2] or text):
                return None
            if span:
                numbers.append(int(text))
            if span and span[3]:
                terms.append(f"{span[3]}>={int(text) + bool(span[4])}")
        when = " or ".join(" and ".join(filter(None, [case, *terms])) for case in self.key.when.split(" or "))
        if not numbers:
            return self.key._replace(name=name)
        default = self.key.default.replace("{n}", str(numbers[0]))
        return self.key._replace(name=name, when=when, default=default, family=self.key.name, number=numbers[0])

    def members(self, value_of: Callable[[str], object]) -> list[Key]:
        """The keys that an object is offered before it writes any. Of an open range, that is the first."""
        numbers = tuple(_numbers(span, value_of) if span else range(0) for span in self._ranges)
        if numbers not in self._members:
            names = (PLACEHOLDER.sub("{}", self.key.name).format(*chosen) for chosen in product(*numbers))
            self._members[numbers] = list(filter(None, map(self.match, names)))
        return self._members[numbers]


def _numbers(span: re.Match[str], value_of: Callable[[str], object]) -> range:
    first, count = int(span[1]), value_of(span[3]) if span[3] else None
    last = count - bool(span[4]) if isinstance(count, int) else int(span[2] or first)
    return range(first, min(last + 1, first + _MOST_LISTED))
