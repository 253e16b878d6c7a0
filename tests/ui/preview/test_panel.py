import re
import threading

import numpy as np
import pytest
from PySide6.QtGui import QColor, QImage, QPalette
from PySide6.QtWidgets import QApplication, QFileDialog

from editor.mod.records import ObjectId
from editor.operations.cloning import clone
from editor.previews.registry import ARTWORK
from editor.schema.kinds import Kind
from tests.ui.art.helpers import pixels
from tests.ui.driving import activate, click, field, named, press, select, type_value, write
from tests.ui.preview.helpers import drag, hover, pick, pixel, select_flight, sentence, trigger, turn_to, visit


@pytest.fixture
def controller(window):
    select(window, "WHEEL")
    return window.preview.controller


@pytest.fixture
def page(window, controller):
    window.preview.subjects.flight.clock.go_to(0)
    return window.preview.subjects.flight


def test_the_window_opens_on_something_that_moves(qtbot, window):
    qtbot.waitUntil(lambda: window.preview.subjects.flight.clock.frame > 0)
    assert "Exact: all" in sentence(qtbot, window)


def test_a_keystroke_redraws_the_same_throws_beside_the_saved_ones(qtbot, window, controller, page):
    saved, old_fan = sentence(qtbot, window).splitlines()[0], controller.now.picture.fan
    old_image, old_axes = page.picture.grab().toImage(), page.picture.shown.extent
    type_value(window, "Elasticity", "0.2")
    assert page.picture.shown.extent == old_axes
    assert page.picture.grab().toImage() != old_image
    assert np.array_equal(controller.now.picture.fan.at(10), old_fan.at(10))
    assert controller.ghost.picture.fan is old_fan
    now, before, _ = sentence(qtbot, window).splitlines()
    assert before == f"As saved: {saved}" and now.startswith("Now: Strikes") and saved not in now
    press("Ctrl+S")
    assert controller.ghost is None and "As saved" not in sentence(qtbot, window)


def test_odds_for_an_old_value_are_never_shown_as_current(qtbot, window, controller):
    assert "Exact" in sentence(qtbot, window)
    window.workspace.set_value(controller.subject.id, "MaxXYVel", "60")
    qtbot.wait(50)
    window.workspace.set_value(controller.subject.id, "MaxXYVel", "1")
    assert "first estimate" in named(window, "Outcome").toPlainText()
    assert re.search(r"Exact: all \d\d possible throws", sentence(qtbot, window))


def test_the_axes_glide_to_fit_once_typing_rests(qtbot, window, page):
    top = page.picture.shown.extent.top
    type_value(window, "MaxZVel", "80")
    qtbot.waitUntil(lambda: page.picture.shown.extent.top > 4 * top)


def test_the_chart_labels_the_threshold_and_keeps_it_readable(window, controller, page):
    chart = named(window, "Preview chart")
    assert [line.label for line in controller.flight.chart.thresholds] == ["settles below 2.5"]
    assert {"10", "100"} <= set(chart.up.labels().values())
    assert "remaining motion: " in hover(chart, chart.shown.pixel(20, 1))


def test_values_that_crash_the_game_are_explained(qtbot, window, controller):
    type_value(window, "MaxXYVel", "0")
    assert "MaxXYVel=0 crashes the game" in controller.now.picture.notice
    assert "crashes the game" in sentence(qtbot, window)


def test_a_weapon_with_no_projectile_is_explained(qtbot, window):
    window.workspace.set_value(ObjectId(Kind.WEAPON, "Cannon"), "Projectile", "")
    select(window, "Cannon")
    assert "Cannon has no Projectile" in sentence(qtbot, window)


def test_endless_flights_are_cut_off_and_labelled(window, controller):
    window.workspace.set_value(controller.subject.id, "Duration", "100000")
    type_value(window, "Elasticity", "1.5")
    assert controller.now.picture.notice.startswith("Paths cut off")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("view", ["Side", "Top"])
def test_no_value_breaks_the_picture(window, controller, page, view):
    turn_to(window, "View", view)
    for key in ("Elasticity", "MaxXYVel", "MinZVel", "Duration"):
        for text in ("-5", "0", "1e30", "-1e30", "nan", "2000000000"):
            window.workspace.set_value(controller.subject.id, key, text)
            page.picture.fit()
            assert not page.grab().isNull() and np.isfinite(page.picture.shown.extent).all()
            window.workspace.undo_stack.undo()


def test_hover_reads_a_point_and_a_click_highlights_its_path(window, controller, page):
    picture, fan = page.picture, controller.now.picture.fan
    assert re.match(
        r"frame 15 · 0\.8 s\nspeed: .*\nheight: .*\nremaining motion: \d+",
        hover(picture, pixel(picture, controller.flight.positions[:, 15])),
    )
    westmost = fan.points[:, fan.points[0].argmin()]
    drag(picture, pixel(picture, westmost))
    assert controller.flight.positions[0].min() == westmost[0]


def test_the_top_view_has_a_heat_map_that_adds_up(qtbot, window, controller, page):
    turn_to(window, "View", "Top")
    sentence(qtbot, window)
    assert controller.now.heat.sum() == pytest.approx(1)
    places = (pixel(page.picture, (x * 256 + 8, y * 256 + 8, 0)) for y, x in np.argwhere(controller.now.heat > 0))
    assert any(re.match(r"cell .*level 0\n.*% come down here", hover(page.picture, place)) for place in places)


def test_playback_steps_scrubs_and_keeps_the_events_in_step(qtbot, window, controller, page):
    turn_to(window, "Chart", "Events")
    events, strike = (
        named(window, "Events"),
        next(event for event in controller.flight.events if event.label == "strike"),
    )
    named(window.preview, "Frame").setValue(strike.frame - 1)
    click(window.preview, "Next frame")
    assert page.playback_bar.time.text().startswith(f"frame {strike.frame} ")
    assert events.currentItem().text(0) == str(strike.frame)
    events.setCurrentItem(events.topLevelItem(events.topLevelItemCount() - 1))
    assert page.clock.frame == controller.flight.events[-1].frame
    page.picture.setFocus()
    press("Left")
    press("Space")
    qtbot.waitUntil(lambda: page.clock.frame > controller.flight.events[-1].frame)
    click(window.preview, "Pause")
    assert not page.clock.playing


def test_the_game_speed_governs_the_figures_in_seconds(qtbot, window, controller):
    def seconds():
        return float(re.search(r"after ([\d.]+) s", sentence(qtbot, window))[1])

    usual = seconds()
    pick(window, "Game speed", "10 frames/s")
    assert window.workspace.frames_per_second == 10
    assert seconds() == pytest.approx(2 * usual, abs=0.15)


def test_the_sweep_states_the_thresholds_and_a_click_takes_a_value(qtbot, window):
    select(window, "CHUNK")
    field(window, "Elasticity")
    turn_to(window, "Chart", "Sweep")
    assert re.match(r"Landings start to strike.* at Elasticity 0\.09.*stops rising at 0\.14", sentence(qtbot, window))
    chart = named(window, "Sweep")
    curve = chart.curve
    assert curve[0] == 0 and 0 < curve[0.1] < curve[0.5]
    drag(chart, chart.shown.pixel(0.5, 50))
    assert window.workspace.selected_object.text("Elasticity") == "0.5"
    assert chart.curve == curve


def test_the_sweep_follows_the_focus_and_drops_a_curve_that_no_longer_holds(qtbot, window, controller):
    turn_to(window, "Chart", "Sweep")
    field(window, "MaxXYVel")
    sentence(qtbot, window)
    pick(window, "Swept outcome", "Distance (cells)")
    chart = named(window, "Sweep")
    crashing, *distances = chart.curve.values()
    assert np.isnan(crashing) and distances[-1] > distances[0]
    window.workspace.set_value(controller.subject.id, "Elasticity", "0")
    assert chart.curve == {}


def test_the_preview_stays_up_while_its_other_sections_are_edited(window):
    controller = window.preview.controller
    select(window, "Railgun")
    subject = controller.subject
    for name in ("RailTrail", "RailSpark", "[CombatDamage]"):
        visit(window, name)
        assert (window.workspace.selection.name, controller.subject) == (name.strip("[]"), subject)
    hits = sum(verdict.hit for verdict in controller.now.picture.verdicts.values())
    field(window, "RailgunDamageRadius")
    write("1")
    assert sum(verdict.hit for verdict in controller.now.picture.verdicts.values()) < hits


def test_an_animation_shows_itself_unless_it_was_reached_from_the_preview(window, controller):
    visit(window, "DUST")
    assert controller.subject == ("debris", ObjectId(Kind.VOXEL_ANIM, "WHEEL"))
    select(window, "BOOM")
    assert controller.subject.kind == "animation" and window.preview.subjects.flight.film_strip.isVisible()


def test_a_unit_offers_its_weapons_and_its_death(window):
    select_flight(window, "TANK")
    assert window.preview.controller.subject.kind == "projectile"
    turn_to(window, "Page", "Destroy")
    assert window.preview.controller.subject.kind == "death" and window.workspace.selection.name == "TANK"
    field(window, "Primary")
    assert window.preview.controller.subject.kind == "death"
    turn_to(window, "Page", "Artwork")
    select(window, "RAIDER")
    assert window.preview.controller.subject == ("artwork", ObjectId(Kind.VEHICLE, "RAIDER"))


def test_an_edit_can_change_the_kind_of_preview(window):
    for name, key, kind in (("Cannon", "IsRailgun", "railgun"), ("DUST", "Bouncer", "debris")):
        select(window, name)
        before = window.preview.controller.subject
        window.workspace.set_value(before.id, key, "yes")
        assert window.preview.controller.subject.kind == kind
        window.workspace.undo_stack.undo()
        assert window.preview.controller.subject == before


def test_a_section_with_no_preview_shows_its_key_facts(window):
    window.workspace.select(window.workspace.mod.objects(Kind.HOUSE)[0].id)
    assert "Multiplay" in named(window.preview, "Key facts").toPlainText()


def test_the_image_is_copied_and_saved(window, page, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "wheel.png"), ""))
    trigger(page.picture, "Copy image")
    trigger(page.picture, "Save image…")
    copied = QApplication.clipboard().image()
    QApplication.clipboard().clear()
    assert QImage(str(tmp_path / "wheel.png")).size() == copied.size()
    assert copied.height() > page.picture.height()


def test_the_picture_follows_the_palette(window, page):
    light = np.median(pixels(page.picture))
    window.setPalette(QPalette(QColor(40, 40, 40)))
    assert np.median(pixels(page.picture)) < 100 < light


def test_closing_the_window_ends_the_worker(qtbot, window, controller):
    def workers():
        return [thread for thread in threading.enumerate() if thread.name.startswith("preview")]

    turn_to(window, "Chart", "Sweep")
    qtbot.waitUntil(lambda: bool(workers()))
    window.close()
    assert workers() == []


def test_the_sweep_is_finer_where_it_is_steep_so_that_half_can_be_clicked(qtbot, window):
    select(window, "CHUNK")
    turn_to(window, "Chart", "Sweep")
    sentence(qtbot, window)
    chart = named(window, "Sweep")
    assert sum(5 < share < 95 for share in chart.curve.values()) >= 8
    drag(chart, chart.shown.pixel(0.116, 50))
    assert 44 <= int(re.search(r"Now: (\d+)%", sentence(qtbot, window))[1]) <= 56


def test_the_sweep_of_a_weapon_starts_on_something_that_changes(qtbot, window):
    select(window, "Cannon")
    turn_to(window, "Chart", "Sweep")
    sentence(qtbot, window)
    assert window.preview.subjects.flight.sweep.key.name == "ROF"
    assert named(window, "Swept outcome").currentText() == "Damage a second to the target"


@pytest.mark.parametrize(("weapon", "rof"), [("Cannon", 100), ("Railgun", 150)])
def test_the_swept_damage_a_second_is_a_shots_damage_over_the_reload(qtbot, window, weapon, rof):
    select(window, weapon)
    field(window, "ROF")
    turn_to(window, "Chart", "Sweep")
    sentence(qtbot, window)
    damage = window.preview.subjects.flight.sweep.points[rof]["Damage to the target"]
    pick(window, "Swept outcome", "Damage a second to the target")
    seconds = (rof + 1) / window.workspace.frames_per_second  # The game adds 0 to 2 frames to each reload.
    assert damage > 0 and named(window, "Sweep").curve[rof] == pytest.approx(damage / seconds, rel=0.01)


def test_a_section_with_no_room_for_its_button_is_in_the_bars_menu(window):
    select(window, "Railgun")
    window.preview.subjects.bar.setMaximumWidth(120)
    visit(window, "[CombatDamage]")
    assert window.workspace.selection.name == "CombatDamage"


def test_the_outcome_repeats_nothing_and_is_never_cut_off(qtbot, window):
    window.resize(1000, 640)
    select(window, "CHUNK")
    turn_to(window, "Chart", "Sweep")
    type_value(window, "Elasticity", "0.11")
    said = sentence(qtbot, window)
    assert "As saved: Every landing settles" in said and said.count("On average") == 1
    qtbot.waitUntil(lambda: named(window, "Outcome").verticalScrollBar().maximum() == 0)


def test_a_weapon_is_fired_by_the_unit_from_which_it_was_reached(qtbot, window):
    select(window, "TANK")
    type_value(window, "Primary", "Howitzer")
    for name in ("TANK", "MORTAR"):
        select_flight(window, name)
        assert f"{name} fires it" in sentence(qtbot, window)
        visit(window, "Howitzer")
        assert f"{name} fires it" in sentence(qtbot, window)
        chooser = window.preview.subjects.bar.chooser
        assert chooser.width() > chooser.fontMetrics().horizontalAdvance(chooser.currentText()) + 25


def test_a_unit_with_no_weapon_and_no_art_shows_its_death(open_window, sample):
    (sample / "ecache01.mix").unlink()
    window = open_window(sample)
    select(window, "RAIDER")
    for slot in ("Primary", "Secondary", "Elite"):
        window.workspace.set_value(window.workspace.selection, slot, "none")
    select(window, "CHUNK")
    select(window, "RAIDER")
    assert window.preview.controller.subject.kind == "death"


def test_a_new_weapon_shows_its_shot_and_a_muzzle_key_shows_the_model(qtbot, window):
    controller = window.preview.controller
    select(window, "TANK")
    field(window, "Prerequisite")
    type_value(window, "Secondary", "Grenade")
    qtbot.waitUntil(lambda: window.preview.subjects.isVisible() and controller.subject.id.name == "Grenade")
    activate(window)
    field(window, "PrimaryFireFLH")
    assert controller.subject == (ARTWORK, window.workspace.selection)


def test_a_new_unit_has_no_saved_shot(window):
    select(window, "TANK")
    workspace, controller = window.workspace, window.preview.controller
    workspace.commit("Clone", clone(workspace.mod, workspace.selection, "TWIN").mod)
    select(window, "TWIN")
    field(window, "Primary")
    assert controller.now and controller.ghost is None
