"""The figures that a modder balances with. All assume direct hits and no bonuses; None means "not known"."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from editor.simulation.damage import Victim, Warhead, hit
from editor.simulation.reload import Firer, FirerKind, Reload, mean_frames, mean_interval
from editor.units import LEPTONS_PER_CELL, RANGE_MARGIN

WAVE_HITS = 84  # The usual number that a sonic wave deals to its target's cell.
WAVE_FRAMES = 102


class Flames(NamedTuple):
    """What one stream of flames does to a unit, on average. Each hit is of `damage`, before the warhead."""

    damage: int
    hits: tuple[tuple[int, float], ...]  # How many there are at each distance.


@dataclass(frozen=True, slots=True)
class Weapon:
    """What a weapon deals and how often.

    `warhead` is None when there is none, or when the harm takes another route, such as a pulse or a web. With
    `flames` it is theirs. `wave_damage` is one hit of a sonic wave. `twin` is a weapon that is fired along with it.
    """

    damage: int
    beam_damage: int
    warhead: Warhead | None
    reload: Reload
    wave_damage: int = 0
    twin: "Weapon | None" = None
    flames: Flames | None = None


@dataclass(frozen=True, slots=True)
class Target:
    strength: int
    armor: str = "none"
    cyborg: bool = False
    immune: bool = False


def whole_cells(weapon_range: int) -> int:
    """The furthest whole number of cells at which a weapon of this Range fires, and at least 1."""
    return max((weapon_range - RANGE_MARGIN) // LEPTONS_PER_CELL, 1)


def shot_damage(weapon: Weapon, victim: Victim) -> int | None:
    """The damage of one shot. The projectile and a railgun's beam each pass through the warhead on their own."""
    if weapon.warhead is None:
        return None
    total: float | None = shot_damage(weapon.twin, victim) if weapon.twin else 0
    doses: list[tuple[int, int, float]] = [
        (weapon.damage, 0, 1),
        (weapon.beam_damage, 0, 1),
        (weapon.wave_damage, 0, WAVE_HITS),
    ]
    if weapon.flames:
        doses += [(weapon.flames.damage, distance, hits) for distance, hits in weapon.flames.hits]
    for raw, distance, hits in doses:
        damage = hit(raw, weapon.warhead, victim, distance)
        if damage is None or total is None:
            return None
        total += hits * damage
    return None if total is None else round(total)


def damage_by_armor(weapon: Weapon, armours: tuple[str, ...]) -> tuple[int | None, ...]:
    return tuple(shot_damage(weapon, Victim(armor)) for armor in armours)


def least_frames_per_shot(weapon: Weapon, firer: Firer) -> float | None:
    """The mean frames from shot to shot, leaving out an animation whose length is not known."""
    if weapon.reload.effect_frames is None or firer.kind is FirerKind.AIRCRAFT or (firer.run and not firer.run.fires):
        return None
    return mean_interval(weapon.reload, firer)


def frames_per_shot(weapon: Weapon, firer: Firer) -> float | None:
    """The mean frames from shot to shot."""
    return None if firer.animated else least_frames_per_shot(weapon, firer)


def damage_per_second(weapon: Weapon, firer: Firer, armor: str, frames_per_second: float) -> float | None:
    damage, frames = shot_damage(weapon, Victim(armor)), frames_per_shot(weapon, firer)
    return None if damage is None or frames is None else frames_per_second * damage / frames


def shots_to_kill(weapon: Weapon, target: Target) -> int | None:
    """The result is also None when the weapon can never kill the target."""
    if target.immune or target.strength <= 0:
        return None
    standing = Victim(target.armor)
    stages = [(target.strength, standing)]
    if target.cyborg:  # It falls prone with a quarter of its strength instead of dying.
        stages.append((max(1, target.strength // 4), replace(standing, prone=True)))
    shots = 0
    for strength, victim in stages:
        damage = shot_damage(weapon, victim)
        if damage is None or damage <= 0:
            return None
        shots += -(-strength // damage)
    return shots


def seconds_to_kill(weapon: Weapon, firer: Firer, target: Target, frames_per_second: float) -> float | None:
    """The time from the first shot to the last. It is also None when the firer would have to rearm on the way."""
    shots = shots_to_kill(weapon, target)
    if shots is None or frames_per_shot(weapon, firer) is None:
        return None
    if firer.kind is not FirerKind.STRUCTURE and 0 <= firer.ammo < shots:
        return None
    return mean_frames(weapon.reload, firer, shots - 1) / frames_per_second
