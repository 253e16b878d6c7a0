"""What a destroyed unit sets off, from INI text through the code that the window uses."""

from collections import Counter

import pytest

from editor.errors import Refusal
from editor.parameters.death import death_of
from editor.previews.death import DeathPreview
from editor.previews.simulate import simulate
from editor.schema.kinds import TECHNOS
from editor.simulation.animation_life import seeded
from editor.simulation.death import MOST_PIECES, destroy
from editor.simulation.scene import Scene
from editor.simulation.terrain import Terrain
from tests.mods import mod_from_text, traces

RUNS = 2000
VOXELS = "DebrisTypes=TIRE,DOOR\n"


def cases(kind):
    found = [case for case in traces("animations") if case["kind"] == kind]
    return pytest.mark.parametrize("case", found, ids=lambda case: case["name"])


def victim_of(mod, name="VICTIM"):
    return next(unit for kind in TECHNOS for unit in mod.objects(kind) if unit.name == name)


def victim(keys, engine=None, listed="VehicleTypes", art=""):
    rules = f"[{listed}]\n0=VICTIM\n[VoxelAnims]\n0=TIRE\n1=DOOR\n[Gun]\nWarhead=AP\n[VICTIM]\n{keys}\n"
    return victim_of(mod_from_text(rules, art, engine))


def picture(unit):
    return DeathPreview(unit, Scene(), 15).picture()


def destroyer(case):
    unit, launch = (
        victim_of(mod_from_text(case["rules"], case["art"], case.get("engine")), case["section"]),
        case["launch"],
    )
    death = death_of(unit, has_ammo=launch.get("ammo") != 0)
    terrain = Terrain.from_patches([{"x": [0, 127], "y": [0, 127], "water": True}] if launch.get("water") else [])
    return lambda draw: destroy(death, terrain, tuple(launch["position"]), draw)


@cases("death")
def test_death_trace(case):
    draws = case["launch"]["draws"]
    events = destroyer(case)(lambda frame, count: abs(draws[(frame - 1) % len(draws)]) % count)
    for event, expected in zip(events, case["expect"]["events"], strict=True):
        fields = event._asdict() | {"type": event.type.replace("scrap", "anim")}
        for name, value in expected.items():
            assert fields[name] == (pytest.approx(value, abs=1) if name == "position" else value), expected


@cases("death-statistics")
def test_statistics_trace(case):
    run, draw, totals = destroyer(case), seeded(), Counter()
    for _ in range(RUNS):
        events = run(draw)
        totals.update(event.name or event.type for event in events)
        totals[f"pieces={sum(event.type in ('voxel', 'scrap') for event in events)}"] += 1
    for figure, mean in case["expect"].items():
        assert totals[figure] / RUNS == pytest.approx(mean, abs=case["tolerance"][figure]), figure


@pytest.mark.parametrize(
    ("engine", "keys", "weights"),
    [
        (None, "MaxDebris=5\nDebrisMaximums=4,2", {0: 1, 1: 2, 2: 3, 3: 3, 4: 3, 5: 3}),
        (None, "MaxDebris=9\nDebrisMaximums=1,1", {0: 1, 1: 2, 2: 1}),
        (None, "MaxDebris=1\nDebrisMaximums=9,0", {0: 1, 1: 9}),
        ("yr", "MinDebris=2\nMaxDebris=5\nDebrisMaximums=1,0", {2: 1, 3: 1, 4: 1}),
        ("yr", "MinDebris=3\nMaxDebris=1\nDebrisMaximums=1,1", {3: 1}),
        ("phobos", "MinDebris=2\nMaxDebris=3\nDebrisMaximums=1,1", {2: 1, 3: 1}),
    ],
)
def test_the_odds_are_those_of_the_rolls(engine, keys, weights):
    pieces, draw = death_of(victim(VOXELS + keys, engine)).pieces, seeded()
    expected = {count: weight / sum(weights.values()) for count, weight in weights.items()}
    rolled = Counter(len(list(pieces.roll(draw))) for _ in range(RUNS))
    assert pieces.odds() == pytest.approx(expected)
    assert {count: times / RUNS for count, times in rolled.items()} == pytest.approx(expected, abs=0.05)


@pytest.mark.parametrize(
    ("engine", "keys", "reason"),
    [(None, "", "crashes"), (None, "DebrisMaximums=1,-1", "crashes"), ("yr", "DebrisMaximums=0,0", "hangs")],
)
def test_debris_that_stops_the_game_is_refused(engine, keys, reason):
    with pytest.raises(Refusal, match=reason):
        picture(victim(f"{VOXELS}MaxDebris=3\n{keys}", engine))


def test_unknown_odds_are_not_shown():
    sentence = picture(victim(f"{VOXELS}MaxDebris=3\nDebrisMaximums=2")).sentence
    assert "the odds are unknown" in sentence and "%" not in sentence


@pytest.mark.parametrize("listed", ["VehicleTypes", "AircraftTypes", "BuildingTypes", "InfantryTypes"])
@pytest.mark.parametrize("engine", [None, "yr"])
def test_huge_values_are_cut_off(engine, listed):
    huge = "\n".join(f"{key}=2147483647" for key in ("MaxDebris", "Strength", "FlightLevel"))
    keys = f"{VOXELS}{huge}\nDebrisMaximums=2000000000,-5\nExplodes=yes\nPrimary=Gun\nCollateralDamageCoefficient=1e30"
    shown = picture(victim(keys, engine, listed))
    assert f"At most {MOST_PIECES} pieces are shown." in shown.notice and "not worked out" in shown.sentence


def test_the_later_games_blast_is_left_out():
    keys = "Strength=130\nExplodes=yes\nPrimary=Gun"
    assert "25 blasts of 130 to 260 damage through AP, which grow" in picture(victim(keys)).sentence
    later = picture(victim(keys, "yr"))
    assert "approximate" in later.sentence and "DeathWeapon is left out" in later.sentence and not later.shapes


def test_simulate_gives_an_unarmed_units_first_debris():
    fields, _ = simulate(victim(f"{VOXELS}MaxDebris=3\nDebrisMaximums=2,2"))
    assert fields["through"] == "TIRE" and "strike_share" in fields
