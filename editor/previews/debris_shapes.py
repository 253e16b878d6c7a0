"""Throws of debris as something to draw: their paths, events and chart."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial

import numpy as np
from numpy.typing import NDArray

from editor.errors import Refusal
from editor.mod.model import GameObject
from editor.parameters.debris import debris_of
from editor.previews.picture import (
    Chart,
    Event,
    EventKind,
    Flight,
    Ink,
    Paths,
    Picture,
    Series,
    Symbol,
    Threshold,
    Track,
    points_of,
)
from editor.previews.tracks import animation_tracks, debris_tracks
from editor.simulation.debris import events
from editor.simulation.debris.flight import Fate
from editor.simulation.debris.parameters import SETTLE_THRESHOLD
from editor.simulation.debris.throws import Throws, fan
from editor.simulation.scene import within_bounds
from editor.simulation.terrain import Terrain

THRESHOLD = Threshold(SETTLE_THRESHOLD, f"settles below {SETTLE_THRESHOLD}")
COMPANIONS, MOST_SPAWNS = 5, 6

_EVENTS: Mapping[str, tuple[str, Symbol | None, Ink]] = {
    "strike": ("strike", "star", "warning"),
    "settle": ("settle", "o", "good"),
    "timeout": ("runs out", "x", "bad"),
    "cut_off": ("cut off", "x", "muted"),
    "bounce_anim": ("BounceAnim", "t", "second"),
    "expire_anim": ("ExpireAnim", "ring", "bad"),
    "splash": ("splash", "d", "main"),
    "wake": ("Wake", None, "main"),
    "bounce_sound": ("BounceSound", None, "text"),
    "expire_sound": ("ExpireSound", None, "text"),
    "bounce_damage": ("strike damage", None, "text"),
    "blast": ("blast", None, "text"),
    "spawns": ("Spawns", None, "text"),
    "crater": ("crater", None, "text"),
    "tiberium": ("seeds Tiberium", None, "text"),
    "end": ("removed", None, "text"),
    "trailer": ("TrailerAnim", None, "muted"),
}
_ANIMATED = ("bounce_anim", "expire_anim", "splash", "wake", "trailer")
_SOUNDED = ("bounce_sound", "expire_sound")
_KINDS = {"strike": EventKind.BOUNCE, "blast": EventKind.BLAST, "spawns": EventKind.SPAWN, "end": EventKind.END}


def picture_of(throws: Throws, sentence: str = "") -> Picture:
    lengths = throws.frames.astype(np.intp) + 1
    flown = np.arange(throws.states.shape[2]) < lengths[:, None]
    paths = Paths(np.array([axis[flown] for axis in throws.states[:3]], np.float64), lengths)
    companions = 0 if throws.debris.meteor else min(COMPANIONS, len(lengths))
    return Picture(
        sentence,
        partial(_flight, throws),
        paths,
        notice=_cut_offs(throws),
        tracks=lambda obj, flight, index: thrown_tracks(obj, {index: flight}, throws.terrain),
        companions=companions,
    )


def thrown_tracks(obj: GameObject, flights: Mapping[int, Flight], terrain: Terrain) -> list[Track]:
    """The pieces, and the usual number of those that they spawn. What those spawn in turn is left out."""
    spawned = (track for flight in flights.values() for track in _spawned_tracks(obj, flight, terrain))
    return [*debris_tracks(obj, flights, terrain), *spawned]


def _spawned_tracks(obj: GameObject, flight: Flight, terrain: Terrain) -> list[Track]:
    landing = next((event for event in flight.events if event.kind is EventKind.SPAWN), None)
    if landing is None or landing.position is None or (spawn := obj.follow("Spawns")) is None:
        return []
    debris, origin = debris_of(spawn), within_bounds(*landing.position)
    if debris is None:
        return animation_tracks(obj.mod, [(spawn.name, landing.frame, points_of([origin]))], terrain)
    with suppress(Refusal):  # Its own preview says why it crashes the game.
        throws = fan(debris, terrain, origin, min(obj["SpawnCount"], MOST_SPAWNS))
        tracks = debris_tracks(spawn, {number: _flight(throws, number) for number in range(len(throws))}, terrain)
        return [track._replace(first_frame=track.first_frame + landing.frame) for track in tracks]
    return []


def _flight(throws: Throws, index: int) -> Flight:
    motion = throws.motion(index)
    happenings = sorted([*throws.trailers(index), *throws.events(index)], key=lambda event: event.frame)
    chart = Chart("Remaining motion", [Series("Remaining motion", motion, first_frame=1)], [THRESHOLD])
    listed = [_event(throws, index, each, motion) for each in happenings]
    return Flight(throws.path(index).astype(np.float64), listed, chart)


def _event(throws: Throws, index: int, event: events.Event, motion: NDArray[np.float64]) -> Event:
    label, symbol, ink = _EVENTS[event.type]
    detail = event.name or ""
    if event.damage is not None:
        detail = f"{event.damage} damage through {event.name}"
    elif event.type in ("strike", "settle"):
        detail = f"remaining motion {motion[event.frame - 1]:,.0f}"
    elif event.type == "timeout":
        detail = "of Duration" if throws.debris.voxel else "of pictures, and vanishes with no effects"
    position = event.position or throws.point(index, event.frame)
    animation, sound = (event.name if event.type in types else None for types in (_ANIMATED, _SOUNDED))
    kind = _KINDS.get(event.type, EventKind.OTHER)
    return Event(event.frame, label, detail, position, symbol, ink, animation, sound, kind)


def _cut_offs(throws: Throws) -> str:
    reasons = {Fate.LEFT_MAP: "at the edge of the map", Fate.TOO_LONG: f"after {throws.frames.max():,} frames"}
    counts = {reason: np.count_nonzero(throws.endings.fate == fate.value) for fate, reason in reasons.items()}
    parts = [f"{count} {reason}" for reason, count in counts.items() if count]
    return f"Paths cut off: {' and '.join(parts)}." if parts else ""
