"""Which of several equal names the original parser finds: it sorts hashes unstably, then bisects them."""

import zlib
from collections.abc import Sequence

LINE_LIMIT = 511
_SHORT_RANGE = 8

_Item = tuple[int, int]


def name_hash(name: bytes) -> int:
    """The engine's hash of a name, as a signed 32-bit number."""
    if rest := len(name) % 4:
        name += bytes([rest]) + name[-rest:][:1] * (3 - rest)
    crc = zlib.crc32(name)
    return crc - (1 << 32) if crc >> 31 else crc


def winners(names: Sequence[str], encoding: str) -> dict[str, int]:
    """For each name, the position in `names` of the one that a look-up finds."""
    hashes = [name_hash(name.encode(encoding, "replace")) for name in names]
    items = [(hashed, position) for position, hashed in enumerate(hashes)]
    _sort(items)
    return {name: _search(items, hashed) for name, hashed in zip(names, hashes, strict=True)}


def _sort(items: list[_Item]) -> None:
    ranges = [(0, len(items) - 1)]
    while ranges:
        low, high = ranges.pop()
        if high - low < _SHORT_RANGE:
            for last in range(high, low, -1):
                largest = max(range(low, last + 1), key=lambda position: items[position][0])
                items[largest], items[last] = items[last], items[largest]
        else:
            up, down = _partition(items, low, high)
            ranges += [(low, down - 1), (up, high)]


def _partition(items: list[_Item], low: int, high: int) -> tuple[int, int]:
    middle = low + (high - low + 1) // 2
    items[low], items[middle] = items[middle], items[low]
    pivot = items[low][0]
    up, down = low, high + 1
    while True:
        up += 1
        while up <= high and items[up][0] <= pivot:
            up += 1
        down -= 1
        while down > low and items[down][0] >= pivot:
            down -= 1
        if down < up:
            items[low], items[down] = items[down], items[low]
            return up, down
        items[up], items[down] = items[down], items[up]


def _search(items: list[_Item], hashed: int) -> int:
    base, count = 0, len(items)
    while True:
        half = count // 2
        probe, position = items[base + half]
        if probe == hashed:
            return position
        if probe > hashed:
            count = half
        else:
            base, count = base + half + 1, count - half - 1
