"""An object's key facts and charts. They take only milliseconds, so they are worked out on every keystroke."""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import islice
from typing import NamedTuple

from editor.artwork.sounds import find_sample
from editor.errors import Refusal
from editor.mod.model import GameObject
from editor.mod.records import ObjectId
from editor.mod.sounds import sample_names
from editor.mod.strings import shown_title
from editor.parameters.fighter import fighter_of
from editor.parameters.warhead import special_effect, warhead_of
from editor.previews.projectile_target import top_speed
from editor.schema.keys import NO_EFFECT, Key
from editor.schema.kinds import TECHNOS, Kind
from editor.simulation.combat.attack import damage_rate
from editor.simulation.combat.fighter import Fighter
from editor.simulation.damage import Victim, hit
from editor.tech.figures import build_frames, degrees_per_second, price, sight_in_cells
from editor.units import LEPTONS_PER_CELL
from editor.wording import counted, listing

MOST_KEYS, MOST_NAMES, MOST_ARMOURS, LONGEST_VALUE = 14, 4, 14, 60
SAMPLE_DAMAGE, DISTANCE_STEPS = 100, 6


class Link(NamedTuple):
    text: str
    target: ObjectId


class Fact(NamedTuple):
    """One labelled line. `key` is given where the line shows that key's value as it is written."""

    label: str
    parts: tuple[str | Link, ...]
    key: Key | None = None


class Bar(NamedTuple):
    label: str
    value: float
    remark: str = ""


class Chart(NamedTuple):
    title: str
    bars: tuple[Bar, ...] = ()
    note: str = ""


class Overview(NamedTuple):
    facts: tuple[Fact, ...] = ()
    charts: tuple[Chart, ...] = ()


def overview_of(obj: GameObject, frames_per_second: float) -> Overview:
    if obj.kind in TECHNOS:
        fighter = fighter_of(obj)
        charts = (_damage_rates(obj, fighter, frames_per_second),) if any(fighter.guns) else ()
        return Overview(tuple(_unit_facts(obj, fighter, frames_per_second)), charts)
    if obj.kind is Kind.WARHEAD:
        return Overview((), tuple(_blast_charts(obj)))
    if obj.kind is Kind.SOUND:
        return Overview((*_sample_facts(obj), *_key_facts(obj)))
    return Overview(tuple(_key_facts(obj)) or (Fact("Keys", ("None is written.",)),))


def link_to(obj: GameObject) -> Link:
    return Link(shown_title(obj) or obj.name, obj.id)


def listed(items: list[Link]) -> tuple[str | Link, ...]:
    """The first few with commas between them, and a count of the rest."""
    parts = [part for item in items[:MOST_NAMES] for part in (", ", item)][1:]
    return (
        (*parts, f" and\N{NO-BREAK SPACE}{len(items) - MOST_NAMES:,}\N{NO-BREAK SPACE}more")
        if items[MOST_NAMES:]
        else tuple(parts)
    )


def _unit_facts(unit: GameObject, fighter: Fighter, frames_per_second: float) -> Iterator[Fact]:
    yield Fact("Cost", (counted(price(unit), "credit"),))
    yield Fact("Build time", (f"{build_frames(unit) / frames_per_second:,.1f} s",))
    yield Fact("Health", (f"{fighter.target.strength:,}",))
    yield Fact("Armour", (fighter.target.armor,))
    if unit.kind is Kind.BUILDING:
        if power := unit["Power"]:
            yield Fact("Power", (f"{'supplies' if power > 0 else 'uses'} {abs(power):,}",))
    elif (pace := top_speed(unit)) is not None:
        yield Fact("Speed", (f"≈{pace * frames_per_second / LEPTONS_PER_CELL:.1f} cells/s",))
    if unit.kind in (Kind.VEHICLE, Kind.AIRCRAFT) and (degrees := degrees_per_second(unit, frames_per_second)):
        yield Fact("Turning", (f"{degrees:,.0f}°/s",))
    sight = sight_in_cells(unit)
    yield Fact("Sight", (f"{'probably ' * (unit['Sight'] > sight)}{counted(sight, 'cell')}",))
    for label, gun in zip(("Range", "Second range"), filter(None, fighter.guns), strict=False):
        aims = "" if gun.anti_ground else ", air only"
        yield Fact(label, (f"{_cells(gun.range)} with ", Link(gun.name, ObjectId(Kind.WEAPON, gun.name)), aims))


def _damage_rates(unit: GameObject, fighter: Fighter, frames_per_second: float) -> Chart:
    armours, left_out = _armours(unit)
    rates = [damage_rate(fighter, armour, frames_per_second) for armour in armours]
    known = {name: rate for name, rate in zip(armours, rates, strict=True) if rate.damage is not None}
    has_choice = len({rate.weapon for rate in rates if rate.weapon}) > 1
    bars = tuple(Bar(name, rate.damage or 0, rate.weapon * has_choice) for name, rate in known.items())
    if len(known) < len(rates) and not any(bar.value for bar in bars):
        bars = ()  # The armours that it cannot hurt would be all that is left.
    unknown = [name for name in armours if name not in known]
    gaps = f"It is not known against {listing(unknown)}." if bars and unknown else ""
    notes = dict.fromkeys(rate.note for rate in rates if rate.note)
    is_approximate = bool(bars) and any(rate.note for rate in known.values())
    return Chart(
        f"Damage a {next((rate.per for rate in rates if rate.weapon), 'second')}{', approximate' * is_approximate}",
        bars,
        " ".join(filter(None, [gaps, *islice(notes, 2), left_out])),
    )


def _blast_charts(obj: GameObject) -> Iterator[Chart]:
    title, warhead = f"What {SAMPLE_DAMAGE} damage takes off each armour", warhead_of(obj)
    if effect := special_effect(obj):
        yield Chart("No plain damage", note=f"It works by {effect}=yes, for which there is no damage figure.")
        return
    if not warhead.known:
        yield Chart("Damage is not known", note="A key that is not simulated alters what it deals.")
        return
    armours, left_out = _armours(obj)
    bars = _known_bars({armour: hit(SAMPLE_DAMAGE, warhead, Victim(armour)) for armour in armours})
    yield Chart(title, bars, left_out)
    if warhead.reach <= 0:
        yield Chart("No splash", note="It hurts only what it hits.")
        return
    weakest = max(bars, key=lambda bar: bar.value).label
    distances = (warhead.reach * step // DISTANCE_STEPS for step in range(DISTANCE_STEPS))
    bars = _known_bars({_cells(away): hit(SAMPLE_DAMAGE, warhead, Victim(weakest), away) for away in distances})
    yield Chart("By distance from the blast", bars, f"Against Armor={weakest}. It reaches {_cells(warhead.reach)}.")


def _known_bars(damages: Mapping[str, float | None]) -> tuple[Bar, ...]:
    return tuple(Bar(label, damage) for label, damage in damages.items() if damage is not None)


def _armours(obj: GameObject) -> tuple[tuple[str, ...], str]:
    """Those that get a bar, and a sentence about the rest."""
    armours = obj.mod.catalogue.enums["Armor"].words
    rest = armours[MOST_ARMOURS:]
    return armours[:MOST_ARMOURS], f"The table has {counted(len(rest), 'more armour')}." if rest else ""


def _sample_facts(sound: GameObject) -> Iterator[Fact]:
    """The files that hold its samples, and the samples that no file holds."""
    mod, files, missing = sound.mod, [], []
    for name in sample_names(mod, sound.name):
        try:
            files.append(mod.archives.retrying(partial(find_sample, mod, name)).extent.label)
        except Refusal:
            missing.append(name)
    if files or not missing:
        yield Fact("Plays", (listing(files) or "Nothing, as it lists no samples.",))
    if missing:
        yield Fact("Not found", (f"{listing(missing)}, in the mod's folder or its archives",))


def _key_facts(obj: GameObject) -> Iterator[Fact]:
    """The keys that it writes, the main ones first."""
    keys = [key for key in obj.written_keys(obj.home) if key.group != NO_EFFECT and key.name not in ("Name", "UIName")]
    written = ((key, text) for key in sorted(keys, key=lambda key: "main" not in key.flags) if (text := obj.text(key)))
    for key, text in islice(written, MOST_KEYS):
        named = listed([link_to(found) for found in obj.follow_all(key)])
        yield Fact(key.name, named or (text[:LONGEST_VALUE] + "…" * (len(text) > LONGEST_VALUE),), key)


def _cells(leptons: int) -> str:
    return counted(round(leptons / LEPTONS_PER_CELL, 2), "cell")
