"""A building's animations and palette."""

from collections.abc import Iterator

from editor.checks.context import Context, KeyChecks
from editor.checks.finding import Check, Entry, Finding
from editor.checks.fixes import set_to
from editor.checks.problem import Severity
from editor.games.quirks import Quirk
from editor.mod.model import GameObject, Mod
from editor.schema.homes import Home
from editor.schema.kinds import Kind

HEALTHY_FIRST = Check(
    "damaged-loop-without-start", Severity.WARNING, "A damaged animation begins with the healthy one's pictures."
)
NOT_FROM_IMAGE = Check(
    "not-read-from-image", Severity.WARNING, "An animation's offset stands in the art section that `Image` names."
)
NEVER_PLAYS = Check(
    "production-animation-idle",
    Severity.WARNING,
    "A vehicle factory has `ProductionAnim` but not `WeaponsFactory`.",
    needs=Quirk.PRODUCTION_ANIM_NEEDS_WEAPONS_FACTORY,
)
SECOND_PALETTE = Check(
    "second-palette",
    Severity.CRASH,
    "Buildings name two different `Palette` files.",
    at_load=True,
    needs=Quirk.ONE_CUSTOM_PALETTE,
)

_DAMAGED = "Damaged"
_ANIMATIONS = (
    *("ActiveAnim", "ActiveAnimTwo", "ActiveAnimThree", "ActiveAnimFour", "IdleAnim"),
    *("SpecialAnim", "SpecialAnimTwo", "SpecialAnimThree", "ProductionAnim", "PreProductionAnim"),
)


def _check_damaged_loop(context: Context, building: GameObject, key: str) -> Iterator[Finding]:
    damaged, healthy = building.follow(key), building.follow(key.removesuffix(_DAMAGED))
    if not (damaged and healthy) or damaged.text("Start") or damaged.image.lower() != healthy.image.lower():
        return
    if (start := damaged["LoopStart"]) > healthy["LoopStart"]:
        message = f"{damaged.name} has no Start, so its first pass shows the undamaged pictures of {healthy.name}."
        yield HEALTHY_FIRST.on(damaged, "LoopStart", message, set_to(damaged, "Start", str(start)))


def _check_offset(context: Context, building: GameObject, name: str) -> Iterator[Finding]:
    key, image = building.key(name), building.image
    if key.home is not Home.ART or image == building.name or building.text(key) or building.keys.get(name, Home.IMAGE):
        return
    art = context.mod.art
    if (text := art.section(image).get(name, key.default).strip()) != key.default:
        message = (
            f"The game reads {name} from [{building.name}] in art, whatever Image says, so {building.name} lacks it."
        )
        fix = set_to(building, name, text, f"Repeat it in [{building.name}]")
        yield NOT_FROM_IMAGE.at(Entry(building, key._replace(home=Home.IMAGE), text, art), message, fix)


def _check_production(context: Context, building: GameObject, key: str) -> Iterator[Finding]:
    check = NEVER_PLAYS.under(context.mod.profile)
    if check and building["Factory"] == "UnitType" and not building["WeaponsFactory"]:
        message = f"{building.name} lacks WeaponsFactory=yes, so {check.game} never plays its {key}."
        yield check.on(building, key, message)


def _check_palette(context: Context, building: GameObject, key: str) -> Iterator[Finding]:
    first = context.fact(_first_palette) if SECOND_PALETTE.under(context.mod.profile) else None
    if first and (building.text(key) or first).lower() != first.lower():
        message = f"The game has room for one custom palette, which is {first}, and quits as it loads a second."
        yield SECOND_PALETTE.on(building, key, message)


def _first_palette(mod: Mod) -> str | None:
    return next(filter(None, (building.text("Palette") for building in mod.objects(Kind.BUILDING))), None)


BY_KEY: KeyChecks = {
    **{name + _DAMAGED: _check_damaged_loop for name in _ANIMATIONS},
    **{name + offset: _check_offset for name in _ANIMATIONS[-2:] for offset in ("X", "Y", "ZAdjust", "YSort")},
    "ProductionAnim": _check_production,
    "Palette": _check_palette,
}
