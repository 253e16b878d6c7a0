"""Where the games are installed on this Windows machine."""

import os
import re
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from editor.games.profile import Profile

Registry = Callable[[str, str], str | None]
"""Gives the text of a named value under a key of SOFTWARE."""

UNINSTALL = r"Microsoft\Windows\CurrentVersion\Uninstall"
REGISTRY_VALUES = (
    ("Steam", UNINSTALL + r"\Steam App 2229880", "InstallLocation"),
    ("EA", r"EA Games\Command and Conquer Tiberian Sun", "Install Dir"),
    ("Westwood", r"Westwood\Tiberian Sun", "InstallPath"),
    ("CnCNet", "TiberianSun", "InstallPath"),
    ("Steam", UNINSTALL + r"\Steam App 2229850", "InstallLocation"),
    ("Westwood", r"Westwood\Yuri's Revenge", "InstallPath"),
    ("Westwood", r"Westwood\Red Alert 2", "InstallPath"),
)
PROGRAM_FOLDERS = (
    ("EA", "EA Games/Command and Conquer Tiberian Sun"),
    ("EA", "Origin Games/Command and Conquer Tiberian Sun"),
    ("The First Decade", "EA Games/Command & Conquer The First Decade/Command & Conquer(tm) Tiberian Sun(tm)/SUN"),
    ("Freeware", "EA Games/Command & Conquer Tiberian Sun"),
)
DRIVE_FOLDERS = (("Westwood", "Westwood/SUN"), ("CnCNet", "Games/CnCNet/TiberianSun_Online"))
STEAM_FOLDERS = ("steamapps/common/Command & Conquer Tiberian Sun", "steamapps/common/Command & Conquer Red Alert II")
TIBERIAN_SUN, RED_ALERT_2 = "Tiberian Sun", "Red Alert 2"
# The first of these files that a folder has tells its game. Both games have a GAME.EXE.
GAME_FILES = {"ra2.mix": RED_ALERT_2, "ra2md.mix": RED_ALERT_2, "tibsun.mix": TIBERIAN_SUN, "game.exe": TIBERIAN_SUN}
CLIENT_PROGRAMS = ("TiberianSun.exe", "Resources/clientdx.exe", "Resources/clientxna.exe", "Resources/clientogl.exe")


@dataclass(frozen=True)
class Install:
    edition: str
    folder: Path
    game: str = TIBERIAN_SUN  # Yuri's Revenge is installed in the folder of Red Alert 2.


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
            if folder.is_absolute() and (game := _game_in(folder)):
                found.setdefault(folder.resolve(), Install(edition, folder, game))
    return list(found.values())


def game_of(profile: Profile) -> str:
    """The `Install.game` that runs a mod of this profile."""
    return next(GAME_FILES[file] for name in profile.archives.order if (file := f"{name}.mix".lower()) in GAME_FILES)


def client_for(program: Path) -> Path | None:
    """The CnCNet client that must be started in place of a program. Its GAME.EXE refuses to start by itself."""
    if program.name.lower() != "game.exe" or _game_in(program.parent) != TIBERIAN_SUN:
        return None
    return next((path for name in CLIENT_PROGRAMS if (path := program.parent / name).is_file()), None)


def _candidates(registry: Registry, environment: Mapping[str, str]) -> Iterator[tuple[str, Path]]:
    for edition, key, value in REGISTRY_VALUES:
        if text := registry(key, value):
            path = Path(text.strip('" '))
            yield edition, path.parent if path.suffix.lower() == ".exe" else path
    if steam := registry(r"Valve\Steam", "InstallPath"):
        yield from (
            ("Steam", library / folder) for library in _steam_libraries(Path(steam)) for folder in STEAM_FOLDERS
        )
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


def _game_in(folder: Path) -> str | None:
    names = {path.name.lower() for path in folder.iterdir()}
    return next((game for name, game in GAME_FILES.items() if name in names), None)
