"""How long a firer waits between shots."""

import math
from dataclasses import dataclass
from enum import StrEnum

from editor.simulation.damage import reduced
from editor.simulation.integers import truncate

RANDOM_GAP = -1
SHORTEST_RANDOM_GAP = 3
DRAWS = (0, 1, 2)  # Both the burst gap and the padding of ROF are one of three equally likely values.
USUAL_PADDING = (0, 2)
UNLIMITED = -1
_LONGEST_PRONE_BURST = 1000  # The mean of a longer one differs by next to nothing.


class FirerKind(StrEnum):
    VEHICLE = "vehicle"
    STRUCTURE = "structure"
    INFANTRY = "infantry"
    AIRCRAFT = "aircraft"


@dataclass(frozen=True, slots=True)
class FiringRun:
    """A soldier's firing animation, of `length` stages. The shot leaves on stage `release`."""

    release: int = 0
    length: int = 0
    prone: bool = False

    @property
    def fires(self) -> bool:
        return self.release <= self.length

    def interval(self, wait: int, was_held: bool = False) -> tuple[int, bool]:
        """Frames to the next shot, and whether the run held it up, which a prone run never does twice in a row."""
        frames = wait + self.release
        if frames > self.length or (self.prone and was_held):
            return frames, False
        return self.length - self.release + max(1, 6 * self.release) if self.prone else self.length + 1, self.prone


@dataclass(frozen=True, slots=True)
class Firer:
    """Whoever fires. `veteran_rof` is VeteranROF if it has the ROF ability.

    `animated` means that an animation of unknown length holds up each shot, as a walker's FiringSyncFrame does.
    A structure charges for `charge` frames before its first shot, and after each salvo if it `spends_charge`.
    `burst_delays` take the place of the weapon's, in the games where they are the vehicle's keys.
    """

    kind: FirerKind = FirerKind.VEHICLE
    ammo: int = UNLIMITED
    house_rof: float = 1.0
    veteran_rof: float | None = None
    veteran_rof_multiplies: bool = False
    animated: bool = False
    run: FiringRun | None = None
    charge: int = 0
    spends_charge: bool = False
    sam: bool = False
    burst_delays: tuple[int, ...] = ()

    @property
    def first_shot(self) -> int:
        """The frame of the first shot, counted from the frame in which it has a target."""
        if self.charge:
            return self.charge + 2 - self.charge % 2
        return self.run.release if self.run else 0

    @property
    def salvo(self) -> int:
        """Shots from one real delay to the next: a structure empties its ammunition a frame apart."""
        return max(self.ammo, 1) if self.kind is FirerKind.STRUCTURE else 1


@dataclass(frozen=True, slots=True)
class Reload:
    """A weapon's timing.

    `has_effect` marks a railgun, sonic, flame or spark weapon. It is locked for `effect_frames` after each shot;
    None means that the length is unknown or endless. `padding` is the least and the most that chance adds to ROF.
    """

    rof: int = 0
    burst: int = 1
    burst_delays: tuple[int, ...] = (RANDOM_GAP,) * 4
    has_effect: bool = False
    effect_frames: int | None = 0
    padding: tuple[int, int] = USUAL_PADDING


def delay(reload: Reload, firer: Firer, shot: int, draw: int) -> int:
    """The reload delay after shot number `shot`, counted from 1, when the random number is its lowest plus `draw`."""
    if shot % firer.salvo:
        return 1
    return _delay_at((shot - 1) % reload.burst + 1, reload, firer, draw)


def wait(delay: int, reload: Reload, firer: Firer) -> int:
    """Frames until the firer is ready again, given the reload delay, which runs side by side with the effect."""
    frames = max(delay, reload.effect_frames or 0, 1)
    if firer.sam:
        return max(frames, 2)
    return frames | 1 if firer.kind is FirerKind.STRUCTURE else frames  # A structure retries every second frame.


def interval(delay: int, reload: Reload, firer: Firer) -> int:
    """Frames to the next shot: the wait, and a soldier's firing run."""
    frames = wait(delay, reload, firer)
    return firer.run.interval(frames)[0] if firer.run else frames


def mean_frames(reload: Reload, firer: Firer, shots: int) -> float:
    """The mean sum of the intervals that follow the first `shots` shots.

    Counted rather than walked through, as Burst and Ammo can be in the billions.
    """
    salvos = shots // firer.salvo
    total = float((shots - salvos) * interval(1, reload, firer))
    named_places = {*range(1, min(len(firer.burst_delays or reload.burst_delays), reload.burst) + 1), reload.burst}
    counts = {place: _salvos_ending_at(place, salvos, firer.salvo, reload.burst) for place in named_places}
    if others := salvos - sum(counts.values()):
        counts[reload.burst - 1] = others
    for place, count in counts.items():
        intervals = (interval(_delay_at(place, reload, firer, draw), reload, firer) for draw in DRAWS)
        total += count * sum(intervals) / len(DRAWS)
    return total


def mean_interval(reload: Reload, firer: Firer) -> float:
    """Frames a shot, over a whole cycle of bursts and salvos."""
    if firer.run and firer.run.prone:
        return _mean_prone_interval(reload, firer, firer.run)
    cycle = math.lcm(firer.salvo, reload.burst)
    return mean_frames(reload, firer, cycle) / cycle


def _mean_prone_interval(reload: Reload, firer: Firer, run: FiringRun) -> float:
    """Each interval depends on whether the last was held up, so the chance of that is carried through a burst."""
    places = [*range(1, min(reload.burst, _LONGEST_PRONE_BURST)), reload.burst]
    waits = [[wait(_delay_at(place, reload, firer, draw), reload, firer) for draw in DRAWS] for place in places]

    def burst(held: float) -> tuple[float, float]:
        total = 0.0
        for drawn in waits:
            cases = [
                (odds, *run.interval(one, was)) for was, odds in ((True, held), (False, 1 - held)) for one in drawn
            ]
            total += sum(odds * frames for odds, frames, _ in cases) / len(DRAWS)
            held = sum(odds * is_held for odds, _, is_held in cases) / len(DRAWS)
        return total, held

    # The chance after a burst is a straight line in the chance before it. In the long run the two are equal.
    after_none, after_held = burst(0)[1], burst(1)[1]
    return burst(after_none and after_none / (1 - after_held + after_none))[0] / len(places)


def _delay_at(place: int, reload: Reload, firer: Firer, draw: int) -> int:
    """The delay after the last shot of a salvo, with any charge that follows it."""
    frames = _reload_at(place, reload, firer, draw)
    return frames + firer.charge + 1 if firer.spends_charge else frames


def _reload_at(place: int, reload: Reload, firer: Firer, draw: int) -> int:
    if reload.has_effect:
        return reload.rof
    if place < reload.burst:
        gaps = firer.burst_delays or reload.burst_delays
        gap = gaps[place - 1] if place <= len(gaps) else RANDOM_GAP
        return SHORTEST_RANDOM_GAP + draw if gap == RANDOM_GAP else gap
    least, most = reload.padding
    frames = truncate(reload.rof * firer.house_rof + least + (most - least) * draw // DRAWS[-1])
    if firer.veteran_rof is None:
        return frames
    return (
        truncate(frames * firer.veteran_rof) if firer.veteran_rof_multiplies else reduced(frames, firer.veteran_rof + 1)
    )


def _salvos_ending_at(place: int, salvos: int, salvo: int, burst: int) -> int:
    """How many of the first `salvos` salvos end on a shot that has this place in its burst."""
    common = math.gcd(salvo, burst)
    if place % common:
        return 0
    period = burst // common
    first = place // common * pow(salvo // common, -1, period) % period or period
    return (salvos - first) // period + 1
