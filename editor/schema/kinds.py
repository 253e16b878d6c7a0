"""The kinds of object that a mod holds."""

from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    """In the order that the browser lists them. A kind's value names its file in the catalogue."""

    VEHICLE = "vehicle"
    INFANTRY = "infantry"
    AIRCRAFT = "aircraft"
    BUILDING = "building"
    WEAPON = "weapon"
    PROJECTILE = "projectile"
    WARHEAD = "warhead"
    VOXEL_ANIM = "voxel_anim"
    ANIM = "anim"
    PARTICLE_SYSTEM = "particle_system"
    PARTICLE = "particle"
    SUPERWEAPON = "superweapon"
    SETTINGS = "settings"
    HOUSE = "house"
    SIDE = "side"
    DIFFICULTY = "difficulty"
    TIBERIUM = "tiberium"
    TERRAIN = "terrain"
    OVERLAY = "overlay"
    SMUDGE = "smudge"
    LAND = "land"
    MISSION = "mission"
    THEATER = "theater"
    SEQUENCE = "sequence"
    LIST = "list"
    OTHER = "other"
    ART = "art"

    @property
    def label(self) -> str:
        return _TRAITS[self].label

    @property
    def plural(self) -> str:
        return _TRAITS[self].plural

    @property
    def registry(self) -> str | None:
        """The section that lists the types of this kind."""
        return _TRAITS[self].registry

    @property
    def scopes(self) -> tuple[str, ...]:
        """The catalogue files that hold its keys, from the most general to its own."""
        return _TRAITS[self].scopes

    @property
    def in_art(self) -> bool:
        """Is its own section in art, not in rules?"""
        return self in _IN_ART


class _Traits(NamedTuple):
    label: str
    plural: str
    registry: str | None
    scopes: tuple[str, ...]


_OBJECT = ("type", "object")
_TECHNO = (*_OBJECT, "techno")
_TRAITS = {
    Kind.VEHICLE: _Traits("vehicle", "Vehicles", "VehicleTypes", (*_TECHNO, "vehicle")),
    Kind.INFANTRY: _Traits("infantry", "Infantry", "InfantryTypes", (*_TECHNO, "infantry")),
    Kind.AIRCRAFT: _Traits("aircraft", "Aircraft", "AircraftTypes", (*_TECHNO, "aircraft")),
    Kind.BUILDING: _Traits("building", "Buildings", "BuildingTypes", (*_TECHNO, "building")),
    Kind.WEAPON: _Traits("weapon", "Weapons", "Weapons", ("type", "weapon")),
    Kind.PROJECTILE: _Traits("projectile", "Projectiles", None, (*_OBJECT, "projectile")),
    Kind.WARHEAD: _Traits("warhead", "Warheads", "Warheads", ("type", "warhead")),
    Kind.VOXEL_ANIM: _Traits("voxel debris", "Voxel debris", "VoxelAnims", (*_OBJECT, "voxel_anim")),
    Kind.ANIM: _Traits("animation", "Animations", "Animations", ("anim",)),
    Kind.PARTICLE_SYSTEM: _Traits(
        "particle system", "Particle systems", "ParticleSystems", (*_OBJECT, "particle_system")
    ),
    Kind.PARTICLE: _Traits("particle", "Particles", "Particles", (*_OBJECT, "particle")),
    Kind.SUPERWEAPON: _Traits("superweapon", "Superweapons", "SuperWeaponTypes", ("type", "superweapon")),
    Kind.SETTINGS: _Traits("global settings", "Global settings", None, ()),
    Kind.HOUSE: _Traits("house", "Houses", "Houses", ("type", "house")),
    Kind.SIDE: _Traits("side", "Sides", "Sides", ("type", "side")),
    Kind.DIFFICULTY: _Traits("difficulty", "Difficulties", None, ("difficulty",)),
    Kind.TIBERIUM: _Traits("Tiberium", "Tiberium", "Tiberiums", ("type", "tiberium")),
    Kind.TERRAIN: _Traits("terrain object", "Terrain objects", "TerrainTypes", (*_OBJECT, "terrain")),
    Kind.OVERLAY: _Traits("overlay", "Overlays", "OverlayTypes", (*_OBJECT, "overlay")),
    Kind.SMUDGE: _Traits("smudge", "Smudges", "SmudgeTypes", (*_OBJECT, "smudge")),
    Kind.LAND: _Traits("land type", "Land types", None, ("land",)),
    Kind.MISSION: _Traits("mission", "Missions", None, ("mission",)),
    Kind.THEATER: _Traits("theater", "Theaters", "Theaters", ("theater",)),
    Kind.SEQUENCE: _Traits("infantry sequence", "Infantry sequences", None, ("sequence",)),
    Kind.LIST: _Traits("list", "Lists", None, ()),
    Kind.OTHER: _Traits("rules section", "Other rules sections", None, ()),
    Kind.ART: _Traits("art section", "Other art sections", None, ()),
}
_IN_ART = frozenset({Kind.ANIM, Kind.SEQUENCE, Kind.ART})

TECHNOS = (Kind.VEHICLE, Kind.INFANTRY, Kind.AIRCRAFT, Kind.BUILDING)
REGISTRIES = {traits.registry: kind for kind, traits in _TRAITS.items() if traits.registry}
