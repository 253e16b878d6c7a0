"""A projectile's flight as something to draw: its path, events, chart and blasts."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from editor.previews.picture import (
    Chart,
    Event,
    EventKind,
    Flight,
    Ink,
    Points,
    Series,
    Shape,
    Threshold,
    Verdict,
    points_of,
)
from editor.previews.shot_outcome import SURFACES, ShotOutcome, ending_words
from editor.previews.splash import splash_cells
from editor.previews.weapon_timeline import reload_timeline
from editor.previews.words import cells
from editor.simulation.integers import distance
from editor.simulation.projectile import flight as physics
from editor.simulation.projectile.ballistic import SETTLE_SPEED
from editor.simulation.projectile.homing import FUSE_NEAR
from editor.simulation.projectile.launch import scatter_radius
from editor.simulation.projectile.parameters import Projectile
from editor.simulation.projectile.state import Ending
from editor.simulation.scene import Point

RING_POINTS = 48
UNIT = "256 leptons = 1 cell"


@dataclass(frozen=True, eq=False)
class ShotPath:
    """The path of a shot up to its blast. With a bomblet, it goes on to that bomblet's blast."""

    shot: ShotOutcome
    bomblet: physics.Flight | None = None

    @cached_property
    def positions(self) -> Points:
        rows = self.shot.flight.positions
        return points_of(np.concatenate([rows, self.bomblet.positions[1:]]) if self.bomblet else rows)

    def flight(self) -> Flight:
        return Flight(self.positions, self.events(), self._chart())

    def events(self) -> list[Event]:
        flight, volley = self.shot.flight, self.shot.volley
        if flight.launch_velocity is None:
            return [Event(0, "Not fired", "No arc reaches the target.")]
        events = [Event(0, "Launch", _launch_words(flight), kind=EventKind.LAUNCH), *self._events_of(flight, 0)]
        for bomblet in (self.bomblet,) if self.bomblet else volley.bomblets:
            events += self._events_of(bomblet, flight.frames)
        for blast in volley.blasts[1:]:
            if not blast.of_bomblet:
                animation = self.shot.explosion(flight, blast.position)
                events.append(_further_blast(flight.frames, "Cluster blast", "", blast.position, animation))
        return sorted(events, key=lambda event: event.frame)

    def _events_of(self, flight: physics.Flight, start: int) -> list[Event]:
        is_carrier = flight is self.shot.flight
        events = []
        for frame, surface in flight.bounces:
            detail = f"Off {SURFACES[surface]}, leaving at {flight.speeds[frame]:,.1f} leptons a frame."
            position = tuple(flight.positions[frame].tolist())
            events.append(Event(start + frame, "Bounce", detail, position, "t1", "good", kind=EventKind.BOUNCE))
        deed, reason = ending_words(flight)
        last, why = start + flight.frames, f"It {deed}: {reason}."
        if is_carrier:
            label = "Cut off" if flight.ending is Ending.CUT_OFF else "Flight ends"
            events.append(Event(last, label, why, flight.end, "x", "text", kind=EventKind.END))
        if flight.blast and self.shot.volley.blasts:
            animation = self.shot.explosion(flight, flight.blast)
            pull = distance(flight.end, flight.blast)
            detail = f"The game moves it {cells(pull)}, onto the target." if pull else "Where the flight ended."
            blast = Event(last, "Blast", detail, flight.blast, "star", "bad", animation, kind=EventKind.BLAST)
            events.append(blast if is_carrier else _further_blast(last, "Bomblet blast", why, flight.blast, animation))
        return events

    def _chart(self) -> Chart:
        projectile, speeds = self.shot.shooting.projectile, self.shot.flight.speeds
        pace = self.shot.shooting.pace
        may_settle = not projectile.later_rules and (projectile.bouncy or self.shot.flight.ending is Ending.SETTLED)
        if pace and not self.bomblet and (projectile.inviso or not (projectile.homing or may_settle)):
            return reload_timeline(pace.name, pace.reload, pace.firer)  # The picture says all about such a flight.
        if self.bomblet and projectile.bomblet:
            projectile, speeds = projectile.bomblet, np.concatenate([speeds, self.bomblet.speeds[1:]])
        x, y, z = self.positions
        series = Series("Speed", speeds), Series("Height", z - self.shot.scene.terrain.ground(x, y), "second")
        if projectile.homing and not (self.bomblet or projectile.airburst):
            return self._homing_chart(projectile, series[0])
        thresholds = []
        if projectile.homing:
            thresholds = [Threshold(projectile.speed, f"top speed {projectile.speed}", "muted")]
        elif may_settle:
            thresholds = [Threshold(SETTLE_SPEED, "explodes once it is this slow and this low")]
        return Chart("Speed and height", series, thresholds, unit=UNIT)

    def _homing_chart(self, projectile: Projectile, speed: Series) -> Chart:
        axes = 3 if projectile.arithmetic.fuse_counts_height else 2
        goals = {"Distance to the target": target_path(self.shot, self.positions.shape[1])}
        if self.shot.aim.moves:
            goals["To where it was"] = points_of([self.shot.aim.position])
        inks: tuple[Ink, ...] = "second", "warning"
        remaining = [
            Series(label, np.linalg.norm((self.positions - goal)[:axes], axis=0), ink)
            for (label, goal), ink in zip(goals.items(), inks, strict=False)
        ]
        fuse = Threshold(2 * FUSE_NEAR, "explodes within a quarter of a cell")
        return Chart("Speed and distance", [speed, *remaining], [fuse], unit=UNIT)


def target_path(shot: ShotOutcome, length: int) -> Points:
    """Where the target is on each frame from 0, or a single point if it stands still."""
    return points_of([shot.aim.on_frame(frame).position for frame in range(length if shot.aim.moves else 1)])


def course_shapes(course: Points) -> list[Shape]:
    return [Shape("line", course, "warning", 2, label="Target's course")] if course.shape[1] > 1 else []


def target_at(course: Points, frame: int) -> list[Shape]:
    """A mark that moves with the target during playback."""
    return [Shape("dots", course[:, [min(frame, course.shape[1] - 1)]], "warning", 9)] if frame else []


def blast_shapes(shot: ShotOutcome) -> list[Shape]:
    """The ring in which a scattered shot is aimed, how far the first blast reaches, and how far it was moved."""
    end, blast = shot.flight.end, shot.flight.blast
    if blast is None or not shot.volley.blasts:
        return []
    shapes = []
    projectile, target = shot.shooting.projectile, shot.volley.shot.aim.position
    if projectile.scatters:
        east, south = shot.volley.shot.lead
        aimed = target[0] + east, target[1] + south, target[2]
        rings = (_ring(aimed, scatter_radius(projectile, shot.volley.shot, it)) for it in projectile.scatter_range)
        shapes += [Shape("dashes", ring, "second", view="top", label="BallisticScatter") for ring in rings]
    if (warhead := shot.shooting.warhead) and shot.flight.damage and abs(blast[2] - target[2]) < warhead.reach:
        form: Literal["line", "area"] = "line" if warhead.cell_spread else "area"
        shapes.append(Shape(form, _ring(blast, warhead.reach), "bad", view="top", label="Blast reach"))
        if warhead.cell_spread:
            shapes += splash_cells(shot.flight.damage, warhead, blast, shot.scene.target.armor, shot.scene.terrain)
    if projectile.inviso:
        shapes.append(Shape("dashes", points_of([shot.scene.muzzle, end]), "main", label="Instant shot"))
    elif blast != end:
        shapes.append(Shape("dashes", points_of([end, blast]), "bad", 1.5))
    return shapes


def _further_blast(frame: int, label: str, detail: str, position: Point, animation: str | None) -> Event:
    return Event(frame, label, detail, position, "star", "warning", animation, kind=EventKind.FURTHER_BLAST)


def _ring(centre: Point, radius: float) -> Points:
    angles = np.linspace(0, 2 * np.pi, RING_POINTS + 1)
    x, y, z = centre
    return np.array([x + radius * np.cos(angles), y + radius * np.sin(angles), np.full_like(angles, z)])


def _launch_words(flight: physics.Flight) -> str:
    east, south, up = flight.launch_velocity or (0, 0, 0)
    if not flight.speeds[0]:
        return "With no speed."
    pitch = np.degrees(np.arctan2(up, np.hypot(east, south)))
    slope = f"{abs(pitch):.1f}° {'down' if pitch < 0 else 'up'}ward" if up else "level"
    return f"At {flight.speeds[0]:,.0f} leptons a frame, {slope}."


def blast_verdicts(shot: ShotOutcome) -> dict[int, Verdict]:
    verdicts = {}
    for index, damage in shot.damages.items():
        reason = f"The blast {'heals' if damage < 0 else 'takes'} {abs(damage):,}"
        verdicts[index] = Verdict(True, strength_change(damage), f"{reason} ({shot.scene.units[index].armor} armour).")
    return verdicts


def strength_change(damage: int | None) -> str:
    if damage is None:
        return "hit"
    return f"{-damage:+,}".replace("-", "−") if damage else "no harm"
