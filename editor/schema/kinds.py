"""The kinds of object that a mod holds."""

from enum import StrEnum
from functools import cached_property


class Kind(StrEnum):
    """In the order that the browser lists them."""

    VEHICLE = "vehicle"
    INFANTRY = "infantry"
    AIRCRAFT = "aircraft"
    BUILDING = "building"
    WEAPON = "weapon"
    PROJECTILE = "projectile"
    WARHEAD = "warhead"
    ARMOUR = "armour"
    ROCKET = "rocket"
    VOXEL_ANIM = "voxel_anim"
    ANIM = "anim"
    PARTICLE_SYSTEM = "particle_system"
    PARTICLE = "particle"
    SUPERWEAPON = "superweapon"
    SHIELD = "shield"
    ATTACH_EFFECT = "attach_effect"
    RADIATION = "radiation"
    LASER_TRAIL = "laser_trail"
    TUNNEL = "tunnel"
    INSIGNIA = "insignia"
    DIGITAL_DISPLAY = "digital_display"
    SELECT_BOX = "select_box"
    BANNER = "banner"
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
        return _LABELS[self][0]

    @property
    def plural(self) -> str:
        return _LABELS[self][1]

    @cached_property
    def in_art(self) -> bool:
        """Whether its own section is in art, and not in rules."""
        return self in _IN_ART

    @property
    def listed_in_art(self) -> bool:
        """Whether the list of its types is in art, and not in rules."""
        return self is Kind.LASER_TRAIL


_LABELS = {
    Kind.VEHICLE: ("vehicle", "Vehicles"),
    Kind.INFANTRY: ("infantry", "Infantry"),
    Kind.AIRCRAFT: ("aircraft", "Aircraft"),
    Kind.BUILDING: ("building", "Buildings"),
    Kind.WEAPON: ("weapon", "Weapons"),
    Kind.PROJECTILE: ("projectile", "Projectiles"),
    Kind.WARHEAD: ("warhead", "Warheads"),
    Kind.ARMOUR: ("armour", "Armours"),
    Kind.ROCKET: ("rocket", "Rockets"),
    Kind.VOXEL_ANIM: ("voxel debris", "Voxel debris"),
    Kind.ANIM: ("animation", "Animations"),
    Kind.PARTICLE_SYSTEM: ("particle system", "Particle systems"),
    Kind.PARTICLE: ("particle", "Particles"),
    Kind.SUPERWEAPON: ("superweapon", "Superweapons"),
    Kind.SHIELD: ("shield", "Shields"),
    Kind.ATTACH_EFFECT: ("attached effect", "Attached effects"),
    Kind.RADIATION: ("radiation type", "Radiation types"),
    Kind.LASER_TRAIL: ("laser trail", "Laser trails"),
    Kind.TUNNEL: ("tunnel", "Tunnels"),
    Kind.INSIGNIA: ("insignia", "Insignia"),
    Kind.DIGITAL_DISPLAY: ("digital display", "Digital displays"),
    Kind.SELECT_BOX: ("selection box", "Selection boxes"),
    Kind.BANNER: ("banner", "Banners"),
    Kind.SETTINGS: ("global settings", "Global settings"),
    Kind.HOUSE: ("house", "Houses"),
    Kind.SIDE: ("side", "Sides"),
    Kind.DIFFICULTY: ("difficulty", "Difficulties"),
    Kind.TIBERIUM: ("Tiberium", "Tiberium"),
    Kind.TERRAIN: ("terrain object", "Terrain objects"),
    Kind.OVERLAY: ("overlay", "Overlays"),
    Kind.SMUDGE: ("smudge", "Smudges"),
    Kind.LAND: ("land type", "Land types"),
    Kind.MISSION: ("mission", "Missions"),
    Kind.THEATER: ("theater", "Theaters"),
    Kind.SEQUENCE: ("infantry sequence", "Infantry sequences"),
    Kind.LIST: ("list", "Lists"),
    Kind.OTHER: ("rules section", "Other rules sections"),
    Kind.ART: ("art section", "Other art sections"),
}
_IN_ART = frozenset({Kind.ANIM, Kind.LASER_TRAIL, Kind.SEQUENCE, Kind.ART})

TECHNOS = (Kind.VEHICLE, Kind.INFANTRY, Kind.AIRCRAFT, Kind.BUILDING)
