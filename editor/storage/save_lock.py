"""A lock that lets one program at a time save a mod. The system releases it if the process is killed."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from editor.errors import Refusal

PATIENCE_SECONDS = 30.0
_held: set[Path] = set()

if sys.platform == "win32":
    import msvcrt

    from editor.folders import user_data

    _BUSY = PermissionError

    def _open(folder: Path) -> int:
        """Open what is to be locked. Windows locks only files, and none may be left in the game's folder."""
        user_data().mkdir(parents=True, exist_ok=True)
        return os.open(user_data() / "saving.lock", os.O_RDWR | os.O_CREAT)

    def _lock(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    _BUSY = BlockingIOError

    def _open(folder: Path) -> int:
        return os.open(folder, os.O_RDONLY | os.O_DIRECTORY)

    def _lock(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


@contextmanager
def save_lock(folder: Path) -> Iterator[None]:
    """Wait for other saves to finish. Taken before a mod is read, it makes reading, editing and saving one step."""
    with ExitStack() as undo:
        if folder not in _held:
            with suppress(OSError):  # Where nothing can be locked, a save still refuses to overwrite a change.
                descriptor = _open(folder)
                undo.callback(os.close, descriptor)
                _wait_for(descriptor, folder)
            _held.add(folder)
            undo.callback(_held.remove, folder)
        yield


def _wait_for(descriptor: int, folder: Path) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with suppress(_BUSY):
            _lock(descriptor)
            return
        time.sleep(0.02)
    raise Refusal(f"Another program is still saving {folder}, so nothing was saved. Try again.")
