"""No value that can be typed upsets a weapon's preview, in any built-in scene."""

import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from editor.folders import SAMPLE_MOD
from editor.mod.editing import set_value
from editor.previews.registry import preview_class
from editor.schema.homes import Home
from editor.schema.keys import NUMBERS, ValueType
from editor.schema.kinds import Kind
from editor.simulation.scene_files import built_in_scene, scene_names
from editor.storage.opening import open_mod
from editor.ui.preview.details import SWEEP, Details
from tests.ui.driving import field, select

EXTREMES = [
    "0",
    "1",
    "-1",
    "0.001",
    "2",
    "58",
    "255",
    "-40",
    "1e30",
    "-1e30",
    "1e99",
    "nan",
    "2147483647",
    "-2147483648",
    "65535",
    "8000000",
]
GLOBALS = {
    "AudioVisual": ["Gravity"],
    "General": ["MissileROTVar"],
    "CombatDamage": ["BallisticScatter", "RailgunDamageRadius", "CollapseChance", "MinDamage", "MaxDamage"],
}


@pytest.fixture(scope="module")
def sample_mod():
    return open_mod(SAMPLE_MOD)


def editable(weapon):
    objects = [weapon, *filter(None, map(weapon.follow, ("Projectile", "Warhead", "AttachedParticleSystem")))]
    objects += filter(None, (obj.follow(key) for obj in objects[1:] for key in ("HoldsWhat", "AirburstWeapon")))
    found = [
        (obj.id, key)
        for obj in objects
        for key in obj.keys.of_home(Home.RULES)
        if key.type in NUMBERS or (key.type is ValueType.BOOL and obj.kind is Kind.PROJECTILE)
    ]
    for section, names in GLOBALS.items():
        found += [(weapon.mod.settings(section).id, weapon.mod.settings(section).key(name)) for name in names]
    return found


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["Grenade", "Howitzer", "Seeker", "Hailstorm", "Railgun"])
@settings(max_examples=30)
@given(data=st.data())
def test_any_values_give_a_finite_picture(sample_mod, name, data):
    mod, kind = sample_mod, "railgun" if name == "Railgun" else "projectile"
    keys = editable(mod.object(Kind.WEAPON, name))
    for object_id, key in data.draw(st.lists(st.sampled_from(keys), min_size=4, max_size=16)):
        mod = set_value(mod, object_id, key, data.draw(st.sampled_from(EXTREMES)))
    weapon = mod.object(Kind.WEAPON, name)
    scene = built_in_scene(kind, data.draw(st.sampled_from(scene_names(kind))))
    preview = preview_class(weapon)(weapon, scene, 20)
    picture = preview.picture()
    shapes = [*picture.shapes, *(picture.shapes_at(30) if picture.shapes_at else ())]
    assert picture.sentence
    assert all(np.isfinite(points).all() for points in (picture.fan.points, *(shape.points for shape in shapes)))
    assert picture.flight is None or picture.flight(0).events
    assert preview.measure(lambda: None)
    assert json.dumps(preview.report()[0], allow_nan=False)


def test_a_timeline_of_one_row_is_low_and_the_sweep_is_not(window):
    select(window, "Cannon")
    field(window, "ROF")
    details = window.findChild(Details)
    low = details.maximumHeight()
    details.tabs.setCurrentIndex(SWEEP)
    assert low < window.height() / 4 < details.maximumHeight()
