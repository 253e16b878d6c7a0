"""Telling which engine a mod is for, and so which profile reads it."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from editor.games.file_roles import INHERITS
from editor.games.profile import Profile, load_profile
from editor.ini.document import Document

ENGINES = ("retail", "cncnet", "vinifera", "opents", "ra2", "yr", "ares", "phobos")  # What a user can choose.
SEARCH_PATH_SETTINGS = {"opents.ini": "Paths", "vinifera.ini": "General"}  # Each file's section with SearchPaths.
FILE_NAME_SETTINGS = "opents.ini"  # Its [Files] section can rename the game's INI files.
_YURI_FILES = ("rulesmd.ini", "artmd.ini")


def engine_profiles() -> list[Profile]:
    return [load_profile(engine) for engine in ENGINES]


def release_profiles() -> list[Profile]:
    """The profile of every release of every engine."""
    return [load_profile(name) for name in (*ENGINES[:3], "vinifera-later", *ENGINES[3:])]


def opening_profile(engine: str | None, files: Mapping[str, Path], chosen: str) -> Profile:
    """The profile that says which files to read. `files` are the folder's, and `chosen` is the one opened, if any."""
    plain = chosen in ("rules.ini", "art.ini") or (
        engine not in (None, "ra2", "yr", "ares", "phobos") and "rules.ini" in files and "md." not in chosen
    )
    if not plain and any(name in files for name in _YURI_FILES):
        return load_profile("yr")
    return load_profile("vinifera" if "vinifera.dll" in files else "unknown")


def reading_profile(engine: str | None, documents: Mapping[str, Document]) -> Profile:
    """The profile of an engine, or of the release of it that these files need."""
    if engine == "vinifera" and any(map(_inherits, documents.values())):
        return load_profile("vinifera-later")
    if engine == "ra2" and any(name.lower() in _YURI_FILES for name in documents):
        return load_profile("yr")
    return load_profile(engine or "unknown")


def detect_engine(files: Mapping[str, Path], rules: Document) -> str | None:
    """The engine that the folder's `files` (by lower-case name) and the rules point to, if any."""

    def has(*names: str) -> bool:
        return any(name in files for name in names)

    if has("gamemd.exe", "ra2md.mix", "ra2.mix", *_YURI_FILES) or _has_eleven_armours(rules):
        return "ra2"
    if has("opents.ini", "gamed.exe") or "Theaters" in rules.places:
        return "opents"
    if has("vinifera.dll", "launchvinifera.exe", "launchvinifera.dat", "vinifera.ini", "theaters.ini"):
        return "vinifera"
    if any(name in rules.places for name in ("ArmorTypes", "PrerequisiteGroups", "$Inherit", "$Include")):
        return "vinifera"
    program = _program(files.get("game.exe"))
    if b".p_text" in program[:4096] or has("clientdefinitions.ini"):
        return "cncnet"
    if b"OPENTS.INI" in program:
        return "opents"
    if has("tibsun.mix") and files["tibsun.mix"].parent.name.lower() == "mix":  # The retail game does not look there.
        return "cncnet"
    return "retail" if has("game.exe", "tibsun.mix", "sun.ini") else None


def _inherits(document: Document) -> bool:
    if "$Inherit" in document.places or "$Include" in document.places:
        return True
    return any(INHERITS in block.text and INHERITS in block.values for block in document.blocks)


def _has_eleven_armours(rules: Document) -> bool:
    """Whether most warheads have eleven Verses. One overlong line in a Tiberian Sun mod is only a mistake."""
    lengths = [block.values.get("Verses", "").count(",") for block in rules.blocks if "Verses" in block.text]
    return lengths.count(10) > lengths.count(4)


def _program(path: Path | None) -> bytes:
    with suppress(OSError):
        if path and path.is_file():
            with path.open("rb") as file:
                return file.read(32 * 1024 * 1024)
    return b""
