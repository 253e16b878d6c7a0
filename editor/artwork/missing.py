"""The files that the game will look for in vain."""

from typing import NamedTuple

from editor.artwork.cameos import cameo_of
from editor.artwork.colours import own_palette_key, palette_name
from editor.artwork.files import find_picture, has_artwork, is_voxel, model_names, sprite_names
from editor.games.art import art_settings
from editor.games.quirks import Quirk
from editor.mod.model import GameObject
from editor.schema.kinds import Kind


class Missing(NamedTuple):
    """`key` is the one that names the file."""

    key: str
    file: str
    message: str


def missing_art(obj: GameObject) -> list[Missing]:
    """Empty unless the game's own archives are present, as they hold most of what a mod names."""
    archives = obj.mod.archives
    if not archives.game_present or obj.stray or not obj.has_section:
        return []
    found = []
    if has_artwork(obj) and is_voxel(obj):
        endings = (".VXL",) if obj.kind is Kind.VOXEL_ANIM else (".VXL", ".HVA")
        files = [name + ending for name in model_names(obj)[:1] for ending in endings]
        found += [Missing("Image", file, not_found_message(file)) for file in files if not archives.locate(file)][:1]
    elif has_artwork(obj) and obj.kind is not Kind.OVERLAY:  # Many overlays are placeholders that keep a number.
        found += _missing_picture(obj, "Image", sprite_names(obj))
    if key := own_palette_key(obj):
        theaters = art_settings(obj.mod.profile).theaters.values()
        found += _missing_picture(obj, key, [palette_name(obj, theater) for theater in theaters])
    for cameo in filter(None, (cameo_of(obj), cameo_of(obj, promoted=True))):
        key, file = cameo.files[0]  # Where a PCX is named, the SHP only stands in for it.
        if obj.text(key):
            found += _missing_picture(obj, key, [file])
    return found


def not_found_message(file: str) -> str:
    return f"{file} is neither in the game folder nor in its archives."


def loose_file_message(file: str) -> str:
    return f"{file} is a loose file, which the game does not see. Pack it into an ECACHE archive."


def _missing_picture(obj: GameObject, key: str, names: list[str]) -> list[Missing]:
    extent = find_picture(obj.mod.archives, *names)
    if extent is None:
        return [Missing(key, names[0], not_found_message(names[0]))]
    on_demand = key == "Image" and "DemandLoad" in obj.keys and obj["DemandLoad"]
    strict = obj.mod.profile.has(Quirk.LOOSE_PICTURES_UNSEEN)
    if strict and extent.label in names and not on_demand:
        return [Missing(key, extent.label, loose_file_message(extent.label))]
    return []
