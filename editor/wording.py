"""Counts and lists in a sentence."""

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
