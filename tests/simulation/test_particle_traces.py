"""The engine's own particles, replayed from their INI text."""

from collections import Counter

import numpy as np
import pytest

from editor.parameters.particles import system_of
from editor.schema.kinds import Kind
from editor.simulation.particles.dice import Dice
from editor.simulation.particles.particle import World, spark_colour
from editor.simulation.particles.system import System
from editor.simulation.scene import Unit
from editor.simulation.terrain import Terrain
from tests.mods import mod_from_text, traces

RUNS = 2000  # The number for which a line's tolerance is given.
FLAT = Terrain()


class GivenDice(Dice):
    """Every draw of a frame comes from one number."""

    def __init__(self, number):
        self.number = number

    def below(self, size):
        return abs(self.number) % abs(size)

    def signed(self, size):
        return self.below(size) * (-1 if self.number < 0 else 1)

    def fraction(self):
        return self.below(1000) / 1000


def cases(kind):
    found = [case for case in traces("particles") if case["kind"] == kind]
    return pytest.mark.parametrize("case", found, ids=[case["name"] for case in found])


def system_type(case):
    mod = mod_from_text(case["rules"], case["art"], case.get("engine", "opents"))
    return system_of(mod.object(Kind.PARTICLE_SYSTEM, case["section"]))


def turns(kind, launch, dice):
    """The system after each turn that it takes."""
    units = [Unit("vehicle", tuple(launch["victim"]))] if "victim" in launch else []
    world = World(FLAT, units, dice, next_id=launch["first_id"])
    system = System(kind, world, tuple(launch["position"]), tuple(launch.get("aim", (0, 0, 0))))
    system.has_firer, system.sways, system.scatters = (launch.get(name, False) for name in ("firer", "sway", "scatter"))
    for frame in range(1, launch["frames"] + 1):
        if draws := launch.get("draws"):
            world.dice = GivenDice(draws[(frame - 1) % len(draws)])
        if frame == 1 and launch.get("seeded"):
            system.seed()
        system.closed |= frame == launch.get("stop")
        if "host_step" in launch:
            system.position = tuple(np.add(system.position, launch["host_step"]).tolist())
        system.take_turn()
        yield system
        if system.has_left:
            return


def row(particle):
    if particle.kind.behaviour == "Spark":
        return [*particle.position, *spark_colour(particle.kind, particle.shade)]
    return [*particle.position, particle.picture, particle.translucency]


@cases("particles")
def test_given_draws(case):
    counts, snapshots, expect = [], [], case["expect"]
    for system in turns(system_type(case), case["launch"], None):
        counts.append(len(system.particles))
        if system.turns in case["launch"]["snapshots"]:
            snapshots.append([row(particle) for particle in system.particles])
    assert counts == expect["counts"]
    assert (system.turns if system.has_left else None) == expect["end"]
    hits = [[hit.frame, hit.damage, hit.distance] for hit in system.world.hits]
    assert sorted(hits) == sorted(expect.get("hits", []))
    assert snapshots == [
        [[*it[:3], *(pytest.approx(part, abs=1) for part in it[3:])] if len(it) == 6 else it for it in snapshot]
        for snapshot in expect["snapshots"]
    ]


@cases("particles-statistics")
def test_free_draws(case):
    kind, launch, dice, sums = system_type(case), case["launch"], Dice(0), Counter()
    for _ in range(RUNS):
        for system in turns(kind, launch, dice):
            for particle in system.particles if system.turns in launch["snapshots"] else ():
                x, y, z = (here - start for here, start in zip(particle.position, launch["position"], strict=True))
                sums.update(alive=1, x=x, y=y, z=z, abs_x=abs(x), abs_y=abs(y))
                sums.update(picture=particle.picture, translucency=particle.translucency)
        sums.update(turns=system.turns, born=system.born, hits=len(system.world.hits))
    assert {name: sums[name] / RUNS for name in launch["figures"]} == {
        name: pytest.approx(mean, abs=case["tolerance"][name]) for name, mean in case["expect"].items()
    }
