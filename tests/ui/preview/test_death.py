"""A unit as it is destroyed, through the real window."""

import pytest

from editor.previews import death_scene
from tests.ui.art.helpers import FLAME, count
from tests.ui.driving import click, named, select, type_value
from tests.ui.preview.helpers import sentence, turn_to, visit


def destroy(window, name="TANK"):
    select(window, name)
    turn_to(window, "Page", "Destroy")
    return window.preview.controller


def test_the_tank_stands_explodes_and_throws_its_debris(qtbot, window):
    controller = destroy(window)
    text = sentence(qtbot, window)
    assert "0 (8%), 1 (17%), 2 to 4 (25% each)" in text and "blasts of" in text
    assert {"WHEEL: strike", "PLATE: settle", "blast"} <= {event.label for event in controller.flight.events}
    view, clock = named(window, "Game view"), window.preview.subjects.flight.clock
    clock.go_to(5)
    before = count(view, FLAME)
    clock.go_to(death_scene.LEAD_IN + 7)
    assert count(view, FLAME) > before + 100


def test_rolling_again_gives_other_deaths_and_typing_keeps_the_roll(window):
    controller, seen = destroy(window), set()
    for _ in range(5):
        click(window.preview, "Roll again")
        seen.add(controller.now.sentence)
    assert len(seen) > 2 and controller.ghost is None
    type_value(window, "MaxDebris", "1")
    assert "0 (8%), 1 (92%)" in controller.now.sentence and controller.now.preview.roll == 5


@pytest.mark.parametrize("key", ["Explosion", "MaxDebris", "DebrisTypes"])
def test_its_keys_turn_to_it(window, key):
    select(window, "TANK")
    window.workspace.key_focused.emit(window.workspace.selection, window.workspace.selected_object.key(key))
    assert window.preview.controller.subject.kind == "death" and named(window, "Game view").isVisible()


def test_a_piece_opens_its_own_preview_and_an_explosion_keeps_the_scene(window):
    controller = destroy(window)
    for section in ("BOOM", "TANK"):
        visit(window, section)
        assert controller.subject.kind == "death" and window.preview.subjects.isVisible()
    visit(window, "WHEEL")
    assert controller.subject.kind == "debris" and "settles below" in controller.flight.chart.thresholds[0].label
    assert not window.preview.subjects.flight.roll.isVisible()


def test_selecting_a_unit_does_not_destroy_it(window, monkeypatch):
    rolls = []
    monkeypatch.setattr(death_scene, "roll", lambda *given: rolls.append(given))
    select(window, "TANK")
    assert "death" in [offer.kind for offer in window.preview.controller.offers] and not rolls
