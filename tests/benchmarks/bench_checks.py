"""Opening the stock mod and running every check, and the pauses that checking causes while typing."""

import gc
import statistics
import time
import timeit
from collections.abc import Callable, Iterator

from editor.checks.incremental import IncrementalChecker
from editor.checks.run import find_problems
from editor.mod.editing import set_value
from editor.schema.kinds import Kind
from editor.storage.opening import open_mod
from editor.ui.problems.live import SLICE_SECONDS
from tests.benchmarks.baselines import read_with_configparser
from tests.conftest import CORPUS

LONGEST_PAUSE_MS = 100
UNNOTICED_MS = 10


def cpu_ms(job: Callable[[], object]) -> float:
    """Processor time, which other programs on the machine disturb less than the clock.

    The cycle collector is off, as it is in the command line and between the window's timer events.
    """
    return 1000 * statistics.median(timeit.repeat(job, timer=time.process_time, repeat=9, number=1))


def measure() -> Iterator[tuple[str, float, float, float]]:
    stock = CORPUS / "stock-ts"
    text = (stock / "RULES.INI").read_text("latin-1")
    ours = cpu_ms(lambda: find_problems(open_mod(stock)))
    yield "Open stock and run every check", ours, cpu_ms(lambda: read_with_configparser(text)), 4

    mod = open_mod(CORPUS / "ti-globotech")
    debris = mod.objects(Kind.VOXEL_ANIM)[0]
    review, slices, done = IncrementalChecker(mod), [], False
    gc.collect()
    while not done:
        start = time.process_time()
        done = review.work(SLICE_SECONDS)
        slices.append(time.process_time() - start)
    yield "Longest slice of checking, largest mod", 1000 * max(slices), LONGEST_PAUSE_MS, 1

    def keystroke() -> None:
        review.follow(edited, [debris.name])
        review.check_edited()
        review.problems()

    edited = set_value(mod, debris.id, "MaxXYVel", "0")
    yield "Check an edited object and list all problems, largest mod", cpu_ms(keystroke), UNNOTICED_MS, 1
