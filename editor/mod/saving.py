"""Writing a mod. Whatever goes wrong, each file on disk is whole: the old one or the new one."""

import os
import stat
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from editor.errors import Refusal
from editor.folders import RESOURCES
from editor.mod.model import Mod


class ChangedOnDisk(Refusal):
    """Another program has changed a file since it was read."""


def unsaved_files(mod: Mod, saved: Mod) -> list[str]:
    return [name for name, document in mod.documents.items() if not document.same_bytes(saved.documents[name])]


def is_part_of_ricochet(folder: Path) -> bool:
    return folder.resolve().is_relative_to(RESOURCES)


def save(mod: Mod, saved: Mod) -> list[str]:
    """Write the files that differ from `saved`, which is the mod as it was last read or written. Returns them."""
    names = unsaved_files(mod, saved)
    if names and is_part_of_ricochet(mod.folder):
        raise Refusal("The sample mod is part of Ricochet. Copy it to a folder of your own to change it.")
    replace_files(
        mod.folder,
        {mod.files[name].path: mod.documents[name].data for name in names},
        {file.path: saved.documents[name].data for name, file in mod.files.items()},
    )
    return names


def replace_files(mod_folder: Path, contents: Mapping[Path, bytes], expected: Mapping[Path, bytes]) -> None:
    """Stage every file beside its target, back up the old ones, and only then replace them."""
    from editor.mod.backups import back_up

    staged: dict[Path, Path] = {}
    try:
        for path, data in contents.items():
            with _explained(path):
                staged[path] = _staging_path(path)
                _stage(path, staged[path], data)
        previous = {path: _unchanged(path, expected.get(path), data) for path, data in contents.items()}
        if contents:
            back_up(mod_folder, {**expected, **{path: data for path, data in previous.items() if data}}, contents)
        for path, temporary in staged.items():
            _unchanged(path, expected.get(path), contents[path])
            with _explained(path):
                temporary.replace(path.resolve())
    finally:
        for temporary in staged.values():
            with suppress(OSError):
                temporary.unlink(missing_ok=True)


def _staging_path(path: Path) -> Path:
    """Not RULE*.INI, or the game would ask which rules to load."""
    return path.resolve().with_name(f".ricochet-{os.urandom(6).hex()}.tmp")


def _stage(path: Path, temporary: Path, data: bytes) -> None:
    mode = path.stat().st_mode if path.exists() else None
    if mode is not None and not mode & stat.S_IWUSR:
        raise Refusal(f"{path.name} is read-only, so nothing was saved. Clear Read-only in its properties.")
    with temporary.open("xb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    if mode is not None:
        temporary.chmod(stat.S_IMODE(mode))


def _unchanged(path: Path, expected: bytes | None, new: bytes) -> bytes | None:
    """The file's bytes, if it exists and holds nothing that would be lost."""
    with _explained(path):
        current = path.read_bytes() if path.exists() else None
    if expected is not None and current not in (None, expected, new):
        raise ChangedOnDisk(f"Another program has changed {path.name} since it was read, so it was not overwritten.")
    return current


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        hint = " Another program may have it open." if isinstance(error, PermissionError) else ""
        raise Refusal(f"{path.name} could not be saved: {error.strerror}.{hint}") from None
