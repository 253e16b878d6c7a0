"""Protocols for the parts of `Mod` and `GameObject` that adjustments read. Importing the model would be a cycle."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Protocol

from editor.games.profile import Profile
from editor.mod.layers import Layer
from editor.schema.homes import Home
from editor.schema.key_set import KeySet
from editor.schema.keys import Key
from editor.schema.kinds import Kind
from editor.schema.values import Value


class _Mod(Protocol):
    profile: Profile
    layers: tuple[Layer, ...]

    def settings(self, section: str) -> Adjustable: ...
    def object(self, kind: Kind, name: str) -> Adjustable | None: ...


class Adjustable(Protocol):
    kind: Kind
    name: str
    keys: KeySet

    @property
    def mod(self) -> _Mod: ...
    def __getitem__(self, key: Key | str) -> Value: ...
    def as_read(self, key: Key) -> Value: ...
    def default(self, key: Key) -> Value: ...
    def text(self, key: Key | str) -> str | None: ...
    def follow(self, key: Key | str) -> Adjustable | None: ...
    def sections(self, home: Home) -> list[tuple[Layer, Mapping[str, str]]]: ...
