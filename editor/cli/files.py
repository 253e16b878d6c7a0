"""Opening and saving the mod that a command names."""

import argparse
from collections.abc import Collection
from contextlib import AbstractContextManager
from pathlib import Path

from editor.cli.printing import print_lines, tell
from editor.errors import Refusal
from editor.mod.model import Mod
from editor.mod.origin import Options
from editor.storage.game_folder import GameFolder
from editor.storage.opening import open_mod
from editor.storage.rules_candidates import rules_candidates


def open_for(call: argparse.Namespace, path: str, map_path: Path | None = None) -> Mod:
    mod = open_mod(path, call.engine, Options(map=map_path))
    if Path(path).is_dir() and not call.engine and len(names := rules_candidates(GameFolder.of(Path(path)))) > 1:
        tell(f"Reading {mod.layers[0].main.name}, one of {', '.join(names)}. Give the path of another to read that.")
    tell(*mod.origin.faults)
    if call.encoding:
        return mod.with_options(mod.options._replace(encodings=dict.fromkeys(mod.files, call.encoding)))
    return mod


def sole_access(path: str) -> AbstractContextManager[object]:
    """Keeps other Ricochets from saving the mod between this one's reading and its saving."""
    from editor.storage.save_lock import save_lock

    return save_lock(GameFolder.of(Path(path)).path)


def refuse_missing_files(
    edited: Mod, mod: Mod, create: Collection[str] = (), *, has_layer_option: bool = False
) -> None:
    from editor.storage.saving import unsaved_files

    for name in unsaved_files(edited, mod):
        if mod.files[name].is_missing and name not in create:
            anyway = f", or pass --layer {name} to create it all the same" if has_layer_option else ""
            raise Refusal(
                f"This change goes to {name}, which the mod lacks. A new one would hide the whole of the game's own, "
                f"so nothing was saved. Put a copy of the game's {name} in {mod.files[name].path.parent}{anyway}."
            )


def save_changes(edited: Mod, mod: Mod, create: Collection[str] = ()) -> list[str]:
    """Returns the names of the files that were written."""
    from editor.storage.generated_files import generated_warning
    from editor.storage.saving import save

    names = save(edited, mod, create=create)
    for name in names:
        if mod.files[name].is_missing:
            tell(f"{name} is a new file. The game reads it in place of the whole {name} in its archives.")
        if warning := generated_warning(mod, name):
            tell(warning)
    return names


def print_saved(mod: Mod, names: list[str]) -> None:
    for name in names:
        path, archive = mod.files[name].path, mod.files[name].archive
        print_lines([f"Saved {path}" + (f", a loose copy of the one in {archive}" if archive else "")])
