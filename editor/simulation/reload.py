"""How long a firer waits between shots."""

import math
from dataclasses import dataclass
from enum import StrEnum

from editor.simulation.damage import reduced
from editor.simulation.integers import truncate

RANDOM_GAP = -1
SHORTEST_RANDOM_GAP = 3
DRAWS = (0, 1, 2)  # Both the burst gap and the padding of ROF are one of three equally likely values.
UNLIMITED = -1


class FirerKind(StrEnum):
    VEHICLE = "vehicle"
    STRUCTURE = "structure"
    INFANTRY = "infantry"
    AIRCRAFT = "aircraft"


@dataclass(frozen=True, slots=True)
class Firer:
    """Whoever fires. `veteran_rof` is VeteranROF if it has the ROF ability.

    `animated` means that an animation of unknown length holds up each shot: a soldier's lead-in, a charge,
    a SAM site's rise or a walker's FiringSyncFrame.
    """

    kind: FirerKind = FirerKind.VEHICLE
    ammo: int = UNLIMITED
    house_rof: float = 1.0
    veteran_rof: float | None = None
    animated: bool = False

    @property
    def salvo(self) -> int:
        """Shots from one real delay to the next: a structure empties its ammunition a frame apart."""
        return max(self.ammo, 1) if self.kind is FirerKind.STRUCTURE else 1


@dataclass(frozen=True, slots=True)
class Reload:
    """A weapon's timing.

    `has_effect` marks a railgun, sonic, flame or spark weapon. It is locked for `effect_frames` after each shot;
    None means that the length is unknown or endless.
    """

    rof: int = 0
    burst: int = 1
    burst_delays: tuple[int, ...] = (RANDOM_GAP,) * 4
    has_effect: bool = False
    effect_frames: int | None = 0


def delay(reload: Reload, firer: Firer, shot: int, draw: int) -> int:
    """The reload delay after shot number `shot`, counted from 1, when the random number is its lowest plus `draw`."""
    if shot % firer.salvo:
        return 1
    return _delay_at((shot - 1) % reload.burst + 1, reload, firer, draw)


def interval(delay: int, reload: Reload, firer: Firer) -> int:
    """Frames to the next shot, given the reload delay, which runs side by side with the weapon's effect."""
    frames = max(delay, reload.effect_frames or 0, 1)
    return frames | 1 if firer.kind is FirerKind.STRUCTURE else frames  # A structure retries every second frame.


def mean_frames(reload: Reload, firer: Firer, shots: int) -> float:
    """The mean sum of the intervals that follow the first `shots` shots.

    Counted rather than walked through, as Burst and Ammo can be in the billions.
    """
    salvos = shots // firer.salvo
    total = float((shots - salvos) * interval(1, reload, firer))
    named_places = {*range(1, min(len(reload.burst_delays), reload.burst) + 1), reload.burst}
    counts = {place: _salvos_ending_at(place, salvos, firer.salvo, reload.burst) for place in named_places}
    if others := salvos - sum(counts.values()):
        counts[reload.burst - 1] = others
    for place, count in counts.items():
        intervals = (interval(_delay_at(place, reload, firer, draw), reload, firer) for draw in DRAWS)
        total += count * sum(intervals) / len(DRAWS)
    return total


def mean_interval(reload: Reload, firer: Firer) -> float:
    """Frames a shot, over a whole cycle of bursts and salvos."""
    cycle = math.lcm(firer.salvo, reload.burst)
    return mean_frames(reload, firer, cycle) / cycle


def _delay_at(place: int, reload: Reload, firer: Firer, draw: int) -> int:
    if reload.has_effect:
        return reload.rof
    if place < reload.burst:
        gap = reload.burst_delays[place - 1] if place <= len(reload.burst_delays) else RANDOM_GAP
        return SHORTEST_RANDOM_GAP + draw if gap == RANDOM_GAP else gap
    frames = truncate(reload.rof * firer.house_rof + draw)
    return frames if firer.veteran_rof is None else reduced(frames, firer.veteran_rof + 1)


def _salvos_ending_at(place: int, salvos: int, salvo: int, burst: int) -> int:
    """How many of the first `salvos` salvos end on a shot that has this place in its burst."""
    common = math.gcd(salvo, burst)
    if place % common:
        return 0
    period = burst // common
    first = place // common * pow(salvo // common, -1, period) % period or period
    return (salvos - first) // period + 1
