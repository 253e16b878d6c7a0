"""Twice the input against once. Time that grows in step with size gives a ratio of 2, and quadratic time gives 4."""

import tempfile
import time
import timeit
from functools import partial
from pathlib import Path

from editor.checks.run import find_problems
from editor.mod.model import Mod
from editor.table.spreadsheet import plain_number
from tests.shapes import SHAPES, opened

SIZE = 1200  # More than any cache holds.
GOAL = 2.6


def cpu_ms(job):
    return 1000 * min(timeit.repeat(job, timer=time.process_time, repeat=2, number=1))


def checking(files):
    with tempfile.TemporaryDirectory() as folder:
        mod = opened(Path(folder) / "mod", files)
        return cpu_ms(lambda: find_problems(Mod(mod.origin, mod.documents, mod.options)))


def pasting(spaces):
    return cpu_ms(partial(plain_number, "1" + " " * spaces + "x", ".", whole=True))


def measure():
    for name, shape in SHAPES.items():
        yield f"Check twice the size: {name}", checking(shape(2 * SIZE)), checking(shape(SIZE)), GOAL
    yield "Read a pasted cell with twice the spaces", pasting(10_000_000), pasting(5_000_000), GOAL
