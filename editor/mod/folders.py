"""Finding a mod's files on disk, in any letter case and in the game's order of folders."""

import os
from pathlib import Path

INI_FOLDER = "ini"
CLIENT_SOURCES = "base"


def absolute(path: Path | str) -> Path:
    """Links are not followed, or a linked file would lose the files beside it."""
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
        in_sources = opened.name.lower() == CLIENT_SOURCES and opened.parent.name.lower() == INI_FOLDER
        holder = opened.parent if in_sources else opened
        self.path = holder.parent if holder.name.lower() == INI_FOLDER else holder
        top = listing(self.path)
        self._ini = listing(top.get(INI_FOLDER))
        self._sources = listing(self._ini.get(CLIENT_SOURCES))
        # The game prefers its own folder, but the user who opens INI means the files there.
        self.entries = self._ini | top if opened == self.path else top | self._ini
        if in_sources:
            self.entries |= self._sources
        self.evidence = listing(top.get("mix")) | listing(top.get("resources")) | self.entries

    @classmethod
    def of(cls, path: Path) -> "GameFolder":
        """Of a folder, or of a file in one."""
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
        parts = name.replace("\\", "/").split("/")
        for start in (beside, self.path, self.entries.get(INI_FOLDER)):
            path = start
            for part in parts:
                path = path and (path / part if part in (".", "..") else listing(path).get(part.lower()))
            if path and path.is_file():
                return path
        return None

    def holds(self, path: Path) -> bool:
        return path.resolve().is_relative_to(self.path.resolve())
