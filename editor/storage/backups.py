"""Dated copies of a whole mod as it was before each save. They live in the user's data folder, never in the game's."""

import os
import re
import shutil
import time
import zlib
from collections.abc import Collection, Mapping
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from editor.errors import Refusal
from editor.folders import user_data
from editor.mod.model import Mod
from editor.storage.rereading import with_data
from editor.storage.zip_format import member_name, opened_bundle, write_bundle

FORMAT_VERSION = 1
MOST_BACKUPS = 50  # This limit and MOST_BYTES apply to each mod.
MOST_BYTES = 64 * 1024 * 1024
MOST_MODS = 200
ALWAYS_KEPT = 15  # The latest saves. Older ones are thinned out.
# A backup holds these even if the mod had none. Put back empty, they would hide the game's.
_EMPTY_WHEN_MISSING = re.compile(r"(rules|art)(md)?\.ini")


class Backup(NamedTuple):
    path: Path
    date: datetime  # Local time.
    folder: Path  # The mod's.
    replaced: tuple[str, ...]  # The names of the files that the save went on to write.

    @property
    def label(self) -> str:
        return f"{self.date:%Y-%m-%d %H:%M:%S}, before saving {', '.join(self.replaced)}"

    def contents(self) -> dict[Path, bytes]:
        """Every file of the mod, by its original path."""
        with opened_bundle(self.path, FORMAT_VERSION) as (bundle, manifest):
            contents = {self.folder / file["path"]: bundle.read(file["member"]) for file in manifest["files"]}
        return {path: data for path, data in contents.items() if data or not _EMPTY_WHEN_MISSING.fullmatch(path.name)}


def backups_of(mod_folder: Path) -> list[Backup]:
    """The backups of a mod's folder, newest first. The folder need not exist any more."""
    return [backup for path in reversed(_bundles(_backup_folder(mod_folder))) if (backup := _read(path))]


def backed_up_folders() -> list[Path]:
    """The mods that have backups, the last saved first."""
    latest = (next(filter(None, map(_read, reversed(_bundles(folder)))), None) for folder in _backup_folders())
    return [backup.folder for backup in sorted(filter(None, latest), key=lambda backup: backup.date, reverse=True)]


def backup_as_mod(mod: Mod, backup: Backup) -> Mod:
    """The whole mod as it was before that save. A file that has joined it since stays as it is."""
    contents = backup.contents()
    return mod.with_documents(
        {
            name: with_data(mod.documents[name], contents[file.path])
            for name, file in mod.files.items()
            if file.path in contents
        }
    )


def back_up(mod_folder: Path, contents: Mapping[Path, bytes], replaced: Collection[Path]) -> None:
    """Write a backup and delete surplus old ones. Raises OSError."""
    folder = _backup_folder(mod_folder)
    members = {path: member_name(number, path) for number, path in enumerate(contents, start=1)}
    manifest = {
        "version": FORMAT_VERSION,
        "time": time.time(),
        "folder": str(mod_folder),
        "replaced": [path.name for path in replaced],
        "files": [{"path": _within(mod_folder, path), "member": member} for path, member in members.items()],
    }
    earlier = _bundles(folder)
    number = int(earlier[-1].name[:6]) + 1 if earlier else 1  # The clock may have been set back.
    name = f"{number:06} {time.strftime('%Y-%m-%d %H.%M.%S')}.zip"
    write_bundle(folder / name, manifest, {members[path]: data for path, data in contents.items()})
    with suppress(OSError):
        _thin_out(folder)
        for stale in [] if earlier else sorted(_backup_folders(), key=os.path.getmtime)[:-MOST_MODS]:
            shutil.rmtree(stale)


def _thin_out(folder: Path) -> None:
    """Delete backups past the limits, the closest in time first. The oldest stays, as it is the original mod."""
    for part in folder.glob("*.part"):
        part.unlink()
    kept = [(path, path.stat()) for path in _bundles(folder)]
    while len(kept) > 2 and (len(kept) > MOST_BACKUPS or sum(status.st_size for _, status in kept) > MOST_BYTES):
        older = range(1, max(2, len(kept) - ALWAYS_KEPT))
        closest = min(older, key=lambda place: kept[place][1].st_mtime - kept[place - 1][1].st_mtime)
        kept.pop(closest)[0].unlink()


def _read(path: Path) -> Backup | None:
    with suppress(Refusal), opened_bundle(path, FORMAT_VERSION) as (_, manifest):
        date = datetime.fromtimestamp(manifest["time"]).astimezone()
        return Backup(path, date, Path(manifest["folder"]), tuple(map(str, manifest["replaced"])))
    return None


def _within(folder: Path, path: Path) -> str:
    return (path.relative_to(folder) if path.is_relative_to(folder) else path).as_posix()


def _backup_folder(mod_folder: Path) -> Path:
    """The folder of one mod's backups."""
    spelling = os.fsencode(os.path.normcase(mod_folder))
    return user_data() / "backups" / f"{mod_folder.name[:40]}-{zlib.crc32(spelling):08x}"


def _backup_folders() -> list[Path]:
    return list((user_data() / "backups").glob("*-????????"))


def _bundles(folder: Path) -> list[Path]:
    """The backup files in a folder, oldest first."""
    return sorted(folder.glob("[0-9]" * 6 + " *.zip"))
