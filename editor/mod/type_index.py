"""Which types exist, how each is spelt, and from which layer on it reads its section.

The engine makes a type when a list or a reference first names it. It then reads kind by kind, layer by layer, so a
type that is named after its kind's turn misses its section in that layer.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import chain, repeat

from editor.games.profile import Profile
from editor.ini.encoding import WESTERN
from editor.mod.layers import Layer
from editor.mod.mentions import Mentions
from editor.mod.records import NEVER, ObjectId, Record, Records
from editor.mod.turns import Moment, Names, Roster, Texts, Turn, section_of
from editor.schema.catalogue import Catalogue
from editor.schema.homes import Home
from editor.schema.kinds import Kind
from editor.schema.numbers import leading_integer
from editor.schema.values import ID_LIMIT, NO_TYPE, REGISTRY_LIMIT, Reading, clipped, cut


class TypeIndex:
    _profile: Profile
    _catalogue: Catalogue

    def __init__(
        self,
        layers: Sequence[Layer],
        art: Layer,
        profile: Profile,
        catalogue: Catalogue,
        earlier: TypeIndex | None = None,
    ) -> None:
        """What an edit has left alone is taken from `earlier`, the index of the mod before it."""
        if earlier and (earlier._catalogue is not catalogue or earlier._profile is not profile):
            earlier = None
        self._layers, self._art, self._profile, self._catalogue = layers, art, profile, catalogue
        self._turn_numbers = {kind: turn for turn, kind in enumerate(profile.order.sections)}
        self._rosters = {kind: Roster() for kind in Kind}
        self._turns: dict[tuple[int, Kind, str], Turn] = {}
        self._lists: dict[tuple[str, int], tuple[Mapping[str, str], Names]] = {}
        self._tiberium_slots = 0
        self._earlier = earlier
        self._edited_art = art.changed_since(earlier._art) if earlier else set()
        fixed = [(kind, names) for kind, names in profile.fixed_sections.items() if not kind.has_own_ini]
        for kind, names in (*fixed, (Kind.SETTINGS, catalogue.settings_sections)):
            self._rosters[kind].add({name.lower(): name for name in names}, self.moment(0))
            self._rosters[kind].reach(0)
        # The map is always a layer, even when none is open.
        for index, layer in enumerate([*layers, None]):
            self._apply(index, layer)
        self.records: Records = {kind: self._records_of(kind) for kind in Kind}
        self.mentions: Mentions = Mentions(list(self._turns.values()), earlier.mentions if earlier else None)
        self._by_image: dict[Kind, dict[str, list[ObjectId]]] = {
            kind: self._index_images(kind) for kind, roster in self._rosters.items() if roster.images
        }
        # The records of the kinds whose sections are in rules, and then of those in art.
        self._by_file = [
            [of for kind, of in self.records.items() if of and kind.in_art == art] for art in (False, True)
        ]
        self._earlier = None

    def all_records(self) -> list[Record]:
        return [record for of_kind in self.records.values() for record in of_kind.values()]

    def find(self, kinds: tuple[Kind, ...], name: str) -> Record | None:
        """The type that a reference to one of these kinds finds."""
        for kind in kinds:
            if record := self.records[kind].get(name.lower()):
                return record
        return None

    def readers(self, section: str, *, in_art: bool) -> list[ObjectId]:
        """The types that read a section of exactly this name. Its own come before those that take it as their Image."""
        folded = section.lower()
        found = [of[folded].id for of in self._by_file[in_art] if folded in of and of[folded].id.name == section]
        for by_image in self._by_image.values() if in_art else ():
            found += by_image.get(section, ())
        return found

    def sections(self, *, in_art: bool) -> list[str]:
        """The sections that have `readers`. One that has several may stand more than once."""
        rosters = self._rosters
        own = [roster.names.values() for kind, roster in rosters.items() if kind.in_art == in_art]
        return list(chain(*own, *(roster.images.values() for roster in rosters.values() if in_art)))

    def moment(self, layer: int, kind: Kind | None = None) -> Moment:
        """When the types of a kind take their turn in a layer. Lists and most settings come before every turn."""
        return layer, self._turn_numbers.get(kind, -1) if kind else -1

    def _apply(self, index: int, layer: Layer | None) -> None:
        order, earlier = self._profile.order, self._earlier
        in_art = Reading(list_limit=self._profile.list_limit, encoding=self._art.encoding)
        in_rules = in_art._replace(encoding=layer.encoding if layer else WESTERN)
        self._texts, self._now = Texts(index, layer, self._art, in_rules, in_art), self.moment(index)
        before = earlier._layers[index] if earlier and index < len(earlier._layers) else None
        # With no layer there is no turn of a kind that reads rules, and so none to take over.
        self._edited = layer.changed_since(before) if layer and before else set()
        self._done: dict[Kind, int] = {}  # How many types of each kind have read this layer.
        for kind in order.lists:
            self._register(kind)
        self._read_settings([name for name in self._catalogue.settings_sections if name not in order.late_settings])
        for kind in order.sections:
            self._take_turn(kind)
        self._read_settings(order.late_settings)
        if section_of(layer, "SpecialWeapons"):
            self._take_turn(Kind.WARHEAD)
        self._register(Kind.TIBERIUM)
        self._take_turn(Kind.TIBERIUM)

    def _register(self, kind: Kind) -> None:
        layer = self._art if kind.list_home is Home.ART else self._texts.rules
        for registry in self._profile.lists_read(kind):
            section, place = section_of(layer, registry), (registry, self._texts.layer)
            known = self._earlier._lists.get(place) if self._earlier else None
            if known is None or known[0] is not section or kind is Kind.TIBERIUM:
                known = (section, self._listed_names(kind, section))
            self._lists[place] = known
            self._rosters[kind].add(known[1], self._now)
            self._rosters[kind].listed.update(known[1])

    def _listed_names(self, kind: Kind, section: Mapping[str, str]) -> Names:
        if kind is Kind.TIBERIUM:
            section = self._new_tiberiums(section)
        names: Names = {}
        encoding = self._texts.in_rules.encoding
        for written in section if kind is Kind.SIDE else section.values():
            name = clipped(cut(written, REGISTRY_LIMIT, encoding), ID_LIMIT, encoding)
            names.setdefault(name.lower(), name)
        for folded in NO_TYPE:
            names.pop(folded, None)
        return names

    def _new_tiberiums(self, section: Mapping[str, str]) -> dict[str, str]:
        """A key is a slot, and one that is filled keeps its name. Any higher number fills the next slot."""
        new = {}
        for slot, name in section.items():
            if leading_integer(slot) >= self._tiberium_slots:
                new[slot] = name
                self._tiberium_slots += 1
        return new

    def _read_settings(self, sections: Sequence[str]) -> None:
        for name in sections if self._texts.rules else ():
            self._read(Kind.SETTINGS, [name], name)

    def _take_turn(self, kind: Kind) -> None:
        roster, index = self._rosters[kind], self._texts.layer
        self._now = max(self._now, self.moment(index, kind))
        done = len(roster.first_layers) if kind.in_art else self._done.get(kind, 0)  # Art is read only once.
        if done < len(roster.names) and (kind.in_art or self._texts.rules):
            self._read(kind, list(roster.names.values())[done:], "again" if kind in self._done else "")
        self._done[kind] = len(roster.names)
        roster.reach(index)

    def _read(self, kind: Kind, names: list[str], label: str) -> None:
        """`label` tells apart the turns that one kind has in a layer."""
        roster, place = self._rosters[kind], (self._texts.layer, kind, label)
        turn = self._earlier._turns.get(place) if self._earlier else None
        if turn is None or not turn.still_holds(names, roster, self._edited, self._edited_art):
            turn = Turn(kind, self._catalogue.keys_of(kind, label), names, roster, self._texts, turn)
        self._turns[place], roster.images = turn, turn.images
        for target, created in turn.creates.items():
            self._rosters[target].add(created, self._now)

    def _records_of(self, kind: Kind) -> dict[str, Record]:
        roster, earlier = self._rosters[kind], self._earlier
        before = earlier.records[kind] if earlier else {}
        if earlier and roster.same_as(earlier._rosters[kind]):
            return before
        records, listed, images = {}, roster.listed, roster.images
        first_layers = chain(roster.first_layers, repeat(NEVER))
        for (folded, name), made, first_layer in zip(roster.names.items(), roster.made, first_layers, strict=False):
            old, facts = before.get(folded), (name, made, first_layer, folded in listed, images.get(name, ""))
            if old and (old.id.name, old.made, old.first_layer, old.listed, old.image) == facts:
                records[folded] = old
            else:
                records[folded] = Record(ObjectId(kind, name), made, first_layer, False, *facts[3:])
        return records

    def _index_images(self, kind: Kind) -> dict[str, list[ObjectId]]:
        if self._earlier and self._earlier.records[kind] is self.records[kind]:
            return self._earlier._by_image[kind]
        index: dict[str, list[ObjectId]] = {}
        for record in self.records[kind].values():
            if record.image:
                index.setdefault(record.image, []).append(record.id)
        return index
