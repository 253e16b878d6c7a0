"""Telling a type that was renamed from one that was removed and another that was added."""

from collections.abc import Iterator, Mapping
from functools import cache

from editor.compare.changes import value_change
from editor.compare.difference import Difference, Status, ValueChange
from editor.mod.editing import existing
from editor.mod.model import GameObject, Mod
from editor.schema.kinds import Kind

_NewNames = Mapping[tuple[Kind, str], str]  # By the kind and the old ID. Both IDs are in lower case.
_Pair = tuple[Difference, Difference]  # The removed type and the added one.


def with_renames(old: Mod, new: Mod, found: list[Difference]) -> list[Difference]:
    """Each renamed type becomes one changed section. Lists and references that only follow its ID are left out."""
    pairs = _certain(old, new, list(_pairs(old, new, found)))
    before, names = {added.object: removed for removed, added in pairs}, _new_names(pairs)
    gone, kept = {removed.object for removed in before.values()}, []
    for difference in found:
        if difference.status is Status.CHANGED:
            values = tuple(change for change in difference.values if not _follows(change, names))
            kept += [difference._replace(values=values)] if values else []
        elif difference.is_borrowed_art or not (difference.object in before or difference.object in gone):
            kept.append(difference)
        elif removed := before.get(difference.object):
            values = tuple(_changes(old, removed, new, difference, names))
            kept.append(difference._replace(status=Status.CHANGED, values=values, old_section=removed.section))
    return kept


def _pairs(old: Mod, new: Mod, found: list[Difference]) -> Iterator[_Pair]:
    """Types that stand in one place among their kind and share most of their lines, which no third type has."""
    removed, added = _by_place(old, new, found, Status.REMOVED), _by_place(new, old, found, Status.ADDED)

    @cache
    def every(kind: Kind) -> list[set[tuple[str, str]]]:
        return [_lines(obj) for mod in (old, new) for obj in mod.objects(kind)]

    for place, gone in removed.items():
        for was, now in zip(gone, added.get(place, ()), strict=False):
            old_lines, new_lines = _lines(existing(old, was.object)), _lines(existing(new, now.object))
            common = old_lines & new_lines
            is_alike = 3 * len(common) >= 2 * max(len(old_lines), len(new_lines), 1)
            if is_alike and sum(common <= lines for lines in every(was.object.kind)) == 2:
                yield was, now


def _certain(old: Mod, new: Mod, pairs: list[_Pair]) -> list[_Pair]:
    """Those that differ in at most one value, apart from the new IDs of the others that are kept."""
    while True:
        names = _new_names(pairs)
        kept = [(was, now) for was, now in pairs if len(list(_changes(old, was, new, now, names))) <= 1]
        if len(kept) == len(pairs):
            return kept
        pairs = kept


def _new_names(pairs: list[_Pair]) -> _NewNames:
    return {(now.object.kind, was.section.lower()): now.object.name.lower() for was, now in pairs}


def _lines(obj: GameObject) -> set[tuple[str, str]]:
    return {line for _, section in obj.sections(obj.home) for line in section.items()}


def _by_place(
    mod: Mod, other: Mod, found: list[Difference], status: Status
) -> dict[tuple[Kind, str], list[Difference]]:
    """The types that only `mod` has, in its order, by their kind and the last type before them that both have."""
    wanted = {each.object: each for each in found if each.status is status and not each.is_borrowed_art}
    places: dict[tuple[Kind, str], list[Difference]] = {}
    for kind in {one.kind for one in wanted}:
        last = ""
        for folded, record in mod.records(kind).items():
            if folded in other.records(kind):
                last = folded
            elif record.id in wanted:
                places.setdefault((kind, last), []).append(wanted[record.id])
    return places


def _changes(old: Mod, removed: Difference, new: Mod, added: Difference, names: _NewNames) -> Iterator[ValueChange]:
    was, now = existing(old, removed.object), existing(new, added.object)
    for key in {change.key.name: change.key for change in (*removed.values, *added.values)}.values():
        if (sides := value_change(key, was, now)) and not _follows(change := ValueChange(now.id, key, *sides), names):
            yield change


def _follows(change: ValueChange, names: _NewNames) -> bool:
    """Whether the new IDs are all that changed."""
    if change.note:
        kind, listed = change.key.targets[0], change.key.name.lower()
        return (kind, listed) in names or any((one, name) == (kind, listed) for (one, _), name in names.items())
    was, now = ([name.strip() for name in (side.text or "").lower().split(",")] for side in (change.old, change.new))
    renamed = [next((names[kind, name] for kind in change.key.targets if (kind, name) in names), name) for name in was]
    return was != renamed == now
