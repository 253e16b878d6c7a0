"""Which of its animations a warhead shows for a blast."""

from dataclasses import dataclass

DAMAGE_PER_EXPLOSION, DAMAGE_PER_SPLASH = 25, 35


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


def _by_damage(choices: tuple[str, ...], damage: int, step: int) -> str | None:
    """Healing of a whole step or more reads outside the list, so what it shows is unknown."""
    return choices[min(max(damage, 0) // step, len(choices) - 1)] if choices and damage > -step else None
