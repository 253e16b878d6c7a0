"""The usual one-click fixes. Each suits one state of the mod, so the checker makes it again before applying it."""

from collections.abc import Callable, Iterable
from itertools import takewhile

from editor.checks.finding import Check, Entry, Finding, Spot, shortened
from editor.checks.problem import Fix
from editor.fault import Fault
from editor.games.sound import SOUND_LIST
from editor.ini import editing as ini
from editor.ini.lines import commented, split_keeping_ends
from editor.mod import editing
from editor.mod.layers import Layer
from editor.mod.model import GameObject, Mod
from editor.operations.draft import Draft
from editor.schema.keys import Key


def set_to(obj: GameObject, key: str, text: str, label: str = "") -> Fix:
    return Fix(label or f"Set {key}={shortened(text, 30)}", lambda mod: editing.set_value(mod, obj.id, key, text))


def reported(fault: Fault[GameObject], checks: Iterable[Check], fix: Fix | None = None) -> Finding:
    """A fault as a finding of the check that has its code. The fix is the one given, or else the fault's own."""
    obj, check = fault.obj, next(check for check in checks if check.code == fault.code)
    if fix is None and fault.fix:
        fix = restore(obj, obj.key(fault.keys[0])) or set_to(obj, *fault.fix)
    return check.on(obj, next(filter(obj.text, fault.keys), fault.keys[0]), fault.message, fix)


def restore(obj: GameObject, key: Key) -> Fix | None:
    """Repeat a key in the later layer that resets it. None if no layer does.

    The layer's other reset keys come along: a particle that got back BehavesLike without ColorList would crash.
    """
    layer = obj.setting(key).reset_by
    if layer is None:
        return None
    settings = (obj.setting(other) for other in obj.keys if other.resets)
    lost = {setting.key: setting.lines[0].text for setting in settings if setting.reset_by}
    edits, names = [(obj.id, *item) for item in lost.items()], ", ".join(other.name for other in lost)
    label = f"Repeat {shortened(names, 40)} in {layer.main.name}"
    return Fix(label, lambda mod: editing.set_values(mod, edits, layer.main.name))


def rewrite(entry: Entry, text: str, label: str = "") -> Fix:
    """Give one line another value."""

    def apply(mod: Mod) -> Mod:
        source = entry.source
        return mod.edited({source.file: ini.set_line(source.document, source.at, text)})

    return Fix(label or f"Change to {shortened(text, 30)}", apply)


def replace_item(entry: Entry, old: str, new: str) -> Fix:
    def apply(mod: Mod) -> Mod:
        items = [new if item == old else item for item in entry.text.strip().split(",")]
        return rewrite(entry, ",".join(items)).apply(mod)

    return Fix(f"Change to {new}", apply)


def rename_key(entry: Entry, name: str) -> Fix:
    def apply(mod: Mod) -> Mod:
        source = entry.source
        return mod.edited({source.file: ini.set_key(source.document, source.at, name)})

    return Fix(f"Change to {name}", apply)


def change_row(label: str, spot: Spot, change: Callable[[str], str]) -> Fix:
    """Rewrite the raw text of one line, its line end included."""

    def apply(mod: Mod) -> Mod:
        document = mod.documents[spot.file]
        place = document.blocks.index(spot.block)
        rows = split_keeping_ends(document.blocks[place].text)
        rows[spot.offset] = change(rows[spot.offset])
        return mod.edited({spot.file: document.rewritten(place, place + 1, "".join(rows))})

    return Fix(label, apply)


def comment_out(spot: Spot) -> Fix:
    return change_row("Make it a comment", spot, commented)


def register(obj: GameObject, layer: Layer) -> Fix | None:
    """Add a type to the end of its kind's list. None if the engine reads no such list."""
    registry = obj.mod.profile.list_name(obj.kind)
    if registry is None or registry in obj.mod.profile.unread_lists:
        return None

    def apply(mod: Mod) -> Mod:
        draft = Draft(mod)
        draft.register(obj.id, layer)
        return draft.finished()

    return Fix(f"Add to [{registry}]" + (", renumbering later entries" if _renumbers(obj, layer) else ""), apply)


def _renumbers(obj: GameObject, layer: Layer) -> bool:
    """Whether listing the type in this layer puts it before types that a later layer lists."""
    index, records = obj.mod.layers.index(layer), obj.mod.type_index.records[obj.kind]
    later = takewhile(lambda record: record.made[0] > index, reversed(records.values()))
    return (obj.stray or obj.record.made[0] > index) and any(one.listed and one.id != obj.id for one in later)


def register_sound(name: str, layer: Layer) -> Fix:
    part = layer.holder(SOUND_LIST) or layer.main_part

    def apply(mod: Mod) -> Mod:
        return mod.edited({part.file.name: ini.append_entry(part.document, SOUND_LIST, name, part.syntax)})

    return Fix(f"Add to [{SOUND_LIST}]", apply)
