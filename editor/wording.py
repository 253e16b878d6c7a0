"""Counts, lists and shares in a sentence."""

from collections.abc import Iterable

_NAMED_AT_MOST = 6


def counted(number: float, noun: str) -> str:
    return f"{number:,.12g} {noun}{'' if number == 1 else 's'}"


def listing(names: Iterable[str]) -> str:
    """`A, B and C`, cut short when there are many."""
    unique = list(dict.fromkeys(names))
    if len(unique) > _NAMED_AT_MOST:
        unique[_NAMED_AT_MOST - 1 :] = [f"{len(unique) - _NAMED_AT_MOST + 1} more"]
    return " and ".join(filter(None, (", ".join(unique[:-1]), *unique[-1:])))


def percent(share: float) -> str:
    """A share that is never rounded to none or to all."""
    if 0 < share <= 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= share < 1 else f"{share:.0%}"
