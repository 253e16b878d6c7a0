import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from editor.errors import Refusal
from editor.simulation.damage import Warhead
from editor.simulation.scene import MAX_BYSTANDERS, Scene, Unit
from editor.simulation.scene_editing import painted, stroke_of, with_bystander, with_target
from editor.simulation.scene_files import (
    MAX_FILE_BYTES,
    built_in_scene,
    find_scene,
    load_scene,
    parse_scene,
    save_scene,
    scene_from_json,
    scene_names,
    scene_text,
)
from tests.mods import TRACES, traces

KINDS = ("debris", "projectile", "railgun")
BUILT_IN = [(kind, name) for kind in KINDS for name in scene_names(kind)]


def test_an_empty_file_is_the_default_scene():
    assert parse_scene(b"{}") == Scene()


@pytest.mark.parametrize(("kind", "name"), BUILT_IN)
def test_built_in_scenes_are_described_and_survive_saving(kind, name, tmp_path):
    scene = built_in_scene(kind, name)
    save_scene(scene, tmp_path / "copy.json")
    assert scene.title and scene.about
    assert load_scene(tmp_path / "copy.json") == scene


@pytest.mark.parametrize("name", [path.stem for path in TRACES.glob("*.jsonl")])
def test_a_whole_line_of_any_trace_is_a_scene(name):
    for case in traces(name):
        scene = scene_from_json(case)
        assert scene.launch == case.get("launch")
        assert parse_scene(scene_text(scene).encode()) == scene


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_files_load_as_notepad_saves_them(encoding):
    assert parse_scene('{\r\n"title": "Côte"\r\n}'.encode(encoding)).title == "Côte"


@pytest.mark.parametrize(("word", "share"), [("heavy", 0.5), ("HEAVY", 0.5), ("Shield", 0.25), ("plate", None)])
def test_a_scene_names_an_armour_of_any_game(word, share):
    scene = scene_from_json({"version": 1, "target": {"position": [1, 1], "armor": word}})
    assert Warhead({"heavy": 0.5, "Shield": 0.25}).share(scene.target.armor) == share
    assert parse_scene(scene_text(scene).encode()) == scene


def test_names_resolve_by_kind_in_any_letter_case():
    assert find_scene("railgun", "CLIFF") is built_in_scene("railgun", "cliff")
    assert find_scene("debris", "Cliff") is built_in_scene("debris", "cliff")
    assert find_scene("debris", "hill") is built_in_scene("railgun", "hill")
    assert find_scene("debris", None).title == "Flat"
    with pytest.raises(Refusal, match="flat, bridge, building, cliff, ramp, water"):
        find_scene("debris", "moon")


def test_a_point_without_height_stands_on_the_ground_or_the_deck():
    terrain = [{"x": [0, 127], "y": [0, 127], "level": 1}, {"x": [64, 64], "y": [64, 64], "bridge": True}]
    scene = scene_from_json({"terrain": terrain})
    assert (scene.origin[2], scene.muzzle[2], scene.target.position[2]) == (520, 620, 104)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "Not valid JSON at line 1"),
        (b'{\n"version": 1\n"title": "a"}', "Not valid JSON at line 3"),
        (b"[]", "must be a JSON object"),
        (b"[" * 100_000, "not a scene file"),
        (b"\x89PNG\x81\x8d", "not a scene file"),
        (b" " * (MAX_FILE_BYTES + 1), "4 MB at most"),
        (b'{"version": 3}', "newer Ricochet"),
        (b'{"version": "one"}', "whole number"),
        (b'{"origin": [1, 2, NaN]}', '"origin" must be'),
        (b'{"origin": [-1, 2, 0]}', '"origin" must be'),
        (b'{"target": {"kind": "dragon", "position": [1, 1]}}', "must be one of infantry"),
        (b'{"bystanders": [{"position": [1, 1], "size": [9, 1]}]}', 'Bystander 1: "size"'),
        (b'{"launch": 3}', '"launch" must be'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(content, cause, tmp_path):
    (tmp_path / "bad.json").write_bytes(content)
    with pytest.raises(Refusal, match=f"^bad.json: .*{cause}"):
        find_scene("debris", tmp_path / "bad.json")


NAMES = st.sampled_from(
    ["version", "terrain", "origin", "muzzle", "target", "bystanders", "launch", "kind", "position", "size", "prone"]
)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(NAMES, inner, max_size=3),
    max_leaves=8,
)


@given(st.dictionaries(NAMES, JSON, max_size=3))
def test_any_json_is_a_scene_or_a_refusal(fields):
    try:
        assert isinstance(parse_scene(json.dumps(fields).encode()), Scene)
    except Refusal as refusal:
        assert "\n" not in str(refusal)


def test_a_stroke_levels_every_cell_on_its_way_and_carries_those_who_stand_there():
    scene = with_bystander(Scene(), "aircraft", 17000, 16512)
    raised = painted(scene, stroke_of("raise", scene.terrain, (64, 64)), (64, 64), (68, 64))
    assert raised.terrain.to_patches() == [{"x": [64, 68], "y": [64, 64], "level": 1}]
    assert [raised.origin[2], raised.muzzle[2], *(unit.position[2] for unit in raised.units)] == [104, 204, 104, 704]
    assert painted(raised, stroke_of("clear", raised.terrain, (64, 64)), (60, 64), (130, 64)) == scene


def test_the_lowest_ground_is_lowered_no_further():
    assert stroke_of("lower", Scene().terrain, (64, 64)) == {"level": 0}


def test_a_stroke_that_starts_on_water_dries_it():
    shore = built_in_scene("debris", "water").terrain
    assert [stroke_of("water", shore, cell) for cell in ((64, 64), (65, 64))] == [{"water": True}, {"water": False}]


def test_targets_and_bystanders_change_places():
    scene = with_bystander(Scene(), "infantry", 17000, 16512)
    assert [unit.kind for unit in with_target(scene, 1).units] == ["infantry", "vehicle"]
    assert [unit.kind for unit in with_target(scene.without_unit(0), 1).units] == ["infantry"]
    full = replace(scene, bystanders=(Unit("tree", (0, 0, 0)),) * MAX_BYSTANDERS)
    assert with_bystander(full, "tree", 0, 0) == full
