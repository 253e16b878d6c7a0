"""The keys that name a picture, and the sort of file that each takes."""

from enum import Enum, auto

from editor.schema.keys import NUMBERS, Key


class PictureKind(Enum):
    CAMEO = auto()  # An SHP for the sidebar, without its ending.
    CAMEO_PCX = auto()  # A PCX for the sidebar, with its ending.
    CAMEO_FILE = auto()  # Either, with its ending.
    IMAGE = auto()  # An art section, a model or a sprite, without an ending.


PICTURE_KEYS = {
    **dict.fromkeys(("Cameo", "AltCameo", "SidebarImage"), PictureKind.CAMEO),
    **dict.fromkeys(("CameoPCX", "AltCameoPCX", "SidebarPCX"), PictureKind.CAMEO_PCX),
    "MissingCameo": PictureKind.CAMEO_FILE,
    **dict.fromkeys(("Image", "AltImage", "AlphaImage", "BibShape", "Buildup"), PictureKind.IMAGE),
}


def picture_kind(key: Key) -> PictureKind | None:
    return PICTURE_KEYS.get(key.name) if key.is_known and key.type not in NUMBERS and not key.targets else None
