"""The archives of a game folder, mounted and searched in the game's order. They are only ever read."""

from __future__ import annotations

import copy
import os
import threading
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TypeVar

from editor.assets.file_names import ASSET_SUFFIXES
from editor.assets.mix import Extent, Mix, Replaced, member_hash, open_mix
from editor.errors import Refusal

ARCHIVE_FOLDER = "MIX"
_LOOSE_SUFFIXES = (*ASSET_SUFFIXES, ".MIX", ".CSF", ".IDX", ".BAG")
_NAME_TABLE, _NAME_TABLE_HEADER = "LOCAL MIX DATABASE.DAT", 52  # Modders' tools add it to the archives that they make.

_Result = TypeVar("_Result")


class ArchiveOrder(NamedTuple):
    """Which archives a game mounts, without those of music, films and speech. Names have no extension."""

    # The first that holds a file is used. `##` counts from 99 down to 00, and a final `*` stands for any ending.
    order: tuple[str, ...] = ()
    per_side: tuple[str, ...] = ()  # These follow for each side. The game mounts one side at a time; here all are.
    skipped: tuple[str, ...] = ()  # Prefixes of the names in `order` that this engine skips.
    loose_only: tuple[str, ...] = ()  # Prefixes of those that are not looked for inside other archives.
    cached: tuple[str, ...] = ()  # Prefixes of the only ones that SHPs and palettes come from, if it is not all.
    stock: tuple[str, ...] = ()  # The files that came with the game, with their extension.
    essential: tuple[str, ...] = ()  # If all of these are present, the game is installed in the folder.

    def names(self, loose: Collection[str] = ()) -> list[str]:
        """The archives to mount. `loose` has the names of the folder's files, in upper case."""
        stems, names = sorted(name.removesuffix(".MIX") for name in loose if name.endswith(".MIX")), []
        for name in self.order:
            if name.endswith("*"):
                names += [stem for stem in stems if stem.startswith(name[:-1])]
            else:
                names += (
                    [name.replace("##", f"{number:02}") for number in range(99, -1, -1)] if "##" in name else [name]
                )
        names += [f"{stem}{side:02}" for side in range(1, 10) for stem in self.per_side]
        return [name for name in names if not name.startswith(self.skipped)]


@dataclass(frozen=True)
class Member:
    """A file's bytes and the archive that they came from, such as "TIBSUN.MIX/LOCAL.MIX"."""

    data: bytes
    archive: str


@dataclass
class _MountedArchives:
    """The archives and loose artwork that one scan of the folder found."""

    loose: dict[str, Path]
    stamps: dict[Path, tuple[int, int]]
    mounted: dict[str, Mix] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)
    codes: set[int] = field(default_factory=set)

    def holders(self, name: str) -> list[tuple[str, Extent]]:
        """Each mounted archive that holds the file, and where it lies there. The game uses the first."""
        if member_hash(name) not in self.codes:
            return []
        return [(stem, extent) for stem, mix in self.mounted.items() if (extent := mix.find(name))]


class LatestScan:
    """What was last found in a folder. The `Archives` that differ only in their pending files share one."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.mounted: _MountedArchives | None = None
        self.changes = 0


class Archives:
    """A game folder's archives. They are read on first use, and can be shared between threads."""

    def __init__(self, game_folder: Path, order: ArchiveOrder, search_paths: Sequence[Path] = ()) -> None:
        self.folder = game_folder
        self.search_paths = search_paths
        self.pending: Mapping[str, bytes] = {}  # The loose files that the next save writes, by upper-case name.
        self.scan = LatestScan()
        self._order = order

    def with_pending(self, files: Mapping[str, bytes]) -> Archives:
        """The same folder, searched as if it held these loose files."""
        archives = copy.copy(self)
        archives.pending = files
        return archives

    @property
    def changes(self) -> int:
        """How many times `refresh` has found the folder changed."""
        return self.scan.changes

    def is_loose(self, name: str) -> bool:
        """Whether the folder held this artwork, sound or archive when it was last looked at."""
        return name.upper() in self._archives.loose

    def known_names(self) -> set[str]:
        """The loose files, and those that an archive's own table of names lists, in upper case."""
        archives = self._archives
        names = {*archives.loose, *self.pending}
        for _, table in archives.holders(_NAME_TABLE):
            with suppress(Refusal):
                listed = table.read()[_NAME_TABLE_HEADER:].upper().decode("cp1252", "replace").split("\0")
                names.update(filter(archives.holders, listed))
        return names

    def read(self, name: str) -> Member | None:
        """The copy that the game takes when there is no loose file. A cut-off one is refused."""
        return self.retrying(lambda: self._read(name, stock=False))

    def read_stock(self, name: str) -> Member | None:
        """The copy that came with the game, passing over the archives of mods."""
        return self.retrying(lambda: self._read(name, stock=True))

    def locate(self, name: str) -> Extent | None:
        """Where the game finds a file that it opens by name, such as a VXL: loose, or else in an archive."""
        archives, name = self._archives, name.upper()
        if path := archives.loose.get(name):
            with suppress(Refusal):
                return Extent.of_file(path)
        if (data := self.pending.get(name)) is not None:
            return Extent(name, self.folder / name, (0, 0), 0, len(data), len(data), data)
        return next((extent for _, extent in archives.holders(name)), None)

    def locate_cached(self, name: str) -> Extent | None:
        """Where the game finds an SHP or a palette: in the archives that it keeps in memory."""
        if not self._order.cached:
            return self.locate(name)
        holders = self._archives.holders(name)
        return next((extent for stem, extent in holders if stem.startswith(self._order.cached)), None)

    @property
    def game_present(self) -> bool:
        """Whether the game's own archives are here and whole, so that a file that is not found is really missing."""
        archives = self._archives
        return not archives.faults and all(
            stem in archives.mounted and archives.mounted[stem].entries for stem in self._order.essential
        )

    @property
    def faults(self) -> list[str]:
        """One sentence for each archive that could not be mounted, and so is left out of every search."""
        return list(self._archives.faults)

    def refresh(self) -> bool:
        """Look at the folder again if archives or artwork came, went or changed, and say whether they did."""
        scan = self.scan
        with scan.lock:
            if scan.mounted is None or _scan(self.folder, self.search_paths).stamps == scan.mounted.stamps:
                return False
            scan.mounted = None
            scan.changes += 1
            return True

    def retrying(self, reading: Callable[[], _Result]) -> _Result:
        """Locate and read something, and do so again if its archive turns out to have been replaced."""
        try:
            return reading()
        except Replaced:
            self.refresh()
            return reading()

    @property
    def _archives(self) -> _MountedArchives:
        scan = self.scan
        with scan.lock:
            if scan.mounted is None:
                scan.mounted = _mount_all(_scan(self.folder, self.search_paths), self._order)
            return scan.mounted

    def _read(self, name: str, *, stock: bool) -> Member | None:
        for _, extent in self._archives.holders(name):
            if not stock or extent.path.name.upper() in self._order.stock:
                return Member(extent.read(), extent.label.rpartition("/")[0])
        return None


def _mount_all(archives: _MountedArchives, order: ArchiveOrder) -> _MountedArchives:
    for stem in order.names(archives.loose):
        try:
            _mount(archives, stem, loose_only=stem.startswith(order.loose_only))
        except Refusal as refusal:
            archives.faults.append(str(refusal))
    return archives


def _mount(archives: _MountedArchives, stem: str, *, loose_only: bool) -> None:
    """An archive is found like any file: loose first, then in those already mounted."""
    name = f"{stem}.MIX"
    if name in archives.loose:
        extent = Extent.of_file(archives.loose[name])
    elif not loose_only and (holders := archives.holders(name)):
        extent = holders[0][1]
    else:
        return
    archives.mounted[stem] = mix = open_mix(extent)
    archives.codes.update(mix.entries)


def _scan(folder: Path, search_paths: Sequence[Path]) -> _MountedArchives:
    archives = _MountedArchives({}, {})
    entries = _entries(folder)
    for subfolder in [*search_paths, *(Path(entry) for entry in entries if entry.name.upper() == ARCHIVE_FOLDER)]:
        entries += _entries(subfolder)
    for entry in entries:
        name = entry.name.upper()
        if name.endswith(_LOOSE_SUFFIXES) and name not in archives.loose:
            with suppress(OSError):
                if entry.is_file():
                    status = entry.stat()
                    archives.loose[name] = path = Path(entry)
                    archives.stamps[path] = status.st_mtime_ns, status.st_size
    return archives


def _entries(folder: Path) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            return sorted(entries, key=lambda entry: entry.name)
    except OSError:
        return []
