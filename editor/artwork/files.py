"""Finds the files that the game draws an object with. Nothing here decodes a picture."""

import math
from contextlib import suppress
from functools import lru_cache

from editor.assets.archives import Archives
from editor.assets.mix import Extent
from editor.assets.shp_header import FRAME, HEADER, largest_frame, read_header
from editor.errors import Refusal
from editor.games.art import art_settings
from editor.games.quirks import Quirk
from editor.mod.model import GameObject
from editor.schema.homes import Home
from editor.schema.kinds import TECHNOS, Kind
from editor.schema.values import NO_TYPE
from editor.units import LEPTONS_PER_CELL

DRAWN_KINDS = (*TECHNOS, Kind.ANIM, Kind.VOXEL_ANIM, Kind.PROJECTILE, Kind.TERRAIN, Kind.OVERLAY)
UP_THE_SCREEN = 135  # Degrees anticlockwise from east. Sprites count their facings from here.
FIXED_STARTS = ("CITY", "ABAN", "BBOAR")
FIXED_PARTS = ("MWAR", "OBL1")
SHARED_PARTS = {"ShareBodyData": "", "ShareTurretData": "TUR", "ShareBarrelData": "BARL"}


def has_artwork(obj: GameObject) -> bool:
    """Whether the game draws this object from a file. No archive is read."""
    if obj.kind not in DRAWN_KINDS or obj.image.lower() in NO_TYPE:
        return False
    return not (obj.kind is Kind.PROJECTILE and obj["Inviso"])


def is_voxel(obj: GameObject) -> bool:
    return obj.kind is Kind.VOXEL_ANIM or (obj.kind is not Kind.ANIM and obj["Voxel"])


def voxels_per_lepton(obj: GameObject) -> float:
    """A voxel is one pixel wide, and a cell's diagonal runs across the screen."""
    return art_settings(obj.mod.profile).cell_pixels[0] / (LEPTONS_PER_CELL * math.sqrt(2))


def turret_offset(unit: GameObject) -> tuple[int, ...]:
    """Leptons forward, to the left and up. Most engines read only the first."""
    offset = unit["TurretOffset"]
    return (*offset, 0, 0, 0)[:3] if isinstance(offset, tuple) else (offset, 0, 0)


def model_names(obj: GameObject) -> list[str]:
    """The VXL files of a voxel object without their ending: the body, then any parts that it may have."""
    if obj.kind is Kind.VOXEL_ANIM:
        ending = next((ending for key, ending in SHARED_PARTS.items() if obj[key]), None)
        if ending is None:
            return [obj.image.upper()]
        lender = obj.follow("ShareSource")
        return [lender.image.upper() + ending] if lender else []
    has_turret = obj.kind in TECHNOS and (obj.kind is not Kind.VEHICLE or obj["Turret"])
    image = obj.image.upper() if obj.kind is Kind.BUILDING else _file_stem(obj)
    return [image + ending for ending in (SHARED_PARTS.values() if has_turret else [""])]


def sprite_names(obj: GameObject) -> list[str]:
    return list(sprite_theaters(obj))


def sprite_theaters(obj: GameObject, stem: str = "") -> dict[str, str]:
    """The files that may hold an object's sprite, each with its theater's extension. The usual theater's come first.

    `stem` names another sprite of the same object, such as its bib.
    """
    settings, image, own = art_settings(obj.mod.profile), stem or _file_stem(obj), obj.name.upper()
    usual = settings.usual_theater
    if obj["Theater"]:
        files = {f"{own if obj.kind is Kind.ANIM else image}.{ending}": ending for ending in settings.theaters.values()}
    elif obj["NewTheater"] and _follows_theater(obj, image):
        first, *others = settings.theaters
        letters = [first, *settings.generic_letter, *others]
        if settings.generic_letter:  # It is not certain that these games change a letter that is no theater's.
            letters.append(image[1])
        files = {f"{image[0]}{letter}{image[2:]}.SHP": settings.theaters.get(letter, usual) for letter in letters}
    else:
        files = {f"{image}.SHP": usual}
    if obj.kind is Kind.ANIM:
        for name in (own, image) if obj["NewTheater"] else (own,):
            files.setdefault(f"{name}.SHP", usual)
    return files


def is_anim_with_shadow(obj: GameObject) -> bool:
    """Whether the second half of an animation's frames are the shadows of the first."""
    return obj.kind is Kind.ANIM and "Shadow" in obj.keys and obj["Shadow"]


def find_picture(archives: Archives, *names: str) -> Extent | None:
    """The first of these SHPs or palettes that the game has in memory, or else one that only some builds would see."""
    found = (locate(name) for locate in (archives.locate_cached, archives.locate) for name in names)
    return next(filter(None, found), None)


def frame_count(obj: GameObject) -> int | None:
    """The number of frames in an object's SHP, without an animation's shadows. None if it is missing or damaged."""
    archives = obj.mod.archives

    def count() -> int | None:
        extent = find_picture(archives, *sprite_names(obj))
        return _frames_in(extent) // (2 if is_anim_with_shadow(obj) else 1) if extent else None

    with suppress(Refusal):
        return archives.retrying(count)
    return None


def peak_frame(anim: GameObject) -> int:
    """An animation's largest frame, on which it marks the ground. It is 0 if the file is missing or damaged."""
    archives = anim.mod.archives
    with suppress(Refusal):
        return archives.retrying(lambda: _peak_in(find_picture(archives, *sprite_names(anim))))
    return 0


def _file_stem(obj: GameObject) -> str:
    """An art section's own Image names another file for a building, and with ArtImageSwap for a unit."""
    key = obj.keys.get("Image", Home.IMAGE) if obj.kind in TECHNOS else None
    if key and (obj.kind is Kind.BUILDING or obj.mod.settings("General")["ArtImageSwap"]):
        return str(obj[key] or obj.image).upper()
    return obj.image.upper()


def _follows_theater(obj: GameObject, image: str) -> bool:
    """Whether NewTheater=yes changes the second letter of this name. Each engine has a test of its own."""
    settings = art_settings(obj.mod.profile)
    if obj.mod.profile.has(Quirk.THEATER_BY_SECOND_LETTER):
        return image[1:2] in settings.theaters
    if obj.mod.profile.has(Quirk.THEATER_FOR_MOST_NAMES):
        fixed = image.startswith(FIXED_STARTS) or any(part in image for part in FIXED_PARTS)
        return len(image) > 1 and image[:2].isalpha() and not (fixed and obj.kind is Kind.BUILDING)
    return len(image) > 1 and image.startswith(settings.theater_prefixes)


@lru_cache(maxsize=4096)
def _frames_in(extent: Extent) -> int:
    return read_header(extent.read(0, HEADER.size), extent.label)[2]


@lru_cache(maxsize=4096)
def _peak_in(extent: Extent | None) -> int:
    return largest_frame(extent.read(HEADER.size, _frames_in(extent) * FRAME.size)) if extent else 0
