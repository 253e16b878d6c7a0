"""The points that keys place on an object's artwork, and what moving one on the screen makes of its keys."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from editor.artwork.building import animation_slots
from editor.artwork.files import is_voxel, turret_offset, voxels_per_lepton
from editor.assets.model import Matrix, camera, turned
from editor.games.art import art_settings
from editor.mod.model import GameObject
from editor.parameters.mounts import NO_PIXEL_OFFSET, mount_at, slot_of
from editor.parameters.physics import value_or
from editor.schema.kinds import TECHNOS, Kind

# An axis that points nearly at the viewer would turn a small movement of the mouse into a huge one.
LEAST_ACROSS, LEAST_SEEN = 0.35, 0.15


class Axes(Enum):
    GUN = auto()  # Leptons forward, to the left and up.
    MAP = auto()  # Leptons east, south and up.
    SCREEN = auto()  # Pixels to the right and down.


@dataclass(frozen=True)
class Mark:
    """It lies `leptons` along its axes from a point that is `pixels` to the right of and below the object's anchor."""

    label: str
    keys: tuple[str, ...]  # One key that holds all the values, or one for each.
    values: tuple[int, ...]
    axes: Axes
    leptons: tuple[int, ...] = (0, 0, 0)
    pixels: tuple[int, int] = (0, 0)
    scale: float = 1  # Pixels to a lepton.

    def steps(self, angle: float, tilt: float) -> Matrix:
        """Each column is how far a lepton along one axis moves it on the screen."""
        pose = turned(np.radians(angle)) if self.axes is Axes.GUN else np.diag([1.0, -1, 1])
        return (camera(tilt) @ pose)[:2] * self.scale

    def path(self, angle: float, tilt: float) -> Matrix:
        """The points on the screen that lead to the mark, along one axis after another."""
        return np.cumsum([self.pixels, *(self.steps(angle, tilt) * self.leptons).T], axis=0)

    def moved(self, by: tuple[float, float], angle: float, tilt: float, other_axis: bool) -> tuple[int, ...]:
        """Its values after a drag, which moves it up and along one level axis, or else along the other one alone."""
        steps, free = self.steps(angle, tilt) / self.scale, [0]
        if self.axes is Axes.SCREEN:
            steps, free = np.eye(2), [0, 1]
        elif len(self.values) == 3:
            level = int(abs(steps[0, 0]) < LEAST_ACROSS)
            free = [1 - level] if other_axis else [level, 2]
        free = [axis for axis in free if np.linalg.norm(steps[:, axis]) > LEAST_SEEN]
        change = np.zeros(len(self.values))
        change[free] = np.linalg.lstsq(steps[:, free], by, rcond=LEAST_SEEN)[0] / self.scale
        return tuple(value + round(step) for value, step in zip(self.values, change.tolist(), strict=True))

    def texts(self, values: tuple[int, ...]) -> dict[str, str]:
        """What to write for these values, by key."""
        words = list(map(str, values))
        return dict(zip(self.keys, words if self.keys[1:] else [",".join(words)], strict=True))


def marks_of(obj: GameObject) -> list[Mark]:
    if obj.kind not in TECHNOS:
        return []
    marks, scale = list(dict.fromkeys(_muzzles(obj))), voxels_per_lepton(obj)
    if obj.kind is Kind.VEHICLE and obj["Turret"] and is_voxel(obj):
        leptons = turret_offset(obj)
        values = leptons if any(leptons[1:]) else leptons[:1]
        marks.append(Mark("Turret", ("TurretOffset",), values, Axes.GUN, leptons, scale=scale))
    if obj.kind is Kind.BUILDING:
        for slot in animation_slots(obj):
            pixels = obj[f"{slot}X"], obj[f"{slot}Y"]
            marks.append(Mark(slot, (f"{slot}X", f"{slot}Y"), pixels, Axes.SCREEN, pixels=pixels))
        smokes = obj["DamageParticleSystems"] or obj.text("DamageSmokeOffset")
        if smokes and not value_or(obj, "DamSmkOffScrnRel"):
            # Smoke counts from the building's position, which is the middle of its north-west cell.
            middle, offset = (0, art_settings(obj.mod.profile).cell_pixels[1] // 2), obj["DamageSmokeOffset"]
            marks.append(Mark("Smoke", ("DamageSmokeOffset",), offset, Axes.MAP, offset, middle, scale))
    return marks


def _muzzles(unit: GameObject) -> Iterator[Mark]:
    if value_or(unit, "CanBeOccupied"):  # Those inside fire from other points.
        return
    weapons = (unit.follow(slot) for slot in (*unit.mod.profile.weapon_slots, "Weapon1") if slot in unit.keys)
    slots = dict.fromkeys(slot_of(unit, weapon) for weapon in weapons if weapon)
    if unit.follow("Secondary"):
        slots["Secondary"] = None  # It has a muzzle of its own even if both slots hold one weapon.
    for slot in slots:
        if (mount := mount_at(unit, slot)) is None:
            return
        side = "Secondary" if slot.endswith("Secondary") else "Primary"
        key = f"{side}FirePixelOffset"
        if slot.startswith("Elite") and unit.text(f"{slot}FireFLH") is None:
            continue
        if unit.kind is Kind.BUILDING and unit[key] not in (None, NO_PIXEL_OFFSET):
            yield Mark(side, (key,), unit[key], Axes.SCREEN, pixels=unit[key])
            continue
        key = f"{slot}FLH" if slot[-1].isdigit() else f"{slot}FireFLH"
        length, thickness = mount.barrel if mount.shoots_from_barrel else (0, 0)
        leptons = mount.forward + length, mount.left, mount.up + thickness
        yield Mark(slot, (key,), unit[key], Axes.GUN, leptons, mount.pixels or (0, 0), voxels_per_lepton(unit))
