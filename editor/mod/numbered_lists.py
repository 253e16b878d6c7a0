"""Numbered keys as a list: `Weapon2`, `EliteWeapon2` and `Weapon2FLH` are one entry, and `WeaponCount` its length."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from editor.errors import Refusal
from editor.mod.editing import existing, set_values
from editor.mod.model import GameObject, Mod
from editor.schema.keys import Key

_COUNTED = re.compile(r"(?P<start>[^{]*)\{(?:1\.\.(?P<from_one>[\w.]+)|0\.\.(?P<from_zero>[\w.]+)-1)\}")
_LONGEST = 128  # A form lists no more than this.


@dataclass(frozen=True)
class NumberedList:
    obj: GameObject
    count: Key
    length: int
    place: int  # The entry of the key that the list was found by, from 0.

    def inserted(self) -> list[int | None]:
        """The order with an empty entry after this one."""
        return [*range(self.place + 1), None, *range(self.place + 1, self.length)]

    def removed(self) -> list[int | None]:
        return [place for place in range(self.length) if place != self.place]

    def moved(self, step: int) -> list[int | None]:
        order = self.removed()
        order.insert(self.place + step, self.place)
        return order

    def changes(self, order: Sequence[int | None]) -> dict[Key, str]:
        """The new text of each key that differs once the entries stand in this order. None is an empty entry."""
        obj, texts = self.obj, {self.count: str(len(order))}
        for sister in dict.fromkeys(self.key_at(key, 0) for key in obj.all_keys() if _count_of(key) == self.count.name):
            for place in range(max(self.length, len(order))):
                origin = order[place] if place < len(order) else None
                texts[self.key_at(sister, place)] = (
                    "" if origin is None else obj.text(self.key_at(sister, origin)) or ""
                )
        return {key: text for key, text in texts.items() if text != (obj.text(key) or "")}

    def rearranged(self, order: Sequence[int | None], file: str | None = None) -> Mod:
        """Raises Refusal if a key that must be empty would show the value of a parent or of an earlier file."""
        changes = self.changes(order)
        mod = set_values(self.obj.mod, [(self.obj.id, key, text) for key, text in changes.items()], file)
        after = existing(mod, self.obj.id)
        for key, text in changes.items():
            listed = numbered_list(after, key)
            if listed and not text and (line := after.written(key)):
                raise Refusal(f"{key.name} would have to be empty, but [{line.section}] in {line.file} sets it.")
        return mod

    def key_at(self, sister: Key, place: int) -> Key:
        """The key of the same family in another entry."""
        parts = _COUNTED.match(sister.family)
        assert parts
        start, number = parts["start"], place + bool(parts["from_one"])
        key = self.obj.keys.get(sister.name.replace(f"{start}{sister.number}", f"{start}{number}", 1), sister.home)
        assert key
        return key


def numbered_list(obj: GameObject, key: Key) -> NumberedList | None:
    """The list that a key is in. None unless another key gives the list's length, and the key is within that."""
    name = _count_of(key)
    if name is None or key.number is None or (count := obj.keys.get(name)) is None:
        return None
    length, place = obj[count], key.number - ("{1.." in key.family)
    return NumberedList(obj, count, length, place) if isinstance(length, int) and place < length <= _LONGEST else None


def _count_of(key: Key) -> str | None:
    parts = _COUNTED.match(key.family)
    name = parts and (parts["from_one"] or parts["from_zero"])
    return name if name and not name.isdigit() else None
