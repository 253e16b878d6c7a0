"""The pictures that a key such as Cameo or Image can name.

An archive's index holds no names, so they are gathered from the mod's own keys and from the names that are on record.
"""

import math
from contextlib import suppress
from typing import NamedTuple

from editor.artwork.cameos import CAMEO_PALETTE, cameo_of
from editor.artwork.files import DRAWN_KINDS, find_picture, has_artwork, peak_frame
from editor.artwork.loading import Figure, load_artwork, load_cameo_file, load_named
from editor.artwork.picture_keys import PICTURE_KEYS, PictureKind, picture_kind
from editor.assets.archives import Archives
from editor.assets.model import turned
from editor.assets.picture import Picture
from editor.assets.shp_header import HEADER, read_header
from editor.cancellation import Checkpoint
from editor.errors import Refusal
from editor.mod.model import GameObject
from editor.schema.keys import Key
from editor.schema.kinds import TECHNOS, Kind
from editor.schema.values import NO_TYPE

_CAMEO_WIDTHS, _CAMEO_HEIGHTS = range(56, 69), range(44, 53)
_MODEL_PARTS = ("TUR.VXL", "BARL.VXL")
_POSE = turned(math.radians(-90), (0, 0, 1))


class Choice(NamedTuple):
    name: str  # As the key takes it.
    users: tuple[GameObject, ...] = ()


def choices_for(obj: GameObject, key: Key, checkpoint: Checkpoint) -> list[Choice]:
    """Images that objects of the same kind use come first. Otherwise the order is that of the names."""
    kind, archives = picture_kind(key), obj.mod.archives
    users: dict[str, list[GameObject]] = {}
    spellings: dict[str, str] = {}
    for each in (obj.kind, *(other for other in (*DRAWN_KINDS, Kind.SUPERWEAPON) if other is not obj.kind)):
        for user in obj.mod.objects(each):
            checkpoint()
            for name in _names_used(user, key):
                spellings.setdefault(name.upper(), name)
                users.setdefault(name.upper(), []).append(user)
    others = list(obj.mod.art.names) if kind is PictureKind.IMAGE else _cameos_in_art(obj, key)
    for file in archives.known_names():
        checkpoint()
        others += [name] if (name := _as_value(archives, file, kind)) else []
    for name in others:
        spellings.setdefault(name.upper(), name)
    found = [Choice(name, tuple(users.get(upper, ()))) for upper, name in sorted(spellings.items())]
    usable = [choice for choice in found if choice.name.lower() not in NO_TYPE]
    if kind is PictureKind.IMAGE:
        usable.sort(key=lambda choice: not (choice.users and choice.users[0].kind is obj.kind))
    return usable


def picture_of(obj: GameObject, key: Key, choice: Choice) -> Picture | None:
    """None if the file is missing or damaged."""
    kind, name = picture_kind(key), choice.name.upper()
    with suppress(Refusal):
        if kind is not PictureKind.IMAGE:
            cameo = cameo_of(choice.users[0] if choice.users else obj)
            file = name + ".SHP" * (kind is PictureKind.CAMEO)
            return load_cameo_file(obj, [file], cameo.palette if cameo else CAMEO_PALETTE)
        user = choice.users[0] if choice.users else obj
        is_its_image = bool(choice.users) and user.image.upper() == name and has_artwork(user)
        artwork = load_artwork(user) if is_its_image else load_named(obj, name)
        if isinstance(artwork, Figure):
            return artwork.model.picture(artwork.palette, _POSE, artwork.model.sharpest(1.5), about_middle=True)
        frame = peak_frame(user) if is_its_image and user.kind is Kind.ANIM else 0
        return artwork.pictures(frame)[-1] if artwork.frame_count else None
    return None


def _similar_keys(key: Key) -> list[str]:
    """The keys whose values would suit this one."""
    kind = picture_kind(key)
    return [key.name] if kind is PictureKind.IMAGE else [name for name, other in PICTURE_KEYS.items() if other is kind]


def _names_used(user: GameObject, key: Key) -> list[str]:
    if key.name in ("Image", "AltImage"):
        return [user.image] if user.kind in DRAWN_KINDS and user.has_section else []
    takes_cameos = user.kind in (*TECHNOS, Kind.SUPERWEAPON)
    return [text for name in _similar_keys(key) if takes_cameos and name in user.keys and (text := user.text(name))]


def _cameos_in_art(obj: GameObject, key: Key) -> list[str]:
    art, names = obj.mod.art, _similar_keys(key)
    return [text.strip() for section in art.names for name in names if (text := art.section(section).get(name))]


def _as_value(archives: Archives, file: str, kind: PictureKind | None) -> str:
    """How a key of this kind would name a file. It is empty for a file that does not suit it."""
    stem, _, ending = file.rpartition(".")
    if ending == "PCX":
        return file if kind in (PictureKind.CAMEO_PCX, PictureKind.CAMEO_FILE) else ""
    if kind is PictureKind.IMAGE:
        return stem if ending in ("SHP", "VXL") and not file.endswith(_MODEL_PARTS) else ""
    if ending != "SHP" or kind is PictureKind.CAMEO_PCX or not _has_cameo_size(archives, file):
        return ""
    return stem if kind is PictureKind.CAMEO else file


def _has_cameo_size(archives: Archives, name: str) -> bool:
    with suppress(Refusal):
        if file := find_picture(archives, name):
            width, height, frames = read_header(file.read(0, HEADER.size), name)
            return width in _CAMEO_WIDTHS and height in _CAMEO_HEIGHTS and frames <= 2
    return False
