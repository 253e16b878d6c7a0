"""Suggests the name that a misspelt one most likely stands for."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cached_property
from operator import add

from editor.checks.problem import DID_YOU_MEAN

_MOST_COMPARED = 12
_MOST_SHARING_A_PAIR = 400  # A pair of letters that more names hold tells too little to be worth counting.


class Suggester:
    """Comparing is slow, so a name is compared only with those that share the most pairs of letters with it."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names: dict[str, list[str]] = {}
        for name in names:
            self._names.setdefault(name.lower(), []).append(name)
        self._answers: dict[tuple[str, float], str | None] = {}

    def __contains__(self, name: str) -> bool:
        """Whether it has the name, in any letter case."""
        return name.lower() in self._names

    def __len__(self) -> int:
        return len(self._names)

    def nearest(self, written: str, likeness: float = 0.8) -> str | None:
        if (written, likeness) not in self._answers:
            self._answers[written, likeness] = self._search(written, likeness)
        return self._answers[written, likeness]

    @cached_property
    def _by_pair(self) -> dict[str, list[str]]:
        by_pair = defaultdict(list)
        for folded in self._names:
            for pair in _pairs(folded):
                by_pair[pair].append(folded)
        return by_pair

    def _search(self, written: str, likeness: float) -> str | None:
        shared: Counter[str] = Counter()
        for pair in _pairs(written.lower()[:99]):
            shared.update(self._by_pair.get(pair, ())[:_MOST_SHARING_A_PAIR])
        close = [name for name, _ in shared.most_common(_MOST_COMPARED) if abs(len(name) - len(written)) <= 3]
        folded = written.lower()[:99]
        found = get_close_matches(folded, close, 3, likeness)
        found = [name for name in found if self._names[name] != [written]]
        if not found or _is_sibling(folded, found):
            return None
        return next((name for name in self._names[found[0]] if name != written), None)


def nearest(written: str, names: Iterable[str], likeness: float = 0.8) -> str | None:
    """One suggestion. The names that cannot be close are dropped first, which costs less than indexing them."""
    letters, size = set(written.lower()), len(written)
    close = (name for name in names if -3 <= len(name) - size <= 3 and len(letters ^ set(name.lower())) <= 4)
    return Suggester(close).nearest(written, likeness)


def did_you_mean(guess: str | None) -> str:
    return f"{DID_YOU_MEAN}{guess}?" if guess else ""


def _is_sibling(written: str, found: list[str]) -> bool:
    """Whether a name continues a series, as TWLT024 does TWLT026 or NAWEAP_A does GAWEAP_A, and so is no typo."""
    changes = [_changes(written, name) for name in found]
    if not changes[0] or sorted(written) == sorted(found[0]):
        return False
    numbered = all(written[place].isdigit() and found[0][place].isdigit() for place in changes[0])
    place = changes[0][0]
    lettered = len(changes[0]) == 1 and "_" in written and (place == 0 or written[place - 1 :] == "_" + written[-1])
    return numbered or lettered or changes[0] in changes[1:]


def _changes(written: str, name: str) -> list[int]:
    """The places in which two names of one length differ."""
    same_length = len(written) == len(name)
    return [place for place, letter in enumerate(written) if letter != name[place]] if same_length else []


def _pairs(name: str) -> Iterable[str]:
    return dict.fromkeys(map(add, "^" + name, name + "$"))
