"""Check the installer and the portable zip without running them."""

import ast
import filecmp
import sys
import zipfile
from collections import Counter
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path

from binaries import unresolved_imports
from python_runtime import UNUSED_LIBRARY
from toolchain import INSTALLER, PORTABLE, PROJECT, SITE_PACKAGES, STAGE, expect, files_in, run

SHIPPED_FOLDERS = ("editor", "resources", "docs")


def check_packages(scratch: Path) -> None:
    installed, unzipped = scratch / "installed", scratch / "unzipped"
    run("7zz", "x", f"-o{installed}", "-x!$PLUGINSDIR", "-x!uninstall-ricochet.exe", INSTALLER)
    with zipfile.ZipFile(PORTABLE) as archive:
        archive.extractall(unzipped)
    faults = [
        *differences(STAGE, installed),
        *differences(STAGE, unzipped / STAGE.name),
        *unresolved_imports(STAGE),
        *missing_sources(PROJECT, STAGE / SITE_PACKAGES),
        *missing_modules(STAGE),
        *names_that_collide(files_in(STAGE)),
        *mentions_of(scratch, STAGE),
    ]
    expect(not faults, "\n".join(faults))


def differences(stage: Path, unpacked: Path) -> Iterator[str]:
    names = sorted({*files_in(stage), *files_in(unpacked)})
    _, unequal, one_sided = filecmp.cmpfiles(stage, unpacked, names, shallow=False)
    for name in unequal + one_sided:
        yield f"{name} is not the same in {unpacked} as in the staged folder"


def missing_sources(project: Path, site: Path) -> Iterator[str]:
    for folder in SHIPPED_FOLDERS:
        for file in files_in(project / folder):
            if "__pycache__" not in file.parts and not (site / folder / file).is_file():
                yield f"{folder / file} is not installed"


def missing_modules(stage: Path) -> Iterator[str]:
    """Find imports of what was trimmed away or never pinned, also those that run only when a dialog opens."""
    site = stage / SITE_PACKAGES
    for source in sorted(site.glob("editor/**/*.py")):
        for module in sorted(modules_imported(source)):
            if not is_bundled(module, stage):
                yield f"{source.relative_to(site)} imports {module}, which is not in the installer"


def modules_imported(source: Path) -> set[str]:
    modules = set()
    for node in ast.walk(ast.parse(source.read_bytes())):
        if isinstance(node, ast.Import):
            modules |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and node.module == "PySide6":
            modules |= {f"PySide6.{alias.name}" for alias in node.names if alias.name.startswith("Qt")}
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            modules.add(node.module)
    return modules


def is_bundled(module: str, stage: Path) -> bool:
    package = module.partition(".")[0]
    if package in sys.stdlib_module_names:
        return not any(fnmatch(name, trimmed) for name in (package, f"{package}.py") for trimmed in UNUSED_LIBRARY)
    path = stage / SITE_PACKAGES / module.replace(".", "/")
    return path.is_dir() or any(path.parent.glob(f"{path.name}.*py")) or any(path.parent.glob(f"{path.name}.*pyd"))


def names_that_collide(files: list[Path]) -> Iterator[str]:
    for name, count in Counter(file.as_posix().lower() for file in files).items():
        if count > 1:
            yield f"{count} files are all {name} to Windows, which ignores case"


def mentions_of(folder: Path, stage: Path) -> Iterator[str]:
    """Nothing shipped should tell where it was built."""
    for file in files_in(stage):
        if f"{folder.as_posix()}/".encode() in (stage / file).read_bytes():
            yield f"{file} mentions {folder}"
