"""What the window remembers between runs, in `settings.ini` of the user's data folder."""

import json
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSettings

from editor.folders import user_data
from editor.mod.engines import Engine
from editor.mod.model import Options

FORMAT_VERSION = 1
RECENT_LIMIT = 10


def recall(name: str, default: Any = None) -> Any:
    """A stored value, if it has the type of `default`. One that was spoilt by hand counts as absent."""
    try:
        value = json.loads(str(_store().value(name, "")))
    except ValueError:
        return default
    return value if default is None or isinstance(value, type(default)) else default


def remember(name: str, value: object) -> None:
    """Store anything that JSON can hold."""
    store = _store()
    store.setValue("version", FORMAT_VERSION)
    store.setValue(name, json.dumps(value))


def recall_for(folder: Path, name: str, default: Any = None) -> Any:
    """A value that belongs to one mod."""
    return recall("mods", {}).get(str(folder), {}).get(name, default)


def remember_for(folder: Path, name: str, value: object) -> None:
    mods = recall("mods", {})
    mods.setdefault(str(folder), {})[name] = value
    remember("mods", mods)


def recent_paths() -> list[Path]:
    return [Path(text) for text in recall("recent", [])]


def add_recent(path: Path) -> None:
    remember("recent", [*map(str, dict.fromkeys([path, *recent_paths()]))][:RECENT_LIMIT])


def recall_options(folder: Path) -> Options:
    stored = recall_for(folder, "options", {})
    map_path = Path(stored["map"]) if stored.get("map") else None
    return Options(
        next((engine for engine in Engine if engine == stored.get("engine")), None),
        stored.get("firestorm", True),
        stored.get("multiplayer", True),
        map_path if map_path and map_path.is_file() else None,
        stored.get("encodings", {}),
    )


def remember_options(folder: Path, options: Options) -> None:
    plain = options._asdict() | {"map": options.map and str(options.map), "encodings": dict(options.encodings)}
    remember_for(folder, "options", plain)


def _store() -> QSettings:
    return QSettings(str(user_data() / "settings.ini"), QSettings.Format.IniFormat)
