"""What an operation does to the rest of a mod, found by comparing the mod before and after."""

from collections.abc import Iterator, Mapping

from editor.mod.adjustments import is_derived
from editor.mod.ai_texts import has_ai_file
from editor.mod.equality import PLAIN_TYPES
from editor.mod.model import GameObject, Mod
from editor.mod.records import ObjectId, Record
from editor.schema.homes import Home
from editor.schema.keys import Key
from editor.schema.kinds import TECHNOS, Kind
from editor.schema.values import Value
from editor.wording import listing

# Maps, triggers and AI scripts store a type of these kinds by its number.
_NUMBERED = (
    *(*TECHNOS, Kind.WEAPON, Kind.ANIM, Kind.VOXEL_ANIM, Kind.PARTICLE_SYSTEM, Kind.SUPERWEAPON),
    *(Kind.HOUSE, Kind.SIDE, Kind.OVERLAY, Kind.TIBERIUM),
)
_PACKED_IN_MAPS = (Kind.OVERLAY, Kind.TIBERIUM)
_IN_STOCK_AI = (Kind.BUILDING, Kind.SIDE)

Names = Mapping[ObjectId, str]


def side_effects(before: Mod, after: Mod, renamed: Names, subjects: set[ObjectId]) -> list[str]:
    """Warnings about objects other than the `subjects`, which were meant to come or go."""
    warnings, moved = [], {}
    for kind in Kind:
        old = {renamed.get(record.id, name).lower(): record for name, record in before.records(kind).items()}
        new = after.records(kind)
        if kind in _NUMBERED or any(record.id in subjects for name, record in old.items() if name not in new):
            moved[kind] = _moved(old, new)
        old_listed, new_listed = ({name for name, record in some.items() if record.listed} for some in (old, new))
        flipped = [(old.get(name) or new[name]).id for name in sorted(old_listed ^ new_listed)]
        if names := [other.name for other in flipped if other not in subjects]:
            warnings.append(
                f"[{after.profile.list_name(kind)}] repeats a key, so this also adds or drops {listing(names)}."
            )
    warnings += _newly_resolved(before, after, subjects)
    return [*_renumbering(after, moved), *warnings]


def unseen_teams(obj: GameObject) -> list[str]:
    """The warning for an ID that goes away, if the teams that may name it are out of Ricochet's reach."""
    if obj.stray or obj.kind not in (*TECHNOS, Kind.HOUSE):
        return []
    if unread := listing(obj.mod.origin.unread_ai):
        return [f"{unread} could not be read. Any team or trigger there that names {obj.name} will lack it."]
    if has_ai_file(obj.mod):
        return []
    return [f"The mod has no AI file. If the game's own names {obj.name}, its teams and triggers will lack it."]


def unread_sections(before: Mod, after: Mod) -> list[GameObject]:
    """The types that stay, but lose a section, because what first named them in time or in the right case is gone."""
    found = []
    for kind, records in after.type_index.records.items():
        for name, new in records.items():
            old = before.type_index.records[kind].get(name)
            if old and (old.id, old.first_layer) != (new.id, new.first_layer):
                was, now = GameObject(before, old), GameObject(after, new)
                if len(now.sections(now.home)) < len(was.sections(was.home)):
                    found.append(now)
    return found


def differing_keys(original: GameObject, copy: GameObject, names: Names) -> list[Key]:
    """The keys that the game reads differently for the two, apart from the new IDs."""
    renamed = {(old.name.lower(), new.lower()) for old, new in names.items()}

    def same(old: Value, new: Value) -> bool:
        if isinstance(old, tuple) and isinstance(new, tuple):
            return len(old) == len(new) and all(map(same, old, new))
        if isinstance(old, str) and isinstance(new, str):
            pair = old.strip().lower(), new.strip().lower()
            return pair[0] == pair[1] or pair in renamed
        return bool(old == new or old != old)  # A NaN equals nothing.

    # Reading values is slow. Most keys are written in neither, or hold the same number in both.
    old_lines, new_lines = _lines(original), _lines(copy)
    written, rewritten = ({name for *_, name, _ in lines} for lines in (old_lines | new_lines, old_lines ^ new_lines))
    keys = [
        key
        for key in original.keys
        if key.name in (rewritten if key.type in PLAIN_TYPES and not key.resets else written)
        or is_derived(copy.kind, key)
    ]
    return [key for key in keys if not same(original[key], copy[key])]


def _lines(obj: GameObject) -> set[tuple[Home, int, str, str]]:
    sections = [(home, place, found) for home in obj.keys.homes for place, (_, found) in enumerate(obj.sections(home))]
    return {(home, place, name, text) for home, place, section in sections for name, text in section.items()}


def _newly_resolved(before: Mod, after: Mod, subjects: set[ObjectId]) -> Iterator[str]:
    """A value that names a missing type is ignored, until a type takes that ID."""
    for kind, name in sorted(subjects):
        if (new := after.type((kind,), name)) and not before.type((kind,), name):
            waiting = [one for one in before.type_index.mentions.get(name.lower(), ()) if kind in one.key.targets]
            if values := listing(f"{one.user.name}'s {one.key.name}" for one in waiting):
                yield f"{new.name} already stands in {values}, where it will then mean this {kind.label}."


def _moved(old: Mapping[str, Record], new: Mapping[str, Record]) -> list[str]:
    numbers = {name: number for number, name in enumerate(new)}
    shifted = [new[name] for number, name in enumerate(old) if numbers.get(name, number) != number]
    # Other types that no list has are mostly typos, which nothing counts on.
    return [record.id.name for record in shifted if record.listed or record.id.kind is Kind.WEAPON]


def _renumbering(mod: Mod, moved: Mapping[Kind, list[str]]) -> Iterator[str]:
    moved = {kind: names for kind, names in moved.items() if names}
    runs = [
        f"{len(names)} {kind.plural.lower() if names[1:] else kind.label} from {names[0]} on"
        for kind, names in moved.items()
    ]
    if runs:
        effect = ""
        if not moved.keys().isdisjoint(_PACKED_IN_MAPS):
            effect += " Every map has these by number in its packed ground, and will show other ones."
        if moved.keys() & _IN_STOCK_AI and (unread := listing(mod.origin.unread_ai)):
            effect += f" AI scripts go by number, and will get another type: {unread} could not be read."
        elif moved.keys() & _IN_STOCK_AI and not has_ai_file(mod):
            effect += " The game's own AI scripts go by number, and will get another type: the mod has no AI file."
        yield f"Later entries will be renumbered: {listing(runs)}.{effect}"
