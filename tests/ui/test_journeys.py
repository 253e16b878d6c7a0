"""The tutorial, from the first screen to the saved bytes."""

import difflib

import pytest

from editor.checks.problem import Severity
from editor.checks.run import find_problems
from editor.folders import SAMPLE_MOD
from editor.storage.opening import open_mod
from tests.ui import journeys


def look(name, widget):
    assert widget.isVisible(), name


@pytest.fixture
def saved_changes(sample):
    """The lines that went (-) and came (+) in a saved file. Each must end as the sample's lines do."""

    def changes(name):
        before, after = ((folder / name).read_bytes().decode().split("\r\n") for folder in (SAMPLE_MOD, sample))
        return [
            line for line in difflib.unified_diff(before, after, n=0, lineterm="") if line[:2] not in ("--", "++", "@@")
        ]

    return changes


def test_the_first_screen_explains_itself(open_window):
    before = {path: path.read_bytes() for path in SAMPLE_MOD.iterdir()}
    window = open_window(SAMPLE_MOD)
    assert "Strikes and plays BounceAnim" in journeys.first_screen(window, look)
    assert "sample mod" in window.banner.label.text()
    assert window.banner.open_button.isVisible()
    assert {path: path.read_bytes() for path in SAMPLE_MOD.iterdir()} == before


def test_debris_that_plays_its_bounce_on_half_of_its_landings(window, saved_changes):
    said = journeys.bounce_on_half_the_landings(window, look)
    assert 45 <= int(said.partition("Now: ")[2].partition("% of landings strike and play BounceAnim")[0]) <= 55
    assert (saved_changes("art.ini"), saved_changes("rules.ini")) == (["-Elasticity=0", "+Elasticity=0.112"], [])


def test_a_grenade_that_bounces_twice_and_then_not_at_all(window, saved_changes):
    twice, never = journeys.grenade_that_bounces_twice_then_not_at_all(window, look)
    assert ("bounces twice" in twice, "bounce" in never) == (True, False)
    assert saved_changes("rules.ini") == [
        "-Bouncy=yes               ; two bounces at most",
        "-Elasticity=0.5",
        "+Bouncy=no               ; two bounces at most",
        "+Elasticity=0.7",
    ]


def test_a_new_railgun_on_a_clone_of_a_tank(window, sample, saved_changes):
    assert "every 2 s" in journeys.new_railgun_on_a_new_tank(window, look)
    added = saved_changes("rules.ini")
    assert all(line.startswith("+") for line in added)
    for line in (
        "[RedRail]",
        "ROF=40",
        "MaxEC=30",
        "ColorList=(255,40,20),(255,220,80)",
        "6=RAILTANK",
        "Primary=RedRail",
    ):
        assert f"+{line}" in added
    assert [problem for problem in find_problems(open_mod(sample)) if problem.severity is not Severity.NOTE] == []


def test_a_flame_tank_behind_a_new_building(window, sample, saved_changes):
    way, death = journeys.flame_tank_behind_a_new_building(window, look)
    assert "Yes for GDI, Nod" in way and "LAB" in way
    assert "explodes with NAPALM" in death and "10 (3%)" in death
    assert all(line.startswith("+") for name in ("rules.ini", "art.ini") for line in saved_changes(name))
    assert {"+Primary=Blowtorch", "+VoiceSelect=WHOOSH"} <= set(saved_changes("rules.ini"))
    assert "+PrimaryFireFLH=130,0,90" not in saved_changes("art.ini")
    assert (sample / "TORCH.VXL").is_file()
    assert [problem for problem in find_problems(open_mod(sample)) if problem.severity is not Severity.NOTE] == []


def test_a_fair_match_an_import_and_a_rename_that_the_ai_follows(window, saved_changes):
    before, after = journeys.fair_match(window, look)
    assert "keeps 190 of 400" in before and "keeps 8 of 400" in after
    journeys.import_and_rename(window, look)
    assert {"+[MORTAR2]", "+[BUGGY]"} <= set(saved_changes("rules.ini"))
    assert saved_changes("ai.ini") == ["-0=2,RAIDER", "+0=2,BUGGY"]


def test_dearer_nod_vehicles_and_their_release_note(window, saved_changes):
    note = journeys.dearer_nod_vehicles(window, look)
    costs = {800: 880, 500: 550, 950: 1045, 650: 715}
    assert saved_changes("rules.ini") == [
        line for old, new in costs.items() for line in (f"-Cost={old}", f"+Cost={new}")
    ]
    assert all(f"Cost: {old} → {new}" in note for old, new in costs.items())


def test_a_crash_made_in_a_text_editor_is_found_and_mended(window, saved_changes):
    assert "AttachedParticleSystem" in journeys.crash_from_a_text_editor(window, look)
    assert saved_changes("rules.ini") == []
