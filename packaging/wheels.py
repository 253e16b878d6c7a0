"""Build Ricochet's wheel, and stage it with the Windows wheels that it depends on."""

import re
import shutil
import sys
import zipfile
from pathlib import Path

from binaries import binaries_in, libraries_in, libraries_needed
from toolchain import PINS, PROJECT, empty_folder, remove, run

QT_KEPT = (
    *("__init__.py", "_config.py", "support/**/*.py"),
    *(f"Qt{module}.pyd" for module in ("Core", "Gui", "Widgets", "Svg", "OpenGL", "OpenGLWidgets")),
    *("plugins/platforms/qwindows.dll", "plugins/styles/qmodernwindowsstyle.dll"),
    *("plugins/imageformats/qsvg.dll", "plugins/iconengines/qsvgicon.dll"),
)
UNUSED = (
    *("*.dist-info", "bin", ".lock", "**/*.pyi", "**/*.pxd", "**/*.lib", "**/py.typed"),
    *("numpy/**/tests", "numpy/**/*_tests.*", "numpy/testing", "numpy/f2py", "numpy/distutils", "numpy/_pyinstaller"),
    *("numpy/_core/include", "numpy/_core/lib", "numpy/random/_examples", "pyqtgraph/examples"),
    *("Crypto/SelfTest", "Crypto/PublicKey", "Crypto/Signature"),
    # Older copies of the C++ runtime. A process loads only one, so the newest stands beside the program.
    *("shiboken6/msvcp*", "shiboken6/vc*", "shiboken6/concrt*"),
)
# The installer names no package index, and these two docstrings link to one.
WITH_INDEX_LINKS = ("numpy/typing/__init__.py", "numpy/lib/_utils_impl.py")


def build_wheel(folder: Path) -> Path:
    run(
        *("uv", "build", "--wheel", "--python", sys.executable, "--out-dir", empty_folder(folder)),
        *("--build-constraints", PINS / "wheel-builder.txt", "--require-hashes", PROJECT),
    )
    return next(folder.glob("*.whl"))


def fetch_dependencies(folder: Path) -> dict[str, list[Path]]:
    """Returns the licence texts of each package. Qt's wheels carry none that applies."""
    run(
        *("uv", "pip", "install", "--python", sys.executable, "--target", folder, "--link-mode", "copy"),
        *("--python-platform", "x86_64-pc-windows-msvc", "--only-binary", ":all:"),
        *("--require-hashes", "--requirements", PINS / "requirements.txt"),
    )
    return {
        record.name.split("-")[0].lower().replace("_", "-"): list(record.glob("licenses"))
        for record in folder.glob("*.dist-info")
    }


def stage_wheels(wheel: Path, dependencies: Path, site: Path) -> None:
    shutil.copytree(dependencies, site, ignore=shutil.ignore_patterns("PySide6"))
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)
    remove(site, *UNUSED)
    stage_qt(dependencies / "PySide6", site / "PySide6")
    for name in WITH_INDEX_LINKS:
        (site / name).write_bytes(re.sub(rb"https://[\w.]+/project/", b"", (site / name).read_bytes()))


def stage_qt(whole: Path, staged: Path) -> None:
    kept = {path for pattern in QT_KEPT for path in whole.glob(pattern)}
    own = {name: path for name, path in libraries_in(whole).items() if name.startswith(("qt6", "pyside6"))}
    for path in kept | libraries_needed(kept.intersection(binaries_in(whole)), own):
        target = staged / path.relative_to(whole)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, target)
