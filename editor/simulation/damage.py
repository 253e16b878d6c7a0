"""What one hit takes off its victim."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

from editor.simulation.integers import divide, truncate

BLAST_RADIUS = 384  # Spread thins a blast but never widens it.
HEALING_RADIUS = 8
THINNEST = 16
MIN_DAMAGE_APPLIES_BELOW = 4


@dataclass(frozen=True, slots=True)
class Warhead:
    """A warhead, with the limits of [CombatDamage]. Without `verses`, every armour takes the full damage."""

    verses: Mapping[str, float] | None = field(default=None, hash=False)
    spread: int = 1
    prone_damage: float = 1.0
    min_damage: int = 1
    max_damage: int = 1000
    known: bool = True  # False when a key that is not simulated alters what it deals.

    def share(self, armor: str) -> float | None:
        """The share of the damage that an armour takes, or None if that is not known."""
        if not self.known:
            return None
        return 1.0 if self.verses is None else self.verses.get(armor, self.verses.get(armor.lower()))


@dataclass(frozen=True, slots=True)
class Victim:
    """Whoever is hit. `veteran_armor` is VeteranArmor if it has the STRONGER ability."""

    armor: str = "none"
    prone: bool = False
    house_armor: float = 1.0
    veteran_armor: float | None = None


def hit(raw: int, warhead: Warhead, victim: Victim, distance: int = 0) -> int | None:
    """The strength lost to `raw` damage `distance` leptons away. A negative figure heals, and None is not known."""
    if raw <= 0 and warhead.known:
        return raw if distance < HEALING_RADIUS else 0
    if (share := warhead.share(victim.armor)) is None:
        return None
    damage = truncate(_after_protection(raw, warhead, victim) * share) or 1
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
