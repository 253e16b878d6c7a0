"""The flights use the arithmetic that their parameters carry."""

import math
from dataclasses import replace

import numpy as np
import pytest

from editor.simulation.arithmetic import NEAREST
from editor.simulation.debris.parameters import Debris
from editor.simulation.debris.throws import fan
from editor.simulation.projectile.parameters import Projectile
from editor.simulation.projectile.volley import volleys
from editor.simulation.scene import Scene
from editor.simulation.terrain import Terrain

SLOPE = Terrain.from_patches([{"x": [0, 127], "y": [0, 127], "ramp": 1}])


@pytest.mark.parametrize(
    "change",
    [
        {"roots": lambda values: 0 * values},
        {"single": lambda values: np.round(values, 1).astype(np.float32)},
        {"ramp_angles": lambda heading, tilt: (0, 0, 0)},
    ],
)
def test_debris_follows_its_arithmetic(change):
    usual = Debris(voxel=True, min_z_velocity=20, max_z_velocity=25, duration=150)
    other = replace(usual, arithmetic=NEAREST._replace(**change))
    paths = [fan(debris, SLOPE, size=10).position for debris in (usual, other)]
    assert not np.array_equal(*paths, equal_nan=True)


@pytest.mark.parametrize("name", ["sqrt", "sin", "cos", "atan2"])
@pytest.mark.parametrize("usual", [Projectile(speed=90, arcing=True), Projectile(speed=40, rot=5)])
def test_a_projectile_follows_its_arithmetic(usual, name):
    other = replace(usual, arithmetic=NEAREST._replace(**{name: lambda *given: getattr(math, name)(*given) * 0.9}))
    scene = Scene().with_origin((16000, 16000, 0))
    assert not np.array_equal(*(next(volleys(each, scene)).flight.positions for each in (usual, other)))
