"""Turns a unit or a building into the inputs of the simulation of its death."""

from collections.abc import Container, Iterator
from dataclasses import replace

import numpy as np

from editor.artwork.building import foundation_cells
from editor.errors import Refusal
from editor.games.physics import Alters
from editor.games.quirks import Quirk
from editor.mod.model import GameObject
from editor.parameters.animation import explosions_of
from editor.parameters.debris import debris_listed, debris_of, most_pieces
from editor.parameters.physics import has_later_physics, unmodelled_in, unmodelled_words, value_or
from editor.schema.kinds import Kind
from editor.simulation.animation_life import MOST_FRAMES
from editor.simulation.death import CRASH_DAMAGE, Blast, Death, Pieces
from editor.simulation.debris.parameters import Debris
from editor.simulation.integers import LARGEST, truncate


def death_of(unit: GameObject, has_ammo: bool = True) -> Death:
    """Raises Refusal if its debris crashes the game. The later games' own blasts and fires are left out."""
    explosions = () if unit.kind is Kind.INFANTRY else unit["Explosion"]
    if unit.kind is Kind.VEHICLE and unit["Explodes"] and (has_ammo or unit["Ammo"] == -1):
        explosions = explosions[-1:]
    cells = sorted(foundation_cells(unit), key=lambda cell: cell[::-1]) if unit.kind is Kind.BUILDING else []
    death = Death(
        _pieces(unit), explosions, cries=tuple(unit["VoiceDie"]), flies=unit.kind is Kind.AIRCRAFT, cells=tuple(cells)
    )
    if has_later_physics(unit):
        return replace(death, explosions=()) if _collapses(unit) else death
    combat, settings = unit.mod.settings("CombatDamage"), unit.mod.settings("AudioVisual")
    strength = min(max(unit["Strength"] * unit["CollateralDamageCoefficient"], -LARGEST), LARGEST)
    return replace(
        death,
        explosion_delay=min(max(value_or(unit, "MaxDeathCounter", 0), 0), MOST_FRAMES) if _collapses(unit) else 0,
        blast=_blast(death_warhead(unit), truncate(float(np.float32(strength)))),
        blast_spread=combat["ExpSpread"],
        crash=_blast(combat.follow("C4Warhead"), CRASH_DAMAGE) if death.flies else None,
        crumble_sound=settings["CrumbleSound"],
        small_fire=settings["SmallFire"],
        large_fire=settings["LargeFire"],
    )


def death_warhead(unit: GameObject) -> GameObject | None:
    """The warhead of the blast that Explodes=yes gives."""
    weapon = unit.follow("Primary") if unit["Explodes"] and not has_later_physics(unit) else None
    return weapon.follow("Warhead") if weapon else None


def flight_level(unit: GameObject) -> int:
    if unit.kind is not Kind.AIRCRAFT:
        return 0
    return max(
        int(unit.mod.settings("General")["FlightLevel"] if unit["FlightLevel"] == -1 else unit["FlightLevel"]), 0
    )


def thrown_debris(unit: GameObject, picked: Container[str | None]) -> dict[str, Debris]:
    """By ID, those picked from its list of debris that fly. Any other animation plays where it is made."""
    found = {it.name: debris for it in debris_listed(unit) if it.name in picked and (debris := debris_of(it))}
    if _blows_up_debris(unit):
        return {name: replace(debris, duration=0) for name, debris in found.items()}
    return found


def unknown_odds(unit: GameObject) -> str:
    """Why the number of pieces cannot be told, if so."""
    if most_pieces(unit) <= 0:
        return ""
    if len(unit["DebrisMaximums"]) < len(unit["DebrisTypes"]):
        return "DebrisMaximums is too short, so the last DebrisTypes are left out and the odds are unknown."
    return unmodelled_words(key for key in unmodelled_in(unit) if key.alters is Alters.DEBRIS)


def caveats(unit: GameObject) -> Iterator[str]:
    if has_later_physics(unit):
        if unit["Explodes"] or unit.kind is Kind.AIRCRAFT:
            yield "The blast of its DeathWeapon is left out."
    elif unit["Explodes"] and not death_warhead(unit):
        yield "Explodes=yes makes no blast without a Primary that has a warhead."
    if _blows_up_debris(unit):
        yield "A building with Explodes=yes is reported to blow up its voxel debris on the spot."
    if _collapses(unit):
        yield "Its DeathFrames are not drawn, and in the game they may delay or stop its Explosion."


def _collapses(unit: GameObject) -> bool:
    return unit.kind is Kind.VEHICLE and unit["DeathFrames"] > 0


def _blows_up_debris(unit: GameObject) -> bool:
    return bool(unit.kind is Kind.BUILDING and unit["DebrisTypes"] and death_warhead(unit))


def _blast(warhead: GameObject | None, damage: int) -> Blast | None:
    return Blast(warhead.name, explosions_of(warhead), damage) if warhead else None


def _pieces(unit: GameObject) -> Pieces:
    most, names = most_pieces(unit), tuple(piece.name for piece in debris_listed(unit))
    if not names:  # The checks tell of an empty MetallicDebris, which another file may fill.
        return Pieces()
    pieces = Pieces(names, least=max(value_or(unit, "MinDebris", 0), 0) if has_later_physics(unit) else 0, most=most)
    if not unit["DebrisTypes"]:
        return pieces
    written = unit["DebrisMaximums"][: len(names)]
    if not written or -1 in written:
        raise Refusal("DebrisTypes crashes the game while DebrisMaximums is missing or has a -1.")
    maximums = tuple(abs(maximum + 1) - 1 for maximum in written)  # The game takes a remainder, which ignores the sign.
    goes_round = unit.mod.profile.has(Quirk.DEBRIS_TYPES_GO_ROUND)
    if any(maximums):
        return replace(pieces, names=names[: len(maximums)], maximums=maximums, goes_round=goes_round)
    if goes_round and "DebrisTypes.Limit" not in unit.keys:
        raise Refusal("Every entry of DebrisMaximums is 0, so the game hangs as it tries to throw the debris.")
    return Pieces()
