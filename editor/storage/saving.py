"""Writing a mod. Whatever goes wrong, each file on disk is whole, and a save that fails changes none of them."""

import os
import stat
import time
from collections.abc import Collection, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from types import MappingProxyType

from editor.assets.file_names import is_asset_name
from editor.errors import Refusal
from editor.folders import RESOURCES, user_data
from editor.mod.model import Mod
from editor.storage.replacing import put_in_place
from editor.storage.save_lock import save_lock
from editor.storage.saved_encodings import remember_encodings

_TEMPORARY_NAME = ".ricochet-{}.tmp"  # Not RULE*.INI, or the game would ask which rules to load.
_PAUSES = (0.02, 0.05, 0.1, 0.15, 0.2)  # Seconds. A virus scanner holds a file that was just written for a moment.


class ChangedOnDisk(Refusal):
    """Another program has changed a file since it was read."""


class NoBackup(Refusal):
    """The user's data folder is full or cannot be written."""


def unsaved_files(mod: Mod, saved: Mod) -> list[str]:
    return [name for name, document in mod.documents.items() if not document.same_bytes(saved.documents[name])]


def is_part_of_ricochet(folder: Path) -> bool:
    return folder.resolve().is_relative_to(RESOURCES)


def save(
    mod: Mod,
    saved: Mod,
    *,
    also: Collection[str] = (),
    create: Collection[str] = (),
    remove: Collection[str] = (),
    backup: bool = True,
) -> list[str]:
    """Write the files that differ from `saved`, which is the mod as it was last read or written, and the pending ones.

    Returns their names. A file that is neither loose nor in an archive is written only if `create` names it.
    A changed file that `remove` names is deleted instead of written.
    """
    names = list(dict.fromkeys([*unsaved_files(mod, saved), *also]))
    if (names or mod.pending) and is_part_of_ricochet(mod.folder):
        raise Refusal("The sample mod is part of Ricochet. Copy it to a folder of your own to change it.")
    for name in names:
        if mod.files[name].is_missing and name not in create:
            raise Refusal(f"The mod has no {name}. A new one would hide the whole of the game's, so nothing was saved.")
    new = _files_to_add(mod)
    if names or new:
        contents = {mod.files[name].path: None if name in remove else mod.documents[name].data for name in names}
        expected = {file.path: saved.documents[name].data for name, file in mod.files.items()}
        replace_files(mod.folder, contents, expected, new=new, backup=backup)
        remember_encodings(mod, names)
    if mod.pending:
        mod.archives.refresh()
    return [*names, *(path.name for path in new)]


def _files_to_add(mod: Mod) -> dict[Path, bytes]:
    """The pending files, without those that the folder has got since. The game ignores the letter case of a name."""
    with _explained(mod.folder):
        present = {path.name.upper(): path for path in mod.folder.iterdir()} if mod.pending else {}
    for name, data in mod.pending.items():
        if not is_asset_name(name):
            raise Refusal(f"{name} is no name for an art or sound file, so nothing was saved. Revert it in Changes.")
        with _explained(mod.folder / name):
            if name in present and _read(present[name]) != data:
                raise Refusal(
                    f"Another {present[name].name} has appeared in the mod's folder, so nothing was saved. "
                    f"Move it away, or keep it and revert the new {name} in Changes."
                )
    return {mod.folder / name: data for name, data in mod.pending.items() if name not in present}


def replace_files(
    mod_folder: Path,
    contents: Mapping[Path, bytes | None],
    expected: Mapping[Path, bytes],
    *,
    new: Mapping[Path, bytes] = MappingProxyType({}),
    backup: bool = True,
) -> None:
    """Write each file beside its target, back up the mod, and only then replace them. None deletes a file.

    `expected` has the bytes that the mod's files had when they were read. Other bytes are never overwritten.
    The `new` files must not exist. They come first, so that a save which is killed leaves no text that lacks them.
    """
    with save_lock(mod_folder), ExitStack() as cleanup:
        for folder in {path.resolve().parent for path in (*new, *contents)}:
            _clear_leftovers(folder)
        previous = {path: _unchanged(path, expected.get(path), data) for path, data in contents.items()}
        replaced, contents, previous = list(contents), {**new, **contents}, dict.fromkeys(new) | previous
        temporaries = {
            path: None if data is None else _write_temporary(path, data, cleanup) for path, data in contents.items()
        }
        # Putting a file back must need no room on a disk that may be full by then.
        spares = {
            path: _write_temporary(path, old, cleanup) for path, old in list(previous.items())[:-1] if old is not None
        }
        if backup and replaced:
            _back_up(mod_folder, {**expected, **{path: old for path, old in previous.items() if old}}, replaced)
        done: list[Path] = []
        try:
            for path, temporary in temporaries.items():
                _replace(path, temporary, previous[path])
                done.append(path)
        except Refusal as refusal:
            if stuck := [path.name for path in done if not _put_back(path, spares.get(path), contents[path])]:
                raise Refusal(f"{refusal} Only {', '.join(stuck)} was saved, so save again.") from None
            raise


def _back_up(mod_folder: Path, contents: Mapping[Path, bytes], replaced: Collection[Path]) -> None:
    from editor.storage.backups import back_up

    try:
        back_up(mod_folder, contents, replaced)
    except OSError as error:
        place = f"No backup could be made in {user_data() / 'backups'}: {error.strerror}."
        raise NoBackup(f"{place} Nothing was saved. Make room there, or set RICOCHET_DATA to another folder.") from None


def _clear_leftovers(folder: Path) -> None:
    """Delete the temporary files of a save that was killed."""
    with suppress(OSError):
        for leftover in folder.glob(_TEMPORARY_NAME.format("*")):
            _discard(leftover)


def _discard(temporary: Path) -> None:
    with suppress(OSError):
        temporary.unlink()


def _write_temporary(path: Path, data: bytes, cleanup: ExitStack) -> Path:
    with _explained(path):
        if path.exists() and not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
            raise Refusal(f"{path.name} is read-only, so nothing was saved. Clear Read-only in its properties.")
        temporary = path.resolve().with_name(_TEMPORARY_NAME.format(os.urandom(6).hex()))
        cleanup.callback(_discard, temporary)
        with temporary.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    return temporary


def _replace(path: Path, temporary: Path | None, current: bytes | None) -> None:
    for pause in (*_PAUSES, None):
        with _explained(path):
            try:
                if _read(path) != current:
                    raise _changed(path)
                if temporary:
                    put_in_place(temporary, path.resolve())
                else:
                    path.unlink(missing_ok=True)
                return
            except PermissionError:
                if pause is None:
                    raise
                time.sleep(pause)


def _put_back(path: Path, spare: Path | None, written: bytes | None) -> bool:
    try:
        _replace(path, spare, written)
    except Refusal:
        return False
    return True


def _unchanged(path: Path, expected: bytes | None, new: bytes | None) -> bytes | None:
    """Return the file's bytes, or None if it is missing. Raise ChangedOnDisk if another program has changed it."""
    with _explained(path):
        current = _read(path)
    if expected is not None and current not in (None, expected, new):
        raise _changed(path)
    return current


def _read(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None


def _changed(path: Path) -> ChangedOnDisk:
    return ChangedOnDisk(f"Another program has changed {path.name} since it was read, so it was not overwritten.")


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        hint = ""
        if isinstance(error, PermissionError):
            hint = " Another program may have it open, or its folder may be protected."
        elif isinstance(error, FileNotFoundError):
            hint = f" Is the folder {path.parent} gone?"
        raise Refusal(f"{path.name} could not be saved: {error.strerror}.{hint}") from None
