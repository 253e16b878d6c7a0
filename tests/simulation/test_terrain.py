import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from editor.errors import Refusal
from editor.simulation.ramps import RAMPS, slope_rebound
from editor.simulation.terrain import FLAGS, Terrain, screen_lift, to_screen

EVERYWHERE = {"x": [0, 127], "y": [0, 127]}
ranges = st.lists(st.integers(0, 127), min_size=2, max_size=2).map(sorted)
patches = st.fixed_dictionaries(
    {"x": ranges, "y": ranges},
    optional={"level": st.integers(0, 14), "ramp": st.integers(0, 20)} | dict.fromkeys(FLAGS, st.booleans()),
)


def test_later_patches_win_and_set_only_what_they_name():
    terrain = Terrain.from_patches([EVERYWHERE | {"level": 2, "water": True}, {"x": [3, 4], "y": [7, 7], "level": 5}])
    assert terrain.level[7, 2:6].tolist() == [2, 5, 5, 2]
    assert terrain.water.all()
    assert not terrain.level.flags.writeable and not terrain.water.flags.writeable


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.lists(patches, max_size=5))
def test_patches_round_trip(some):
    terrain = Terrain.from_patches(some)
    again = Terrain.from_patches(terrain.to_patches())
    assert again == terrain and hash(again) == hash(terrain)


def test_patches_are_compact():
    river = [{"x": [66, 70], "y": [0, 127], "water": True, "bridge": True}]
    assert Terrain.from_patches(river).to_patches() == river


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ({}, "list of patches"),
        ([3], "patch 1 must be an object"),
        ([{"x": [0, 1]}], '"y" must be'),
        ([EVERYWHERE, {"x": [5, 2], "y": [0, 0]}], 'patch 2: "x" must be'),
        ([{"x": [0, 128], "y": [0, 0]}], "0 to 127"),
        ([{"x": ["a", 1], "y": [0, 0]}], '"x" must be'),
        ([EVERYWHERE | {"ramp": 21}], "0 to 20"),
        ([EVERYWHERE | {"level": float("nan")}], "whole number"),
        ([EVERYWHERE | {"water": "yes"}], "true or false"),
        ([EVERYWHERE | {"lava": True}], "lava"),
    ],
)
def test_bad_patches_are_refused_with_the_cause(bad, cause):
    with pytest.raises(Refusal, match=cause):
        Terrain.from_patches(bad)


@pytest.mark.parametrize(("ramp", "height"), [(0, 0), (1, 26), (2, 78), (3, 78), (6, 52), (8, 0), (14, 156), (18, 52)])
def test_ground_height(ramp, height):
    assert Terrain.from_patches([EVERYWHERE | {"level": 3, "ramp": ramp}]).ground_at(2624, 2752) == 312 + height


@pytest.mark.parametrize("ramp", range(len(RAMPS)))
def test_both_forms_of_ground_height_agree_on_and_off_the_map(ramp):
    terrain = Terrain.from_patches([EVERYWHERE | {"ramp": ramp}, {"x": [64, 127], "y": [0, 90], "level": 4}])
    x, y = np.random.default_rng(0).integers(-2000, 35000, (2, 200)).tolist()
    assert terrain.ground(x, y).tolist() == list(map(terrain.ground_at, x, y))


@pytest.mark.parametrize(
    ("ramp", "normal"),
    [(0, (0, 0, 1)), (1, (-0.498161, -0.000069, 0.867085)), (6, (0.266157, -0.266120, 0.926467)), (19, (0, 0, 1))],
)
def test_slope_rebound_mirrors_about_the_engines_normal(ramp, normal):
    velocity, normal = np.array([7.0, -3.0, -20.0]), np.array(normal)
    mirrored = 0.5 * (velocity - 2 * (velocity @ normal) * normal)
    assert slope_rebound(velocity, ramp, 0.5) == pytest.approx(mirrored, abs=1e-4)
    assert slope_rebound(velocity[:, None], [ramp], 0.5)[:, 0] == pytest.approx(mirrored, abs=1e-4)


@pytest.mark.parametrize(
    ("step", "high", "expected"),
    [
        ((1, 0), [], (-3, 5)),
        ((0, -1), [], (3, -5)),
        ((1, 1), [(1, 0)], (-3, 5)),
        ((1, 1), [(0, 1)], (3, -5)),
        ((1, 1), [], (-5, -3)),
        ((-1, 1), [(1, 0)], (3, -5)),
        ((-1, 1), [(0, -1)], (-3, 5)),
        ((-1, 1), [(-1, 0)], (5, 3)),
        ((3, 0), [], (-3, 5)),
    ],
)
def test_cliff_mirror(step, high, expected):
    terrain = Terrain.from_patches([{"x": [9 + x] * 2, "y": [9 + y] * 2, "level": 2} for x, y in [step, *high]])
    left = np.array([9 * 128 + 9])
    mirrored = terrain.cliff_mirror(np.array([[3], [5], [7]], np.float32), left, left + step[1] * 128 + step[0])
    assert mirrored[:, 0].tolist() == [*expected, 7]


def test_screen_projection():
    assert to_screen(256, 0, 104) == (24, 0)
    assert screen_lift([935, 936]).tolist() == [107, 108]
