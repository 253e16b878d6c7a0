"""Where a mod came from, and how the user has chosen to read it."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from editor.assets.archives import Archives
from editor.games.file_roles import ModFile
from editor.mod.includes import IncludeFault


class Options(NamedTuple):
    """How the user has chosen to read a mod."""

    engine: str | None = None  # One of `detection.ENGINES`, or None to take the one that was detected.
    firestorm: bool = True
    multiplayer: bool = True
    map: Path | None = None
    encodings: Mapping[str, str] = MappingProxyType({})  # By file name.
    layers: tuple[str, ...] = ()  # The names of the game mode and the game options that are switched on.
    rules: str | None = None  # The name of the rules file to read, where the folder has several.


class Origin(NamedTuple):
    """What was found on disk."""

    opened: Path
    folder: Path  # The game folder.
    files: Mapping[str, ModFile]
    includes: Mapping[str, str | IncludeFault]  # From a name as written, in lower case, to a file's name.
    archives: Archives
    engine: str | None
    faults: tuple[str, ...] = ()  # A sentence for each file that the mod was opened without.
    unread_ai: tuple[str, ...] = ()  # The names of the AI files among those.
