"""Compile ricochet.exe and ricochet-cli.exe."""

import re
import tomllib
from pathlib import Path
from string import Template

from toolchain import ICON, PROJECT, VERSION, WINDOWS_SOURCES, run

COMPILER = "x86_64-w64-mingw32-gcc"
RESOURCE_COMPILER = "x86_64-w64-mingw32-windres"


def version_numbers(version: str) -> list[str]:
    """Windows wants exactly four numbers, and has no place for a suffix such as rc1."""
    release = re.split(r"\.?[^\d.]", version, maxsplit=1)[0]
    return [*release.split("."), "0", "0", "0"][:4]


def compile_launchers(stage: Path, scratch: Path) -> None:
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    window, console = project["gui-scripts"]["ricochet"], project["scripts"]["ricochet-cli"]
    compile_launcher(stage / "ricochet.exe", window, "Ricochet", scratch, "-mwindows", "-DWINDOWED")
    compile_launcher(stage / "ricochet-cli.exe", console, "Ricochet command line", scratch)


def compile_launcher(program: Path, entry_point: str, description: str, scratch: Path, *options: str) -> None:
    script = Template((WINDOWS_SOURCES / "launcher.rc").read_text(encoding="utf-8")).substitute(
        icon=ICON.as_posix(),
        manifest=(WINDOWS_SOURCES / "launcher.manifest").as_posix(),
        name=program.name,
        description=description,
        version=VERSION,
        numbers=",".join(version_numbers(VERSION)),
    )
    (scratch / "launcher.rc").write_text(script, encoding="utf-8")
    run(RESOURCE_COMPILER, "launcher.rc", "-o", "resources.o", folder=scratch)
    run(
        *(COMPILER, "-Os", "-s", "-Wall", "-Werror", "-municode", *options),
        f'-DENTRY_MODULE="{entry_point.removesuffix(":main")}"',
        *(WINDOWS_SOURCES / "launcher.c", scratch / "resources.o", "-o", program),
    )
