"""The INI files and maps that no layer reads. Once loaded, they are edited as text and saved like the rest."""

import os
from collections import deque
from collections.abc import Iterable, Mapping
from contextlib import nullcontext, suppress
from pathlib import Path

from editor.errors import Refusal
from editor.games.file_roles import ModFile, Role
from editor.ini.document import Document
from editor.ini.validation import read_ini_bytes
from editor.mod.model import Mod
from editor.storage.saved_encodings import saved_encoding

# A mod may have been opened straight from a folder such as Downloads, or from the root of a drive.
MOST_ENTRIES = 20_000
MOST_DEPTH = 5


def other_files(mod: Mod, suffixes: tuple[str, ...] = (".ini",)) -> list[Path]:
    """The loose files in the mod's folders that it has not loaded, the nearest first. `suffixes` are in lower case."""
    loaded = {file.path for file in mod.files.values()}
    found, folders, room = [], deque([(mod.folder, 0)]), MOST_ENTRIES
    while folders and room:
        folder, depth = folders.popleft()
        with suppress(OSError), os.scandir(folder) as scan:
            entries = [entry for _, entry in zip(range(room), scan, strict=False)]
            room -= len(entries)
            for entry in sorted(entries, key=lambda entry: entry.name.lower()):
                if entry.is_dir(follow_symlinks=False):
                    if depth < MOST_DEPTH and not entry.name.startswith("."):
                        folders.append((Path(entry), depth + 1))
                elif entry.name.lower().endswith(suffixes) and entry.is_file():
                    found.append(Path(entry))
    return [path for path in found if path not in loaded]


def with_other_files(mod: Mod, paths: Iterable[Path], known: Mapping[Path, Document] | None = None) -> Mod:
    """The mod with these files among its documents, or `mod` itself if it has them all.

    Raises Refusal for a file that cannot be read. One that is `known` from before is left out instead, and is parsed
    again only if its bytes have changed.
    """
    files, documents, known = dict(mod.files), dict(mod.documents), known or {}
    # Two documents of one file, the second by way of a link, would overwrite each other.
    loaded = {os.path.realpath(file.path) for file in files.values()}
    for path in paths:
        if (real := os.path.realpath(path)) not in loaded:
            name = str(path) if shown_path(mod, path) in files else shown_path(mod, path)
            with suppress(Refusal) if path in known else nullcontext():
                documents[name] = _unchanged(path, known.get(path)) or _read(mod, path, name)
                files[name] = ModFile(name, path, Role.OTHER)
                loaded.add(real)
    return mod if len(files) == len(mod.files) else Mod(mod.origin._replace(files=files), documents, mod.options, mod)


def with_same_other_files(fresh: Mod, old: Mod) -> Mod:
    """Read the other files of `old` again. One that is gone or unreadable is left out."""
    known = {file.path: old.documents[name] for name, file in old.files.items() if file.role is Role.OTHER}
    return with_other_files(fresh, known, known) if known else fresh


def name_of(mod: Mod, path: Path) -> str | None:
    """The name under which the mod has loaded a file."""
    real = os.path.realpath(path)
    return next((name for name, file in mod.files.items() if os.path.realpath(file.path) == real), None)


def shown_path(mod: Mod, path: Path) -> str:
    return path.relative_to(mod.folder).as_posix() if path.is_relative_to(mod.folder) else str(path)


def _unchanged(path: Path, document: Document | None) -> Document | None:
    with suppress(OSError):
        if document and path.stat().st_size == len(data := document.data) and path.read_bytes() == data:
            return document
    return None


def _read(mod: Mod, path: Path, name: str) -> Document:
    data = read_ini_bytes(path)
    return Document.parse(data, mod.options.encodings.get(name) or saved_encoding(path, data), name)
