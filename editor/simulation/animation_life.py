"""An animation's whole life, frame by frame: what it shows, what it does, and what it starts.

Frame 1 is the frame on which it is created.
"""

from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Literal, NamedTuple

from editor.simulation.integers import truncate
from editor.simulation.playback import ENDLESS, Playback

MOST_FRAMES = 400  # An animation may never end, so it is followed only this far.
MOST_ANIMATIONS, MOST_FRAMES_IN_ALL = 60, 1500  # What it starts may multiply without end.
USUAL_GAME_SPEED = 3
MARK_HEIGHT, FIRE_HEIGHT = 30, 10
_NORMALIZED_DELAYS = ("2211111", "3332221", "5443322", "7654443")  # By delay, then by game speed.

EventType = Literal["sound", "next", "anim", "blast", "scorch", "crater", "end"]
Draw = Callable[[int, int], int]
"""Given the frame and n, gives a random whole number from 0 to n - 1."""


def seeded(seed: int = 0) -> Draw:
    random = Random(seed)
    return lambda _frame, count: random.randrange(count)


@dataclass(frozen=True)
class Animation:
    """One type of animation. `peak` is its largest picture, on which it marks the ground."""

    name: str
    playback: Playback
    peak: int = 0
    has_file: bool = True  # Otherwise `playback.pictures` and `peak` are guesses.
    random_delays: tuple[int, int] = (0, 0)
    normalized: bool = False
    loop_pause: tuple[int, int] = (0, 0)
    next: str | None = None
    trailer: str | None = None
    trailer_separation: int = 0
    thrown: bool = False
    damage: float = 0
    warhead: str | None = None
    sound: str | None = None
    scorch: bool = False
    crater: bool = False
    flamer: bool = False
    fades: bool = False
    translucency: int = 0

    @property
    def length_assumed(self) -> bool:
        return not self.has_file and self.playback.end in (0, -1)

    @property
    def is_random(self) -> bool:
        pauses_vary = self.playback.passes > 1 and self.loop_pause[0] != self.loop_pause[1]
        return pauses_vary or self.random_delays[0] < self.random_delays[1]

    @property
    def endless_key(self) -> str | None:
        """What keeps it from ever ending, such as `PingPong=yes`."""
        playback = self.playback
        if playback.delay <= 0:
            return "a Rate outside 1 to 900"
        if playback.ping_pong and not playback.reverse:
            return "PingPong=yes"
        if playback.passes > 1 and max(self.loop_pause) < 0:
            return "a negative RandomLoopDelay"
        return f"LoopCount={playback.loop_count}" if playback.passes == ENDLESS else None


@dataclass(frozen=True)
class Animations:
    """Some types by ID, with all that they lead to, and the settings that they share."""

    types: Mapping[str, Animation]
    small_fire: str | None = None
    large_fire: str | None = None
    next_doubles_start: bool = True
    game_speed: int = USUAL_GAME_SPEED


class Start(NamedTuple):
    """How an animation is created. It is hidden for `wait` frames, and `factor` multiplies its LoopCount."""

    name: str
    wait: int = 0
    factor: int = 1
    height: int = 0
    on_water: bool = False


class Shown(NamedTuple):
    """What is drawn on one frame. `picture` is None during a wait, and may lie outside the file."""

    name: str
    picture: int | None
    translucency: int


class Event(NamedTuple):
    """`name` is the sound, the warhead or the animation. An `anim` starts `distance` leptons off, on any bearing."""

    frame: int
    type: EventType
    name: str | None = None
    damage: int = 0
    start: Start | None = None
    distance: int = 0

    @property
    def fields(self) -> dict[str, object]:
        """As `simulate --json` prints it."""
        given = {"frame": self.frame, "type": self.type, "name": self.name, "damage": self.damage}
        start = {"wait": self.start.wait, "factor": self.start.factor} if self.start else {}
        return {**{name: value for name, value in given.items() if value}, **start}


@dataclass
class Life:
    """`shown[0]` is frame 1. A life that is `cut_off` would have gone on."""

    shown: list[Shown] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    delays: dict[str, int] = field(default_factory=dict)  # By ID, the frames that a picture lasts.
    cut_off: bool = False


class Member(NamedTuple):
    """A life among others. It is created `after` frames later than the first, and `distance` leptons from it."""

    life: Life
    after: int = 0
    distance: int = 0


class Family(NamedTuple):
    """An animation, then the trailers and fires that come of it. If it is `crowded`, some of those are left out."""

    members: list[Member]
    crowded: bool


def play(animations: Animations, start: Start, draw: Draw, frames: int = MOST_FRAMES, after: int = 0) -> Life:
    """One animation and those that it turns into. `after` is the game's frame counter just before frame 1."""
    return _Player(animations, start, draw).run(frames, after)


def play_family(animations: Animations, start: Start, draw: Draw, frames: int = MOST_FRAMES) -> Family:
    """Plays an animation with all that it starts, for at most `frames` frames."""
    members: list[Member] = []
    waiting, spent = deque([(start, 0, 0)]), 0
    while waiting and len(members) < MOST_ANIMATIONS and (spent < MOST_FRAMES_IN_ALL or len(members) == 1):
        start, after, distance = waiting.popleft()
        life = play(animations, start, draw, frames - after, after)
        members.append(Member(life, after, distance))
        spent += len(life.shown)
        waiting += [
            (event.start, after + event.frame - 1, event.distance or distance)
            for event in life.events
            if event.start and event.start.name in animations.types
        ]
    return Family(members, crowded=bool(waiting))


class _Player:
    def __init__(self, animations: Animations, start: Start, draw: Draw) -> None:
        self.animations, self.start, self.draw = animations, start, draw
        self.life, self.frame, self.wait = Life(), 1, start.wait
        self._become(animations.types[start.name], start.factor)
        reverse = self.anim.playback.reverse
        self.stage, self.step = (self.loop_end, -1) if reverse else (0, 1)
        self.owed = 1.0  # So any Damage at all deals 1 on the first step.

    def run(self, frames: int, after: int) -> Life:
        if not self.wait:
            self._begin()
        for frame in range(1, frames + 1):
            self.frame, anim = frame, self.anim
            if anim.trailer and anim.trailer_separation and (after + frame) % anim.trailer_separation == 0:
                self._note("anim", anim.trailer, start=self.start._replace(name=anim.trailer, wait=1, factor=1))
            if frame > 1 and not self._advance():
                self._note("end")
                return self.life
            picture = None if self.wait else self.anim.playback.start + self.stage
            self.life.shown.append(Shown(self.anim.name, picture, self._translucency()))
        self.life.cut_off = True
        return self.life

    def _become(self, anim: Animation, factor: int = 1) -> None:
        self.anim, self.end, self.loop_end = anim, anim.playback.stages, anim.playback.loop_limit
        self.passes = max(factor * anim.playback.loop_count % 256, 1)
        shortest, longest = anim.random_delays
        delay = self._between(min(shortest, longest), longest) if longest > 0 else anim.playback.delay
        if anim.normalized and delay > 0:
            speed = self.animations.game_speed
            delay = int(_NORMALIZED_DELAYS[delay - 1][speed]) if delay < 5 else 8 * delay // (speed + 1)
        self.delay, self.due = delay, self.frame + delay
        self.life.delays.setdefault(anim.name, delay)

    def _advance(self) -> bool:
        """Returns whether it is still there."""
        if self.wait:
            self.wait -= 1
            if not self.wait:
                self._begin()
            return True
        if not self.delay or self.frame < self.due:
            return True
        anim, playback = self.anim, self.anim.playback
        self.stage += self.step
        self.due = self.frame + self.delay
        if not anim.thrown:
            self._burn()
            if anim.peak and playback.start + self.stage == anim.peak:
                self._mark()
        last = self.passes <= 1
        at_limit = self.stage >= (self.end if last else self.loop_end - playback.start)
        if playback.ping_pong and (at_limit or self.stage == (0 if last else playback.start)):
            self.step = -self.step
        elif at_limit or (playback.reverse and self.stage <= playback.start):
            return self._end_pass()
        return True

    def _end_pass(self) -> bool:
        anim, playback = self.anim, self.anim.playback
        self.passes -= self.passes != ENDLESS
        if self.passes:
            self.stage = self.loop_end if playback.reverse else playback.loop_start - playback.start
            self.wait = self._between(*sorted(anim.loop_pause)) if any(anim.loop_pause) else 0
            return True
        if (following := self.animations.types.get(anim.next or "")) is None:
            return False
        self._note("next", following.name)
        self._become(following)
        self.stage, self.owed = following.playback.start * self.animations.next_doubles_start, 0
        self._begin()
        return True

    def _burn(self) -> None:
        if self.anim.damage > 0:
            self.owed += self.anim.damage
            if damage := truncate(self.owed):
                self.owed -= damage
                self._note("blast", self.anim.warhead, damage)

    def _begin(self) -> None:
        if self.anim.sound:
            self._note("sound", self.anim.sound)
        if not self.anim.peak:
            self._mark()

    def _mark(self) -> None:
        anim, height, small = self.anim, self.start.height, self.animations.small_fire
        if height < MARK_HEIGHT and (anim.scorch or anim.crater):
            self._note("scorch" if anim.scorch and (not anim.crater or self.draw(self.frame, 1000) < 500) else "crater")
        if anim.flamer:
            self._light(small, 64)
            for fire, distance in ((small, 160), (self.animations.large_fire, 112)):
                if self.draw(self.frame, 100) < 50:
                    self._light(fire, distance)
        elif anim.scorch and height < FIRE_HEIGHT and not self.start.on_water:
            self._light(small, 0)

    def _light(self, fire: str | None, distance: int) -> None:
        if fire:
            start = self.start._replace(name=fire, wait=0, factor=self._between(1, 2))
            self.life.events.append(Event(self.frame, "anim", fire, start=start, distance=distance))

    def _translucency(self) -> int:
        if not self.anim.fades:
            return self.anim.translucency if self.anim.translucency in (25, 50, 75) else 0
        stage, end = self.stage, self.end
        return 75 if stage > end * 0.6 else 50 if stage > end * 0.4 else 25 if stage > end * 0.2 else 0

    def _between(self, lowest: int, highest: int) -> int:
        return lowest + self.draw(self.frame, highest - lowest + 1)

    def _note(self, kind: EventType, name: str | None = None, damage: int = 0, start: Start | None = None) -> None:
        self.life.events.append(Event(self.frame, kind, name, damage, start))
