"""The plain data that a preview returns, in map leptons. The views project, paint and play it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from types import MappingProxyType
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from editor.mod.model import GameObject
from editor.simulation.terrain import MAP_CELLS, MAP_LEPTONS
from editor.units import LEPTONS_PER_CELL

Points = NDArray[np.float64]
"""Of shape (3, n): a row each of x, y and z."""

Ink = Literal["main", "second", "good", "warning", "bad", "text", "muted"] | tuple[int, int, int]
"""A role that follows the light or dark palette, or a colour of the mod's own."""

Symbol = Literal["o", "s", "d", "t", "t1", "x", "+", "star", "ring"]
View = Literal["side", "top", "both"]


def points_of(rows: ArrayLike) -> Points:
    """`Points` from a list of (x, y, z)."""
    return np.asarray(rows, np.float64).reshape(-1, 3).T


class Paths(NamedTuple):
    """Many paths end to end, each with one point a frame from frame 0, the launch."""

    points: Points = points_of([])
    lengths: NDArray[np.intp] = np.zeros(0, np.intp)

    @staticmethod
    def joining(paths: Sequence[Points]) -> "Paths":
        if not paths:
            return Paths()
        return Paths(np.concatenate(paths, axis=1), np.array([path.shape[1] for path in paths], np.intp))

    @property
    def starts(self) -> NDArray[np.intp]:
        return np.cumsum(self.lengths) - self.lengths

    def at(self, frame: int) -> Points:
        """Where the pieces that are still in flight are."""
        return self.points[:, self.starts[self.lengths > frame] + frame]


class EventKind(Enum):
    """What an event is. Code tests this, since labels are only for reading."""

    LAUNCH = auto()
    BOUNCE = auto()
    END = auto()
    BLAST = auto()
    FURTHER_BLAST = auto()
    SPAWN = auto()
    OTHER = auto()


@dataclass(frozen=True)
class Event:
    """A line of the event list. With a position and a symbol it is a mark too, and its label goes in the legend."""

    frame: int
    label: str
    detail: str = ""
    position: tuple[float, float, float] | None = None
    symbol: Symbol | None = None
    ink: Ink = "main"
    animation: str | None = None
    """The ID of the animation that starts here."""
    sound: str | None = None
    kind: EventKind = EventKind.OTHER


class Track(NamedTuple):
    """An object that the Game view draws with its own artwork, for as many frames as there are `pictures`."""

    obj: GameObject
    first_frame: int
    positions: Points
    """One for each frame, or a single one for an object that stays in place."""
    pictures: Sequence[int]
    """The frame of its SHP on each game frame."""
    angles: Sequence[float] = ()
    """For a voxel model, its turn about `axis` on each frame, in degrees."""
    axis: tuple[float, float, float] = (0, 0, 1)
    is_effect: bool = False
    """An effect, such as an explosion, lies over other objects and has no shadow or path."""
    still: int | None = None
    """The picture that shows an effect while playback rests. With None it is left out then."""
    translucency: Sequence[int] = ()
    """For an animation, how see-through it is on each frame, in per cent."""
    sounds: Sequence[tuple[int, str]] = ()
    """Each sound that starts, after its frame counted from `first_frame`."""
    smudges: Sequence[tuple[int, str]] = ()
    """Likewise each `scorch` or `crater` that it leaves on the cell of its first position."""


class Series(NamedTuple):
    """A curve with one value a frame, from `first_frame`."""

    label: str
    values: NDArray[np.float64]
    ink: Ink = "main"
    first_frame: int = 0


class Threshold(NamedTuple):
    value: float
    label: str
    ink: Ink = "warning"


class Bar(NamedTuple):
    """A stretch of frames in a timeline. Bars of the same `row` share a line; one of no length is a tick."""

    row: str
    start: float
    end: float
    label: str = ""
    ink: Ink = "main"


class Chart(NamedTuple):
    """A chart against frames. It holds either curves with their thresholds, or the bars of a timeline."""

    title: str
    series: Sequence[Series] = ()
    thresholds: Sequence[Threshold] = ()
    bars: Sequence[Bar] = ()
    unit: str = ""


class Flight(NamedTuple):
    """One throw or shot in full."""

    positions: Points
    """One a frame from frame 0; none for a beam."""
    events: Sequence[Event]
    chart: Chart
    """Hovering reads out its series beside frame, speed and height."""


class Shape(NamedTuple):
    """A line through the points, the area that they enclose, a dot on each, or the cell of each."""

    form: Literal["line", "dashes", "area", "dots", "cells"]
    points: Points
    ink: Ink = "main"
    size: float = 1.0
    """The width of a line or dot, in pixels."""
    view: View = "both"
    label: str = ""
    """For the legend."""
    figures: Sequence[int] = ()
    """For cells, a number to write in each. The larger it is, the stronger is the cell's colour."""
    opacity: float = 1.0
    particle: str | None = None
    """For dots, the ID of a particle whose Image the Game view draws instead. `figures` are then its pictures."""


class Verdict(NamedTuple):
    """What became of a unit. `text` stands beside it, so keep it to a word or a figure; `reason` shows on hover."""

    hit: bool
    text: str
    reason: str = ""


class Odds(NamedTuple):
    """The outcome over every launch, or over a large sample."""

    sentence: str
    basis: str = ""
    """Whether the odds are exact, or from a sample of what size."""
    landings: NDArray[np.float64] | None = None
    """Of shape (2, n): the x and y at which pieces come down, for the heat map."""
    remarks: str = ""
    """Further notes, left out when the saved values' sentence needs the room."""
    flight: Flight | None = None
    """The whole of it, where the picture had time for only its first part."""

    def landing_shares(self) -> NDArray[np.float64] | None:
        """The share of all pieces that comes down in each cell, indexed [y, x]."""
        if (landings := self.landings) is None:
            return None
        x, y = landings[:, ((landings >= 0) & (landings < MAP_LEPTONS)).all(axis=0)].astype(int) // LEPTONS_PER_CELL
        counts = np.bincount(y * MAP_CELLS + x, minlength=MAP_CELLS * MAP_CELLS)
        return counts.reshape(MAP_CELLS, MAP_CELLS) / max(1, int(landings.shape[1]))


class Picture(NamedTuple):
    sentence: str
    """The outcome as far as it is known at once. `Odds.sentence` takes its place later."""
    flight: Callable[[int], Flight] | None = None
    """Given an index into `fan` (0 when that is empty), gives that path in full."""
    fan: Paths = Paths()
    shapes: Sequence[Shape] = ()
    shapes_at: Callable[[int], Sequence[Shape]] | None = None
    """Gives the shapes that change with the frame."""
    still: int = 0
    """The frame of `shapes_at` that is shown at rest. With one, the Game view also keeps `shapes` in sight."""
    frames: int = 0
    """How long playback lasts, if longer than the paths."""
    verdicts: Mapping[int, Verdict] = MappingProxyType({})
    """By index into `Scene.units`."""
    notice: str = ""
    """Shown across the picture: why the game would crash, why nothing is fired, or that flights were cut off."""
    estimate: Odds | None = None
    """Rough odds from the fan alone, to answer a keystroke while the full ones are worked out."""
    tracks: Callable[[GameObject, Flight, int], Sequence[Track]] | None = None
    """Gives the tracks of a flight with this index. It takes the previewed object in the current state of the mod,
    because a picture outlives edits to artwork and animations."""
    companions: int = 0
    """How many of the fan's first paths the Game view plays beside the highlighted one."""
    course: Points = points_of([])
    """Where the target is on each frame from 0. With fewer than two points it stands still."""
    body: Points = points_of([])
    """Where the previewed unit, or else the one that the user came from, is on each frame until it is gone."""
