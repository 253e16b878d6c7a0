"""The computed cells. Where the engine's behaviour gives no figure, a cell is empty and says why."""

import math
from dataclasses import replace
from typing import NamedTuple

from editor.mod.model import GameObject, Mod
from editor.mod.records import ObjectId
from editor.parameters.fighter import fighter_of, gun_of
from editor.parameters.firer import weapon_in
from editor.schema.kinds import Kind
from editor.simulation import balance
from editor.simulation.combat.attack import no_share, rate_of, usual_gun, why_untimed
from editor.simulation.combat.credits import worth
from editor.simulation.combat.duel import Arena, Duel
from editor.simulation.combat.fighter import Fighter, Gun
from editor.simulation.combat.words import doubt_words, outcome_words
from editor.simulation.damage import Victim
from editor.table.cells import Cell
from editor.table.columns import FIGHTS, Column, Figure
from editor.tech.figures import build_frames
from editor.units import LEPTONS_PER_CELL
from editor.wording import counted

ITS_OWN_PICK = "Its own pick"
CREDITS = 1000
GREATEST_WORTH = 999  # It stands for an endless one in sorting and in spreadsheets.


class Basis(NamedTuple):
    """What the figures assume."""

    frames_per_second: float
    slot: str = ITS_OWN_PICK  # Which of a unit's weapons.
    target: ObjectId | None = None


class Figures:
    """Works out the figures of one mod, reading each attacker and target once."""

    def __init__(self, mod: Mod, basis: Basis) -> None:
        self._mod, self._basis, self._arena = mod, basis, Arena()
        self._fighters: dict[ObjectId, Fighter | None] = {}
        self._guns: dict[ObjectId, Gun | None] = {}
        self._duels: dict[tuple[ObjectId, ObjectId], Cell] = {}

    def is_armed(self, obj: GameObject) -> bool:
        slots = ("Primary", "Secondary") if self._basis.slot == ITS_OWN_PICK else (self._basis.slot,)
        return obj.kind is Kind.WEAPON or any(weapon_in(obj, slot) for slot in slots)

    def cell(self, obj: GameObject, column: Column) -> Cell:
        found = self._work_out(obj, column)
        return Cell(note=found) if isinstance(found, str) else found

    def _work_out(self, obj: GameObject, column: Column) -> Cell | str:
        """The cell, or the reason that it has no figure."""
        figure, target_id = column.figure, column.target or self._basis.target
        if figure is Figure.BUILD_TIME:
            return _shown(column, build_frames(obj) / self._basis.frames_per_second)
        if figure is Figure.TOUGHNESS:
            return _shown(column, obj["Strength"] * CREDITS / obj["Cost"]) if obj["Cost"] > 0 else "It has no Cost."
        if figure not in FIGHTS and not self.is_armed(obj):
            return self._why_unarmed()
        if figure in (Figure.FRAMES, Figure.RANGE, Figure.PAD):
            return _of_gun(gun, column, self._basis) if (gun := self._first_gun(obj)) else self._why_unarmed()
        if column.armour:
            return self._against_armour(obj, column.armour, column)
        target = target_id and self._fighter(target_id)
        if target_id is None or target is None:
            return "Choose a target."
        if figure not in FIGHTS:
            return self._against_target(obj, target, column)
        fighter = self._fighter(obj.id)
        if fighter is None:
            return "Only units and buildings fight."
        if figure is Figure.DUEL:
            return self._duel(obj.id, target_id, fighter, target)
        ratio = worth(fighter, target, self._arena)
        if isinstance(ratio, str):
            return ratio
        if ratio in (0, math.inf):
            return Cell("wins" if ratio else "loses", min(ratio, GREATEST_WORTH), note="Only one can hurt the other.")
        return _shown(column, ratio)

    def _against_armour(self, obj: GameObject, armour: str, column: Column) -> Cell | str:
        fighter = self._picker(obj)
        gun = (fighter and usual_gun(fighter, armour)) or self._first_gun(obj)
        if gun is None:
            return self._why_unarmed()
        if column.figure is not Figure.VALUE:
            return _damage(gun, armour, column, self._basis)
        return (
            _damage(gun, armour, column, self._basis, CREDITS / obj["Cost"]) if obj["Cost"] > 0 else "It has no Cost."
        )

    def _against_target(self, obj: GameObject, victim: Fighter, column: Column) -> Cell | str:
        target, fighter = victim.target, self._picker(obj)
        gun = (fighter and fighter.gun_against(target.armor, victim.airborne, victim.webbable)) or self._first_gun(obj)
        if gun is None:
            return self._why_unarmed()
        if not (gun.anti_air if victim.airborne else gun.anti_ground):
            return f"It cannot be aimed at {'aircraft in flight' if victim.airborne else 'the ground'}."
        if target.immune:
            return "The target is Immune."
        if column.figure in (Figure.DAMAGE, Figure.DPS) or gun.unknown:
            return _damage(gun, target.armor, column, self._basis)
        if victim.unknown:
            return victim.unknown
        shots = balance.shots_to_kill(gun.weapon, target)
        if shots is None:
            return "It never destroys this target." if target.strength > 0 else "The target has no Strength."
        if column.figure is Figure.SHOTS:
            return _shown(column, shots, _doubt_of_damage(gun))
        if gun.sortie and gun.sortie.shots:
            runs = math.ceil(shots / gun.sortie.shots)
            text = counted(runs, "sortie") if gun.sortie.rounds else f"{runs:,} {'pass' if runs == 1 else 'passes'}"
            return Cell(text, note="How long that takes depends on the map.")
        if gun.frames_per_shot is None:
            return why_untimed(gun)
        firer = replace(gun.firer, animated=False)
        seconds = balance.seconds_to_kill(gun.weapon, firer, target, self._basis.frames_per_second)
        return "It runs out of Ammo first." if seconds is None else _shown(column, seconds, gun.approximate)

    def _duel(self, row: ObjectId, other: ObjectId, fighter: Fighter, opponent: Fighter) -> Cell | str:
        """One duel fills both the cell and its mirror."""
        if (row, other) not in self._duels:
            result = self._arena.duel(fighter, opponent)
            if isinstance(result, str):
                return result
            outcome = outcome_words(result, (row.name, other.name), self._basis.frames_per_second)
            note = f"{outcome} {doubt_words(result)}".strip()
            self._duels[other, row], self._duels[row, other] = _duel_cell(result, 1, note), _duel_cell(result, 0, note)
        return self._duels[row, other]

    def _fighter(self, unit_id: ObjectId) -> Fighter | None:
        if unit_id not in self._fighters:
            unit = None if unit_id.kind is Kind.WEAPON else self._mod.get(unit_id)
            self._fighters[unit_id] = fighter_of(unit) if unit else None
        return self._fighters[unit_id]

    def _picker(self, obj: GameObject) -> Fighter | None:
        """The fighter, if it is to pick its own weapon."""
        return self._fighter(obj.id) if self._basis.slot == ITS_OWN_PICK else None

    def _first_gun(self, obj: GameObject) -> Gun | None:
        """A weapon on its own is fired by a plain vehicle."""
        if fighter := self._picker(obj):
            return next(filter(None, fighter.guns), None)
        if obj.id not in self._guns:
            weapon = obj if obj.kind is Kind.WEAPON else weapon_in(obj, self._basis.slot)
            self._guns[obj.id] = gun_of(weapon, None if weapon is obj else obj) if weapon else None
        return self._guns[obj.id]

    def _why_unarmed(self) -> str:
        return "It has no weapon." if self._basis.slot == ITS_OWN_PICK else f"It has no {self._basis.slot} weapon."


def _of_gun(gun: Gun, column: Column, basis: Basis) -> Cell | str:
    if column.figure is Figure.RANGE:
        return _shown(column, gun.range / LEPTONS_PER_CELL)
    if column.figure is Figure.PAD:
        if gun.sortie is None or gun.sortie.rounds is None:
            return "It never rearms on a pad."
        return _shown(column, gun.sortie.pad_frames / basis.frames_per_second, gun.approximate)
    return why_untimed(gun) if gun.frames_per_shot is None else _shown(column, gun.frames_per_shot, gun.approximate)


def _damage(gun: Gun, armour: str, column: Column, basis: Basis, factor: float = 1) -> Cell | str:
    if column.figure is Figure.DAMAGE:
        damage = None if gun.unknown else balance.shot_damage(gun.weapon, Victim(armour))
        return gun.unknown or no_share(gun, armour) if damage is None else _shown(column, damage, _doubt_of_damage(gun))
    rate = rate_of(gun, armour, basis.frames_per_second)
    if rate.damage is None:
        return rate.note
    if column.figure is Figure.SORTIE:
        return _shown(column, rate.damage, rate.note) if gun.sortie else "Only aircraft fly sorties."
    if gun.sortie:  # It has no number, so that it is never sorted or compared as damage a second.
        note = f"An aircraft's damage is counted by the {rate.per}, as its travel depends on the map. {rate.note}"
        return Cell(f"{'≈' if rate.note else ''}{rate.damage * factor:.0f}/{rate.per}", note=note.strip())
    return _shown(column, rate.damage * factor, rate.note)


def _doubt_of_damage(gun: Gun) -> str:
    return gun.approximate if gun.weapon.flames else ""


def _duel_cell(duel: Duel, side: int, note: str) -> Cell:
    """Its number is the percentage of health that the winner keeps, below zero if this side loses."""
    mark = "≈" if duel.approximate else ""
    if duel.winner is None:
        return Cell(mark + duel.ending, 0, note=note)
    left = math.ceil(100 * duel.health[duel.winner] / duel.fighters[duel.winner].target.strength)
    word, number = ("wins", left) if duel.winner == side else ("loses", -left)
    return Cell(mark + ("too close" if duel.too_close else f"{word} {left}%"), number, note=note)


def _shown(column: Column, number: float, doubt: str = "") -> Cell:
    text = f"{number:.{column.decimal_places}f}"
    return Cell(f"≈{text}", number, note=f"Approximate. {doubt}") if doubt else Cell(text, number)
