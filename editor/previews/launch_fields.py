"""Reading a scene file's `launch`, with a refusal that names any field that cannot be used."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeGuard, TypeVar

from editor.errors import Refusal
from editor.simulation.integers import LARGEST
from editor.simulation.scene import MAX_BYSTANDERS, MAX_HEIGHT, Point
from editor.simulation.terrain import MAP_LEPTONS, on_map

_Word = TypeVar("_Word", bound=str)


@dataclass(frozen=True)
class Fields:
    """A JSON object. A field without a default must be present."""

    values: Mapping[str, object]
    label: str

    def __contains__(self, name: str) -> bool:
        return self.values.get(name) is not None

    def number(self, name: str, default: float | None = None, low: int = -LARGEST, high: int = LARGEST) -> float:
        value = self._get(name, default)
        if not _is_number(value) or not low <= value <= high:
            raise self._refusal(name, f"a number from {low} to {high}")
        return value

    def whole(self, name: str, default: int | None = None, low: int = -LARGEST, high: int = LARGEST) -> int:
        return int(self.number(name, default, low, high))

    def flag(self, name: str) -> bool:
        value = self._get(name, False)
        if value not in (True, False):
            raise self._refusal(name, "true or false")
        return bool(value)

    def text(self, name: str, default: str | None = None) -> str:
        value = self._get(name, default)
        if not isinstance(value, str | int | float):
            raise self._refusal(name, "text")
        return str(value)

    def word(self, name: str, choices: tuple[_Word, ...], default: _Word | None = None) -> _Word:
        value = str(self._get(name, default))
        for choice in choices:
            if choice == value:
                return choice
        raise self._refusal(name, f"one of: {', '.join(choices)}")

    def vector(self, name: str) -> tuple[float, float, float]:
        match self.values.get(name):
            case [x, y, z] if _is_number(x) and _is_number(y) and _is_number(z):
                return x, y, z
        raise self._refusal(name, "three numbers, [x, y, z]")

    def point(self, name: str) -> Point:
        x, y, z = map(int, self.vector(name))
        if not on_map(x, y) or abs(z) > MAX_HEIGHT:
            raise self._refusal(name, f"on the map: x and y from 0 to {MAP_LEPTONS - 1}, and z within ±{MAX_HEIGHT}")
        return x, y, z

    def pair(self, name: str, low: int, high: int) -> tuple[int, int]:
        match self.values.get(name):
            case [int(first), int(second)] if low <= first <= high and low <= second <= high:
                return first, second
        raise self._refusal(name, f"two whole numbers from {low} to {high}")

    def wholes(self, name: str, low: int, high: int) -> list[int]:
        value = self.values.get(name)
        if not isinstance(value, list) or not all(type(it) is int and low <= it <= high for it in value):
            raise self._refusal(name, f"a list of whole numbers from {low} to {high}")
        return value

    def inner(self, name: str) -> "Fields":
        value = self.values.get(name)
        if not isinstance(value, dict):
            raise self._refusal(name, "a JSON object")
        return Fields(value, f"{self.label}.{name}")

    def entries(self, name: str) -> list["Fields"]:
        value = self._get(name, [])
        if not isinstance(value, list) or len(value) > MAX_BYSTANDERS or not all(isinstance(it, dict) for it in value):
            raise self._refusal(name, f"a list of at most {MAX_BYSTANDERS} JSON objects")
        return [Fields(entry, f"{self.label}.{name}[{index}]") for index, entry in enumerate(value)]

    def _get(self, name: str, default: object) -> object:
        return self.values[name] if name in self else default

    def _refusal(self, name: str, wanted: str) -> Refusal:
        return Refusal(f"The scene's {self.label}.{name} must be {wanted}.")


def _is_number(value: object) -> TypeGuard[float]:
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) <= LARGEST
