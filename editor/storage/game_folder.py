"""Finding a mod's files on disk, in any letter case and in the game's order of folders."""

import os
from contextlib import suppress
from functools import cache
from pathlib import Path

from editor.errors import Refusal
from editor.games.detection import SEARCH_PATH_SETTINGS
from editor.ini.document import Document
from editor.ini.sections import read_section
from editor.ini.validation import read_ini_bytes

INI_FOLDER = "ini"
CLIENT_SOURCES = "base"


def absolute(path: Path | str) -> Path:
    """Make a path absolute without following links, so that a linked file keeps the files beside it."""
    return Path(os.path.abspath(str(path).rstrip('"')))  # noqa: PTH100  (PowerShell turns a final \\ into a quote.)


def listing(folder: Path | None) -> dict[str, Path]:
    """A folder's entries by lower-case name. One that cannot be listed has none."""
    try:
        return {name.lower(): folder / name for name in sorted(os.listdir(folder), reverse=True)} if folder else {}  # noqa: PTH208
    except OSError:
        return {}


class GameFolder:
    """The folder that the game runs from, found from any of the folders that hold its INI files."""

    def __init__(self, opened: Path) -> None:
        self._listing = cache(listing)  # Thousands of included files may lie in one folder.
        in_sources = opened.name.lower() == CLIENT_SOURCES and opened.parent.name.lower() == INI_FOLDER
        holder = opened.parent if in_sources else opened
        self.path = holder.parent if holder.name.lower() == INI_FOLDER else holder
        top = listing(self.path)
        self._ini = listing(top.get(INI_FOLDER))
        self._sources = listing(self._ini.get(CLIENT_SOURCES))
        usual = {name: path for name, path in listing(top.get("mix")).items() if name.endswith(".ini")} | self._ini
        found = usual | self._searched(usual | top) | top
        # The game prefers its own folder, but the user who opens INI means the files there.
        self.entries = found if opened == self.path else found | self._ini
        if in_sources:
            self.entries |= self._sources
        self.evidence = listing(top.get("mix")) | listing(top.get("resources")) | self.entries

    @classmethod
    def of(cls, path: Path) -> "GameFolder":
        """The game folder that a file or a folder belongs to."""
        path = absolute(path)
        return cls(path if os.path.isdir(path) else path.parent)  # noqa: PTH112

    def find(self, name: str) -> Path | None:
        """A loose file, or the source that the CnCNet client regenerates it from."""
        name = name.lower()
        found = self.entries.get(name)
        if found == self._ini.get(name):
            found = self._sources.get(name, found)
        return found

    def is_source(self, path: Path) -> bool:
        return self._sources.get(path.name.lower()) == path

    def find_included(self, name: str, beside: Path) -> Path | None:
        """A file that another includes. It may lie outside the game folder: see `holds`."""
        paths = (self._descend(start, name) for start in (beside, self.path, self.entries.get(INI_FOLDER)))
        return next((path for path in paths if path and os.path.isfile(path)), None)  # noqa: PTH113

    def holds(self, path: Path) -> bool:
        return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(self.path))

    def _searched(self, entries: dict[str, Path]) -> dict[str, Path]:
        """The files in the further folders that the engine's settings name. An earlier folder wins."""
        found: dict[str, Path] = {}
        for name in sorted(SEARCH_PATH_SETTINGS.keys() & entries):
            with suppress(Refusal):
                settings = read_section(Document.parse(read_ini_bytes(entries[name])), SEARCH_PATH_SETTINGS[name])
                for written in settings.get("SearchPaths", "").split(","):
                    if written.strip() and (folder := self._descend(self.path, written.strip())) and self.holds(folder):
                        found = listing(absolute(folder)) | found
        return found

    def _descend(self, path: Path | None, relative: str) -> Path | None:
        """Follow a path as Windows does: with either slash, and in any letter case."""
        for part in relative.replace("\\", "/").split("/"):
            path = path and (path / part if part in ("", ".", "..") else self._listing(path).get(part.lower()))
        return path
