"""The shortcut that a shell takes above everything that it could touch."""

import math
from random import Random

import numpy as np

from editor.simulation.projectile.battlefield import Battlefield
from editor.simulation.projectile.flight import fly
from editor.simulation.projectile.parameters import Aim, Projectile, Shot
from editor.simulation.scene import Unit
from editor.simulation.terrain import Terrain

# The bridge ends at a cliff, where the engine finds a second deck above the high ground.
GORGE = Terrain.from_patches(
    [
        {"x": [65, 127], "y": [0, 127], "level": 4},
        {"x": [62, 64], "y": [63, 65], "bridge": True},
        {"x": [66, 66], "y": [62, 64], "ramp": 13},
        {"x": [65, 65], "y": [62, 62], "building": True},
    ]
)


def test_skipping_the_contacts_of_a_high_shell_changes_no_flight():
    random, units = Random(0), [Unit("vehicle", (16512, 16512, 416))]
    field, plain = Battlefield(GORGE, units), Battlefield(GORGE, units)
    plain.ceiling = math.inf
    for _ in range(300):
        muzzle = random.randint(16000, 16700), random.randint(16000, 16700), random.randint(400, 1200)
        velocity = random.uniform(-20, 90), random.uniform(-20, 20), random.uniform(-30, 40)
        shot = Shot(muzzle, muzzle, Aim((17500, 16512, 416)), velocity)
        quick, slow = (fly(Projectile(bouncy=True), shot, each) for each in (field, plain))
        assert np.array_equal(quick.positions, slow.positions) and quick.ending is slow.ending
