"""The objects that have INI files of their own, outside rules and art: sounds, theater types and tile sets.

Nothing creates one by naming it, so they need no place in the type index, and are found only when asked for.
"""

import re
from collections.abc import Sequence

from editor.games.file_roles import Role
from editor.games.profile import Profile
from editor.mod.layers import Layer
from editor.mod.records import ObjectId, Record
from editor.schema.kinds import Kind

_TILE_SET = re.compile(r"TileSet[0-9]{4}")
_BASE_GAME_SOUNDS = 270


def own_ini_records(kind: Kind, layers: Sequence[Layer], profile: Profile) -> dict[str, Record]:
    """By lower-case ID. Every theater has a [TileSet0000], so a tile set's ID starts with the name of its file."""
    if kind is Kind.TILE_SET:
        found = [
            Record(ObjectId(kind, f"{layer.main.path.stem.upper()}/{name}"), first_layer=index, section=name)
            for index, layer in enumerate(layers if kind in profile.lists else ())
            for name in filter(_TILE_SET.fullmatch, layer.names)
        ]
    elif kind in profile.fixed_sections:
        found = [Record(ObjectId(kind, name), first_layer=0) for name in profile.fixed_sections[kind] if layers]
    else:
        names = _listed_names(kind, layers, profile).values()
        found = [Record(ObjectId(kind, name), first_layer=0, listed=True) for name in names]
    return {record.id.name.lower(): record for record in found}


def sound_list(layers: Sequence[Layer], profile: Profile) -> dict[str, str]:
    listed = _listed_names(Kind.SOUND, layers, profile)
    # The expansion's own list repeats the base game's, so one that is made from it needs no other.
    is_whole = len(listed) >= _BASE_GAME_SOUNDS or any(layer.main.role is Role.SOUND for layer in layers)
    return listed if is_whole else {}


def _listed_names(kind: Kind, layers: Sequence[Layer], profile: Profile) -> dict[str, str]:
    """The IDs in a kind's list as they are first spelt, by their lower case."""
    names: dict[str, str] = {}
    for section in (layer.section(name) for layer in layers for name in profile.lists_read(kind)):
        for name in section.values():
            names.setdefault(name.lower(), name)
    return names
