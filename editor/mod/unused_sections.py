"""Sections that are no type's own: lists, sequences, and those that nothing lists or names.

Such a section is called a stray. It gets the kind that its keys suggest,
so that an unused weapon still has a weapon's form and preview.
"""

from collections.abc import Mapping, Sequence
from functools import cache

from editor.games.profile import Profile
from editor.mod.layers import Layer
from editor.mod.type_index import ObjectId, Record, TypeIndex
from editor.schema.keys import Home
from editor.schema.kinds import TECHNOS, Kind

# On a tie the first wins.
_IN_RULES = (
    *(Kind.WEAPON, Kind.WARHEAD, Kind.VOXEL_ANIM, Kind.PROJECTILE, Kind.PARTICLE, Kind.PARTICLE_SYSTEM),
    *(*TECHNOS, Kind.SUPERWEAPON, Kind.SHIELD, Kind.ATTACH_EFFECT, Kind.RADIATION, Kind.DIGITAL_DISPLAY),
)
_IN_ART = (Kind.ANIM, Kind.SEQUENCE, Kind.ART, Kind.LASER_TRAIL)
_KEYS_OF_EVERY_KIND = frozenset({"name", "image"})


def find_strays(
    type_index: TypeIndex, layers: Sequence[Layer], art: Layer, profile: Profile
) -> dict[Kind, dict[str, Record]]:
    """The sections that no type reads, by kind and exact name."""
    records = type_index.all_records()
    taken = {record.id.name for record in records if not record.id.kind.in_art}
    taken_in_art = {record.image or record.id.name for record in records if record.image or record.id.kind.in_art}
    strays: dict[Kind, dict[str, Record]] = {kind: {} for kind in Kind}
    for layer in layers:
        for name in layer.names:
            if name not in taken:
                taken.add(name)
                kind = (
                    Kind.LIST
                    if name in profile.list_sections
                    else _likely_kind(profile, layer.section(name), _IN_RULES, Kind.OTHER)
                )
                strays[kind][name] = Record(ObjectId(kind, name), first_layer=0, stray=kind is not Kind.LIST)
    art_lists = {name for name, kind in profile.listed_kinds.items() if kind.listed_in_art}
    for name in art.names:
        if name not in taken_in_art:
            kind = _likely_kind(profile, art.section(name), _IN_ART, Kind.ART)
            is_read = name.lower() in type_index.mentions or name in art_lists
            strays[kind][name] = Record(ObjectId(kind, name), first_layer=0, stray=not is_read)
    return strays


def _likely_kind(profile: Profile, section: Mapping[str, str], kinds: Sequence[Kind], otherwise: Kind) -> Kind:
    keys = set(map(str.lower, section)) - _KEYS_OF_EVERY_KIND
    known = [len(keys & _key_names(profile, kind)) for kind in kinds]
    return kinds[known.index(max(known))] if keys and 2 * max(known) >= len(keys) else otherwise


@cache
def _key_names(profile: Profile, kind: Kind) -> frozenset[str]:
    keys = profile.catalogue.keys_of(kind).of_home(Home.ART if kind.in_art else Home.RULES)
    return frozenset(key.name.lower() for key in keys)
