"""How long a stream of flames lasts. Its firer cannot fire again until the last flame has died."""

from functools import lru_cache
from random import Random
from typing import NamedTuple

STREAMS = 64
LAST_FLAMES = 32  # Earlier ones seldom outlive all of these.


class Stream(NamedTuple):
    """The keys of a fire system and its particle. `states` is how many a flame lives through, if that ends it."""

    lifetime: int
    spawn_frames: int
    life: int
    speed: float
    slowing: float
    states: int | None
    state_frames: int
    final_damage_state: int
    normalized: bool


@lru_cache(maxsize=256)
def mean_turns(stream: Stream, distance: int) -> int:
    """The turn on which the system leaves, averaged over seeded streams at a target `distance` leptons away."""
    random, state_frames = Random(0), stream.state_frames
    if stream.normalized and stream.speed > 0:
        state_frames = int(min(distance / stream.speed, 9999) / max(stream.final_damage_state + 1, 1) + 1) % 256
    total = 0.0
    for _ in range(STREAMS):
        births = range(random.randrange(stream.spawn_frames) + 1, stream.lifetime + 1, stream.spawn_frames)
        numbered = enumerate(births[-LAST_FLAMES:], random.randrange(2))
        deaths = (birth + _age(stream, state_frames + number % 2, random) for number, birth in numbered)
        total += max([stream.lifetime, *deaths])
    return round(total / STREAMS)


def _age(stream: Stream, state_frames: int, random: Random) -> float:
    """A flame dies of age, of slowing to a stop, or at its last state."""
    ages: list[float] = [stream.life + random.randrange(stream.life)]
    if not stream.speed > 0:
        return 1
    if stream.slowing > 0:
        ages.append(stream.speed / stream.slowing + 1)
    if stream.states and state_frames > 0:
        ages.append(stream.states * state_frames - random.randrange(state_frames))
    return min(ages)
