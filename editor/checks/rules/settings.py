"""Global settings, and what a whole game's rules must have."""

from collections.abc import Iterator

from editor.checks.context import Context
from editor.checks.finding import Check, Finding, Spot, header_in
from editor.checks.fixes import set_to
from editor.checks.problem import Severity
from editor.games.quirks import Quirk
from editor.mod.model import GameObject, Mod
from editor.schema.kinds import Kind
from editor.schema.numbers import read_float, read_integer
from editor.units import LEPTONS_PER_CELL, TICKS_PER_MINUTE

SHAKE = Check("shake-screen", Severity.CRASH, "`ShakeScreen` is 0, 1 or −1.", needs=Quirk.SMALL_SHAKE_CRASHES)
REPAIR_RATE = Check("repair-rate", Severity.CRASH, "`RepairRate` is below one frame.")
REPAIR_BAY = Check("no-repair-bay", Severity.CRASH, "`RepairBay` is unset.")
DAMAGE_LIMITS = Check(
    "damage-limits", Severity.WARNING, "`MinDamage` is above `MaxDamage`.", needs=Quirk.DAMAGE_BY_SPREAD
)
RAILGUN_RADIUS = Check("railgun-radius", Severity.WARNING, "`RailgunDamageRadius` is 0, or seems meant as cells.")
DIFFICULTY = Check("no-difficulty", Severity.ERROR, "`[Easy]`, `[Normal]` or `[Difficult]` is missing.")
HOUSES = Check(
    "too-few-houses",
    Severity.WARNING,
    "Random maps need four houses, Neutral and Special.",
    needs=Quirk.RANDOM_MAP_NEEDS_HOUSES,
)
OVERLAYS = Check(
    "tiberium-overlays", Severity.WARNING, "An overlay's `Tiberium` is wrong.", needs=Quirk.TIBERIUM_OVERLAYS_MUST_MATCH
)

_SMALLEST_LIKELY_RADIUS = 10
_FEWEST_HOUSES = 4
_FLAT_OVERLAYS, _SLOPED_OVERLAYS = 12, 8
_FIRST_OVERLAYS = {1: 102, 2: 27, 3: 127, 4: 147}  # By Image: the places of TIB01, BTIB01, TIB2_01 and TIB3_01.
_IMAGE_WITHOUT_SLOPES = 2


def check_settings(context: Context, settings: GameObject) -> Iterator[Finding]:
    if settings.name == "General":
        yield from _check_repairs(context, settings)
    elif settings.name == "CombatDamage":
        yield from _check_damage(settings)
    elif settings.name == "AudioVisual" and (check := SHAKE.under(context.mod.profile)):
        message = f"With ShakeScreen={settings['ShakeScreen']} {check.game} crashes when a vehicle is destroyed."
        if abs(settings["ShakeScreen"]) <= 1:  # The game divides by half of it.
            yield check.on(settings, "ShakeScreen", message, set_to(settings, "ShakeScreen", "400"))


def check_whole_rules(context: Context) -> Iterator[Finding]:
    mod = context.mod
    if not context.is_whole:
        return
    for level in mod.objects(Kind.DIFFICULTY):
        if not level.has_section:
            message = f"No file has [{level.name}], so houses at that difficulty deal no damage and take 1 a hit."
            yield DIFFICULTY.on(level, None, message, set_to(level, "FirePower", "1.0", f"Add [{level.name}]"))
    missing = [name for name in ("Neutral", "Special") if not mod.type((Kind.HOUSE,), name)]
    if (check := HOUSES.under(mod.profile)) and (missing or len(mod.objects(Kind.HOUSE)) < _FEWEST_HOUSES):
        fault = f"no {' or '.join(missing)} house" if missing else "fewer than four houses"
        spot = header_in(mod.layers[0], mod.profile.list_name(Kind.HOUSE) or "") or Spot(mod.layers[0].main.name)
        yield check.in_text(spot, f"With {fault} {check.game} crashes when it makes a random map.")


def _check_repairs(context: Context, general: GameObject) -> Iterator[Finding]:
    if 0 <= general["RepairRate"] * TICKS_PER_MINUTE < 1:
        message = "RepairRate is less than one frame (0.0012 minutes), so the game crashes when a building is repaired."
        yield REPAIR_RATE.on(general, "RepairRate", message, set_to(general, "RepairRate", "0.0012"))
    if context.is_unset("General", "RepairBay"):
        bay = context.fact(_first_repair_bay)
        fix = set_to(general, "RepairBay", bay) if bay else None
        message = "RepairBay is unset, so the first repair order crashes the game."
        yield REPAIR_BAY.on(general, "RepairBay", message, fix)


def _first_repair_bay(mod: Mod) -> str | None:
    return next((building.name for building in mod.objects(Kind.BUILDING) if building["UnitRepair"]), None)


def _check_damage(combat: GameObject) -> Iterator[Finding]:
    if DAMAGE_LIMITS.under(combat.mod.profile) and combat["MinDamage"] > combat["MaxDamage"]:
        yield DAMAGE_LIMITS.on(combat, "MinDamage", f"MinDamage is above MaxDamage={combat['MaxDamage']}, which wins.")
    key = "RailgunDamageRadius"
    if combat[key] < _SMALLEST_LIKELY_RADIUS:
        cells = read_float(combat.text(key) or "") or 0
        meant_as_cells = 0.04 <= cells < _SMALLEST_LIKELY_RADIUS
        fix = set_to(combat, key, str(round(cells * LEPTONS_PER_CELL))) if meant_as_cells else None
        result = "hits only its target" if combat[key] <= 0 else "hits hardly any unit but its target"
        yield RAILGUN_RADIUS.on(combat, key, f"{key} is in leptons, 256 to a cell, so a beam {result}.", fix)


def check_overlays(mod: Mod) -> Iterator[Finding]:
    if not OVERLAYS.under(mod.profile) or mod.profile.is_guess:  # Mods for other engines break this rule freely.
        return
    overlays, used = mod.objects(Kind.OVERLAY), set[int]()
    numbers = {overlay.name.lower(): number for number, overlay in enumerate(overlays)}
    for tiberium in mod.objects(Kind.TIBERIUM):
        image, slopes = tiberium["Image"], tiberium.text("UseSlopes")
        by_image = None if image == -1 else _FIRST_OVERLAYS.get(image, _FIRST_OVERLAYS[1])
        first = numbers.get((tiberium.text("Overlay") or "").lower(), by_image)
        sloped = slopes[0] in "YyTt1" if slopes else image not in (-1, _IMAGE_WITHOUT_SLOPES)
        flat = min(max(read_integer(tiberium.text("Variety") or str(_FLAT_OVERLAYS)) or 0, 1), len(overlays))
        used.update(() if first is None else range(first, first + flat + _SLOPED_OVERLAYS * sloped))
    for number, overlay in enumerate(overlays) if used else ():
        if overlay["Tiberium"] != (number in used):
            fault = "a Tiberium uses it, but it lacks" if number in used else "no Tiberium uses it, but it has"
            message = f"{overlay.name}: {fault} Tiberium=yes. That makes the game lag or crash."
            fix = set_to(overlay, "Tiberium", "yes" if number in used else "no")
            yield OVERLAYS.on(overlay, "Tiberium", message, fix)
