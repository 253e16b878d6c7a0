"""Every value that the game reads, for telling what an operation changed."""

from editor.mod.history import Edit
from editor.schema.kinds import Kind


def values_of(obj):
    return {(key.home, key.name): repr(obj[key]) for key in obj.keys}


def snapshot(mod, sections=None):
    """All types, or for speed those that read one of these sections."""
    objects = [obj for kind in Kind for obj in mod.objects(kind)]
    return {obj.id: values_of(obj) for obj in objects if sections is None or {obj.name, obj.image} & sections}


def changes(before, after, old="", new=""):
    """The values that differ for the types that both have, apart from an ID that is `new` in place of `old`."""
    sections = Edit.between(before, after).sections
    earlier, later = snapshot(before, sections), snapshot(after, sections)
    found = {}
    for (kind, name), values in earlier.items():
        others = later.get((kind, name)) or later.get((kind, new if name == old else name), values)
        for key, value in values.items():
            if others[key] != value and others[key].replace(f"'{new}'", f"'{old}'") != value:
                found[name, key[1]] = value, others[key]
    return found


def undoes(before, after):
    restored = Edit.between(before, after).inverted().applied_to(after)
    return all(restored.documents[name].data == document.data for name, document in before.documents.items())
