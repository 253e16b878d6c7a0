"""What the table can show: which objects make rows, and which keys and figures make columns."""

from collections import Counter
from collections.abc import Collection, Sequence
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

from editor.mod.model import GameObject, Mod
from editor.mod.type_index import ObjectId
from editor.schema.keys import NUMBERS, Home, Key
from editor.schema.kinds import TECHNOS, Kind

ARMED = frozenset({*TECHNOS, Kind.WEAPON})
_FIXED = (Kind.SETTINGS, Kind.DIFFICULTY, Kind.LAND, Kind.MISSION)
_STARTING_KEYS = 8
_STARTING_FIGURES = ("Shots to kill", "Seconds to kill", "Frames a shot", "DPS vs none", "DPS vs heavy")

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


FIGURE_HELP = {
    Figure.DAMAGE: "What one direct hit takes off, after Verses, MinDamage and MaxDamage. A railgun's beam counts.",
    Figure.FRAMES: "The mean frames from one shot to the next, as a plain vehicle fires a weapon or as each unit does.",
    Figure.DPS: "Direct hits only, at the game speed that the preview is set to.",
    Figure.SHOTS: "Direct hits needed to destroy the target.",
    Figure.SECONDS: "From the first shot to the last, at the game speed that the preview is set to.",
}


class Column(NamedTuple):
    """A key, or a figure that is worked out. With neither an armour nor a target, a figure uses the sheet's target."""

    title: str  # Unique. It is what is exported, remembered, and typed in a filter.
    key: Key | None = None
    figure: Figure | None = None
    armour: str | None = None
    target: ObjectId | None = None

    @property
    def is_numeric(self) -> bool:
        return self.key is None or self.key.type in NUMBERS

    @property
    def group(self) -> str:
        return self.key.group if self.key else "Computed"

    @property
    def help(self) -> str:
        return self.key.help if self.key else FIGURE_HELP[self.figure] if self.figure else ""

    def key_of(self, obj: GameObject) -> Key | None:
        """The key behind an object's cell. None if the column is computed, or the object has no such key."""
        if self.key is None:
            return None
        return obj.keys.get(self.key.name, self.key.home) if self.key.is_known else self.key


def figure_columns(mod: Mod) -> list[Column]:
    armours = mod.catalogue.enums["Armor"].words
    return [
        *(Column(f"Damage vs {armour}", figure=Figure.DAMAGE, armour=armour) for armour in armours),
        Column(Figure.FRAMES.value, figure=Figure.FRAMES),
        *(Column(f"DPS vs {armour}", figure=Figure.DPS, armour=armour) for armour in armours),
        *(Column(figure.value, figure=figure) for figure in (Figure.SHOTS, Figure.SECONDS)),
    ]


def row_objects(mod: Mod, kinds: Sequence[Kind]) -> list[GameObject]:
    """Types in the order of their numbers, then unused sections. A bare name in a list has nothing to show."""
    types = [obj for kind in kinds for obj in mod.objects(kind) if kind in _FIXED or obj.has_section]
    return types + [obj for kind in kinds for obj in mod.strays(kind)]


def known_columns(mod: Mod, kinds: Sequence[Kind]) -> dict[str, Column]:
    """The columns by title: every key of the catalogue that these kinds have, then the figures."""
    keys: dict[tuple[str, Home], Key] = {}
    for kind in kinds:
        for section in mod.catalogue.settings_sections if kind is Kind.SETTINGS else ("",):
            for key in mod.catalogue.keys_of(kind, section):
                keys.setdefault((key.name, key.home), key)
    columns = [Column(_title(key, keys), key) for key in keys.values()]
    return {column.title: column for column in (*columns, *(figure_columns(mod) if ARMED.issuperset(kinds) else ()))}


def unknown_columns(objects: Sequence[GameObject]) -> dict[str, Column]:
    """The keys that these objects' own sections hold and the catalogue lacks, such as an engine extension's."""
    names = {name: obj for obj in objects for _, section in obj.sections(obj.home) for name in section}
    return {name: Column(name, obj.key(name)) for name, obj in sorted(names.items()) if name not in obj.keys}


def starting_titles(mod: Mod, kinds: Sequence[Kind], objects: Collection[GameObject]) -> list[str]:
    """The keys that the catalogue flags. A kind that has none starts with the keys that are written most."""
    columns = known_columns(mod, kinds)
    flagged = [title for title, column in columns.items() if column.key and "column" in column.key.flags]
    if not flagged:
        written = Counter(name for obj in objects for _, section in obj.sections(obj.home) for name in section)
        return [name for name, _ in written.most_common(_STARTING_KEYS)]
    is_named = 2 * sum(bool(obj.title) for obj in islice(objects, 20)) > min(len(objects), 20)
    return [title for title in (*["Name"] * is_named, *flagged, *_STARTING_FIGURES) if title in columns]


def _title(key: Key, keys: dict[tuple[str, Home], Key]) -> str:
    """A few keys, such as FireAngle, are read from two sections."""
    twins = [home for home in Home if (key.name, home) in keys]
    return key.name if key.home is twins[0] else f"{key.name} (art)" if Home.RULES in twins else f"{key.name} (image)"
