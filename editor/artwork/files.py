"""Finds the files that the game draws an object with. Nothing here decodes a picture."""

from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from editor.assets.archives import Archives
from editor.assets.mix import Extent
from editor.assets.shp_header import HEADER, read_header
from editor.errors import Refusal
from editor.games.quirks import Quirk
from editor.mod.model import GameObject
from editor.schema.keys import Home
from editor.schema.kinds import TECHNOS, Kind
from editor.schema.values import NO_TYPE

DRAWN_KINDS = (*TECHNOS, Kind.ANIM, Kind.VOXEL_ANIM, Kind.PROJECTILE, Kind.TERRAIN, Kind.OVERLAY)
THEATERS = {"T": "TEM", "A": "SNO"}  # From the letter in a file's name to the ending of a theater's own files.
THEATER_PREFIXES = ("GA", "GT", "NA", "NT", "CA", "CT")
UP_THE_SCREEN = 135  # Degrees anticlockwise from east. Sprites count their facings from here.
FIXED_STARTS = ("CITY", "ABAN", "BBOAR")
FIXED_PARTS = ("MWAR", "OBL1")
SHARED_PARTS = {"ShareBodyData": "", "ShareTurretData": "TUR", "ShareBarrelData": "BARL"}


class Missing(NamedTuple):
    """A file that the game will look for in vain. `key` is the one that names it."""

    key: str
    file: str
    message: str


def has_artwork(obj: GameObject) -> bool:
    """Whether the game draws this object from a file. No archive is read."""
    if obj.kind not in DRAWN_KINDS or obj.image.lower() in NO_TYPE:
        return False
    return not (obj.kind is Kind.PROJECTILE and obj["Inviso"])


def is_voxel(obj: GameObject) -> bool:
    return obj.kind is Kind.VOXEL_ANIM or (obj.kind is not Kind.ANIM and obj["Voxel"])


def model_names(obj: GameObject) -> list[str]:
    """The VXL files of a voxel object without their ending: the body, then any parts that it may have."""
    if obj.kind is Kind.VOXEL_ANIM:
        ending = next((ending for key, ending in SHARED_PARTS.items() if obj[key]), None)
        if ending is None:
            return [obj.image.upper()]
        lender = obj.follow("ShareSource")
        return [lender.image.upper() + ending] if lender else []
    has_turret = obj.kind in TECHNOS and (obj.kind is not Kind.VEHICLE or obj["Turret"])
    return [obj.image.upper() + ending for ending in (SHARED_PARTS.values() if has_turret else [""])]


def sprite_names(obj: GameObject) -> list[str]:
    """The files that may hold an object's sprite, in the order tried: for the temperate theater, then for snow."""
    image, own = obj.image.upper(), obj.name.upper()
    if obj.kind is Kind.BUILDING:
        image = (obj[obj.keys.require("Image", Home.IMAGE)] or image).upper()
    if obj["Theater"]:
        names = [f"{own if obj.kind is Kind.ANIM else image}.{ending}" for ending in THEATERS.values()]
    elif obj["NewTheater"] and _follows_theater(obj, image):
        names = [f"{image[0]}{letter}{image[2:]}.SHP" for letter in THEATERS]
    else:
        names = [f"{image}.SHP"]
    if obj.kind is Kind.ANIM:
        names += [f"{own}.SHP", *([f"{image}.SHP"] if obj["NewTheater"] else [])]
    return list(dict.fromkeys(names))


def cameo_name(obj: GameObject) -> str | None:
    key = "SidebarImage" if obj.kind is Kind.SUPERWEAPON else "Cameo" if obj.kind in TECHNOS else None
    name = obj[key] if key else None
    return f"{name.upper()}.SHP" if name and name.lower() not in NO_TYPE else None


def find_picture(archives: Archives, *names: str) -> Extent | None:
    """The first of these SHPs or palettes that the game has in memory, or else one that only some builds would see."""
    found = (locate(name) for locate in (archives.locate_cached, archives.locate) for name in names)
    return next(filter(None, found), None)


def frame_count(obj: GameObject) -> int | None:
    """The number of frames in an object's SHP. None if the file is missing or damaged."""
    archives = obj.mod.archives

    def count() -> int | None:
        extent = find_picture(archives, *sprite_names(obj))
        return _frames_in(extent) if extent else None

    with suppress(Refusal):
        return archives.retrying(count)
    return None


def missing_art(obj: GameObject) -> list[Missing]:
    """Empty unless the game's own archives are present, as they hold most of what a mod names."""
    archives = obj.mod.archives
    if not archives.game_present or obj.stray or not obj.has_section:
        return []
    found = []
    if has_artwork(obj) and is_voxel(obj):
        endings = (".VXL",) if obj.kind is Kind.VOXEL_ANIM else (".VXL", ".HVA")
        files = [name + ending for name in model_names(obj)[:1] for ending in endings]
        found += [Missing("Image", file, _not_found_message(file)) for file in files if not archives.locate(file)][:1]
    elif has_artwork(obj) and obj.kind is not Kind.OVERLAY:  # Many overlays are placeholders that keep a number.
        found += _missing_picture(obj, "Image", sprite_names(obj))
    if obj.kind in TECHNOS and (cameo := cameo_name(obj)):
        found += _missing_picture(obj, "Cameo", [cameo])
    return found


def _missing_picture(obj: GameObject, key: str, names: list[str]) -> list[Missing]:
    extent = find_picture(obj.mod.archives, *names)
    if extent is None:
        return [Missing(key, names[0], _not_found_message(names[0]))]
    on_demand = key == "Image" and "DemandLoad" in obj.keys and obj["DemandLoad"]
    strict = obj.mod.profile.has(Quirk.LOOSE_PICTURES_UNSEEN)
    if strict and extent.label in names and not on_demand:
        message = f"{extent.label} is a loose file, which the game does not see. Pack it into an ECACHE archive."
        return [Missing(key, extent.label, message)]
    return []


def _not_found_message(file: str) -> str:
    return f"{file} is neither in the game folder nor in its archives."


def _follows_theater(obj: GameObject, image: str) -> bool:
    """Whether NewTheater=yes changes the second letter of this name. Each engine has a test of its own."""
    if obj.mod.profile.has(Quirk.THEATER_BY_SECOND_LETTER):
        return image[1:2] in THEATERS
    if obj.mod.profile.has(Quirk.THEATER_FOR_MOST_NAMES):
        fixed = image.startswith(FIXED_STARTS) or any(part in image for part in FIXED_PARTS)
        return len(image) > 1 and image[:2].isalpha() and not (fixed and obj.kind is Kind.BUILDING)
    return image.startswith(THEATER_PREFIXES)


@lru_cache(maxsize=4096)
def _frames_in(extent: Extent) -> int:
    return read_header(extent.read(0, HEADER.size), extent.label)[2]
