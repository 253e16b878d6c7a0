"""Putting a staged file in the place of another, so that its links, permissions and attributes stay."""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

if sys.platform == "win32":
    import ctypes

    _IGNORE_MERGE_ERRORS = 2  # Some disks have no access lists.

    def _swap(staged: Path, target: Path) -> None:
        """Unlike a rename, ReplaceFileW keeps the target's access list, attributes and streams."""
        kernel = ctypes.WinDLL("kernel32", use_last_error=True)
        if not kernel.ReplaceFileW(str(target), str(staged), None, _IGNORE_MERGE_ERRORS, None, None):
            error = ctypes.WinError(ctypes.get_last_error())
            if target.exists():
                raise error
            staged.replace(target)  # It failed after it had removed the target.

else:

    def _swap(staged: Path, target: Path) -> None:
        status = target.stat()
        with suppress(OSError):  # Some disks have neither owners nor modes.
            os.chown(staged, status.st_uid, status.st_gid)
        with suppress(OSError):
            shutil.copystat(target, staged)
        with suppress(OSError):
            os.utime(staged)  # It has taken the target's dates along with its mode and extended attributes.
        staged.replace(target)


def put_in_place(staged: Path, target: Path) -> None:
    """The staged file is used up. Raises OSError, and then leaves the target as it was."""
    if not target.exists():
        staged.replace(target)
    elif target.stat().st_nlink > 1:
        _overwrite(staged, target)
    else:
        _swap(staged, target)


def _overwrite(staged: Path, target: Path) -> None:
    """A rename would leave the old text under the file's other names."""
    old, new = target.read_bytes(), staged.read_bytes()
    target.open("r+b").close()  # If it is locked, the staged file must stay for the next try.
    staged.unlink()  # This frees the room that the new text needs.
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
