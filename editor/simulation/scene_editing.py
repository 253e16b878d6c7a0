"""What the scene editor's brushes and its Add tool do."""

from dataclasses import replace

from editor.simulation.scene import MAX_BYSTANDERS, USUAL_ARMOR, Scene, Unit, UnitKind, standing_at, within_bounds
from editor.simulation.terrain import FIELDS, FLAGS, MAP_CELLS, MAX_LEVEL, Cell, Terrain

FLYING_HEIGHT = 600
NEW_FOUNDATION = (2, 2)


def stroke_of(brush: str, terrain: Terrain, first: Cell, ramp: int = 1) -> dict[str, int]:
    """What a stroke that starts on `first` gives to every cell that it crosses.

    The first cell decides, so that raising makes a level plateau, and a stroke that starts on water dries it.
    """
    column, row = first
    if brush in FLAGS:
        return {brush: not getattr(terrain, brush)[row, column]}
    level = int(terrain.level[row, column])
    return {
        "raise": {"level": min(level + 1, MAX_LEVEL)},
        "lower": {"level": max(level - 1, 0)},
        "ramp": {"ramp": 0 if terrain.ramp[row, column] == ramp else ramp},
        "clear": dict.fromkeys(FIELDS, 0),
    }[brush]


def painted(scene: Scene, stroke: dict[str, int], start: Cell, end: Cell) -> Scene:
    """The scene with the stroke laid along the line between two cells."""
    steps = max(abs(end[0] - start[0]), abs(end[1] - start[1]), 1)
    columns, rows = (
        [round(a + (b - a) * step / steps) for step in range(steps + 1)] for a, b in zip(start, end, strict=True)
    )
    patches = [
        {"x": [column, column], "y": [row, row], **stroke}
        for column, row in zip(columns, rows, strict=True)
        if 0 <= column < MAP_CELLS and 0 <= row < MAP_CELLS
    ]
    return scene.with_terrain(scene.terrain.patched(patches))


def with_bystander(scene: Scene, kind: UnitKind, x: float, y: float) -> Scene:
    if len(scene.bystanders) >= MAX_BYSTANDERS:
        return scene
    east, south, z = standing_at(scene.terrain, *within_bounds(x, y, 0)[:2], on_deck=kind != "structure")
    position = within_bounds(east, south, z + (FLYING_HEIGHT if kind == "aircraft" else 0))
    unit = Unit(kind, position, USUAL_ARMOR[kind], NEW_FOUNDATION if kind == "structure" else (1, 1))
    return replace(scene, bystanders=(*scene.bystanders, unit))


def with_target(scene: Scene, index: int) -> Scene:
    """Aim at the bystander `units[index]`. The old target stays, as a bystander."""
    old = replace(scene.target, name="", course=None, speed=None)
    others = scene.without_unit(index) if old.kind == "ground" else scene.with_unit(index, old)
    return replace(others, target=scene.units[index])
