"""The encoding that each file was last saved in. A few accented letters are too little to tell it from."""

import json
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from editor.folders import user_data
from editor.mod.model import Mod

FORMAT_VERSION = 1
_MOST_SAMPLES = 50
_NOT_ASCII = re.compile(rb"[\x80-\xff]+")


def remember_encodings(mod: Mod, names: Iterable[str]) -> None:
    """Record the encodings of files that have just been written. A failure here does not fail the save."""
    for name in names:
        document, record = mod.documents[name], _record(mod.files[name].path)
        if samples := _samples(document.data)[:_MOST_SAMPLES]:
            with suppress(OSError):
                record.parent.mkdir(parents=True, exist_ok=True)
                stored = {"version": FORMAT_VERSION, "encoding": document.encoding, "samples": samples}
                record.write_text(json.dumps(stored))


def saved_encoding(path: Path, data: bytes) -> str | None:
    """The recorded encoding, or None if the file has lost the letters that were saved, as after a conversion."""
    if not data.isascii():
        with suppress(OSError, ValueError, LookupError, TypeError):
            stored = json.loads(_record(path).read_bytes())
            "".encode(stored["encoding"])  # Raises if the record is damaged.
            if not set(stored["samples"]).isdisjoint(_samples(data)):
                return str(stored["encoding"])
    return None


def _samples(data: bytes) -> list[str]:
    return list(dict.fromkeys(run[:16].hex() for run in _NOT_ASCII.findall(data)))


def _record(path: Path) -> Path:
    import hashlib

    spelling = os.fsencode(os.path.realpath(path).lower())
    return user_data() / "encodings" / f"{hashlib.sha256(spelling).hexdigest()[:16]}.json"
