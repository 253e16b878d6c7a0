"""Read what Windows programs and libraries import, and find what a folder of them lacks."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pefile
from toolchain import SITE_PACKAGES, files_in

X64 = 0x8664
PART_OF_WINDOWS = re.compile(
    r"(api-ms-win-.*|advapi32|authz|bcrypt|comctl32|comdlg32|crypt32|d3d9|d3d11|d3d12|dwmapi|dwrite|dxgi|gdi32|imm32"
    r"|iphlpapi|kernel32|mpr|msvcrt|netapi32|ole32|oleaut32|rpcrt4|setupapi|shell32|shlwapi|uiautomationcore|user32"
    r"|userenv|uxtheme|version|winmm|ws2_32|wtsapi32)\.dll"
)
# Besides a library's own folder, Windows looks beside the program and in the folders that these packages add.
SEARCHED = (Path(), *(SITE_PACKAGES / name for name in ("PySide6", "shiboken6", "numpy.libs")))


@dataclass(frozen=True)
class Binary:
    is_x64: bool
    imports: dict[str, set[bytes]]
    """The named symbols wanted from each library, by its name in lower case."""
    exports: set[bytes]


@cache
def read_binary(path: Path) -> Binary:
    tables = [pefile.DIRECTORY_ENTRY[f"IMAGE_DIRECTORY_ENTRY_{name}"] for name in ("IMPORT", "DELAY_IMPORT", "EXPORT")]
    file = pefile.PE(data=path.read_bytes(), fast_load=True, max_symbol_exports=1 << 16)
    file.parse_data_directories(tables)
    imports: dict[str, set[bytes]] = {}
    for entry in (*getattr(file, "DIRECTORY_ENTRY_IMPORT", ()), *getattr(file, "DIRECTORY_ENTRY_DELAY_IMPORT", ())):
        imports.setdefault(entry.dll.decode().lower(), set()).update(item.name for item in entry.imports if item.name)
    exported = file.DIRECTORY_ENTRY_EXPORT.symbols if hasattr(file, "DIRECTORY_ENTRY_EXPORT") else ()
    return Binary(file.FILE_HEADER.Machine == X64, imports, {symbol.name for symbol in exported})


def binaries_in(folder: Path) -> list[Path]:
    return [folder / file for file in files_in(folder) if file.suffix.lower() in (".exe", ".dll", ".pyd")]


def libraries_in(*folders: Path) -> dict[str, Path]:
    """By name in lower case. The first folder wins."""
    return {path.name.lower(): path for folder in reversed(folders) for path in folder.glob("*.dll")}


def libraries_needed(users: Iterable[Path], available: dict[str, Path]) -> set[Path]:
    """Those of the available libraries that the users load, directly or not."""
    needed: set[Path] = set()
    waiting = list(users)
    while waiting:
        names = read_binary(waiting.pop()).imports
        found = {available[name] for name in names if name in available and not PART_OF_WINDOWS.fullmatch(name)}
        waiting += found - needed
        needed |= found
    return needed


def unresolved_imports(folder: Path) -> Iterator[str]:
    """Wine has its own C++ runtime, which would hide a missing one, so this is worth checking without it."""
    for path in binaries_in(folder):
        binary, name = read_binary(path), path.relative_to(folder)
        if not binary.is_x64:
            yield f"{name} is not built for x64"
        available = libraries_in(path.parent, *(folder / searched for searched in SEARCHED))
        for library, symbols in binary.imports.items():
            if PART_OF_WINDOWS.fullmatch(library):
                continue
            if library not in available:
                yield f"{name} needs {library}, which is neither bundled nor part of Windows"
            elif lacking := symbols - read_binary(available[library]).exports:
                yield f"{name} needs {min(lacking).decode()}, which the bundled {library} lacks"
