"""Two fighters stand in range of each other and fire until one dies. docs/fights.md gives the rules."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import cycle, islice
from typing import NamedTuple

from editor.simulation.balance import WAVE_HITS
from editor.simulation.combat.attack import Attack, attack_on
from editor.simulation.combat.fighter import LONGEST_FIGHT, Fighter, Gun, landing_frames
from editor.simulation.reload import DRAWS, FirerKind

LOWEST, MIDDLE, HIGHEST = DRAWS
NEVER = 1 << 62
WAVE_LANDINGS = range(18, 18 + WAVE_HITS)  # Frames after the shot.

Hit = tuple[int, int, int, int]  # The frame it lands in, the health it leaves, its shot's frame, the last frame prone.


class Ending(StrEnum):
    WIN = "win"
    DRAW = "draw"
    STALEMATE = "stalemate"


class Duel(NamedTuple):
    """Each pair is in the order of the fighters. `winner` is 0, 1 or None, and `frame` is that of the last kill.

    `hits` are those that each fighter took. `too_close` means that the game's random delays can change the winner.
    """

    fighters: tuple[Fighter, Fighter]
    attacks: tuple[Attack | None, Attack | None]
    cells: int
    ending: Ending
    winner: int | None
    frame: int | None
    health: tuple[int, int]
    hits: tuple[list[Hit], list[Hit]]
    too_close: bool = False

    @property
    def approximate(self) -> str:
        """Why the result is not exact, or nothing."""
        return " ".join(dict.fromkeys(filter(None, (attack and attack.gun.approximate for attack in self.attacks))))

    def curve(self, side: int) -> list[tuple[int, int]]:
        """The corners of one fighter's health against frames."""
        fighter = self.fighters[side]
        points = [(0, fighter.target.strength)]
        for frame, health, *_ in self.hits[side]:
            points += [(frame, _healed(fighter, points[-1][1], points[-1][0], frame)), (frame, max(health, 0))]
        end = LONGEST_FIGHT if self.frame is None else max(self.frame, points[-1][0])  # Shots outlive their firer.
        return [*points, (end, self.health[side])]


def duel(first: Fighter, second: Fighter) -> Duel | str:
    """The duel, or a sentence on why it has no result."""
    return Arena().duel(first, second)


class Arena:
    """Fights many duels, and works out only once what they share."""

    def __init__(self) -> None:
        self._attacks: dict[tuple[int, object], tuple[Fighter, Attack | str | None]] = {}
        self._landings: dict[tuple[int, int], Sequence[int]] = {}

    def attacks(self, first: Fighter, second: Fighter) -> tuple[Attack | None, Attack | None] | str:
        """What each does to the other, or a sentence on why they cannot be compared."""
        for fighter in (first, second):
            if fighter.aircraft:
                return f"{fighter.name} is an aircraft, whose fights depend on its way to the pad and back."
            if fighter.target.strength <= 0:
                return f"{fighter.name} has no Strength."
            if fighter.unknown:
                return fighter.unknown
        one, other = self._attack(first, second), self._attack(second, first)
        return one if isinstance(one, str) else other if isinstance(other, str) else (one, other)

    def duel(self, first: Fighter, second: Fighter) -> Duel | str:
        attacks = self.attacks(first, second)
        if isinstance(attacks, str):
            return attacks
        cells = min([attack.gun.duel_cells for attack in attacks if attack], default=1)
        landings = [self._landing(attack.gun, cells) if attack else () for attack in attacks]
        fighters = first, second
        ending, winner, frame, health, hits = _fight(fighters, attacks, landings, (MIDDLE, MIDDLE))
        reruns = [(HIGHEST, LOWEST), (LOWEST, HIGHEST)]
        if winner is not None and not fighters[1 - winner].prone_frames:
            del reruns[1 - winner]  # Firing faster can only hurt the winner by keeping its victim down.
        too_close = any(_fight(fighters, attacks, landings, draws)[1] != winner for draws in reruns)
        return Duel(fighters, attacks, cells, ending, winner, frame, health, hits, too_close)

    def _attack(self, fighter: Fighter, other: Fighter) -> Attack | str | None:
        key = id(fighter), other.defence
        if key not in self._attacks:
            self._attacks[key] = fighter, attack_on(fighter, other)  # Holding the fighter keeps its id its own.
        return self._attacks[key][1]

    def _landing(self, gun: Gun, cells: int) -> Sequence[int]:
        """The frames after a shot in which its hits land."""
        key = id(gun), cells
        if key not in self._landings:
            frames = landing_frames(gun.projectile, cells) if gun.projectile else 0
            self._landings[key] = WAVE_LANDINGS if gun.weapon.wave_damage else (frames,)
        return self._landings[key]


def _fight(
    fighters: tuple[Fighter, Fighter],
    attacks: tuple[Attack | None, Attack | None],
    landings: list[Sequence[int]],
    draws: tuple[int, int],
) -> tuple[Ending, int | None, int | None, tuple[int, int], tuple[list[Hit], list[Hit]]]:
    """Each shot is followed to its hit at once. The side whose wait ends sooner goes next, so its stance is known."""
    hits: tuple[list[Hit], list[Hit]] = [], []
    deaths = [NEVER, NEVER]
    one = _shots(attacks[0], landings[0], draws[0], fighters[1], hits, deaths, 0)
    other = _shots(attacks[1], landings[1], draws[1], fighters[0], hits, deaths, 1)
    first_ready, second_ready = 0, 0
    while True:
        if first_ready <= second_ready:
            if first_ready > deaths[0] or first_ready > deaths[1] or first_ready > LONGEST_FIGHT:
                break
            first_ready = next(one, NEVER)
        elif second_ready > deaths[0] or second_ready > deaths[1] or second_ready > LONGEST_FIGHT:
            break
        else:
            second_ready = next(other, NEVER)
    loser = int(deaths[1] < deaths[0])
    kill, winner = deaths[loser], 1 - loser
    if kill > LONGEST_FIGHT:
        for taken in hits:
            del taken[bisect_left(taken, (LONGEST_FIGHT + 1,)) :]
        left = _health_at(fighters[0], hits[0], LONGEST_FIGHT), _health_at(fighters[1], hits[1], LONGEST_FIGHT)
        return Ending.STALEMATE, None, None, left, hits
    taken = hits[winner]
    while taken and taken[-1][2] > kill:  # The loser was dead before it could fire these.
        taken.pop()
    health = _health_at(fighters[winner], taken, max(kill, taken[-1][0]) if taken else kill)
    if not health:
        return Ending.DRAW, None, taken[-1][0], (0, 0), hits
    return Ending.WIN, winner, kill, (0, health) if winner else (health, 0), hits


def _shots(
    attack: Attack | None,
    landings: Sequence[int],
    draw: int,
    victim: Fighter,
    hits: tuple[list[Hit], list[Hit]],
    deaths: list[int],
    side: int,
) -> Iterator[int]:
    """Fire one shot at each step, add its hits to the victim's, and yield the frame in which the next wait ends."""
    if attack is None:
        return
    gun, standing, prone = attack
    firer, taken, deal = gun.firer, hits[side], hits[1 - side].append
    waits: Iterator[int] = cycle(gun.waits[draw])
    if firer.ammo >= 0 and firer.kind is not FirerKind.STRUCTURE:
        waits = islice(waits, firer.ammo)
    health, prone_frames, healing_limit = victim.target.strength, victim.prone_frames, victim.healing_limit
    upright, held = firer.run, False
    shot, waited, last_hit, prone_until = firer.first_shot, 0, 0, -1
    for wait in waits:
        if waited and upright:
            earlier = bisect_left(taken, (shot + waited,))
            run = gun.prone_run if earlier and taken[earlier - 1][3] >= shot + waited else upright
            if run is None or not run.fires:  # It fires again only when it is up.
                shot, run = max(shot, taken[earlier - 1][3] + 1 - waited), upright
            frames, held = run.interval(waited, held)
            shot += frames
        else:
            shot += waited
        for landing in landings:
            frame = shot + landing
            if health < healing_limit:
                health = _healed(victim, health, last_hit, frame)
            is_down = last_hit < frame <= prone_until
            health -= prone if is_down else standing
            last_hit = frame
            if prone_frames and prone_until != NEVER:
                prone_until = frame + prone_frames
            if health <= 0 and victim.target.cyborg and not is_down:
                health, prone_until = max(1, victim.target.strength // 4), NEVER
            deal((frame, health, shot, prone_until))
            if health <= 0:
                deaths[1 - side] = frame
                return
        waited = wait
        yield shot + wait


def _health_at(fighter: Fighter, taken: list[Hit], frame: int) -> int:
    if not taken:
        return fighter.target.strength
    last_hit, health, _, _ = taken[-1]
    return _healed(fighter, health, last_hit, frame) if health > 0 else 0


def _healed(fighter: Fighter, health: int, since: int, until: int) -> int:
    if health >= fighter.healing_limit:
        return health
    return min(health + until // fighter.healing_frames - since // fighter.healing_frames, fighter.healing_limit)
