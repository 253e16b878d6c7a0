"""Finding a mod's files on disk, in any letter case and in the game's order of folders."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from itertools import chain
from pathlib import Path

from editor.errors import Refusal
from editor.games.detection import SEARCH_PATH_SETTINGS, opening_profile
from editor.ini.document import Document
from editor.ini.sections import CLIENT, read_section
from editor.ini.validation import read_ini_bytes

INI_FOLDER = "ini"
CLIENT_SOURCES = "base"
OPTION_FOLDERS = ("map code", "game options")
MAP_SUFFIXES = (".map", ".mpr", ".yrm")
_MAP_DEPTH = 3  # As in Maps/Multiplayer/Custom.
_UNPACKED = re.compile(r"(expand|ecache|elocal)(md)?\d\d")


def absolute(path: Path | str) -> Path:
    """Make a path absolute without following links, so that a linked file keeps the files beside it."""
    return Path(os.path.abspath(str(path).rstrip('"')))  # noqa: PTH100  (PowerShell turns a final \\ into a quote.)


def listing(folder: Path | None) -> dict[str, Path]:
    """A folder's entries by lower-case name. One that cannot be listed has none."""
    try:
        return {name.lower(): folder / name for name in sorted(os.listdir(folder), reverse=True)} if folder else {}  # noqa: PTH208
    except OSError:
        return {}


def is_unpacked(folder: Path) -> bool:
    """Whether a folder holds the sources of the archive of its name, as MIX/expandmd71 does."""
    return bool(_UNPACKED.fullmatch(folder.name.lower())) and folder.parent.name.lower() == "mix"


def based_on(document: Document) -> str:
    """The path of the file that the CnCNet client merges underneath this one, from this one's folder."""
    return read_section(document, "INISystem", CLIENT).get("BasedOn", "")


def _ini_files(folders: Sequence[Path | None]) -> dict[str, Path]:
    """The INI files of several folders by lower-case name. An earlier folder wins."""
    return {
        name: path for folder in reversed(folders) for name, path in listing(folder).items() if name.endswith(".ini")
    }


class GameFolder:
    """The folder that the game runs from, found from any of the folders that hold its INI files."""

    def __init__(self, opened: Path) -> None:
        self._listing = cache(listing)  # Thousands of included files may lie in one folder.
        nearby = (opened, *opened.parents[:2])
        opened = next((path.parent for path in nearby if path.name.lower() in OPTION_FOLDERS), opened)
        in_sources = opened.name.lower() == CLIENT_SOURCES and opened.parent.name.lower() == INI_FOLDER
        holder = opened.parent if in_sources else opened
        self.path = holder.parent if holder.name.lower() == INI_FOLDER else holder
        top = listing(self.path)
        self._ini, mix = listing(top.get(INI_FOLDER)), listing(top.get("mix"))
        self._sources = listing(self._ini.get(CLIENT_SOURCES))
        self._option_folders = [found[name] for found in (self._ini, top) for name in OPTION_FOLDERS if name in found]
        self._unpacked = [mix[name] for name in sorted(mix, reverse=True) if is_unpacked(mix[name])]
        usual = _ini_files([top.get("mix"), *self._unpacked]) | self._ini
        self.entries = usual | top
        self.search_paths = self._search_paths()
        self.entries = usual | _ini_files(self.search_paths) | top
        # The game prefers its own folder, but the user who opens INI means the files there.
        if opened != self.path:
            self.entries |= self._ini
        self.entries = self.entries | self._sources if in_sources else self._sources | self.entries
        self.evidence = mix | listing(top.get("resources")) | self.entries

    @classmethod
    def of(cls, path: Path) -> "GameFolder":
        """The game folder that a file or a folder belongs to. A map may lie some folders below it."""
        path = absolute(path)
        if os.path.isdir(path):  # noqa: PTH112
            return cls(path)
        above = map(cls, path.parents[: _MAP_DEPTH + 1] if path.suffix.lower() in MAP_SUFFIXES else ())
        return next((folder for folder in above if folder.has_rules), None) or cls(path.parent)

    @property
    def has_rules(self) -> bool:
        """Whether it has a loose rules file, or the archives of a game."""
        archives = {name.lower() for name in opening_profile(None, self.evidence, "").archives.stock}
        return any(name in archives or (name.startswith("rules") and name.endswith(".ini")) for name in self.evidence)

    def find(self, name: str) -> Path | None:
        """A loose file, or the source that the CnCNet client regenerates it from."""
        name = name.lower()
        found = self.entries.get(name)
        if found == self._ini.get(name):
            found = self._sources.get(name, found)
        return found

    def is_source(self, path: Path) -> bool:
        return self._sources.get(path.name.lower()) == path

    def find_included(self, name: str) -> Path | None:
        """A loose file where the game looks for one. It may lie outside the game folder: see `holds`."""
        starts = (self.path, *self.search_paths, self.entries.get(INI_FOLDER), *self._unpacked)
        paths = chain([self.find(name)], (self._descend(start, name) for start in starts))
        return next((path for path in paths if path and os.path.isfile(path)), None)  # noqa: PTH113

    def find_from(self, start: Path, name: str) -> Path | None:
        """A file by its path from a folder."""
        path = self._descend(start, name)
        return absolute(path) if path and os.path.isfile(path) else None  # noqa: PTH113

    def option_files(self) -> list[Path]:
        """The client's game options and map code, with those in subfolders last."""
        found = (path for folder in self._option_folders for path in folder.rglob("*.[iI][nN][iI]"))
        return sorted(found, key=lambda path: (len(path.parts), str(path).lower()))

    def holds(self, path: Path) -> bool:
        return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(self.path))

    def _search_paths(self) -> list[Path]:
        """The further folders that the engine's settings name."""
        written = []
        for name, section in SEARCH_PATH_SETTINGS.items():
            with suppress(Refusal):
                written += self._setting(self.find(name), section, "SearchPaths").split(",")
        folders = (self._descend(self.path, name.strip()) for name in written if name.strip())
        return [absolute(folder) for folder in folders if folder and self.holds(folder)]

    def _setting(self, path: Path | None, section: str, key: str) -> str:
        """A value of a settings file, or else of the files that it is based on."""
        seen = set()
        while path and path not in seen:
            seen.add(path)
            document = Document.parse(read_ini_bytes(path))
            if value := read_section(document, section).get(key):
                return value
            path = self.find_from(path.parent, based_on(document))
        return ""

    def _descend(self, path: Path | None, relative: str) -> Path | None:
        """Follow a path as Windows does: with either slash, and in any letter case."""
        for part in relative.replace("\\", "/").split("/"):
            path = path and (path / part if part in ("", ".", "..") else self._listing(path).get(part.lower()))
        return path
