"""The sentences about a death."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from editor.previews.death_scene import Inputs
from editor.previews.words import seconds
from editor.simulation.death import MOST_COUNTED
from editor.wording import counted, listing, percent

MOST_ODDS = 10  # With more different chances than this, neighbouring numbers of pieces are taken together.


def story(inputs: Inputs, frames_per_second: float) -> Iterator[str]:
    death = inputs.dying
    if death.pieces.names:
        thrown = listing(f"{count} {name}" for name, count in Counter(it.name for it in inputs.pieces).items())
        yield f"This time it throws {thrown or 'nothing'}."
        yield inputs.unknown_odds or _odds(inputs.odds)
    else:
        yield "It throws no debris."
    if death.explosions:
        choice = ("one of " if len(set(death.explosions)) > 1 else "") + listing(death.explosions)
        yield f"Each cell explodes with {choice}." if death.cells else f"It explodes with {choice}."
    if damages := [blast.damage for blast in inputs.blasts if blast.frame == 1]:
        amount = " to ".join(f"{damage:,}" for damage in sorted({min(damages), max(damages)}))
        growth = ", which grow stronger outward" if min(damages) < max(damages) else ""
        blasts = counted(len(damages), "blast")
        yield f"It sets off {blasts} of {amount} damage through {inputs.blasts[0].name}{growth}."
    for crash in (blast for blast in inputs.blasts if blast.frame > 1):
        fall = seconds(crash.frame - 1, frames_per_second)
        yield f"From a hover it falls for {fall}, and lands with {crash.damage:,} damage through {crash.name}."
    yield from inputs.notes


def _odds(odds: dict[int, float]) -> str:
    if not odds:
        return f"The odds are not worked out for more than {MOST_COUNTED} pieces."
    if len(odds) == 1:
        return f"It always throws {counted(min(odds), 'piece')}."
    runs = [list(counts) for _, counts in groupby(odds, lambda count: percent(odds[count]))]
    if len(runs) <= MOST_ODDS:
        parts = [f"{_span(run)} ({percent(odds[run[0]])}{' each' * (len(run) > 1)})" for run in runs]
    else:
        counts, width = list(odds), -(-len(odds) // MOST_ODDS)
        runs = [counts[first : first + width] for first in range(0, len(counts), width)]
        parts = [f"{_span(run)} ({percent(sum(odds[count] for count in run))})" for run in runs]
    mean = sum(count * chance for count, chance in odds.items())
    return f"The average is {mean:.1f} pieces: {', '.join(parts)}."


def _span(counts: list[int]) -> str:
    return f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else str(counts[0])
