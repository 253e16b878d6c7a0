"""Telling a type that was renamed from one that was removed and another that was added."""

from collections.abc import Iterator, Mapping

from editor.compare.changes import value_change
from editor.compare.difference import Difference, Status, ValueChange
from editor.mod.editing import existing
from editor.mod.model import Mod
from editor.schema.kinds import Kind

_NewNames = Mapping[tuple[Kind, str], str]  # By the kind and the old ID. Both IDs are in lower case.


def with_renames(old: Mod, new: Mod, found: list[Difference]) -> list[Difference]:
    """Each renamed type becomes one changed section. Lists and references that only follow its ID are left out."""
    before = {added.object: removed for removed, added in _pairs(old, new, found)}
    names = {(one.kind, removed.section.lower()): one.name.lower() for one, removed in before.items()}
    gone, kept = {removed.object for removed in before.values()}, []
    for difference in found:
        if difference.status is Status.CHANGED:
            values = tuple(change for change in difference.values if not _follows(change, names))
            kept += [difference._replace(values=values)] if values else []
        elif difference.is_borrowed_art or not (difference.object in before or difference.object in gone):
            kept.append(difference)
        elif removed := before.get(difference.object):
            values = tuple(each for each in _changes(old, removed, new, difference) if not _follows(each, names))
            kept.append(difference._replace(status=Status.CHANGED, values=values, old_section=removed.section))
    return kept


def _pairs(old: Mod, new: Mod, found: list[Difference]) -> Iterator[tuple[Difference, Difference]]:
    """A renamed type stands where the old one stood among its kind, and has most of its lines."""
    removed, added = _by_place(old, new, found, Status.REMOVED), _by_place(new, old, found, Status.ADDED)
    for place, gone in removed.items():
        for was, now in zip(gone, added.get(place, ()), strict=False):
            old_lines = {(change.key.name, change.old.text) for change in was.values}
            new_lines = {(change.key.name, change.new.text) for change in now.values}
            if 3 * len(old_lines & new_lines) >= 2 * max(len(old_lines), len(new_lines), 1):
                yield was, now


def _by_place(
    mod: Mod, other: Mod, found: list[Difference], status: Status
) -> dict[tuple[Kind, str], list[Difference]]:
    """The types that only `mod` has, in its order, by their kind and the last type before them that both have."""
    wanted = {each.object: each for each in found if each.status is status and not each.is_borrowed_art}
    places: dict[tuple[Kind, str], list[Difference]] = {}
    for kind in {one.kind for one in wanted}:
        last = ""
        for folded, record in mod.type_index.records[kind].items():
            if folded in other.type_index.records[kind]:
                last = folded
            elif record.id in wanted:
                places.setdefault((kind, last), []).append(wanted[record.id])
    return places


def _changes(old: Mod, removed: Difference, new: Mod, added: Difference) -> Iterator[ValueChange]:
    was, now = existing(old, removed.object), existing(new, added.object)
    for key in {change.key.name: change.key for change in (*removed.values, *added.values)}.values():
        if sides := value_change(key, was, now):
            yield ValueChange(now.id, key, *sides)


def _follows(change: ValueChange, names: _NewNames) -> bool:
    """Whether the new IDs are all that changed."""
    if change.note:
        kind, listed = change.key.targets[0], change.key.name.lower()
        return (kind, listed) in names or any((one, name) == (kind, listed) for (one, _), name in names.items())
    was, now = ([name.strip() for name in (side.text or "").lower().split(",")] for side in (change.old, change.new))
    renamed = [next((names[kind, name] for kind in change.key.targets if (kind, name) in names), name) for name in was]
    return was != renamed == now
