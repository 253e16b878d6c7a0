"""The one format of backups and recovery data: a zip file with a `manifest.json`, which any file manager opens."""

import json
import os
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from editor.errors import Refusal

_MANIFEST = "manifest.json"
_FASTEST = 1


def write_bundle(path: Path, manifest: Mapping[str, object], members: Mapping[str, bytes]) -> None:
    """Write the zip file whole or not at all. Raises OSError."""
    path.parent.mkdir(parents=True, exist_ok=True)
    part = path.with_suffix(".part")
    try:
        with part.open("wb") as file:
            with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=_FASTEST) as bundle:
                bundle.writestr(_MANIFEST, json.dumps(manifest, indent=1))
                for name, data in members.items():
                    bundle.writestr(name, data)
            file.flush()
            os.fsync(file.fileno())
        part.replace(path)
    finally:
        with suppress(OSError):
            part.unlink(missing_ok=True)


@contextmanager
def opened_bundle(path: Path, newest_version: int) -> Iterator[tuple[zipfile.ZipFile, Any]]:
    """Open a zip file and read its manifest. Anything missing or malformed in it raises Refusal."""
    try:
        with zipfile.ZipFile(path) as bundle:
            manifest = json.loads(bundle.read(_MANIFEST))
            if manifest["version"] > newest_version:
                raise Refusal(f"{path} was written by a newer version of Ricochet.")
            yield bundle, manifest
    except Refusal:
        raise
    except Exception:  # One flipped bit makes zipfile raise any of a dozen kinds, such as NotImplementedError.
        raise Refusal(f"{path} is damaged or gone, and cannot be read.") from None


def member_name(number: int, path: Path) -> str:
    """A unique name inside the zip file, since two files of a mod may have the same name."""
    return f"{number}/{path.name.encode(errors='replace').decode()}"
