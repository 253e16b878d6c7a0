"""A stream of flames on flat ground. Its firer cannot fire again until the last flame has died."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from editor.simulation.particles.parameters import ParticleType, SystemType
from editor.units import LEPTONS_PER_CELL

RUNS = 8
MOST_STEPS = 2500  # Of one run: one for each turn, and one for each flame in it.
_MIDDLE = LEPTONS_PER_CELL * 9 // 2  # Of the firer's cell.


class Stream(NamedTuple):
    """`turns` is the mean turn on which the system leaves."""

    turns: int
    hits: tuple[tuple[int, float], ...]  # The mean number of hits on the target, at each distance.


def stream_of(system: SystemType, cells: int) -> Stream | None:
    """At the middle of the cell that lies this many to the east. None if it crashes the game or is too long."""
    return _stream(system.held, system.lifetime, system.spawn_frames, cells) if system.held else None


@lru_cache(maxsize=256)
def _stream(flame: ParticleType, lifetime: int, spawn_frames: int, cells: int) -> Stream | None:
    # These import numpy, which the checks do without.
    from editor.simulation.particles.dice import Dice
    from editor.simulation.particles.particle import World
    from editor.simulation.particles.system import System
    from editor.simulation.scene import Unit
    from editor.simulation.terrain import Terrain

    kind = SystemType("Fire", {flame.name: flame}, 0, -1, lifetime, spawn_frames)
    target = Unit("vehicle", (_MIDDLE + cells * LEPTONS_PER_CELL, _MIDDLE, 0))
    terrain, turns, hits = Terrain(), 0, Counter[int]()
    for run in range(RUNS):
        # The game's frame counter and its object numbers differ from shot to shot, so the runs spread over both.
        start, steps = run * spawn_frames // RUNS, 0
        world = World(terrain, [target], Dice(run), start, next_id=run)
        system = System(kind, world, (_MIDDLE, _MIDDLE, 0), target.centre)
        while not system.has_left:
            try:
                system.take_turn()
            except ZeroDivisionError:
                return None
            if (steps := steps + 1 + len(system.particles)) > MOST_STEPS:
                return None
        turns += system.turns
        hits.update(hit.distance for hit in world.hits)
    return Stream(round(turns / RUNS), tuple((distance, count / RUNS) for distance, count in hits.items()))
