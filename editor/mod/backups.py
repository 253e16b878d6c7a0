"""Dated copies of the files that a save replaced. They live in the user's data folder, never in the game's."""

import time
import zlib
from collections.abc import Mapping
from pathlib import Path

from editor.errors import Refusal
from editor.folders import user_data


def back_up(mod_folder: Path, contents: Mapping[Path, bytes]) -> None:
    key = f"{mod_folder.name}-{zlib.crc32(bytes(mod_folder)):08x}"
    folder = user_data() / "backups" / key / f"{time.strftime('%Y-%m-%d %H.%M.%S')}.{time.time_ns() % 10**9:09}"
    try:
        for path, data in contents.items():
            folder.mkdir(parents=True, exist_ok=True)
            (folder / path.name).write_bytes(data)
    except OSError as error:
        raise Refusal(f"No backup could be made in {folder.parent}: {error.strerror}. Nothing was saved.") from None
