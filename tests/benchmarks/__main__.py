"""Prints each speed ratio beside its goal: `python run.py bench [AREA ...]`. An area is a bench_*.py beside this file.

Each area runs in a process of its own, and yields (label, our figure, the baseline's, the goal for their ratio).
"""

import importlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path

AREAS = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))


def report(area):
    missed = 0
    for label, ours, baseline, goal in importlib.import_module(f"tests.benchmarks.bench_{area}").measure():
        ratio = ours / baseline
        missed += ratio > goal
        print(
            f"{label:66}{ours:9.1f}{baseline:9.1f}{ratio:7.2f}{goal:7.2f}  {'MISSED' if ratio > goal else ''}",
            flush=True,
        )
    return missed


def run_apart(area):
    """With settings of its own, so that no area starts on the layout that another left."""
    with tempfile.TemporaryDirectory() as data:
        environment = {
            "QT_QPA_PLATFORM": "offscreen",
            "QT_LOGGING_RULES": "*=false",
            **os.environ,
            "RICOCHET_DATA": data,
        }
        return subprocess.run([sys.executable, "-m", "tests.benchmarks", "--here", area], env=environment).returncode


def main(areas):
    if areas[:1] == ["--here"]:
        return report(areas[1])
    print(
        f"{'Milliseconds, unless the label says otherwise':66}{'ours':>9}{'baseline':>9}{'ratio':>7}{'goal':>7}",
        flush=True,
    )
    return sum(map(run_apart, areas or AREAS))


sys.exit(main(sys.argv[1:]))
