"""Smoke, gas, fire, sparks and webs, in the window and on the command line."""

import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from editor.folders import SAMPLE_MOD
from editor.mod.editing import set_value
from editor.parameters.weapon import reload_of
from editor.previews import particle_outcome
from editor.previews.registry import preview_class, subjects_of
from editor.previews.simulate import simulate
from editor.schema.keys import NUMBERS
from editor.schema.kinds import Kind
from editor.simulation.balance import whole_cells
from editor.simulation.scene import Unit
from editor.simulation.scene_files import built_in_scene, scene_names
from editor.storage.opening import open_mod
from tests.mods import mod_from_text
from tests.ui.art.helpers import pixels
from tests.ui.driving import field, select, type_value
from tests.ui.preview.test_game_view import game_view
from tests.ui.preview.test_weapon_pictures import EXTREMES

SYSTEMS = ("FlameJet", "EngineSmoke", "ShortCircuit", "GasCloudSys", "Snare")
SMOKE = (
    "[Particles]\n0=Puff\n[ParticleSystems]\n0=Sys\n[Sys]\nBehavesLike=Smoke\nHoldsWhat=Puff\nSpawnCutoff=9\n[Puff]\n"
)


@pytest.fixture(scope="module")
def mod():
    return open_mod(SAMPLE_MOD)


def preview_of(obj, scene="flat"):
    make = preview_class(obj)
    return make(obj, built_in_scene(make.name, scene), 15)


def means(preview):
    return preview.report()[0]["particles"]


@pytest.mark.parametrize("name", ["Flamer", *SYSTEMS])
def test_it_plays_with_the_mods_art(window, name):
    view = game_view(window, name)
    picture = window.preview.controller.now.picture
    view.show_frame(picture.frames + 1)
    empty = pixels(view)
    view.show_frame(0)
    assert (pixels(view) != empty).any()
    assert not view.renderer.missing()
    assert not picture.notice


def test_a_disc_stands_in_for_missing_art(window):
    view = game_view(window, "Soot")
    with_art = pixels(view)
    type_value(window, "Image", "NOSUCH")
    window.preview.subjects.flight.clock.go_to(0)
    assert (pixels(view) != with_art).any()
    assert view.renderer.missing() == ["Soot"]


def test_a_damaged_unit_smokes_at_its_offset_and_a_long_smoke_plays_to_its_end(window, qtbot):
    controller, clock = window.preview.controller, window.preview.subjects.flight.clock
    select(window, "EngineSmoke")
    window.workspace.set_value(window.workspace.selection, "SpawnCutoff", "40")
    select(window, "RAIDER")
    window.workspace.set_value(window.workspace.selection, "DamageSmokeOffset", "0,0,500")
    field(window, "DamageSmokeOffset")
    picture = controller.now.picture
    assert picture.sentence.startswith("RAIDER gives this off once down to yellow health.")
    assert picture.shapes[0].points[2].min() == picture.body[2, 0] + 510
    qtbot.waitUntil(lambda: controller.now.final)
    assert (clock.last_frame, "All gone") == (controller.flight.events[-1].frame, controller.flight.events[-1].label)
    assert clock.last_frame > picture.frames
    assert any(map(picture.shapes_at, range(picture.frames + 100, clock.last_frame)))


def test_a_flame_weapon_says_its_pace_and_follows_an_edit(window, qtbot):
    controller = window.preview.controller
    select(window, "Flamer")
    qtbot.waitUntil(lambda: "the particles set the pace, not ROF=30" in controller.now.sentence)
    assert controller.now.picture.verdicts[0].hit
    type_value(window, "ROF", "200")
    qtbot.waitUntil(lambda: "(200 frames): ROF sets the pace" in controller.now.sentence)


def test_the_pace_agrees_with_the_tables_at_full_range_and_is_faster_up_close(mod):
    preview = preview_of(flamer := mod.object(Kind.WEAPON, "Flamer"))
    x, y, _ = preview.muzzle
    far, near = (
        means(replace(preview, scene=replace(preview.scene, target=Unit("vehicle", (x + away, y, 0)))))
        for away in (256 * whole_cells(flamer["Range"]), 256)
    )
    assert far["frames_per_shot"] == pytest.approx(reload_of(flamer).effect_frames, abs=3)
    assert near["frames_per_shot"] < far["frames_per_shot"] - 15


def test_rising_ground_stops_flames_and_a_bridge_stops_smoke(mod):
    flamer, smoke = mod.object(Kind.WEAPON, "Flamer"), mod.object(Kind.PARTICLE_SYSTEM, "EngineSmoke")
    assert means(preview_of(flamer, "uphill"))["target_damage"] == 0 < means(preview_of(flamer))["target_damage"]
    under, free = (preview_of(smoke, scene).picture().shapes[0].points[2].max() for scene in ("bridge", "flat"))
    assert under < 416 - 260 < free


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("MaxEC=3\nNextParticle=Puff\nRadius=8", "cut off at 1,000 particles"),
        ("MaxEC=30", "has not ended by then"),
        ("MaxEC=0", "the game crashes"),
    ],
)
def test_what_never_ends_or_crashes_is_labelled(keys, words):
    assert words in simulate(mod_from_text(SMOKE + keys).object(Kind.PARTICLE_SYSTEM, "Sys"))[1]


def test_a_later_game_is_approximate_and_has_no_damage():
    rules = "[Particles]\n0=Fog\n[Warheads]\n0=WH\n[Fog]\nBehavesLike=Gas\nMaxEC=20\nMaxDC=2\nDamage=9\nWarhead=WH\n"
    (earlier, _), (later, words) = (
        simulate(mod_from_text(rules, engine=engine).object(Kind.PARTICLE, "Fog")) for engine in ("opents", "ra2")
    )
    assert earlier["particles"]["target_damage"] > 0
    assert later["particles"]["target_damage"] is None
    assert "approximate" in words


def test_every_particle_of_the_stock_game_has_a_preview(corpus):
    stock = open_mod(corpus / "stock-ts")
    for obj in (*stock.objects(Kind.PARTICLE), *stock.objects(Kind.PARTICLE_SYSTEM)):
        picture = preview_of(stock.get(subjects_of(obj)[0].id)).picture()
        assert any(picture.shapes_at(frame) for frame in range(20)) or not obj.has_section, obj.name
        assert not picture.notice


@settings(max_examples=80, deadline=None, derandomize=True)
@given(data=st.data())
def test_no_typed_value_upsets_it(mod, data):
    system = mod.object(Kind.PARTICLE_SYSTEM, data.draw(st.sampled_from(SYSTEMS)))
    for obj in data.draw(st.lists(st.sampled_from([system, system.follow("HoldsWhat")]), min_size=4, max_size=12)):
        key = data.draw(st.sampled_from([key for key in obj.keys if key.type in NUMBERS]))
        mod = set_value(mod, obj.id, key, data.draw(st.sampled_from(EXTREMES)))
    system = mod.get(system.id)
    preview = preview_of(system, data.draw(st.sampled_from(scene_names(preview_class(system).name))))
    picture = preview.picture()
    assert all(abs(shape.points).max() < 2**32 for shape in picture.shapes_at(picture.frames))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(particle_outcome, "RUN_STEPS", 2000)
        patch.setattr(particle_outcome, "MOST_RUNS", 2)
        assert json.dumps(preview.report()[0], allow_nan=False)
