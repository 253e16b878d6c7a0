from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from editor.simulation.balance import (
    Target,
    Weapon,
    damage_per_second,
    frames_per_shot,
    least_frames_per_shot,
    seconds_to_kill,
    shots_to_kill,
)
from editor.simulation.damage import Warhead
from editor.simulation.reload import DRAWS, Firer, FirerKind, Reload, delay, interval, mean_frames

GUN = Weapon(damage=50, beam_damage=0, warhead=Warhead(prone_damage=0.2), reload=Reload(rof=60))
TOWER = Firer(FirerKind.STRUCTURE)


@pytest.mark.parametrize("burst", [1, 2, 7])
def test_a_vehicle_pays_rof_its_padding_and_the_burst_gaps(burst):
    weapon = replace(GUN, reload=Reload(60, burst))
    cycle = 60 + 1 + 4 * (burst - 1)
    assert frames_per_shot(weapon, Firer()) == pytest.approx(cycle / burst)
    assert damage_per_second(weapon, Firer(), "none", 15) == pytest.approx(15 * burst * 50 / cycle)


def test_a_structure_fires_on_odd_frames_and_empties_its_ammunition_first():
    assert frames_per_shot(GUN, TOWER) == pytest.approx((61 + 61 + 63) / 3)
    assert frames_per_shot(GUN, replace(TOWER, ammo=3)) == pytest.approx((1 + 1 + 185 / 3) / 3)


@given(st.integers(1, 9), st.integers(-1, 7), st.integers(0, 70), st.tuples(*[st.integers(-1, 9)] * 4), st.booleans())
def test_counted_frames_equal_a_walk_through_the_shots(burst, ammo, shots, gaps, is_structure):
    reload, firer = Reload(30, burst, gaps), Firer(FirerKind.STRUCTURE if is_structure else FirerKind.VEHICLE, ammo)
    delays = [delay(reload, firer, shot, draw) for shot in range(1, shots + 1) for draw in DRAWS]
    assert mean_frames(reload, firer, shots) == pytest.approx(sum(interval(d, reload, firer) for d in delays) / 3)


def test_billions_of_rounds_are_not_walked_through():
    weapon = replace(GUN, reload=Reload(60, burst=2**31 - 1))
    assert frames_per_shot(weapon, replace(TOWER, ammo=2**31 - 2)) == pytest.approx(1)


def test_there_is_no_figure_where_the_timing_is_unknown():
    soldier = Firer(FirerKind.INFANTRY, animated=True)
    assert frames_per_shot(GUN, Firer(FirerKind.AIRCRAFT)) is None
    assert (frames_per_shot(GUN, soldier), least_frames_per_shot(GUN, soldier)) == (None, 61)
    assert seconds_to_kill(GUN, soldier, Target(100), 15) is None


def test_a_cyborg_must_be_killed_again_lying_down():
    assert shots_to_kill(GUN, Target(201)) == 5
    assert shots_to_kill(GUN, Target(201, cyborg=True)) == 5 + 5


def test_some_targets_never_die():
    assert shots_to_kill(replace(GUN, damage=-50), Target(100)) is None
    assert shots_to_kill(GUN, Target(100, immune=True)) is None
    assert seconds_to_kill(GUN, Firer(ammo=1), Target(100), 15) is None


def test_time_to_kill_runs_from_the_first_shot_to_the_last():
    assert seconds_to_kill(GUN, Firer(), Target(50), 20) == 0
    assert seconds_to_kill(GUN, Firer(), Target(101), 20) == pytest.approx(2 * 61 / 20)
