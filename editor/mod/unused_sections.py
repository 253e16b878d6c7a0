"""Sections that are no type's own: lists, sequences, and those that nothing lists or names.

Such a section is called a stray. It gets the kind that its keys suggest,
so that an unused weapon still has a weapon's form and preview.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import chain, filterfalse
from operator import is_

from editor.games.profile import Profile
from editor.mod.layers import Layer
from editor.mod.records import ObjectId, Record, Records, differing_records
from editor.mod.type_index import TypeIndex
from editor.schema.homes import Home
from editor.schema.kinds import TECHNOS, Kind

# On a tie the first wins.
_IN_RULES = (
    *(Kind.WEAPON, Kind.WARHEAD, Kind.VOXEL_ANIM, Kind.PROJECTILE, Kind.PARTICLE, Kind.PARTICLE_SYSTEM),
    *(*TECHNOS, Kind.SUPERWEAPON, Kind.SHIELD, Kind.ATTACH_EFFECT, Kind.RADIATION, Kind.DIGITAL_DISPLAY),
)
_IN_ART = (Kind.ANIM, Kind.SEQUENCE, Kind.ART, Kind.LASER_TRAIL)
_KINDS = ((*_IN_RULES, Kind.LIST, Kind.OTHER), _IN_ART)
_KEYS_OF_EVERY_KIND = frozenset({"name", "image"})


class Strays:
    """The sections that no type reads. After an edit, only those that it can have affected are looked at again."""

    def __init__(
        self, type_index: TypeIndex, layers: Sequence[Layer], art: Layer, profile: Profile, earlier: Strays | None
    ) -> None:
        self._index, self._layers, self._art, self._profile = type_index, layers, art, profile
        self._art_lists = {name for name, kind in profile.listed_kinds.items() if kind.list_home is Home.ART}
        # By kind and exact name, in the order of the files.
        self.records: Records = self._revised(earlier) if earlier and self._has_headers_of(earlier) else self._found()

    def _found(self) -> Records:
        records: Records = {kind: {} for kind in Kind}
        for in_art in (False, True):
            for name in filterfalse({*self._index.sections(in_art=in_art)}.__contains__, self._names(in_art)):
                record = self._record(name, in_art)
                records[record.id.kind][name] = record
        return records

    def _revised(self, earlier: Strays) -> Records:
        changed: Records = {}
        for name, in_art in self._suspects(earlier):
            kinds = _KINDS[in_art]
            old = next((earlier.records[kind][name] for kind in kinds if name in earlier.records[kind]), None)
            exists = any(name in layer.names for layer in ((self._art,) if in_art else self._layers))
            new = self._record(name, in_art) if exists and not self._index.readers(name, in_art=in_art) else None
            if (old and (old.id, old.stray)) != (new and (new.id, new.stray)):
                for kind in {record.id.kind for record in (old, new) if record} - changed.keys():
                    changed[kind] = earlier.records[kind].copy()
                if old:
                    del changed[old.id.kind][name]
                if new:
                    changed[new.id.kind][name] = new
        return earlier.records | {
            kind: {name: records[name] for name in filter(records.__contains__, self._names(kind.in_art))}
            for kind, records in changed.items()
        }

    def _has_headers_of(self, earlier: Strays) -> bool:
        ours, theirs = ([layer.names for layer in (*one._layers, one._art)] for one in (self, earlier))
        return self._profile is earlier._profile and len(ours) == len(theirs) and all(map(is_, ours, theirs))

    def _suspects(self, earlier: Strays) -> set[tuple[str, bool]]:
        """The sections whose text or readers have changed, and those in art that gained or lost every mention."""
        found = {(name, True) for name in self._art.changed_since(earlier._art)}
        for layer, before in zip(self._layers, earlier._layers, strict=True):
            found |= {(name, False) for name in layer.changed_since(before)}
        for record in differing_records(self._index.records, earlier._index.records):
            found |= {(record.id.name, record.id.kind.in_art), (record.image, True)}
        ours, theirs = self._index.mentions, earlier._index.mentions
        named = {folded for _, line in ours.differing_lines(theirs) for folded in line.spellings}
        if named := {folded for folded in named if (folded in ours) != (folded in theirs)}:
            found |= {(name, True) for kind in _IN_ART for name in earlier.records[kind] if name.lower() in named}
        return found

    def _names(self, in_art: bool) -> Iterable[str]:
        return self._art.names if in_art else chain.from_iterable(layer.names for layer in self._layers)

    def _record(self, name: str, in_art: bool) -> Record:
        if in_art:
            kind = _likely_kind(self._profile, self._art.section(name), _IN_ART, Kind.ART)
            is_read = name.lower() in self._index.mentions or name in self._art_lists
        elif is_read := name in self._profile.list_sections:
            kind = Kind.LIST
        else:
            section = next(layer for layer in self._layers if name in layer.names).section(name)
            kind = _likely_kind(self._profile, section, _IN_RULES, Kind.OTHER)
        return Record(ObjectId(kind, name), first_layer=0, stray=not is_read)


def _likely_kind(profile: Profile, section: Mapping[str, str], kinds: Sequence[Kind], otherwise: Kind) -> Kind:
    keys = set(map(str.lower, section)) - _KEYS_OF_EVERY_KIND
    known = [len(keys & _key_names(profile, kind)) for kind in kinds]
    return kinds[known.index(max(known))] if keys and 2 * max(known) >= len(keys) else otherwise


@cache
def _key_names(profile: Profile, kind: Kind) -> frozenset[str]:
    keys = profile.catalogue.keys_of(kind).of_home(Home.ART if kind.in_art else Home.RULES)
    return frozenset(key.name.lower() for key in keys)
