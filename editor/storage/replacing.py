"""Replaces a file with a temporary one, and keeps its links, permissions and attributes."""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

if sys.platform == "win32":
    import ctypes

    _IGNORE_MERGE_ERRORS = 2  # Some disks have no access lists.

    def _swap(temporary: Path, target: Path) -> None:
        """Unlike a rename, ReplaceFileW keeps the target's access list, attributes and streams."""
        kernel = ctypes.WinDLL("kernel32", use_last_error=True)
        if not kernel.ReplaceFileW(str(target), str(temporary), None, _IGNORE_MERGE_ERRORS, None, None):
            error = ctypes.WinError(ctypes.get_last_error())
            if target.exists():
                raise error
            temporary.replace(target)  # It failed after it had removed the target.

else:

    def _swap(temporary: Path, target: Path) -> None:
        status = target.stat()
        with suppress(OSError):  # Some disks have neither owners nor modes.
            os.chown(temporary, status.st_uid, status.st_gid)
        with suppress(OSError):
            shutil.copystat(target, temporary)
        with suppress(OSError):
            os.utime(temporary)  # It has taken the target's dates along with its mode and extended attributes.
        temporary.replace(target)


def put_in_place(temporary: Path, target: Path) -> None:
    """Replace the target with the temporary file. On OSError the target is left as it was."""
    if not target.exists():
        temporary.replace(target)
    elif target.stat().st_nlink > 1:
        _overwrite(temporary, target)
    else:
        _swap(temporary, target)


def _overwrite(temporary: Path, target: Path) -> None:
    """Write into a hard-linked file, since a rename would leave the old text under its other names."""
    old, new = target.read_bytes(), temporary.read_bytes()
    target.open("r+b").close()  # If it is locked, the temporary file must stay for the next try.
    temporary.unlink()  # This frees the room that the new text needs.
    try:
        _write_over(target, new)
    except OSError:
        _write_over(target, old)
        raise


def _write_over(target: Path, data: bytes) -> None:
    with target.open("r+b") as file:
        file.write(data)
        file.truncate()
        os.fsync(file.fileno())
