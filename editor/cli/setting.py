"""The command `set`."""

import argparse
from pathlib import Path, PureWindowsPath

from editor.cli.files import open_for, print_saved, refuse_missing_files, save_changes, sole_access
from editor.cli.printing import tell
from editor.errors import Refusal
from editor.games.file_roles import Role
from editor.mod.editing import destination, hidden_by, set_value, writable_files
from editor.mod.lookup import find_key
from editor.mod.model import GameObject, Mod
from editor.mod.records import ObjectId
from editor.schema.keys import Key
from editor.schema.kinds import Kind
from editor.storage.game_folder import MAP_SUFFIXES, GameFolder, absolute


def run_set(call: argparse.Namespace) -> None:
    from editor.checks.single_key import remarks

    with sole_access(call.path):
        mod = open_for(call, call.path, _named_map(call))
        mod = _with_layer_on(mod, call.layer)
        blank = mod.blank(ObjectId(Kind.ART if call.art else Kind.OTHER, call.section))
        obj, key = find_key(mod, call.section, call.key, art=call.art) or (blank, blank.key(call.key))
        file = call.layer and _layer_file(obj, key, call.layer)
        edited = set_value(mod, obj.id, key, call.value, file)
        create = [file] if file else []
        refuse_missing_files(edited, mod, create, has_layer_option=True)
        print_saved(mod, save_changes(edited, mod, create))
    if call.value.strip() and (reason := hidden_by(obj, key, file)):
        tell(f"The game will not see this edit: {reason}")
    elif after := find_key(edited, call.section, call.key, art=call.art):
        tell(*remarks(*after))


def _named_map(call: argparse.Namespace) -> Path | None:
    """A map is a layer only when it is asked for. Its path starts at the current folder, or else at the mod's."""
    if not (call.layer and call.layer.lower().endswith(MAP_SUFFIXES)):
        return None
    folder = GameFolder.of(Path(call.path))
    found = folder.find_from(Path.cwd(), call.layer) or folder.find_included(call.layer)
    return absolute(call.layer if Path(call.layer).is_absolute() else found or call.layer)


def _with_layer_on(mod: Mod, name: str | None) -> Mod:
    """A game mode or a game option is a layer only when it is asked for."""
    file = next((file for file in mod.optional_layers if name and _is_named(file.path, name)), None)
    return mod.with_options(mod.switching(file.name, on=True)) if file else mod


def _is_named(path: Path, name: str) -> bool:
    tail = PureWindowsPath(name.lower()).as_posix()
    return absolute(name).resolve() == path.resolve() or path.as_posix().lower().endswith("/" + tail)


def _layer_file(obj: GameObject, key: Key, name: str) -> str:
    files = [file for file in writable_files(obj.mod) if destination(obj, key, file)[1].file.name == file]
    # A base file often has the name of the file that is based on it.
    for file in sorted(files, key=lambda file: obj.mod.files[file].role is Role.BASE):
        if _is_named(obj.mod.files[file].path, name):
            return file
    raise Refusal(f"{name} is not a layer that {key.name} is read from. Choose from {', '.join(files)}.")
