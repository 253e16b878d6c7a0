"""Warheads: the entries of Verses, and Spread."""

import re
from collections.abc import Iterator

from editor.checks.context import Context
from editor.checks.finding import Check, Entry, Finding
from editor.checks.fixes import rewrite
from editor.checks.problem import Severity
from editor.games.quirks import Quirk
from editor.mod.model import GameObject
from editor.schema.homes import Home
from editor.schema.numbers import DECIMAL, leading_decimal, leading_integer
from editor.schema.values import REFERENCE_LIMIT

SHORT = Check("short-verses", Severity.CRASH, "`Verses` is too short. Some engines survive it.", at_load=True)
EXTRA = Check("extra-verses", Severity.NOTE, "Entries of `Verses` after the last armour's are ignored.")
MISREAD = Check("misread-verses", Severity.WARNING, "`12.5%` reads as 12%, and `100` without `%` as a hundredfold.")
NEGATIVE = Check(
    "negative-verses",
    Severity.WARNING,
    "A negative entry of `Verses` hurts close in and heals far out.",
    needs=Quirk.DAMAGE_BY_SPREAD,
)
ZERO = Check("zero-verses", Severity.NOTE, "0% in `Verses` is not immunity.", needs=Quirk.DAMAGE_BY_SPREAD)
ZERO_SPREAD = Check(
    "zero-spread", Severity.NOTE, "`Spread=0` thins a blast faster than `Spread=1`.", needs=Quirk.DAMAGE_BY_SPREAD
)

_LARGEST_LIKELY_MULTIPLIER = 10
_ENTRY = re.compile(rf"({DECIMAL}) ?(%?)")


def check_warhead(context: Context, warhead: GameObject) -> Iterator[Finding]:
    for layer, section in warhead.sections(Home.RULES):
        if "Verses" in section:
            yield from check_verses(context, Entry(warhead, warhead.key("Verses"), section["Verses"], layer))
    if warhead.text("Spread") == "0":
        yield ZERO_SPREAD.on(warhead, "Spread", "Spread=0 is still a blast, which thins faster than with Spread=1.")


def check_verses(context: Context, entry: Entry) -> Iterator[Finding]:
    items = [item.strip() for item in entry.text[: entry.key.limit or REFERENCE_LIMIT].split(",") if item]
    profile, armours = context.mod.profile, len(entry.key.choices.words)
    if len(items) < armours:
        crashing = profile.engine_with(Quirk.SHORT_VERSES_CRASH)
        result = f"{profile.mention(crashing)} crashes as it loads" if crashing else "the others are left as they were"
        fix = rewrite(entry, ",".join(items + ["100%"] * (armours - len(items))), "Fill up with 100%")
        message = f"Verses has {len(items)} of its {armours} entries, so {result}."
        yield SHORT.at(entry, message, fix, None if crashing is profile else Severity.WARNING)
    elif len(items) > armours and not profile.has(Quirk.VERSES_GROW):
        yield EXTRA.at(entry, f"Verses has {len(items)} entries. The game reads {armours}, one for each armour.")
    shown = dict(zip(entry.key.choices.words, items, strict=False))
    for armour, item in shown.items():
        if found := _check_share(entry, armour, item):
            yield found
    if healed := [armour for armour, item in shown.items() if (leading_decimal(item) or 0) < 0]:
        message = f"Against {', '.join(healed)} a negative entry deals MinDamage close in, but heals further out."
        yield NEGATIVE.at(entry, message)
    if spared := [armour for armour, item in shown.items() if item in ("0", "0%")]:
        yield ZERO.at(entry, f"0% is not immunity: a direct hit still deals MinDamage against {', '.join(spared)}.")


def _check_share(entry: Entry, armour: str, item: str) -> Finding | None:
    def changed(text: str) -> str:
        items = entry.text.strip().split(",")
        return ",".join(old.replace(item, text) if old.strip() == item else old for old in items)

    parts, against = _ENTRY.fullmatch(item), f"{item[:20]} against {armour}"
    if parts is None:
        return MISREAD.at(entry, f"{against} is no percentage: the game reads only its first digits.")
    share = float(parts[1])
    if parts[2] and share != leading_integer(item):
        fraction = f"{share / 100:g}"
        fix = rewrite(entry, changed(fraction), f"Write it as {fraction}") if abs(share) <= 1000 else None
        return MISREAD.at(entry, f"{against} reads as {leading_integer(item)}%, without its fraction.", fix)
    if not parts[2] and share > _LARGEST_LIKELY_MULTIPLIER:
        fix = rewrite(entry, changed(f"{item}%"), "Add the %") if len(entry.text) < REFERENCE_LIMIT else None
        return MISREAD.at(entry, f"{against} has no %, so it multiplies the damage by {share:g}.", fix)
    return None
