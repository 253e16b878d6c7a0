"""Unsaved edits on disk, to outlive a killed process: each edited file as saved and as edited, and pending files."""

import time
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from editor.assets.file_names import is_asset_name
from editor.folders import RESOURCES, user_data
from editor.games.file_roles import ModFile, Role
from editor.ini.document import Document
from editor.mod.model import Mod
from editor.mod.records import ObjectId
from editor.schema.kinds import Kind
from editor.storage.merging.mods import Versions
from editor.storage.rereading import counterpart
from editor.storage.saving import is_part_of_ricochet, unsaved_files
from editor.storage.zip_format import member_name, opened_bundle, write_bundle

FORMAT_VERSION = 2  # Format 1 has no pending files.


class EditedFile(NamedTuple):
    file: ModFile
    saved: Document
    edited: Document


class Recovery(NamedTuple):
    date: datetime
    folder: Path
    opened: Path
    map: Path | None
    selection: ObjectId | None
    files: list[EditedFile]
    pending: dict[str, bytes]

    @property
    def contents(self) -> dict[Path, bytes]:
        """What a save would have written."""
        edited = {file.path: edited.data for file, _, edited in self.files}
        return edited | {self.folder / name: data for name, data in self.pending.items()}

    @property
    def is_on_disk(self) -> bool:
        """Whether the edits were saved before the process ended."""
        try:
            return all(path.read_bytes() == data for path, data in self.contents.items())
        except (OSError, ValueError):
            return False

    def edits_for(self, mod: Mod) -> Versions | None:
        """The edits by the mod's file names, or None if an edited file is not part of the mod."""
        edits = {}
        for file, saved, edited in self.files:
            found = counterpart(file, mod.files)
            if found is None or (file.loose and not found.loose) or _is_other_main_file(file, found):
                return None
            edits[found.name] = (saved, edited)
        return edits


def _is_other_main_file(file: ModFile, found: ModFile) -> bool:
    """Whether the folder is being read with other rules or art, such as those of the other game."""
    return file.role in (Role.RULES, Role.ART) and file.path.name.lower() != found.path.name.lower()


def recovery_folder() -> Path:
    return user_data() / "recovery"


def write_recovery(path: Path, mod: Mod, saved: Mod, selection: ObjectId | None) -> None:
    """Write the unsaved edits to `path`, or delete it if there are none. Raises OSError."""
    files = []
    members = {f"pending/{name}": data for name, data in mod.pending.items()}
    for number, name in enumerate(unsaved_files(mod, saved), start=1):
        file, member = mod.files[name], member_name(number, mod.files[name].path)
        members |= {f"saved/{member}": saved.documents[name].data, f"edited/{member}": mod.documents[name].data}
        encoding = mod.documents[name].encoding
        files.append(
            {"path": str(file.path), "role": file.role, "loose": file.loose, "encoding": encoding, "member": member}
        )
    if not members:
        path.unlink(missing_ok=True)
        return
    manifest = {
        "version": FORMAT_VERSION,
        "time": time.time(),
        "sample": is_part_of_ricochet(mod.folder),
        "folder": str(mod.folder),
        "opened": str(mod.origin.opened),
        "map": mod.options.map and str(mod.options.map),
        "selection": selection,
        "files": files,
        "pending": list(mod.pending),
    }
    write_bundle(path, manifest, members)


def read_recovery(path: Path) -> Recovery:
    """Read a recovery file, or raise Refusal."""
    with opened_bundle(path, FORMAT_VERSION) as (bundle, manifest):
        folder = Path(manifest["folder"])

        def place(text: str) -> Path:
            """Resolve a stored path. The sample mod's folder depends on where Ricochet is installed."""
            moved = manifest["sample"] and Path(text).is_relative_to(folder)
            return RESOURCES / folder.name / Path(text).relative_to(folder) if moved else Path(text)

        files = [
            EditedFile(
                ModFile(Path(file["path"]).name, place(file["path"]), Role(file["role"]), loose=file["loose"]),
                Document.parse(bundle.read(f"saved/{file['member']}"), file["encoding"]),
                Document.parse(bundle.read(f"edited/{file['member']}"), file["encoding"]),
            )
            for file in manifest["files"]
        ]
        kind, name = manifest["selection"] or ("", "")
        return Recovery(
            datetime.fromtimestamp(manifest["time"]).astimezone(),
            place(manifest["folder"]),
            place(manifest["opened"]),
            place(manifest["map"]) if manifest["map"] else None,
            next((ObjectId(known, str(name)) for known in Kind if known == kind), None),
            files,
            {name: bundle.read(f"pending/{name}") for name in manifest.get("pending", ()) if is_asset_name(name)},
        )
