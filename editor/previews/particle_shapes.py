"""One run of a particle system as shapes to draw, with its events and chart."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from editor.cancellation import Checkpoint
from editor.previews.particle_outcome import Emission, Run, sentence
from editor.previews.picture import Chart, Event, Flight, Ink, Picture, Series, Shape, Verdict, points_of
from editor.previews.projectile_shapes import strength_change
from editor.previews.weapon_timeline import reload_timeline
from editor.previews.words import seconds
from editor.simulation.integers import LARGEST
from editor.simulation.particles.parameters import ParticleType
from editor.simulation.particles.particle import Shade, spark_colour
from editor.simulation.scene import Point, Scene
from editor.wording import counted

KEYSTROKE_STEPS = 900
FEWEST_FRAMES = 40
PLAYBACK_STEPS = 45_000  # Going straight to the end of this many must not stall the window.
MOST_EVENTS = 60
SHADE_BITS = 0b1111  # These are ignored, so that sparks of much the same colour are drawn together.
PLAIN_COLOURS: dict[str | None, Ink] = {
    "Fire": (255, 130, 30),
    "Gas": (110, 200, 60),
    "WeakGas": (160, 200, 130),
    "Web": (140, 190, 230),
}
GREY = (140, 140, 145)
PUFF_SIZE, SPARK_SIZE = 11, 3

Look = tuple[str | None, Ink, int]
"""The particle whose Image is drawn, which a spark lacks, then the plain colour and the translucency."""


class Playback:
    """A run frame by frame, simulated only as far as playback has got."""

    def __init__(self, run: Run) -> None:
        self.run, self._turns = run, run.turns()
        self.frames: list[list[tuple[Point, int, ParticleType, int, Shade]]] = [[]]

    def advance(self, frame: int, steps: int) -> None:
        while len(self.frames) <= frame and self.run.steps < steps and (system := next(self._turns, None)):
            self.frames.append(
                [(it.position, it.picture, it.kind, it.translucency, it.shade) for it in system.particles]
            )

    def at(self, frame: int) -> Sequence[Shape]:
        self.advance(frame, PLAYBACK_STEPS)
        groups = defaultdict(list)
        for position, picture, kind, translucency, shade in self.frames[frame] if frame < len(self.frames) else ():
            groups[_look(kind, translucency, shade)].append((position, picture))
        return [
            Shape(
                "dots",
                points_of([position for position, _ in group]).clip(-LARGEST, LARGEST),
                ink,
                PUFF_SIZE if name else SPARK_SIZE,
                figures=[picture for _, picture in group],
                particle=name,
                opacity=1 - translucency / 100,
            )
            for (name, ink, translucency), group in groups.items()
        ]


def picture_of(emission: Emission, scene: Scene, frames_per_second: float) -> Picture:
    playback = Playback(run := Run(emission, scene, 0))
    playback.advance(KEYSTROKE_STEPS, KEYSTROKE_STEPS)
    counts = [len(frame) for frame in playback.frames]
    flight, part = _flight(run, counts, frames_per_second), _part(run, frames_per_second)
    host = np.broadcast_to(points_of([run.host_place]), (3, PLAYBACK_STEPS)) if emission.host else points_of([])
    places = points_of([row[0] for frame in playback.frames for row in frame]).clip(-LARGEST, LARGEST)
    return Picture(
        sentence(emission, None, frames_per_second),
        flight=lambda _: flight,
        shapes=[Shape("dots", places, "muted", 1, label=f"Where particles pass{part}")],
        shapes_at=playback.at,
        frames=max(len(counts) - 1, FEWEST_FRAMES * bool(part)),
        verdicts=dict(_verdicts(run, part)),
        notice=emission.notice or run.stopped,
        still=_fullest(counts),
        body=host,
    )


def whole_flight(emission: Emission, scene: Scene, frames_per_second: float, checkpoint: Checkpoint) -> Flight | None:
    """The picture's run as far as playback goes. None if the picture holds all of it."""
    run, counts = Run(emission, scene, 0), [0]
    for system in run.turns():
        checkpoint()
        counts.append(len(system.particles))
        if run.steps >= PLAYBACK_STEPS:
            break
    return _flight(run, counts, frames_per_second) if run.steps >= KEYSTROKE_STEPS else None


def _flight(run: Run, counts: list[int], frames_per_second: float) -> Flight:
    """`counts` has the number of particles on each frame that has been run."""
    part, emission = _part(run, frames_per_second), run.emission
    chart = Chart(f"Particles alive{part}", [Series("Particles", np.array(counts, np.float64))])
    if reload := run.reload():
        chart = reload_timeline(emission.firer_name, reload, emission.firer)
    ending = Event(
        len(counts) - 1, "Cut off" if part or run.stopped else "All gone", run.stopped or "It goes on." * bool(part)
    )
    return Flight(points_of([]), [Event(0, "Start"), *islice(_hit_events(run), MOST_EVENTS), ending], chart)


def _part(run: Run, frames_per_second: float) -> str:
    """Empty once the run has reached its end."""
    is_whole = run.system.is_spent or run.stopped
    return "" if is_whole else f" in the first {seconds(run.system.turns, frames_per_second)}"


def _fullest(counts: list[int]) -> int:
    """The middle one of the frames that have the most particles."""
    frames = np.flatnonzero(np.array(counts) == max(counts))
    return int(frames[len(frames) // 2])


def _look(kind: ParticleType, translucency: int, shade: Shade) -> Look:
    if kind.behaviour != "Spark":
        return kind.name, PLAIN_COLOURS.get(kind.behaviour, GREY), translucency
    red, green, blue = spark_colour(kind, shade)
    return None, (red | SHADE_BITS, green | SHADE_BITS, blue | SHADE_BITS), 0


def _hit_events(run: Run) -> Iterator[Event]:
    for turn, dose, damage in run.doses():
        name = run.system.world.units[dose.victim].kind if dose.victim else "the target"
        yield Event(turn, f"Hits {name}" + ("" if damage is None else f" for {damage:,}"), dose.particle.name)


def _verdicts(run: Run, part: str) -> Iterator[tuple[int, Verdict]]:
    doses = defaultdict(list)
    for _, dose, damage in run.doses():
        doses[dose.victim].append(damage)
    for victim, damages in doses.items():
        text = strength_change(None if None in damages else sum(filter(None, damages))) + (" so far" if part else "")
        yield victim, Verdict(True, text, f"Particles in its cell hit it {counted(len(damages), 'time')}{part}.")
