"""What the table can show: which objects make rows, and which keys and figures make columns."""

from collections import Counter
from collections.abc import Collection, Sequence
from enum import StrEnum
from typing import NamedTuple

from editor.mod.model import GameObject, Mod
from editor.mod.records import ObjectId
from editor.parameters.firer import weapon_in
from editor.schema.homes import Home
from editor.schema.keys import NUMBERS, Key
from editor.schema.kinds import TECHNOS, Kind

ARMED = frozenset({*TECHNOS, Kind.WEAPON})
_FIXED = (Kind.SETTINGS, Kind.DIFFICULTY, Kind.LAND, Kind.MISSION)
_STARTING_KEYS = 8
_STARTING_FIGURES = (
    *("Build time", "Weapon range", "DPS vs none", "DPS vs heavy", "Shots to kill", "Seconds to kill", "Frames a shot"),
    *("Primary.Damage", "Primary.ROF"),
)

# What the rows can be, by the name that is shown and remembered.
ROW_SETS: dict[str, tuple[Kind, ...]] = {
    **{kind.plural: (kind,) for kind in TECHNOS},
    "All units": (Kind.VEHICLE, Kind.INFANTRY, Kind.AIRCRAFT),
    "Units and buildings": TECHNOS,
    **{kind.plural: (kind,) for kind in Kind if kind is not Kind.LIST},
}


class Figure(StrEnum):
    DAMAGE = "Damage a shot"
    FRAMES = "Frames a shot"
    DPS = "Damage a second"
    SHOTS = "Shots to kill"
    SECONDS = "Seconds to kill"
    BUILD_TIME = "Build time"
    RANGE = "Weapon range"
    SORTIE = "Damage a sortie"
    PAD = "Seconds on the pad"
    VALUE = "DPS per 1000"
    TOUGHNESS = "Strength per 1000"
    DUEL = "Duel"
    CREDITS = "Equal credits"


FIGHTS = (Figure.DUEL, Figure.CREDITS)
_DECIMAL_PLACES = {
    **dict.fromkeys((Figure.DAMAGE, Figure.SHOTS, Figure.SORTIE, Figure.TOUGHNESS, Figure.DUEL), 0),
    **dict.fromkeys((Figure.RANGE, Figure.CREDITS), 2),
}

FIGURE_HELP = {
    Figure.DAMAGE: "What one direct hit takes off, after Verses, MinDamage and MaxDamage. A railgun's beam counts.",
    Figure.FRAMES: "The mean frames from one shot to the next, as a plain vehicle fires a weapon or as each unit does.",
    Figure.DPS: "Direct hits only, at the game speed that the preview is set to.",
    Figure.SHOTS: "Direct hits needed to destroy the target.",
    Figure.SECONDS: "From the first shot to the last, at the game speed that the preview is set to.",
    Figure.BUILD_TIME: "Seconds to build it with one factory and full power, at the preview's game speed.",
    Figure.RANGE: "The Range of its weapon, in cells.",
    Figure.SORTIE: "The most that an aircraft deals before it must rearm, or in one pass if it never must.",
    Figure.PAD: "How long an aircraft takes to get all its Ammo back.",
    Figure.VALUE: "Damage a second for each 1000 credits of its Cost.",
    Figure.TOUGHNESS: "Strength for each 1000 credits of its Cost.",
    Figure.DUEL: "Whether it wins against the target, one on one, and how much health the winner keeps.",
    Figure.CREDITS: "How many credits of the target one credit of it is a match for. Above 1 it wins. An estimate.",
}


class Column(NamedTuple):
    """A key, or a figure that is worked out. With neither an armour nor a target, a figure uses the sheet's target."""

    title: str  # Unique. It is what is exported, remembered, and typed in a filter.
    key: Key | None = None
    figure: Figure | None = None
    armour: str | None = None
    target: ObjectId | None = None
    slot: str | None = None  # The key is that of the weapon in this slot.

    @property
    def decimal_places(self) -> int:
        return _DECIMAL_PLACES.get(self.figure, 1) if self.figure else 0

    @property
    def is_numeric(self) -> bool:
        return self.key is None or self.key.type in NUMBERS

    @property
    def group(self) -> str:
        return f"{self.slot} weapon" if self.slot else self.key.group if self.key else "Computed"

    @property
    def help(self) -> str:
        return self.key.help if self.key else FIGURE_HELP[self.figure] if self.figure else ""

    def subject(self, row: GameObject) -> tuple[GameObject, Key | None]:
        """The object and the key behind a row's cell. There is no key if it is computed, or the row has no such key."""
        obj = weapon_in(row, self.slot) if self.slot else row
        if self.key is None or obj is None:
            return row, None
        return obj, obj.keys.get(self.key.name, self.key.home) if self.key.is_known else self.key


def figure_columns(mod: Mod, kinds: Sequence[Kind]) -> list[Column]:
    def plain(*figures: Figure) -> list[Column]:
        return [Column(figure.value, figure=figure) for figure in figures]

    def by_armour(title: str, figure: Figure) -> list[Column]:
        armours = mod.catalogue.enums["Armor"].words
        return [Column(title.format(armour), figure=figure, armour=armour) for armour in armours]

    if not ARMED.issuperset(kinds):
        return []
    columns = by_armour("Damage vs {}", Figure.DAMAGE) + plain(Figure.FRAMES) + by_armour("DPS vs {}", Figure.DPS)
    columns += plain(Figure.SHOTS, Figure.SECONDS)
    if Kind.WEAPON not in kinds:
        columns += plain(Figure.BUILD_TIME, Figure.RANGE, *FIGHTS, Figure.TOUGHNESS)
        columns += by_armour("DPS vs {} per 1000", Figure.VALUE)
    if Kind.AIRCRAFT in kinds:
        columns += by_armour("Sortie vs {}", Figure.SORTIE) + plain(Figure.PAD)
    return columns


def weapon_columns(mod: Mod, kinds: Sequence[Kind]) -> list[Column]:
    """The keys of a unit's weapons, such as Primary.ROF."""
    slots = mod.profile.weapon_slots if set(TECHNOS).issuperset(kinds) else ()
    keys = list(mod.catalogue.keys_of(Kind.WEAPON, ""))
    return [Column(f"{slot}.{key.name}", key, slot=slot) for slot in slots for key in keys]


def row_objects(mod: Mod, kinds: Sequence[Kind]) -> list[GameObject]:
    """Types in the order of their numbers, then unused sections. A bare name in a list has nothing to show."""
    types = [obj for kind in kinds for obj in mod.objects(kind) if kind in _FIXED or obj.has_section]
    return types + [obj for kind in kinds for obj in mod.strays(kind)]


def known_columns(mod: Mod, kinds: Sequence[Kind]) -> dict[str, Column]:
    """The columns by title: every key of the catalogue that these kinds have, their weapons', and the figures."""
    keys: dict[tuple[str, Home], Key] = {}
    for kind in kinds:
        for section in mod.catalogue.settings_sections if kind is Kind.SETTINGS else ("",):
            for key in mod.catalogue.keys_of(kind, section):
                keys.setdefault((key.name, key.home), key)
    columns = [Column(_title(key, keys), key) for key in keys.values()]
    return {column.title: column for column in (*columns, *weapon_columns(mod, kinds), *figure_columns(mod, kinds))}


def written_columns(objects: Sequence[GameObject]) -> dict[str, Column]:
    """The keys that these objects' own sections hold, with numbered ones and those that the catalogue lacks."""
    names = {name: obj for obj in objects for _, section in obj.sections(obj.home) for name in section}
    return {name: Column(name, obj.key(name)) for name, obj in sorted(names.items())}


def starting_titles(mod: Mod, kinds: Sequence[Kind], objects: Collection[GameObject]) -> list[str]:
    """The keys that the catalogue flags. A kind that has none starts with the keys that are written most."""
    columns = known_columns(mod, kinds)
    flagged = [
        title for title, column in columns.items() if column.key and not column.slot and "column" in column.key.flags
    ]
    if not flagged:
        written = Counter(name for obj in objects for _, section in obj.sections(obj.home) for name in section)
        return [name for name, _ in written.most_common(_STARTING_KEYS)]
    return [title for title in (*flagged, *_STARTING_FIGURES) if title in columns]


def _title(key: Key, keys: dict[tuple[str, Home], Key]) -> str:
    """A few keys, such as FireAngle, are read from two sections."""
    twins = [home for home in Home if (key.name, home) in keys]
    return key.name if key.home is twins[0] else f"{key.name} (art)" if Home.RULES in twins else f"{key.name} (image)"
