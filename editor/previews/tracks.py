"""Builds the tracks of one throw or shot: the flying object, and the animations that start along its way."""

from functools import cache, partial

from editor.artwork.files import UP_THE_SCREEN, frame_count, has_artwork, is_voxel
from editor.mod.model import GameObject, Mod
from editor.parameters.debris import debris_of, playback_of
from editor.previews.picture import EventKind, Flight, Points, Track, points_of
from editor.schema.kinds import Kind
from editor.simulation.animation import Reel, follow_next, headings, trailer_frames, tumble_angles
from editor.simulation.debris.draws import tumble_range

PLACEHOLDER_PICTURES = 10  # The length given to an animation whose file is missing.
PROJECTILE_FACINGS = 32
TUMBLE_AXES = ((1, 1.6, 0.4), (-1.4, 0.7, 0.8), (0.3, -1, 0.9), (1, 0.2, -0.5))  # The game picks an axis at random.

Start = tuple[str, int, Points]
"""An animation's ID, with the frame and the one position at which it starts."""


def debris_tracks(obj: GameObject, flight: Flight, index: int) -> list[Track]:
    frames = flight.positions.shape[1] if has_artwork(obj) else 0
    if obj.kind is Kind.VOXEL_ANIM and (debris := debris_of(obj)):
        strikes = [event.frame for event in flight.events if event.kind is EventKind.BOUNCE]
        angles = tumble_angles(tumble_range(debris)[0], strikes, frames)
        piece = Track(obj, 0, flight.positions, [0] * frames, angles, TUMBLE_AXES[index % len(TUMBLE_AXES)])
    else:
        piece = Track(obj, 0, flight.positions, list(map(_reel(obj).frame_at, range(frames))))
    return [piece, *animation_tracks(obj.mod, _starts(flight))]


def shot_tracks(obj: GameObject, flight: Flight, index: int) -> list[Track]:
    """`obj` is a weapon or a projectile."""
    projectile, starts = obj.follow("Projectile") if obj.kind is Kind.WEAPON else obj, _starts(flight)
    if projectile is None:
        return animation_tracks(obj.mod, starts)
    angles = headings(flight.positions) if has_artwork(projectile) else []
    count = (frame_count(projectile) or 1) if projectile["Rotates"] and not is_voxel(projectile) else 1
    facings = [
        round((angle - UP_THE_SCREEN) / 360 * PROJECTILE_FACINGS) % PROJECTILE_FACINGS % count for angle in angles
    ]
    if trailer := projectile["Trailer"]:
        starts += [(trailer, frame, flight.positions[:, frame : frame + 1]) for frame in trailer_frames(len(angles))]
    return [Track(projectile, 0, flight.positions, facings, angles), *animation_tracks(obj.mod, starts)]


def animation_tracks(mod: Mod, starts: list[Start]) -> list[Track]:
    """A track for each animation that starts, and for each that it turns into through Next."""
    chain = cache(partial(_chain, mod))
    return [
        link._replace(first_frame=frame + link.first_frame, positions=position)
        for name, frame, position in starts
        for link in chain(name)
    ]


def _chain(mod: Mod, first: str) -> list[Track]:
    found: dict[str, tuple[GameObject, Reel]] = {}

    def find(name: str) -> tuple[Reel, str | None] | None:
        if (anim := mod.object(Kind.ANIM, name)) is None:
            return None
        found[name] = anim, _reel(anim)
        return found[name][1], anim["Next"]

    return [
        Track(
            found[name][0],
            start,
            points_of([]),
            pictures,
            is_effect=True,
            still=None if start else found[name][1].still_frame,
        )
        for name, start, pictures in follow_next(first, find)
    ]


def _starts(flight: Flight) -> list[Start]:
    return [(it.animation, it.frame, points_of([it.position])) for it in flight.events if it.animation and it.position]


def _reel(anim: GameObject) -> Reel:
    return Reel(playback_of(anim, (has_artwork(anim) and frame_count(anim)) or PLACEHOLDER_PICTURES))
