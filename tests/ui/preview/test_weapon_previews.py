"""Projectiles and railguns in the real window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.ui.driving import named, select, type_value
from tests.ui.preview.helpers import select_flight, visit


def outcome(window):
    return named(window, "Outcome").toPlainText()


def picture(window):
    return window.preview.controller.now.picture


def events(window):
    tabs = named(window, "Chart")
    QTest.mouseClick(tabs, Qt.MouseButton.LeftButton, pos=tabs.tabRect(2).center())
    listed = named(window, "Events")
    rows = map(listed.topLevelItem, range(listed.topLevelItemCount()))
    return [f"{row.text(2)}: {row.text(3)}" for row in rows]


def pick(window, name, text):
    box = named(window, name)
    row = box.findText(text, Qt.MatchFlag.MatchStartsWith)
    assert row >= 0
    box.setCurrentIndex(row)
    box.activated.emit(row)


def test_a_lower_elasticity_makes_a_grenade_settle(window):
    select(window, "Skipper")
    assert "bounces twice and explodes on its third contact" in outcome(window)
    type_value(window, "Elasticity", "0.05")
    now, saved, engine = outcome(window).splitlines()
    assert engine.startswith("Physics: Retail 2.03")
    assert "settles" in now
    assert "third contact" in saved
    assert [threshold.value for threshold in window.preview.controller.flight.chart.thresholds] == [10]
    assert "Flight ends: It settles: it had all but stopped, close to the ground." in events(window)


def test_a_plain_shell_charts_its_pace_and_no_settling(window):
    select(window, "Cannon")
    chart = window.preview.controller.flight.chart
    assert chart.bars and not chart.thresholds


def test_a_projectile_is_shown_through_any_of_its_weapons(window):
    select(window, "Instant")
    pick(window, "What to preview", "Rifle")
    assert "strikes at once" in outcome(window)
    pick(window, "What to preview", "Railgun")
    assert "The beam hits the target for 150" in outcome(window)


def test_a_projectile_that_nothing_fires_gets_a_stated_stand_in(open_window, sample):
    with (sample / "rules.ini").open("ab") as rules:
        rules.write(b"\r\n[Spare]\r\nArcing=yes\r\nBouncy=yes\r\n")
    window = open_window(sample)
    select(window, "Spare")
    assert "stand-in with Range=6" in outcome(window)


def test_scatter_gets_odds_and_a_map_of_blasts(window, qtbot):
    select(window, "Howitzer")
    assert len(picture(window).fan.lengths) > 5
    qtbot.waitUntil(lambda: "every shot counts as a direct hit" in outcome(window), timeout=20_000)
    visit(window, "[CombatDamage]")
    type_value(window, "BallisticScatter", "4")
    qtbot.waitUntil(lambda: "Of many shots" in outcome(window), timeout=20_000)
    assert window.preview.controller.now.odds.landings.shape[1] > 100


def test_each_bomblet_has_a_path_and_a_blast(window):
    select(window, "Hailstorm")
    assert "splits into 5 bomblets" in outcome(window)
    assert len(picture(window).fan.lengths) == 6
    assert sum(event.startswith("Bomblet blast") for event in events(window)) == 5


def test_an_endless_flight_is_cut_off_and_labelled(window):
    select(window, "Cannon")
    visit(window, "[AudioVisual]")
    type_value(window, "Gravity", "0")
    assert "may never end" in picture(window).notice


def test_an_instant_shot_charts_its_bursts(window):
    select(window, "Rifle")
    type_value(window, "Burst", "2")
    bars = window.preview.controller.flight.chart.bars
    assert [bar.end - bar.start for bar in bars if bar.label] == [5, 22, 5, 22]  # With the soldier's firing run.


@pytest.mark.parametrize("name", ["RailSlug", "RailTrail", "RailSpark"])
def test_any_part_of_a_railgun_previews_the_weapon(window, name):
    select_flight(window, name)
    assert "The beam hits the target" in outcome(window)


def test_every_section_of_a_railgun_is_edited_under_the_same_preview(window):
    select(window, "Railgun")
    assert "ROF sets the pace" in outcome(window)
    for section, key, text, words in (
        ("RailSpark", "MaxEC", "100", "(110 frames): the trail sets the pace"),
        ("[CombatDamage]", "RailgunDamageRadius", "0", "0 of 7 bystanders"),
        ("Railgun", "Damage", "25", "a separate 25"),
    ):
        window.preview.controller.visit(
            next(it for it in window.preview.controller.drivers if it.name == section.strip("[]"))
        )
        type_value(window, key, text)
        assert words in outcome(window).splitlines()[0]
    assert window.preview.controller.subject.id.name == "Railgun"


def test_the_beam_shows_its_samples_cells_and_corridor(window):
    select(window, "Railgun")
    shapes = {shape.label: shape.points for shape in picture(window).shapes}
    assert shapes["Beam"].shape == (3, 50)
    assert shapes["Cells crossed"].shape == (3, 4)  # The muzzle is in the cell ahead of the firer's.
    assert "RailgunDamageRadius" in shapes
    assert "Misses tree: The beam passes over trees." in events(window)


def test_a_cliff_cuts_the_beam_and_may_collapse(window):
    select(window, "Railgun")
    pick(window, "Scene", "Cliff")
    assert "cuts the beam" in outcome(window)
    assert "chance of collapsing" in outcome(window)
    assert not any(verdict.hit for verdict in picture(window).verdicts.values())


def test_the_spiral_takes_its_colours_as_it_ages(window):
    select(window, "RailSpark")
    type_value(window, "ColorList", "(255,0,0),(0,0,255)")
    shown = picture(window)
    young, old = ([shape.ink for shape in shown.shapes_at(frame) if shape.form == "dots"] for frame in (0, 48))
    assert all(red > 200 > blue for red, _, blue in young)
    assert old == [(0, 0, 255)]
    assert not shown.shapes_at(shown.frames)


def test_a_structure_pays_rof_only_after_its_last_round(window):
    select(window, "TowerRail")
    bars = window.preview.controller.flight.chart.bars
    shots = {row: [bar.start for bar in bars if bar.row.startswith(row) and not bar.label] for row in "VS"}
    assert shots == {"V": [0, 120, 240, 360], "S": [0, 61, 122, 243]}


def test_a_crash_is_explained(window):
    select(window, "Cannon")
    type_value(window, "Projectile", "none")
    assert "has no Projectile, so the game crashes" in outcome(window)


def test_a_beam_that_does_no_damage_says_so(window):
    select(window, "Railgun")
    type_value(window, "AmbientDamage", "0")
    assert window.preview.controller.now.picture.verdicts[0].text == "no harm"
