"""Vehicles, infantry, aircraft and buildings: their debris, their movement, their art and who can build them."""

from collections.abc import Iterator
from functools import cache

from editor.checks.context import Context
from editor.checks.finding import Check, Finding
from editor.checks.fixes import register, set_to
from editor.checks.problem import Severity
from editor.checks.rules.unreachable import check_reachable
from editor.checks.suggestions import did_you_mean, nearest
from editor.games.profile import Profile
from editor.games.quirks import Quirk
from editor.mod.model import GameObject
from editor.parameters.debris import settings_with
from editor.schema.homes import Home
from editor.schema.kinds import Kind
from editor.schema.values import NO_TYPE
from editor.tech.needs import FACTORIES
from editor.tech.unreachable import unreachable_types
from editor.units import HIGHEST_TECH_LEVEL

NO_MAXIMUMS = Check("no-debris-maximums", Severity.CRASH, "`DebrisTypes` without `DebrisMaximums`, or with a −1.")
FEW_MAXIMUMS = Check("short-debris-maximums", Severity.WARNING, "`DebrisMaximums` is shorter than `DebrisTypes`.")
ZERO_MAXIMUM = Check("zero-debris-maximum", Severity.NOTE, "A `DebrisMaximums` entry of 0 throws nothing.")
ENDLESS_DEBRIS = Check(
    "endless-debris", Severity.CRASH, "Every `DebrisMaximums` entry is 0.", needs=Quirk.DEBRIS_TYPES_GO_ROUND
)
NO_METAL = Check("no-metallic-debris", Severity.CRASH, "A unit has only `MaxDebris`, and `MetallicDebris` is empty.")
BLOWN_UP = Check("debris-blown-up", Severity.NOTE, "Voxel debris from a building that `Explodes` ends on the spot.")
BAD_LOCOMOTOR = Check("unknown-locomotor", Severity.CRASH, "`Locomotor` is well formed, but none of the ten.")
TELEPORTS = Check("no-locomotor", Severity.WARNING, "A unit that moves has no `Locomotor`, and so teleports.")
NO_ART = Check(
    "no-art-section",
    Severity.WARNING,
    "A unit's image has no art section. A note if it names none and cannot be built.",
)
NO_SEQUENCE = Check("no-sequence", Severity.WARNING, "Infantry has no `Sequence`, which breaks saved games.")
SILO = Check("silo-without-animation", Severity.CRASH, "`SiloDamage=yes` lacks a listed `SpecialAnim`.")
SHORT_FACTORY = Check("factory-for-ai-only", Severity.WARNING, "`Factory=Unit` and the like work for the AI only.")
UNBUILDABLE = Check("never-buildable", Severity.NOTE, "`TechLevel`, `BuildLimit` or `Owner` forbids a type.")

_USUAL_LOCOMOTORS = {Kind.VEHICLE: "Drive", Kind.INFANTRY: "Walk", Kind.AIRCRAFT: "Fly"}


def check_unit(context: Context, unit: GameObject) -> Iterator[Finding]:
    if not unit.has_section:
        return
    if unit["MaxDebris"] > 0:
        yield from _check_debris(context, unit)
    if unit.kind is Kind.BUILDING:
        yield from _check_building(context, unit)
    else:
        yield from _check_locomotor(context, unit)
    if context.has_art and not unit.stray:
        yield from check_art(context, unit)
    yield from _check_buildable(context, unit)


def _check_debris(context: Context, unit: GameObject) -> Iterator[Finding]:
    if unit["DebrisTypes"]:
        yield from check_debris_maximums(unit)
        if unit.kind is Kind.BUILDING and unit["Explodes"]:
            message = "With Explodes=yes the building's voxel debris blows up on the spot."
            yield BLOWN_UP.on(unit, "DebrisTypes", message)
    elif context.is_unset(section := settings_with(unit, "MetallicDebris").name, "MetallicDebris"):
        message = "With no MetallicDebris, the game crashes when anything with MaxDebris and no DebrisTypes dies."
        if not ("DebrisAnims" in unit.keys and unit["DebrisAnims"]):
            yield NO_METAL.on(context.mod.settings(section), "MetallicDebris", message)


def check_debris_maximums(unit: GameObject) -> Iterator[Finding]:
    """Check a unit or a warhead that throws voxel debris."""
    types, most, maximums = unit["DebrisTypes"], unit["MaxDebris"], unit["DebrisMaximums"]
    if len(maximums) >= len(types) and min(maximums, default=0) > 0:
        return
    filled = [most if maximum == -1 else maximum for maximum in maximums] + [most] * (len(types) - len(maximums))
    fix = set_to(unit, "DebrisMaximums", ",".join(map(str, filled)))
    if not maximums or -1 in maximums[: len(types)]:
        fault = "-1 in DebrisMaximums" if maximums else "DebrisTypes but no DebrisMaximums"
        message = f"{unit.name} has {fault}, so the game crashes when it throws debris."
        yield NO_MAXIMUMS.on(unit, "DebrisMaximums", message, fix)
    elif len(maximums) < len(types):
        message = f"There are {len(types)} DebrisTypes, so the game reads stray memory for the missing maximums."
        yield FEW_MAXIMUMS.on(unit, "DebrisMaximums", message, fix)
    elif not any(maximums[: len(types)]) and most > 1 and _goes_round(unit):
        message = f"Every maximum is 0, so the game hangs as it tries to throw the debris of {unit.name}."
        yield ENDLESS_DEBRIS.on(unit, "DebrisMaximums", message)
    elif 0 in maximums[: len(types)]:
        message = f"With a maximum of 0, {types[maximums.index(0)]} is never thrown."
        yield ZERO_MAXIMUM.on(unit, "DebrisMaximums", message)


def _goes_round(unit: GameObject) -> bool:
    """An engine that has DebrisTypes.Limit can stop after one round."""
    return unit.mod.profile.has(Quirk.DEBRIS_TYPES_GO_ROUND) and "DebrisTypes.Limit" not in unit.keys


def _check_locomotor(context: Context, unit: GameObject) -> Iterator[Finding]:
    written, usual = unit.text("Locomotor"), _USUAL_LOCOMOTORS[unit.kind]
    if written is None:
        if unit["Speed"] > 0:
            fix = set_to(unit, "Locomotor", usual, f"Use the {usual.lower()} locomotor")
            yield TELEPORTS.on(unit, "Locomotor", f"{unit.name} has no Locomotor, so it teleports.", fix)
    elif not _is_locomotor(context, written) and not _is_locomotor(context, identifier := unit["Locomotor"]):
        known = dict(unit.key("Locomotor").choices.aliases)
        meant = nearest(identifier, known.values(), likeness=0.9)
        name = next((name for name, other in known.items() if other == meant), usual)
        fix = set_to(unit, "Locomotor", name, f"Use the {name.lower()} locomotor")
        message = f"The game has no such Locomotor, and crashes when the first {unit.name} appears."
        yield BAD_LOCOMOTOR.on(unit, "Locomotor", message, fix)


def _is_locomotor(context: Context, text: str) -> bool:
    return text.lower() in _locomotors(context.mod.profile)


@cache
def _locomotors(profile: Profile) -> set[str]:
    engines = (profile, *profile.alternatives)
    return {identifier.lower() for engine in engines for _, identifier in engine.catalogue.enums["Locomotor"].aliases}


def _check_building(context: Context, building: GameObject) -> Iterator[Finding]:
    if building.text("Factory") and (factory := building["Factory"]) and factory not in FACTORIES.values():
        message = f"Factory={factory} builds for the AI only. A player's factory needs {factory}Type."
        yield SHORT_FACTORY.on(building, "Factory", message, set_to(building, "Factory", f"{factory}Type"))
    is_silo = building.text("SiloDamage") and building["SiloDamage"] and not building.stray
    if is_silo and not building.follow("SpecialAnim"):
        written = building.text("SpecialAnim")
        anim = context.mod.object(Kind.ANIM, written) if written else None
        fault = f"its SpecialAnim, {written}, is not in [Animations]" if written else "no SpecialAnim"
        message = f"{building.name} has SiloDamage=yes but {fault}, so the game crashes as it fills up."
        yield SILO.on(building, "SpecialAnim", message, register(anim, context.mod.layers[0]) if anim else None)


def check_art(context: Context, unit: GameObject) -> Iterator[Finding]:
    art, image, soldier = context.mod.art, unit.image, unit.kind is Kind.INFANTRY
    breaks_saves = " Loading a saved game that holds one can crash." if soldier else ""
    if not unit.sections(Home.IMAGE):
        if image.lower() in (*NO_TYPE, "null") and not soldier:
            return
        other = context.other_spelling(image, in_art=True)
        meant = other or (context.suggester("art", lambda: art.names).nearest(image) if unit.text("Image") else None)
        message = f"Art has no [{image}], so {unit.name} has only default art values.{breaks_saves}"
        harmless = not (soldier or other or unit.text("Image") or is_on_sidebar(unit))
        fix = set_to(unit, "Image", meant) if meant else None
        yield NO_ART.on(unit, "Image", message + did_you_mean(meant), fix, Severity.NOTE if harmless else None)
    elif soldier and not art.section(sequence := unit.text("Sequence") or ""):
        meant = context.strays(Kind.SEQUENCE).nearest(sequence, likeness=0.85)
        fault = f"Art has no [{sequence}]" if sequence else f"[{image}] has no Sequence"
        message = f"{fault}, so {unit.name} is not animated.{breaks_saves}" + did_you_mean(meant)
        yield NO_SEQUENCE.on(unit, "Sequence", message, set_to(unit, "Sequence", meant) if meant else None)


def is_on_sidebar(unit: GameObject) -> bool:
    return bool(0 <= unit["TechLevel"] <= HIGHEST_TECH_LEVEL and unit["BuildLimit"] != 0 and unit["Owner"])


def _check_buildable(context: Context, unit: GameObject) -> Iterator[Finding]:
    """TechLevel=-1 is how mods say "not buildable", so it is worth a word only beside a Prerequisite."""
    level, never = unit["TechLevel"], f"{unit.name} can never be built"
    if level == -1 and unit.text("Prerequisite") and unit.text("TechLevel"):
        yield UNBUILDABLE.on(unit, "TechLevel", f"With TechLevel=-1 {never}.")
    if not 0 <= level <= HIGHEST_TECH_LEVEL:
        return
    if unit["BuildLimit"] == 0:
        yield UNBUILDABLE.on(unit, "BuildLimit", f"With BuildLimit=0 {never}.")
    elif context.is_whole and not _has_factory(context, unit):
        factory = FACTORIES[unit.kind]
        cause = f"no building with Factory={factory} shares its Owner" if unit["Owner"] else "it has no Owner"
        meant_to_be = (unit["Prerequisite"] and not unit["UndeploysInto"]) or unit.id in context.fact(unreachable_types)
        yield UNBUILDABLE.on(unit, "Owner", f"{never}: {cause}.", severity=Severity.WARNING if meant_to_be else None)
    else:
        yield from check_reachable(context, unit)


def _has_factory(context: Context, unit: GameObject) -> bool:
    return unit["DoubleOwned"] or not context.factories.get(FACTORIES[unit.kind], set()).isdisjoint(unit["Owner"])
