"""An animation's timing keys, and on which game frame its pictures run out."""

from dataclasses import dataclass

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
        return 1 + self.delay * sum(abs(stages.stop - stages.start) for stages in map(self._pass, range(self.passes)))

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
