"""The engine's own results, replayed through a real mod."""

import json

import numpy as np
import pytest

from editor.parameters.warhead import warhead_of
from editor.previews.weapon_report import replay_or_figures
from editor.schema.kinds import Kind
from editor.schema.numbers import read_float
from editor.simulation.damage import Victim, hit
from editor.simulation.scene_files import scene_from_json
from tests.mods import mod_from_text, traces


def cases(*names):
    found = [case for name in names for case in traces(name)]
    return pytest.mark.parametrize("case", found, ids=[case["name"] for case in found])


def replayed(case):
    mod = mod_from_text(case["rules"], case.get("art", ""), case.get("engine", "opents"))
    weapon = mod.object(Kind.WEAPON, case["section"])
    fields, _ = replay_or_figures(weapon, scene_from_json(case))
    return json.loads(json.dumps(fields))


@cases("projectiles", "homing", "homing-moving")
def test_flight(case):
    expected = dict(case["expect"])
    if "launch_velocity" in expected:
        expected["launch_velocity"] = pytest.approx(expected["launch_velocity"], abs=0.001)
    assert replayed(case) == expected


@cases("projectiles-retail")
def test_flight_of_the_original(case):
    """These traces were recorded from outside, so they have no launch velocity, reason or surface."""
    result = replayed(case)
    events = [{name: event[name] for name in event.keys() - {"reason", "surface"}} for event in result["events"]]
    assert {"frames": result["frames"], "events": events} == case["expect"]


@cases("railgun", "reload")
def test_beam_and_reload(case):
    assert replayed(case) == case["expect"]


@cases("spiral")
def test_spiral(case):
    result, expected = replayed(case), case["expect"]
    assert (result["particles"], result["turns"]) == (expected["particles"], expected["turns"])
    by_turn = {snapshot["turn"]: snapshot for snapshot in result["snapshots"]}
    for snapshot in expected["snapshots"]:
        for field in ("color", "positions"):
            np.testing.assert_allclose(by_turn[snapshot["turn"]][field], snapshot[field], rtol=0, atol=1)


def test_a_launch_can_choose_its_snapshots_and_shots_and_expect_is_never_read():
    spiral, reload = traces("spiral")[0], traces("reload")[0]
    result = replayed(spiral | {"launch": spiral["launch"] | {"turns": [1, 20]}, "expect": None})
    assert [snapshot["turn"] for snapshot in result["snapshots"]] == [1, 20]
    assert replayed(reload | {"launch": reload["launch"] | {"shots": 2}, "expect": {}}) == {"delays": [60, 60]}


@cases("damage", "ra2-damage")
def test_damage(case):
    def lines(**keys):
        return "".join(f"{key}={case[name]}\n" for key, name in keys.items() if case.get(name) is not None)

    def by_armour(name, prefix=""):
        return "".join(f"{prefix}{armour}={text}\n" for armour, text in case.get(name, {}).items())

    mod = mod_from_text(
        f"[Warheads]\n0=WH\n[WH]\n{lines(Verses='verses', Spread='spread', ProneDamage='prone_damage')}"
        f"{lines(CellSpread='cell_spread', PercentAtMax='percent_at_max')}{by_armour('versus', 'Versus.')}"
        f"[CombatDamage]\n{lines(MinDamage='min_damage', MaxDamage='max_damage')}"
        f"[ArmorTypes]\n{by_armour('armor_types')}",
        "",
        case.get("engine", "opents"),
    )
    warhead = warhead_of(mod.object(Kind.WARHEAD, "WH"))
    house_armor = read_float(case.get("house_armor", "1"))
    veteran_armor = read_float(case["veteran_armor"]) if "veteran_armor" in case else None
    victims = [Victim(armor, "prone_damage" in case, house_armor, veteran_armor) for armor in warhead.verses]
    assert [hit(case["damage"], warhead, victim, case["distance"]) for victim in victims] == case["expect"]
