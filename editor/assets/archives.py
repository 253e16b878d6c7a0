"""The archives of a game folder, mounted and searched in the game's order. They are only ever read."""

import os
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TypeVar

from editor.assets.mix import Extent, Mix, Replaced, member_hash, open_mix
from editor.errors import Refusal

ARCHIVE_FOLDER = "MIX"

_Result = TypeVar("_Result")


class ArchiveOrder(NamedTuple):
    """Which archives a game mounts, without those of music, films and speech. Names have no extension."""

    order: tuple[str, ...] = ()  # The first that holds a file answers. `##` counts from 99 down to 00.
    per_side: tuple[str, ...] = ()  # These follow for each side. The game mounts one side at a time; here all are.
    skipped: tuple[str, ...] = ()  # The starts of those names in `order` that this engine passes over.
    loose_only: tuple[str, ...] = ()  # The starts of those that are not looked for inside other archives.
    cached: tuple[str, ...] = ()  # The starts of those held in memory, from which alone SHPs and palettes are taken.
    stock: tuple[str, ...] = ()  # The files that came with the game, with their extension.
    essential: tuple[str, ...] = ()  # With all of these, the game's own files are at hand.

    def names(self) -> list[str]:
        numbers = [f"{number:02}" for number in range(99, -1, -1)]
        names = [name.replace("##", number) for name in self.order for number in (numbers if "##" in name else [""])]
        names += [f"{stem}{side:02}" for side in range(1, 10) for stem in self.per_side]
        return [name for name in names if not name.startswith(self.skipped)]


@dataclass(frozen=True)
class Member:
    """A file out of an archive, and which one: "TIBSUN.MIX/LOCAL.MIX"."""

    data: bytes
    archive: str


@dataclass
class _Shelf:
    """What one look at the folder found."""

    loose: dict[str, Path]
    stamps: dict[Path, tuple[int, int]]
    mounted: dict[str, Mix] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)
    codes: set[int] = field(default_factory=set)

    def holders(self, name: str) -> list[tuple[str, Extent]]:
        """Each mounted archive that holds the name, and where; the first is the one that answers."""
        if member_hash(name) not in self.codes:
            return []
        return [(stem, extent) for stem, mix in self.mounted.items() if (extent := mix.find(name))]


class Archives:
    """Nothing is read until something is asked for. Safe to share between threads."""

    def __init__(self, game_folder: Path, order: ArchiveOrder) -> None:
        self.folder = game_folder
        self.changes = 0  # How often `refresh` has found the folder changed, whoever asked.
        self._order = order
        self._lock = threading.Lock()
        self._mounted: _Shelf | None = None

    def read(self, name: str) -> Member | None:
        """The copy that the game takes when there is no loose file. A cut-off one is refused."""
        return self.retrying(lambda: self._read(name, stock=False))

    def read_stock(self, name: str) -> Member | None:
        """The copy that came with the game, passing over the archives of mods."""
        return self.retrying(lambda: self._read(name, stock=True))

    def locate(self, name: str) -> Extent | None:
        """Where the game finds a file that it opens by name, such as a VXL: loose, or else in an archive."""
        shelf = self._shelf
        if path := shelf.loose.get(name.upper()):
            with suppress(Refusal):
                return Extent.of_file(path)
        return next((extent for _, extent in shelf.holders(name)), None)

    def locate_cached(self, name: str) -> Extent | None:
        """Where the game finds an SHP or a palette: in the archives that it keeps in memory."""
        return next((extent for stem, extent in self._shelf.holders(name) if stem.startswith(self._order.cached)), None)

    @property
    def game_present(self) -> bool:
        """Whether the game's own archives are here and whole, so that a file that is not found is really missing."""
        shelf = self._shelf
        return not shelf.faults and all(
            stem in shelf.mounted and shelf.mounted[stem].entries for stem in self._order.essential
        )

    @property
    def faults(self) -> list[str]:
        """One sentence for each archive that could not be mounted, and so is left out of every search."""
        return list(self._shelf.faults)

    def refresh(self) -> bool:
        """Look at the folder again if archives or artwork came, went or changed, and say whether they did."""
        with self._lock:
            if self._mounted is None or _look_at(self.folder).stamps == self._mounted.stamps:
                return False
            self._mounted = None
            self.changes += 1
            return True

    def retrying(self, reading: Callable[[], _Result]) -> _Result:
        """Locate and read something, and do so again if its archive turns out to have been replaced."""
        try:
            return reading()
        except Replaced:
            self.refresh()
            return reading()

    @property
    def _shelf(self) -> _Shelf:
        with self._lock:
            if self._mounted is None:
                self._mounted = _mount_all(self.folder, self._order)
            return self._mounted

    def _read(self, name: str, *, stock: bool) -> Member | None:
        for _, extent in self._shelf.holders(name):
            if not stock or extent.path.name.upper() in self._order.stock:
                return Member(extent.read(), extent.label.rpartition("/")[0])
        return None


def _mount_all(folder: Path, order: ArchiveOrder) -> _Shelf:
    shelf = _look_at(folder)
    for stem in order.names():
        try:
            _mount(shelf, stem, loose_only=stem.startswith(order.loose_only))
        except Refusal as refusal:
            shelf.faults.append(str(refusal))
    return shelf


def _mount(shelf: _Shelf, stem: str, *, loose_only: bool) -> None:
    """An archive is found like any file: loose first, then in those already mounted."""
    name = f"{stem}.MIX"
    if name in shelf.loose:
        extent = Extent.of_file(shelf.loose[name])
    elif not loose_only and (holders := shelf.holders(name)):
        extent = holders[0][1]
    else:
        return
    shelf.mounted[stem] = mix = open_mix(extent)
    shelf.codes.update(mix.entries)


def _look_at(folder: Path) -> _Shelf:
    shelf = _Shelf({}, {})
    entries = _entries(folder)
    for subfolder in [entry for entry in entries if entry.name.upper() == ARCHIVE_FOLDER]:
        entries += _entries(Path(subfolder))
    for entry in entries:
        name = entry.name.upper()
        if name.endswith((".MIX", ".SHP", ".PAL", ".VXL", ".HVA", ".TEM", ".SNO")) and name not in shelf.loose:
            with suppress(OSError):
                if entry.is_file():
                    status = entry.stat()
                    shelf.loose[name] = path = Path(entry)
                    shelf.stamps[path] = status.st_mtime_ns, status.st_size
    return shelf


def _entries(folder: Path) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            return sorted(entries, key=lambda entry: entry.name)
    except OSError:
        return []
