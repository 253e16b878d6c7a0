"""The values that the game reads differently after an edit, with any number of the mod's layers loaded."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from editor.mod.history import Edit
from editor.mod.model import GameObject, Mod
from editor.mod.type_index import ObjectId
from editor.operations.consequences import differing_keys
from editor.schema.kinds import Kind
from editor.wording import listing


class ChangedValue(NamedTuple):
    id: ObjectId
    key: str


def changed_values(before: Mod, after: Mod) -> list[ChangedValue]:
    """Of the types that both mods have. Heirs, shared sections and values that the game works out are included."""
    edit = Edit.between(before, after)
    sections = edit.sections.union(*(before.documents[splice.file].order_sensitive for splice in edit.splices))
    found: dict[ChangedValue, None] = {}
    for old, new in zip(_stages(before), _stages(after), strict=True):
        for obj in _affected(old, new, sections):
            if later := new.type((obj.kind,), obj.name):
                found |= {ChangedValue(obj.id, key.name): None for key in differing_keys(obj, later, {})}
    return list(found)


def also_changes(values: Iterable[ChangedValue]) -> list[str]:
    """A warning that names these values, if there are any."""
    named = listing(f"{value.id.name}'s {value.key}" for value in values)
    return [f"This also changes {named}."] if named else []


def _stages(mod: Mod) -> Iterator[Mod]:
    """The mod with its first layer alone, then with the first two, and so on: a later one can hide a change."""
    mod = mod.switched_on()
    for count in range(1, len(mod.layers)):
        later = {layer.main for layer in mod.layers[count:]}
        files = {name: file for name, file in mod.files.items() if file not in later}
        stage = Mod(mod.origin._replace(files=files), mod.documents, mod.options)
        stage.structure.earlier = mod.type_index  # Its census then reads no section a second time.
        yield stage
    yield mod


def _affected(old: Mod, new: Mod, edited: frozenset[str]) -> list[GameObject]:
    """Those that read an edited section, or that name a type which does, or which came, went or moved."""
    heirs = [(layer, name) for layer in (*old.layers, old.art) if layer.inherits for name in layer.names]
    sections = edited | {name for layer, name in heirs if not edited.isdisjoint(layer.ancestors(name))}
    objects = [obj for kind in Kind for obj in old.objects(kind)]
    if any(obj.kind is Kind.SETTINGS and obj.name in sections for obj in objects):
        sections |= {obj.name for obj in old.objects(Kind.WEAPON)}  # Their Speed follows Gravity.
    names = {name.lower() for name in sections} | {name for name, *_ in _types(old) ^ _types(new)}
    users = {mention.user for name in names for mention in old.type_index.mentions.get(name, ())}
    return [obj for obj in objects if obj.id in users or {obj.name.lower(), obj.record.image.lower()} & names]


def _types(mod: Mod) -> set[tuple[str, ObjectId, int, tuple[int, int]]]:
    records = (item for of_kind in mod.type_index.records.values() for item in of_kind.items())
    return {(name, record.id, record.first_layer, record.made) for name, record in records}
