"""Fetch conda-forge's Windows CPython, and stage the parts of it that Ricochet uses."""

import json
import shutil
from pathlib import Path

from binaries import binaries_in, libraries_in, libraries_needed
from toolchain import PINS, SITE_PACKAGES, WINDOWS_PYTHON, expect, remove, run

UNUSED_LIBRARY = (
    *("site-packages", "test", "unittest", "idlelib", "tkinter", "turtle*", "ensurepip", "venv", "lib2to3"),
    *("distutils", "pydoc_data", "msilib", "sqlite3", "ssl.py", "**/__pycache__"),
)
# Without _hashlib, hashlib uses the digests built into Python, and OpenSSL need not be shipped.
UNUSED_EXTENSIONS = ("_test*", "_ctypes_test*", "xx*", "_tkinter*", "_msi*", "_sqlite3*", "_ssl*", "_hashlib*", "*.ico")


def pinned_python() -> dict[str, str]:
    """The SHA-256 of each package, by name=version=build."""
    lines = (PINS / "python.txt").read_text(encoding="utf-8").splitlines()
    return dict(line.split() for line in lines if not line.startswith("#"))


def fetch_python() -> dict[str, list[Path]]:
    """Returns the licence texts of each package that is shipped."""
    pins = pinned_python()
    run(
        *("micromamba", "create", "--yes", "--prefix", WINDOWS_PYTHON, "--platform", "win-64"),
        *("--override-channels", "--channel", "conda-forge", "--no-deps", "--always-copy", *pins),
    )
    licences = {}
    for package, sha256 in pins.items():
        # micromamba has checked the download against this record.
        record = json.loads((WINDOWS_PYTHON / "conda-meta" / f"{package.replace('=', '-')}.json").read_bytes())
        expect(record["sha256"] == sha256, f"{package} does not have its pinned hash.")
        licences[record["name"]] = [Path(record["extracted_package_dir"], "info", "licenses")]
    del licences["ucrt"]
    return licences


def stage_python(stage: Path) -> None:
    shutil.copytree(WINDOWS_PYTHON / "Lib", stage / "Lib")
    shutil.copytree(WINDOWS_PYTHON / "DLLs", stage / "DLLs")
    remove(stage / "Lib", *UNUSED_LIBRARY)
    remove(stage / "DLLs", *UNUSED_EXTENSIONS)
    shutil.copy(WINDOWS_PYTHON / "python311.dll", stage)
    # With this file, Python ignores the registry, PYTHONPATH and any other Python on the machine.
    (stage / "python311._pth").write_text(f"Lib\nDLLs\n{SITE_PACKAGES.as_posix()}\n", encoding="utf-8")


def stage_runtime_libraries(stage: Path) -> None:
    """Put beside the program one copy of each runtime library that anything staged needs."""
    available = libraries_in(WINDOWS_PYTHON, WINDOWS_PYTHON / "Library" / "bin")
    for library in libraries_needed(binaries_in(stage), available):
        shutil.copy(library, stage)
