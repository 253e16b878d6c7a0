"""Which IDs an object may take."""

import re
from collections.abc import Collection

from editor.errors import Incomplete, Refusal
from editor.mod.model import Mod
from editor.mod.records import ObjectId
from editor.schema.kinds import Kind
from editor.schema.values import ID_LIMIT, NO_TYPE

PARTICLE_SYSTEM_LIMIT = 19  # All that a weapon's AttachedParticleSystem keeps.
FIXED_KINDS = (Kind.SETTINGS, Kind.DIFFICULTY, Kind.LAND, Kind.MISSION, Kind.LIST, Kind.SOUND_DEFAULTS, Kind.TILE_SET)

_UNFIT = re.compile(r"[^!-~]|[,;=\[\]]")
_UNFIT_NAMES = {" ": "a space", ",": "a comma, which separates the items of a list", ";": "a semicolon"}


def id_limit(kind: Kind) -> int:
    return PARTICLE_SYSTEM_LIMIT if kind is Kind.PARTICLE_SYSTEM else ID_LIMIT


def require_free_kind(kind: Kind, verb: str) -> None:
    if kind in FIXED_KINDS:
        raise Refusal(f"{kind.plural} cannot be {verb}: the game knows them by their fixed names.")


def require_well_formed(mod: Mod, kind: Kind, name: str) -> None:
    if not name:
        raise Incomplete("Type an ID.")
    if unfit := _UNFIT.search(name):
        if not unfit[0].isascii():
            raise Refusal(f"An ID cannot hold {unfit[0]!r}: files in different encodings would spell it differently.")
        raise Refusal(f"An ID cannot hold {_UNFIT_NAMES.get(unfit[0], repr(unfit[0]))}.")
    if len(name) > id_limit(kind):
        raise Refusal(f"{name} has {len(name)} characters, and the game keeps only {id_limit(kind)} of this ID.")
    if name.lower() in _reserved(mod) or (kind is Kind.BUILDING and mod.catalogue.enums["Prerequisite"].find(name)):
        raise Refusal(f"{name} has a meaning of its own to the game.")


def require_free(mod: Mod, kind: Kind, name: str, own: ObjectId | None = None) -> None:
    """Refuse an ID that is unfit, or taken in any letter case. `own` is an object that may keep its ID."""
    require_well_formed(mod, kind, name)
    if clash := _clash(mod, kind, name, own):
        raise Refusal(clash)


def suggest_id(mod: Mod, kind: Kind, like: str, avoid: Collection[str] = (), limit: int | None = None) -> str:
    """A free ID: `like` itself, or else with the lowest number that will do."""
    limit = min(limit or ID_LIMIT, id_limit(kind))
    stem = _UNFIT.sub("", like) or "New"
    taken = {name.lower() for document in mod.documents.values() for name in document.places}
    taken.update(_reserved(mod), map(str.lower, avoid), *mod.type_index.records.values(), mod.records(kind))
    name, number = stem[:limit], 1
    while name.lower() in taken:
        number += 1
        ending = f"_{number}" if stem[-1].isdigit() else str(number)
        name = stem[: limit - len(ending)] + ending
    return name


def _clash(mod: Mod, kind: Kind, name: str, own: ObjectId | None) -> str:
    folded = name.lower()
    # An art section is meant to share its name with the object that it draws.
    rivals = [other for other in Kind if other.home is kind.home or not (other.has_own_ini or kind.has_own_ini)]
    for other in (Kind.ANIM,) if kind is Kind.ART else rivals:
        record = mod.records(other).get(folded)
        if record and record.id != own and not (own and own.name == record.id.name != name):
            return f"{record.id.name} is already the ID of {'an' if other.label[0] in 'aeiou' else 'a'} {other.label}."
    for file, part in mod.parts(kind.home).items():
        for section in part.document.places:
            if section.strip().lower() == folded and not (own and section == own.name):
                return f"{file} already has a section [{section}]."
    return ""


def _reserved(mod: Mod) -> set[str]:
    return {name.lower() for name in (*NO_TYPE, *mod.profile.list_sections, "Digest")}
