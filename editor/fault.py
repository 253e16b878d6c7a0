"""A value that crashes or jams the game. Previews show its message, and checks report it under its code."""

from __future__ import annotations

from typing import Generic, NamedTuple, TypeVar

_Object = TypeVar("_Object")
_Other = TypeVar("_Other")


class Fault(NamedTuple, Generic[_Object]):
    code: str
    obj: _Object  # The object at fault. The simulation knows no objects, and gives None.
    keys: tuple[str, ...]  # The keys at fault, the likeliest first.
    message: str
    cure: str | None = None  # A value of the first key that mends the fault, where that is clear.

    @property
    def fix(self) -> tuple[str, str] | None:
        """The key to set, and its new value."""
        return (self.keys[0], self.cure) if self.cure else None

    def of(self, obj: _Other) -> Fault[_Other]:
        """The same fault, blamed on this object."""
        return Fault(self.code, obj, self.keys, self.message, self.cure)
