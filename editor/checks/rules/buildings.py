"""Buildings: construction yards, repairs, garrisons and rubble."""

from collections.abc import Iterator

from editor.checks.context import Context, KeyChecks
from editor.checks.finding import Check, Finding
from editor.checks.fixes import set_to
from editor.checks.problem import Severity
from editor.checks.rules.units import is_on_sidebar
from editor.games.quirks import Quirk
from editor.mod.model import GameObject

BUILDABLE_YARD = Check(
    "buildable-yard",
    Severity.WARNING,
    "A construction yard can be built, and cancelling it crashes the game.",
    needs=Quirk.CANCELLED_YARD_CRASHES,
)
YARD_FOR_AI = Check(
    "yard-without-ai-build",
    Severity.WARNING,
    "A construction yard lacks `AIBuildThis=yes`.",
    needs=Quirk.YARD_NEEDS_AI_BUILD_THIS,
)
LAUNCHER = Check(
    "launcher-not-read", Severity.WARNING, "`ICBMLauncher` is not read.", needs=Quirk.LAUNCHER_KEY_REPLACED
)
SPOTLIGHT = Check("spotlight", Severity.CRASH, "A building has `HasSpotlight=yes`.", needs=Quirk.SPOTLIGHT_CRASHES)
REPAIRING_PAD = Check(
    "repairing-air-factory",
    Severity.CRASH,
    "An aircraft factory has `UnitRepair=yes`.",
    at_load=True,
    needs=Quirk.REFUSES_REPAIRING_AIR_FACTORY,
)
RUBBLE = Check("rubble-foundation", Severity.CRASH, "A building and its rubble differ in `Foundation`.", at_load=True)
WEAK = Check(
    "strength-below-repair-step",
    Severity.WARNING,
    "A building with a `Cost` has less `Strength` than `RepairStep`.",
    needs=Quirk.REPAIR_DIVIDES_BY_STEPS,
)
OCCUPANTS = Check(
    "too-many-occupants", Severity.WARNING, "`MaxNumberOccupants` is above 10.", needs=Quirk.TEN_MUZZLE_FLASHES
)

_MOST_MUZZLE_FLASHES = 10


def _check_yard(context: Context, yard: GameObject, key: str) -> Iterator[Finding]:
    profile = context.mod.profile
    if not yard[key]:
        return
    check = None if profile.is_guess else BUILDABLE_YARD.under(profile)  # Mods for other engines do this freely.
    if check and is_on_sidebar(yard) and yard["Factory"] == "BuildingType":
        message = f"{yard.name} is a construction yard that can be built, and cancelling it crashes {check.game}."
        yield check.on(yard, "TechLevel", message, set_to(yard, "TechLevel", "-1"))
    if YARD_FOR_AI.under(profile) and not yard["AIBuildThis"]:
        message = f"Without AIBuildThis=yes the game can crash when a computer player owns {yard.name}."
        yield YARD_FOR_AI.on(yard, "AIBuildThis", message, set_to(yard, "AIBuildThis", "yes"))


def _check_launcher(context: Context, building: GameObject, key: str) -> Iterator[Finding]:
    if (check := LAUNCHER.under(context.mod.profile)) and building[key]:
        message = f"{key} has no effect, as {check.game} reads ProduceCashAmount in its place."
        yield check.on(building, key, message + " SensorArray=yes also marks a deployed vehicle.")


def _check_spotlight(context: Context, building: GameObject, key: str) -> Iterator[Finding]:
    if building[key]:
        message = f"With {key}=yes the game crashes as soon as {building.name} appears."
        yield SPOTLIGHT.on(building, key, message, set_to(building, key, "no"))


def _check_repairing_pad(context: Context, building: GameObject, key: str) -> Iterator[Finding]:
    if building[key] and building["Factory"] == "AircraftType":
        message = f"{building.name} has both {key}=yes and Factory=AircraftType, so the game quits with a message."
        yield REPAIRING_PAD.on(building, key, message, set_to(building, key, "no"))


def _check_rubble(context: Context, building: GameObject, key: str) -> Iterator[Finding]:
    other = building.follow(key)
    if other and context.has_art and (size := other["Foundation"]) != building["Foundation"]:
        message = f"{other.name} is {size} and {building.name} is {building['Foundation']}, so the game quits."
        yield RUBBLE.on(building, key, message + " A building and its rubble need the same Foundation.")


def _check_strength(context: Context, building: GameObject, key: str) -> Iterator[Finding]:
    if not WEAK.under(context.mod.profile):
        return
    step = context.mod.settings("General")["RepairStep"]
    if 0 < building[key] < step and building["Cost"] > 0 and building["Repairable"] and building["ClickRepairable"]:
        message = f"{key} is below RepairStep={step}, so repairing {building.name} crashes the game, dividing by zero."
        yield WEAK.on(building, key, message, set_to(building, key, str(step)))


def _check_occupants(context: Context, building: GameObject, key: str) -> Iterator[Finding]:
    if building[key] > _MOST_MUZZLE_FLASHES:
        message = f"The game has places for {_MOST_MUZZLE_FLASHES} muzzle flashes, and misplaces those of the others."
        yield OCCUPANTS.on(building, key, message)


BY_KEY: KeyChecks = {
    "ConstructionYard": _check_yard,
    "ICBMLauncher": _check_launcher,
    "HasSpotlight": _check_spotlight,
    "UnitRepair": _check_repairing_pad,
    "Rubble.Destroyed": _check_rubble,
    "Rubble.Intact": _check_rubble,
    "Strength": _check_strength,
    "MaxNumberOccupants": _check_occupants,
}
