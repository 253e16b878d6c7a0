"""Telling which engine a mod is for, and so which profile reads it."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from editor.games.file_roles import INHERITS, Role
from editor.games.profile import Profile, load_profile
from editor.games.quirks import Quirk
from editor.ini.document import Document
from editor.ini.sections import colon_parent, read_section
from editor.schema.homes import Home

GAMES = "Tiberian Sun and Red Alert 2"
RA2_FAMILY = ("ra2", "yr", "ares", "phobos")
ENGINES = ("retail", "cncnet", "vinifera", "opents", *RA2_FAMILY)  # What a user can choose.
SEARCH_PATH_SETTINGS = {"opents.ini": "Paths", "vinifera.ini": "General"}  # Each file's section with SearchPaths.
FILE_NAME_SETTINGS = "opents.ini"  # Its [Files] section can rename the game's INI files.
USUAL_RULES = ("rulesmd.ini", "rules.ini")
_PLAIN_FILES = ("rules.ini", "art.ini")
_YURI_FILES = ("rulesmd.ini", "artmd.ini")
_YURI_GAME = ("gamemd.exe", "ra2md.mix")
_RA2_GAME = ("ra2.mix", "ra2.csf")
_ARES_FILES = ("ares.dll", "antares.dll", "ares.mix", *(f"stringtable{number:02}.csf" for number in range(100)))
_ARES_SECTIONS = ("#include", "WeaponTypes", "TunnelTypes", "ArmorTypes", "GenericPrerequisites", "MouseCursors")
_PHOBOS_SECTIONS = (
    *("$Include", "ShieldTypes", "AttachEffectTypes", "RadiationTypes", "DigitalDisplayTypes", "SelectBoxTypes"),
    *("BannerTypes", "InsigniaTypes", "LaserTrailTypes"),
)
_VINIFERA_FILES = ("vinifera.dll", "launchvinifera.exe", "launchvinifera.dat", "vinifera.ini", "theaters.ini")
_VINIFERA_SECTIONS = ("ArmorTypes", "RocketTypes", "PrerequisiteGroups", "$Inherit", "$Include")


def engine_profiles() -> list[Profile]:
    return [load_profile(engine) for engine in ENGINES]


def release_profiles() -> list[Profile]:
    """The profile of every release of every engine."""
    return [load_profile(name) for name in (*ENGINES[:3], "vinifera-later", *ENGINES[3:])]


def opening_profile(engine: str | None, files: Collection[str], chosen: str) -> Profile:
    """The profile to look for a mod's files with. `files` are the folder's, and `chosen` is the one opened, if any."""
    if engine not in (None, "ra2"):
        return load_profile(engine)
    is_yuri = _any(files, _YURI_FILES) or (_any(files, _YURI_GAME) and not _any(files, _PLAIN_FILES))
    if is_yuri and chosen not in _PLAIN_FILES:
        return load_profile("ares" if _any(files, _ARES_FILES) else "yr")
    if engine or _any(files, _RA2_GAME):
        return load_profile("ra2")
    return load_profile("vinifera" if _any(files, _VINIFERA_FILES) else "unknown")


def file_names(profile: Profile) -> Iterator[Mapping[Role, tuple[str, ...]]]:
    """The profile's names for its files, then those that a mod made for it may have all the same."""
    yield profile.files
    yield load_profile("ra2" if profile.files[Role.RULES][0] in _YURI_FILES else "yr").files


def reading_profile(chosen: str | None, documents: Mapping[str, Document], detected: str | None = None) -> Profile:
    """The profile of the chosen engine or else the detected one, in the release that these files need."""
    engine = chosen or detected
    if chosen == "ra2":
        engine = detected if detected in RA2_FAMILY else _ra2_member((), documents)
    texts = documents.values()
    if engine == "vinifera" and (_has_section(texts, "$Inherit", "$Include") or _inherits(texts)):
        return load_profile("vinifera-later")
    if engine == "phobos":
        return _phobos(includes=_has_section(texts, "$Include"), inherits=_inherits(texts))
    return load_profile(engine or "unknown")


def detect_engine(files: Mapping[str, Path], documents: Mapping[str, Document]) -> str | None:
    """The engine that the folder's `files` (by lower-case name) and the mod's documents point to, if any."""
    texts = documents.values()
    if (
        _any(files, (*_YURI_GAME, *_RA2_GAME, *_ARES_FILES, "phobos.dll"))
        or _any(_YURI_FILES, map(str.lower, documents))
        or _has_section(texts, "Countries")
        or _has_eleven_armours(texts)
    ):
        return _ra2_member(files, documents)
    if _any(files, ("opents.ini", "gamed.exe")) or any("Theaters" in document.places for document in texts):
        return "opents"
    if _any(files, _VINIFERA_FILES) or _has_section(texts, *_VINIFERA_SECTIONS):
        return "vinifera"
    if _inherits(texts) or _has_key(texts, "Modifier."):
        return "vinifera"
    program = _program(files.get("game.exe"))
    if b".p_text" in program[:4096] or "clientdefinitions.ini" in files:
        return "cncnet"
    if b"OPENTS.INI" in program:
        return "opents"
    if "tibsun.mix" in files and files["tibsun.mix"].parent.name.lower() == "mix":  # Retail does not look there.
        return "cncnet"
    return "retail" if _any(files, ("game.exe", "tibsun.mix", "sun.ini")) else None


def _ra2_member(files: Collection[str], documents: Mapping[str, Document]) -> str:
    names, texts = [name.lower() for name in documents], documents.values()
    if "rules.ini" in names and _any(files, _RA2_GAME):  # Yuri's Revenge and its extensions never read that file.
        return "ra2"
    if "phobos.dll" in files or _has_section(texts, *_PHOBOS_SECTIONS) or _inherits(texts):
        return "phobos"
    if _any(files, _ARES_FILES) or _has_section(texts, *_ARES_SECTIONS) or _has_key(texts, "Versus.", "+"):
        return "ares"
    if any(colon_parent(block) for document in texts for block in document.blocks):
        return "ares"
    if not _any(files, (*_YURI_GAME, *_RA2_GAME)) and (extension := _extension_of_keys(texts)):
        return extension
    is_yuri = _any(files, _YURI_GAME) or _any(names, _YURI_FILES) or _has_section(texts, "YuriCountry", "ColorAdd")
    return "yr" if is_yuri or _has_key(texts, "DominatorWarhead") else "ra2"


def _extension_of_keys(documents: Iterable[Document]) -> str | None:
    """The extension that the mod's keys call for. Only extensions have keys with a dot in the name."""
    names = {key for document in documents for block in document.blocks for key in block.values if "." in key}
    needed = None
    for engine in ("ares", "phobos") if names else ():
        named = load_profile(engine).catalogue.keys_named
        if known := {name for name in names if named(name, Home.RULES) or named(name, Home.ART)}:
            needed, names = engine, names - known
    return needed


@cache
def _phobos(*, includes: bool, inherits: bool) -> Profile:
    """Its includes and its inheritance each need a launch switch, which turns off that of Ares."""
    profile, ares = load_profile("phobos"), load_profile("ares")
    if not includes:
        syntax, quirks = (
            profile.syntax._replace(queues_includes=True),
            profile.quirks - {Quirk.MISSING_INCLUDE_ENDS_GAME},
        )
        profile = replace(profile, includes=ares.includes, syntax=syntax, quirks=quirks)
    return profile if inherits else replace(profile, syntax=profile.syntax._replace(colon_parents=True))


def _any(present: Collection[str], names: Iterable[str]) -> bool:
    return any(name in present for name in names)


def _has_section(documents: Iterable[Document], *names: str) -> bool:
    return any(read_section(document, name) for document in documents for name in names)


def _has_key(documents: Iterable[Document], *starts: str) -> bool:
    blocks = [block for document in documents for block in document.blocks]
    return any(
        key.startswith(start) for start in starts for block in blocks if start in block.text for key in block.values
    )


def _inherits(documents: Iterable[Document]) -> bool:
    return _has_key(documents, INHERITS)


def _has_eleven_armours(documents: Iterable[Document]) -> bool:
    """Whether most warheads have eleven Verses. One overlong line in a Tiberian Sun mod is only a mistake."""
    blocks = (block for document in documents for block in document.blocks if "Verses" in block.text)
    lengths = [block.values.get("Verses", "").count(",") for block in blocks]
    return lengths.count(10) > lengths.count(4)


def _program(path: Path | None) -> bytes:
    with suppress(OSError):
        if path and path.is_file():
            with path.open("rb") as file:
                return file.read(32 * 1024 * 1024)
    return b""
