"""What the window remembers between runs, in `settings.ini` of the user's data folder."""

import json
import os
from pathlib import Path
from typing import Any, get_args, get_origin

from PySide6.QtCore import QSettings

from editor.folders import user_data
from editor.games.detection import ENGINES
from editor.ini.encoding import ENCODINGS
from editor.mod.origin import Options

FORMAT_VERSION = 1
RECENT_LIMIT = 10
# The shape of each stored value, by its name. A value of another shape was spoilt, and counts as absent.
_SHAPES: dict[str, Any] = {
    **dict.fromkeys(("colours", "compared_with", "export_folder", "program", "table_rows", "map", "rules"), str),
    **dict.fromkeys(("imported_from", "list_grouping"), str),
    **dict.fromkeys(("layers", "layout", "recent", "selection", "table_target", "duel_opponent"), list[str]),
    **dict.fromkeys(("firestorm", "multiplayer", "knows_packing"), bool),
    **dict.fromkeys(("mods", "options"), dict),
    "encodings": dict[str, str],
    "game_speed": int,
    "tabs": list[list[str]],
    "table_columns": dict[str, list[str]],
}


def recall(name: str, default: Any = None) -> Any:
    try:
        return _checked({name: json.loads(str(_store().value(name, "")))}, name, default)
    except (ValueError, RecursionError):
        return default


def remember(name: str, value: object) -> None:
    """Store anything that JSON can hold."""
    store = _store()
    store.setValue("version", FORMAT_VERSION)
    store.setValue(name, json.dumps(value))


def recall_for(folder: Path, name: str, default: Any = None) -> Any:
    """A value that belongs to one mod."""
    return _checked(_stored_for(folder), name, default)


def remember_for(folder: Path, name: str, value: object) -> None:
    remember("mods", recall("mods", {}) | {str(folder): _stored_for(folder) | {name: value}})


def recent_paths() -> list[Path]:
    return [Path(text) for text in recall("recent", [])]


def add_recent(path: Path) -> None:
    remember("recent", [*map(str, dict.fromkeys([path, *recent_paths()]))][:RECENT_LIMIT])


def recall_options(folder: Path) -> Options:
    stored = recall_for(folder, "options", {})
    map_path, encodings = _checked(stored, "map", ""), _checked(stored, "encodings", {})
    return Options(
        next((engine for engine in ENGINES if engine == stored.get("engine")), None),
        _checked(stored, "firestorm", True),
        _checked(stored, "multiplayer", True),
        Path(map_path) if os.path.isfile(map_path) else None,  # noqa: PTH113  (It says no where Path.is_file would raise.)
        {file: encoding for file, encoding in encodings.items() if encoding in ENCODINGS},
        tuple(_checked(stored, "layers", ())),
        _checked(stored, "rules", None),
    )


def remember_options(folder: Path, options: Options) -> None:
    plain = options._asdict() | {"map": options.map and str(options.map), "encodings": dict(options.encodings)}
    remember_for(folder, "options", plain)


def _stored_for(folder: Path) -> dict[str, Any]:
    stored = recall("mods", {}).get(str(folder))
    return stored if isinstance(stored, dict) else {}


def _checked(stored: dict[str, Any], name: str, default: Any) -> Any:
    return stored[name] if _fits(stored.get(name), _SHAPES[name]) else default


def _fits(value: Any, shape: Any) -> bool:
    if type(value) is not (get_origin(shape) or shape):
        return False
    if inner := get_args(shape):
        return all(_fits(item, inner[-1]) for item in (value.values() if isinstance(value, dict) else value))
    return not (isinstance(value, str) and "\0" in value)  # No path can hold a NUL.


def _store() -> QSettings:
    return QSettings(str(user_data() / "settings.ini"), QSettings.Format.IniFormat)
