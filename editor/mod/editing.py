"""Edits to an object's values: which file each goes to, and what must go along so that nothing else changes."""

from collections.abc import Iterable

from editor.errors import Refusal
from editor.ini import editing
from editor.ini.document import Document
from editor.mod.layers import Layer
from editor.mod.lookup import readers
from editor.mod.model import GameObject, Mod
from editor.mod.parts import Part
from editor.mod.records import ObjectId
from editor.schema.formatting import as_written
from editor.schema.homes import Home
from editor.schema.keys import Key
from editor.schema.kinds import Kind


def set_value(mod: Mod, object_id: ObjectId, key: Key | str, text: str, file: str | None = None) -> Mod:
    """Write a value where it wins, or to `file` if the object reads such keys there.

    No text removes the line, so that an earlier layer's value or the default shows.
    """
    return set_values(mod, [(object_id, key, text)], file)


def set_values(mod: Mod, values: Iterable[tuple[ObjectId, Key | str, str]], file: str | None = None) -> Mod:
    """Many edits at once. Each goes where it would go alone, and the mod is derived only once."""
    documents: dict[str, Document] = {}
    opened: set[tuple[Layer, str]] = set()
    for object_id, named, text in values:
        obj = existing(mod, object_id)
        key = obj.key(named)
        layer, part = destination(obj, key, file)
        section, document = obj.section_name(key.home), documents.get(part.file.name, part.document)
        if text.strip(" \t"):
            opens = key.home is Home.RULES and not layer.section(section) and (layer, section) not in opened
            opened.add((layer, section))
            carried = reset_by_opening(mod, section, layer) if opens else {}
            for name, value in (carried | {key.name: as_written(key, text)}).items():
                document = editing.set_value(document, section, name, value, part.syntax)
        elif _is_from_base(obj, key, layer, part):
            document = editing.clear_key(document, section, key.name, part.syntax)
        else:
            document = editing.remove_key(document, section, key.name, part.syntax)
        documents[part.file.name] = document
    return mod.edited(documents)


def destination(obj: GameObject, key: Key, file: str | None = None) -> tuple[Layer, Part]:
    """The layer and the file that an edit of this key goes to. That is a base file only if `file` names it."""
    section, layers = obj.section_name(key.home), obj.possible_layers(key.home)
    written = obj.written(key)
    for name in (file, written.file if written and written.section == section else None):
        for layer in layers:
            if part := layer.part(name):
                return layer, part if name == file else layer.own_part(part)
    with_section = [layer for layer, _ in obj.sections(key.home)]
    if written:  # It is inherited, so the section that inherits it needs a line of its own.
        layer = next(layer for layer in reversed(with_section) if key.name in layer.section(section))
        # A parent's copied line replaces those of earlier files.
        holders = [part for part in layer.parts_with(section) if section in part.document.places]
        if holders[-1].syntax.colon_parents:
            return layer, holders[-1]
    elif with_section:
        layer = with_section[-1] if key.resets or key.truncates else with_section[0]
    else:
        readable = obj.layers(key.home) or layers
        # A new file would hide the one in the game's archives, so it is the last resort.
        layer = max(readable, key=lambda layer: (bool(layer.holder(section)), not layer.main.is_missing))
    return layer, layer.own_part(layer.holder(section) or layer.main_part)


def hidden_by(obj: GameObject, key: Key, file: str | None) -> str | None:
    """Why the game would not see this key if it were written to `file`."""
    if file is None:
        return None
    layer, part = destination(obj, key, file)
    setting = obj.setting(key)
    layers = obj.layers(key.home)
    if key.home is Home.RULES and layer not in layers:
        return f"{obj.name} does not exist yet when the game reads {part.file.name}."
    later = layers[layers.index(layer) + 1 :] if layer in layers else ()
    in_later = {other.file.name for later_layer in later for other in later_layer.parts}
    merged_over = {other.file.name for other in layer.parts[layer.parts.index(part) + 1 :]}
    for line in setting.lines:
        # In its own layer a line beats an inherited one, whichever file has it.
        if line.file in in_later or (line.file in merged_over and line.section == obj.section_name(key.home)):
            return f"{line.file} sets {key.name} too, and wins over {part.file.name}."
    if key.resets and (opener := next((other for other in later if other.section(obj.name)), None)):
        return f"{opener.main.name} has [{obj.name}] without {key.name}, which resets it."
    return None


def writable_files(mod: Mod) -> list[str]:
    """The files that an edit can be sent to."""
    return [part.file.name for layer in (*mod.layers, mod.art, *mod.sound_layers) for part in layer.parts]


def existing(mod: Mod, object_id: ObjectId) -> GameObject:
    obj = mod.get(object_id)
    if obj is None and object_id.kind in (Kind.OTHER, Kind.ART):
        return mod.blank(object_id)
    if obj is None:
        raise Refusal(f"There is no {object_id.kind.label} {object_id.name}.")
    return obj


def _is_from_base(obj: GameObject, key: Key, layer: Layer, part: Part) -> bool:
    """Whether the key's line is in a file that `part` is based on, so that `part` can only clear it."""
    written = obj.written(key) if part.file.based_on else None
    holder = layer.part(written.file) if written and written.section == obj.section_name(key.home) else None
    return holder is not None and holder != part and layer.own_part(holder) == part


def reset_by_opening(mod: Mod, section: str, layer: Layer) -> dict[str, str]:
    """The values that a section would lose if this layer had it, for every kind of type that reads it."""
    earlier = mod.layers[: mod.layers.index(layer)]
    carried = {}
    for obj in filter(lambda obj: not obj.stray, readers(mod, section, Home.RULES)):
        sections = [values for other, values in obj.sections(Home.RULES) if other in earlier]
        for key in obj.keys.of_home(Home.RULES) if sections else ():
            if (key.resets or key.truncates) and key.name in sections[-1]:
                carried[key.name] = sections[-1][key.name]
    return carried
