"""Replaces a file with a temporary one, and keeps its links, permissions and attributes."""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

if sys.platform == "win32":
    import ctypes

    _ACCESS_LIST = 4  # DACL_SECURITY_INFORMATION

    def _copy_permissions(target: Path, temporary: Path) -> None:
        """ReplaceFileW would do this too, but it is not atomic. A disk without access lists gives none to copy."""
        security, size = ctypes.windll.advapi32, ctypes.c_ulong()
        security.GetFileSecurityW(str(target), _ACCESS_LIST, None, 0, ctypes.byref(size))
        descriptor = ctypes.create_string_buffer(size.value)
        if security.GetFileSecurityW(str(target), _ACCESS_LIST, descriptor, size, ctypes.byref(size)):
            security.SetFileSecurityW(str(temporary), _ACCESS_LIST, descriptor)
        ctypes.windll.kernel32.SetFileAttributesW(str(temporary), target.stat().st_file_attributes)

else:

    def _copy_permissions(target: Path, temporary: Path) -> None:
        status = target.stat()
        with suppress(OSError):  # Some disks have neither owners nor modes.
            os.chown(temporary, status.st_uid, status.st_gid)
        with suppress(OSError):
            shutil.copystat(target, temporary)
        with suppress(OSError):
            os.utime(temporary)  # It has taken the target's dates along with its mode and extended attributes.


def put_in_place(temporary: Path, target: Path) -> None:
    """Replace the target with the temporary file. On OSError the target is left as it was."""
    if not target.exists():
        temporary.replace(target)
    elif target.stat().st_nlink > 1:
        _overwrite(temporary, target)
    else:
        _copy_permissions(target, temporary)
        temporary.replace(target)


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
