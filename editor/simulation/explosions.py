"""Which of its animations a warhead shows for a blast."""

from dataclasses import dataclass
from typing import NamedTuple

DAMAGE_PER_EXPLOSION, DAMAGE_PER_SPLASH = 25, 35


class Band(NamedTuple):
    """The damages that can show an animation. The last band has no `most`."""

    name: str
    least: int
    most: int | None


@dataclass(frozen=True)
class Explosions:
    """The animations that a warhead chooses from. Only a Conventional one has `splashes`."""

    on_land: tuple[str, ...] = ()
    splashes: tuple[str, ...] | None = None
    at_random: bool = False  # EMEffect.

    def pick(self, damage: int, on_water: bool = False, draw: int = 0) -> str | None:
        """`draw` is any random number that is not negative."""
        if damage == 0:
            return None
        if on_water and self.splashes is not None:
            return _by_damage(self.splashes, damage, DAMAGE_PER_SPLASH)
        if self.at_random and self.on_land:
            return self.on_land[draw % len(self.on_land)]
        return _by_damage(self.on_land, damage, DAMAGE_PER_EXPLOSION)

    def bands(self, on_water: bool = False) -> list[Band]:
        splashes = self.splashes if on_water else None
        if splashes is None and self.at_random:
            return [Band(name, 1, None) for name in dict.fromkeys(self.on_land)]
        names, step = (self.on_land, DAMAGE_PER_EXPLOSION) if splashes is None else (splashes, DAMAGE_PER_SPLASH)
        firsts = [place for place, name in enumerate(names) if not place or name != names[place - 1]]
        ends = [*(place * step - 1 for place in firsts[1:]), None]
        return [Band(names[place], max(place * step, 1), end) for place, end in zip(firsts, ends, strict=False)]


def _by_damage(choices: tuple[str, ...], damage: int, step: int) -> str | None:
    """Healing of a whole step or more reads outside the list, so what it shows is unknown."""
    return choices[min(max(damage, 0) // step, len(choices) - 1)] if choices and damage > -step else None
