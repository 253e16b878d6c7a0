"""Where Tiberian Sun is installed on this Windows machine."""

import os
import re
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

Registry = Callable[[str, str], str | None]
"""Gives the text of a named value under a key of SOFTWARE."""

UNINSTALL = r"Microsoft\Windows\CurrentVersion\Uninstall"
REGISTRY_VALUES = (
    ("Steam", UNINSTALL + r"\Steam App 2229880", "InstallLocation"),
    ("EA", r"EA Games\Command and Conquer Tiberian Sun", "Install Dir"),
    ("Westwood", r"Westwood\Tiberian Sun", "InstallPath"),
)
PROGRAM_FOLDERS = (
    ("EA", "EA Games/Command and Conquer Tiberian Sun"),
    ("EA", "Origin Games/Command and Conquer Tiberian Sun"),
    ("The First Decade", "EA Games/Command & Conquer The First Decade/Command & Conquer(tm) Tiberian Sun(tm)/SUN"),
    ("Freeware", "EA Games/Command & Conquer Tiberian Sun"),
)
DRIVE_FOLDERS = (("Westwood", "Westwood/SUN"), ("CnCNet", "Games/CnCNet/TiberianSun_Online"))
STEAM_FOLDER = "steamapps/common/Command & Conquer Tiberian Sun"


@dataclass(frozen=True)
class Install:
    edition: str
    folder: Path


def read_registry(key: str, value: str) -> str | None:
    """Look in the machine's 32-bit and 64-bit halves, then in the user's own."""
    if sys.platform == "win32":
        import winreg

        for hive, half in (
            (winreg.HKEY_LOCAL_MACHINE, winreg.KEY_WOW64_32KEY),
            (winreg.HKEY_LOCAL_MACHINE, winreg.KEY_WOW64_64KEY),
            (winreg.HKEY_CURRENT_USER, 0),
        ):
            with suppress(OSError), winreg.OpenKey(hive, rf"SOFTWARE\{key}", 0, winreg.KEY_READ | half) as opened:
                return str(winreg.QueryValueEx(opened, value)[0])
    return None


def installed_games(registry: Registry = read_registry, environment: Mapping[str, str] = os.environ) -> list[Install]:
    """Each folder once, and only if the game is still in it: uninstallers leave their registry keys behind."""
    found: dict[Path, Install] = {}
    for edition, folder in _candidates(registry, environment):
        with suppress(OSError, ValueError):
            if folder.is_absolute() and _holds_game(folder):
                found.setdefault(folder.resolve(), Install(edition, folder))
    return list(found.values())


def _candidates(registry: Registry, environment: Mapping[str, str]) -> Iterator[tuple[str, Path]]:
    for edition, key, value in REGISTRY_VALUES:
        if text := registry(key, value):
            path = Path(text.strip('" '))
            yield edition, path.parent if path.suffix.lower() == ".exe" else path
    if steam := registry(r"Valve\Steam", "InstallPath"):
        yield from (("Steam", library / STEAM_FOLDER) for library in _steam_libraries(Path(steam)))
    for variable in ("PROGRAMFILES(X86)", "PROGRAMFILES"):
        if programs := environment.get(variable):
            yield from ((edition, Path(programs, folder)) for edition, folder in PROGRAM_FOLDERS)
    if drive := environment.get("SYSTEMDRIVE"):
        yield from ((edition, Path(f"{drive}/{folder}")) for edition, folder in DRIVE_FOLDERS)


def _steam_libraries(steam: Path) -> list[Path]:
    try:
        listing = (steam / "steamapps/libraryfolders.vdf").read_text("utf-8", "replace")
    except OSError:
        listing = ""
    return [steam, *(Path(text.replace("\\\\", "\\")) for text in re.findall(r'"path"\s+"([^"]+)"', listing))]


def _holds_game(folder: Path) -> bool:
    return any(path.name.upper() in ("TIBSUN.MIX", "GAME.EXE") for path in folder.iterdir())
