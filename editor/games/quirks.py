"""The named behaviours that some engines have and others lack. Each profile's `quirks.toml` switches them on or off."""

from enum import StrEnum, auto


class Quirk(StrEnum):
    # The catalogue
    STILL_GAINS_KEYS = auto()  # A newer release may read a key that the catalogue lacks.

    # Files
    SAMPLES_KEY_IS_NEW = auto()  # The released version ignores a sound's Sounds, which later ones read.
    SIGNED_LANGUAGE_FILE = auto()  # The game does not start unless LANGRULE.INI ends with the right [Digest].
    ASKS_WHICH_RULES = auto()  # A second RULE*.INI makes the game ask which to load.
    MISSING_INCLUDE_ENDS_GAME = auto()
    INHERITANCE_CYCLE_CRASHES = auto()
    INCLUDES_SHARE_LIST_KEYS = auto()  # An included file's list is merged key by key, so a reused key loses an entry.
    MODIFIERS_NOT_INHERITED = auto()  # A warhead's Modifier.<armour> does not pass to its heirs.

    # Values
    BAD_NUMBERS_STORE_GARBAGE = auto()  # A decimal or a point that cannot be read leaves stray memory in the key.
    SHORT_VECTOR_CRASHES = auto()
    SHORT_VERSES_CRASH = auto()
    VERSES_GROW = auto()  # Verses has an entry for each armour that the mod adds.
    ZERO_BURST_CRASHES = auto()
    SMALL_SHAKE_CRASHES = auto()  # The game divides by half of ShakeScreen.
    CAMEO_SORT_RESETS = auto()  # A later layer's section resets SortCameoAsBaseDefense.
    POWERUPS_HAVE_WATER_FLAG = auto()  # A line of [Powerups] has a yes or a no before its number.
    OVERLAY_NUMBER_IS_A_BYTE = auto()
    CRASHES_ARE_INFERRED = auto()  # Some are known only of the earlier game whose code this one shares.

    # Weapons and damage
    DAMAGE_BY_SPREAD = auto()  # Spread thins a blast, and a close hit deals at least MinDamage.
    SHELL_SPEED_FROM_RANGE = auto()  # Range gives a shell its speed, and the ground stops it or bounces it.
    SHARP_TURNS_WRAP = auto()
    AIRBURST_FIRES_WEAPON = auto()  # Airburst fires the AirburstWeapon even without Splits.
    HEALING_READS_OUTSIDE_ANIM_LIST = auto()
    HEALING_WITH_ANIM_LIST_CRASHES = auto()
    WIDE_CELL_SPREAD_CRASHES = auto()
    AIRCRAFT_RAILGUN_CRASHES = auto()
    AIRCRAFT_FIRE_ONCE_CRASHES = auto()
    WEAPON_CHECKED_WHEN_BUILT = auto()  # A broken weapon ends the game only when its holder is built.
    SPAWNER_NEEDS_SPAWNS = auto()
    FIFTEEN_WEAPONS = auto()  # The most that WeaponCount can be.
    EIGHTEEN_WEAPONS = auto()

    # Debris and animations
    DEBRIS_TYPES_GO_ROUND = auto()  # The game goes round DebrisTypes until it has thrown enough.
    VOXEL_DAMAGE_NEEDS_WARHEAD = auto()
    NEXT_DOUBLES_START = auto()
    ANIMATIONS_LIGHT_FIRES = auto()  # Scorch and Flamer start SmallFire and LargeFire.
    PRODUCTION_ANIM_NEEDS_WEAPONS_FACTORY = auto()

    # Units and buildings
    ARMED_HARVESTER_IDLES = auto()
    ZERO_MOVEMENT_RATES_CRASH = auto()  # The game divides by WalkRate and by JumpjetWobbles.
    SURVIVORS_FOLLOW_OWNER = auto()
    CANCELLED_YARD_CRASHES = auto()
    YARD_NEEDS_AI_BUILD_THIS = auto()
    LAUNCHER_KEY_REPLACED = auto()  # ProduceCashAmount is read in place of ICBMLauncher.
    SPOTLIGHT_CRASHES = auto()
    REFUSES_REPAIRING_AIR_FACTORY = auto()
    REPAIR_DIVIDES_BY_STEPS = auto()  # A repair's price is divided by Strength / RepairStep, which can be 0.
    TEN_MUZZLE_FLASHES = auto()

    # Objects that the engine knows by their ID or their number
    GRENADIER_EXPLODES = auto()  # E2 explodes, whatever its section says.
    FIXED_WALL_COST = auto()
    FIXED_WALL_RANGE = auto()
    SIDES_KEEP_OLD_IDS = auto()  # The first sides are GDI, Nod and ThirdSide, whatever players call them.
    ONLY_FV_CHANGES_TURRET = auto()
    RANDOM_MAP_NEEDS_HOUSES = auto()
    TIBERIUM_OVERLAYS_MUST_MATCH = auto()

    # Artwork
    ONE_CUSTOM_PALETTE = auto()
    LOOSE_PICTURES_UNSEEN = auto()  # SHP files are read only from archives.
    THEATER_BY_SECOND_LETTER = auto()  # NewTheater works on any name whose second letter is a theater's.
    THEATER_FOR_MOST_NAMES = auto()  # NewTheater works on any name but those of a few stock buildings.
