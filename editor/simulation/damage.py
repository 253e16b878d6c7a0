"""What one hit takes off its victim."""

import math
from dataclasses import dataclass

from editor.simulation.integers import divide, truncate
from editor.units import ARMOURS

BLAST_RADIUS = 384  # Spread thins a blast but never widens it.
HEALING_RADIUS = 8
THINNEST = 16
MIN_DAMAGE_APPLIES_BELOW = 4


@dataclass(frozen=True, slots=True)
class Warhead:
    """A warhead, with the two limits of [CombatDamage] that close every calculation."""

    verses: tuple[float, ...] = (1.0,) * len(ARMOURS)
    spread: int = 1
    prone_damage: float = 1.0
    min_damage: int = 1
    max_damage: int = 1000


@dataclass(frozen=True, slots=True)
class Victim:
    """Whoever is hit. `veteran_armor` is VeteranArmor if it has the STRONGER ability."""

    armor: str = "none"
    prone: bool = False
    house_armor: float = 1.0
    veteran_armor: float | None = None


def hit(raw: int, warhead: Warhead, victim: Victim, distance: int = 0) -> int:
    """The strength lost to `raw` damage that goes off `distance` leptons away. Negative heals."""
    if raw <= 0:
        return raw if distance < HEALING_RADIUS else 0
    damage = truncate(_after_protection(raw, warhead, victim) * warhead.verses[ARMOURS.index(victim.armor)]) or 1
    thinning = min(max(divide(distance, 3 * warhead.spread or 2), 0), THINNEST)
    if thinning:
        damage = divide(damage, thinning)
    if thinning < MIN_DAMAGE_APPLIES_BELOW:
        damage = max(damage, warhead.min_damage)
    return min(damage, warhead.max_damage)


def reduced(value: int, factor: float) -> int:
    """`value` divided by `factor` the engine's way, through the reciprocal, which can lose a point."""
    return truncate((1 / factor if factor else math.inf) * value)


def _after_protection(damage: int, warhead: Warhead, victim: Victim) -> int:
    if victim.prone:
        damage = max(1, truncate(damage * warhead.prone_damage))
    damage = reduced(damage, victim.house_armor)
    if victim.veteran_armor is not None:
        damage = reduced(damage, victim.veteran_armor + 1)
    return max(1, damage)
