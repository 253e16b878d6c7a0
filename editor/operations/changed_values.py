"""The values that the game reads differently after an edit, with any number of the mod's layers loaded."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from editor.mod.history import Edit
from editor.mod.model import GameObject, Mod
from editor.mod.records import ObjectId
from editor.operations.consequences import differing_keys
from editor.schema.kinds import Kind
from editor.wording import listing


class ChangedValue(NamedTuple):
    id: ObjectId
    key: str


def changed_values(before: Mod, after: Mod) -> list[ChangedValue]:
    """Compares the types that both mods have, including heirs, shared sections and values that the game works out."""
    edit = Edit.between(before, after)
    sections = edit.sections.union(*(before.documents[splice.file].order_sensitive for splice in edit.splices))
    found: dict[ChangedValue, None] = {}
    for old, new in zip(_by_layer_count(before), _by_layer_count(after), strict=True):
        for obj in _affected(old, new, sections):
            if later := new.type((obj.kind,), obj.name):
                found |= {ChangedValue(obj.id, key.name): None for key in differing_keys(obj, later, {})}
    return list(found)


def also_changes(values: Iterable[ChangedValue]) -> list[str]:
    """A warning that names these values, if there are any."""
    named = listing(f"{value.id.name}'s {value.key}" for value in values)
    return [f"This also changes {named}."] if named else []


def _by_layer_count(mod: Mod) -> Iterator[Mod]:
    """The mod with its first layer alone, then with the first two, and so on: a later one can hide a change."""
    mod = mod.switched_on()
    for count in range(1, len(mod.layers)):
        later = {layer.main for layer in mod.layers[count:]}
        files = {name: file for name, file in mod.files.items() if file not in later}
        fewer = Mod(mod.origin._replace(files=files), mod.documents, mod.options)
        fewer.structure.earlier = mod.type_index  # Its type index then reads no section a second time.
        yield fewer
    yield mod


def _affected(old: Mod, new: Mod, edited: frozenset[str]) -> list[GameObject]:
    """Those that read an edited section, or that name a type which does, or which came, went or moved."""
    references, sections = old.references, old.references.with_heirs(edited)
    if not sections.isdisjoint(old.catalogue.settings_sections):
        sections |= {obj.name for obj in old.objects(Kind.WEAPON)}  # Their Speed follows Gravity.
    names = {name.lower() for name in sections} | {
        record_id.name.lower() for record_id, *_ in _types(old) ^ _types(new)
    }
    users = {user for name in names for user in references.mentioners(name)}
    return [
        GameObject(old, record)
        for record in old.type_index.all_records()
        if record.id in users or record.id.name.lower() in names or record.image.lower() in names
    ]


def _types(mod: Mod) -> set[tuple[ObjectId, int, tuple[int, int]]]:
    return {(record.id, record.first_layer, record.made) for record in mod.type_index.all_records()}
