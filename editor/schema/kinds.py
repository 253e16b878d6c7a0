"""The kinds of object that a mod holds."""

from enum import StrEnum
from functools import cached_property

from editor.schema.homes import MAIN_HOMES, Home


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
    SOUND = "sound"
    SOUND_DEFAULTS = "sound_defaults"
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
    THEATER_TYPE = "theater_type"
    TILE_SET = "tile_set"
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
    def home(self) -> Home:
        """Where its own section is."""
        return _HOMES.get(self, Home.RULES)

    @cached_property
    def in_art(self) -> bool:
        return self.home is Home.ART

    @cached_property
    def has_own_ini(self) -> bool:
        """Whether its sections are neither in rules nor in art, as those of sounds and theaters are."""
        return self.home not in MAIN_HOMES

    @property
    def list_home(self) -> Home:
        """Where the list of its types is."""
        return Home.RULES if self is Kind.ANIM else self.home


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
    Kind.SOUND: ("sound", "Sounds"),
    Kind.SOUND_DEFAULTS: ("sound defaults", "Sound defaults"),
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
    Kind.THEATER_TYPE: ("theater type", "Theater types"),
    Kind.TILE_SET: ("tile set", "Tile sets"),
    Kind.SEQUENCE: ("infantry sequence", "Infantry sequences"),
    Kind.LIST: ("list", "Lists"),
    Kind.OTHER: ("rules section", "Other rules sections"),
    Kind.ART: ("art section", "Other art sections"),
}
_HOMES = {
    **dict.fromkeys((Kind.ANIM, Kind.LASER_TRAIL, Kind.SEQUENCE, Kind.ART), Home.ART),
    **dict.fromkeys((Kind.SOUND, Kind.SOUND_DEFAULTS), Home.SOUND),
    Kind.THEATER_TYPE: Home.THEATERS,
    Kind.TILE_SET: Home.TILES,
}

TECHNOS = (Kind.VEHICLE, Kind.INFANTRY, Kind.AIRCRAFT, Kind.BUILDING)
