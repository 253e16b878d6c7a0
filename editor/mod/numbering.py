"""The number by which an AI file or a map knows each type: its place in the order in which the game makes them."""

from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile

from editor.games.file_roles import FIRESTORM_ROLES, MULTIPLAYER_ROLES, Role
from editor.mod.ai_texts import WRITTEN_LIKE_MAPS
from editor.mod.layers import Layer
from editor.mod.model import Mod
from editor.mod.type_index import TypeIndex
from editor.schema.kinds import Kind


class Numbering:
    """The types of a mod's rules, followed by those of a map's `own` layers. IDs are in lower case.

    The mod's own index answers for the layers that both begin with. Only a later type needs an index of its own.
    """

    def __init__(self, mod: Mod, own: Sequence[Layer] = ()) -> None:
        self._mod = mod
        left_out = (*WRITTEN_LIKE_MAPS, *(_not_loaded(own[0]) if own else ()))
        self._layers = [*(layer for layer in mod.switched_on().layers if layer.main.role not in left_out), *own]
        self._rules = len(self._layers) - len(own)
        pairs = zip(self._layers, mod.layers, strict=False)
        self._shared = len(list(takewhile(lambda pair: pair[0].parts == pair[1].parts, pairs)))
        self._first: dict[Kind, list[str]] = {}

    def names(self, kind: Kind) -> list[str]:
        return list(self._index.records[kind])

    def name(self, kind: Kind, number: int) -> str | None:
        names = first if number < len(first := self._first_names(kind)) else self.names(kind)
        return names[number] if number < len(names) else None

    def number(self, kind: Kind, name: str) -> int | None:
        names = first if name in (first := self._first_names(kind)) else self.names(kind)
        return names.index(name) if name in names else None

    def rules_names(self, kind: Kind) -> list[str]:
        """The types that are there before the map's own layers are read."""
        index = self._mod.type_index if self._shared >= self._rules else self._index
        return [name for name, record in index.records[kind].items() if record.made[0] < self._rules]

    def _first_names(self, kind: Kind) -> list[str]:
        if kind not in self._first:
            records = self._mod.type_index.records[kind]
            self._first[kind] = [name for name, record in records.items() if record.made[0] < self._shared]
        return self._first[kind]

    @cached_property
    def _index(self) -> TypeIndex:
        mod = self._mod
        if self._shared == len(self._layers) == len(mod.layers):
            return mod.type_index
        layers = [*mod.layers[: self._shared], *self._layers[self._shared :]]
        return TypeIndex(layers, mod.art, mod.profile, mod.catalogue, mod.type_index)


def _not_loaded(layer: Layer) -> tuple[Role, ...]:
    """A mission is played without the multiplayer rules, and with Firestorm only if it asks for that."""
    basic = layer.section("Basic")
    if "Player" not in basic or basic.get("MultiplayerOnly", "0")[0] in "1yYtT":
        return ()
    return MULTIPLAYER_ROLES + (() if basic.get("RequiredAddOn") == "1" else FIRESTORM_ROLES)
