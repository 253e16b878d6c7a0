"""Builds the tracks of one throw or shot: the flying object, and the animations that start along its way."""

import math
from collections.abc import Mapping
from functools import cache
from itertools import cycle, groupby, islice

import numpy as np

from editor.artwork.files import frame_count, has_artwork, is_voxel
from editor.artwork.sequences import facing_at
from editor.mod.model import GameObject, Mod
from editor.parameters.animation import animation_of, animations_of
from editor.parameters.debris import debris_of
from editor.previews.picture import EventKind, Flight, Points, Track, points_of
from editor.schema.kinds import Kind
from editor.simulation import animation_life
from editor.simulation.animation import headings, reel_of, trailer_frames, tumble_angles
from editor.simulation.animation_life import FIRE_HEIGHT, MARK_HEIGHT, Animations, Family, play_family, seeded
from editor.simulation.debris.draws import tumble_range
from editor.simulation.debris.events import over_water
from editor.simulation.scene import Point, within_bounds
from editor.simulation.terrain import Terrain

MOST_TRACKS = 2000
SMUDGES = ("scorch", "crater")
BEARING_STEP = 2.4  # In radians. The game picks each fire's bearing at random, and this spreads them as well.
PROJECTILE_FACINGS = 32
TUMBLE_AXES = ((1, 1.6, 0.4), (-1.4, 0.7, 0.8), (0.3, -1, 0.9), (1, 0.2, -0.5))  # The game picks an axis at random.

Start = tuple[str, int, Points]
"""An animation's ID, with the frame and the one position at which it starts."""


def debris_tracks(obj: GameObject, flights: Mapping[int, Flight], terrain: Terrain) -> list[Track]:
    """The pieces of one type, given by their numbers, and then the animations that they start, earliest first."""
    debris = debris_of(obj) if obj.kind is Kind.VOXEL_ANIM else None
    anim, pieces = animation_of(obj) if obj.kind is Kind.ANIM else None, []
    for number, flight in flights.items():
        frames = flight.positions.shape[1] if has_artwork(obj) else 0
        if debris:
            strikes = [event.frame for event in flight.events if event.kind is EventKind.BOUNCE]
            angles, axis = (
                tumble_angles(tumble_range(debris)[0], strikes, frames),
                TUMBLE_AXES[number % len(TUMBLE_AXES)],
            )
            pieces.append(Track(obj, 0, flight.positions, [0] * frames, angles, axis))
        elif anim:
            pictures = cycle(reel_of(anim, frames=max(frames, 1)).frames)
            pieces.append(Track(obj, 0, flight.positions, list(islice(pictures, frames))))
    starts = sorted((start for flight in flights.values() for start in _starts(flight)), key=lambda start: start[1])
    return pieces + animation_tracks(obj.mod, starts, terrain)


def shot_tracks(obj: GameObject, flight: Flight, index: int, terrain: Terrain | None = None) -> list[Track]:
    """`obj` is a weapon or a projectile."""
    projectile, starts = obj.follow("Projectile") if obj.kind is Kind.WEAPON else obj, _starts(flight)
    if projectile is None:
        return animation_tracks(obj.mod, starts, terrain)
    angles = headings(flight.positions) if has_artwork(projectile) else []
    count = (frame_count(projectile) or 1) if projectile["Rotates"] and not is_voxel(projectile) else 1
    facings = [facing_at(angle, PROJECTILE_FACINGS) % count for angle in angles]
    if trailer := projectile["Trailer"]:
        starts += [(trailer, frame, flight.positions[:, frame : frame + 1]) for frame in trailer_frames(len(angles))]
    return [Track(projectile, 0, flight.positions, facings, angles), *animation_tracks(obj.mod, starts, terrain)]


def animation_tracks(
    mod: Mod, starts: list[Start], terrain: Terrain | None = None, animations: Animations | None = None
) -> list[Track]:
    """The tracks of each animation that starts, and of all that comes of it. Without a terrain the ground is flat."""
    known, ground = animations or animations_of(mod, *(name for name, _, _ in starts)), terrain or Terrain()

    @cache
    def tracks_of(start: animation_life.Start) -> list[Track]:
        return family_tracks(mod, play_family(known, start, seeded()), 0, points_of([(0, 0, 0)]))

    tracks = (
        track._replace(first_frame=frame + track.first_frame, positions=position + track.positions)
        for name, frame, position in starts
        if name in known.types
        for track in tracks_of(start_at(name, within_bounds(*np.nan_to_num(position[:, 0])), ground))
    )
    return list(islice(tracks, max(MOST_TRACKS, len(starts))))


def start_at(name: str, point: Point, terrain: Terrain) -> animation_life.Start:
    """Heights that have the same effect are made equal, so that a trail's animations are simulated only once."""
    height = point[2] - terrain.ground_at(point[0], point[1])
    level = max(limit for limit in (0, FIRE_HEIGHT, MARK_HEIGHT) if limit <= max(height, 0))
    return animation_life.Start(name, height=level, on_water=over_water(terrain, point))


def family_tracks(mod: Mod, family: Family, first_frame: int, position: Points) -> list[Track]:
    """A track for each stretch in which one type is in sight. Only the first is shown while playback rests."""
    tracks: list[Track] = []
    for number, (life, after, distance) in enumerate(family.members):
        bearing, frame = number * BEARING_STEP, first_frame + after
        place = position + distance * points_of([(math.sin(bearing), math.cos(bearing), 0)])
        events = life.events
        for (name, hidden), stretch in groupby(life.shown, lambda shown: (shown.name, shown.picture is None)):
            _, pictures, translucency = map(list, zip(*stretch, strict=True))
            if not hidden and (anim := mod.object(Kind.ANIM, name)):
                # An explosion is largest about a third of the way through.
                still = None if tracks else pictures[len(pictures) // 3]
                track = Track(anim, frame, place, pictures, is_effect=True, still=still, translucency=translucency)
                timed = [(first_frame + after + it.frame - 1 - frame, it) for it in events]
                sounds = [(age, it.name) for age, it in timed if it.type == "sound" and it.name]
                smudges = [(age, it.type) for age, it in timed if it.type in SMUDGES]
                tracks.append(track._replace(sounds=sounds, smudges=smudges))
                events = []  # The first track of a life holds them all.
            frame += len(pictures)
    return tracks


def _starts(flight: Flight) -> list[Start]:
    return [(it.animation, it.frame, points_of([it.position])) for it in flight.events if it.animation and it.position]
