"""A railgun's beam and trail as shapes to draw."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

import numpy as np

from editor.previews.picture import Event, EventKind, Flight, Picture, Points, Shape, Verdict, points_of
from editor.previews.projectile_shapes import ShotPath, strength_change
from editor.previews.railgun_outcome import RailOutcome
from editor.previews.tracks import shot_tracks
from editor.previews.weapon_timeline import railgun_timeline
from editor.previews.words import cells
from editor.simulation.integers import ground_distance
from editor.simulation.railgun.beam import Beam, Fate
from editor.simulation.railgun.beam import Verdict as Reason
from editor.simulation.railgun.spiral import Spiral
from editor.simulation.railgun.trail import LASER_FRAMES, Dice, Snapshot, Trail, colour_stops
from editor.wording import counted

MOST_PARTICLES = 700
MOST_FRAMES = 600
MOST_COLOURS = 8
SHADE_STEP = 16
WIDEST_CORRIDOR = 768  # Only entered cells are searched, so a larger radius changes little.
# A word or two to stand beside a unit that is missed.
MISSES = {
    Reason.CUT: "spared",
    Reason.OUTSIDE_CORRIDOR: "wide",
    Reason.CELL_NOT_ENTERED: "off path",
    Reason.MUZZLE_CELL: "too near",
    Reason.OTHER_SIDE_OF_DECK: "other level",
    Reason.FLYING: "flying",
    Reason.TREE: "tree",
    Reason.IGNORED: "spared",
}


def picture_of(outcome: RailOutcome, frames_per_second: float) -> Picture:
    sentence = outcome.sentence(frames_per_second)
    if not outcome.is_fired:
        return Picture(sentence, notice=outcome.notice)
    trail = TrailPictures(outcome.rail.spiral, outcome.beam)
    path = ShotPath(outcome.shot)
    flies = outcome.rail.shooting.projectile.damage and not outcome.rail.shooting.projectile.inviso
    flight = Flight(
        path.positions if flies else points_of([]),
        sorted(_events(outcome, path, trail), key=lambda event: event.frame),
        railgun_timeline(outcome.rail.reload, outcome.rail.salvo),
    )
    return Picture(
        sentence,
        flight=lambda _: flight,
        shapes=_beam_shapes(outcome.beam, outcome.rail.railgun.radius),
        shapes_at=trail.at,
        frames=trail.frames,
        verdicts={fate.index: _verdict(outcome, fate) for fate in outcome.beam.fates},
        notice=outcome.notice,
        tracks=partial(shot_tracks, terrain=outcome.scene.terrain),
    )


def _beam_shapes(beam: Beam, radius: int) -> list[Shape]:
    samples = points_of(beam.samples)
    shapes = [Shape("cells", samples[:, list(beam.entries)], "second", view="top", label="Cells crossed")]
    if radius > 0 and beam.muzzle[:2] != beam.end[:2]:
        shapes += _corridor(points_of([beam.muzzle, beam.end]), min(radius, WIDEST_CORRIDOR))
    if beam.cut:
        shapes.append(Shape("dashes", points_of([beam.end, beam.aim]), "muted"))
    return [*shapes, Shape("dots", samples[:, : beam.last_sample + 1], "text", 2, label="Beam")]


def _corridor(ends: Points, radius: int) -> list[Shape]:
    """A tube round the beam, as it looks from above and from the side."""
    east, south, up = ends[:, 1] - ends[:, 0]
    across = np.hypot(east, south)
    sideways = np.array([[-south], [east], [0]]) * radius / across
    upward = np.array([[0], [0], [radius * np.hypot(across, up) / across]])
    top, side = (np.hstack([ends + edge, ends[:, ::-1] - edge]) for edge in (sideways, upward))
    label = "RailgunDamageRadius"
    return [Shape("area", top, "warning", view="top", label=label), Shape("area", side, "warning", 1, "side", label)]


class TrailPictures:
    """The trail frame by frame, aged only as far as playback has got."""

    def __init__(self, spiral: Spiral | None, beam: Beam) -> None:
        self._beam = beam
        self._trail = Trail(spiral, beam.muzzle, beam.end, Dice.seeded(), MOST_PARTICLES) if spiral else None
        self._ageing = self._trail.age() if self._trail else iter(())
        self._snapshots: list[Snapshot] = []
        self.frames = min(self._trail.turns, MOST_FRAMES) if self._trail else 0

    def at(self, frame: int) -> Sequence[Shape]:
        self._snapshots += islice(self._ageing, max(min(frame + 1, self.frames) - len(self._snapshots), 0))
        shapes = _particle_shapes(self._snapshots[frame]) if frame < len(self._snapshots) else []
        if self._trail and self._trail.spiral.laser and frame < LASER_FRAMES:
            line = points_of([self._beam.muzzle, self._beam.end])
            shapes.insert(0, Shape("line", line, self._trail.spiral.laser))
        return shapes

    def events(self) -> list[Event]:
        trail = self._trail
        if trail is None or not trail.count:
            return []
        sample = f", of which {trail.followed} are drawn" if trail.followed < trail.count else ""
        events = [Event(0, "Trail laid", f"{trail.count:,} particles{sample}.")]
        for turn, colour in colour_stops(trail.spiral)[1 : MOST_COLOURS + 1]:
            if turn < self.frames:
                events.append(Event(int(turn), "Trail colour", "About now it reaches {},{},{}.".format(*colour)))
        if trail.turns <= MOST_FRAMES:
            events.append(Event(trail.turns, "Trail gone", "The firer may use its weapons again."))
        return events


def _particle_shapes(snapshot: Snapshot) -> list[Shape]:
    """Particles of much the same colour are drawn together, in their mean colour."""
    colours = snapshot.colours.astype(np.float64)
    spreads = np.ptp(colours, axis=0)
    order = np.argsort(colours[:, spreads.argmax()])
    groups = min(1 + int(spreads.max()) // SHADE_STEP, MOST_COLOURS, len(order))
    shapes = []
    for group in np.array_split(order, groups):
        red, green, blue = colours[group].mean(axis=0).astype(int).tolist()
        shapes.append(Shape("dots", points_of(snapshot.positions[group]), (red, green, blue), 2.5))
    return shapes


def _verdict(outcome: RailOutcome, fate: Fate) -> Verdict:
    blast = outcome.shot.damages.get(fate.index, 0)
    reason = outcome.reason(fate) + (f" The projectile's blast deals it a separate {blast:,}." if blast else "")
    text = strength_change(fate.damage) if fate.verdict.is_hit else MISSES[fate.verdict]
    if blast:
        text = f"{text if fate.verdict.is_hit and fate.damage else 'blast'} {strength_change(blast)}"
    return Verdict(fate.verdict.is_hit or bool(blast), text, reason)


def _events(outcome: RailOutcome, path: ShotPath, trail: TrailPictures) -> list[Event]:
    beam = outcome.beam
    events = [Event(0, "Beam", f"It enters {counted(len(beam.entries), 'cell')}.")]
    if beam.cut:
        detail = f"{cells(ground_distance(beam.muzzle, beam.end))} out, the first sample in a cell is under the ground."
        events.append(Event(0, "Beam cut", detail, beam.end, "x", "bad"))
    if outcome.collapse_chance is not None:
        events.append(Event(0, "Cliff", f"A {outcome.collapse_chance}% chance that it collapses."))
    for fate in beam.fates:
        unit = outcome.scene.units[fate.index]
        name = "the target" if fate.index == 0 else unit.kind
        amount = "" if fate.damage is None else f" for {fate.damage:,}"
        label = f"Hits {name}{amount}" if fate.verdict.is_hit else f"Misses {name}"
        events.append(Event(0, label, outcome.reason(fate)))
    if outcome.rail.shooting.projectile.damage:
        events += [
            replace(event, label="Projectile's blast") for event in path.events() if event.kind is EventKind.BLAST
        ]
    return events + trail.events()
