"""How an animation steps through its pictures, and on which game frame they run out."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, cycle

ENDLESS = 255


@dataclass(frozen=True)
class Playback:
    """An animation's timing keys. `delay` is the game frames that a picture lasts, which is how Rate is stored.

    `pictures` is the number of frames in its SHP file, which the INI files do not give; None when unknown.
    """

    delay: int = 1
    start: int = 0
    end: int = 0
    loop_start: int = 0
    loop_end: int = 0
    loop_count: int = 0
    reverse: bool = False
    ping_pong: bool = False
    pictures: int | None = None

    @property
    def passes(self) -> int:
        """LoopCount is kept in a byte, so -1 becomes ENDLESS."""
        return max(self.loop_count % 256, 1)

    @property
    def stages(self) -> int:
        """End as the game takes it: a count of pictures from Start."""
        return (self.pictures or 0) if self.end in (0, -1) else self.end

    @property
    def loop_limit(self) -> int:
        """LoopEnd as the game takes it."""
        return self.stages if self.loop_end in (0, -1) else self.loop_end

    @property
    def endless(self) -> bool:
        return self.delay <= 0 or self.ping_pong or self.passes == ENDLESS

    @property
    def length_known(self) -> bool:
        return self.pictures is not None or self.end not in (0, -1)

    @property
    def last_frame(self) -> int | None:
        """The game frame on which the pictures run out; None if they never do, or if their number is unknown."""
        if self.endless or not self.length_known:
            return None
        return 1 + self.delay * sum(abs(stages.stop - stages.start) for stages in self._passes())

    def shown(self) -> Iterator[int]:
        """The SHP frames in the order shown, each for `delay` game frames. It may never end, or leave the SHP."""
        stages: Iterator[int]
        if self.delay <= 0:
            stages = cycle(self._pass(0)[:1])
        elif self.ping_pong:
            outward = self._pass(0)
            stages = cycle(chain(outward, range(outward.stop, outward.start, -outward.step)))
        elif self.endless:
            stages = chain(self._pass(0), cycle(self._pass(1)))
        else:
            stages = chain.from_iterable(self._passes())
        return (self.start + stage for stage in stages)

    def _passes(self) -> Iterator[range]:
        return map(self._pass, range(self.passes))

    def _pass(self, number: int) -> range:
        """The stages of one pass. End counts stages, while LoopStart and LoopEnd are frame numbers."""
        end, loop_end = self.stages, self.loop_limit
        limit = end if number == self.passes - 1 else loop_end - self.start
        if self.reverse:
            # The forward test still applies, and stops a pass that begins above the limit at its first step.
            stop = loop_end - 1 if loop_end > limit else min(self.start, loop_end - 1)
            return range(loop_end, stop, -1)
        first = self.loop_start - self.start if number else 0
        return range(first, max(limit, first + 1))
