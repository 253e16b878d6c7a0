"""Writes a backup back to its mod's folder."""

import os
from contextlib import suppress
from pathlib import Path

from editor.assets.archives import Archives
from editor.games.detection import opening_profile
from editor.storage.backups import Backup
from editor.storage.folder_copy import make_folders
from editor.storage.game_folder import listing
from editor.storage.saving import replace_files


def put_back(backup: Backup) -> None:
    """Write a backup over a mod that cannot be opened, or whose folder is gone. Files that match it are left alone."""
    archives = Archives(backup.folder, opening_profile(None, listing(backup.folder), "").archives)
    contents = {path: data for path, data in backup.contents().items() if data != _present(path, archives)}
    if contents:
        make_folders(*contents)
        replace_files(backup.folder, contents, {}, backup=any(map(os.path.exists, contents)))


def _present(path: Path, archives: Archives) -> bytes:
    """The bytes that the game would read for this file: the loose ones, or else those in an archive."""
    with suppress(OSError):
        return path.read_bytes()
    member = archives.read(path.name)
    return member.data if member else b""
