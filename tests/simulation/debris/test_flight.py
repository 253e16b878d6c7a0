import json
import warnings
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from editor.errors import Refusal
from editor.simulation.arithmetic import ARITHMETICS
from editor.simulation.debris.crashes import crashes
from editor.simulation.debris.flight import FRAME_LIMIT, Fate, Flight
from editor.simulation.debris.launches import all_launches, fan_launches
from editor.simulation.debris.odds import odds
from editor.simulation.debris.parameters import Debris, Effects
from editor.simulation.debris.report import replay, statistics_fields
from editor.simulation.debris.thresholds import can_strike_on_flat_ground, strike_range
from editor.simulation.debris.throws import FAN_FRAME_LIMIT, fan
from editor.simulation.debris.words import basis, notes, outcome, strike_range_sentence
from editor.simulation.playback import Playback
from editor.simulation.terrain import MAP_CENTRE, Terrain

FLAT = Terrain()
SEA = Terrain.from_patches([{"x": [0, 127], "y": [0, 127], "water": True}])
ROUGH = Terrain.from_patches(
    [
        {"x": [66, 127], "y": [0, 127], "level": 2},
        {"x": [60, 63], "y": [60, 64], "ramp": 13},
        {"x": [0, 127], "y": [65, 66], "bridge": True},
        {"x": [0, 65], "y": [66, 68], "water": True},
        {"x": [64, 65], "y": [63, 63], "building": True},
    ]
)
TIRE = Debris(voxel=True, max_xy_velocity=10, min_z_velocity=28, max_z_velocity=32, duration=150)
CHUNK = Debris(
    voxel=False,
    elasticity=0.08,
    max_xy_velocity=30,
    min_z_velocity=20,
    playback=Playback(loop_count=-1),
    effects=Effects(bounce_anim="PUFF"),
)
SMALL_CHUNK = replace(CHUNK, max_xy_velocity=8)
METEOR = Debris(voxel=True, meteor=True, elasticity=0.7, max_xy_velocity=40, min_z_velocity=-30.3, duration=90)


@pytest.mark.parametrize("debris", [replace(TIRE, max_z_velocity=45), CHUNK, METEOR])
@pytest.mark.parametrize("terrain", [FLAT, ROUGH], ids=["flat", "rough"])
def test_skipping_free_flight_changes_no_bit(debris, terrain, monkeypatch):
    launches = fan_launches(debris, MAP_CENTRE, 1000)
    monkeypatch.setattr("editor.simulation.debris.flight.FEW_PIECES", 0)
    stepped = Flight(debris, terrain, launches).finish()
    monkeypatch.setattr("editor.simulation.debris.flight.FEW_PIECES", 1000)
    glided = Flight(debris, terrain, launches).finish()
    for name, values in vars(stepped).items():
        np.testing.assert_array_equal(getattr(glided, name), values, name)


@pytest.mark.parametrize("arithmetic", ["nearest", "towards-zero"])
@pytest.mark.parametrize("elasticity", [0, 0.3, 0.75, 1.05])
def test_skipping_the_frames_of_buried_pieces_changes_no_bit(arithmetic, elasticity, monkeypatch):
    debris = replace(TIRE, elasticity=elasticity, arithmetic=ARITHMETICS[arithmetic])
    cliff = Terrain.from_patches(
        [{"x": [65, 127], "y": [0, 127], "level": 4}, {"x": [66, 66], "y": [0, 63], "ramp": 1}]
    )
    skipped = fan(debris, cliff)
    monkeypatch.setattr("editor.simulation.debris.flight.FEW_PIECES", 0)
    stepped = fan(debris, cliff)
    assert stepped.endings.strikes.max() > 50 or not elasticity
    for name, values in vars(stepped.endings).items():
        np.testing.assert_array_equal(getattr(skipped.endings, name), values, name)
    np.testing.assert_array_equal(skipped.struck, stepped.struck)
    assert all(np.array_equal(skipped.path(throw), stepped.path(throw)) for throw in range(len(stepped)))


def test_a_throw_of_the_fan_is_the_same_as_that_throw_alone():
    throws, launches = fan(TIRE, ROUGH), fan_launches(TIRE, MAP_CENTRE)
    for throw in range(0, len(throws), 7):
        state = launches.state[:, throw].tolist()
        alone = replay(TIRE, ROUGH, {"position": state[:3], "velocity": state[3:]})
        assert alone.events(0) == throws.events(throw)
        np.testing.assert_array_equal(alone.path(0), throws.path(throw))
        np.testing.assert_array_equal(alone.motion(0), throws.motion(throw))


def test_the_fan_keeps_its_draws_when_a_value_changes():
    launched = fan_launches(TIRE, MAP_CENTRE).state
    np.testing.assert_array_equal(fan_launches(replace(TIRE, elasticity=0.3), MAP_CENTRE).state, launched)
    assert np.abs(fan_launches(replace(TIRE, max_xy_velocity=11), MAP_CENTRE).state - launched).max() <= 1


def test_every_launch_is_flown_once_up_to_the_limit_and_a_sample_above_it():
    launches = all_launches(TIRE, MAP_CENTRE)
    assert launches.exact and len(launches) == np.unique(launches.state, axis=1).shape[1] == 2000
    assert all_launches(replace(TIRE, max_z_velocity=277), MAP_CENTRE).exact
    assert not all_launches(replace(TIRE, max_z_velocity=278), MAP_CENTRE).exact
    sample = odds(TIRE, FLAT, most=500)
    assert basis(sample) == "Estimated from a sample of 500 throws."
    assert sample.mean_distance == odds(TIRE, FLAT, most=500).mean_distance


def test_a_checkpoint_cancels_between_frames():
    frames = iter(range(3))
    with pytest.raises(StopIteration):
        odds(TIRE, FLAT, checkpoint=lambda: next(frames))


def test_an_endless_flight_is_cut_off_and_labelled():
    floating = Debris(voxel=True, elasticity=1.1, max_xy_velocity=0.5, min_z_velocity=150, max_z_velocity=150)
    floating = replace(floating, duration=2_000_000_000)
    throws = fan(floating, FLAT)
    assert throws.fate(0) == Fate.TOO_LONG
    assert [(event.frame, event.type) for event in throws.events(0)[-2:]] == [
        (FAN_FRAME_LIMIT, "cut_off"),
        (FAN_FRAME_LIMIT, "end"),
    ]
    assert outcome(floating, odds(floating, FLAT), 15) == f"All are cut off, still flying after {FRAME_LIMIT:,} frames."


def test_a_flight_ends_at_the_edge_of_the_map():
    throws = replay(TIRE, FLAT, {"position": [25, 500, 10], "velocity": [-10, 0, 30]})
    assert [(event.frame, event.type) for event in throws.events(0)] == [(3, "cut_off"), (3, "end")]


@pytest.mark.parametrize(
    ("debris", "terrain", "words"),
    [
        (CHUNK, FLAT, "13% of landings strike and play BounceAnim; the rest settle. On average it ends 3.5 cells out"),
        (replace(SMALL_CHUNK, elasticity=0), FLAT, "Every landing settles, so BounceAnim never plays."),
        (replace(SMALL_CHUNK, playback=Playback(pictures=9)), FLAT, "All run out of pictures and vanish in mid-air."),
        (TIRE, FLAT, "Strikes 4.6 times. On average it ends 3.1 cells out after 9.4 s. 36% run out of Duration"),
        (TIRE, SEA, "All end in water, which crashes the game without [CombatDamage] SplashList and [AudioVisual]"),
    ],
)
def test_the_outcome_in_words(debris, terrain, words):
    assert words in outcome(debris, odds(debris, terrain), 15)


def test_notes_tell_of_tumble_and_of_an_unknown_number_of_pictures():
    assert notes(replace(TIRE, min_angular_velocity=12, max_angular_velocity=24)) == [
        "It spins 12° a frame. The game ignores a MaxAngularVelocity that is less than 57 above the minimum."
    ]
    assert notes(replace(TIRE, min_angular_velocity=0, max_angular_velocity=60)) == ["It spins 0° to 57.3° a frame."]
    assert "LoopCount=-1" in notes(replace(CHUNK, playback=Playback()))[0]
    assert notes(CHUNK) == []


def test_trailers():
    smoking = replace(CHUNK, effects=Effects(trailer_anim="SMOKE", trailer_separation=3))
    throws = fan(smoking, FLAT)
    assert [(event.frame, event.position) for event in throws.trailers(0)[:2]] == [
        (frame, throws.point(0, frame)) for frame in (1, 4)
    ]
    assert fan(replace(TIRE, effects=smoking.effects), FLAT).trailers(0)[0].position == (16512, 16512, 87)


@pytest.mark.parametrize("terrain", [FLAT, Terrain.from_patches([{"x": [0, 127], "y": [0, 127], "ramp": 1}])])
def test_the_strike_range_agrees_with_flying_each_elasticity(terrain):
    origin = (16512, 16512, terrain.ground_at(16512, 16512))
    found = strike_range(SMALL_CHUNK, terrain, origin)

    def share(elasticity):
        return odds(replace(SMALL_CHUNK, elasticity=elasticity), terrain, origin).landing_strike_share

    assert found.starts == 0 or share(found.starts - 0.0001) == 0
    assert 0 < share(found.starts) <= share(found.levels_off - 0.0001) < share(found.levels_off)
    assert share(found.levels_off) == share(5) == found.top_share
    assert f"stops rising at {found.levels_off:g}" in strike_range_sentence(found)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.builds(
        Debris,
        voxel=st.booleans(),
        meteor=st.booleans(),
        elasticity=st.sampled_from([0, 0, 0.02, 0.07, 0.1, -0.1, 0.8]),
        max_xy_velocity=st.sampled_from([0.5, 2.75, 6, -3]),
        min_z_velocity=st.sampled_from([-120, -85, -30, 3.5, 20, 60, 110]),
        max_z_velocity=st.just(30),
        duration=st.sampled_from([1, 15, 30, 200]),
    )
)
def test_the_cheap_answer_on_striking_agrees_with_the_full_odds(debris):
    assert can_strike_on_flat_ground(debris) == (odds(debris, FLAT).strike_share > 0)


hostile = st.sampled_from([0, -1, 0.8, 15, -40, 300, 1e-30, 1e6, 1e30, -1e30, 1e300, float("nan"), float("inf")])
wholes = st.sampled_from([0, 1, -1, 30, 2_000_000_000, -(2**31)])


@settings(derandomize=True, max_examples=120, deadline=None)
@given(
    st.builds(
        Debris,
        voxel=st.booleans(),
        meteor=st.booleans(),
        elasticity=hostile,
        max_xy_velocity=hostile,
        min_z_velocity=hostile,
        max_z_velocity=hostile,
        min_angular_velocity=st.just(-1) | hostile,
        max_angular_velocity=hostile,
        duration=wholes,
        playback=st.builds(Playback, start=wholes, end=wholes, loop_end=wholes, loop_count=wholes),
    ),
    st.sampled_from([FLAT, ROUGH]),
)
def test_no_value_hangs_warns_or_crashes(debris, terrain):
    if found := crashes(debris):
        with pytest.raises(Refusal, match=found[0].keys[0]):
            fan(debris, terrain)
        return
    with warnings.catch_warnings(action="error"):
        throws, result = fan(debris, terrain, size=5), odds(debris, terrain, most=5)
        assert throws.events(0)[-1].type == "end"
        assert np.isfinite(throws.path(0)).all()
        assert sum(result.shares.values()) == pytest.approx(1)
        assert json.dumps(statistics_fields(result), allow_nan=False)
        assert outcome(debris, result, 15).endswith(".")
        assert can_strike_on_flat_ground(debris) in (True, False)
        assert all(notes(debris))


@pytest.mark.parametrize(
    "launch",
    [
        {},
        {"position": [1, 2], "velocity": [0, 0, 0]},
        {"position": [1, 2, 3], "velocity": [0, "fast", 0]},
        {"position": [1, 2, 3], "velocity": [0, float("nan"), 10**400]},
        {"position": [1, 2, 3], "velocity": [0, 0, 0], "duration_cut": 20},
    ],
)
def test_a_bad_launch_is_refused(launch):
    with pytest.raises(Refusal, match="launch"):
        replay(TIRE, FLAT, launch)


def test_a_meteor_with_few_enough_distinct_launches_has_exact_odds():
    meteor = Debris(voxel=False, meteor=True, max_xy_velocity=49, min_z_velocity=-50)
    launches = all_launches(meteor, (16512, 16512, 0))
    assert launches.exact
    assert len(launches) > 100_000 >= np.unique(launches.state, axis=1).shape[1]
