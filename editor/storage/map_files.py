"""Finds and reads the maps in a mod's folders."""

import os
from pathlib import Path

from editor.errors import Refusal
from editor.games.ai import ai_settings
from editor.games.file_roles import Role
from editor.ini.limits import require_size
from editor.ini.validation import NeedsConversion, require_text
from editor.mod.model import Mod
from editor.storage.game_folder import INI_FOLDER
from editor.storage.other_files import other_files


def other_maps(mod: Mod) -> list[list[Path]]:
    """Each loose map that is not open, with the INI file of its name if it has one.

    A folder with rules of its own holds another mod or a copy of this one, so its maps are left out.
    """
    endings = ai_settings(mod.profile).map_endings
    loaded = [file.path for file in mod.files.values() if file.role is Role.OTHER]
    paths = {str(path).lower(): path for path in (*loaded, *other_files(mod, (*endings, ".ini")))}
    rules = {*mod.profile.files[Role.RULES], mod.layers[0].main.path.name.lower()}
    holders = {path.parent for path in paths.values() if path.name.lower() in rules}
    foreign = {folder.parent if folder.name.lower() == INI_FOLDER else folder for folder in holders} - {mod.folder}
    seen = {os.path.realpath(file.path) for file in mod.files.values() if file.role is not Role.OTHER}
    found = []
    for lowered, path in sorted(paths.items()):
        if lowered.endswith(endings) and foreign.isdisjoint(path.parents) and os.path.realpath(path) not in seen:
            companion = paths.pop(lowered.rpartition(".")[0] + ".ini", None)
            found.append([path, companion] if companion else [path])
            seen.add(os.path.realpath(path))
    return found


def read_map(mod: Mod, path: Path) -> bytes:
    """A file's bytes, with its unsaved edits if the mod has loaded it. Raises Refusal."""
    if name := next((name for name, file in mod.files.items() if file.role is Role.OTHER and file.path == path), None):
        return mod.documents[name].data
    try:
        require_size(path.stat().st_size, f"{path.name} holds")
        data = path.read_bytes()
        require_text(path, data)
    except NeedsConversion as refusal:
        raise Refusal(f"It {refusal.cause}, which the game cannot read.") from None
    except OSError as error:
        raise Refusal(f"It cannot be read: {error.strerror}.") from None
    return data
