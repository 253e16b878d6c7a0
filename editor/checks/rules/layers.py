"""What a later rules layer does to the values of an earlier one."""

from collections.abc import Iterator

from editor.checks.context import Context
from editor.checks.finding import Check, Entry, Finding, header_in, shortened, spot_in
from editor.checks.fixes import restore
from editor.checks.problem import Fix, Severity
from editor.games.quirks import Quirk
from editor.ini.sections import empty_lines
from editor.mod import editing
from editor.mod.layers import Layer
from editor.mod.model import GameObject
from editor.schema.homes import Home
from editor.schema.keys import NAME_LISTS, Key
from editor.schema.kinds import Kind
from editor.schema.values import Reading, read_value

OVERRIDDEN = Check("overridden", Severity.NOTE, "A later layer sets the same key to another value.")
RESET = Check("reset-by-layer", Severity.WARNING, "A later layer has the section without `Verses` or the like.")
EMPTY = Check("empty-value", Severity.WARNING, "`Key=` in a later layer does not clear the earlier value.")


def check_layers(context: Context, obj: GameObject) -> Iterator[Finding]:
    layers = [layer for layer in obj.layers(obj.home) if obj.name in layer.names]
    if len(layers) < 2 or obj.kind is Kind.LIST:
        return
    latest: dict[str, Layer] = {}  # The last layer so far that has each key.
    for layer in layers:
        section = layer.section(obj.name)
        yield from _empty_values(obj, layer, latest)
        for name in filter(latest.__contains__, section):
            if name != "Name" and (key := obj.keys.get(name, Home.RULES)):
                entry, earlier = _entry(obj, key, layer), _entry(obj, key, latest[name])
                if earlier.text != entry.text and _value(earlier) != _value(entry):
                    yield OVERRIDDEN.at(earlier, f"{layer.main.name} sets {entry}, which wins over this line.")
        latest |= dict.fromkeys(section, layer)
    for name, layer in latest.items():
        if (key := obj.keys.get(name, Home.RULES)) and key.resets:
            # Each extension that has this key reads it in its own way.
            known_to_reset = name != "SortCameoAsBaseDefense" or obj.mod.profile.has(Quirk.CAMEO_SORT_RESETS)
            entry = _entry(obj, key, layer)
            if known_to_reset and (fix := restore(obj, key)) and _value(entry) != obj[key]:
                yield _reset(entry, fix)


def _entry(obj: GameObject, key: Key, layer: Layer) -> Entry:
    return Entry(obj, key, layer.section(obj.name)[key.name], layer)


def _value(entry: Entry) -> object:
    return read_value(entry.key, entry.text, Reading(houses=lambda: entry.text.split(",")))


def _reset(entry: Entry, fix: Fix) -> Finding:
    obj, last = entry.obj, entry.obj.sections(Home.RULES)[-1][0]
    message = f"{last.main.name} has [{obj.name}] without {entry.key.name}, so the game forgets {entry}."
    found = RESET.at(entry, message, fix)
    return found._replace(spot=header_in(last, obj.name) or found.spot)


def _empty_values(obj: GameObject, layer: Layer, earlier: dict[str, Layer]) -> Iterator[Finding]:
    for part in layer.parts if earlier else ():
        for line in empty_lines(part.document, obj.name, part.syntax):
            key = obj.keys.get(line.key, Home.RULES)
            if key and line.key in earlier and line.key not in layer.section(obj.name):
                entry = _entry(obj, key, earlier[line.key])
                message = f"{line.key}= with no value clears nothing: {shortened(entry.text)} still holds."
                found = EMPTY.at(entry, message, _clear(entry, part.file.name))
                yield found._replace(spot=spot_in(part, line))


def _clear(entry: Entry, file: str) -> Fix | None:
    key, obj = entry.key, entry.obj
    if key.type not in NAME_LISTS and (not key.names_types or key.name == "AttachedParticleSystem"):
        return None
    return Fix(f"Write {key.name}=<none>", lambda mod: editing.set_value(mod, obj.id, key, "<none>", file))
