"""The places that a key can be read from."""

from enum import StrEnum


class Home(StrEnum):
    """The section that a key is read from. It also stands for the files that hold such sections."""

    RULES = "rules"  # The object's own, in rules.
    ART = "art"  # The object's own, in art.
    IMAGE = "image"  # The art section that the object's Image names.
    SOUND = "sound"  # The object's own, in the sound file.
    THEATERS = "theaters"  # The object's own, in THEATERS.INI.
    TILES = "tiles"  # The object's own, in the INI file of one theater.


ART_HOMES = (Home.ART, Home.IMAGE)
MAIN_HOMES = (Home.RULES, *ART_HOMES)
