"""The mods that the open one can be compared with, read with the same options so that only the text differs."""

from pathlib import Path

from editor.errors import Refusal
from editor.games.file_roles import MAP_ROLES, OPTIONAL_ROLES, ModFile, Role
from editor.ini.document import Document
from editor.mod.model import Mod
from editor.storage.opening import open_mod

_ON_TOP = (*MAP_ROLES, *OPTIONAL_ROLES, Role.BASE)


def stock_mod(mod: Mod) -> Mod:
    """The files that came with the game, out of its archives. A map, a mode and game options stay on top."""
    files = {name: file for name, file in mod.files.items() if file.role in _ON_TOP}
    documents = {name: mod.documents[name] for name in files}
    for role, (name, *_) in mod.profile.files.items():
        if member := mod.archives.read_stock(name):
            files[name] = ModFile(name, mod.folder / name, role, member.archive, loose=False)
            documents[name] = Document.parse(member.data, name=f"{name} in {member.archive}")
        elif role in (Role.RULES, Role.ART):
            advice = "Compare with a folder that holds the stock files instead."
            raise Refusal(
                " ".join([f"The game's archives in {mod.folder} hold no {name}.", *mod.archives.faults, advice])
            )
    return Mod(mod.origin._replace(files=files, includes={}), documents, mod.options._replace(encodings={}))


def without_map(mod: Mod) -> Mod:
    """The mod without the rules of its open map. The map keeps its ground, teams and triggers, which are no rules."""
    no_rules = {None, *(name for names in mod.stray_records.values() for name in names)}
    maps = {name: mod.documents[name] for name, file in mod.files.items() if file.role in MAP_ROLES}
    return mod.with_documents(
        {
            name: Document([block for block in whole.blocks if block.name in no_rules], whole.encoding, whole.bom)
            for name, whole in maps.items()
        }
    )


def other_mod(mod: Mod, path: Path) -> Mod:
    """Another folder, or one of its files."""
    return open_mod(path, options=mod.options._replace(encodings={}))


def lacks(mod: Mod, *, art: bool) -> bool:
    """Is there no art file at all, or no rules file? A lone rules.ini says nothing about art."""
    layers = (mod.art,) if art else mod.layers
    return all(part.file.is_missing and not part.document.places for layer in layers for part in layer.parts)
