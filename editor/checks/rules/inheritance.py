"""Sections that inherit from others, through `$Inherits`, `:[Parent]` or the CnCNet client's `BaseSection`."""

from collections.abc import Iterator

from editor.checks.context import Context
from editor.checks.finding import Check, Finding, Spot, shortened, spot_in
from editor.checks.problem import Severity
from editor.checks.suggestions import did_you_mean
from editor.games.detection import release_profiles
from editor.games.file_roles import CLIENT_INHERITS, INHERITS
from editor.games.quirks import Quirk
from editor.ini.document import Block
from editor.ini.sections import colon_parent, lines_read
from editor.mod.layers import Layer
from editor.mod.parts import Part

IGNORED = Check("ignored-inherits", Severity.WARNING, "`$Inherits` is ignored.", needs=lambda game: not game.inherits)
MISSING_PARENT = Check("missing-parent", Severity.WARNING, "A section inherits from one that its file lacks.")
LATE_PARENT = Check("parent-further-down", Severity.WARNING, "`[A]:[B]` stands above `[B]`, and so copies nothing.")
CYCLE = Check("inheritance-cycle", Severity.ERROR, "A section inherits from itself. Some engines crash on it.")


def check_section(context: Context, layer: Layer, part: Part, name: str) -> Iterator[Finding]:
    document = part.document
    blocks = [document.blocks[place] for place in document.places[name]]
    ignored = any(INHERITS in block.values for block in blocks) and IGNORED.under(context.mod.profile)
    parents = layer.parents(name) if layer.inherits else []
    if not (ignored or parents):
        return
    yield from _check_order(layer, part, name) if part.syntax.colon_parents else ()
    lines = lines_read(document, name, part.syntax)
    line = lines.get(INHERITS) or lines.get(CLIENT_INHERITS)
    if line is None and part is not layer.holder(name):
        return
    spot, key = (spot_in(part, line), line.key) if line else (Spot(part.file.name, blocks[0]), None)
    if ignored:
        reader = next(engine.label for engine in release_profiles() if engine.inherits)
        message = f"[{name}] inherits nothing, as {ignored.game} ignores {INHERITS}. {reader} reads it."
        yield ignored.in_text(spot, message, key=key)
    for parent in parents:
        if parent not in layer.names:
            message = f"{layer.main.name} has no [{shortened(parent)}], so [{name}] inherits nothing from it."
            meant = context.suggester(layer.main, lambda: layer.names).nearest(parent)
            yield MISSING_PARENT.in_text(spot, message + did_you_mean(meant), key=key)
    if parents and name in context.inheritance_cycles[layer]:
        endless = context.mod.profile.has(Quirk.INHERITANCE_CYCLE_CRASHES) and key == INHERITS
        message = f"[{name}] inherits from itself, by way of {shortened(', '.join(parents))}."
        message += " The search for a key that it lacks never ends, and the game crashes." if endless else ""
        yield CYCLE.in_text(spot, message, severity=Severity.CRASH if endless else None, key=key)


def may_inherit(block: Block) -> bool:
    return INHERITS in block.text or CLIENT_INHERITS in block.text or "]:[" in block.text


def _check_order(layer: Layer, part: Part, name: str) -> Iterator[Finding]:
    for place in part.document.places[name]:
        block = part.document.blocks[place]
        parent = colon_parent(block) or ""
        first = next((one for one in layer.parts_with(parent) if parent in one.document.places), None)
        if first and (layer.parts.index(first), first.document.places[parent][0]) > (layer.parts.index(part), place):
            message = f"The game has not read [{shortened(parent)}] yet, so [{name}] inherits nothing from it."
            yield LATE_PARENT.in_text(Spot(part.file.name, block), message + " Move the parent above this header.")
