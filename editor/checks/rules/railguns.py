"""Railguns: the beam, and the trail that sets their pace. What crashes in the trail itself is in `particles`."""

from collections.abc import Iterator

from editor.checks.context import Context
from editor.checks.finding import Check, Finding
from editor.checks.fixes import reported
from editor.checks.problem import Severity
from editor.mod.model import GameObject
from editor.parameters.faults import trail_fault
from editor.parameters.trails import trail_objects, trail_turns
from editor.units import LEPTONS_PER_CELL

JAM = Check("railgun-jams", Severity.ERROR, "A railgun's trail never ends, so the firer never fires again.")
TRAIL = Check("railgun-trail", Severity.WARNING, "A railgun's particle system or particle draws no spiral.")
HARMLESS = Check("harmless-beam", Severity.WARNING, "A railgun has no `AmbientDamage`. A note if it has `Damage`.")
SECOND_HIT = Check("railgun-hits-twice", Severity.NOTE, "A railgun with `Damage` hits a second time.")
GAPS = Check("railgun-range", Severity.WARNING, "Past 49 cells a beam can skip whole cells.")
PACE = Check("railgun-pace", Severity.NOTE, "The trail outlasts `ROF`, and so sets the pace.")

_LONGEST_GAPLESS_RANGE = 49 * LEPTONS_PER_CELL


def check_railgun(context: Context, weapon: GameObject) -> Iterator[Finding]:
    if not weapon["IsRailgun"]:
        return
    if fault := trail_fault(weapon):
        found = reported(fault, (JAM, TRAIL))
        particle = trail_objects(weapon)[1]
        on_purpose = found.key == "HoldsWhat" and particle and particle.text("Image")
        yield found._replace(severity=Severity.NOTE) if on_purpose else found
    elif (turns := trail_turns(weapon)) and weapon["ROF"] <= turns:
        message = f"The firer waits for its trail, about {turns + 1} frames, so ROF={weapon['ROF']} has no effect."
        yield PACE.on(weapon, "ROF", message)
    if weapon["AmbientDamage"] == 0:
        message = f"A railgun's beam deals AmbientDamage, and {weapon.name} has none, so the beam is harmless."
        yield HARMLESS.on(weapon, "AmbientDamage", message, severity=Severity.NOTE if weapon["Damage"] else None)
    elif weapon["Damage"]:
        yield SECOND_HIT.on(weapon, "Damage", "Besides the beam, Damage is dealt as a second hit that ignores hills.")
    if weapon["Range"] > _LONGEST_GAPLESS_RANGE:
        yield GAPS.on(weapon, "Range", "Past 49 cells the beam can skip whole cells, and miss what stands in them.")
