"""Scenes as JSON: the built-in ones, the user's own, and lines of the reference traces."""

import json
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path

from editor.errors import Refusal
from editor.folders import RESOURCES
from editor.simulation.scene import (
    BYSTANDER_KINDS,
    MAX_BYSTANDERS,
    MAX_FOUNDATION,
    MAX_HEIGHT,
    MAX_SPEED,
    MOBILE_KINDS,
    MUZZLE_HEIGHT,
    TARGET_DISTANCE,
    UNIT_KINDS,
    USUAL_ARMOR,
    Point,
    Scene,
    Unit,
    UnitKind,
    standing_at,
    within_bounds,
)
from editor.simulation.terrain import MAP_CENTRE, MAP_LEPTONS, Terrain, on_map

VERSION = 2
MAX_FILE_BYTES = 4 * 1024 * 1024
LONGEST_ARMOR = 128
DEFAULT_SCENE = "flat"
BUILT_IN = RESOURCES / "scenes"


@cache
def scene_names(kind: str) -> tuple[str, ...]:
    """The built-in scenes of the preview of this name, the default first."""
    names = (path.stem for path in (BUILT_IN / kind).glob("*.json"))
    return tuple(sorted(names, key=lambda name: (name != DEFAULT_SCENE, name)))


@cache
def built_in_scene(kind: str, name: str = DEFAULT_SCENE) -> Scene:
    return load_scene(BUILT_IN / kind / f"{name}.json")


def find_scene(kind: str, name_or_path: str | Path | None) -> Scene:
    """The built-in scene of this name in any letter case, preferring one of `kind`, or else the file at this path."""
    wanted = DEFAULT_SCENE if name_or_path is None else str(name_or_path)
    for owner in (kind, *sorted(folder.name for folder in BUILT_IN.iterdir())):
        if wanted.lower() in scene_names(owner):
            return built_in_scene(owner, wanted.lower())
    try:
        return _parse_file(Path(wanted))
    except (OSError, ValueError) as error:
        names = ", ".join(scene_names(kind))
        raise Refusal(f"{wanted} is neither a scene file that can be read nor a built-in scene ({names}).") from error


def load_scene(path: Path) -> Scene:
    try:
        return _parse_file(path)
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from error


def save_scene(scene: Scene, path: Path) -> None:
    try:
        path.write_text(scene_text(scene), encoding="utf-8")
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror}.") from error


def _parse_file(path: Path) -> Scene:
    with path.open("rb") as file:
        content = file.read(MAX_FILE_BYTES + 1)
    try:
        return parse_scene(content)
    except Refusal as refusal:
        raise Refusal(f"{path.name}: {refusal}") from refusal


def parse_scene(content: bytes) -> Scene:
    if len(content) > MAX_FILE_BYTES:
        raise Refusal(f"A scene file may be {MAX_FILE_BYTES >> 20} MB at most.")
    try:
        return scene_from_json(_decode(content))
    except json.JSONDecodeError as error:
        raise Refusal(f"Not valid JSON at line {error.lineno}, column {error.colno} ({error.msg}).") from error
    except (ValueError, RecursionError) as error:
        raise Refusal("This is not a scene file.") from error


def _decode(content: bytes) -> object:
    try:
        return json.loads(content)
    except UnicodeDecodeError:  # Notepad's "ANSI", with an accent in the title.
        return json.loads(content.decode("cp1252"))


def scene_from_json(fields: object) -> Scene:
    """Fields that are not a scene's are passed over, so a whole line of a trace is a scene."""
    if not isinstance(fields, dict):
        raise Refusal('A scene must be a JSON object, such as {"terrain": []}.')
    fields = {name: value for name, value in fields.items() if value is not None}
    _check_version(version := fields.get("version", VERSION))
    terrain = Terrain.from_patches(fields.get("terrain", []))
    x, y, z = origin = _point(fields.get("origin", MAP_CENTRE[:2]), '"origin"', terrain)
    places_muzzle = "muzzle" in fields or version == 1  # In version 1 an omitted muzzle is at a fixed height.
    flies = not places_muzzle and z > standing_at(terrain, x, y)[2]
    muzzle = _point(fields.get("muzzle", within_bounds(x, y, z if flies else z + MUZZLE_HEIGHT)), '"muzzle"', terrain)
    ahead = x + TARGET_DISTANCE if on_map(x + TARGET_DISTANCE, y) else x - TARGET_DISTANCE
    target = _unit(fields.get("target", {"position": [ahead, y]}), "The target", terrain, UNIT_KINDS)
    if version > 1:
        target = _with_course(target, fields.get("target", {}))
    launch = fields.get("launch")
    if not isinstance(launch, dict | None):
        raise Refusal('"launch" must be a JSON object.')
    bystanders = _bystanders(fields.get("bystanders", []), terrain)
    title, about = (str(fields.get(name, ""))[:500] for name in ("title", "about"))
    return Scene(terrain, origin, muzzle, target, bystanders, title, about, launch, places_muzzle)


def _check_version(version: object) -> None:
    if not isinstance(version, int | float) or isinstance(version, bool) or version < 1 or version % 1 != 0:
        raise Refusal('"version" must be a whole number from 1 up.')
    if version > VERSION:
        raise Refusal(f"The scene is of version {version}, from a newer Ricochet; this one reads version {VERSION}.")


def _point(value: object, label: str, terrain: Terrain) -> Point:
    if isinstance(value, list | tuple) and len(value) in (2, 3) and all(type(part) in (int, float) for part in value):
        x, y, *height = value
        if on_map(x, y) and all(abs(z) <= MAX_HEIGHT for z in height):
            return (int(x), int(y), int(height[0])) if height else standing_at(terrain, int(x), int(y))
    raise Refusal(
        f"{label} must be [x, y, z] in leptons, with x and y from 0 to {MAP_LEPTONS - 1} and z within ±{MAX_HEIGHT}."
    )


def _bystanders(value: object, terrain: Terrain) -> tuple[Unit, ...]:
    if not isinstance(value, list) or len(value) > MAX_BYSTANDERS:
        raise Refusal(f'"bystanders" must be a list of at most {MAX_BYSTANDERS} units.')
    return tuple(_unit(unit, f"Bystander {number}", terrain, BYSTANDER_KINDS) for number, unit in enumerate(value, 1))


def _unit(value: object, label: str, terrain: Terrain, kinds: tuple[UnitKind, ...]) -> Unit:
    if not isinstance(value, dict):
        raise Refusal(f'{label} must be an object with a "kind" and a "position".')
    kind = next((kind for kind in kinds if kind == str(value.get("kind", "vehicle")).lower()), None)
    if kind is None:
        raise Refusal(f'{label}: "kind" must be one of {", ".join(kinds)}.')
    armor = value.get("armor", value.get("armour", USUAL_ARMOR[kind]))
    if not isinstance(armor, str) or not 0 < len(armor) <= LONGEST_ARMOR:
        raise Refusal(f'{label}: "armor" must be the name of an armour, such as "heavy".')
    position = _point(value.get("position"), f'{label}: "position"', terrain)
    prone = value.get("prone", False)
    if prone not in (True, False):
        raise Refusal(f'{label}: "prone" must be true or false.')
    match value.get("size", [1, 1]):
        case [int(width), int(depth)] if min(width, depth) >= 1 and max(width, depth) <= MAX_FOUNDATION:
            return Unit(kind, position, armor, (width, depth) if kind == "structure" else (1, 1), bool(prone))
    raise Refusal(f'{label}: "size" must be [width, depth], each from 1 to {MAX_FOUNDATION} cells.')


def _with_course(target: Unit, fields: Mapping[str, object]) -> Unit:
    name = fields.get("unit") or ""
    if not isinstance(name, str):
        raise Refusal('The target: "unit" must be the ID of one of the mod\'s units.')
    course = _number(fields, "course", 360, "degrees clockwise from north")
    speed = _number(fields, "speed", MAX_SPEED, "leptons a frame")
    if target.kind not in MOBILE_KINDS and (name or course is not None):
        raise Refusal(f'The target: with a "unit" or a "course", "kind" must be one of {", ".join(MOBILE_KINDS)}.')
    return replace(target, name=name.strip(), course=course, speed=speed)


def _number(fields: Mapping[str, object], name: str, most: int, unit: str) -> float | None:
    value = fields.get(name)
    if value is None or (isinstance(value, int | float) and not isinstance(value, bool) and 0 <= value <= most):
        return value
    raise Refusal(f'The target: "{name}" must be a number from 0 to {most}, in {unit}.')


def scene_text(scene: Scene) -> str:
    """JSON with one patch or unit a line, so that it can be read and edited by hand."""
    fields = {
        "version": VERSION,
        "title": scene.title,
        "about": scene.about,
        "terrain": scene.terrain.to_patches(),
        "origin": scene.origin,
        "muzzle": scene.muzzle if scene.places_muzzle else None,
        "target": _unit_fields(scene.target),
        "bystanders": [_unit_fields(unit) for unit in scene.bystanders],
        "launch": scene.launch,
    }
    lines = [f'  "{name}": {_one_a_line(value)}' for name, value in fields.items() if value not in ("", None)]
    return "{\n" + ",\n".join(lines) + "\n}\n"


def _one_a_line(value: object) -> str:
    if isinstance(value, list) and value:
        return "[\n" + ",\n".join(f"    {json.dumps(entry)}" for entry in value) + "\n  ]"
    return json.dumps(value)


def _unit_fields(unit: Unit) -> Mapping[str, object]:
    fields: dict[str, object] = {"kind": unit.kind, "position": unit.position, "armor": unit.armor}
    if unit.kind == "structure":
        fields["size"] = unit.size
    if unit.prone:
        fields["prone"] = True
    moving = {"unit": unit.name or None, "course": unit.course, "speed": unit.speed}
    return fields | {name: value for name, value in moving.items() if value is not None}
