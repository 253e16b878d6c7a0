"""What is drawn with a building: its foundation, its bib, its animations and its turret. Also a sprite's turret."""

import re
from dataclasses import replace
from typing import NamedTuple

from editor.artwork.loading import Figure, Sprite, load_artwork, load_bib, load_turret
from editor.artwork.sequences import Run, turret_run
from editor.errors import Refusal
from editor.mod.model import GameObject
from editor.schema.kinds import Kind
from editor.simulation.muzzle import FACINGS

BODY, TURRET, BIB = "", "TurretAnim", "BibShape"
ALWAYS_PLAYING = ("ActiveAnim", "IdleAnim", TURRET)
_FAMILIES = ("IdleAnim", "ActiveAnim", "PreProductionAnim", "ProductionAnim", "SpecialAnim", "SuperAnim", TURRET)
_SLOTS = tuple(family + number for family in _FAMILIES for number in ("", "Two", "Three", "Four"))
MOST_CELLS = 400


class Part(NamedTuple):
    key: str
    artwork: Sprite | Figure
    pixels: tuple[int, int] = (0, 0)  # To the right of and below the north-west corner of the foundation.
    anim: GameObject | None = None
    is_occasional: bool = False  # The game shows it only while the building does something.
    turning: Run | None = None  # For a sprite whose frame is its facing.

    def frame_at_rest(self, angle: float) -> int:
        return self.turning.frames(angle).start if self.turning else self.anim["Start"] if self.anim else 0


def animation_slots(building: GameObject) -> list[str]:
    """The keys that give the building an animation or a turret. Each has an X and a Y key."""
    slots = (slot for slot in _SLOTS if f"{slot}X" in building.keys)
    return [slot for slot in slots if building[slot] or building[f"{slot}Damaged"]]


def load_parts(
    obj: GameObject, body: Sprite | Figure | None, scheme: str | None = None, damaged: bool = False
) -> tuple[list[Part], list[str]]:
    """What is drawn with an object's own sprite, and a message for each part that cannot be drawn."""
    if not isinstance(body, Sprite):
        return [], []
    if turret := turret_run(obj):
        return [Part("Turret", replace(body, has_shadows=False), turning=turret)], []
    parts, faults = [], []
    for key in [BIB] * bool(obj[BIB]) + animation_slots(obj) if obj.kind is Kind.BUILDING else ():
        try:
            if part := _load_part(obj, key, scheme, damaged):
                parts.append(part)
        except Refusal as refusal:
            faults.append(f"{key}: {refusal}")
    return parts, faults


def foundation_cells(building: GameObject) -> list[tuple[int, int]]:
    """The cells that it stands on, counted to the east and south."""
    if size := re.match(r"(\d+)x(\d+)", building["Foundation"] or ""):
        return [(east, south) for east in range(int(size[1])) for south in range(int(size[2]))]
    if "Foundation.X" not in building.keys:
        return []
    listed = range(min(building["Foundation.X"] * building["Foundation.Y"], MOST_CELLS))
    return [cell for number in listed if (cell := building[f"Foundation.{number}"])]


def _load_part(building: GameObject, key: str, scheme: str | None, damaged: bool) -> Part | None:
    if key == BIB:
        return Part(key, load_bib(building, scheme))
    right, down = building[f"{key}X"], building[f"{key}Y"]
    if key == TURRET and building["TurretAnimIsVoxel"]:
        return Part(key, load_turret(building, scheme), (right, down))
    anim = (damaged and building.follow(f"{key}Damaged")) or building.follow(key)
    if anim is None:
        return None
    occasional = not key.startswith(ALWAYS_PLAYING) or (key == TURRET and building["TurretAnimIsExclusive"])
    sprite = load_artwork(anim, scheme)
    turns = key == TURRET and building["Turret"] and isinstance(sprite, Sprite) and sprite.frame_count >= FACINGS
    turning = Run(0, 1, 1, facings=FACINGS) if turns else None
    return Part(key, sprite, (right, down + anim["YDrawOffset"]), anim, occasional, turning)
