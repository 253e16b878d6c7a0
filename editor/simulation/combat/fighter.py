"""A unit or a structure at one rank, with its weapons, and which of them it picks."""

import math
from dataclasses import astuple, dataclass, field
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import NamedTuple

from editor.simulation.balance import Target, Weapon, least_frames_per_shot, whole_cells
from editor.simulation.damage import Victim
from editor.simulation.integers import truncate
from editor.simulation.projectile.battlefield import Battlefield
from editor.simulation.projectile.flight import fly
from editor.simulation.projectile.parameters import Aim, Projectile, Shot
from editor.simulation.reload import DRAWS, Firer, FiringRun, delay, wait
from editor.simulation.terrain import Terrain
from editor.units import LEPTONS_PER_CELL

LONGEST_FIGHT = 9000  # Frames.
_FIRER = 8 * LEPTONS_PER_CELL + 128, 32 * LEPTONS_PER_CELL + 128, 0
_MUZZLE_HEIGHT = 100
_WAVE_CELLS, _MOST_CELLS = 8, 40


class Rank(StrEnum):
    ROOKIE = "rookie"
    VETERAN = "veteran"
    ELITE = "elite"


class Sortie(NamedTuple):
    """An aircraft's attack. `rounds` is None when it never has to rearm. `spacing` is the frames between shots."""

    shots_a_round: int
    rounds: int | None
    spacing: float
    pad_frames: int

    @property
    def shots(self) -> int:
        """The shots of a whole sortie, or of one pass if it never has to rearm."""
        return self.shots_a_round * (1 if self.rounds is None else self.rounds)


@dataclass(frozen=True)
class Gun:
    """A weapon as one unit fires it, with the bonuses of its rank.

    `unknown` says why its damage has no figure, `untimed` why its pace has none, and `approximate` why its figures are
    not exact. `shares` is its Verses by armour, which even a web has. `projectile` is None when a shot lands at once.
    """

    name: str
    weapon: Weapon
    firer: Firer
    range: int = 0
    anti_air: bool = True
    anti_ground: bool = True
    shares: dict[str, float] = field(default_factory=dict, hash=False)
    webby: bool = False
    projectile: Projectile | None = None
    prone_run: FiringRun | None = None
    sortie: Sortie | None = None
    unknown: str = ""
    untimed: str = ""
    approximate: str = ""

    @cached_property
    def frames_per_shot(self) -> float | None:
        """The mean, standing. An aircraft's is that within a pass. None if it never fires, or if that is not known."""
        if self.untimed:
            return None
        return self.sortie.spacing if self.sortie else least_frames_per_shot(self.weapon, self.firer)

    @cached_property
    def waits(self) -> tuple[tuple[int, ...], ...]:
        """For each draw, the wait after each shot of one cycle of bursts and salvos."""
        reload, firer = self.weapon.reload, self.firer
        shots = range(1, min(math.lcm(firer.salvo, reload.burst), LONGEST_FIGHT + 1) + 1)
        return tuple(tuple(wait(delay(reload, firer, shot, draw), reload, firer) for shot in shots) for draw in DRAWS)

    @cached_property
    def duel_cells(self) -> int:
        """The furthest whole number of cells at which it fights a duel. A sonic wave does nothing past 8."""
        return min(whole_cells(self.range), _WAVE_CELLS if self.weapon.wave_damage else _MOST_CELLS)

    def share(self, armor: str) -> float:
        return self.shares.get(armor, 1.0)


@dataclass(frozen=True)
class Fighter:
    """`guns` holds its first and its second weapon. `prone_frames` is how long a hit keeps it down, if at all.

    It regains a point every `healing_frames` frames while it has less than `healing_limit`. `unknown` says why
    there is no figure for what it takes to destroy it.
    """

    name: str
    target: Target
    victim: Victim
    guns: tuple[Gun | None, Gun | None] = (None, None)
    cost: int = 0
    aircraft: bool = False
    airborne: bool = False
    webbable: bool = False
    prone_frames: int = 0
    healing_frames: int = 1
    healing_limit: int = 0
    scores_weapons: bool = True
    unknown: str = ""

    @cached_property
    def defence(self) -> tuple[object, ...]:
        """All that decides which weapon is fired at it, and what a hit takes off."""
        return *astuple(self.victim), self.target.immune, self.airborne, self.webbable

    def gun_against(self, armor: str, airborne: bool = False, webbable: bool = False) -> Gun | None:
        """The weapon that the game picks when both have the target in range. None if that one cannot fire."""
        first, second = (gun if gun and (gun.anti_air if airborne else gun.anti_ground) else None for gun in self.guns)
        if not self.scores_weapons:
            preferred = (second, first) if airborne else (first, second)
            return next((gun for gun in preferred if gun and gun.share(armor)), None)
        for web, other in ((first, second), (second, first)):
            if web and web.webby:
                return web if webbable else other
        if second and truncate(1000 * second.share(armor)) > (truncate(1000 * first.share(armor)) if first else 0):
            return second
        return first


@lru_cache(maxsize=4096)
def landing_frames(projectile: Projectile, cells: int) -> int:
    """The frames from a shot to its blast, over flat ground."""
    x, y, _ = _FIRER
    aim = Aim((x + max(cells * LEPTONS_PER_CELL, projectile.minimum_range), y, 0))
    return max(fly(projectile, Shot((x, y, _MUZZLE_HEIGHT), _FIRER, aim), _flat_ground()).frames - 1, 0)


@lru_cache(maxsize=1)
def _flat_ground() -> Battlefield:
    return Battlefield(Terrain())
