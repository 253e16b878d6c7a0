"""The usual one-click fixes. Each is made for one state of the mod: `review` finds it afresh before applying it."""

from collections.abc import Callable

from editor.checks.finding import Entry, Spot, shortened
from editor.checks.problem import Fix
from editor.ini import editing as ini
from editor.ini.document import Document
from editor.ini.lines import split_keeping_ends
from editor.mod import editing
from editor.mod.layers import Layer
from editor.mod.model import Mod
from editor.mod.objects import GameObject


def set_to(obj: GameObject, key: str, text: str, label: str = "") -> Fix:
    return Fix(label or f"Set {key}={shortened(text, 30)}", lambda mod: editing.set_value(mod, obj.id, key, text))


def rewrite(entry: Entry, text: str, label: str = "") -> Fix:
    """Give one line another value."""

    def apply(mod: Mod) -> Mod:
        source = entry.source
        return mod.edited({source.file: ini.set_line(source.document, source.at, text)})

    return Fix(label or f"Change to {shortened(text, 30)}", apply)


def replace_item(entry: Entry, old: str, new: str) -> Fix:
    items = [new if item == old else item for item in entry.text.strip().split(",")]
    return rewrite(entry, ",".join(items), f"Change to {new}")


def rename_key(entry: Entry, name: str) -> Fix:
    def apply(mod: Mod) -> Mod:
        source = entry.source
        old = source.document.encode(entry.key.name)
        change = {source.at.offset: lambda row: row.replace(old, name, 1)}
        return mod.edited({source.file: with_rows(source.document, source.at.place, change)})

    return Fix(f"Change to {name}", apply)


def change_row(label: str, spot: Spot, change: Callable[[str], str]) -> Fix:
    """Rewrite the raw text of one line, its line end included."""

    def apply(mod: Mod) -> Mod:
        document = mod.documents[spot.file]
        return mod.edited({spot.file: with_rows(document, document.blocks.index(spot.block), {spot.offset: change})})

    return Fix(label, apply)


def comment_out(spot: Spot) -> Fix:
    return change_row("Make it a comment", spot, commented)


def register(obj: GameObject, layer: Layer) -> Fix | None:
    """Add a type to the end of its kind's list. None if the engine reads no such list."""
    return register_name(obj.mod, obj.kind.registry, obj.name, layer)


def register_name(mod: Mod, registry: str | None, name: str, layer: Layer) -> Fix | None:
    if registry is None or registry in mod.dialect.lacks:
        return None
    part = layer.holder(registry) or next(part for part in layer.parts if part.file == layer.main)

    def apply(mod: Mod) -> Mod:
        return mod.edited({part.file.name: ini.append_entry(part.document, registry, name, part.syntax)})

    return Fix(f"Add to [{registry}]", apply)


def with_rows(document: Document, place: int, changes: dict[int, Callable[[str], str]]) -> Document:
    rows = split_keeping_ends(document.blocks[place].text)
    for offset, change in changes.items():
        rows[offset] = change(rows[offset])
    return document.rewritten(place, place + 1, "".join(rows))


def commented(row: str) -> str:
    return ";" + row
