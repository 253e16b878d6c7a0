"""Whole processes: the window up to its first paint, and the command line."""

import compileall
import shutil
import statistics
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from editor.folders import RESOURCES, SAMPLE_MOD
from editor.storage.opening import open_mod
from tests.assets.writers import write_game
from tests.benchmarks.baselines import BARE_WINDOW, median_ms
from tests.benchmarks.inputs import CORPUS, LARGE, LARGE_YR, STOCK, at_hand, multiplied

# The real entry point, but its event loop makes one round and ends, as the bare window's does.
UP_TO_THE_PAINT = "from editor.ui.app import start; window = start(); qApp.processEvents()"


def process(*arguments):
    return partial(subprocess.run, [sys.executable, *map(str, arguments)], capture_output=True, check=True)


def in_turns(ours, baseline):
    """Time the two alternately, so that a busy moment affects both alike."""
    return map(statistics.median, zip(*[(median_ms(ours, 1), median_ms(baseline, 1)) for _ in range(5)], strict=True))


def measure():
    compileall.compile_dir(RESOURCES.parent / "editor", quiet=1)  # As any install does.
    with tempfile.TemporaryDirectory() as scratch:
        usual = at_hand(STOCK, SAMPLE_MOD)[0]
        game = Path(scratch, "game in archives")
        game.mkdir()
        write_game(game, local={name.upper(): document.data for name, document in open_mod(usual).documents.items()})
        for folder in at_hand(SAMPLE_MOD, STOCK, CORPUS / "cncnet-ts", game, LARGE, LARGE_YR):
            times = in_turns(process("-c", UP_TO_THE_PAINT, folder), process("-c", BARE_WINDOW))
            yield (
                f"Start to a painted form and preview, {folder.name}",
                *times,
                1.5 if folder in (LARGE, LARGE_YR) else 1.3,
            )

        small, large = multiplied(1, Path(scratch, "small")), multiplied(10, Path(scratch, "large"))
        for folder in (small, large):
            shutil.copytree(folder, f"{folder} copy")
        for name, *rest in (
            ("get", "General", "CraterLevel"),
            ("set", "General", "CraterLevel", "3"),
            ("check",),
            ("diff",),
        ):
            calls = [
                process("-m", "editor.cli", name, folder, *([f"{folder} copy"] if name == "diff" else rest))
                for folder in (large, small)
            ]
            yield (
                f"ricochet-cli {name}: ten times the mod against once",
                *(median_ms(partial(call, check=False), 3) for call in calls),
                10,
            )
