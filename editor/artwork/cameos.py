"""Which files an object's sidebar picture may come from."""

from typing import NamedTuple

from editor.mod.model import GameObject
from editor.schema.kinds import TECHNOS, Kind
from editor.schema.values import NO_TYPE

CAMEO_PALETTE = "CAMEO.PAL"
FALLBACK_CAMEO = "XXICON.SHP"
PCX_SIZE = (60, 48)


class Cameo(NamedTuple):
    """Equal cameos look the same, so one can be the key of a cache."""

    files: tuple[tuple[str, str], ...]  # Each key and the file that it names, in the order tried.
    fallback: str  # The file that stands in when those are missing.
    palette: str


def cameo_of(obj: GameObject, promoted: bool = False) -> Cameo | None:
    """None for an object that names no cameo. `promoted` asks for the one shown when it is built as a veteran."""
    if obj.kind is Kind.SUPERWEAPON and not promoted:
        pcx, shp, palette = "SidebarPCX", "SidebarImage", "SidebarPalette"
    elif obj.kind in TECHNOS:
        pcx, shp, palette = f"{'Alt' * promoted}CameoPCX", f"{'Alt' * promoted}Cameo", "CameoPalette"
    else:
        return None
    files = tuple((key, name + ending) for key, ending in ((pcx, ""), (shp, ".SHP")) if (name := file_named(obj, key)))
    if not files:
        return None
    fallback = file_named(obj.mod.settings("AudioVisual"), "MissingCameo") or FALLBACK_CAMEO
    return Cameo(files, fallback, file_named(obj, palette) or CAMEO_PALETTE)


def file_named(obj: GameObject, key: str) -> str:
    """A key's value in upper case. It is empty if the key names nothing, or the engine lacks the key."""
    name = obj[key] if key in obj.keys else None
    return name.upper() if name and name.lower() not in NO_TYPE else ""
