"""Detects cheaply, from file metadata alone, that a mod may have changed on disk."""

import time
from pathlib import Path

from editor.ini.document import Document
from editor.mod.model import Mod
from editor.storage.rereading import is_gone

HALF_WRITTEN_SECONDS = 2.0
Stamps = dict[Path, tuple[int, ...] | None]


def stamps_of(mod: Mod) -> Stamps:
    """The stamps of the mod's files, and of the folders where a file may appear. A missing path has None."""
    files = [file.path for file in mod.files.values()]
    return {path: _stamp(path) for path in {*files, *(file.parent for file in files), mod.folder}}


def seconds_to_wait(saved: Mod, fresh: Mod) -> float:
    """How long to wait before trusting `fresh`, since another program may still be writing the files."""
    signs = []
    for name, file in saved.files.items():
        if name not in fresh.files or is_gone(file):
            signs.append(file.path.parent)
        elif _is_cut_short(saved.documents[name], fresh.documents[name]):
            signs.append(file.path)
    ages = [abs(time.time() - stamp[0] / 1e9) for stamp in map(_stamp, signs) if stamp]
    return max([0.0, *(HALF_WRITTEN_SECONDS - age for age in ages)])


def _is_cut_short(old: Document, new: Document) -> bool:
    if new is old:
        return False
    before, after = old.blocks[-1], new.blocks[-1]
    lost_its_end = after.name != before.name or (before.text.endswith("\n") and not after.text.endswith("\n"))
    return after.text.endswith("\0") or (lost_its_end and len(new.text) < len(old.text))


def _stamp(path: Path) -> tuple[int, ...] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
