"""Changes to the lists of types. The order of a list numbers its types, and maps and saved games use the numbers."""

from collections.abc import Iterator

from editor.compare.difference import ABSENT, Difference, Side, Status, ValueChange
from editor.mod.model import Mod
from editor.mod.records import ObjectId
from editor.schema.homes import Home
from editor.schema.keys import Key, ValueType
from editor.schema.kinds import Kind
from editor.storage.merging.order import unmoved


def list_differences(old: Mod, new: Mod, known: list[Difference]) -> list[Difference]:
    """A type that `known` has as added or removed is not reported again, unless that renumbers others."""
    reported = {(each.object.kind, each.section.lower()) for each in known if each.status is not Status.CHANGED}
    found = []
    for kind in filter(new.profile.list_name, Kind):
        registry = new.profile.list_name(kind) or ""
        list_id = ObjectId(Kind.LIST, registry)
        entries = tuple(
            ValueChange(list_id, Key(name, Home.RULES, ValueType.INT, kind), before, after, note)
            for name, before, after, note, renumbers in _entries(old, new, kind)
            if renumbers or (kind, name.lower()) not in reported
        )
        if entries:
            found.append(Difference(list_id, registry, False, "", Status.CHANGED, entries))
    return found


def _entries(old: Mod, new: Mod, kind: Kind) -> Iterator[tuple[str, Side, Side, str, bool]]:
    before, after = _numbers(old, kind), _numbers(new, kind)
    renumbered = [folded for folded, number in after.items() if before.get(folded, number) != number]
    in_place = unmoved(before, after)
    for folded in after | before:
        if folded in in_place:
            continue
        was, now = before.get(folded), after.get(folded)
        if was is None or now is None:
            mod, numbers, verb = (new, after, "listed") if was is None else (old, before, "no longer listed")
            later = sum(numbers[other] > numbers[folded] for other in renumbered)
            note = f"{verb}, which renumbers the {later} after it" if later else verb
        else:
            mod, later, note = new, 1, "moved, which renumbers the types that it passes"
        yield mod.type_index.records[kind][folded].id.name, _side(was), _side(now), note, bool(later)


def _numbers(mod: Mod, kind: Kind) -> dict[str, int]:
    return {
        folded: number for number, (folded, record) in enumerate(mod.type_index.records[kind].items()) if record.listed
    }


def _side(number: int | None) -> Side:
    return ABSENT if number is None else Side(number, str(number))
