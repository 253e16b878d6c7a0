"""Merging two orders of the same things, such as the sections of a file or the lines of a section."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Hashable, Iterable

Identity = tuple[Hashable, int]


def numbered(names: Iterable[Hashable]) -> list[Identity]:
    """Tell repeats apart by counting them."""
    seen: Counter[Hashable] = Counter()
    identities = []
    for name in names:
        identities.append((name, seen[name]))
        seen[name] += 1
    return identities


def unmoved(base: Iterable[Identity], side: Iterable[Identity]) -> set[Identity]:
    """The longest common subsequence of the two orders."""
    places = {identity: place for place, identity in enumerate(base)}
    ends: list[int] = []  # For each length of run, the lowest place that such a run ends on.
    last_of: list[Identity] = []
    before: dict[Identity, Identity | None] = {}
    for identity in side:
        if identity in places:
            length = bisect_left(ends, places[identity])
            ends[length : length + 1], last_of[length : length + 1] = [places[identity]], [identity]
            before[identity] = last_of[length - 1] if length else None
    run = set()
    link = last_of[-1] if last_of else None
    while link:
        run.add(link)
        link = before[link]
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
