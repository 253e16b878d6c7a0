"""Which values name what, gathered from the turns of a type index."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import chain, count
from typing import NamedTuple

from editor.mod.records import ObjectId
from editor.mod.turns import NamingLine, SectionNames, Turn
from editor.schema.homes import MAIN_HOMES
from editor.schema.keys import Key


class Mention(NamedTuple):
    """A value of `user` names `name`, as spelt there. Overridden values are mentions too."""

    user: ObjectId
    key: Key
    name: str
    layer: int  # The rules layer that was being read.


class Mentions(Mapping[str, list[Mention]]):
    """The mentions of each name, by its lower case, in the order of reading. Each list is made when it is asked for."""

    def __init__(self, turns: list[Turn], earlier: Mentions | None) -> None:
        self._turns = turns
        self._lists: dict[str, list[Mention]] = {}
        self._naming: dict[str, list[SectionNames]] = earlier._naming.copy() if earlier else {}
        gone, new = self._differing(earlier) if earlier else (set(), self._readings())
        added = defaultdict(list)
        for reading in new:
            for line in reading.lines:
                for folded in line.spellings:
                    added[folded].append(reading)
        for folded in {folded for reading in gone for folded in reading.named()}:
            if kept := [reading for reading in self._naming.pop(folded) if reading not in gone]:
                self._naming[folded] = kept
        for folded, readings in added.items():
            self._naming[folded] = self._naming.get(folded, []) + readings

    def __getitem__(self, folded: str) -> list[Mention]:
        if folded not in self._lists:
            self._lists[folded] = [
                Mention(ObjectId(reading.kind, reading.user), line.key, name, reading.layer)
                for reading in sorted(set(self._naming[folded]), key=self._order.__getitem__)
                for line in reading.lines
                for name in line.spellings.get(folded, ())
            ]
        return self._lists[folded]

    def __contains__(self, folded: object) -> bool:
        return folded in self._naming

    def __iter__(self) -> Iterator[str]:
        return iter(self._naming)

    def __len__(self) -> int:
        return len(self._naming)

    def lines_of(self, user: ObjectId) -> list[NamingLine]:
        """The lines in which a type names something, overridden ones included."""
        turns = (turn for turn in self._turns if turn.kind is user.kind)
        readings = (turn.readings.get((user.name, home)) for turn in turns for home in MAIN_HOMES)
        return [line for reading in readings if reading for line in reading.lines]

    def differing_lines(self, other: Mentions) -> list[tuple[ObjectId, NamingLine]]:
        """The lines that only one of the two has, each with its type."""
        theirs, ours = (
            {
                (ObjectId(one.kind, one.user), one.layer, line.key.name, line.key.home, line.text): line
                for one in readings
                for line in one.lines
            }
            for readings in self._differing(other)
        )
        lines = theirs | ours
        return [(place[0], lines[place]) for place in theirs.keys() ^ ours.keys()]

    def _differing(self, other: Mentions) -> tuple[set[SectionNames], set[SectionNames]]:
        """The readings that only the other has, and those that only this has."""
        theirs, ours = (
            {reading for turn in {*one._turns} - {*two._turns} for reading in turn.readings.values()}
            for one, two in ((other, self), (self, other))
        )
        return theirs - ours, ours - theirs

    def _readings(self) -> Iterator[SectionNames]:
        return chain.from_iterable(turn.readings.values() for turn in self._turns)

    @cached_property
    def _order(self) -> dict[SectionNames, int]:
        return dict(zip(self._readings(), count()))
