"""The keys that decide what can be built, read into plain data. After an edit, only edited sections are read again."""

from collections.abc import Mapping
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

from editor.games.building import BuildingSettings, building_settings
from editor.mod.layers import Layer
from editor.mod.model import GameObject, Mod
from editor.mod.records import ObjectId
from editor.schema.homes import Home
from editor.schema.kinds import TECHNOS, Kind
from editor.schema.values import Value

STOLEN_TECH_FLAGS = ("RequiresStolenAlliedTech", "RequiresStolenSovietTech", "RequiresStolenThirdTech")
EXCLUSIVE_FLAGS = ("ExclusiveFactory", "Factory.ExplicitOnly")
SUPERWEAPON_KEYS = ("SuperWeapon", "SuperWeapon2", "SuperWeapons")
GIVING_KEYS = ("DeploysInto", "UndeploysInto", "FreeUnit")
GATE_KEYS = frozenset(
    {
        *("TechLevel", "Owner", "DoubleOwned", "BuildLimit", "Naval", "BuiltAt", "Factory", *EXCLUSIVE_FLAGS),
        *("RequiredHouses", "ForbiddenHouses", "FactoryOwners", "FactoryOwners.Forbidden", *STOLEN_TECH_FLAGS),
        *("Prerequisite", "PrerequisiteOverride", "Prerequisite.Lists", "Prerequisite.Negative"),
        *("Prerequisite.StolenTechs", "PowersUpBuilding", "Upgrades"),
    }
)
MOST_LISTS = 100
_KEYS = GATE_KEYS.union(GIVING_KEYS, SUPERWEAPON_KEYS)
_WHEN_MADE = attrgetter("id", "made", "first_layer")

Values = Mapping[str, Value]
_Sections = list[Mapping[str, str]]


class Group(NamedTuple):
    """A name such as POWER, with the key that lists its members."""

    members: tuple[ObjectId, ...]
    section: ObjectId
    key: str


class TechData(NamedTuple):
    """It holds no mod, and compares equal across every edit that cannot change what is built."""

    settings: BuildingSettings
    types: dict[ObjectId, Values]  # Of each type, only the keys that are written and that its engine reads.
    groups: dict[str, Group]
    deliveries: dict[str, tuple[ObjectId, ...]]  # What each superweapon delivers.
    houses: tuple[str, ...]
    base_units: tuple[str, ...]
    swapped_in: tuple[str, ...]  # The first of these that a house owns takes the place of its base unit.
    multi_mcv: bool


class Reader:
    def __init__(self) -> None:
        self._outline: object = None
        self._layers: tuple[Layer, ...] = ()
        self._types: dict[ObjectId, Values] = {}
        self._groups: dict[str, Group] = {}

    def read(self, mod: Mod) -> TechData:
        general, settings, edited = mod.settings("General"), building_settings(mod.profile), self._edited(mod)
        self._types = self._read_types(mod, edited)
        if edited is None or not edited.isdisjoint(mod.type_index.records[Kind.SETTINGS]):
            self._groups = {name: _group(mod, name) for name in mod.catalogue.enums["Prerequisite"].words}
        return TechData(
            settings,
            self._types,
            self._groups,
            {
                weapon.name: _ids(weapon, "Deliver.Types")
                for weapon in mod.objects(Kind.SUPERWEAPON)
                if weapon.text("Deliver.Types") and weapon["Type"] == "UnitDelivery"
            },
            tuple(house.name for house in mod.objects(Kind.HOUSE)),
            general.names("BaseUnit")[: 1 if settings.reads_one_base_unit else None],
            tuple(
                unit.name
                for unit in (general.follow_all("HarvesterUnit") if settings.swaps_base_unit else ())
                if unit["DeploysInto"] and not unit["Harvester"]
            ),
            "MultiMCV" in general.keys and general["MultiMCV"],
        )

    def _edited(self, mod: Mod) -> set[str] | None:
        """The sections that differ from those of the last mod read, in lower case. None if all must be read again."""
        records, outline, layers = mod.type_index.records, self._outline, self._layers
        # What a name stands for depends on which types there are, and on when each is made.
        named = chain(*(records[kind].values() for kind in (*TECHNOS, Kind.HOUSE, Kind.SUPERWEAPON)))
        self._outline = mod.profile, mod.catalogue, len(mod.layers), list(map(_WHEN_MADE, named))
        self._layers = mod.layers
        if outline != self._outline:
            return None
        return {name.lower() for name in chain(*map(Layer.changed_since, mod.layers, layers))}

    def _read_types(self, mod: Mod, edited: set[str] | None) -> dict[ObjectId, Values]:
        records, types = mod.type_index.records, {} if edited is None else self._types.copy()
        for kind in TECHNOS:
            by_text: dict[tuple[str | None, ...], Value] = {}  # Most lines are the same in many sections.
            for record in records[kind].values() if edited is None else filter(None, map(records[kind].get, edited)):
                sections = [layer.section(record.id.name) for layer in mod.layers[record.first_layer :]]
                types[record.id] = _values(GameObject(mod, record), sections, by_text)
        return types


def _values(obj: GameObject, sections: _Sections, by_text: dict[tuple[str | None, ...], Value]) -> Values:
    values = {}
    names = [name for section in sections for name in _KEYS.intersection(section)]
    for name in filter(obj.keys.get, names):
        line = (name, *[section.get(name) for section in sections])
        if line not in by_text:
            by_text[line] = obj[name]
        values[name] = by_text[line]
    if obj.keys.get("Prerequisite.Lists", Home.RULES) and any(
        "Prerequisite.List0" in section or "Prerequisite.Lists" in section for section in sections
    ):
        lists = (f"Prerequisite.List{n}" for n in range(min(values.get("Prerequisite.Lists", 0), MOST_LISTS) + 1))
        values |= {name: obj[name] for name in lists if obj.text(name)}
    return values


def _group(mod: Mod, name: str) -> Group:
    general, usual = mod.settings("General"), f"Prerequisite{name.capitalize()}"
    same = (key.name for key in general.keys if key.name.lower() == usual.lower())
    holder, key = general, usual if usual in general.keys else next(same, usual)
    if section := mod.catalogue.enums["Prerequisite"].section:
        own = mod.settings(section)
        written = (key for _, lines in reversed(own.sections(Home.RULES)) for key in lines if key.upper() == name)
        holder, key = next(((own, key) for key in written), (holder, key))
    return Group(_ids(holder, key) + _ids(general, f"{usual}Alternate"), holder.id, key)


def _ids(obj: GameObject, key: str) -> tuple[ObjectId, ...]:
    return tuple(target.id for target in obj.follow_all(key))
