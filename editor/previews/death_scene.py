"""One roll of a death as something to draw: the unit, its explosions, its blasts and its debris."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial
from random import Random
from typing import NamedTuple

import numpy as np

from editor.errors import Refusal
from editor.mod.model import GameObject
from editor.previews import debris_shapes
from editor.previews.picture import Bar, Chart, Event, EventKind, Flight, Picture, Shape, Track, points_of
from editor.previews.tracks import MOST_TRACKS, SMUDGES, family_tracks, start_at
from editor.schema.kinds import Kind
from editor.simulation import death
from editor.simulation.animation_life import Animations, Family, play_family, seeded
from editor.simulation.debris.launches import draw_counts, launches_from
from editor.simulation.debris.parameters import Debris
from editor.simulation.debris.throws import FAN_FRAME_LIMIT, record
from editor.simulation.scene import Point, Scene, within_bounds
from editor.simulation.terrain import Terrain
from editor.simulation.victims import cell_centre, cell_of

LEAD_IN = 10  # The frames for which the unit is shown whole.
BLAST_FRAMES = 20  # How long the cells of a blast stay marked.
MOST_EFFECTS, MOST_ROWS = 150, 4
_AT_REST = -1  # Not a frame of playback. It shows every blast.
_LABELS = {"anim": "animation", "voxel": "thrown", "scrap": "thrown"}


class Inputs(NamedTuple):
    """`events` are those of roll number `roll`. `debris` holds the types that fly, and `animations` the rest."""

    dying: death.Death
    position: Point
    events: list[death.Event]
    debris: Mapping[str, Debris]
    animations: Animations
    roll: int
    unknown_odds: str
    notes: tuple[str, ...]

    @property
    def odds(self) -> dict[int, float]:
        return {} if self.unknown_odds else self.dying.pieces.odds()

    @property
    def pieces(self) -> list[death.Event]:
        return [event for event in self.events if event.type in ("voxel", "scrap")]

    @property
    def blasts(self) -> list[death.Event]:
        return [event for event in self.events if event.type == "blast"]


class _Thrown(NamedTuple):
    """The pieces of one type."""

    kind: Kind
    name: str
    notice: str
    flights: list[Flight]


class _Played(NamedTuple):
    name: str
    first_frame: int
    position: Point
    family: Family

    @property
    def end(self) -> int:
        return self.first_frame + max(member.after + len(member.life.shown) for member in self.family.members)


def roll(dying: death.Death, scene: Scene, height: int, number: int) -> tuple[Point, list[death.Event]]:
    """Where the unit is, and what its death sets off. Each draw keeps its share of its range as values are typed."""
    x, y, z = scene.origin
    if dying.cells:
        x, y, _ = cell_centre(scene.terrain, cell_of(scene.origin))
    position, random = within_bounds(x, y, z + height), Random(number)
    return position, death.destroy(dying, scene.terrain, position, lambda _, count: int(random.random() * count))


def picture_of(inputs: Inputs, terrain: Terrain, sentence: str) -> Picture:
    thrown, played = list(_throw(inputs, terrain)), list(_play(inputs, terrain))
    bars = [Bar("Animations", it.first_frame, it.end) for it in played]
    for each in thrown:
        row = each.name if len(thrown) < MOST_ROWS else "Debris"
        bars += [Bar(row, LEAD_IN + 1, LEAD_IN + it.positions.shape[1], ink="second") for it in each.flights]
    events = sorted(_events(inputs, thrown), key=lambda event: event.frame)
    flight = Flight(points_of([]), events, Chart("Timeline", bars=[Bar("Unit", 0, LEAD_IN + 1, ink="good"), *bars]))
    body = [inputs.position] * (LEAD_IN + 1 + inputs.dying.explosion_delay)
    if path := death.fall(inputs.dying, terrain, inputs.position):
        body += [inputs.position, *path[:-1]]
    return Picture(
        sentence,
        lambda _: flight,
        shapes=_blast_cells(inputs.blasts, _AT_REST),
        shapes_at=partial(_blast_cells, inputs.blasts),
        still=_AT_REST,
        frames=int(max([len(body), *(bar.end for bar in bars)])),
        notice=" ".join(dict.fromkeys(_cut_offs(inputs, thrown, played))),
        tracks=partial(_tracks, inputs, terrain, thrown, played),
        body=points_of(body),
    )


def _throw(inputs: Inputs, terrain: Terrain) -> Iterator[_Thrown]:
    for piece, count in Counter(inputs.pieces).items():
        if piece.name and (debris := inputs.debris.get(piece.name)):
            yield _fly(piece.name, debris, terrain, within_bounds(*piece.position), count, inputs.roll)


@lru_cache(death.MOST_PIECES)  # A keystroke seldom changes more than one type's flights.
def _fly(name: str, debris: Debris, terrain: Terrain, origin: Point, count: int, roll: int) -> _Thrown:
    try:
        sizes = draw_counts(debris)
    except Refusal as refusal:
        raise Refusal(f"{name}: {refusal}") from refusal
    random = Random(f"{name} {roll}")
    draws = np.array([[int(random.random() * size) for size in sizes] for _ in range(count)]).T
    throws = record(debris, terrain, launches_from(debris, origin, draws), FAN_FRAME_LIMIT)
    picture = debris_shapes.picture_of(throws)
    flights = [picture.flight(index) for index in range(count) if picture.flight]
    return _Thrown(Kind.VOXEL_ANIM if debris.voxel else Kind.ANIM, name, picture.notice, flights)


def _play(inputs: Inputs, terrain: Terrain) -> Iterator[_Played]:
    """A wait is added to the first frame and not simulated, so that a building's fires are simulated only once."""
    family_of = cache(lambda start: play_family(inputs.animations, start, seeded(inputs.roll)))
    for event in [event for event in inputs.events if event.type in ("anim", "scrap")][:MOST_EFFECTS]:
        if (
            event.name
            and event.name in inputs.animations.types
            and (event.type == "anim" or event.name not in inputs.debris)
        ):
            start = start_at(event.name, within_bounds(*event.position), terrain)._replace(factor=event.factor)
            yield _Played(event.name, LEAD_IN + event.frame + event.wait, event.position, family_of(start))


def _tracks(
    inputs: Inputs, terrain: Terrain, thrown: list[_Thrown], played: list[_Played], unit: GameObject, *_: object
) -> list[Track]:
    """While playback rests the unit is shown, so the explosions that would hide it are left out."""
    smudges = [(event.frame, event.type) for event in inputs.events if event.type in SMUDGES]
    ruin = Track(unit, LEAD_IN, points_of([inputs.position]), [], is_effect=True, smudges=smudges)
    pieces, effects = list[Track](), [ruin] if smudges else []
    for kind, name, _notice, flights in thrown:
        if obj := unit.mod.object(kind, name):
            pieces += debris_shapes.thrown_tracks(obj, dict(enumerate(flights)), terrain)[: MOST_TRACKS // len(thrown)]
    for it in played:
        effects += family_tracks(unit.mod, it.family, it.first_frame, points_of([it.position]))
    return [
        *(track._replace(still=None) for track in effects[:MOST_TRACKS]),
        *(track._replace(first_frame=LEAD_IN + track.first_frame) for track in pieces),
    ]


def _events(inputs: Inputs, thrown: list[_Thrown]) -> Iterator[Event]:
    yield Event(LEAD_IN + 1, "destroyed")
    for event in inputs.events:
        detail = f"{event.damage:,} damage through {event.name}" if event.type == "blast" else event.name or ""
        sound = event.name if event.type == "sound" else None
        yield Event(LEAD_IN + event.frame + event.wait, _LABELS.get(event.type, event.type), detail, sound=sound)
    for each in thrown:
        for it in (it for flight in each.flights for it in flight.events):
            if it.kind is not EventKind.END and it.label != "TrailerAnim":
                yield replace(it, frame=LEAD_IN + it.frame, label=f"{each.name}: {it.label}")


def _blast_cells(blasts: list[death.Event], frame: int) -> Sequence[Shape]:
    shown = [blast for blast in blasts if frame == _AT_REST or 0 <= frame - LEAD_IN - blast.frame < BLAST_FRAMES]
    points = points_of([blast.position for blast in shown])
    return [Shape("cells", points, (255, 70, 40), figures=[blast.damage for blast in shown])] if shown else []


def _cut_offs(inputs: Inputs, thrown: list[_Thrown], played: list[_Played]) -> Iterator[str]:
    if len(inputs.pieces) == death.MOST_PIECES < inputs.dying.pieces.most:
        yield f"At most {death.MOST_PIECES} pieces are shown."
    yield from (f"{each.name}: {each.notice}" for each in thrown if each.notice)
    if sum(event.type in ("anim", "scrap") for event in inputs.events) > MOST_EFFECTS:
        yield f"Only the first {MOST_EFFECTS} animations are shown."
    for it in played:
        if it.family.crowded or any(member.life.cut_off for member in it.family.members):
            yield f"{it.name} goes on, and is cut off."
