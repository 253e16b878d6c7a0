"""Build the Windows installer and the portable zip into dist/. No Windows program runs during the build."""

import argparse
import compileall
import sys
import zipfile
from pathlib import Path, PureWindowsPath
from py_compile import PycInvalidationMode

from launchers import COMPILER, RESOURCE_COMPILER, compile_launchers, version_numbers
from licence_texts import stage_licences
from python_runtime import fetch_python, stage_python, stage_runtime_libraries
from static_checks import check_packages
from toolchain import (
    DIST,
    ICON,
    INSTALLER,
    PORTABLE,
    SITE_PACKAGES,
    STAGE,
    VERSION,
    WINDOWS_SOURCES,
    empty_folder,
    expect,
    files_in,
    require_tools,
    run,
    run_script,
    step,
)
from wheels import build_wheel, fetch_dependencies, stage_wheels

MAX_INSTALLER_BYTES = 45_000_000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fast", action="store_true", help="compress quickly, and allow any size")
    fast = parser.parse_args().fast
    expect(sys.version_info[:2] == (3, 11), "Build with Python 3.11: it compiles the bytecode that is shipped.")
    require_tools("uv", "micromamba", "makensis", "7zz", COMPILER, RESOURCE_COMPILER)
    scratch = empty_folder(STAGE.parent)
    stage_everything(scratch)
    DIST.mkdir(exist_ok=True)
    step("Packing the installer")
    pack_installer(scratch, "zlib" if fast else "/SOLID lzma")
    step("Packing the portable zip")
    pack_zip(1 if fast else 9)
    step("Checking both")
    check_packages(scratch)
    for package in (INSTALLER, PORTABLE):
        step(f"{package.name}: {package.stat().st_size / 1e6:.1f} MB")
    expect(fast or INSTALLER.stat().st_size <= MAX_INSTALLER_BYTES, "The installer is larger than 45 MB.")


def stage_everything(scratch: Path) -> None:
    step("Fetching Python and the dependencies")
    licences = fetch_python() | fetch_dependencies(scratch / "dependencies")
    step("Staging")
    stage_python(STAGE)
    stage_wheels(build_wheel(scratch / "wheel"), scratch / "dependencies", STAGE / SITE_PACKAGES)
    compile_launchers(STAGE, scratch)
    stage_runtime_libraries(STAGE)
    stage_licences(licences, STAGE / "licences")
    # Bytecode that ignores file times is never written again, so uninstalling leaves none behind.
    compiled = compileall.compile_dir(
        STAGE / "Lib", quiet=1, workers=0, stripdir=STAGE, invalidation_mode=PycInvalidationMode.UNCHECKED_HASH
    )
    expect(compiled, "Some Python files do not compile.")


def removal_script(stage: Path) -> str:
    """Name every path, deepest first, so that a user's own files in the program's folder survive."""
    lines = []
    for path in sorted(stage.rglob("*"), reverse=True):
        name = str(PureWindowsPath(path.relative_to(stage))).replace("$", "$$")
        lines.append(f'{"RMDir" if path.is_dir() else "Delete"} "$INSTDIR\\{name}"\n')
    return "".join(lines)


def pack_installer(scratch: Path, compressor: str) -> None:
    removals = scratch / "removals.nsh"
    removals.write_text(removal_script(STAGE), encoding="utf-8-sig")
    definitions = {
        "VERSION": VERSION,
        "VERSION_NUMBERS": ".".join(version_numbers(VERSION)),
        "STAGE": STAGE,
        "SIZE_KB": sum((STAGE / file).stat().st_size for file in files_in(STAGE)) // 1024,
        "REMOVALS": removals,
        "ICON": ICON,
        "OUTPUT": INSTALLER,
        "COMPRESSOR": compressor,
    }
    options = [f"-D{name}={value}" for name, value in definitions.items()]
    run("makensis", "-V2", "-WX", *options, WINDOWS_SOURCES / "installer.nsi")


def pack_zip(level: int) -> None:
    with zipfile.ZipFile(PORTABLE, "w", zipfile.ZIP_DEFLATED, compresslevel=level, strict_timestamps=False) as archive:
        for file in files_in(STAGE):
            archive.write(STAGE / file, STAGE.name / file)


if __name__ == "__main__":
    run_script(main)
