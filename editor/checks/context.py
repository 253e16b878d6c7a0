"""What many checks need to know about a whole mod. Each fact is worked out once, when first asked for."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from functools import cached_property

from editor.checks.finding import Spot
from editor.checks.problem import Severity
from editor.checks.suggestions import Suggester
from editor.games.file_roles import SOUND_ROLES, Role
from editor.mod.editing import existing
from editor.mod.graphs import Cycles
from editor.mod.layers import PARENT_KEYS, Layer, Part
from editor.mod.model import GameObject, Mod
from editor.mod.structure import SOUND_LIST
from editor.mod.type_index import ObjectId
from editor.schema.key_set import KeySet
from editor.schema.keys import Home
from editor.schema.kinds import TECHNOS, Kind

_ALWAYS_IN_PLAY = (Kind.SETTINGS, Kind.SUPERWEAPON, Kind.HOUSE, Kind.SIDE, Kind.DIFFICULTY, Kind.LAND, Kind.MISSION)
_PLACED_BY_MAPS = (*TECHNOS, Kind.TERRAIN, Kind.OVERLAY, Kind.SMUDGE, Kind.TIBERIUM, Kind.THEATER)
_FOLLOW_FROM_STRUCTURE = (
    "has_rules",
    "has_art",
    "is_whole",
    "readers",
    "factories",
    "parents",
    "_spellings",
    "_suggesters",
    "_used",
)

Links = Callable[[GameObject], list[GameObject]]


class Context:
    def __init__(self, mod: Mod, like: Context | None = None) -> None:
        """`like` is the survey of a mod with the same structure and the same factories."""
        self.mod = mod
        self.good_references: set[tuple[str, str, str, Layer]] = set()
        self.multiplying: dict[str, bool] = {}  # Whether each projectile that was asked about splits without end.
        self._cycles: dict[Links, Cycles[ObjectId]] = {}
        self._key_sets: dict[tuple[bool, str], set[KeySet]] = {}
        self._unset: dict[tuple[str, str], bool] = {}
        self._places: dict[tuple[str, str | None], dict[int, int]] = {}
        if like:
            vars(self).update({name: fact for name, fact in vars(like).items() if name in _FOLLOW_FROM_STRUCTURE})

    @cached_property
    def parts(self) -> dict[str, tuple[Layer, Part]]:
        """The files that the game reads, by name."""
        layers = (*self.mod.layers, self.mod.art, *self.mod.sound_layers)
        return {part.file.name: (layer, part) for layer in layers for part in layer.parts}

    @cached_property
    def has_rules(self) -> bool:
        return bool(self.mod.layers[0].names)

    @cached_property
    def has_art(self) -> bool:
        return any(part.document.places for part in self.mod.art.parts if part.file == self.mod.art.main)

    @cached_property
    def has_sounds(self) -> bool:
        """With only the expansion's list at hand, most sounds are in a file that is not."""
        return any(layer.main.role is Role.SOUND and layer.section(SOUND_LIST) for layer in self.mod.sound_layers)

    @cached_property
    def is_whole(self) -> bool:
        """Are these all of a game's rules, and not a few sections of them?"""
        return self.mod.settings("General").has_section and bool(self.mod.type_index.records[Kind.HOUSE])

    def is_unset(self, section: str, key: str) -> bool:
        """Is a global key empty for certain? A few sections of rules that omit it say nothing of it."""
        if (section, key) not in self._unset:
            settings = self.mod.settings(section)
            self._unset[section, key] = not settings[key] and (self.is_whole or bool(settings.text(key)))
        return self._unset[section, key]

    def has_file_of(self, kind: Kind) -> bool:
        return self.has_art if kind.in_art else self.has_rules

    def on_retail(self, severity: Severity) -> Severity | None:
        """How bad a fault of the retail parser is for this mod. None when another parser reads it."""
        if self.mod.profile.syntax.hashed:
            return severity
        return None if not self.mod.profile.is_guess else max(severity, Severity.WARNING, key=lambda level: level.rank)

    @cached_property
    def readers(self) -> dict[tuple[bool, str], list[ObjectId]]:
        """The objects that read each section, by whether it is in art and by its name."""
        found: dict[tuple[bool, str], list[ObjectId]] = {}
        images = []
        for kind, records in self.mod.type_index.records.items():
            in_art = kind.in_art
            for record in [*records.values(), *(stray.record for stray in self.mod.strays(kind))]:
                found.setdefault((in_art, record.id.name), []).append(record.id)
                if record.image:
                    images.append((record.image, record.id))
                    if kind is Kind.BUILDING and record.image != record.id.name:
                        images.append((record.id.name, record.id))  # For its Foundation.
        for image, object_id in images:
            found.setdefault((True, image), []).append(object_id)
        return found

    def key_sets(self, section: str, *, in_art: bool) -> set[KeySet]:
        """The keys of each kind of object that reads a section."""
        if (place := (in_art, section)) not in self._key_sets:
            self._key_sets[place] = {self.mod.catalogue.keys_of(*reader) for reader in self.readers.get(place, ())}
        return self._key_sets[place]

    def readers_in(self, file: str, section: str | None) -> list[ObjectId]:
        layer = self.parts[file][0] if file in self.parts else None
        if layer is None or section is None or layer.main.role in SOUND_ROLES:
            return []
        return self.readers.get((layer is self.mod.art, section), [])

    @cached_property
    def parents(self) -> set[str]:
        """The sections that others inherit from, or did before the CnCNet client expanded them."""
        blocks = [block.values for _, part in self.parts.values() for block in part.document.blocks]
        named = [values[key] for key in PARENT_KEYS for values in blocks if key in values]
        return {name.strip() for names in named for name in names.split(",")}

    @cached_property
    def inheritance_cycles(self) -> dict[Layer, Cycles[str]]:
        return {layer: Cycles(layer.parents) for layer, _ in self.parts.values()}

    def comes_round(self, obj: GameObject, links: Links) -> bool:
        """Does following these links from object to object lead back to this one?"""
        if links not in self._cycles:
            mod = self.mod
            self._cycles[links] = Cycles(lambda start: [link.id for link in links(existing(mod, start))])
        return obj.id in self._cycles[links]

    def line_of(self, spot: Spot) -> int | None:
        """None if the spot's block has been edited away."""
        document, block = self.mod.documents[spot.file], spot.block
        if block is None:
            return 1
        if (section := (spot.file, block.name)) not in self._places:
            places = (0,) if block.name is None else document.places.get(block.name, ())
            self._places[section] = {id(document.blocks[place]): place for place in reversed(places)}
        place = self._places[section].get(id(block))
        return None if place is None else document.first_line(place) + spot.offset

    def other_spelling(self, name: str, *, in_art: bool, unread: bool = False) -> str | None:
        """A section that differs from this name only in letter case. With `unread`, only one that no type reads."""
        found = self._spellings[in_art].get(name.lower())
        if found is None or found == name:
            return None
        readers = map(self.mod.get, self.readers.get((in_art, found), ())) if unread else ()
        return None if any(reader and not reader.stray for reader in readers) else found

    def suggester(self, topic: Hashable, names: Callable[[], Iterable[str]]) -> Suggester:
        """One for each topic, as a mod can have thousands of slips among thousands of names."""
        if topic not in self._suggesters:
            self._suggesters[topic] = Suggester(names())
        return self._suggesters[topic]

    def types(self, kind: Kind) -> Suggester:
        """The IDs of the game's types of one kind."""
        return self.suggester(kind, lambda: [obj.name for obj in self.mod.objects(kind)])

    def strays(self, kind: Kind) -> Suggester:
        return self.suggester(("stray", kind), lambda: [stray.name for stray in self.mod.strays(kind)])

    @cached_property
    def _suggesters(self) -> dict[Hashable, Suggester]:
        return {}

    @cached_property
    def factories(self) -> dict[str, set[str]]:
        """For each value of Factory, the houses that own such a building."""
        owners: dict[str, set[str]] = {}
        for building in self.mod.objects(Kind.BUILDING):
            if any("Factory" in section for _, section in building.sections(Home.RULES)):
                owners.setdefault(building["Factory"], set()).update(building["Owner"])
        return owners

    def is_used(self, obj: GameObject) -> bool:
        """Does a chain of references lead to it from something that is always in play, or that a map can place?"""
        if obj.id not in self._used:
            self._used.update(self._search_users(obj))
        return self._used[obj.id]

    @cached_property
    def _used(self) -> dict[ObjectId, bool]:
        return {}

    def _search_users(self, obj: GameObject) -> dict[ObjectId, bool]:
        """The answer for this object and for those on the way, so that a long chain is walked only once."""
        came_from: dict[ObjectId, ObjectId | None] = {obj.id: None}
        waiting = [] if obj.stray else [obj]
        for found in waiting:
            if self._used.get(found.id) is False:
                continue
            if found.id in self._used or found.kind in (*_ALWAYS_IN_PLAY, *_PLACED_BY_MAPS, Kind.LIST):
                way = [found.id]
                while used := came_from[way[-1]]:
                    way.append(used)
                return dict.fromkeys(way, True)
            users = {user.id: user for user, _ in self.mod.users(found) if user.id not in came_from}
            came_from |= dict.fromkeys(users, found.id)
            waiting += users.values()
        return dict.fromkeys(came_from, False)

    @cached_property
    def _spellings(self) -> tuple[dict[str, str], dict[str, str]]:
        in_rules = {name.lower(): name for layer in self.mod.layers for name in layer.names}
        return in_rules, {name.lower(): name for name in self.mod.art.names}
