"""An animation's life and a warhead's explosions as sentences, a list of events and a timeline."""

from collections import Counter
from collections.abc import Iterator, Mapping

from editor.previews.picture import Bar, Event, EventKind, Ink
from editor.previews.words import duration
from editor.simulation.animation_life import Animations, Family, Life
from editor.simulation.explosions import Band, Explosions
from editor.wording import counted, listing

APPROXIMATE = "This is approximate, as it follows the earlier game's rules."
MOST_TOLD, MOST_BARS = 3, 200

_EVENTS: Mapping[str, tuple[str, Ink]] = {
    "sound": ("sound", "good"),
    "blast": ("blast", "bad"),
    "scorch": ("scorch", "warning"),
    "crater": ("crater", "warning"),
    "anim": ("starts", "second"),
    "next": ("Next", "main"),
    "end": ("removed", "text"),
}


def events(life: Life) -> list[Event]:
    return [
        Event(
            event.frame,
            _EVENTS[event.type][0],
            f"{event.damage:,} damage through {event.name or 'no warhead'}" if event.damage else event.name or "",
            sound=event.name if event.type == "sound" else None,
            kind=EventKind.END if event.type == "end" else EventKind.OTHER,
        )
        for event in life.events
    ]


def timeline(life: Life) -> list[Bar]:
    """A bar for each unbroken run of pictures, and under those a tick for each effect."""
    runs: list[Bar] = []
    before, direction = None, 0
    for frame, shown in enumerate(life.shown, 1):
        if shown.picture is not None:
            same = before is not None and before.name == shown.name and before.picture is not None
            step = shown.picture - (before.picture or 0) if before else 0
            if same and abs(step) <= 1 and step * direction >= 0:
                runs[-1], direction = runs[-1]._replace(end=frame + 1), step or direction
            else:
                runs.append(Bar("Plays", frame, frame + 1, shown.name))
                direction = 0
        before = shown
    effects = [event for event in life.events if event.type not in ("next", "end")]
    kinds = ((event.name if event.type == "anim" else event.type) or "" for event in effects)
    row = f"Effects: {listing(kinds)}"
    ticks = [Bar(row, event.frame, event.frame, ink=_EVENTS[event.type][1]) for event in effects]
    return runs[:MOST_BARS] + list(dict.fromkeys(ticks))[:MOST_BARS]


def endless_reason(animations: Animations, name: str) -> str | None:
    """Why the chain that begins with this animation does not come to an end."""
    seen: set[str] = set()
    while (anim := animations.types.get(name)) and name not in seen:
        seen.add(name)
        if anim.endless_key:
            return f"{name} has {anim.endless_key}"
        name = anim.next or ""
    return f"Next leads back to {name}" if name in seen else None


def life_story(animations: Animations, life: Life, frames_per_second: float) -> Iterator[str]:
    links = {name: animations.types[name] for name in dict.fromkeys(shown.name for shown in life.shown)}
    first, assumed = next(iter(links.values())), [anim for anim in links.values() if anim.length_assumed]
    pictures = {name: [it.picture for it in life.shown if it.name == name and it.picture is not None] for name in links}
    for name in list(links)[:MOST_TOLD]:
        lowest, highest = min(pictures[name], default=0), max(pictures[name], default=0)
        shown = f"picture {lowest:,}" if lowest == highest else f"pictures {lowest:,} to {highest:,}"
        pace = f" at {frames_per_second / delay:.3g} a second" if (delay := life.delays[name]) else ""
        yield f"{name} plays {shown}{pace}." if name == first.name else f"It turns into {name}, with {shown}{pace}."
    if not life.cut_off:
        yield f"It {'would last' if assumed else 'lasts'} {duration(len(life.shown), frames_per_second)}."
    elif reason := endless_reason(animations, first.name):
        yield f"It never ends, because {reason}."
    yield from _effects(life)
    for name, anim in links.items():
        count = anim.playback.pictures or 0
        if anim.has_file and not all(0 <= picture < count for picture in pictures[name]):
            advice = " End counts pictures from Start." if anim.playback.start > 0 else ""
            yield f"{name} runs outside its file of {counted(count, 'picture')}, and shows nothing there.{advice}"
    if assumed:
        names = listing(anim.name for anim in assumed)
        yield f"No picture file was found for {names}, so {assumed[0].playback.pictures} pictures are assumed."
    if any(anim.is_random for anim in links.values()):
        yield "Its timing is random, and this is one outcome."
    if first.thrown:
        yield "It is shown here at rest. When thrown, it ends as it lands."


def _effects(life: Life) -> Iterator[str]:
    done = Counter(event.type for event in life.events)
    deeds = [f"leaves a {mark}" for mark in ("scorch", "crater") if done[mark]]
    if started := [event.name or "" for event in life.events if event.type == "anim"]:
        deeds.append(f"starts {listing(started)}")
    if blasts := [event for event in life.events if event.damage]:
        span = f" in its first {len(life.shown):,} frames" if life.cut_off else ""
        total = sum(blast.damage for blast in blasts)
        deeds.append(f"deals {total:,} damage{span} through {blasts[0].name or 'FlameDamage2, which is unset'}")
    if deeds:
        yield f"It {', and '.join(deeds)}."


def cut_offs(family: Family) -> Iterator[str]:
    life = family.members[0].life
    if life.cut_off:
        yield f"Cut off after {len(life.shown):,} frames."
    if family.crowded:
        yield f"Only the first {len(family.members) - 1} of the animations that it starts are shown."


def damage_range(band: Band) -> str:
    if band.most is not None:
        return f"{band.least:,} to {band.most:,} damage"
    return f"{band.least:,} damage or more" if band.least > 1 else "any damage"


def explosion_story(explosions: Explosions) -> Iterator[str]:
    if explosions.at_random and explosions.on_land:
        yield f"With EMEffect, a blast picks at random from {listing(explosions.on_land)}."
    else:
        yield f"A blast shows {_choices(explosions.bands())}."
    if explosions.splashes is not None:
        yield f"On water it shows {_choices(explosions.bands(on_water=True))}."
    yield "A blast of 0 shows nothing."


def _choices(bands: list[Band]) -> str:
    return "; ".join(f"{band.name} for {damage_range(band)}" for band in bands) or "nothing"
