"""Merging two orders of the same things, such as the sections of a file or the lines of a section."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Hashable, Iterable
from typing import TypeVar

Identity = tuple[Hashable, int]  # A name, and how many of that name come before it.
Item = TypeVar("Item", bound=Hashable)


def numbered(names: Iterable[Hashable]) -> list[Identity]:
    """Tell repeats apart by counting them."""
    seen: Counter[Hashable] = Counter()
    identities = []
    for name in names:
        identities.append((name, seen[name]))
        seen[name] += 1
    return identities


def unmoved(base: Iterable[Item], side: Iterable[Item]) -> set[Item]:
    """The most items that have kept their order: the longest common subsequence. Neither order may repeat one."""
    places = {item: place for place, item in enumerate(base)}
    items = list(places)
    ends: list[int] = []  # For each length of run, the lowest place that such a run ends on.
    previous: dict[int, int] = {}
    for place in (places[item] for item in side if item in places):
        length = bisect_left(ends, place)
        previous[place] = ends[length - 1] if length else -1
        ends[length : length + 1] = [place]
    run, place = set(), ends[-1] if ends else -1
    while place >= 0:
        run.add(items[place])
        place = previous[place]
    return run


def merged_order(
    base: Collection[Identity], mine: Collection[Identity], theirs: Collection[Identity]
) -> list[Identity]:
    """Merge two orders, starting from theirs. What I added or moved follows its neighbour and their additions."""
    anchors = {identity for identity in unmoved(base, mine) if identity in theirs}
    anchors |= {identity for identity in mine if identity in theirs and identity not in base}
    followers: dict[Identity | None, list[Identity]] = {}
    anchor = None
    for identity in mine:
        if identity in anchors:
            anchor = identity
        else:
            followers.setdefault(anchor, []).append(identity)
    order: list[Identity] = []
    waiting = followers.get(None, [])
    for identity in theirs:
        if identity in anchors:
            order += [*waiting, identity]
            waiting = followers.get(identity, [])
        elif identity not in mine:
            order.append(identity)
    return order + waiting
