"""The computed cells. Where the engine's behaviour gives no figure, a cell is empty and says why."""

from typing import NamedTuple

from editor.games.physics import Alters
from editor.mod.model import GameObject, Mod
from editor.mod.type_index import ObjectId
from editor.parameters.physics import unmodelled_in, unmodelled_words
from editor.parameters.weapon import firer_of, target_of, weapon_of
from editor.schema.kinds import Kind
from editor.simulation import balance
from editor.simulation.balance import Target, Weapon
from editor.simulation.damage import Victim
from editor.simulation.reload import Firer, FirerKind
from editor.table.cells import Cell
from editor.table.columns import Column, Figure

_DECIMAL_PLACES = {Figure.DAMAGE: 0, Figure.SHOTS: 0, Figure.FRAMES: 1, Figure.DPS: 1, Figure.SECONDS: 1}


class Basis(NamedTuple):
    """What the figures assume."""

    frames_per_second: int
    slot: str = "Primary"  # Which of a unit's weapons.
    target: ObjectId | None = None


class _Attacker(NamedTuple):
    weapon: Weapon
    firer: Firer
    aims_at_air: bool
    aims_at_ground: bool
    unmodelled: str  # Why its damage is not known, if a key that is not simulated alters it.


class Figures:
    """Works out the figures of one mod, reading each attacker and target once."""

    def __init__(self, mod: Mod, basis: Basis) -> None:
        self._mod, self._basis = mod, basis
        self._attackers: dict[ObjectId, _Attacker | None] = {}
        self._targets: dict[ObjectId, Target | None] = {}

    def weapon(self, obj: GameObject) -> GameObject | None:
        return obj if obj.kind is Kind.WEAPON else obj.follow(self._basis.slot)

    def cell(self, obj: GameObject, column: Column) -> Cell:
        assert column.figure
        found = self._work_out(obj, column)
        if isinstance(found, str):
            return Cell(note=found)
        return Cell(f"{found:.{_DECIMAL_PLACES[column.figure]}f}", found)

    def _work_out(self, obj: GameObject, column: Column) -> float | str:
        """The figure, or the reason that there is none."""
        if self._mod.profile.physics is None:
            return "Ricochet has figures only for the engine of Tiberian Sun."
        attacker = self._attacker(obj)
        if attacker is None:
            return f"It has no {self._basis.slot} weapon."
        if column.figure is Figure.FRAMES:
            return balance.frames_per_shot(attacker.weapon, attacker.firer) or _why_untimed(attacker)
        if attacker.weapon.warhead is None:
            return "It has no warhead, or it harms by waves, flames, sparks, a pulse or a web."
        if not attacker.weapon.warhead.known:
            return attacker.unmodelled
        if column.armour:
            return self._against(attacker, Target(0, column.armour), column)
        target_id = column.target or self._basis.target
        target = self._target(target_id) if target_id else None
        if target_id is None or target is None:
            return "Choose a target."
        if target_id.kind is Kind.AIRCRAFT and not attacker.aims_at_air:
            return "Its projectile cannot be aimed at aircraft in flight."
        if target_id.kind is not Kind.AIRCRAFT and not attacker.aims_at_ground:
            return "Its projectile cannot be aimed at the ground."
        return "The target is Immune." if target.immune else self._against(attacker, target, column)

    def _against(self, attacker: _Attacker, target: Target, column: Column) -> float | str:
        weapon, firer, frames_per_second = attacker.weapon, attacker.firer, self._basis.frames_per_second
        damage = balance.shot_damage(weapon, Victim(target.armor))
        if damage is None:
            return f"Its warhead has no entry in Verses for the armour {target.armor}."
        if column.figure is Figure.DAMAGE:
            return damage
        if column.figure is Figure.DPS:
            rate = balance.damage_per_second(weapon, firer, target.armor, frames_per_second)
            return _why_untimed(attacker) if rate is None else rate
        shots = balance.shots_to_kill(weapon, target)
        if shots is None or column.figure is Figure.SHOTS:
            return shots or ("It never destroys this target." if target.strength > 0 else "The target has no Strength.")
        seconds = balance.seconds_to_kill(weapon, firer, target, frames_per_second)
        return _why_untimed(attacker) if seconds is None else seconds

    def _attacker(self, obj: GameObject) -> _Attacker | None:
        if obj.id not in self._attackers:
            weapon = self.weapon(obj)
            self._attackers[obj.id] = _attacker_with(obj, weapon) if weapon else None
        return self._attackers[obj.id]

    def _target(self, target_id: ObjectId) -> Target | None:
        if target_id not in self._targets:
            unit = self._mod.get(target_id)
            self._targets[target_id] = target_of(unit) if unit else None
        return self._targets[target_id]


def _attacker_with(obj: GameObject, weapon: GameObject) -> _Attacker:
    """A weapon on its own is fired by a plain vehicle."""
    projectile = weapon.follow("Projectile")
    air, ground = (projectile["AA"], projectile["AG"]) if projectile else (True, True)
    unmodelled = unmodelled_words(key for key in unmodelled_in(weapon.follow("Warhead")) if key.alters is Alters.DAMAGE)
    return _Attacker(weapon_of(weapon), Firer() if obj is weapon else firer_of(obj, weapon), air, ground, unmodelled)


def _why_untimed(attacker: _Attacker) -> str:
    if attacker.firer.kind is FirerKind.AIRCRAFT:
        return "An aircraft's pace is set by its attack run."
    least = balance.least_frames_per_shot(attacker.weapon, attacker.firer)
    if least is None:
        return "Each shot waits for an effect whose length is not known."
    if attacker.firer.animated:
        return f"At least {least:.1f} frames a shot, plus a firing animation whose length is not known."
    return "It runs out of Ammo first."
