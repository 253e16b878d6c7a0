"""Did you mean: the name that a slip of the fingers most likely stands for."""

from collections.abc import Iterable
from difflib import get_close_matches

_MOST_COMPARED = 40


def nearest(written: str, names: Iterable[str], likeness: float = 0.8) -> str | None:
    """Comparing is slow, so only the names with nearly the same letters are compared."""
    folded = written.lower()
    letters, size = set(folded), len(folded)
    close = {
        lowered: name
        for name in names
        if -3 <= len(name) - size <= 3 and len(letters.symmetric_difference(lowered := name.lower())) <= 3
        if name != written
    }
    likeliest = sorted(close, key=lambda name: len(letters.symmetric_difference(name)))[:_MOST_COMPARED]
    found = get_close_matches(folded, likeliest, 1, likeness)
    return close[found[0]] if found else None


def did_you_mean(guess: str | None) -> str:
    return f" Did you mean {guess}?" if guess else ""
