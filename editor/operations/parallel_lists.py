"""Lists of numbers that have one entry for each name of another list, such as DebrisMaximums for DebrisTypes."""

from collections.abc import Sequence

from editor.mod.layers import Layer
from editor.mod.model import GameObject, Mod
from editor.operations.draft import Draft
from editor.schema.keys import Key
from editor.schema.kinds import TECHNOS
from editor.schema.values import NO_TYPE
from editor.wording import listing


def realign(draft: Draft, name: str, keys: set[str]) -> set[tuple[str, str]]:
    """After `name` has left lists of these keys, give the other entries their old numbers in every layer.

    The two lists can come from different layers, files or parents. Returns each section and key that it wrote.
    """
    before, written, numbers_of = draft.base.switched_on(), {}, draft.base.profile.parallel_lists
    for names_key in sorted(keys & numbers_of.keys()):
        numbers_key, after = numbers_of[names_key], draft.finished().switched_on()
        for index, layer in enumerate(before.layers):
            sections = [one for one in layer.names if layer.section(one).keys() & {names_key, numbers_key}]
            for section in sorted(sections, key=lambda one: len(list(layer.ancestors(one)))):  # Parents first.
                read = slice(_first_layer(before, section), index + 1)
                names, numbers = (_entries(before.layers[read], section, key) for key in (names_key, numbers_key))
                remaining, current = (_entries(after.layers[read], section, key) for key in (names_key, numbers_key))
                gone = [place for place, one in enumerate(names) if one == name.lower() and one not in remaining]
                wanted = [number for place, number in enumerate(numbers) if place not in gone] or ["0"]
                if remaining and numbers and current != wanted:
                    _write(draft, after.layers[index], section, numbers_key, ",".join(wanted))
                    after = after.edited(draft.documents)
                    written[section, numbers_key] = f"[{section}] {numbers_key}"
    if written:
        draft.summary.append(f"Changes {listing(written.values())}, so that the other entries keep their numbers.")
    return set(written)


def numbers_in_order(obj: GameObject, names_key: Key, order: Sequence[int]) -> dict[str, str]:
    """The key and the text that keep each name's number, when its list keeps only these places, in this order.

    A place past the end is a new name, which gets a spare number or 1. A list that has too few numbers is left alone,
    as the checks report it.
    """
    numbers_key = obj.mod.profile.parallel_lists[names_key.name]
    names, numbers = (list(filter(None, (obj.text(key) or "").split(","))) for key in (names_key, numbers_key))
    places = [place for place, name in enumerate(names) if name.strip().lower() not in NO_TYPE]
    number_at = dict(zip(places, numbers, strict=False))
    spare = iter(numbers[len(places) :])
    kept = [number_at.get(place) or next(spare, "1") for place in order if place in number_at or place >= len(names)]
    wanted = [*kept, *spare]
    return {numbers_key: ",".join(wanted)} if kept and len(numbers) >= len(places) and wanted != numbers else {}


def _first_layer(mod: Mod, section: str) -> int:
    unit = mod.type(TECHNOS, section)
    return unit.record.first_layer if unit else 0


def _entries(layers: Sequence[Layer], section: str, key: str) -> list[str]:
    text = next((text for layer in reversed(layers) if (text := layer.section(section).get(key))), "")
    return [entry for item in text.lower().split(",") if (entry := item.strip()) and entry not in NO_TYPE]


def _write(draft: Draft, layer: Layer, section: str, key: str, text: str) -> None:
    own = (source.file for source in layer.sources(section, key) if source.section == section)
    winner = layer.part(next(own, None))
    draft.set_value(winner or layer.holder(section) or layer.main_part, section, key, text)
