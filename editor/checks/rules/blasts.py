"""What a warhead reaches, and what it keeps from its parent."""

from collections.abc import Iterator

from editor.checks.context import Context, KeyChecks
from editor.checks.finding import Check, Finding
from editor.checks.fixes import set_to
from editor.checks.problem import Severity
from editor.checks.rules.units import check_debris_maximums
from editor.games.quirks import Quirk
from editor.mod.model import GameObject
from editor.schema.homes import Home

WIDE = Check("cell-spread-too-wide", Severity.CRASH, "`CellSpread` is above 11.", needs=Quirk.WIDE_CELL_SPREAD_CRASHES)
TEMPORAL = Check("temporal-spread", Severity.CRASH, "A `Temporal` warhead has a `CellSpread`.")
NOT_INHERITED = Check(
    "modifier-not-inherited",
    Severity.WARNING,
    "A warhead has `Modifier.<armour>` only from its parent.",
    needs=Quirk.MODIFIERS_NOT_INHERITED,
)

_MOST_RINGS = 11


def check_modifiers(context: Context, warhead: GameObject) -> Iterator[Finding]:
    for layer, section in warhead.sections(Home.RULES) if NOT_INHERITED.under(context.mod.profile) else ():
        own = layer.own_section(warhead.name)
        if lost := [name for name in section if name.startswith("Modifier.") and name not in own]:
            message = f"{warhead.name} only inherits {', '.join(lost[:3])}, which is reported not to work."
            yield NOT_INHERITED.on(warhead, None, message + " Repeat it here, or give the parent Verses.")


def _check_spread(context: Context, warhead: GameObject, key: str) -> Iterator[Finding]:
    if warhead[key] + 0.99 >= _MOST_RINGS + 1:  # As the game rounds it up to whole rings.
        message = f"The game knows {_MOST_RINGS} rings of cells, and crashes on a wider blast."
        yield WIDE.on(warhead, key, message, set_to(warhead, key, str(_MOST_RINGS)))
    if warhead[key] > 0 and warhead["Temporal"]:
        message = f"{warhead.name} is Temporal and has a {key}, which can crash the game when it hits."
        yield TEMPORAL.on(warhead, key, message, set_to(warhead, key, "0"))


def _check_debris(context: Context, warhead: GameObject, key: str) -> Iterator[Finding]:
    return check_debris_maximums(warhead) if warhead["MaxDebris"] > 0 and warhead[key] else iter(())


BY_KEY: KeyChecks = {"CellSpread": _check_spread, "DebrisTypes": _check_debris}
