"""Opening each real mod and running every check, and bringing its problems up to date after an edit."""

import gc
import statistics
import time
import timeit
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from editor.checks.incremental import IncrementalChecker
from editor.checks.run import find_problems
from editor.mod.editing import set_value
from editor.mod.model import Mod
from editor.schema.kinds import Kind
from editor.storage.opening import open_mod
from editor.ui.problems.live import SLICE_SECONDS
from tests.benchmarks.baselines import read_with_configparser
from tests.benchmarks.inputs import at_hand
from tests.conftest import CORPUS

MODS = (
    *("stock-ts", "cncnet-ts", "ti-globotech", "ts-retro", "dta-generated"),
    *("stock-ra2", "stock-yr", "yr-ares", "yr-bf", "yr-modbase"),
)
LONGEST_PAUSE_MS = 100
REPAINT_MS = 10  # `bare_repaint_ms` goes by the clock, so on a busy machine it would flatter a processor time.
OPENINGS, EDITS = 9, 25


def cpu_ms(job: Callable[[], object]) -> float:
    """Processor time, which other programs on the machine disturb less than the clock.

    The cycle collector is off, as it is in the command line and between the window's timer events.
    """
    return 1000 * timeit.timeit(job, timer=time.process_time, number=1)


def measure() -> Iterator[tuple[str, float, float, float]]:
    for folder in at_hand(*(CORPUS / name for name in MODS)):
        yield f"{folder.name}: open again and run every check", *_opening(folder), 4

        mod = open_mod(folder)
        checker = IncrementalChecker(mod)
        yield f"{folder.name}: longest slice of the first check", _longest_slice(checker), LONGEST_PAUSE_MS, 1

        units = [unit for unit in mod.objects(Kind.VEHICLE) if unit["Primary"]][:EDITS]
        weapons = [unit["Primary"] for unit in units]
        strengths = [str(unit["Strength"] + 1) for unit in units]
        others = [
            next(other for other in weapons[place:] + weapons if other != own) for place, own in enumerate(weapons)
        ]
        for key, texts in (("Strength", strengths), ("Primary", others)):
            times = []
            for unit, text in zip(units, texts, strict=True):
                mod = set_value(mod, unit.id, key, text)
                times.append(cpu_ms(partial(_catch_up, checker, mod, unit.name)))
            label = f"{folder.name}: checks after a unit's {key}, median of {EDITS}"
            yield label, statistics.median(times), REPAINT_MS, 1


def _opening(folder: Path) -> tuple[float, float]:
    """Our time once the game's keys are loaded, and that of configparser on the main rules file and its parts."""
    texts = [part.document.text for part in open_mod(folder).layers[0].parts]
    ours, baseline, opened = [], [], []

    def open_and_check() -> None:
        opened.append(open_mod(folder))  # It is freed after the timing, as configparser's result is.
        find_problems(opened[0])

    for _ in range(OPENINGS):
        opened.clear()
        gc.collect()
        ours.append(cpu_ms(open_and_check))
        baseline.append(cpu_ms(lambda: [read_with_configparser(text) for text in texts]))
    return statistics.median(ours), statistics.median(baseline)


def _longest_slice(checker: IncrementalChecker) -> float:
    slices, done = [], [False]
    while not done[-1]:
        slices.append(cpu_ms(lambda: done.append(checker.work(SLICE_SECONDS))))
    return max(slices)


def _catch_up(checker: IncrementalChecker, mod: Mod, section: str) -> None:
    """The new type index, the stale checks and the sorted problems. The panel's repaint is not included."""
    checker.follow(mod, [section])
    checker.work()
    checker.problems()
