"""Where a unit or a building carries each of its guns."""

from itertools import chain

from editor.artwork.files import turret_offset
from editor.games.art import art_settings
from editor.mod.model import GameObject
from editor.schema.homes import Home
from editor.schema.kinds import Kind
from editor.simulation.muzzle import Mount

NO_PIXEL_OFFSET = (65535, 65535)


def mount_of(unit: GameObject, weapon: GameObject) -> Mount | None:
    """Where a unit carries a weapon. None when it has no section in the art that is open."""
    return mount_at(unit, slot_of(unit, weapon))


def mount_at(unit: GameObject, slot: str) -> Mount | None:
    if not unit.sections(Home.IMAGE):
        return None
    pixels, cell = None, art_settings(unit.mod.profile).cell_pixels
    side = "Secondary" if slot.endswith("Secondary") else "Primary"
    if unit.kind is Kind.BUILDING:
        if (offset := unit[f"{side}FirePixelOffset"]) and offset != NO_PIXEL_OFFSET:
            return Mount(pixels=offset, cell_pixels=cell)
        pixels = (unit["TurretAnimX"], unit["TurretAnimY"]) if unit["TurretAnimIsVoxel"] else (0, 0)
    flh, gun = (f"{slot}FLH", slot) if slot[-1].isdigit() else (f"{slot}FireFLH", side[0])
    barrel = unit[f"{gun}BarrelLength"], unit[f"{gun}BarrelThickness"]
    forward, left, up = (own + moved for own, moved in zip(unit[flh], turret_offset(unit), strict=False))
    return Mount(forward, left, up, barrel, unit.kind is Kind.INFANTRY, pixels, cell)


def slot_of(unit: GameObject, weapon: GameObject) -> str:
    """The slot that holds the weapon, among those with an FLH of their own. A numbered slot comes first."""
    held = {key.name for user, key in weapon.mod.users(weapon) if user.id == unit.id}
    numbered = sorted(name for name in held if name[-1].isdigit() and f"{name}FLH" in unit.keys)
    named = (name for name in unit.mod.profile.weapon_slots if name in held and f"{name}FireFLH" in unit.keys)
    return next(chain(numbered, named), "Primary")
