"""Debris physics in bulk: the full odds, per piece and frame, against the bare flight loop."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import product

from editor.simulation.arithmetic import ARITHMETICS
from editor.simulation.debris.odds import odds
from editor.simulation.debris.parameters import Debris
from editor.simulation.scene_files import built_in_scene, scene_names
from tests.benchmarks.baselines import FRAMES, THROWS, bare_flight_loop, median_ms
from tests.benchmarks.bench_window import BLOCKING_MS

# The stock tire, with its upward speed widened so that it has as many launches as the baseline has pieces.
TIRE = Debris(voxel=True, max_xy_velocity=10, min_z_velocity=20, max_z_velocity=44, duration=FRAMES)


def measure() -> Iterator[tuple[str, float, float, float]]:
    for (rounding, arithmetic), ground in product(ARITHMETICS.items(), scene_names("debris")):
        scene, name = built_in_scene("debris", ground), f"{ground}, rounding {rounding}"
        tire = replace(TIRE, arithmetic=arithmetic)
        job = partial(odds, tire, scene.terrain, scene.origin)
        result = job()
        same_work = THROWS * FRAMES / (result.throws * result.mean_frames)
        goal = 1.25 if ground == "flat" else 2
        yield f"Debris in bulk, {name}", median_ms(job) * same_work, median_ms(bare_flight_loop), goal
        stock = partial(odds, replace(tire, min_z_velocity=28, max_z_velocity=32), scene.terrain, scene.origin)
        yield f"All 2,000 throws of the stock tire, {name}", median_ms(stock), BLOCKING_MS, 1
