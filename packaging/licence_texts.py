"""Gather the licence texts of all that the installer bundles, one folder for each entry that About shows."""

import shutil
import tomllib
from pathlib import Path

from toolchain import PACKAGING, PROJECT, expect, files_in


def bundled() -> dict[str, list[str]]:
    """The packages of each entry."""
    entries = tomllib.loads((PROJECT / "resources" / "bundled.toml").read_text(encoding="utf-8"))
    return {name: entry["packages"] for name, entry in entries.items()}


def stage_licences(texts_by_package: dict[str, list[Path]], folder: Path) -> None:
    entries = bundled()
    disputed = texts_by_package.keys() ^ {package for packages in entries.values() for package in packages}
    expect(not disputed, f"resources/bundled.toml and packaging/pins disagree about: {', '.join(sorted(disputed))}")
    shutil.copytree(PACKAGING / "licences", folder)
    (folder / "lucide").mkdir()
    shutil.copy(PROJECT / "resources" / "icons" / "LICENSE", folder / "lucide")
    for name, packages in entries.items():
        for package in packages:
            for texts in texts_by_package[package]:
                shutil.copytree(texts, folder / name, dirs_exist_ok=True)
        expect(files_in(folder / name), f"No licence text was found for {name}. Add one under packaging/licences.")
