"""The engines that can read a mod, how they differ, and how to tell which one a folder is for."""

from collections.abc import Collection
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from editor.ini.document import Document
from editor.ini.sections import Syntax
from editor.schema.kinds import Kind
from editor.schema.values import Vocabulary

RETAIL_LIST_LIMIT = 127
RA2_REGISTRIES = {Kind.HOUSE: "Countries", Kind.WEAPON: "WeaponTypes"}


class Engine(StrEnum):
    RETAIL = "retail"
    CNCNET = "cncnet"
    VINIFERA = "vinifera"
    OPENTS = "opents"
    RA2 = "ra2"

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = {
    Engine.RETAIL: "Retail 2.03",
    Engine.CNCNET: "CnCNet",
    Engine.VINIFERA: "Vinifera",
    Engine.OPENTS: "OpenTS",
    Engine.RA2: "Red Alert 2 / Yuri's Revenge",
}


class Dialect(NamedTuple):
    syntax: Syntax
    list_limit: int | None = None  # Bytes kept of a list of names.
    lacks: tuple[str, ...] = ()  # Registries that it does not read.
    multiplayer_files: bool = False
    fills_from: tuple[str, ...] = ()  # Sections that list files which only fill in missing keys.
    includes: tuple[str, ...] = ()  # Sections that list files which overwrite this one.
    inherits: bool = False
    vocabulary: Vocabulary = Vocabulary()

    def registries(self, kind: Kind) -> list[str]:
        """The sections that list the types of a kind. The last is this engine's own."""
        names = (kind.registry, RA2_REGISTRIES.get(kind) if self.vocabulary.foreign else None)
        return [name for name in names if name and name not in self.lacks]


_DIALECTS = {
    Engine.RETAIL: Dialect(Syntax.RETAIL, RETAIL_LIST_LIMIT, ("Weapons", "Theaters")),
    Engine.CNCNET: Dialect(Syntax.RETAIL, RETAIL_LIST_LIMIT, ("Theaters",)),
    Engine.VINIFERA: Dialect(
        Syntax.RETAIL,
        RETAIL_LIST_LIMIT,
        ("Theaters",),
        multiplayer_files=True,
        vocabulary=Vocabulary(long_lists=("Owner", "Anim")),
    ),
    Engine.OPENTS: Dialect(Syntax.OPENTS, multiplayer_files=True),
    Engine.RA2: Dialect(
        Syntax.ARES, includes=("#include", "$Include"), inherits=True, vocabulary=Vocabulary(foreign=True)
    ),
}
_LATER_VINIFERA = _DIALECTS[Engine.VINIFERA]._replace(
    syntax=Syntax.VINIFERA, fills_from=("$Inherit",), includes=("$Include",), inherits=True
)
INCLUDE_SECTIONS = ("$Inherit", "$Include", "#include")
INHERITS = "$Inherits"


def dialect_of(engine: Engine, documents: Collection[Document]) -> Dialect:
    """Vinifera replaced the retail parser when it gained inheritance, so a mod that inherits has the newer one."""
    if engine is Engine.VINIFERA and any(map(_inherits, documents)):
        return _LATER_VINIFERA
    return _DIALECTS[engine]


def detect_engine(files: dict[str, Path], rules: Document) -> Engine | None:
    """The engine that the folder's `files` (by lower-case name) and the rules point to, if any."""

    def has(*names: str) -> bool:
        return any(name in files for name in names)

    if has("gamemd.exe", "ra2md.mix", "ra2.mix", "rulesmd.ini", "artmd.ini") or _has_eleven_armours(rules):
        return Engine.RA2
    if has("opents.ini", "gamed.exe") or "Theaters" in rules.places:
        return Engine.OPENTS
    if has("vinifera.dll", "launchvinifera.exe", "launchvinifera.dat", "vinifera.ini", "theaters.ini"):
        return Engine.VINIFERA
    if any(name in rules.places for name in ("ArmorTypes", "PrerequisiteGroups", "$Inherit", "$Include")):
        return Engine.VINIFERA
    program = _program(files.get("game.exe"))
    if b".p_text" in program[:4096] or has("clientdefinitions.ini"):
        return Engine.CNCNET
    if b"OPENTS.INI" in program:
        return Engine.OPENTS
    if has("tibsun.mix") and files["tibsun.mix"].parent.name.lower() == "mix":  # The retail game does not look there.
        return Engine.CNCNET
    return Engine.RETAIL if has("game.exe", "tibsun.mix", "sun.ini") else None


def _inherits(document: Document) -> bool:
    if "$Inherit" in document.places or "$Include" in document.places:
        return True
    return any(INHERITS in block.text and INHERITS in block.values for block in document.blocks)


def _has_eleven_armours(rules: Document) -> bool:
    """Most of the warheads, as one overlong line in a Tiberian Sun mod is only a slip."""
    lengths = [block.values.get("Verses", "").count(",") for block in rules.blocks if "Verses" in block.text]
    return lengths.count(10) > lengths.count(4)


def _program(path: Path | None) -> bytes:
    with suppress(OSError):
        if path and path.is_file():
            with path.open("rb") as file:
                return file.read(32 * 1024 * 1024)
    return b""
