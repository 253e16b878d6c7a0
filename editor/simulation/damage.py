"""What one hit takes off its victim."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

from editor.simulation.integers import LARGEST, divide, truncate
from editor.simulation.towards_zero import chop, times

BLAST_RADIUS = 384  # Spread thins a blast but never widens it.
HEALING_RADIUS = 8
THINNEST = 16
MIN_DAMAGE_APPLIES_BELOW = 4


@dataclass(frozen=True, slots=True)
class CellSpread:
    """A blast that reaches `radius` leptons, and thins evenly to `edge_share` of its damage there."""

    radius: int = 0
    edge_share: float = 1.0


@dataclass(frozen=True, slots=True)
class Warhead:
    """A warhead, with the limits of [CombatDamage]. Without `verses`, every armour takes the full damage.

    One with a `cell_spread` follows the rules of the games that have that key, which use no Spread and no MinDamage.
    """

    verses: Mapping[str, float] | None = field(default=None, hash=False)
    spread: int = 1
    prone_damage: float = 1.0
    min_damage: int = 1
    max_damage: int = 1000
    known: bool = True  # False when a key that is not simulated alters what it deals.
    cell_spread: CellSpread | None = None

    @property
    def reach(self) -> int:
        """How far the blast goes, in leptons."""
        return self.cell_spread.radius if self.cell_spread else BLAST_RADIUS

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
    least_damage: int = 0  # Under the rules of CellSpread, a structure with CanC4=no always loses 1.


def hit(raw: int, warhead: Warhead, victim: Victim, distance: int = 0) -> int | None:
    """The strength lost to `raw` damage `distance` leptons away. A negative figure heals, and None is not known."""
    if raw <= 0 and warhead.known:
        return raw if distance < HEALING_RADIUS else 0
    if (share := warhead.share(victim.armor)) is None:
        return None
    if warhead.cell_spread:
        damage = _times(_thinned(_exactly_protected(raw, warhead, victim), warhead.cell_spread, distance), share)
        return min(damage, warhead.max_damage) or victim.least_damage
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


def _exactly_protected(damage: int, warhead: Warhead, victim: Victim) -> int:
    if victim.prone:
        damage = max(1, _times(damage, warhead.prone_damage))
    damage = _over(damage, victim.house_armor)
    if victim.veteran_armor is not None:
        damage = _over(damage, victim.veteran_armor)
    return max(1, damage)


def _thinned(damage: int, spread: CellSpread, distance: int) -> int:
    if not spread.radius:
        return damage
    at_edge, unit = _ratio(chop(times(damage, spread.edge_share)))
    return max(0, divide(damage * unit * (spread.radius - distance) + at_edge * distance, unit * spread.radius))


def _times(value: int, factor: float) -> int:
    """The exact product, truncated. A product of floats could round up to a whole number first."""
    numerator, denominator = _ratio(factor)
    return truncate(divide(value * numerator, denominator))


def _over(value: int, factor: float) -> int:
    numerator, denominator = _ratio(factor)
    return truncate(divide(value * denominator, numerator)) if numerator else LARGEST


def _ratio(number: float) -> tuple[int, int]:
    return (number if math.isfinite(number) else truncate(number)).as_integer_ratio()
