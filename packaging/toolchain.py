"""What every packaging script shares: the folders, the version, and running other programs."""

import runpy
import shutil
import subprocess
import sys
import sysconfig
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from tempfile import TemporaryFile

PACKAGING = Path(__file__).resolve().parent
PROJECT = PACKAGING.parent
PINS = PACKAGING / "pins"
WINDOWS_SOURCES = PACKAGING / "windows"
ICON = PROJECT / "resources" / "icon.ico"
BUILD = PROJECT / "build"
WINDOWS_PYTHON = BUILD / "installer" / "python"
STAGE = BUILD / "installer" / "Ricochet"
SITE_PACKAGES = Path("Lib/site-packages")
DIST = PROJECT / "dist"
VERSION: str = runpy.run_path(str(PROJECT / "editor" / "__init__.py"))["__version__"]
INSTALLER = DIST / f"Ricochet-{VERSION}-win64.exe"
PORTABLE = INSTALLER.with_suffix(".zip")

HOW_TO_GET = {
    "uv": 'pip install -e ".[packaging]"',
    "micromamba": "put it on PATH, as https://mamba.readthedocs.io describes",
    "makensis": "apt-get install nsis",
    "7zz": "apt-get install 7zip",
    "x86_64-w64-mingw32-gcc": "apt-get install gcc-mingw-w64-x86-64-win32",
    "x86_64-w64-mingw32-windres": "apt-get install gcc-mingw-w64-x86-64-win32",
    "git": "apt-get install git",
    "Xvfb": "apt-get install xvfb",
    "xdotool": "apt-get install xdotool",
    "openbox": "apt-get install openbox",
    "import": "apt-get install imagemagick",
    "unshare": "apt-get install util-linux",
    "apt-get": "run this on Debian",
}


class Failure(Exception):
    """A step or a check failed. The message says which, and what to do."""


def expect(holds: object, otherwise: str) -> None:
    if not holds:
        raise Failure(otherwise)


def find_tool(name: str) -> str | None:
    """Look beside this Python first, so that its environment need not be activated."""
    return shutil.which(name, path=sysconfig.get_path("scripts")) or shutil.which(name)


def require_tools(*names: str) -> None:
    missing = [f"{name} is missing. To get it: {HOW_TO_GET[name]}" for name in names if not find_tool(name)]
    expect(not missing, "\n".join(missing))


def run(
    program: str | Path,
    *arguments: str | Path,
    folder: Path | None = None,
    environment: Mapping[str, str] | None = None,
    status: int = 0,
) -> str:
    """Run a program that must end with `status`. Returns its output, with its errors when it was meant to fail."""
    command = [find_tool(str(program)) or str(program), *map(str, arguments)]
    # Not pipes: a server that the program leaves running, as Wine does, would hold them open.
    with TemporaryFile() as output, TemporaryFile() as errors:
        ended = subprocess.call(
            command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, stdout=output, stderr=errors
        )
        output.seek(0)
        errors.seek(0)
        printed, complained = output.read().decode(errors="replace"), errors.read().decode(errors="replace")
    expect(ended == status, f"{' '.join(command)}\nended with status {ended}, not {status}:\n{printed}{complained}")
    return printed + complained if status else printed


def wait_until(condition: Callable[[], object], what: str, seconds: float = 180) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        expect(time.monotonic() < deadline, f"Waited {seconds:.0f} s in vain for {what}.")
        time.sleep(0.5)


def empty_folder(folder: Path) -> Path:
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    return folder


def files_in(folder: Path) -> list[Path]:
    """Every file at any depth, relative to the folder."""
    return sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())


def remove(folder: Path, *patterns: str) -> None:
    for pattern in patterns:
        for path in list(folder.glob(pattern)):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)


def step(doing: str) -> None:
    print(f"{time.strftime('%H:%M:%S')}  {doing}", flush=True)


def run_script(main: Callable[[], None]) -> None:
    try:
        main()
    except Failure as failure:
        sys.exit(str(failure))
