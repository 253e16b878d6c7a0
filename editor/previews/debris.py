"""The preview of voxel debris, thrown animations and meteors."""

from collections.abc import Callable, Mapping
from functools import cached_property, partial

import numpy as np

from editor.errors import Refusal
from editor.parameters.debris import debris_of
from editor.previews.picture import Chart, Event, Flight, Ink, Odds, Paths, Picture, Series, Symbol, Threshold
from editor.previews.preview import Checkpoint, Preview
from editor.simulation.debris import events, report, words
from editor.simulation.debris.flight import Fate
from editor.simulation.debris.odds import odds
from editor.simulation.debris.parameters import SETTLE_THRESHOLD, Debris
from editor.simulation.debris.thresholds import strike_range
from editor.simulation.debris.throws import Throws, fan
from editor.units import LEPTONS_PER_CELL

SWEEP_THROWS = 4_000
QUICK_THROWS, QUICK_FRAMES, QUICK_STRIKES = 100, 200, 12  # What a keystroke has time for, on top of the fan.
THRESHOLD = Threshold(SETTLE_THRESHOLD, f"settles below {SETTLE_THRESHOLD}")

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


class DebrisPreview(Preview):
    @cached_property
    def inputs(self) -> Debris:
        debris = debris_of(self.obj)
        if debris is None:
            raise Refusal(f"{self.obj.name} is not thrown.")
        return debris

    def picture(self) -> Picture:
        debris, scene = self.inputs, self.scene
        if scene.launch is not None:
            return _picture(report.replay(debris, scene.terrain, scene.launch), "Replays the scene's one launch.")
        throws = fan(debris, scene.terrain, scene.origin)
        is_quick = throws.frames.max() <= QUICK_FRAMES and throws.struck.sum(axis=1).max() <= QUICK_STRIKES
        return _picture(throws, "", self._estimate if is_quick else None)

    def _estimate(self) -> Odds:
        found = odds(self.inputs, self.scene.terrain, self.scene.origin, most=QUICK_THROWS)
        return Odds(words.outcome(self.inputs, found, self.frames_per_second), "A first estimate…")

    def odds(self, checkpoint: Checkpoint) -> Odds | None:
        if self.scene.launch is not None:
            return None
        debris = self.inputs
        found = odds(debris, self.scene.terrain, self.scene.origin, checkpoint)
        sentence = words.outcome(debris, found, self.frames_per_second)
        return Odds(sentence, words.basis(found), found.ends[:2].astype(np.float64), " ".join(words.notes(debris)))

    def measure(self, checkpoint: Checkpoint) -> Mapping[str, float]:
        found = odds(self.inputs, self.scene.terrain, self.scene.origin, checkpoint, SWEEP_THROWS)
        strikes = {"Strikes a throw": found.mean_strikes} if self.inputs.voxel else {}
        return strikes | {
            "Share that strikes (%)": 100 * found.strike_share,
            "Distance (cells)": found.mean_distance / LEPTONS_PER_CELL,
            "Flight time (s)": found.mean_frames / self.frames_per_second,
            "Share that runs out (%)": 100 * found.timeout_share,
        }

    def sweep_note(self, key: str, checkpoint: Checkpoint) -> str:
        if key != "Elasticity" or self.inputs.voxel:
            return ""
        return words.strike_range_sentence(strike_range(self.inputs, self.scene.terrain, self.scene.origin, checkpoint))


def _picture(throws: Throws, sentence: str, estimate: Callable[[], Odds] | None = None) -> Picture:
    lengths = throws.frames.astype(np.intp) + 1
    flown = np.arange(throws.position.shape[2]) < lengths[:, None]
    paths = Paths(throws.position[:, flown].astype(np.float64), lengths)
    return Picture(sentence, partial(_flight, throws), paths, notice=_cut_offs(throws), estimate=estimate)


def _flight(throws: Throws, index: int) -> Flight:
    motion = throws.motion[index, 1 : throws.frames[index] + 1]
    happenings = sorted([*throws.trailers(index), *throws.events(index)], key=lambda event: event.frame)
    chart = Chart("Remaining motion", [Series("Remaining motion", motion, first_frame=1)], [THRESHOLD])
    return Flight(throws.path(index).astype(np.float64), [_event(throws, index, each) for each in happenings], chart)


def _event(throws: Throws, index: int, event: events.Event) -> Event:
    label, symbol, ink = _EVENTS[event.type]
    detail = event.name or ""
    if event.damage is not None:
        detail = f"{event.damage} damage through {event.name}"
    elif event.type in ("strike", "settle"):
        detail = f"remaining motion {throws.motion[index, event.frame]:,.0f}"
    elif event.type == "timeout":
        detail = "of Duration" if throws.debris.voxel else "of pictures, and vanishes with no effects"
    position = event.position or throws.point(index, event.frame)
    return Event(event.frame, label, detail, position, symbol, ink, event.name if event.type in _ANIMATED else None)


def _cut_offs(throws: Throws) -> str:
    reasons = {Fate.LEFT_MAP: "at the edge of the map", Fate.TOO_LONG: f"after {throws.frames.max():,} frames"}
    counts = {reason: np.count_nonzero(throws.fates == fate) for fate, reason in reasons.items()}
    parts = [f"{count} {reason}" for reason, count in counts.items() if count]
    return f"Paths cut off: {' and '.join(parts)}." if parts else ""
