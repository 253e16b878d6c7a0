"""The named behaviours that some engines have and others lack. Each profile's `quirks.toml` switches them on or off."""

from enum import StrEnum, auto


class Quirk(StrEnum):
    # The catalogue
    BORROWED_KEYS = auto()  # The keys are another game's, so names and text are taken as they are written.
    STILL_GAINS_KEYS = auto()  # A newer release may read a key that the catalogue lacks.

    # Files
    SIGNED_LANGUAGE_FILE = auto()  # The game does not start unless LANGRULE.INI ends with the right [Digest].
    ASKS_WHICH_RULES = auto()  # A second RULE*.INI makes the game ask which to load.
    MISSING_INCLUDE_ENDS_GAME = auto()
    INHERITANCE_CYCLE_CRASHES = auto()

    # Values
    BAD_NUMBERS_STORE_GARBAGE = auto()  # A decimal or a point that cannot be read leaves stray memory in the key.
    SHORT_VECTOR_CRASHES = auto()
    SHORT_VERSES_CRASH = auto()
    VERSES_GROW = auto()  # Verses has an entry for each armour that the mod adds.
    ZERO_BURST_CRASHES = auto()
    SMALL_SHAKE_CRASHES = auto()  # The game divides by half of ShakeScreen.
    CAMEO_SORT_RESETS = auto()  # A later layer's section resets SortCameoAsBaseDefense.

    # Objects that the engine knows by their ID or their number
    GRENADIER_EXPLODES = auto()  # E2 explodes, whatever its section says.
    FIXED_WALL_COST = auto()
    FIXED_WALL_RANGE = auto()
    RANDOM_MAP_NEEDS_HOUSES = auto()
    TIBERIUM_OVERLAYS_MUST_MATCH = auto()

    # Artwork
    LOOSE_PICTURES_UNSEEN = auto()  # SHP files are read only from archives.
    THEATER_BY_SECOND_LETTER = auto()  # NewTheater works on any name whose second letter is a theater's.
    THEATER_FOR_MOST_NAMES = auto()  # NewTheater works on any name but those of a few stock buildings.
