"""The files of a mod, and the part that each plays."""

from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from editor.schema.homes import Home


class Role(StrEnum):
    """The rules roles are in the order that the game applies them. A value is the file's key in OPENTS.INI."""

    RULES = "Rules"
    LANGRULE = "LanguageRules"
    FIRESTORM = "RulesExpansion"
    LANGFS = "LanguageRulesExpansion"
    MPLAYER = "MultiplayerRules"
    MPLAYERFS = "MultiplayerRulesExpansion"
    GAME_MODE = "GameMode"
    MAP = "Map"
    MAP_INI = "MapRules"
    GAME_OPTION = "GameOption"  # A game option or map code, which the CnCNet client writes into the map.
    ART = "Art"
    ARTFS = "ArtExpansion"
    SOUND = "Sound"
    SOUND01 = "SoundExpansion"
    THEATERS = "Theaters"
    TILES = "Tiles"  # The INI file of one theater.
    AI = "AI"
    AIFS = "AIExpansion"
    MODE_LIST = "GameModeList"
    INCLUDED = "Included"
    BASE = "Base"  # Another file is `BasedOn` it. It is usually someone else's, so it is changed only on request.
    OTHER = "Other"  # An INI file or a map that no layer reads: it is only edited as text.


RULES_ROLES = tuple(Role)[: tuple(Role).index(Role.ART)]
ART_ROLES = (Role.ART, Role.ARTFS)
SOUND_ROLES = (Role.SOUND, Role.SOUND01)
THEATER_ROLES = (Role.THEATERS, Role.TILES)
OWN_INI_ROLES = {Home.SOUND: SOUND_ROLES, Home.THEATERS: (Role.THEATERS,), Home.TILES: (Role.TILES,)}
AI_ROLES = (Role.AI, Role.AIFS)
FIRESTORM_ROLES = (Role.FIRESTORM, Role.MPLAYERFS, Role.ARTFS, Role.AIFS)
MULTIPLAYER_ROLES = (Role.MPLAYER, Role.MPLAYERFS)
OPTIONAL_ROLES = (Role.GAME_MODE, Role.GAME_OPTION)  # Each such file is a layer only while it is switched on.
MAP_ROLES = (Role.MAP, Role.MAP_INI)

INCLUDE_SECTIONS = ("$Inherit", "$Include", "#include")  # Each is read by some engine.
INHERITS = "$Inherits"
CLIENT_INHERITS = "BaseSection"


class ModFile(NamedTuple):
    name: str  # Unique within the mod; shown to the user.
    path: Path  # Where it is, or where a save would put it.
    role: Role
    archive: str | None = None  # The archive that it was read from, when there was no loose file.
    loose: bool = True  # Was it at `path` when it was read?
    preprocessed: bool = False  # The CnCNet client builds the game's copy from it, expanding `BaseSection`.
    based_on: str | None = None  # The name of the file that the client merges underneath it.

    @property
    def is_missing(self) -> bool:
        """Whether it only stands in for rules or art that were found neither loose nor in an archive."""
        return not (self.loose or self.archive)
