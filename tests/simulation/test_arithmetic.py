"""Rounding towards zero and the tables of 1999, against exact fractions and the executable's known results."""

import math
from dataclasses import replace
from fractions import Fraction
from random import Random

import numpy as np
import pytest

from editor.simulation import towards_zero
from editor.simulation.arithmetic import NEAREST, TOWARDS_ZERO
from editor.simulation.debris import flight
from editor.simulation.debris.parameters import Debris
from editor.simulation.debris.throws import fan
from editor.simulation.integers import ballistic_speed
from editor.simulation.scene_files import built_in_scene, scene_names
from editor.simulation.terrain import Terrain, cell_index


@pytest.mark.parametrize(
    ("operation", "exact"),
    [
        (towards_zero.plus, Fraction.__add__),
        (towards_zero.times, Fraction.__mul__),
        (towards_zero.over, Fraction.__truediv__),
    ],
)
def test_a_double_is_the_nearest_that_is_no_larger_than_the_exact_result(operation, exact):
    random = Random(0)
    for _ in range(1000):
        left, right = (random.choice([random.uniform(-1, 1), 0.5, -3]) * 10 ** random.randint(-16, 5) for _ in "lr")
        found, wanted = operation(left, right), exact(Fraction(left), Fraction(right))
        assert found * wanted >= 0
        assert abs(found) <= abs(wanted) < math.nextafter(abs(found), math.inf)


def test_the_three_ways_to_add_singles_agree():
    terms = np.random.default_rng(0).uniform(-40, 40, (200, 30)).astype(np.float32)
    terms[:, 0] += 16384
    added, nudged, sums = terms[:, 0].copy(), terms[:, 0].copy(), terms.copy()
    for amounts in terms.T[1:]:
        towards_zero.add(added, amounts)
        towards_zero.nudge(nudged, amounts)
    towards_zero.accumulate(sums)
    assert added.tolist() == nudged.tolist() == sums[:, -1].tolist()
    assert (added < terms.astype(float).sum(axis=1)).all()


def test_a_speed_that_is_a_whole_root_comes_out_one_less():
    assert [ballistic_speed(5 * 256, 6, maths) for maths in (NEAREST, TOWARDS_ZERO)] == [96, 95]


def test_a_north_west_step_under_a_northern_cliff_is_misread():
    terrain = Terrain.from_patches([{"x": [0, 127], "y": [0, 63], "level": 4}])
    cells = cell_index(np.array([16400]), np.array([16400])), cell_index(np.array([16380]), np.array([16380]))
    velocity = np.array([[-20], [-20], [7]], np.float32)
    assert terrain.cliff_mirror(velocity, *cells).ravel().tolist() == [-20, 20, 7]
    assert terrain.cliff_mirror(velocity, *cells, misreads=True).ravel().tolist() == [7, 1, 0]


@pytest.mark.parametrize("name", scene_names("debris"))
@pytest.mark.parametrize("arithmetic", [NEAREST, TOWARDS_ZERO], ids=["nearest", "towards-zero"])
def test_gliding_gives_the_same_flights_as_stepping(name, arithmetic, monkeypatch):
    scene = built_in_scene("debris", name)
    debris = replace(Debris(voxel=True, min_z_velocity=20, max_z_velocity=45, duration=150), arithmetic=arithmetic)
    glided = fan(debris, scene.terrain, scene.origin)
    monkeypatch.setattr(flight, "FEW_PIECES", 0)
    stepped = fan(debris, scene.terrain, scene.origin)
    assert all(np.array_equal(glided.path(throw), stepped.path(throw)) for throw in range(len(stepped)))
